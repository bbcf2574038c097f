// Reminders that the model set go out of the conversation with the reply that set them, and come back with it.

import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { ReminderChange } from '../../../../shared/session/transcript.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { bringBack, deleteReminder } from './removal.ts';

/** Each reminder that these calls created, as the last of them left it. */
function createdBy(changes: ReminderChange[]): ReminderChange[] {
  const latest = new Map(changes.map((change) => [change.id, change]));
  return changes.flatMap(({ change, id }) => (change === 'created' && latest.get(id)) || []);
}

function isUntouched({ occurrences }: ScheduleContext, reminder: Reminder, { left }: ReminderChange): boolean {
  const { revision = 0, status = 'active' } = left ?? {};
  if (reminder.damaged || reminder.revision !== revision || reminder.status !== status || status === 'ended')
    return false;
  return occurrences
    .around(reminder.id, Number.MIN_SAFE_INTEGER, false)
    .every(({ state, doneAt, movedAt }) => !doneAt && !movedAt && (state !== 'skipped' || reminder.action === 'ask'));
}

/** Removes those that the user has not touched, and gives their titles. */
export function removeWithReply(
  context: ScheduleContext,
  transaction: Transaction,
  sessionId: string,
  changes: ReminderChange[],
): string[] {
  return createdBy(changes).flatMap((made) => {
    const { rows } = context;
    // One that an archive stopped is still on offer, and must not be brought back beside its replacement.
    const isStopped = typeof rows.archiveRoundOf(made.id) === 'number';
    const reminder = isStopped ? rows.findRemoved(made.id) : rows.find(made.id);
    if (!reminder || reminder.sessionId !== sessionId || !isUntouched(context, reminder, made)) return [];
    if (isStopped) rows.putBack(made.id);
    rows.save({ ...reminder, wentWithReply: true });
    deleteReminder(context, transaction, reminder);
    return reminder.title;
  });
}

/** Brings back those that went with the reply, and none that the user deleted. Gives their titles. */
export function bringBackWithReply(
  context: ScheduleContext,
  transaction: Transaction,
  sessionId: string,
  changes: ReminderChange[],
): string[] {
  return createdBy(changes).flatMap(({ id }) => {
    const copy = context.rows.findRemoved(id);
    return copy?.wentWithReply && copy.sessionId === sessionId ? bringBack(context, transaction, copy).title : [];
  });
}
