// A reminder as its owner sees it. The core works these out, and every list only sorts and draws them.

import type { Failure } from '../errors.ts';
import { type Delivery, type Reminder, WARNING } from './reminder.ts';
import { isAllDay, isSingle } from './rule.ts';

/** `ended` is over without having been done: missed, skipped, or a repeat that has run out. */
export type ReminderState =
  'upcoming' | 'due' | 'snoozed' | 'running' | 'waiting' | 'someday' | 'paused' | 'done' | 'ended';

export type RowAct =
  | 'done'
  | 'reopen'
  | 'skip'
  | 'postpone'
  | 'dismiss'
  | 'pause'
  | 'resume'
  | 'runNow'
  | 'edit'
  | 'move'
  | 'history'
  | 'delete';

/** One row on screen. */
export interface ReminderView {
  reminder: Reminder;
  state: ReminderState;
  /** The time on the row: when it fell due, when it rings next, or when it was done. */
  at: string | null;
  allDay: boolean;
  /** Rows sort by this, as plain text. */
  order: string;
  acts: readonly RowAct[];
  /** The id of the occurrence that the row shows, if it shows one. */
  occurrenceId?: string;
  /** What has rung and is not done. */
  delivery?: Delivery;
  /** The delivery's text is a model's answer. */
  isResult?: true;
  /** A warning that has rung, and has not been dismissed or snoozed. */
  warning?: Delivery;
  /** For one that is due: the occurrence that rings next, if any does. */
  next?: { occurrenceId: string; at: string; allDay: boolean; order: string };
  /** `at` is not the rule's own time. */
  postponed?: true;
  /** So many earlier occurrences were put off onto this one, and count as skipped. */
  joined?: number;
}

export interface TodayEntry {
  reminderId: string;
  title: string;
  /** A to-do is there only for its deadline, and `at` is then the start of that day. */
  state: 'due' | 'snoozed' | 'upcoming' | 'waiting' | 'someday';
  at: string;
  deadline?: string;
  flagged?: true;
  allDay: boolean;
  sessionId: string;
  /** For a warning: the time that it warns of. */
  warnsOf?: string;
  joined?: number;
}

export interface LogbookEntry {
  reminderId: string;
  occurrenceId: string;
  title: string;
  doneAt: string;
  scheduledAt: string;
  sessionId: string;
}

/** A reminder's times in a stretch of days, as milliseconds, since a month may have tens of thousands. */
export interface ReminderTimes {
  id: string;
  /** The first of each day on which it is due or will ring. */
  times: number[];
  /** How often it rings on each of those days, if that is ever more than once. */
  counts?: number[];
  /** The ids of the occurrences at those times, where the id is not the time itself. */
  ids?: Record<number, string>;
  /** Its occurrences that were done, each at the time at which it rang or was to ring. */
  done: { id: string; time: number }[];
}

/** With no occurrence, an act is for what is due, or else for the reminder as a whole. */
export interface ActTarget {
  id: string;
  occurrenceId?: string | undefined;
}

export interface ActResult {
  changed: number;
  /** The first reminder that changed, or else the first target, as it now stands. */
  first: ReminderView;
  /** For the first one that could not be changed. The others are not held up by it. */
  failure: Failure | null;
}

/** The acts that are for a reminder as a whole, whichever of its occurrences a row shows. */
function actsOnWhole({ acts }: ReminderView): RowAct[] {
  return acts.filter((act) => act === 'edit' || act === 'move' || act === 'history');
}

/** A deadline brings its reminder into Today so many days before. */
export const DEADLINE_NOTICE_DAYS = 3;

export interface TodayBounds {
  /** The instant at which the day ends. */
  end: number;
  /** The latest deadline that is near, such as "2027-03-31". */
  lastDeadline: string;
}

/** What Today shows of a reminder, if anything. */
export function rowInToday<View extends ReminderView>(
  view: View,
  { end, lastDeadline }: TodayBounds,
): View | undefined {
  const { state, at, warning, reminder } = view;
  const isComing = state === 'snoozed' || state === 'upcoming';
  if (state === 'due' || (isComing && Date.parse(at as string) < end)) return view;
  const isOpen = isComing || state === 'someday' || state === 'waiting';
  if (reminder.deadline !== null && reminder.deadline <= lastDeadline && isOpen) return view;
  return warning && warningRow(view);
}

/** A warning can be dismissed or snoozed, and neither touches the occurrence that it warns of. */
export function warningRow<View extends ReminderView>(view: View): View {
  const acts: RowAct[] = ['dismiss', 'postpone', ...actsOnWhole(view)];
  return { ...view, state: 'due', at: view.warning?.warnsOf, occurrenceId: WARNING, delivery: view.warning, acts };
}

/** A row of the month or the Logbook. It stands for one occurrence, so nothing on it deletes a repeat. */
export function occurrenceRow(
  view: ReminderView,
  occurrenceId: string,
  state: 'done' | 'upcoming',
  at: string,
): ReminderView {
  const { reminder, order } = view;
  const { rule } = reminder;
  if (state !== 'done' && occurrenceId === view.occurrenceId)
    return isSingle(rule) ? view : { ...view, acts: view.acts.filter((act) => act !== 'delete') };
  const own: RowAct[] = state === 'done' ? ['reopen'] : ['done', 'skip', 'postpone'];
  const allDay = isAllDay(rule) || rule.kind === 'someday';
  return { reminder, state, at, allDay, order, occurrenceId, acts: [...own, ...actsOnWhole(view)] };
}

/** For Upcoming: a repeat that is due stands there at its next time. */
export function comingRow(view: ReminderView): ReminderView {
  const { next } = view;
  return next ? { ...occurrenceRow(view, next.occurrenceId, 'upcoming', next.at), ...next } : view;
}
