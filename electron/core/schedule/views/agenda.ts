import { setImmediate as letOthersRun } from 'node:timers/promises';
import { toIso } from '../../../../shared/instants.ts';
import { dayOf, formatDay, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { instantAt } from '../../../../shared/schedule/day-rules.ts';
import type { AgendaDay, Reminder } from '../../../../shared/schedule/reminder.ts';
import type { ReminderTimes } from '../../../../shared/schedule/view.ts';
import { eachWithPauses } from '../../base/pausing.ts';
import type { ScheduleContext } from '../context.ts';
import type { Circumstances } from '../model/circumstances.ts';
import { type LookAhead, lookAhead, lookAheadIfResumed } from '../model/look-ahead.ts';
import { dueIn, isOwn, newOccurrence, type Occurrence, type Stored } from '../model/occurrence.ts';
import { viewOf } from '../model/view.ts';
import { load } from '../store/loading.ts';

const MOST_ENTRIES_A_DAY = 200;

/** For each day of a stretch, by its number: the first time on it, and how many there are. */
type Days = Map<number, { at: number; count: number }>;

/** The start of each day in the device's zone, and the end of the last. */
function midnightsOf({ zones }: ScheduleContext, from: string, count: number): number[] {
  const firstDay = dayOf(parseWall(from));
  const zone = zones.device().name;
  return Array.from({ length: count + 1 }, (_, index) => instantAt(firstDay + index, 0, zone));
}

function daysAhead(coming: LookAhead, midnights: number[]): Days {
  const days: Days = new Map();
  let index = 0;
  for (let at = coming.after((midnights[0] as number) - 1); at !== undefined && at < (midnights.at(-1) as number); ) {
    const first: number = at;
    while ((midnights[index + 1] as number) <= first) index++;
    const end = midnights[index + 1] as number;
    at = coming.after(first);
    const isAlone = at === undefined || at >= end;
    days.set(index, { at: first, count: isAlone ? 1 : coming.countBetween(first, end) });
    if (!isAlone) at = coming.after(end - 1);
  }
  return days;
}

/** Which reminders will ring on each of these days. */
export async function agendaDays(context: ScheduleContext, from: string, count: number): Promise<AgendaDay[]> {
  const { rows, occurrences, zones } = context;
  const circumstances = zones.circumstances();
  const midnights = midnightsOf(context, from, count);
  const days = midnights.slice(1).map((): AgendaDay['entries'] => []);
  await eachWithPauses(rows.among(rows.idsUpTo((midnights[count] as number) - 1)), (reminder) => {
    const coming = lookAhead(load(occurrences, reminder, circumstances), circumstances);
    for (const [index, { at, count: times }] of daysAhead(coming, midnights))
      days[index]?.push({ reminderId: reminder.id, at: toIso(at), times });
  });
  return days.map((entries, index) => ({
    date: formatDay(dayOf(parseWall(from)) + index),
    entries: entries.sort((left, right) => Date.parse(left.at) - Date.parse(right.at)).slice(0, MOST_ENTRIES_A_DAY),
    total: entries.length,
  }));
}

function timesOf(stored: Stored, circumstances: Circumstances, midnights: number[]): Omit<ReminderTimes, 'done'> {
  const coming = lookAhead(stored, circumstances);
  const days = daysAhead(coming, midnights);
  const { state, at, occurrenceId } = viewOf(stored, circumstances.now);
  // An "after done" whose time has passed without a ring is due, and has no occurrence to show for it.
  const due =
    state === 'due' && !occurrenceId ? [Date.parse(at as string)] : dueIn(stored).map(({ ringsAt }) => ringsAt);
  for (const time of due) {
    const index = midnights.findLastIndex((midnight) => midnight <= time);
    const day = days.get(index);
    if (index >= 0 && index < midnights.length - 1)
      days.set(index, { at: Math.min(time, day?.at ?? time), count: (day?.count ?? 0) + 1 });
  }
  const inOrder = [...days.values()];
  if (due.length > 0) inOrder.sort((left, right) => left.at - right.at);
  const named = [...coming.moved, ...dueIn(stored)].filter(({ id, ringsAt }) => id !== toIso(ringsAt));
  return {
    id: stored.reminder.id,
    times: inOrder.map((day) => day.at),
    ...(inOrder.some(({ count }) => count > 1) && { counts: inOrder.map(({ count }) => count) }),
    ...(named.length > 0 && { ids: Object.fromEntries(named.map(({ id, ringsAt }) => [ringsAt, id])) }),
  };
}

/** For the month: each reminder that is due, will ring or was done on these days. */
export async function agendaTimes(
  context: ScheduleContext,
  from: string,
  count: number,
  ids: string[] | undefined,
): Promise<ReminderTimes[]> {
  const { rows, occurrences, zones } = context;
  const circumstances = zones.circumstances();
  const midnights = midnightsOf(context, from, count);
  const start = midnights[0] as number;
  const end = midnights[count] as number;
  const withDone = new Set(ids ?? occurrences.withDoneWithin(start, end));
  const candidates = ids ?? [...new Set([...rows.dueIds(), ...withDone, ...rows.idsUpTo(end - 1)])];
  // Finding them can take a whole turn.
  if (!ids) await letOthersRun();
  const found: ReminderTimes[] = [];
  await eachWithPauses(rows.among(candidates), (reminder) => {
    const times = timesOf(load(occurrences, reminder, circumstances), circumstances, midnights);
    found.push({ ...times, done: withDone.has(reminder.id) ? occurrences.doneWithin(reminder.id, start, end) : [] });
  });
  return found.filter(({ times, done }) => times.length + done.length > 0);
}

/** For the calendar export. A paused reminder is taken as if it were resumed. */
export interface Outlook {
  /** What is due, and what was put off: each at the time that its row shows. */
  apart: Pick<Occurrence, 'id' | 'ringsAt' | 'allDay' | 'state'>[];
  /** The rule's own next time, without those that were settled or moved. */
  ownAfter: LookAhead['ownAfter'];
  /** The stretches of the rule's times that were settled or moved. */
  leftOut: Pick<Occurrence, 'scheduledAt' | 'lastAt'>[];
}

export function outlookOf({ occurrences, zones }: ScheduleContext, reminder: Reminder): Outlook {
  const circumstances = zones.circumstances();
  const stored = load(occurrences, reminder, circumstances);
  const { moved, ownAfter } = lookAheadIfResumed(stored, circumstances);
  const { state, at, occurrenceId, allDay } = viewOf(stored, circumstances.now);
  const waiting =
    state === 'due' && !occurrenceId ? [{ ...newOccurrence(Date.parse(at as string), allDay), state }] : [];
  const leftOut = stored.occurrences.filter((one) => isOwn(one) && one.secondRing !== 'owed');
  return { apart: [...waiting, ...dueIn(stored), ...moved], ownAfter, leftOut };
}
