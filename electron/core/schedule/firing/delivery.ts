import { randomUUID } from 'node:crypto';
import { hasCode, wordsOf } from '../../../../shared/errors.ts';
import { DAY, SECOND, toIso } from '../../../../shared/instants.ts';
import { inEnglish, type Wording, type Words, worded } from '../../../../shared/locales/wording.ts';
import { isActiveAt } from '../../../../shared/schedule/active-hours.ts';
import { dayOf, instantOfWall, wallAt } from '../../../../shared/schedule/calendar/wall-time.ts';
import { isLate, type ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../../shared/schedule/rule.ts';
import { durationInWords } from '../../../../shared/schedule/wording.ts';
import { type ReminderCard, reminderMessage } from '../../../../shared/session/reminder-message.ts';
import type { Transaction } from '../../base/queue.ts';
import { isRefusal } from '../../persistence/refusal.ts';
import type { ScheduleContext } from '../context.ts';
import { newRing, type Ring } from '../rows/rings.ts';
import { AWAY, armedAfter, occurrencesFor, recordMissed } from './arming.ts';
import { endSnoozes } from './put-off.ts';
import { nagFromNow, saveReminder } from './saving.ts';

const NO_MODEL = worded('models.nothingRan');
const STILL_GOING = worded('reminders.runBeforeStill');

export function tooLate({ lateLimitSeconds }: ValidReminder, scheduledAt: number, now: number): Wording | undefined {
  if (lateLimitSeconds === null || now - scheduledAt <= lateLimitSeconds * SECOND) return undefined;
  return worded('reminders.moreThanLate', { duration: durationInWords(lateLimitSeconds) });
}

/** Settles all the occurrences that a due reminder owes and moves it on, in the caller's one transaction. */
export function settle(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const now = context.clock.now();
  const firstOwed = Date.parse(reminder.nextAt as string);
  const latest = Math.max(firstOwed, occurrencesFor(context, reminder).upTo(now) ?? firstOwed);

  const missedBecause = tooLate(reminder, latest, now);
  if (missedBecause) {
    recordMissed(context, reminder, latest, missedBecause);
  } else {
    const missed = recordMissed(context, reminder, latest - 1, AWAY);
    if (!context.history.isSettled(reminder.id, latest))
      deliver(context, transaction, reminder, { scheduledAt: latest, missed });
  }
  return saveReminder(context, transaction, armedAfter(context, reminder, now));
}

/** Why a reminder that asks the model must not run now, if there is a reason. */
function reasonNotToRun(context: ScheduleContext, reminder: ValidReminder, scheduledAt: number): Wording | undefined {
  const { runs, zones, clock } = context;
  const { id, activeHours, dailyCap } = reminder;
  const zone = zones.of(reminder);
  if (runs.unfinishedOf(id).length > 0) return STILL_GOING;
  const now = clock.now();
  if (activeHours && isLate(scheduledAt, now) && !isActiveAt(now, activeHours, zone))
    return worded('reminders.outsideHours');
  const day = dayOf(wallAt(scheduledAt, zone));
  const [from, to] = [instantOfWall(day * DAY, zone), instantOfWall((day + 1) * DAY, zone)];
  return dailyCap && runs.countBetween(id, from, to) >= dailyCap
    ? worded('reminders.hadReachedCap', { n: dailyCap })
    : undefined;
}

/** Appends a card to the reminder's session, or queues it for the model if it asks. */
export function postCard(
  { conversations, sessions, agent }: ScheduleContext,
  transaction: Transaction,
  { id, sessionId }: ValidReminder,
  card: ReminderCard,
): { messageId: string; messageSeq: number | null; problem: Words | null } {
  const message = reminderMessage(randomUUID(), id, card);
  let messageSeq: number | null = null;
  const failure = transaction.attempt(() => {
    sessions.requireOpen(sessionId);
    messageSeq = card.asks
      ? agent.ask(transaction, sessionId, message)
      : conversations.post(transaction, sessionId, message);
  });
  // A log that is refused will not mend by waiting. Anything else may, so the occurrence stays owed.
  if (failure && !isRefusal(failure.error) && !hasCode(failure.error, 'log/invalid-append')) throw failure.error;
  return { messageId: message.id, messageSeq, problem: failure ? wordsOf(failure.error) : null };
}

interface Arrival {
  scheduledAt: number;
  /** The time on its row, if its record had to take another. */
  dueAt?: number;
  missed?: number;
  /** For one that is not at the rule's own time: why. */
  extra?: Wording;
  allDay?: boolean;
  /** The user has just asked for it, so no limit holds it back. */
  byHand?: boolean;
  /** It is due, and the user knows, so no notification is shown. */
  silent?: boolean;
}

/** Records the occurrence, and either queues a run or appends the message and rings. The caller then saves the reminder. */
export function deliver(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  arrival: Arrival,
): void {
  const { history, rings, runs, agent, clock } = context;
  const { id, sessionId, title, text, action, quote } = reminder;
  const { scheduledAt, missed = 0, extra = null, allDay = isAllDay(reminder.rule) && !extra, byHand, silent } = arrival;
  const now = clock.now();
  const occurrence = { reminderId: id, scheduledAt, recordedAt: now, byHand: extra ? 1 : 0 } as const;
  const wakesAgent =
    action === 'ask' && reminder.wakesAgent === true && !reminder.inNewSession && agent.isAgents(sessionId);
  const asks = wakesAgent || (action === 'ask' && agent.hasModel());
  const reason = asks && !byHand ? reasonNotToRun(context, reminder, scheduledAt) : undefined;
  if (reason) {
    history.record({ ...occurrence, outcome: 'skipped', reason });
    return;
  }

  const card: ReminderCard = { title, text, scheduledAt: toIso(scheduledAt), missed, ...(quote && { quote }) };
  if (wakesAgent) card.wakesAgent = true;
  if (asks) card.asks = true;
  else if (action === 'ask') card.problem = inEnglish(NO_MODEL);
  const placed =
    asks && reminder.inNewSession
      ? { ...reminder, sessionId: context.conversations.create(transaction, title).id }
      : reminder;
  const { messageId, messageSeq, problem: failure } = postCard(context, transaction, placed, card);
  const problem = failure ?? (card.problem ? NO_MODEL : null);
  history.record({ ...occurrence, outcome: failure ? 'failed' : 'delivered', reason: problem ?? extra });
  if (asks && messageSeq !== null) {
    runs.add(messageId, placed, { scheduledAt, missed, messageSeq, wakesAgent });
    if (rings.find(id)?.kind === 'warning') rings.remove(transaction, id);
    // The result that was snoozed stays due, in case this run has nothing to say.
    endSnoozes(context, transaction, reminder);
    return;
  }
  endSnoozes(context, transaction, reminder);
  const facts = { reminderId: id, sessionId, messageSeq, scheduledAt, deliveredAt: now, missed };
  const ring = newRing({ ...facts, dueAt: arrival.dueAt ?? scheduledAt, allDay: allDay ? 1 : 0 }, problem);
  if (silent) rings.save(transaction, ring);
  else rings.sound(transaction, ring);
}

/** Rings with what a run came to. */
export function showResult(context: ScheduleContext, transaction: Transaction, ring: Ring, held: boolean): void {
  const reminder = context.rows.find(ring.reminderId);
  if (reminder) endSnoozes(context, transaction, reminder);
  context.rings.sound(transaction, ring, held);
  if (reminder && !reminder.damaged) saveReminder(context, transaction, nagFromNow(context, reminder));
}
