// Reminders that the model set go out of the conversation with the reply that set them, and come back with it.
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { ReminderChange } from '../../../../shared/session/transcript.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { deleteReminder, restoreWithChildren } from '../firing/removal.ts';

/** Each reminder that these calls created, as the last of them left it. */
function createdBy(changes: ReminderChange[]): ReminderChange[] {
  const latest = new Map(changes.map((change) => [change.id, change]));
  return changes.flatMap(({ change, id }) => (change === 'created' && latest.get(id)) || []);
}

function isUntouched({ rows, history }: ScheduleContext, reminder: ValidReminder, { left }: ReminderChange): boolean {
  const { revision = 0, status = 'active' } = left ?? {};
  if (reminder.revision !== revision || reminder.status !== status || status === 'ended') return false;
  const records = history.page(reminder.id, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const wasAnswered = records.some(
    ({ outcome, doneAt, snoozes }) =>
      doneAt !== null || snoozes.length > 0 || (outcome === 'skipped' && reminder.action !== 'ask'),
  );
  return !wasAnswered && rows.childrenOf(reminder).length === 0;
}

/** Removes those that the user has not touched, and gives their titles. */
export function removeWithReply(
  context: ScheduleContext,
  transaction: Transaction,
  sessionId: string,
  changes: ReminderChange[],
): string[] {
  return createdBy(changes).flatMap((made) => {
    const reminder = context.rows.find(made.id);
    if (!reminder || reminder.damaged || reminder.sessionId !== sessionId || !isUntouched(context, reminder, made))
      return [];
    context.rows.save({ ...reminder, wentWithReply: true });
    return deleteReminder(context, transaction, reminder).title;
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
    const copy = context.rows.findDeleted(id);
    const wentWithIt = copy && !copy.damaged && copy.wentWithReply && copy.sessionId === sessionId;
    return wentWithIt ? restoreWithChildren(context, transaction, copy).title : [];
  });
}
