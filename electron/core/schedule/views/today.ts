import { toIso } from '../../../../shared/instants.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import { isForToday, type LogbookEntry, type ReminderView, type TodayEntry } from '../../../../shared/schedule/view.ts';
import type { ScheduleContext } from '../context.ts';
import { viewsFor } from './view.ts';

function startOfDay({ clock, zones }: ScheduleContext, daysFromToday: number): number {
  const zone = zones.device().name;
  return instantAt(dayAt(clock.now(), zone) + daysFromToday, 0, zone);
}

/** What is overdue or falls today, earliest first. `most` bounds the work, for the window's first screen. */
export function todayViews(context: ScheduleContext, most: number = Number.MAX_SAFE_INTEGER): ReminderView[] {
  const { rows, rings, sessions } = context;
  const end = startOfDay(context, 1);
  const rang = rings.dueIds(most).flatMap((id) => rows.find(id) ?? []);
  return viewsFor(context, [...rang, ...rows.due(end - 1, most), ...rows.withoutTime(most)])
    .filter((view) => isForToday(view, end) && !sessions.archivedAncestor(view.reminder.sessionId))
    .sort((left, right) => Date.parse(left.at as string) - Date.parse(right.at as string));
}

export function today(context: ScheduleContext): TodayEntry[] {
  return todayViews(context).map(({ reminder: { id, title, sessionId }, state, at, allDay }) => ({
    reminderId: id,
    title,
    // With no timer running, a time can have come without ringing.
    state: Date.parse(at as string) <= context.clock.now() ? 'due' : (state as TodayEntry['state']),
    at: at as string,
    allDay,
    sessionId,
  }));
}

export function logbook(context: ScheduleContext, days: number | undefined, most: number): LogbookEntry[] {
  return context.history
    .doneSince(days === undefined ? Number.MIN_SAFE_INTEGER : startOfDay(context, 1 - days), most)
    .map((row) => ({ ...row, doneAt: toIso(row.doneAt), scheduledAt: toIso(row.scheduledAt) }));
}
