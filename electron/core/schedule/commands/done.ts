// Done is recorded on the occurrence, with its time.
import { toIso } from '../../../../shared/instants.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { countedFrom } from '../../../../shared/schedule/day-rules.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { type AfterDoneRule, isSingle } from '../../../../shared/schedule/rule.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { armedAfter, occurrencesFor, skipNext, warnedUpToNow, withNextTime } from '../firing/arming.ts';
import { deliver } from '../firing/delivery.ts';
import { dropWarning, endSnoozes, erasePostponement, postponementsOf } from '../firing/put-off.ts';
import { nagFromNow, saveReminder } from '../firing/saving.ts';
import type { OccurrenceRow } from '../rows/occurrence-row.ts';
import { ringOf } from '../rows/rings.ts';
import { soonest } from '../views/view.ts';
import { addPostponement } from './postpone.ts';
import { wrongStatus } from './reminder-access.ts';

const MARKED_DONE = worded('reminders.markedDone');
const SKIPPED = worded('reminders.skippedByYou');

function withWait(context: ScheduleContext, reminder: ValidReminder, rule: AfterDoneRule): ValidReminder {
  const now = context.clock.now();
  for (const { scheduledAt } of context.history.skippedAfter(reminder.id, now))
    if (scheduledAt === Date.parse(rule.at)) context.history.remove(reminder.id, scheduledAt);
  const waiting = warnedUpToNow(context, { ...reminder, rule });
  return reminder.status === 'paused' ? waiting : armedAfter(context, waiting, now);
}

function countAgain(
  context: ScheduleContext,
  reminder: ValidReminder,
  rule: AfterDoneRule,
  from: number,
): ValidReminder {
  const at = countedFrom(rule, from, context.zones.present(reminder));
  return withWait(context, reminder, { ...rule, at, previousAt: rule.at });
}

/** For what has no occurrence of its own to be marked. */
function recordDoneNow({ history, clock }: ScheduleContext, reminderId: string): void {
  const now = clock.now();
  const occurrence = { reminderId, scheduledAt: history.freeInstant(reminderId, now), recordedAt: now, doneAt: now };
  history.record({ ...occurrence, outcome: 'skipped', reason: MARKED_DONE, byHand: 1 });
}

/** Settles the coming time without ringing: the rule's next one, or one that was postponed to before it. */
function settleComing(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  reason: Wording,
): { skipped: ValidReminder; scheduledAt: number } | undefined {
  const postponement = soonest(postponementsOf(context, reminder));
  const next = soonest(postponement ? [reminder, postponement] : [reminder]);
  if (!next) return undefined;
  // At one of the rule's own times, a postponement and the occurrence are one.
  if (postponement?.nextAt === next.nextAt) erasePostponement(context, transaction, postponement);
  if (next === reminder) {
    const settled = skipNext(context, reminder, context.clock.now(), reason);
    dropWarning(context, transaction, reminder, settled.scheduledAt);
    return settled;
  }
  const scheduledAt = context.history.freeInstant(reminder.id, Date.parse(next.nextAt as string), 1);
  const occurrence = { reminderId: reminder.id, scheduledAt, recordedAt: context.clock.now(), byHand: 1 } as const;
  context.history.record({ ...occurrence, outcome: 'skipped', reason });
  return { skipped: reminder, scheduledAt };
}

/** Whether its wait was counted from a Done, and counting it from now would give the same time. */
function isDoneAlready(context: ScheduleContext, reminder: ValidReminder): boolean {
  const { id, rule } = reminder;
  const doneAt = rule.kind === 'after-done' && context.history.lastDone(id)?.doneAt;
  if (!doneAt) return false;
  const present = context.zones.present(reminder);
  return [doneAt, present.now].every((from) => countedFrom(rule, from, present) === rule.at);
}

/** Done ahead of time. A repeat goes on with the occurrence after. */
export function finishComing(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
): ValidReminder {
  const { id, rule, status } = reminder;
  const now = context.clock.now();
  if (rule.kind === 'someday' || rule.kind === 'after-done') {
    if (status === 'ended' || isDoneAlready(context, reminder)) return reminder;
    recordDoneNow(context, id);
    if (rule.kind === 'someday') return saveReminder(context, transaction, { ...reminder, status: 'ended' });
    dropWarning(context, transaction, reminder, Date.parse(rule.at));
    return saveReminder(context, transaction, countAgain(context, reminder, rule, now));
  }
  const isPausedOneOff = rule.kind === 'once' && status === 'paused';
  const settled = settleComing(
    context,
    transaction,
    isPausedOneOff ? { ...reminder, nextAt: rule.at } : reminder,
    MARKED_DONE,
  );
  if (!settled) throw wrongStatus(reminder, 'reminders.noTimeToFinish');
  context.history.setDone(id, settled.scheduledAt, now);
  return saveReminder(context, transaction, settled.skipped);
}

