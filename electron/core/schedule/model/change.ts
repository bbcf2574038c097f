// A decision in the making: a private copy of a reminder and its occurrences, which the steps of a command change in place.

import { asMessage, DogearError } from '../../../../shared/errors.ts';
import { toIso, toIsoOrNull } from '../../../../shared/instants.ts';
import { type MessageKey, type Wording, worded } from '../../../../shared/locales/wording.ts';
import type { Present } from '../../../../shared/schedule/day-rules.ts';
import { hasWarnings, isLateAlarm, type Reminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay, waitsForDone } from '../../../../shared/schedule/rule.ts';
import type { ReminderCard } from '../../../../shared/session/reminder-message.ts';
import type { SessionFacts } from './circumstances.ts';
import { type Circumstances, presentFor } from './circumstances.ts';
import { deadlineRing } from './deadline.ts';
import { type LookAhead, lookAhead, nagAfter, ruleTimes, warningAfter } from './look-ahead.ts';
import { dueIn, isComing, isOwn, isRunning, newOccurrence, type Occurrence, type Stored } from './occurrence.ts';
import { markReviewed } from './review.ts';

export interface Decision extends Stored {
  /** Cards for the reminder's session. `posted` then says where each went. */
  posts: { occurrenceId: string; card: ReminderCard }[];
  /** The user is to be told of these. A held notification waits for those of the other late runs. */
  notifications: { occurrenceId: string; held: boolean }[];
}

/** What a decision needs to know beyond the time. */
export interface Surroundings {
  /** Who would answer if it asked. */
  answerer: 'agent' | 'model' | null;
  isArchived: boolean;
  /** The latest time that the clock was seen to show. */
  clockLastSeen: number;
  session?: SessionFacts | undefined;
}

export interface Change extends Decision, Circumstances, Surroundings {}

export const AWAY = worded('reminders.away');

type StatusFault =
  | Extract<MessageKey, `reminders.${'ended' | 'paused' | 'noTimeTo'}${string}`>
  | `reminders.${'stillRunning' | 'notBeenDue' | 'nothingToPostpone' | 'notDone'}`;

export function wrongStatus({ title }: Reminder, key: StatusFault): DogearError {
  return new DogearError('schedule/wrong-status', { key, values: { title } });
}

export function ahead(change: Change): LookAhead {
  return lookAhead(change, change);
}

export function presentOf(change: Change): Present {
  return presentFor(change.reminder, change);
}

/** Has it stored, if it is not yet. */
export function keep(change: Change, occurrence: Occurrence): Occurrence {
  if (!change.occurrences.includes(occurrence)) change.occurrences.push(occurrence);
  return occurrence;
}

export function forget(change: Change, occurrence: Occurrence): void {
  change.occurrences = change.occurrences.filter((other) => other !== occurrence);
}

function extraId({ occurrences }: Change, at: number): string {
  let number = 1;
  while (occurrences.some(({ id }) => id === `${toIso(at)}+${number}`)) number++;
  return `${toIso(at)}+${number}`;
}

/** An occurrence that the rule did not give. */
export function addExtra(change: Change, reason: Wording, at: number = change.now): Occurrence {
  return keep(change, { ...newOccurrence(at, false, extraId(change, at)), reason: asMessage(reason) });
}

/** Lets the rule use its time again. One that rang or was done stays on record, as an extra one. */
export function release(change: Change, occurrence: Occurrence): void {
  const isWorthKeeping =
    occurrence.doneAt !== undefined || occurrence.outcome === 'delivered' || occurrence.outcome === 'failed';
  if (!isWorthKeeping) forget(change, occurrence);
  else if (isOwn(occurrence)) occurrence.id = extraId(change, occurrence.scheduledAt);
  delete occurrence.secondRing;
}

/** For a reminder with one time, which asks for that very time. */
export function releaseTime(change: Change, at: string): void {
  const taken = change.occurrences.find(({ id }) => id === at);
  if (taken) release(change, taken);
}

/** Settles it without a delivery. If it was to ring a second time, its first record stands. */
export function giveUp(change: Change, occurrence: Occurrence, state: 'missed' | 'skipped', reason: Wording): void {
  if (occurrence.secondRing === 'owed') delete occurrence.secondRing;
  else
    Object.assign(keep(change, occurrence), {
      state,
      outcome: state,
      reason: asMessage(reason),
      recordedAt: change.now,
    });
}

/** For one that has rung, and that something else has taken the place of. */
export function leaveUndone(occurrence: Occurrence): void {
  occurrence.state = occurrence.doneAt !== undefined ? 'done' : occurrence.outcome === 'failed' ? 'failed' : 'missed';
  if (!occurrence.ring) return;
  const { result: _, ...ring } = occurrence.ring;
  occurrence.ring = ring;
}

/** Gives up the rule's own unsettled times in `(from, to]`. Each unbroken stretch is one record, however long. */
export function giveUpOwn(
  change: Change,
  from: number,
  to: number,
  state: 'missed' | 'skipped',
  reason: Wording,
): Occurrence[] {
  const times = ruleTimes(change.reminder, change);
  for (const one of change.occurrences)
    if (one.secondRing === 'owed' && one.scheduledAt > from && one.scheduledAt <= to) delete one.secondRing;
  const records: Occurrence[] = [];
  for (
    let first = ahead(change).ownAfter(from);
    first !== undefined && first <= to;
    first = ahead(change).ownAfter(first)
  ) {
    const start: number = first;
    const later = change.occurrences.filter((one) => isOwn(one) && one.scheduledAt > start);
    const end = Math.min(to, ...later.map(({ scheduledAt }) => scheduledAt - 1));
    const count = 1 + times.countBetween(start + 1, end + 1);
    const record = {
      ...newOccurrence(start, isAllDay(change.reminder.rule)),
      count,
      lastAt: count > 1 ? (times.upTo(end) ?? start) : start,
    };
    giveUp(change, record, state, reason);
    records.push(record);
  }
  return records;
}

