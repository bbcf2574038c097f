import { toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { invalidRule, isDueAtOnce, isSingle, waitsForDone } from '../../../../shared/schedule/rule.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { armedAfter, occurrencesFor, recordMissed, warnedUpToNow } from '../firing/arming.ts';
import { deliver } from '../firing/delivery.ts';
import { dropWarning, endPutOff } from '../firing/put-off.ts';
import { saveReminder } from '../firing/saving.ts';
import { afterClockBack } from '../firing/time-keeping.ts';
import { type CarriedOver, carryOver, NOTHING_CARRIED } from './carry-over.ts';

/** Saves a reminder that was armed at `now`. A day whose hour has passed is simply due. */
export function saveArmed(
  context: ScheduleContext,
  transaction: Transaction,
  armed: ValidReminder,
  now: number,
): ValidReminder {
  const { id, rule, nextAt, activeHours } = armed;
  if (isDueAtOnce(rule, now)) {
    const scheduledAt = context.history.freeInstant(id, now);
    const due = { ...armed, rule: { ...rule, at: toIso(scheduledAt) } };
    // Stored first, since a run or a ring refers to it.
    saveReminder(context, transaction, due);
    deliver(context, transaction, due, { scheduledAt, silent: true });
    return saveReminder(context, transaction, due);
  }
  if (nextAt === null && !waitsForDone(rule))
    throw invalidRule(worded(activeHours ? 'reminders.neverFallsWithin' : 'reminders.timeBeenSkipped'));
  return saveReminder(context, transaction, armed);
}

/** A skip holds while its time is still one of a repeat's. Giving a one-off a time asks for that very time. */
function dropStaleSkips(context: ScheduleContext, edited: ValidReminder, now: number): void {
  const occurrences = occurrencesFor(context, edited);
  for (const { scheduledAt, doneAt } of context.history.skippedAfter(edited.id, now)) {
    const isOwn = occurrences.after(scheduledAt - 1) === scheduledAt;
    if (isOwn ? isSingle(edited.rule) : doneAt === null) context.history.remove(edited.id, scheduledAt);
  }
}

/** Gives a stored reminder the times of `edited`, as they were read at `now`. */
export function retime(
  context: ScheduleContext,
  transaction: Transaction,
  stored: ValidReminder,
  edited: ValidReminder,
  now: number,
  carried: CarriedOver = NOTHING_CARRIED,
): ValidReminder {
  const { rings } = context;
  endPutOff(context, transaction, stored, carried.putOff);
  carryOver(context, transaction, stored, carried);
  // A new time answers a one-off that is due. A repeat's last occurrence stays to be done.
  const ring = rings.unfinished(stored.id);
  const stillWaits = carried.staysDue || (edited.rule.kind === 'after-done' && Date.parse(edited.rule.at) <= now);
  if (ring?.kind === 'warning') dropWarning(context, transaction, stored, ring.scheduledAt);
  else if (ring && isSingle(stored.rule) && !stillWaits) rings.remove(transaction, stored.id);
  dropStaleSkips(context, edited, now);
  // Nothing rings before `createdAt`, and the clock may have been ahead when the reminder was made.
  const createdAt = toIso(Math.min(Date.parse(stored.createdAt), now));
  const moved = warnedUpToNow(context, { ...edited, createdAt });
  if (stored.status === 'paused' && !stored.needsNewTime) return saveReminder(context, transaction, moved);
  recordMissed(context, afterClockBack(context, stored), now, worded('reminders.timeChangedBefore'));
  return saveArmed(context, transaction, armedAfter(context, moved, now), now);
}