/** Done for what has rung. It leaves the rule alone, unless the rule was waiting for it. */
export function finishRing(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
): ValidReminder | undefined {
  const { id, rule } = reminder;
  const ring = context.rings.unfinished(id);
  if (!ring) return undefined;
  const now = context.clock.now();
  endSnoozes(context, transaction, reminder);
  context.rings.save(transaction, { ...ring, state: 'done' });
  if (ring.kind === 'warning') return saveReminder(context, transaction, reminder);
  context.history.setDone(id, ring.scheduledAt, now);
  const waited = rule.kind === 'after-done' && Date.parse(rule.at) <= now;
  return saveReminder(context, transaction, waited ? countAgain(context, reminder, rule, now) : reminder);
}

/** With no ring to settle, a repeat is left alone, so that a second Done cannot cost its next time. */
export function finish(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const rung = finishRing(context, transaction, reminder);
  if (rung) return rung;
  const isOpen = isSingle(reminder.rule) && reminder.status !== 'ended';
  return isOpen ? finishComing(context, transaction, reminder) : reminder;
}

export function skip(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const { rule, status } = reminder;
  const settled = settleComing(context, transaction, reminder, SKIPPED);
  if (!settled) {
    if (status === 'active') throw wrongStatus(reminder, 'reminders.noTimeToSkip');
    throw wrongStatus(reminder, status === 'paused' ? 'reminders.pausedNothingSkip' : 'reminders.endedNothingSkip');
  }
  const { skipped, scheduledAt } = settled;
  const from = Math.max(scheduledAt, context.clock.now());
  return saveReminder(
    context,
    transaction,
    rule.kind === 'after-done' ? countAgain(context, skipped, rule, from) : skipped,
  );
}

/** One that was done ahead is owed again. If its time has passed since, and nothing later has come, it is due. */
function reopenUnrung(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  record: OccurrenceRow,
): ValidReminder {
  const { history, clock } = context;
  const { id, rule, status } = reminder;
  const { scheduledAt, byHand } = record;
  const isLatest = history.latest(id)?.scheduledAt === scheduledAt;
  if (byHand && scheduledAt <= record.recordedAt) {
    history.remove(id, scheduledAt);
    return rule.kind === 'someday' && status === 'ended' ? { ...reminder, status: 'active' } : reminder;
  }
  if (scheduledAt > clock.now() && byHand) {
    history.remove(id, scheduledAt);
    addPostponement(context, transaction, reminder, { kind: 'once', at: toIso(scheduledAt) }, scheduledAt);
    return reminder;
  }
  const isOwn = byHand === 1 || occurrencesFor(context, reminder).after(scheduledAt - 1) === scheduledAt;
  if (scheduledAt > clock.now()) {
    history.remove(id, scheduledAt);
    return status === 'paused' || !isOwn ? reminder : withNextTime(context, reminder);
  }
  if (isOwn && isLatest) {
    history.remove(id, scheduledAt);
    deliver(context, transaction, reminder, {
      scheduledAt,
      silent: true,
      ...(byHand && { extra: worded('reminders.reopened') }),
    });
  } else history.amend(id, scheduledAt, 'skipped', SKIPPED);
  return reminder;
}

/** Takes back the Done of the occurrence at `scheduledAt`, or the latest Done. */
export function reopen(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  scheduledAt?: number,
): ValidReminder {
  const { history, rings, sessions } = context;
  const { id, rule, sessionId } = reminder;
  const latest = history.lastDone(id);
  const record = scheduledAt === undefined ? latest : history.find(id, scheduledAt);
  if (!record || record.doneAt === null) throw wrongStatus(reminder, 'reminders.notDone');
  sessions.requireArmable(sessionId);
  const ring = rings.find(id);
  const hasRungSince = ring !== undefined && ring.kind !== 'warning' && ring.scheduledAt > record.scheduledAt;
  history.setDone(id, record.scheduledAt, null);

  let reopened = reminder;
  if (record.outcome === 'skipped') reopened = reopenUnrung(context, transaction, reminder, record);
  else if (ring?.scheduledAt === record.scheduledAt) rings.save(transaction, { ...ring, state: 'due' });
  else if (!hasRungSince && history.lastRung(id)?.scheduledAt === record.scheduledAt) {
    endSnoozes(context, transaction, reminder);
    rings.save(transaction, ringOf(reminder, record));
  }

  const startedTheWait = rule.kind === 'after-done' && record.scheduledAt === latest?.scheduledAt && !hasRungSince;
  if (
    startedTheWait &&
    rule.previousAt &&
    (record.outcome === 'skipped' || Date.parse(rule.previousAt) <= record.doneAt)
  ) {
    const { previousAt, ...wait } = rule;
    dropWarning(context, transaction, reopened, Date.parse(rule.at));
    reopened = withWait(context, reopened, { ...wait, at: previousAt });
  }
  return saveReminder(context, transaction, nagFromNow(context, reopened));
}
