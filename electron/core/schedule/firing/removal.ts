import { toIsoOrNull } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { awaitingReview, reviewed } from '../review.ts';
import { nextUnsettled, recordMissed, switchedOn, warnedUpToNow } from './arming.ts';
import { erasePostponement, isPostponement } from './put-off.ts';
import { nagFromNow, saveReminder } from './saving.ts';

const REMOVED_FIRST = worded('reminders.removedFirst');

/** For a reminder that is about to be removed: whatever it still owes will never be delivered. */
export function recordUndelivered(context: ScheduleContext, reminder: Reminder, now: number): void {
  if (!reminder.damaged && !reminder.postponedFrom) recordMissed(context, reminder, now, REMOVED_FIRST);
}

export function removeReminder(
  context: ScheduleContext,
  reminder: Reminder,
  now: number,
  archiveRound: number | null,
): void {
  recordUndelivered(context, reminder, now);
  context.rows.remove(reminder.id, now, archiveRound);
}

/** With its snooze and postponements. A copy is kept for undo. */
export function deleteReminder(context: ScheduleContext, transaction: Transaction, reminder: Reminder): Reminder {
  const { rows, runs, agent, clock, announce } = context;
  const [family, now] = [[reminder, ...rows.childrenOf(reminder)], clock.now()];
  for (const member of family) removeReminder(context, member, now, null);
  for (const run of runs.unfinishedOf(reminder.id)) agent.cancelRun(transaction, run.sessionId, run.id);
  announce(
    transaction,
    family.map(({ id }) => id),
  );
  return reminder;
}

/** A removed reminder as it would be if it came back now. It keeps its next time if that is still ahead. */
export function asRestored(context: ScheduleContext, copy: Reminder): Reminder {
  if (copy.damaged || copy.nextAt === null) return copy;
  const unchanged =
    Date.parse(copy.nextAt) > context.clock.now() && copy.nextAt === toIsoOrNull(nextUnsettled(context, copy));
  return unchanged ? copy : switchedOn(context, copy);
}

/** A snooze that has lost its time asks for no new one: its reminder is simply due. */
function restoreChild(
  context: ScheduleContext,
  transaction: Transaction,
  child: ValidReminder,
  parent: ValidReminder,
): ValidReminder {
  const over: ValidReminder = { ...child, status: 'ended', nextAt: null, needsNewTime: false };
  if (!isPostponement(child)) {
    const isWanted =
      !child.needsNewTime && parent.status !== 'paused' && context.rings.find(parent.id)?.state === 'snoozed';
    return saveReminder(context, transaction, isWanted ? child : over);
  }
  if (!child.needsNewTime && parent.status !== 'paused') return saveReminder(context, transaction, child);
  erasePostponement(context, transaction, child);
  context.history.amend(parent.id, Date.parse(child.postponedFrom), 'skipped', REMOVED_FIRST);
  return over;
}

/** Undoes the removal of one row, with its id and history. A reminder comes back before its snooze. */
export function restoreRemoved(
  context: ScheduleContext,
  transaction: Transaction,
  copy: Reminder,
  byUser = true,
): Reminder {
  context.rows.putBack(copy.id);
  context.announce(transaction, [copy.id]);
  let reminder = asRestored(context, copy);
  if (copy.damaged || reminder.damaged) return copy;
  delete reminder.wentWithReply;
  const parent = context.rows.parentOf(reminder);
  if (parent) return restoreChild(context, transaction, reminder, parent);
  if (copy.neverReviewed && copy.status === 'active') reminder = byUser ? reviewed(reminder) : awaitingReview(reminder);
  const missedItsWarning = copy.warnAt !== undefined && Date.parse(copy.warnAt) <= context.clock.now();
  return saveReminder(
    context,
    transaction,
    nagFromNow(context, missedItsWarning ? warnedUpToNow(context, reminder) : reminder),
  );
}

export function restoreWithChildren(
  context: ScheduleContext,
  transaction: Transaction,
  copy: Reminder,
  byUser = true,
): Reminder {
  const children = context.rows.removedChildrenOf(copy.id);
  const reminder = restoreRemoved(context, transaction, copy, byUser);
  for (const child of children) restoreRemoved(context, transaction, child, byUser);
  return reminder;
}
