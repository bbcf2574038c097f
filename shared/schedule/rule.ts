import { DogearError } from '../errors.ts';
import { type Wording, worded } from '../locales/wording.ts';

// An instant is written as `Date.toISOString()` writes it. A wall time has no zone: "2027-03-05T09:00:00".

/** How long before something. Days are calendar days. */
export interface Lead {
  days: number;
  seconds: number;
}

export interface Repeats {
  /** The last time that it may fire: an instant or a wall time. */
  until?: string;
  /** How many times it was asked to fire. `until` holds the last of them. */
  count?: number;
  /** Occurrences to leave out: instants, wall times or whole days. */
  except?: string[];
  /** Fires this long before each occurrence. */
  lead?: Lead;
}

export interface IntervalRule extends Repeats {
  kind: 'interval';
  start: string;
  seconds: number;
}

export type CalendarUnit = 'day' | 'week' | 'month' | 'year';

export interface CalendarRule extends Repeats {
  kind: 'calendar';
  unit: CalendarUnit;
  every: number;
  /** The first day, from which `every` counts. */
  start: string;
  /** Seconds after midnight, ascending. */
  times: number[];
  /** It names days and no hour, so `times` follows the usual hour. */
  allDay?: true;
  /** 1 is Monday. */
  weekdays?: number[];
  /** With `weekdays`: which of those days of the month. -1 is the last. */
  nth?: number;
  /** -1 is the last day. A month that is too short uses its last day. */
  monthDays?: number[];
  months?: number[];
}

export interface CronRule extends Repeats {
  kind: 'cron';
  expression: string;
  /** The first day. */
  start: string;
}

export interface RecurrenceRule extends Repeats {
  kind: 'rrule';
  /** The parts of an RFC 5545 rule, without COUNT and UNTIL. */
  rrule: string;
  /** A wall time. */
  start: string;
  /** It names days and no hour, so the hour of `start` follows the usual hour. */
  allDay?: true;
}

export interface OnceRule {
  kind: 'once';
  at: string;
  /** Set when it names a day and no hour. `at` then follows the usual hour. */
  day?: string;
}

/** "3 days after done". Months and days go by the calendar, and seconds by the time that passes. */
export interface AfterDoneRule {
  kind: 'after-done';
  months: number;
  days: number;
  seconds: number;
  /** Seconds after midnight. Without it, a wait of whole days ends at the usual hour. */
  time?: number;
  /** The time that was counted from the latest Done, and the one before it, which reopening goes back to. */
  at: string;
  previousAt?: string;
}

/** It has no time of its own. It rings once: when the session's turn stops, its limit resets, or the command passes. */
export interface WaitRule {
  kind: 'wait';
  for: 'agent' | 'limit' | 'command';
  command?: string;
  everySeconds?: number;
  giveUpSeconds: number;
}

export type WallClockRule = CalendarRule | CronRule | RecurrenceRule;
export type RepeatingRule = IntervalRule | WallClockRule;
/** These have one time at most. Putting it off gives the reminder itself a new time. */
export type SingleRule = OnceRule | AfterDoneRule | WaitRule | { kind: 'someday' };
export type Rule = SingleRule | { kind: 'dates'; at: string[] } | RepeatingRule;

/** The instants of a rule. Each answer is found from the date asked about, without walking those before it. */
export interface Occurrences {
  /** The first one later than `instant`. */
  after(instant: number): number | undefined;
  /** The last one at or before `instant`. */
  upTo(instant: number): number | undefined;
  /** How many lie in `[from, to)`. */
  countBetween(from: number, to: number): number;
}

export const SHORTEST_INTERVAL_SECONDS = 60;
export const LARGEST_COUNT = 10_000;
export const LAST_INSTANT = Date.UTC(9999, 11, 1);
/** When a day is given with no time, unless the user has set another usual hour. */
export const DEFAULT_TIME = 9 * 3600;

export function followsWallClock(rule: Rule): rule is WallClockRule {
  return rule.kind === 'calendar' || rule.kind === 'cron' || rule.kind === 'rrule';
}

export function isSingle(rule: Rule): rule is SingleRule {
  return rule.kind === 'once' || waitsForDone(rule);
}

export function repeats({ kind }: Rule): boolean {
  return kind !== 'once' && kind !== 'someday' && kind !== 'wait';
}

export function hasNoTime(rule: Rule): rule is WaitRule | { kind: 'someday' } {
  return rule.kind === 'someday' || rule.kind === 'wait';
}

/** Such a reminder is active even with no next time. */
export function waitsForDone(rule: Rule): boolean {
  return hasNoTime(rule) || rule.kind === 'after-done';
}

export function isAllDay(rule: Rule): boolean {
  if (rule.kind === 'once') return rule.day !== undefined;
  if (rule.kind === 'after-done') return rule.seconds === 0 && rule.time === undefined;
  return (rule.kind === 'calendar' || rule.kind === 'rrule') && rule.allDay === true;
}

/** A day whose usual hour had passed when it was given. */
export function isDueAtOnce(rule: Rule, now: number): rule is OnceRule & { day: string } {
  return rule.kind === 'once' && rule.day !== undefined && Date.parse(rule.at) === now;
}

export function invalidRule(message: Wording): DogearError {
  return new DogearError('schedule/invalid-rule', message);
}

export function tooFrequent(): DogearError {
  return invalidRule(worded('times.tooFrequent', { n: SHORTEST_INTERVAL_SECONDS }));
}
