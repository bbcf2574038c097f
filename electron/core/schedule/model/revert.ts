// Undo and redo: what an act changed is put back, and what has happened since stays.

import { asMessage, DogearError } from '../../../../shared/errors.ts';
import { toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { AWAY, type Change, forget, giveUpOwn, keep, nagFrom, release } from './change.ts';
import { isOwn, isRunning, type Occurrence, type Stored } from './occurrence.ts';

/** An occurrence before and after a decision. It is absent where it was not stored. */
export interface OccurrenceChange {
  before?: Occurrence | undefined;
  after?: Occurrence | undefined;
}

/** What a decision changed. */
export interface Difference {
  before: Reminder;
  after: Reminder;
  occurrences: OccurrenceChange[];
}

export function differenceOf(before: Stored, after: Stored): Difference {
  const pairs = new Map<string, OccurrenceChange>(before.occurrences.map((one) => [one.id, { before: one }]));
  for (const one of after.occurrences) pairs.set(one.id, { ...pairs.get(one.id), after: one });
  const occurrences = [...pairs.values()].filter((pair) => !jsonEqual(pair.before, pair.after));
  return { before: before.reminder, after: after.reminder, occurrences };
}

export function isEmpty({ before, after, occurrences }: Difference): boolean {
  return occurrences.length === 0 && jsonEqual(before, after);
}

export function tooLateToUndo(): DogearError {
  return new DogearError('schedule/stale', worded('reminders.tooLateToUndo'));
}

/** Puts back each field that the act changed, and that is still as the act left it. */
function revertFields<Row extends object>(current: Row, before: Row, after: Row): void {
  for (const field of Object.keys({ ...before, ...after }) as (keyof Row)[]) {
    if (jsonEqual(before[field], after[field]) || !jsonEqual(current[field], after[field])) continue;
    if (field in before) current[field] = before[field];
    else delete current[field];
  }
}

/** `wasDelivered` is whether the act itself delivered it. */
function revertOccurrence(change: Change, { before, after }: OccurrenceChange, wasDelivered: boolean): void {
  const current = change.occurrences.find(({ id }) => id === (before ?? after)?.id);
  const hasMovedOn = current?.state !== after?.state || current?.ringsAt !== after?.ringsAt;
  if (hasMovedOn) throw tooLateToUndo();
  if (!current) return void keep(change, { ...(before as Occurrence) });

  // A card that is in the log keeps its record.
  if (wasDelivered && (current.state === 'due' || isRunning(current))) {
    release(change, current);
    if (current.state === 'due')
      Object.assign(current, { state: 'skipped', reason: asMessage(worded('reminders.calledOff')) });
    if (before) keep(change, { ...before });
  } else if (before) revertFields(current, before, after as Occurrence);
  else forget(change, current);
}

export function revert(change: Change, { before, after, occurrences }: Difference): void {
  const { reminder } = change;
  revertFields(reminder, before, after);
  // By their times, since an edit may have given one another id.
  const deliveredBefore = new Set(
    occurrences.map((pair) => pair.before?.outcome === 'delivered' && pair.before.recordedAt),
  );
  for (const pair of occurrences)
    revertOccurrence(change, pair, pair.after?.outcome === 'delivered' && !deliveredBefore.has(pair.after.recordedAt));

  // If the rule has rung since, the times that are open again lie behind it, and must still be accounted for.
  const armedAt = reminder.armedAt;
  const freed = occurrences.flatMap((pair) => (!pair.before && pair.after && isOwn(pair.after) ? pair.after : []));
  for (const { scheduledAt, lastAt } of freed.filter((one) => one.scheduledAt <= Date.parse(armedAt))) {
    reminder.armedAt = toIso(scheduledAt - 1);
    if (armedAt !== before.armedAt)
      giveUpOwn(change, scheduledAt - 1, Math.min(lastAt, Date.parse(armedAt)), 'missed', AWAY);
    reminder.armedAt = armedAt;
  }
  if (reminder.nagAt && Date.parse(reminder.nagAt) <= change.now) nagFrom(change);
}
