// What an import makes due, and what it answers.
import { toIso } from '../../../../shared/instants.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { occurrencesOf } from '../../../../shared/schedule/occurrences.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay, isSingle } from '../../../../shared/schedule/rule.ts';
import type { Transaction } from '../../base/queue.ts';
import { saveArmed } from '../commands/retime.ts';
import type { ScheduleContext } from '../context.ts';
import { deliver } from '../firing/delivery.ts';
import { saveReminder } from '../firing/saving.ts';
import type { Draft } from './origin.ts';

function mayBeMadeDue({ status, content }: Draft): boolean {
  return status === 'active' && content.action === 'notify';
}

/** As an extra delivery, since nothing rings from before it was armed. */
function makeDue(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  extra: Wording,
  dueAt = context.clock.now(),
): ValidReminder {
  const scheduledAt = context.history.freeInstant(reminder.id, context.clock.now());
  deliver(context, transaction, reminder, { scheduledAt, dueAt, extra, allDay: isAllDay(reminder.rule), silent: true });
  return saveReminder(context, transaction, reminder);
}

/** A day whose hour has passed is simply due, as it is when someone types it. So is a to-do that was moved into the past. */
export function saveChanged(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  draft: Draft,
): ValidReminder {
  const { rule, status } = reminder;
  const hasPassed = status === 'ended' && rule.kind === 'once' && mayBeMadeDue(draft);
  const now = context.clock.now();
  if (hasPassed && draft.dueToday)
    return saveArmed(context, transaction, { ...reminder, rule: { ...rule, at: toIso(now) } }, now);
  const saved = saveReminder(context, transaction, reminder);
  if (!hasPassed || !draft.staysOpen) return saved;
  return makeDue(context, transaction, saved, worded('reminders.movedIntoPast'), Date.parse(rule.at));
}

/** Today's day of a new repeat, such as a birthday, is due too. */
export function saveNew(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  draft: Draft,
): ValidReminder {
  const saved = saveChanged(context, transaction, reminder, draft);
  const isDue = draft.dueToday && mayBeMadeDue(draft) && saved.rule.kind !== 'once';
  return isDue ? makeDue(context, transaction, saved, worded('reminders.importedOnItsDay')) : saved;
}

function isLeftOut(context: ScheduleContext, stored: ValidReminder, rungAt: number, draft: Draft): boolean {
  const { rule } = draft.content;
  if (draft.answersAfter === undefined || !('except' in rule)) return false;
  // An alarm after its entry's start cannot be told from that of a date which stays due.
  if (draft.answersAfter > 0 && rule.lead && Math.min(rule.lead.days, rule.lead.seconds) < 0) return false;
  const zone = context.zones.of(stored);
  const at = occurrencesOf(stored.rule, zone).upTo(rungAt);
  if (at === undefined || at <= draft.answersAfter) return false;
  return occurrencesOf({ ...rule, except: [] }, zone).upTo(at) === at && occurrencesOf(rule, zone).upTo(at) !== at;
}

/** A new time answers a one-off that is due. A repeat stays due, unless that very date has been taken out of it. */
export function answerDue(
  context: ScheduleContext,
  transaction: Transaction,
  stored: ValidReminder,
  draft: Draft,
): void {
  const ring = context.rings.unfinished(stored.id);
  if (!ring) return;
  const isAhead = occurrencesOf(draft.content.rule, context.zones.of(stored)).after(context.clock.now()) !== undefined;
  if (isSingle(stored.rule) ? isAhead || draft.dueToday : isLeftOut(context, stored, ring.scheduledAt, draft))
    context.rings.remove(transaction, stored.id);
}