/** Adds the part of a stretch that lies in `[from, to]` as a record of its own, if there is such a part. */
export function keepPart(change: Change, stretch: Occurrence, from: number, to: number): void {
  const times = ruleTimes(change.reminder, change);
  const first = times.after(Math.max(from, stretch.scheduledAt) - 1);
  const lastAt = times.upTo(Math.min(to, stretch.lastAt));
  if (first === undefined || lastAt === undefined || first > lastAt) return;
  const count = times.countBetween(first, lastAt + 1);
  keep(change, { ...stretch, id: toIso(first), scheduledAt: first, ringsAt: first, lastAt, count });
}

/** Gives the stretch's first occurrence from `from` on a record of its own. */
export function takeOutOfStretch(change: Change, stretch: Occurrence, from: number): Occurrence | undefined {
  const at = ruleTimes(change.reminder, change).after(from - 1) as number;
  forget(change, stretch);
  keepPart(change, stretch, -Infinity, at - 1);
  keepPart(change, stretch, at, at);
  keepPart(change, stretch, at + 1, Infinity);
  return change.occurrences.find(({ id }) => id === toIso(at));
}

/** Of those that were put off to a time that has passed, a snoozed one is simply due, and the others are missed. */
export function lapseMoved(change: Change, reason: Wording): void {
  for (const one of change.occurrences.filter((one) => isComing(one) && one.ringsAt <= change.now)) {
    if (one.ring) one.state = 'due';
    else giveUp(change, one, 'missed', reason);
  }
}

/** Accounts for all that is owed and will now never be delivered. */
export function missOwed(change: Change, reason: Wording): void {
  const { nextAt } = change.reminder;
  if (nextAt === null || Date.parse(nextAt) > change.now) return;
  giveUpOwn(change, -Infinity, change.now, 'missed', reason);
  lapseMoved(change, reason);
}

/** The rule starts afresh, with its first time later than `from`. */
export function arm(change: Change, from: number = change.now): void {
  const { reminder } = change;
  Object.assign(reminder, {
    status: 'active',
    needsNewTime: false,
    armedAt: toIso(from),
    armedIn: presentOf(change).zone,
  });
  delete reminder.ruleEnded;
  markReviewed(reminder);
}

/** No warning is owed for a time that has passed. */
export function warnFromNow({ reminder, now }: Change): void {
  if (hasWarnings(reminder)) reminder.warnedUpTo = toIso(now);
}

/** `instant` is that of a ring or a nag. */
export function nagNextAfter(change: Change, instant: number): void {
  const { reminder } = change;
  const at = nagAfter(reminder, dueIn(change).at(-1)?.ringsAt ?? instant, instant, change);
  if (at === Infinity) delete reminder.nagAt;
  else reminder.nagAt = toIso(at);
}

export function nagFrom(change: Change, instant: number = change.now): void {
  const { reminder } = change;
  if (!reminder.nagSeconds && !reminder.alarms) return;
  reminder.nagFrom = toIso(instant);
  nagNextAfter(change, instant);
}

function setTime(reminder: Reminder, field: 'dueAt' | 'warnAt', instants: (number | false | undefined)[]): void {
  const first = Math.min(...instants.filter((instant) => typeof instant === 'number'));
  if (first === Infinity) delete reminder[field];
  else reminder[field] = toIso(first);
}

/** Works out what the row says of its occurrences: its status and its times. Every decision ends with this. */
export function refresh(change: Change): void {
  const { reminder, occurrences } = change;
  const coming = ahead(change);
  const [due] = dueIn(change);
  reminder.nextAt = toIsoOrNull(coming.after());

  // A warning goes when its occurrence rings, is settled or is moved.
  const warnsOf = Date.parse(reminder.warning?.of ?? '');
  if (reminder.warning && (!hasWarnings(reminder) || coming.after(warnsOf - 1) !== warnsOf)) delete reminder.warning;
  const { warning } = reminder;
  const warningAt = Date.parse(warning?.ringsAt ?? '');
  setTime(reminder, 'warnAt', [warningAfter(reminder, coming, change)?.at, warning?.state === 'snoozed' && warningAt]);
  setTime(reminder, 'dueAt', [due?.ringsAt, warning?.state === 'due' && warningAt]);

  if (
    !(reminder.nagSeconds || reminder.alarms?.some(isLateAlarm)) ||
    !due ||
    reminder.status === 'paused' ||
    change.isArchived
  ) {
    delete reminder.nagAt;
    delete reminder.nagFrom;
  } else if (!reminder.nagAt) nagFrom(change);

  const deadlineAt = reminder.deadline && deadlineRing(change, coming.ownAfter());
  if (deadlineAt) reminder.deadlineAt = deadlineAt;
  else if (reminder.deadlineAt) delete reminder.deadlineAt;

  if (reminder.status === 'paused') return;
  const waits = reminder.rule.kind === 'wait' ? reminder.waiting : waitsForDone(reminder.rule) && !reminder.ruleEnded;
  reminder.status =
    reminder.nextAt || reminder.nagAt || deadlineAt || waits || occurrences.some(isRunning) ? 'active' : 'ended';
}
