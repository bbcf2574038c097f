import { toIso } from '../../../../shared/instants.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { isForToday, type LogbookEntry, type ReminderView, type TodayEntry } from '../../../../shared/schedule/view.ts';
import { eachWithPauses, gatherWithPauses } from '../../base/pausing.ts';
import type { ScheduleContext } from '../context.ts';
import { shownFor, viewOf } from './view.ts';

function startOfDay({ clock, zones }: ScheduleContext, daysFromToday: number): number {
  const zone = zones.device().name;
  return instantAt(dayAt(clock.now(), zone) + daysFromToday, 0, zone);
}

const FIRST_ROWS = 50;

function viewIfToday(context: ScheduleContext, reminder: Reminder, end: number): ReminderView[] {
  const view = viewOf(context, reminder);
  return isForToday(view, end) && !context.sessions.archivedAncestor(reminder.sessionId) ? [view] : [];
}

/** As in the window, those at one time are in the order in which they were made. */
function byTime(left: ReminderView, right: ReminderView): number {
  const madeAt = ({ reminder }: ReminderView): string => (reminder.damaged ? '' : reminder.createdAt);
  const [one, other] = left.at === right.at ? [madeAt(left), madeAt(right)] : [left.at as string, right.at as string];
  return Number(one > other) - Number(one < other);
}

/** The start of Today, for the window's first screen. With no pause, so that no notice can overtake it. */
export function firstOfToday(context: ScheduleContext): ReminderView[] {
  const end = startOfDay(context, 1);
  const ids = [...context.rings.dueIds(FIRST_ROWS), ...context.rows.idsUpTo(end - 1, FIRST_ROWS)];
  return [...shownFor(context, ids)].flatMap((one) => viewIfToday(context, one, end)).sort(byTime);
}

/** What is overdue or falls today, earliest first. */
export async function today(context: ScheduleContext): Promise<TodayEntry[]> {
  const [end, views] = [startOfDay(context, 1), [] as ReminderView[]];
  const ids = [...context.rings.unfinishedIds(), ...context.rows.idsUpTo(end - 1)];
  await eachWithPauses(shownFor(context, ids), (one) => views.push(...viewIfToday(context, one, end)));
  return views.sort(byTime).map(({ reminder: { id, title, sessionId }, state, at, allDay }) => ({
    reminderId: id,
    title,
    // With no timer running, a time can have come without ringing.
    state: Date.parse(at as string) <= context.clock.now() ? 'due' : (state as TodayEntry['state']),
    at: at as string,
    allDay,
    sessionId,
  }));
}

export function logbook(context: ScheduleContext, days: number | undefined, most: number): Promise<LogbookEntry[]> {
  const since = days === undefined ? Number.MIN_SAFE_INTEGER : startOfDay(context, 1 - days);
  const rows = context.history.doneSince(since).take(most);
  return gatherWithPauses(
    rows.map((row) => ({ ...row, doneAt: toIso(row.doneAt), scheduledAt: toIso(row.scheduledAt) })),
  );
}
