// Done, Skip, and taking a Done back. Each is recorded on an occurrence.

import { asMessage, DogearError } from '../../../../shared/errors.ts';
import { toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { countedFrom } from '../../../../shared/schedule/day-rules.ts';
import { WARNING } from '../../../../shared/schedule/reminder.ts';
import { type AfterDoneRule, hasNoTime, isSingle, waitsForDone } from '../../../../shared/schedule/rule.ts';
import {
  addExtra,
  ahead,
  arm,
  type Change,
  forget,
  giveUp,
  presentOf,
  releaseTime,
  warnFromNow,
  wrongStatus,
} from './change.ts';
import { closeDeadlineRing, isStillOpen } from './deadline.ts';
import { latestOwed, makeDue, missOthers } from './deliver.ts';
import { lookAheadIfResumed } from './look-ahead.ts';
import {
  awaitsAnswer,
  causedIn,
  dueIn,
  isComing,
  isOwn,
  isRunning,
  lastDone,
  type Occurrence,
  timeInId,
} from './occurrence.ts';

const MARKED_DONE = worded('reminders.markedDone');
const SKIPPED = worded('reminders.skippedByYou');

/** The occurrence with that id, if it is still to be answered: due, snoozed or coming. */
export function findOpen(change: Change, id: string): Occurrence | undefined {
  const stored = change.occurrences.find((one) => one.id === id);
  if (stored && (stored.state === 'due' || isComing(stored))) return stored;
  const time = timeInId(id);
  const coming = ahead(change);
  return !Number.isNaN(time) && id === toIso(time) && coming.ownAfter(time - 1) === time
    ? coming.ownAt(time)
    : undefined;
}

export function firstComing(change: Change): Occurrence | undefined {
  const coming = ahead(change);
  const next = coming.after();
  return next === undefined ? undefined : coming.at(next);
}

/** What asks for an answer now: it has rung, or it would have if a timer were running, or it holds one that had. */
export function firstPending(change: Change): Occurrence | undefined {
  const [rung] = [...dueIn(change), ...change.occurrences.filter(awaitsAnswer)];
  const next = rung ? undefined : firstComing(change);
  return rung ?? (next && (next.ringsAt <= change.now || next.joined) ? next : undefined);
}

/** Starts the next wait of an "after done". */
function countAgain(change: Change, rule: AfterDoneRule, from: number, previousAt: string = rule.at): void {
  const { reminder, now } = change;
  const at = countedFrom(rule, from, presentOf(change));
  releaseTime(change, at);
  reminder.rule = { ...rule, at, previousAt };
  warnFromNow(change);
  if (reminder.status !== 'paused') arm(change, Math.min(from, now));
}

function mark(change: Change, occurrence: Occurrence, state: 'done' | 'skipped', at: number): void {
  if (occurrence.state !== 'due') delete occurrence.secondRing;
  if (!occurrence.outcome) giveUp(change, occurrence, 'skipped', state === 'done' ? MARKED_DONE : SKIPPED);
  occurrence.state = state;
  if (state === 'done') occurrence.doneAt = at;
  else occurrence.reason = asMessage(SKIPPED);
}

/** For a to-do, and for an "after done" that has not rung. */
function finishNow(change: Change, at: number): void {
  const { reminder } = change;
  const { rule } = reminder;
  const present = presentOf(change);
  const doneAt = lastDone(change)?.doneAt;
  // Counting from now would give the time that the last Done gave, so this is that Done over again.
  const isDoneAlready =
    rule.kind === 'after-done' &&
    doneAt !== undefined &&
    [doneAt, at].every((from) => countedFrom(rule, from, present) === rule.at);
  const moved = change.occurrences.find((one) => isComing(one) && !one.ring);
  if (reminder.ruleEnded || ((isDoneAlready || causedIn(change)) && !moved)) return;
  closeDeadlineRing(change);
  mark(change, addExtra(change, MARKED_DONE), 'done', at);
  if (moved) forget(change, moved);
  if (rule.kind === 'after-done') countAgain(change, rule, at, moved && toIso(moved.ringsAt));
  else Object.assign(reminder, { status: 'ended', ruleEnded: true });
}

/** `at` is when the user did it, which for a press on the phone is before now. */
export function settle(change: Change, given: Occurrence, state: 'done' | 'skipped', at: number = change.now): void {
  const { rule } = change.reminder;
  if (rule.kind === 'after-done' && state === 'done' && !given.outcome) return void finishNow(change, at);
  // Done on a deadline's ring is for the reminder itself.
  if (given.isDeadline && state === 'done' && isStillOpen(change, ahead(change).ownAfter())) {
    closeDeadlineRing(change);
    return void finish(change, undefined, false);
  }
  mark(change, given, state, at);
  if (rule.kind === 'once' && isOwn(given)) closeDeadlineRing(change);
  // An extra delivery, or an earlier one that was reopened, leaves the present wait alone.
  if (rule.kind === 'after-done' && lookAheadIfResumed(change, change).after() === undefined)
    countAgain(change, rule, given.ring || state === 'done' ? at : Math.max(at, given.ringsAt));
}

/** If several have come without ringing, the answer is for the latest, as the ring would have been. */
function latestIfOwed(change: Change, occurrence: Occurrence): Occurrence {
  const latest = !occurrence.outcome && occurrence.ringsAt <= change.now ? latestOwed(change) : undefined;
  if (latest) missOthers(change, latest);
  return latest ?? occurrence;
}

/** With no occurrence named and none pending, a repeat is left alone, so that a second Done cannot cost its next time. */
export function finish(change: Change, occurrenceId: string | undefined, next: boolean): void {
  const { reminder } = change;
  const { rule } = reminder;
  const pending = occurrenceId !== undefined ? findOpen(change, occurrenceId) : next ? undefined : firstPending(change);
  if (pending) return void settle(change, latestIfOwed(change, pending), 'done');
  if (occurrenceId === WARNING || (occurrenceId === undefined && !next && reminder.warning))
    return void dismiss(change);
  if (occurrenceId !== undefined || !(next || isSingle(rule))) return;
  if (waitsForDone(rule)) return void finishNow(change, change.now);

  if (rule.kind === 'once' && reminder.status === 'paused') {
    const own = change.occurrences.find(isComing) ?? ahead(change).ownAt(Date.parse(rule.at));
    arm(change);
    return void settle(change, own, 'done');
  }
  const coming = ahead(change);
  let at = coming.after();
  while (at !== undefined && awaitsAnswer(coming.at(at))) at = coming.after(at);
  if (at !== undefined) settle(change, latestIfOwed(change, coming.at(at)), 'done');
  else if (next) throw wrongStatus(reminder, 'reminders.noTimeToFinish');
}

/** For an agent that this reminder has woken, and that has no more use for it. Its run goes on, and reports as ever. */
export function finishForGood(change: Change): void {
  const { reminder, occurrences, now } = change;
  if (!occurrences.some(({ run }) => run))
    throw new DogearError('api/forbidden', worded('models.asksModelOnly', { title: reminder.title }));
  if (isSingle(reminder.rule) && reminder.rule.kind !== 'after-done') return void finish(change, undefined, false);
  if (reminder.ruleEnded) return;
  for (const one of occurrences) if (isComing(one) && !one.ring) giveUp(change, one, 'skipped', MARKED_DONE);
  mark(change, addExtra(change, MARKED_DONE), 'done', now);
  Object.assign(reminder, { status: 'ended', ruleEnded: true });
}

export function dismiss({ reminder }: Change): void {
  delete reminder.warning;
}

/** Settles what is due, or else what is coming. */
export function skip(change: Change, occurrenceId: string | undefined): void {
  const { reminder, now } = change;
  const { rule, status } = reminder;
  const found =
    occurrenceId === undefined ? (firstPending(change) ?? firstComing(change)) : findOpen(change, occurrenceId);
  if (found) return void settle(change, latestIfOwed(change, found), 'skipped');
  if (occurrenceId !== undefined) return;
  if (status !== 'active')
    throw wrongStatus(reminder, status === 'paused' ? 'reminders.pausedNothingSkip' : 'reminders.endedNothingSkip');
  if (rule.kind !== 'after-done' || change.occurrences.some(isRunning))
    throw wrongStatus(reminder, 'reminders.noTimeToSkip');
  settle(change, addExtra(change, SKIPPED, now), 'skipped');
}

/** Takes back the Done of that occurrence, or the latest Done. Returns false if there is none. */
export function reopen(change: Change, occurrenceId: string | undefined): boolean {
  const { reminder, now } = change;
  const { rule } = reminder;
  const latest = lastDone(change);
  const occurrence = occurrenceId === undefined ? latest : change.occurrences.find(({ id }) => id === occurrenceId);
  if (occurrence?.doneAt === undefined) return false;
  const { doneAt, scheduledAt, ringsAt } = occurrence;
  const wasDoneAhead = !occurrence.ring && occurrence.outcome === 'skipped';
  delete occurrence.doneAt;
  if (occurrence === latest) delete reminder.ruleEnded;

  const previousAt = rule.kind === 'after-done' ? Date.parse(rule.previousAt ?? '') : Number.NaN;
  const hasRungSince = change.occurrences.some(
    (other) => other !== occurrence && other.outcome && other.recordedAt > doneAt,
  );
  const startedWait =
    occurrence === latest &&
    !hasRungSince &&
    (previousAt <= doneAt || previousAt === scheduledAt || (wasDoneAhead && previousAt > 0));
  if (startedWait && rule.kind === 'after-done') {
    const { previousAt: _, ...wait } = rule;
    for (const moved of change.occurrences.filter((one) => isComing(one) && !one.ring)) forget(change, moved);
    reminder.rule = { ...wait, at: toIso(previousAt) };
    warnFromNow(change);
  }

  // These only marked the moment of a Done, or stand for a time that the reminder no longer has.
  const standsForNothing = !isOwn(occurrence) && (startedWait || hasNoTime(rule) || (isSingle(rule) && ringsAt > now));
  if (
    wasDoneAhead &&
    (standsForNothing || (isOwn(occurrence) && ringsAt === scheduledAt && ringsAt > now && !occurrence.joined))
  )
    forget(change, occurrence);
  else if (wasDoneAhead && ringsAt > now) {
    occurrence.state = 'ahead';
    delete occurrence.outcome;
    delete occurrence.reason;
  } else if (!isRunning(occurrence)) {
    if (wasDoneAhead) occurrence.reason = asMessage(worded('reminders.reopened'));
    // One that was done while it was snoozed goes back to its snooze.
    if (ringsAt > now) occurrence.state = 'ahead';
    else makeDue(change, occurrence);
  }
  return true;
}
