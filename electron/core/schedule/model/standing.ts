// A reminder as a to-do on a sync server can say it: one occurrence at a time, each with a time and a state.

import { SECOND, toIso } from '../../../../shared/instants.ts';
import { dayOf, formatDay, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay, repeats } from '../../../../shared/schedule/rule.ts';
import { isDay, type Moment } from '../../../../shared/sync.ts';
import { type Circumstances, presentFor } from './circumstances.ts';
import { lookAheadIfResumed, ruleTimes } from './look-ahead.ts';
import { byRingTime, isComing, isOwn, lastDone, newOccurrence, type Occurrence, type Stored } from './occurrence.ts';
import { viewOf } from './view.ts';

export interface Slot {
  /** The time that a repeat's rule gave, by which every device knows the occurrence. */
  key: Moment | null;
  /** When it rings. */
  time: Moment | null;
  state: 'open' | 'done' | 'skipped' | 'missed';
  doneAt?: number | undefined;
}

export interface Standing {
  /** Of a repeat, its earliest open occurrence, if it has one left. Of any other reminder, the reminder itself. */
  current: Slot | undefined;
  /** Later occurrences that ring before it. */
  broughtForward: Slot[];
  /** Nothing if the rule has no such time. `since` is when the server was given it. */
  slotOf(key: Moment, since?: number): Slot | undefined;
  /** The Dones of that occurrence and of later ones, in order. */
  doneFrom(key: Moment): Slot[];
}

/** Whatever asks, wakes, runs or waits stays on this computer, as does what the user keeps off the phone. */
export function isSyncable(reminder: Reminder): boolean {
  const { action, proposed, rule, unlessResumed, wakesSession, offPhone } = reminder;
  return action === 'notify' && rule.kind !== 'wait' && !(proposed || unlessResumed || wakesSession || offPhone);
}

export function momentOf(at: number, allDay: boolean, zone: string): Moment {
  return allDay ? formatDay(dayAt(at, zone)) : `${toIso(at).slice(0, 19)}Z`;
}

/** The instants that it stands for, as `[from, to)`. */
export function spanOf(moment: Moment, zone: string): [number, number] {
  if (!isDay(moment)) return [Date.parse(moment), Date.parse(moment) + SECOND];
  const day = dayOf(parseWall(moment));
  return [instantAt(day, 0, zone), instantAt(day + 1, 0, zone)];
}

export function isOpen(occurrence: Occurrence): boolean {
  return occurrence.state === 'due' || isComing(occurrence);
}

/** The stored record of it, which may be a stretch of several, or else a new one if the rule has that time. */
export function occurrenceOf(stored: Stored, circumstances: Circumstances, key: Moment): Occurrence | undefined {
  const { reminder, occurrences } = stored;
  const [from, to] = spanOf(key, presentFor(reminder, circumstances).zone);
  const own = occurrences.filter(isOwn);
  const exact = own.findLast(({ scheduledAt }) => from <= scheduledAt && scheduledAt < to);
  if (exact && (exact.outcome || isDay(key) === isAllDay(reminder.rule))) return exact;
  const at = ruleTimes(reminder, circumstances).after(from - 1);
  if (at === undefined || at >= to || isDay(key) !== isAllDay(reminder.rule)) return undefined;
  return own.find(({ scheduledAt, lastAt }) => scheduledAt <= at && at <= lastAt) ?? newOccurrence(at, isDay(key));
}

function asOneOff(stored: Stored, now: number, zone: string): Slot {
  const { reminder, occurrences } = stored;
  const { rule } = reminder;
  const [open] = occurrences.filter((one) => isOpen(one) && !one.isDeadline).sort(byRingTime);
  const given = rule.kind === 'once' ? (rule.day ?? momentOf(Date.parse(rule.at), false, zone)) : null;
  const time = open && rule.kind === 'once' ? momentOf(open.ringsAt, open.allDay, zone) : given;
  const { state, at } = viewOf(stored, now);
  if (state === 'done') return { key: null, time, state, doneAt: Date.parse(at as string) };
  const isSkipped = state === 'ended' && (reminder.ruleEnded || occurrences.at(-1)?.state === 'skipped');
  return { key: null, time, state: isSkipped ? 'skipped' : 'open' };
}

export function standingOf(stored: Stored, circumstances: Circumstances): Standing {
  const { reminder, occurrences } = stored;
  const { rule } = reminder;
  const { now, zone } = presentFor(reminder, circumstances);
  if (!repeats(rule))
    return { current: asOneOff(stored, now, zone), broughtForward: [], slotOf: () => undefined, doneFrom: () => [] };

  const coming = lookAheadIfResumed(stored, circumstances);
  const keyOf = ({ scheduledAt }: Occurrence): Moment => momentOf(scheduledAt, isAllDay(rule), zone);
  const stateOf = (one: Occurrence): Slot['state'] => {
    if (!occurrences.includes(one))
      return rule.kind === 'after-done' || coming.ownAfter(one.scheduledAt - 1) === one.scheduledAt ? 'open' : 'missed';
    return isOpen(one) ? 'open' : one.state === 'done' || one.state === 'skipped' ? one.state : 'missed';
  };
  const slot = (one: Occurrence, key = keyOf(one)): Slot => ({
    key,
    time: one.ringsAt === one.scheduledAt && one.allDay === isDay(key) ? key : momentOf(one.ringsAt, one.allDay, zone),
    state: stateOf(one),
    doneAt: one.doneAt,
  });
  const next = coming.ownAfter();
  const [first, ...later] = [
    ...occurrences.filter((one) => isOwn(one) && isOpen(one)),
    ...(next ? [coming.ownAt(next)] : []),
  ].sort((left, right) => left.scheduledAt - right.scheduledAt);
  return {
    current: first && slot(first),
    broughtForward: later.filter(({ ringsAt }) => ringsAt < Number(first?.ringsAt)).map((one) => slot(one)),
    slotOf(key, since = Infinity) {
      const found = occurrenceOf(stored, circumstances, key);
      if (found) return slot(found, key);
      // An "after done" that is done ahead of its time has no record of that time.
      const doneAt = rule.kind === 'after-done' && rule.previousAt ? lastDone(stored)?.doneAt : undefined;
      return doneAt !== undefined && doneAt >= since ? { key, time: key, state: 'done', doneAt } : undefined;
    },
    doneFrom: (key) =>
      occurrences
        // An "after done" that is done ahead of its time is known by when it was done.
        .filter(
          (one) =>
            (isOwn(one) || rule.kind === 'after-done') &&
            one.state === 'done' &&
            one.scheduledAt >= spanOf(key, zone)[0],
        )
        .sort((left, right) => left.scheduledAt - right.scheduledAt)
        .map((one) => slot(one, isOwn(one) ? undefined : momentOf(one.scheduledAt, false, zone))),
  };
}
