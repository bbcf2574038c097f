import { worded } from '../../../../shared/locales/wording.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { armedAfter, recordMissed } from '../firing/arming.ts';
import { endPutOff, isPostponement } from '../firing/put-off.ts';
import { saveReminder } from '../firing/saving.ts';
import { awaitingReview } from '../review.ts';

/** Pauses for review each reminder that would ask a model or an agent for a time that has passed since the backup. */
export function holdPassedRuns(context: ScheduleContext, transaction: Transaction): void {
  const { rows, clock } = context;
  const now = clock.now();
  const asking = new Map<string, ValidReminder>();
  for (const due of rows.due(now, Number.MAX_SAFE_INTEGER)) {
    const reminder = (!due.damaged && isPostponement(due) && rows.parentOf(due)) || due;
    if (!reminder.damaged && reminder.action === 'ask') asking.set(reminder.id, reminder);
  }
  for (const reminder of asking.values()) {
    recordMissed(context, reminder, now, worded('reminders.passedSinceBackup'));
    endPutOff(context, transaction, reminder);
    saveReminder(context, transaction, { ...awaitingReview(armedAfter(context, reminder, now)), heldByRestore: true });
  }
}
