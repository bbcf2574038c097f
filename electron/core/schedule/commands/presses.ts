// Done and Snooze from the phone. They may arrive hours later, and count as of when they were pressed.
import { toIso } from '../../../../shared/instants.ts';
import { encodeWording, inEnglish, worded } from '../../../../shared/locales/wording.ts';
import { PHONE_SNOOZE, type Press } from '../../../../shared/phone.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { occurrencesFor } from '../firing/arming.ts';
import { ringWhatIsOwed } from '../firing/extra-rings.ts';
import { postponementsOf, snoozesOf } from '../firing/put-off.ts';
import { isAnswerable } from '../views/ringings.ts';
import { soonest } from '../views/view.ts';
import { markSeen } from './acts.ts';
import { finishComing, finishRing } from './done.ts';
import { snooze } from './postpone.ts';
import { requireValid } from './reminder-access.ts';

const RANG_ON_PHONE = worded('phone.rangThere');

/** The phone may have rung while this machine was off, and be heard from before the timer has caught up. */
function caughtUp(context: ScheduleContext, transaction: Transaction, reminder: ValidReminder): ValidReminder {
  const isOwed = ({ nextAt }: ValidReminder): boolean => nextAt !== null && Date.parse(nextAt) <= context.clock.now();
  if (reminder.action === 'ask') return reminder;
  for (const { id } of [...postponementsOf(context, reminder), reminder]) {
    const row = requireValid(context, id);
    if (isOwed(row)) ringWhatIsOwed(context, transaction, row);
  }
  return requireValid(context, reminder.id);
}

/** For one that a later occurrence has overtaken. One in a run of missed ones gets a record of its own. */
function finishEarlier(context: ScheduleContext, reminder: ValidReminder, { of, at }: Press): void {
  const { history } = context;
  const record = history.covering(reminder.id, of);
  if (!record || record.outcome === 'skipped' || record.doneAt !== null) return;
  if (record.count > 1) {
    const occurrences = occurrencesFor(context, reminder);
    if (occurrences.after(of - 1) !== of) return;
    const before = occurrences.countBetween(record.scheduledAt, of);
    const after = record.count - before - 1;
    if (before > 0) history.rewrite({ ...record, count: before, lastAt: occurrences.upTo(of - 1) as number });
    if (after > 0) history.rewrite({ ...record, count: after, scheduledAt: occurrences.after(of) as number });
  }
  const said = { reason: inEnglish(RANG_ON_PHONE), wording: encodeWording(RANG_ON_PHONE) };
  const rang = record.outcome === 'missed' && ({ outcome: 'delivered', ...said, recordedAt: of } as const);
  history.rewrite({ ...record, ...rang, scheduledAt: of, lastAt: of, count: 1, doneAt: at });
}

/** It settles the occurrence that its message was about, and no other. */
export function takePress(context: ScheduleContext, transaction: Transaction, press: Press): void {
  const { rows, rings, sessions, clock } = context;
  const stored = rows.find(press.reminderId);
  if (stored?.damaged !== false || !isAnswerable(stored) || sessions.archivedAncestor(stored.sessionId)) return;
  const reminder = caughtUp(context, transaction, stored);
  const { id, rule, sessionId } = reminder;
  const at = Math.min(clock.now(), Math.max(press.at, press.of));
  const then = { ...context, clock: { now: () => at, zone: () => clock.zone(), setTimer: clock.setTimer } };
  const ring = rings.unfinished(id);
  const isItsRing = ring?.kind !== 'warning' && ring?.scheduledAt === press.of;

  if (press.button === 'snooze') {
    const isOverruled = snoozesOf(context, reminder).some(({ createdAt }) => Date.parse(createdAt) > at);
    const until = { kind: 'once', at: toIso(press.at + PHONE_SNOOZE) } as const;
    if (isItsRing && !isOverruled) snooze(then, transaction, reminder, { rule: until, now: at });
  } else if (isItsRing) finishRing(then, transaction, reminder);
  else {
    const waitsFor = rule.kind === 'after-done' ? rule.at : undefined;
    const coming = soonest([reminder, ...postponementsOf(context, reminder)])?.nextAt ?? waitsFor;
    if (coming === toIso(press.of)) finishComing(then, transaction, reminder);
    else finishEarlier(context, reminder, { ...press, at });
    context.announce(transaction, [id]);
  }
  markSeen(context, transaction, sessionId);
}
