import { setImmediate as letOthersRun } from 'node:timers/promises';
import { toIso } from '../../../../shared/instants.ts';
import { dayOf, formatDay, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { instantAt } from '../../../../shared/schedule/day-rules.ts';
import type { AgendaDay, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { ReminderTimes } from '../../../../shared/schedule/view.ts';
import { eachWithPauses } from '../../base/pausing.ts';
import type { ScheduleContext } from '../context.ts';
import { nextUnsettled, occurrencesFor } from '../firing/arming.ts';
import { postponementsOf } from '../firing/put-off.ts';
import type { OccurrenceRow } from '../rows/occurrence-row.ts';
import { shownFor, viewOf } from './view.ts';

const MOST_ENTRIES_A_DAY = 200;

/** For each day of a stretch, by its number: the first time on it, and how many there are. */
type Days = Map<number, { at: number; count: number }>;

/** The start of each day in the device's zone, and the end of the last. */
function midnightsOf({ zones }: ScheduleContext, from: string, count: number): number[] {
  const [firstDay, zone] = [dayOf(parseWall(from)), zones.device().name];
  return Array.from({ length: count + 1 }, (_, index) => instantAt(firstDay + index, 0, zone));
}

/** When the rule itself will ring. `recorded` is its history in the stretch. */
function ownDays(
  context: ScheduleContext,
  reminder: ValidReminder,
  midnights: number[],
  recorded: OccurrenceRow[],
): Days {
  const days: Days = new Map();
  if (reminder.nextAt === null) return days;
  const occurrences = occurrencesFor(context, reminder);
  const next = Date.parse(reminder.nextAt);
  const settled = new Set(
    recorded.flatMap(({ scheduledAt, secondRing }) => (secondRing === 'owed' ? [] : scheduledAt)),
  );
  const after = (instant: number): number | undefined => {
    let found = occurrences.after(instant);
    while (found !== undefined && settled.has(found)) found = occurrences.after(found);
    return found;
  };
  let index = 0;
  for (
    let at = after(Math.max(midnights[0] as number, next) - 1);
    at !== undefined && at < (midnights.at(-1) as number);
  ) {
    const first: number = at;
    while ((midnights[index + 1] as number) <= first) index++;
    const end = midnights[index + 1] as number;
    at = after(first);
    const isAlone = at === undefined || at >= end;
    const isSettledLater = (own: number): boolean => own > first && own < end && occurrences.after(own - 1) === own;
    days.set(index, {
      at: first,
      count: isAlone ? 1 : occurrences.countBetween(first, end) - [...settled].filter(isSettledLater).length,
    });
    if (!isAlone) at = after(end - 1);
  }
  return days;
}

/** Which stored rows fire on each of these days. */
export async function agendaDays(context: ScheduleContext, from: string, count: number): Promise<AgendaDay[]> {
  const midnights = midnightsOf(context, from, count);
  const [start, end] = [midnights[0] as number, midnights[count] as number];
  const days = midnights.slice(1).map((): AgendaDay['entries'] => []);
  await eachWithPauses(context.rows.idsUpTo(end - 1), (id) => {
    const reminder = context.rows.find(id);
    if (reminder?.damaged !== false) return;
    // A snooze ends when its reminder's next time comes.
    const overtakenAt = !reminder.postponedFrom && context.rows.parentOf(reminder)?.nextAt;
    if (overtakenAt && overtakenAt <= (reminder.nextAt as string)) return;
    const recorded = context.history.within(reminder.id, start, end);
    for (const [index, { at, count: times }] of ownDays(context, reminder, midnights, recorded))
      days[index]?.push({ reminderId: reminder.id, at: toIso(at), times });
  });
  return days.map((entries, index) => ({
    date: formatDay(dayOf(parseWall(from)) + index),
    entries: entries.sort((left, right) => Date.parse(left.at) - Date.parse(right.at)).slice(0, MOST_ENTRIES_A_DAY),
    total: entries.length,
  }));
}

function timesOf(context: ScheduleContext, reminder: ValidReminder, midnights: number[]): ReminderTimes {
  const [start, end] = [midnights[0] as number, midnights.at(-1) as number];
  const recorded = context.history.within(reminder.id, start, end);
  const days = ownDays(context, reminder, midnights, recorded);
  const { state, at, isWarning } = viewOf(context, reminder);
  const others = [
    (state === 'due' || state === 'snoozed') && !isWarning ? at : null,
    ...postponementsOf(context, reminder).map(({ nextAt }) => nextAt),
  ];
  for (const other of new Set(others.flatMap((instant) => (instant === null ? [] : Date.parse(instant))))) {
    const isOwn = reminder.nextAt !== null && nextUnsettled(context, reminder, other) === other;
    if (other < start || other >= end || isOwn) continue;
    const index = midnights.findLastIndex((midnight) => midnight <= other);
    const day = days.get(index);
    days.set(index, { at: Math.min(other, day?.at ?? other), count: (day?.count ?? 0) + 1 });
  }
  const inOrder = others.some(Boolean)
    ? [...days.values()].sort((left, right) => left.at - right.at)
    : [...days.values()];
  return {
    id: reminder.id,
    times: inOrder.map((day) => day.at),
    ...(inOrder.some(({ count }) => count > 1) && { counts: inOrder.map(({ count }) => count) }),
    done: recorded.flatMap(({ doneAt, scheduledAt }) => (doneAt === null ? [] : scheduledAt)),
  };
}

/** For the month: each reminder that is due, will ring or was done on these days. */
export async function agendaTimes(
  context: ScheduleContext,
  from: string,
  count: number,
  ids: string[] | undefined,
): Promise<ReminderTimes[]> {
  const { rows, rings, history } = context;
  const midnights = midnightsOf(context, from, count);
  const [start, end] = [midnights[0] as number, midnights[count] as number];
  const due = (): Iterable<string> => rings.dueAmong(rings.unfinishedIds()).map(({ reminderId }) => reminderId);
  const candidates = ids ? [ids] : [due(), history.withDoneIn(start, end), rows.idsUpTo(end - 1)];
  // Finding them can take a whole turn.
  if (!ids) await letOthersRun();
  const found: ReminderTimes[] = [];
  await eachWithPauses(
    shownFor(context, ...candidates),
    (reminder) => reminder.damaged || found.push(timesOf(context, reminder, midnights)),
  );
  return found.filter(({ times, done }) => times.length + done.length > 0);
}
