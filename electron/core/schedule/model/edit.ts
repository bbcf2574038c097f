// A new reminder, and changes to what a reminder says.

import { toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { formatDay } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import { bareReminder, type Reminder } from '../../../../shared/schedule/reminder.ts';
import {
  followsWallClock,
  hasNoTime,
  invalidRule,
  isDueAtOnce,
  isSingle,
  type Rule,
  repeats,
  waitsForDone,
} from '../../../../shared/schedule/rule.ts';
import { carryingOver } from './carry-over.ts';
import { ahead, arm, type Change, leaveUndone, missOwed, nagFrom, presentOf, release, warnFromNow } from './change.ts';
import type { Circumstances } from './circumstances.ts';
import { closeDeadlineRing, isStillOpen } from './deadline.ts';
import { deliver } from './deliver.ts';
import { ruleTimes } from './look-ahead.ts';
import { awaitsAnswer, isComing, isOwn, newOccurrence, type Occurrence, type Stored } from './occurrence.ts';

export type Essentials = Pick<Reminder, 'id' | 'sessionId' | 'title' | 'rule' | 'zone'> & Partial<Reminder>;

/** Not yet armed: the command `create` or `import` does that. */
export function newReminder(essentials: Essentials, { now, deviceZone }: Circumstances): Reminder {
  const times = { armedAt: toIso(now), armedIn: essentials.zone ?? deviceZone, createdAt: toIso(now) };
  return { ...bareReminder({ ...essentials, status: 'active' }), ...times, ...essentials };
}

export function requireFittingOptions(
  { rule, deadline }: Pick<Reminder, 'rule' | 'deadline'>,
  { nagSeconds, warnSeconds }: Partial<Reminder>,
): void {
  if (deadline && repeats(rule)) throw invalidRule(worded('reminders.repeatHasNoDeadline'));
  if (rule.kind === 'someday' && (nagSeconds || warnSeconds)) throw invalidRule(worded('reminders.toDoNeverRings'));
}

/** For a rule that was given just now. A day whose hour has passed is simply due. */
export function startRule(change: Change): void {
  const { reminder, now } = change;
  const { rule, activeHours } = reminder;
  if (isDueAtOnce(rule, now)) deliver(change, newOccurrence(now, true), { silent: true });
  else if (!waitsForDone(rule) && ahead(change).after() === undefined)
    throw invalidRule(worded(activeHours ? 'reminders.neverFallsWithin' : 'reminders.timeBeenSkipped'));
}

export function create(change: Change): void {
  requireFittingOptions(change.reminder, change.reminder);
  startRule(change);
}

/** Whether a change that leaves the rule alone still moves its times. */
function movesTimes({ rule, zone, activeHours, nextAt }: Reminder, fields: Partial<Reminder>): boolean {
  if (nextAt === null) return false;
  if (fields.activeHours !== undefined && !jsonEqual(fields.activeHours, activeHours ?? null)) return true;
  return fields.zone !== undefined && fields.zone !== zone && (followsWallClock(rule) || Boolean(activeHours));
}

/** A new time answers a one-off that has rung. One that was only given a repeat, or still waits for its Done, stays due. */
function isAnswered(change: Change, was: Rule, occurrence: Occurrence): boolean {
  const { rule } = change.reminder;
  if (!isSingle(was)) return false;
  if (occurrence.state !== 'due') return true;
  if (rule.kind === 'after-done') return Date.parse(rule.at) > change.now;
  const times = ruleTimes(change.reminder, change);
  const { zone } = presentOf(change);
  const first = times.after(instantAt(dayAt(occurrence.scheduledAt, zone), 0, zone) - 1);
  return isSingle(rule) || first === undefined || first > change.now;
}

/** Gives it the times that `fields` make. `answers` says which of the occurrences that have rung this settles. */
export function retime(change: Change, fields: Partial<Reminder>, answers: (rung: Occurrence) => boolean): void {
  const { reminder, now } = change;
  const was = reminder.rule;
  carryingOver(change, presentOf(change).zone, () => {
    Object.assign(reminder, fields);
    const { rule } = fields;
    if (!rule) return;
    for (const one of change.occurrences) {
      if (awaitsAnswer(one) && answers(one)) leaveUndone(one);
      // A single time is given as it is wanted, so nothing that was done to an earlier one moves it.
      const isReplaced = isComing(one) && !one.ring && (isSingle(was) || isSingle(rule));
      const isInTheWay = isSingle(rule) && (one.scheduledAt > now || isDueAtOnce(rule, one.scheduledAt));
      if (isReplaced || isInTheWay || one.cause) release(change, one);
    }
  });
  // Nothing rings before `createdAt`, and the clock may have been ahead when the reminder was made.
  reminder.createdAt = toIso(Math.min(Date.parse(reminder.createdAt), now));
  warnFromNow(change);
}

/** If the deadline's ring took the place of one that was due, it stays due as that one. */
function withdrawDeadline(change: Change): void {
  if (isStillOpen(change, ahead(change).ownAfter())) closeDeadlineRing(change);
  else for (const one of change.occurrences) delete one.isDeadline;
}

/** Changes only what `fields` name. */
export function edit(change: Change, fields: Partial<Reminder>): void {
  const { reminder } = change;
  const was = { ...reminder };
  const edited = { ...was, ...fields };
  requireFittingOptions(edited, fields);
  if (edited.deadline !== was.deadline) {
    delete reminder.deadlineAt;
    withdrawDeadline(change);
  }
  if (fields.rule) {
    delete reminder.waiting;
    delete reminder.quietSince;
    if (waitsForDone(fields.rule) && !fields.unlessResumed) delete reminder.unlessResumed;
  }
  if (fields.rule || movesTimes(was, fields)) {
    missOwed(change, worded('reminders.timeChangedBefore'));
    retime(change, fields, (rung) => isAnswered(change, was.rule, rung));
    if (was.status !== 'paused' || was.needsNewTime) {
      arm(change);
      startRule(change);
    }
  } else Object.assign(reminder, fields);

  if (reminder.rule.kind === 'someday') {
    delete reminder.nagSeconds;
    delete reminder.warnSeconds;
  }
  if (reminder.rule.kind === 'someday' || fields.warnSeconds !== undefined) delete reminder.alarms;
  if (!reminder.wakesAgent) delete reminder.wakesAgent;
  if (!reminder.allowed) delete reminder.allowed;
  if (!reminder.proposed || reminder.action === 'ask') delete reminder.proposed;
  if (reminder.wakesSession && edited.title !== was.title) reminder.titleEdited = true;
  if (edited.warnSeconds !== was.warnSeconds) warnFromNow(change);
  if (edited.nagSeconds !== was.nagSeconds) nagFrom(change);
  reminder.revision++;
}

/** The rule that an edit starts from. To its owner, a reminder with one time that was put off has the new time. */
export function shownRule({ reminder: { rule }, occurrences }: Stored, { deviceZone }: Circumstances): Rule {
  const [moved] = occurrences.filter((one) => isComing(one) && isOwn(one));
  if (!moved || hasNoTime(rule) || !isSingle(rule)) return rule;
  const at = toIso(moved.ringsAt);
  if (rule.kind === 'after-done') return { ...rule, at };
  return { kind: 'once', at, ...(moved.allDay && { day: formatDay(dayAt(moved.ringsAt, deviceZone)) }) };
}
