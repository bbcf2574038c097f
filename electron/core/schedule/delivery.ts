import { randomUUID } from 'node:crypto';
import { messageOf, toFailure } from '../../../shared/errors.ts';
import { toIso, toIsoOrNull } from '../../../shared/instants.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import type { SoundReminder } from '../../../shared/schedule/reminder.ts';
import { reminderMessage } from '../../../shared/session/reminder-message.ts';
import { isRefusal } from '../persistence/refusal.ts';
import type { Transaction } from '../queue.ts';
import type { ScheduleContext } from './context.ts';

/** Settles all that a due reminder owes and moves it on, in the caller's one transaction. */
export function settle(context: ScheduleContext, transaction: Transaction, reminder: SoundReminder): SoundReminder {
  const now = context.clock.now();
  const occurrences = occurrencesOf(reminder.rule);
  const firstOwed = Date.parse(reminder.nextAt as string);
  const latest = Math.max(firstOwed, occurrences.upTo(now) ?? firstOwed);
  const missed = occurrences.countBetween(firstOwed, latest);
  const record = { reminderId: reminder.id, recordedAt: now };

  if (!context.history.has(reminder.id, latest)) {
    const reason = 'Dogear was not running';
    if (missed > 0)
      context.history.record({ ...record, scheduledAt: firstOwed, outcome: 'missed', count: missed, reason });
    const failure = deliver(context, transaction, reminder, latest, missed);
    const outcome = failure === null ? 'delivered' : 'failed';
    context.history.record({ ...record, scheduledAt: latest, outcome, count: 1, reason: failure });
  }
  const nextAt = toIsoOrNull(occurrences.after(now));
  const advanced: SoundReminder = { ...reminder, nextAt, status: nextAt === null ? 'ended' : 'active' };
  context.rows.save(advanced);
  return advanced;
}

/** Returns why the session could not take the message, if it could not. */
function deliver(
  { conversations, notices, clock }: ScheduleContext,
  transaction: Transaction,
  { id, sessionId, title, text }: SoundReminder,
  instant: number,
  missed: number,
): string | null {
  const card = { title, text, scheduledAt: toIso(instant), missed };
  const failure = transaction.attempt(() => {
    conversations.post(transaction, sessionId, reminderMessage(randomUUID(), id, card));
    const delivery = { ...card, reminderId: id, sessionId, deliveredAt: toIso(clock.now()) };
    transaction.afterCommit(() => notices.publish({ type: 'reminder.delivered', delivery }));
  });
  if (!failure) return null;
  // A damaged log will not mend by waiting. Anything else may, so the occurrence stays owed.
  if (!isRefusal(failure.error)) throw failure.error;
  const problem = { ...toFailure(failure.error), message: `"${title}" is due. ${messageOf(failure.error)}` };
  transaction.afterCommit(() => notices.publish({ type: 'problem', failure: problem }));
  return messageOf(failure.error);
}
