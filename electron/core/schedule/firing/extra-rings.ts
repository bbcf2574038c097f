// Rings that are not occurrences of the rule: a snooze, a postponement, a nag and a warning.
import { SECOND, toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../../shared/schedule/rule.ts';
import { instantInWords } from '../../../../shared/schedule/wording.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { newRing } from '../rows/rings.ts';
import { armedAfter } from './arming.ts';
import { deliver, postCard, settle, tooLate } from './delivery.ts';
import { endSnooze, endSnoozes, erasePostponement, isPostponement, type Postponement } from './put-off.ts';
import { nagFromNow, nextWarning, outsideQuietHours, saveReminder } from './saving.ts';

function hasCome(instant: string | null | undefined, now: number): instant is string {
  return typeof instant === 'string' && Date.parse(instant) <= now;
}

/** Everything that one row owes, in the caller's one transaction. */
export function ringWhatIsOwed(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): void {
  const now = context.clock.now();
  const parent = context.rows.parentOf(reminder);
  if (parent) {
    if (!hasCome(reminder.nextAt, now)) return;
    if (isPostponement(reminder)) ringPostponed(context, transaction, reminder, parent);
    else ringSnooze(context, transaction, reminder, parent);
    return;
  }
  let current = hasCome(reminder.nextAt, now) ? settle(context, transaction, reminder) : reminder;
  if (hasCome(current.warnAt, now)) current = warn(context, transaction, current);
  if (hasCome(current.nagAt, now)) current = nag(context, transaction, current);
  if (current === reminder) saveReminder(context, transaction, reminder);
}

/** A result is shown again, and nothing runs. If the next occurrence has come too, it rings in the snooze's place. */
function ringSnooze(
  context: ScheduleContext,
  transaction: Transaction,
  snooze: ValidReminder,
  given: ValidReminder,
): void {
  const { rings, history, clock } = context;
  const now = clock.now();
  const parent = hasCome(given.nextAt, now) ? settle(context, transaction, given) : given;
  if (context.rows.find(snooze.id)?.status !== 'active') return;
  const ring = rings.unfinished(parent.id);
  if (!ring) return void endSnooze(context, transaction, snooze);

  const scheduledAt = Date.parse(snooze.nextAt as string);
  const of = { id: parent.id, scheduledAt: toIso(ring.scheduledAt) };
  const text = parent.action === 'ask' ? '' : parent.text;
  const card = {
    title: parent.title,
    text,
    scheduledAt: toIso(scheduledAt),
    missed: 0,
    of,
    ...(parent.quote && { quote: parent.quote }),
  };
  const posted =
    ring.kind === 'result'
      ? undefined
      : postCard(context, transaction, snooze, { ...card, ...(ring.kind === 'warning' && { warning: true }) });
  if (!posted) context.conversations.markUnread(transaction, parent.sessionId);
  const outcome = posted?.problem ? 'failed' : 'delivered';
  history.record({ reminderId: snooze.id, scheduledAt, recordedAt: now, outcome, reason: posted?.problem ?? null });
  saveReminder(context, transaction, armedAfter(context, snooze, now));
  history.changeSnoozes(parent.id, ring.scheduledAt, (snoozes) =>
    snoozes.map((one, index) => (index === snoozes.length - 1 ? { ...one, rangAt: toIso(now) } : one)),
  );
  rings.sound(transaction, {
    ...ring,
    ...(posted && { sessionId: parent.sessionId, messageSeq: posted.messageSeq }),
    state: 'due',
    deliveredAt: now,
    dueAt: scheduledAt,
    allDay: isAllDay(snooze.rule) ? 1 : 0,
    again: 'snooze',
    warnsOf: ring.warnsOf !== null && ring.warnsOf > now ? ring.warnsOf : null,
  });
  saveReminder(context, transaction, nagFromNow(context, parent));
}

/** It rings as the occurrence that it stands in for. At one of the rule's own times, the two are one ring. */
function ringPostponed(
  context: ScheduleContext,
  transaction: Transaction,
  postponement: Postponement,
  given: ValidReminder,
): void {
  const now = context.clock.now();
  const scheduledAt = Date.parse(postponement.nextAt as string);
  const parent = hasCome(given.nextAt, scheduledAt) ? settle(context, transaction, given) : given;
  erasePostponement(context, transaction, postponement);
  const recorded = context.history.find(parent.id, scheduledAt);
  const isOvertaken = (context.history.lastRung(parent.id)?.scheduledAt ?? 0) > scheduledAt;
  if (recorded && recorded.outcome !== 'skipped') return;

  const from = instantInWords(Date.parse(postponement.postponedFrom), context.zones.of(parent));
  const free = context.history.freeInstant(parent.id, scheduledAt, 1);
  const missedBecause = tooLate(parent, scheduledAt, now) ?? (isOvertaken ? worded('reminders.away') : undefined);
  if (missedBecause) {
    const occurrence = { reminderId: parent.id, scheduledAt: free, recordedAt: now, byHand: 1 } as const;
    context.history.record({ ...occurrence, outcome: 'missed', reason: missedBecause });
  } else {
    const extra = worded('reminders.postponedFrom', { date: from });
    deliver(context, transaction, parent, {
      scheduledAt: free,
      dueAt: scheduledAt,
      extra,
      allDay: isAllDay(postponement.rule),
    });
  }
  saveReminder(context, transaction, nagFromNow(context, parent));
}

/** The same occurrence rings again, with no new message and no new record. */
function nag(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const now = context.clock.now();
  const ring = context.rings.find(reminder.id);
  const allowedAt = outsideQuietHours(context, now);
  if (ring?.state === 'due' && allowedAt === now)
    context.rings.sound(transaction, { ...ring, deliveredAt: now, again: 'nag', warnsOf: null });
  return saveReminder(context, transaction, nagFromNow(context, reminder));
}

/** It runs no model. An earlier occurrence that is not done stays the one that Done settles. */
function warn(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const { id, sessionId, title, text, action, quote } = reminder;
  const now = context.clock.now();
  const warning = nextWarning(context, reminder);
  if (warning && warning.at <= now && warning.of - now > SECOND) {
    const card = { title, text: action === 'ask' ? '' : text, scheduledAt: toIso(warning.of), missed: 0 };
    const { messageSeq, problem } = postCard(context, transaction, reminder, {
      ...card,
      ...(quote && { quote }),
      warning: true,
    });
    const earlier = context.rings.unfinished(id);
    const facts = { reminderId: id, sessionId, messageSeq, deliveredAt: now, warnsOf: warning.of };
    endSnoozes(context, transaction, reminder);
    context.rings.sound(
      transaction,
      earlier && earlier.kind !== 'warning'
        ? { ...earlier, ...facts, state: 'due', again: null }
        : newRing({ ...facts, kind: 'warning', scheduledAt: warning.of, dueAt: warning.at }, problem),
    );
  }
  return saveReminder(context, transaction, { ...reminder, warnedUpTo: toIso(now) });
}
