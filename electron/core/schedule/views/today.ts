import { toIso } from '../../../../shared/instants.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import { WARNING } from '../../../../shared/schedule/reminder.ts';
import { type LogbookEntry, type ReminderView, rowInToday, type TodayEntry } from '../../../../shared/schedule/view.ts';
import { eachWithPauses, gatherWithPauses } from '../../base/pausing.ts';
import type { ScheduleContext } from '../context.ts';
import { dueIds, shownAmong } from './rows.ts';

function startOfDay({ clock, zones }: ScheduleContext, daysFromToday: number): number {
  const zone = zones.device().name;
  return instantAt(dayAt(clock.now(), zone) + daysFromToday, 0, zone);
}

const FIRST_ROWS = 50;

function inOrder(left: ReminderView, right: ReminderView): number {
  return left.order < right.order ? -1 : 1;
}

/** The start of Today, for the window's first screen. With no pause, so that no notice can overtake it. */
export function firstOfToday(context: ScheduleContext): ReminderView[] {
  const { rows } = context;
  const end = startOfDay(context, 1);
  return [...shownAmong(context, rows.dueIds(FIRST_ROWS), rows.idsUpTo(end - 1, FIRST_ROWS))].filter((view) =>
    rowInToday(view, end),
  );
}

function entryOf({ reminder, state, at, allDay, occurrenceId, warning, joined }: ReminderView): TodayEntry {
  const { id: reminderId, title, sessionId } = reminder;
  const entry = { reminderId, title, state: state as TodayEntry['state'], at: at as string, allDay, sessionId };
  if (occurrenceId === WARNING && warning)
    return { ...entry, at: warning.ringsAt, allDay: false, warnsOf: warning.scheduledAt };
  return joined ? { ...entry, joined } : entry;
}

/** What is overdue or falls today, earliest first. */
export async function today(context: ScheduleContext): Promise<TodayEntry[]> {
  const end = startOfDay(context, 1);
  const shown: ReminderView[] = [];
  await eachWithPauses(shownAmong(context, dueIds(context), context.rows.idsUpTo(end - 1)), (view) => {
    const row = rowInToday(view, end);
    if (row && !context.sessions.archivedAncestor(view.reminder.sessionId)) shown.push(row);
  });
  // A warning stands at the time at which it rang.
  return shown
    .sort(inOrder)
    .map(entryOf)
    .sort((left, right) => Number(left.at > right.at) - Number(left.at < right.at));
}

export function logbook(context: ScheduleContext, days: number | undefined, most: number): Promise<LogbookEntry[]> {
  const since = days === undefined ? Number.MIN_SAFE_INTEGER : startOfDay(context, 1 - days);
  const rows = context.occurrences.doneSince(since).take(most);
  return gatherWithPauses(
    rows.map((row) => ({ ...row, doneAt: toIso(row.doneAt), scheduledAt: toIso(row.scheduledAt) })),
  );
}
