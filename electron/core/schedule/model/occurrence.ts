import { toIso } from '../../../../shared/instants.ts';
import type { HasWording } from '../../../../shared/locales/wording.ts';
import type { OccurrenceState, Outcome, Reminder, Run, Snooze } from '../../../../shared/schedule/reminder.ts';

/** A reason as it is stored: the English stays readable if its wording ever leaves the catalogue. */
export type Reason = { message: string } & HasWording;

/** The latest time that an occurrence rang. */
export interface Ring {
  at: number;
  /** Where its message is. Null if the session could not take it. */
  sessionId: string;
  messageSeq: number | null;
  /** How many occurrences were missed just before it. */
  missed: number;
  /** A model's answer. */
  result?: string;
  problem?: Reason;
  again?: 'snooze' | 'nag';
}

/** What ended a reminder's waiting. With `isFault` it is not what it waited for, so nothing is asked or woken. */
export type Cause = Reason & { output?: string; isFault?: true };

export interface StoredRun extends Run {
  /** That of the message which started it. */
  id: string;
  missed: number;
  maxSteps: number;
  wakesAgent: boolean;
  /** It waited for a usage limit to reset, which others may share. */
  followsReset?: true;
}

/** One that is ahead is stored only once something has been done to it. Times are in milliseconds. */
export interface Occurrence {
  /** Its time as an ISO instant. An extra one, such as Run now, has "+1" or the like after that. */
  id: string;
  scheduledAt: number;
  ringsAt: number;
  allDay: boolean;
  state: OccurrenceState;
  /** Several that were missed or skipped in a row are one record, which ends at `lastAt`. */
  count: number;
  lastAt: number;
  /** Of its delivery. None until it is delivered or given up. */
  outcome?: Outcome;
  recordedAt: number;
  late?: true;
  reason?: Reason;
  doneAt?: number;
  snoozes?: Snooze[];
  /** When it was last put off. */
  movedAt?: number;
  /** How many earlier ones were put off onto it. Each of those names it in `joinedTo`. */
  joined?: number;
  joinedTo?: string;
  /** It rang under a clock that may have been ahead, so it rings again at its true time. */
  secondRing?: 'owed' | 'done';
  /** An extra one, which rang because the reminder's deadline had come. */
  isDeadline?: true;
  cause?: Cause;
  /** How often its wake has met a usage limit, and been put off. */
  limitsMet?: number;
  ring?: Ring;
  run?: StoredRun;
}

/** A reminder with those of its occurrences that matter now. */
export interface Stored {
  reminder: Reminder;
  occurrences: Occurrence[];
}

export function newOccurrence(at: number, allDay: boolean, id: string = toIso(at)): Occurrence {
  return { id, scheduledAt: at, ringsAt: at, allDay, state: 'ahead', count: 1, lastAt: at, recordedAt: at };
}

/** NaN for what is no occurrence's id. */
export function timeInId(id: string): number {
  return Date.parse(id.split('+')[0] as string);
}

/** Whether the rule gave it. */
export function isOwn({ id }: Occurrence): boolean {
  return !id.includes('+');
}

export function isRunning({ run }: Occurrence): boolean {
  return run?.state === 'waiting' || run?.state === 'running';
}

/** It will ring at `ringsAt`, for the first time or after a snooze. */
export function isComing(occurrence: Occurrence): boolean {
  return occurrence.state === 'ahead' && !isRunning(occurrence);
}

/** It has rung, and is due or snoozed. */
export function awaitsAnswer({ state, ring }: Occurrence): boolean {
  return state === 'due' || (state === 'ahead' && ring !== undefined);
}

export function byRingTime(left: Occurrence, right: Occurrence): number {
  return left.ringsAt - right.ringsAt || left.scheduledAt - right.scheduledAt;
}

/** Longest due first. There are several only if an earlier one was reopened. */
export function dueIn({ occurrences }: Stored): Occurrence[] {
  return occurrences.filter(({ state }) => state === 'due').sort(byRingTime);
}

/** The occurrence with which its present rule's waiting ended. */
export function causedIn({ occurrences }: Stored): Occurrence | undefined {
  return occurrences.find((one) => one.cause && isOwn(one));
}

export function lastDone({ occurrences }: Stored): Occurrence | undefined {
  return occurrences
    .filter(({ doneAt }) => doneAt !== undefined)
    .sort((left, right) => Number(left.doneAt) - Number(right.doneAt) || left.scheduledAt - right.scheduledAt)
    .at(-1);
}
