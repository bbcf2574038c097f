import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { toIso } from '../../../../shared/instants.ts';
import { dayOf, formatDay, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import { WARNING } from '../../../../shared/schedule/reminder.ts';
import {
  DEADLINE_NOTICE_DAYS,
  type LogbookEntry,
  type ReminderView,
  rowInToday,
  type TodayBounds,
  type TodayEntry,
} from '../../../../shared/schedule/view.ts';
import { eachWithPauses, gatherWithPauses } from '../../base/pausing.ts';
import type { ScheduleContext } from '../context.ts';
import { dueIds, shownAmong } from './rows.ts';

function startOfDay({ clock, zones }: ScheduleContext, daysFromToday: number): number {
  const zone = zones.device().name;
  return instantAt(dayAt(clock.now(), zone) + daysFromToday, 0, zone);
}

function boundsOf(context: ScheduleContext): TodayBounds {
  const today = dayAt(context.clock.now(), context.zones.device().name);
  return { end: startOfDay(context, 1), lastDeadline: formatDay(today + DEADLINE_NOTICE_DAYS) };
}

const FIRST_ROWS = 50;

function inOrder(left: ReminderView, right: ReminderView): number {
  return left.order < right.order ? -1 : 1;
}

/** The start of Today, for the window's first screen. With no pause, so that no notice can overtake it. */
export function firstOfToday(context: ScheduleContext): ReminderView[] {
  const { rows } = context;
  const bounds = boundsOf(context);
  const ids = [
    rows.dueIds(FIRST_ROWS),
    rows.idsUpTo(bounds.end - 1, FIRST_ROWS),
    rows.idsWithDeadline().slice(0, FIRST_ROWS),
  ];
  return [...shownAmong(context, ...ids)].filter((view) => rowInToday(view, bounds));
}

function entryOf(
  { reminder, state, at, allDay, occurrenceId, warning, joined }: ReminderView,
  zone: string,
): TodayEntry {
  const { id: reminderId, title, sessionId, deadline, flagged } = reminder;
  const entry: TodayEntry = {
    reminderId,
    title,
    state: state as TodayEntry['state'],
    at: at ?? toIso(instantAt(dayOf(parseWall(deadline as string)), 0, zone)),
    allDay: allDay || at === null,
    sessionId,
    ...(deadline && { deadline }),
    ...(flagged && { flagged }),
  };
  if (occurrenceId === WARNING && warning)
    return { ...entry, at: warning.ringsAt, allDay: false, warnsOf: warning.scheduledAt };
  return joined ? { ...entry, joined } : entry;
}

/** What is overdue, falls today or has a deadline near, earliest first. */
export async function today(context: ScheduleContext): Promise<TodayEntry[]> {
  const { rows, zones } = context;
  const bounds = boundsOf(context);
  const zone = zones.device().name;
  const shown: ReminderView[] = [];
  await eachWithPauses(
    shownAmong(context, dueIds(context), rows.idsUpTo(bounds.end - 1), rows.idsWithDeadline()),
    (view) => {
      const row = rowInToday(view, bounds);
      if (row && !context.sessions.archivedAncestor(view.reminder.sessionId)) shown.push(row);
    },
  );
  // A warning stands at the time at which it rang.
  return shown
    .sort(inOrder)
    .map((view) => entryOf(view, zone))
    .sort((left, right) => Number(left.at > right.at) - Number(left.at < right.at));
}

export function logbook(context: ScheduleContext, request: ArgsOf<'agenda.logbook'>): Promise<LogbookEntry[]> {
  const { days, from, to, limit = Infinity } = request;
  const since = Math.max(from ? Date.parse(from) : -Infinity, days ? startOfDay(context, 1 - days) : -Infinity);
  const rows = context.occurrences.doneBetween(since, to ? Date.parse(to) : Number.MAX_SAFE_INTEGER).take(limit);
  return gatherWithPauses(
    rows.map((row) => ({ ...row, doneAt: toIso(row.doneAt), scheduledAt: toIso(row.scheduledAt) })),
  );
}
