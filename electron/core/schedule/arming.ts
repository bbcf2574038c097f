import { toIso } from '../../../shared/instants.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import type { Reminder, SoundReminder } from '../../../shared/schedule/reminder.ts';
import type { ScheduleContext } from './context.ts';

/** Arms a reminder for its first occurrence from now on. Nothing that passed while it was off is caught up. */
export function armedFromNow({ clock }: ScheduleContext, reminder: SoundReminder): SoundReminder {
  const next = occurrencesOf(reminder.rule).after(clock.now());
  if (next !== undefined) return { ...reminder, status: 'active', nextAt: toIso(next), needsNewTime: false };
  return { ...reminder, status: 'paused', nextAt: null, needsNewTime: true };
}

/** Undoes the removal of a row, with its id and history, and its next time if that is still ahead. */
export function bringBack(context: ScheduleContext, copy: Reminder): Reminder {
  context.rows.putBack(copy.id);
  if (copy.damaged || copy.nextAt === null || Date.parse(copy.nextAt) > context.clock.now()) return copy;
  const reminder = armedFromNow(context, copy);
  context.rows.save(reminder);
  return reminder;
}
