// A reminder as its owner sees it. The core works these out, and every list only sorts and draws them.
import type { Failure } from '../errors.ts';
import type { Delivery, Reminder } from './reminder.ts';

/** `ended` is over without having been done: missed, skipped, or a repeat that has run out. */
export type ReminderState = 'upcoming' | 'due' | 'snoozed' | 'someday' | 'paused' | 'done' | 'ended';

/** One row on screen, whatever is stored beneath it. */
export interface ReminderView {
  reminder: Reminder;
  state: ReminderState;
  /** The time on the row: when it fell due, when it rings next, or when it was done. */
  at: string | null;
  allDay: boolean;
  /** What has rung and is not done. */
  delivery?: Delivery;
  /** The delivery's text is a model's answer. */
  isResult?: true;
  /** What has rung is only a warning, and Done only dismisses it. */
  isWarning?: true;
  /** `at` is not the rule's own time. */
  postponed?: true;
}

export interface TodayEntry {
  reminderId: string;
  title: string;
  state: 'due' | 'snoozed' | 'upcoming';
  at: string;
  allDay: boolean;
  sessionId: string;
}

export interface LogbookEntry {
  reminderId: string;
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
  /** Its occurrences that were done. */
  done: number[];
}

/** With `at`, the time that the user saw: the act is left out if the reminder has moved on since. */
export interface ActTarget {
  id: string;
  at?: string | undefined;
}

export interface ActResult {
  /** How many reminders changed, and the first of them as it now stands. */
  changed: number;
  first: ReminderView | null;
  /** For the first one that could not be changed. The others are not held up by it. */
  failure: Failure | null;
}

/** Whether it belongs in Today, which ends at `endOfDay`. */
export function isForToday({ state, at }: ReminderView, endOfDay: number): boolean {
  return state === 'due' || ((state === 'snoozed' || state === 'upcoming') && Date.parse(at as string) < endOfDay);
}
