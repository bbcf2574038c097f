// The text of a reminder that asks the model is a prompt, so the user decides what it says and whether it runs.

import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Actor, ValidReminder } from '../../../shared/schedule/reminder.ts';
import { waitsForDone } from '../../../shared/schedule/rule.ts';

/** As a reminder from outside waits for the user. `armed` has the next time that it would have. */
export function awaitingReview(armed: ValidReminder): ValidReminder {
  const needsNewTime = armed.nextAt === null && !waitsForDone(armed.rule);
  return { ...armed, status: 'paused', nextAt: null, needsNewTime, awaitsReview: true, neverReviewed: true };
}

export function reviewed(given: ValidReminder): ValidReminder {
  const { awaitsReview: _, neverReviewed: __, heldByRestore: ___, ...reminder } = given;
  return reminder;
}

/** Only the user's own act counts as a review. */
export function requireReviewed(
  { title, action, awaitsReview, neverReviewed }: ValidReminder,
  by: Actor | undefined,
): void {
  if (by === undefined || action !== 'ask' || !(awaitsReview || neverReviewed)) return;
  throw new DogearError('api/forbidden', worded('models.cameFromOutside', { title }));
}

/** Beside the user, only its session's own model may change what such a reminder says, or when or where it runs. */
export function requireMayChange(reminder: ValidReminder, by: Actor | undefined): void {
  if ((by === 'mcp' || (by && reminder.wakesAgent)) && reminder.action === 'ask')
    throw new DogearError('api/forbidden', worded('models.asksModelOnly', { title: reminder.title }));
  requireReviewed(reminder, by);
}
