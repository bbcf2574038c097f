// The rows on screen, and what is due, for reminders that are read from the store.

import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { KEPT_HISTORY } from '../../../../shared/limits.ts';
import type { Delivery, HistoryEntry, Reminder } from '../../../../shared/schedule/reminder.ts';
import type { ReminderView } from '../../../../shared/schedule/view.ts';
import { gatherWithPauses, inPages } from '../../base/pausing.ts';
import type { ScheduleContext } from '../context.ts';
import { deliveriesOf, historyEntryOf, overruledIn, viewOf } from '../model/view.ts';
import { loadShown } from '../store/loading.ts';

export function viewsOf({ occurrences, clock }: ScheduleContext, reminders: Reminder[]): ReminderView[] {
  const now = clock.now();
  return loadShown(occurrences, reminders).map((stored) => viewOf(stored, now));
}

export function viewOfOne(context: ScheduleContext, reminder: Reminder): ReminderView {
  return viewsOf(context, [reminder])[0] as ReminderView;
}

/** Read a page at a time, as they are needed. Those of archived sessions are left out. */
export function shownAmong(context: ScheduleContext, ...lists: string[][]): Generator<ReminderView> {
  return inPages([...new Set(lists.flat())], (page) => viewsOf(context, context.rows.shownAmong(page)));
}

/** For each of these reminders, all of it that has rung and is neither done nor snoozed. */
export function deliveriesAmong({ rows, occurrences }: ScheduleContext, ids: string[]): Generator<Delivery[]> {
  return inPages([...new Set(ids)], (page) => loadShown(occurrences, rows.shownAmong(page)).map(deliveriesOf));
}

export function dueIds({ rows, occurrences }: ScheduleContext): string[] {
  return [...rows.dueIds(), ...occurrences.withDamagedState()];
}

function latestFirst(left: Delivery, right: Delivery): number {
  if (left.deliveredAt !== right.deliveredAt) return left.deliveredAt < right.deliveredAt ? 1 : -1;
  if (left.scheduledAt !== right.scheduledAt) return left.scheduledAt < right.scheduledAt ? 1 : -1;
  return left.reminderId < right.reminderId ? -1 : 1;
}

/** One for each reminder, latest first. With `unannounced`, only those that this machine has yet to tell the user of. */
export async function dueList(context: ScheduleContext, { unannounced }: ArgsOf<'due.list'>): Promise<Delivery[]> {
  const ids = unannounced
    ? context.outbox.rowsOf('local').flatMap(({ state, reminderId }) => (state === 'owed' ? reminderId : []))
    : dueIds(context).sort();
  return (await gatherWithPauses(deliveriesAmong(context, ids).flatMap((all) => all.slice(0, 1)))).sort(latestFirst);
}

export function history(
  { occurrences, rows, zones }: ScheduleContext,
  { id, before, limit = KEPT_HISTORY }: ArgsOf<'reminder.history'>,
): HistoryEntry[] {
  const end = before === undefined ? Number.MAX_SAFE_INTEGER : Date.parse(before);
  const entries = occurrences.history(id, end, limit).map((occurrence) => historyEntryOf(id, occurrence));
  const reminder = rows.find(id) ?? rows.findRemoved(id);
  if (!reminder?.overruled) return entries;
  return [
    ...overruledIn(reminder, zones.device().name).filter(({ scheduledAt }) => Date.parse(scheduledAt) < end),
    ...entries,
  ]
    .sort((left, right) => right.scheduledAt.localeCompare(left.scheduledAt))
    .slice(0, limit);
}
