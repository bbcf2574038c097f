// The text of a reminder that asks the model is a prompt, so the user decides what it says and whether it runs.

import { DogearError } from '../../../../shared/errors.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Actor, Reminder } from '../../../../shared/schedule/reminder.ts';
import { waitsForDone } from '../../../../shared/schedule/rule.ts';

/** Pauses it until the user has looked at it. */
export function awaitReview(reminder: Reminder, hasTimeAhead: boolean): void {
  const needsNewTime = !hasTimeAhead && !waitsForDone(reminder.rule);
  Object.assign(reminder, { status: 'paused', needsNewTime, awaitsReview: true, neverReviewed: true });
}

export function markReviewed(reminder: Reminder): void {
  delete reminder.awaitsReview;
  delete reminder.neverReviewed;
  delete reminder.heldByRestore;
}

/** Only the user's own act counts as a review. */
export function requireReviewed({ title, action, awaitsReview, neverReviewed }: Reminder, by: Actor | undefined): void {
  if (by === undefined || action !== 'ask' || !(awaitsReview || neverReviewed)) return;
  throw new DogearError('api/forbidden', worded('models.cameFromOutside', { title }));
}

/** Beside the user, only its session's own model may change what such a reminder says, or when or where it runs. */
export function requireMayChange(reminder: Reminder, by: Actor | undefined): void {
  if ((by === 'agent' || (by && reminder.wakesAgent)) && reminder.action === 'ask')
    throw new DogearError('api/forbidden', worded('models.asksModelOnly', { title: reminder.title }));
  requireReviewed(reminder, by);
}

export function approve(reminder: Reminder, wakesAgent: boolean): void {
  if (!reminder.proposed)
    throw new DogearError('schedule/wrong-status', worded('activity.nothingProposed', { title: reminder.title }));
  delete reminder.proposed;
  // The quote would go out with the prompt, though the user has not reviewed it. It is often the request that led to this wake.
  delete reminder.quote;
  Object.assign(reminder, { action: 'ask', revision: reminder.revision + 1 }, wakesAgent && { wakesAgent });
}
