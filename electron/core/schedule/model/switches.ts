// Switching a reminder off and on again. Nothing that passed in between is caught up.

import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { ahead, arm, type Change, lapseMoved, missOwed, nagFrom, warnFromNow, wrongStatus } from './change.ts';
import { followClockBack, followSettings } from './clocks.ts';
import { lookAheadIfResumed } from './look-ahead.ts';
import { awaitsAnswer, isRunning } from './occurrence.ts';
import { awaitReview, markReviewed } from './review.ts';

export const REMOVED_FIRST = worded('reminders.removedFirst');
const PAUSED_FIRST = worded('reminders.pausedFirst');

export function pause(change: Change): void {
  const { reminder } = change;
  if (reminder.status === 'ended') throw wrongStatus(reminder, 'reminders.endedNothingPause');
  missOwed(change, PAUSED_FIRST);
  reminder.status = 'paused';
}

export function hasTimeAhead(change: Change): boolean {
  return lookAheadIfResumed(change, change).after(change.now) !== undefined;
}

/** A one-off whose time passed meanwhile waits for a new one, and does not ring. */
function switchOn(change: Change, reason: Wording): void {
  const { reminder, now } = change;
  followSettings(change, undefined);
  delete reminder.waiting;
  Object.assign(reminder, { status: 'active', needsNewTime: false });
  delete reminder.deadlineAt;
  // The clock may have been ahead when it was switched off.
  if (change.occurrences.some(({ outcome, lastAt }) => outcome === 'missed' && lastAt > now)) followClockBack(change);
  lapseMoved(change, reason);
  if ((ahead(change).ownAfter() ?? Infinity) <= now) arm(change);
  nagFrom(change);

  const { rule } = reminder;
  if (rule.kind !== 'once' || hasTimeAhead(change)) return;
  const own = change.occurrences.find(({ id }) => id === rule.at);
  const isSettled = own?.state === 'done' || own?.state === 'skipped';
  if (!isSettled && !change.occurrences.some((one) => awaitsAnswer(one) || isRunning(one)))
    Object.assign(reminder, { status: 'paused', needsNewTime: true });
}

export function resume(change: Change): void {
  const { reminder } = change;
  if (reminder.status === 'ended') throw wrongStatus(reminder, 'reminders.endedGiveNew');
  if (reminder.status === 'active') return;
  markReviewed(reminder);
  switchOn(change, PAUSED_FIRST);
  warnFromNow(change);
}

/** For one that was deleted, or stopped by an archive. Only the user's own act counts as its review. */
export function restore(change: Change, byUser: boolean): void {
  const { reminder, now } = change;
  delete reminder.wentWithReply;
  if (reminder.status !== 'active') return;
  if (reminder.warnAt && Date.parse(reminder.warnAt) <= now) warnFromNow(change);
  switchOn(change, REMOVED_FIRST);
  if (reminder.neverReviewed && !byUser) awaitReview(reminder, hasTimeAhead(change));
  else markReviewed(reminder);
}

/** After a backup was restored. If a time of it has passed since, or the user had stopped it, they decide whether it runs. */
export function holdForReview(change: Change, wasStopped: boolean): void {
  const { reminder, now } = change;
  const coming = ahead(change);
  const wouldRun =
    reminder.waiting ||
    (coming.ownAfter() ?? Infinity) <= now ||
    coming.moved.some(({ ring, ringsAt }) => !ring && ringsAt <= now);
  if (!wouldRun && !(wasStopped && hasTimeAhead(change))) return;
  missOwed(change, worded('reminders.passedSinceBackup'));
  awaitReview(reminder, hasTimeAhead(change));
  reminder.heldByRestore = true;
}

/** `place` is at the end of that session's list. */
export function moveToSession({ reminder }: Change, sessionId: string, place: string): void {
  if (sessionId === reminder.sessionId) return;
  Object.assign(reminder, { sessionId, place, placeInToday: reminder.placeInToday ?? reminder.place });
  delete reminder.wakesSession;
  // It would now wake another session than the one that the user may be looking at.
  if (reminder.proposed || reminder.waiting) reminder.revision++;
}
