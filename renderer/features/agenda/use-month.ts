import { type CalendarDate, parseDate } from '@internationalized/date';
import { useEffect, useMemo, useState } from 'react';
import { toIso } from '../../../shared/instants.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import { occurrenceRow, type ReminderTimes } from '../../../shared/schedule/view.ts';
import { call } from '../../api.ts';
import { askAgain, queries, useAnswer } from '../../queries.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { isFinished, onRemindersChanged, useReminders } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { useOpenRows } from '../reminders/open-rows.ts';

/** A reminder on this many days of the month, or done on them, is one of the daily ones. */
const FREQUENT_FROM = 12;

export interface DayEntry {
  id: string;
  time: number;
  count: number;
  done: boolean;
  /** Unless it is the time itself. */
  occurrenceId: string | undefined;
  madeAt: number;
  isRepeat: boolean;
  /** It stands on this day for its deadline alone. */
  isDeadline?: true;
}

export interface Day {
  /** What makes the day different from others, and what comes round all the time. */
  special: DayEntry[];
  frequent: DayEntry[];
}

type Times = ReadonlyMap<string, ReminderTimes>;

/** Asks for the month once, and after that only about the reminders that change. */
function useTimes(from: string, days: number, zone: string): Times | undefined {
  // The days begin at other instants in another zone.
  const key = ['agenda.times', from, zone] as const;
  const [changed] = useState(() => new Set<string>());
  useEffect(
    () =>
      onRemindersChanged((ids) => {
        for (const id of ids) changed.add(id);
        void askAgain('agenda.times');
      }),
    [changed],
  );
  const ask = async (signal: AbortSignal): Promise<Times> => {
    const known = queries.getQueryData<Times>(key);
    const ids = [...changed];
    const found = await call('agenda.times', { from, days, ids: known && ids });
    const times = new Map(known);
    for (const id of ids) {
      times.delete(id);
      // An answer that was overtaken is dropped, so the next one must cover these too.
      if (!signal.aborted) changed.delete(id);
    }
    for (const one of found) times.set(one.id, one);
    return times;
  };
  return useAnswer(key, ask).answer;
}

function hasDeadline(row: ListedReminder): boolean {
  return row.reminder.deadline !== null && !isFinished(row);
}

/** The days of the month that begins with `first`, or undefined until they are known. */
export function useMonth(first: CalendarDate): Day[] | undefined {
  const zone = useZone();
  const from = first.toString();
  const length = first.calendar.getDaysInMonth(first);
  const times = useTimes(from, length, zone);
  const sessions = useSessions((state) => state.byId);
  const withDeadline = useOpenRows(hasDeadline);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `times` is new whenever `first` is, and archiving hides rows
  return useMemo(() => {
    if (!times) return undefined;
    const days = Array.from({ length }, (): Day => ({ special: [], frequent: [] }));
    const ends = days.map((_, index) =>
      first
        .add({ days: index + 1 })
        .toDate(zone)
        .getTime(),
    );
    for (const { id, times: ahead, counts, ids, done } of times.values()) {
      const reminder = useReminders.getState().byId.get(id);
      if (!reminder || findSession(reminder.sessionId)?.archived) continue;
      const { rule } = reminder;
      const madeAt = Date.parse(reminder.createdAt);
      const isDaily =
        rule.kind === 'calendar' && rule.every === 1 && (rule.unit === 'day' || (rule.weekdays?.length ?? 0) >= 5);
      const kind = isDaily || ahead.length + done.length >= FREQUENT_FROM ? 'frequent' : 'special';
      for (const instants of [done.map(({ time }) => time), ahead]) {
        const isDone = instants !== ahead;
        let day = 0;
        for (const [index, time] of instants.entries()) {
          while (time >= (ends[day] as number)) day++;
          const occurrenceId = isDone ? done[index]?.id : ids?.[time];
          days[day]?.[kind].push({
            id,
            time,
            count: (!isDone && counts?.[index]) || 1,
            done: isDone,
            occurrenceId,
            madeAt,
            isRepeat: repeats(rule),
          });
        }
      }
    }
    for (const { reminder } of withDeadline) {
      const { id, deadline, createdAt } = reminder;
      const index = parseDate(deadline as string).compare(first);
      const entries = days[index]?.special;
      if (!entries || entries.some((entry) => entry.id === id)) continue;
      const time = ends[index] as number;
      const madeAt = Date.parse(createdAt);
      entries.push({
        id,
        time,
        count: 1,
        done: false,
        occurrenceId: undefined,
        madeAt,
        isRepeat: false,
        isDeadline: true,
      });
    }
    return days;
  }, [times, zone, sessions, withDeadline]);
}

/** What happens once says more about a day than what repeats, so it comes first. What is done comes last. */
export function oneOffsFirst(left: DayEntry, right: DayEntry): number {
  const rank = ({ done, isRepeat }: DayEntry): number => 2 * Number(done) + Number(isRepeat);
  return rank(left) - rank(right) || left.time - right.time || left.madeAt - right.madeAt;
}

/** One occurrence, as a row. The reminder's own row stands for the one that it shows. */
export function rowOf({ id, time, count, done, occurrenceId, isDeadline }: DayEntry): ListedReminder[] {
  const view = useReminders.getState().views.get(id);
  if (!view) return [];
  if (isDeadline) return [view];
  const at = toIso(time);
  const row =
    !done && view.time === time && !view.occurrenceId
      ? view
      : occurrenceRow(view, occurrenceId ?? at, done ? 'done' : 'upcoming', at);
  return [{ ...row, count, isOccurrence: true }];
}
