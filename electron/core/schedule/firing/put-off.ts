// A snooze or a postponement is a one-off row of its own, so that it survives a restart and refuses an archive.
import { worded } from '../../../../shared/locales/wording.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { skipNext } from './arming.ts';
import { saveReminder } from './saving.ts';

export type Postponement = ValidReminder & { postponedFrom: string };

export function isPostponement(child: ValidReminder): child is Postponement {
  return child.postponedFrom !== undefined;
}

export function postponementsOf({ rows }: ScheduleContext, reminder: Reminder): Postponement[] {
  return rows.childrenOf(reminder).filter(isPostponement);
}

/** There is one at most that is still to ring, and its row is used again for the next. */
export function snoozesOf({ rows }: ScheduleContext, reminder: Reminder): ValidReminder[] {
  return rows.childrenOf(reminder).filter((child) => !isPostponement(child));
}

export function endSnooze(context: ScheduleContext, transaction: Transaction, snooze: ValidReminder): ValidReminder {
  if (snooze.status === 'ended' || snooze.rule.kind !== 'once') return snooze;
  const reason = worded('reminders.calledOff');
  const { skipped } = skipNext(context, { ...snooze, nextAt: snooze.rule.at }, context.clock.now(), reason);
  return saveReminder(context, transaction, skipped);
}

/** Says whether there was one. */
export function endSnoozes(context: ScheduleContext, transaction: Transaction, reminder: Reminder): boolean {
  const pending = snoozesOf(context, reminder).filter(({ status }) => status !== 'ended');
  for (const snooze of pending) endSnooze(context, transaction, snooze);
  return pending.length > 0;
}

export function erasePostponement(
  context: ScheduleContext,
  transaction: Transaction,
  { id, snoozeOf }: Postponement,
): void {
  context.rows.erase(id);
  context.announce(transaction, [id, snoozeOf as string]);
}

/**
 * For a reminder that is paused or given a new time, but for the rows that `kept` has.
 * An occurrence that is still ahead goes back to its own time.
 */
export function endPutOff(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  kept: ReadonlyMap<string, unknown> = new Map(),
): void {
  const keepsSnooze = snoozesOf(context, reminder).some(({ id }) => kept.has(id));
  if (!keepsSnooze && endSnoozes(context, transaction, reminder)) context.rings.remove(transaction, reminder.id);
  for (const postponement of postponementsOf(context, reminder).filter(({ id }) => !kept.has(id))) {
    erasePostponement(context, transaction, postponement);
    const original = Date.parse(postponement.postponedFrom);
    if (original > context.clock.now()) context.history.remove(reminder.id, original);
    else context.history.amend(reminder.id, original, 'skipped', worded('reminders.calledOff'));
  }
}

/** A warning of what is settled or moved has nothing left to say. */
export function dropWarning(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  of: number,
): void {
  const ring = context.rings.unfinished(reminder.id);
  if (ring?.kind !== 'warning' || ring.scheduledAt !== of) return;
  endSnoozes(context, transaction, reminder);
  context.rings.remove(transaction, reminder.id);
}
