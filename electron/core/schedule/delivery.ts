import { randomUUID } from 'node:crypto';
import { hasCode, messageOf } from '../../../shared/errors.ts';
import { SECOND, toIso } from '../../../shared/instants.ts';
import type { SoundReminder } from '../../../shared/schedule/reminder.ts';
import { describeDuration } from '../../../shared/schedule/wording.ts';
import { reminderMessage } from '../../../shared/session/reminder-message.ts';
import { isRefusal } from '../persistence/refusal.ts';
import type { Transaction } from '../queue.ts';
import { AWAY, armedAfter, occurrencesFor, recordMissed } from './arming.ts';
import type { ScheduleContext } from './context.ts';

const NO_MODEL = 'No model is connected, so nothing ran.';

/** Settles all that a due reminder owes and moves it on, in the caller's one transaction. */
export function settle(context: ScheduleContext, transaction: Transaction, reminder: SoundReminder): SoundReminder {
  const now = context.clock.now();
  const { id, lateLimitSeconds } = reminder;
  const firstOwed = Date.parse(reminder.nextAt as string);
  const latest = Math.max(firstOwed, occurrencesFor(context, reminder).upTo(now) ?? firstOwed);

  if (lateLimitSeconds !== null && now - latest > lateLimitSeconds * SECOND) {
    recordMissed(context, reminder, latest, `More than ${describeDuration(lateLimitSeconds)} late`);
  } else {
    const missed = recordMissed(context, reminder, latest - 1, AWAY);
    if (!context.history.has(id, latest)) deliver(context, transaction, reminder, { scheduledAt: latest, missed });
  }
  const advanced = armedAfter(context, reminder, now);
  context.rows.save(advanced);
  return advanced;
}

/** Appends the message, records the occurrence, and puts it in the Due list with its notification owed. */
export function deliver(
  { conversations, history, due, clock }: ScheduleContext,
  transaction: Transaction,
  { id, sessionId, title, text, action }: SoundReminder,
  { scheduledAt, missed, byHand = false }: { scheduledAt: number; missed: number; byHand?: boolean },
): void {
  const now = clock.now();
  const card = { title, text, scheduledAt: toIso(scheduledAt), missed, ...(action === 'ask' && { problem: NO_MODEL }) };
  let messageSeq: number | null = null;
  const failure = transaction.attempt(() => {
    messageSeq = conversations.post(transaction, sessionId, reminderMessage(randomUUID(), id, card)).seq;
  });
  // A log that is refused will not mend by waiting. Anything else may, so the occurrence stays owed.
  if (failure && !isRefusal(failure.error) && !hasCode(failure.error, 'log/invalid-append')) throw failure.error;

  const problem = failure ? messageOf(failure.error) : (card.problem ?? null);
  history.record({
    reminderId: id,
    scheduledAt,
    recordedAt: now,
    outcome: failure ? 'failed' : 'delivered',
    reason: problem ?? (byHand ? 'Run by hand' : null),
    byHand: byHand ? 1 : 0,
  });
  due.put(transaction, { ...card, reminderId: id, sessionId, messageSeq, deliveredAt: toIso(now), problem });
}
