// What is done to a reminder as it stands, in the caller's transaction.

import { worded } from '../../../../shared/locales/wording.ts';
import type { Actor, Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { recordMissed, switchedOn } from '../firing/arming.ts';
import { deliver, settle } from '../firing/delivery.ts';
import { endPutOff } from '../firing/put-off.ts';
import { restoreWithChildren } from '../firing/removal.ts';
import { nagFromNow, saveReminder } from '../firing/saving.ts';
import { afterClockBack } from '../firing/time-keeping.ts';
import { requireMayChange, requireReviewed, reviewed } from '../review.ts';
import { notFound, wrongStatus } from './reminder-access.ts';

export function pause(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const isPutOff = context.rows.childrenOf(reminder).some(({ status }) => status === 'active');
  if (reminder.status === 'ended' && !isPutOff) throw wrongStatus(reminder, 'reminders.endedNothingPause');
  recordMissed(context, reminder, context.clock.now(), worded('reminders.pausedFirst'));
  endPutOff(context, transaction, reminder);
  return saveReminder(context, transaction, { ...reminder, status: 'paused', nextAt: null });
}

export function resume(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  by?: Actor,
): ValidReminder {
  requireReviewed(reminder, by);
  context.sessions.requireArmable(reminder.sessionId);
  if (reminder.status === 'ended') throw wrongStatus(reminder, 'reminders.endedGiveNew');
  if (reminder.status === 'active') return saveReminder(context, transaction, reminder);
  const resumed = switchedOn(context, afterClockBack(context, reminder));
  // A one-off that was paused while it nagged needs no new time: it is still due.
  const isDue = resumed.needsNewTime && context.rings.unfinished(reminder.id) && context.history.lastRung(reminder.id);
  return saveReminder(
    context,
    transaction,
    isDue && reminder.nagSeconds ? { ...resumed, status: 'ended', needsNewTime: false } : resumed,
  );
}

/** An extra delivery: the rule keeps its own times. */
export function runNow(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const { id, sessionId, nextAt } = reminder;
  const { history, sessions, runs, clock } = context;
  const now = clock.now();
  sessions.requireArmable(sessionId);
  if (runs.unfinishedOf(id).length > 0) throw wrongStatus(reminder, 'reminders.stillRunning');
  const overdue = nextAt !== null && Date.parse(nextAt) <= now;
  const settled = overdue ? settle(context, transaction, reminder) : reminder;
  const justDelivered = overdue && ['delivered', 'failed'].includes(history.page(id, now + 1, 1)[0]?.outcome ?? '');
  if (justDelivered) return settled;
  const extra = worded('reminders.runByHand');
  deliver(context, transaction, reminder, { scheduledAt: history.freeInstant(id, now), extra, byHand: true });
  // A one-off that only waited for the user's word has now had its run.
  const isOver = settled.awaitsReview && settled.needsNewTime;
  const left = isOver ? { ...reviewed(settled), status: 'ended' as const, needsNewTime: false } : settled;
  return saveReminder(context, transaction, nagFromNow(context, left));
}

export function move(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  sessionId: string,
  by?: Actor,
): ValidReminder {
  requireMayChange(reminder, by);
  context.sessions.requireArmable(sessionId);
  if (sessionId === reminder.sessionId) return reminder;
  for (const child of context.rows.childrenOf(reminder)) saveReminder(context, transaction, { ...child, sessionId });
  const { wakesSession: _, ...plain } = reminder;
  return saveReminder(context, transaction, { ...plain, sessionId });
}

/** One that the user deleted; with `orStopped`, also one that an archive stopped. */
export function bringBack(
  context: ScheduleContext,
  transaction: Transaction,
  id: string,
  orStopped: boolean,
): Reminder {
  const copy = orStopped ? context.rows.findRemoved(id) : context.rows.findDeleted(id);
  if (!copy) throw notFound(id);
  context.sessions.requireArmable(copy.sessionId);
  return restoreWithChildren(context, transaction, copy);
}
