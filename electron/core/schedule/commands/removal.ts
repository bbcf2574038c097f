// Deleting a reminder keeps a copy of its row, and bringing it back restores that with the same id and history.

import type { ArgsOf } from '../../../../shared/api/calls.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { isRunning } from '../model/occurrence.ts';
import { execute, tryOut } from './execute.ts';

/** For a reminder that is about to be removed: whatever it still owes will never be delivered. */
export function recordUndelivered(context: ScheduleContext, transaction: Transaction, reminder: Reminder): void {
  if (reminder.nextAt !== null && Date.parse(reminder.nextAt) <= context.clock.now())
    execute(context, transaction, reminder, { type: 'remove' }, { row: 'removed' });
}

/** `archiveRound` is null when the user deletes it. */
export function removeRow(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: Reminder,
  archiveRound: number | null,
): void {
  recordUndelivered(context, transaction, reminder);
  context.rows.remove(reminder.id, context.clock.now(), archiveRound);
}

/** Also calls off a run of it that has not begun. */
export function deleteReminder(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: Reminder,
  archiveRound: number | null = null,
): void {
  const { id } = reminder;
  removeRow(context, transaction, reminder, archiveRound);
  const running = reminder.action === 'ask' ? context.occurrences.openAmong([id]).get(id)?.filter(isRunning) : [];
  for (const { run } of running ?? []) if (run) context.agent.cancelRun(transaction, run.sessionId, run.id);
  context.announce(transaction, [id]);
}

/** What an archive stopped and no undo has brought back, each with the next time that it would have. */
export function listStopped(
  context: ScheduleContext,
  { sessionId, earlier }: ArgsOf<'reminder.listStopped'>,
): Reminder[] {
  const { rows, sessions } = context;
  return [sessions.require(sessionId), ...sessions.delegatedBy(sessionId)]
    .flatMap(({ id, archiveRound }) =>
      earlier ? rows.stoppedBefore(id, archiveRound) : rows.stoppedBy(id, archiveRound),
    )
    .map((copy) => {
      const back = copy.damaged ? copy : tryOut(context, copy, { type: 'restore', byUser: true }).reminder;
      return { ...copy, nextAt: back.nextAt, needsNewTime: back.needsNewTime };
    });
}

export function bringBack(context: ScheduleContext, transaction: Transaction, copy: Reminder, byUser = true): Reminder {
  context.rows.putBack(copy.id);
  context.announce(transaction, [copy.id]);
  return copy.damaged ? copy : execute(context, transaction, copy, { type: 'restore', byUser }).after;
}
