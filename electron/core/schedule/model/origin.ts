// How a reminder from outside follows its origin.

import { asMessage } from '../../../../shared/errors.ts';
import { toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import type { Present } from '../../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../../shared/schedule/occurrences.ts';
import { isLate, type Reminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay, isSingle, type Rule, waitsForDone } from '../../../../shared/schedule/rule.ts';
import { addExtra, arm, type Change, giveUp, leaveUndone, missOwed, presentOf, releaseTime } from './change.ts';
import { deliver } from './deliver.ts';
import { retime } from './edit.ts';
import { awaitsAnswer, isComing, newOccurrence, type Occurrence, type Stored } from './occurrence.ts';
import { awaitReview } from './review.ts';
import { hasTimeAhead } from './switches.ts';

const ARRIVED_OVERDUE = worded('reminders.arrivedOverdue');
const CHANGED_AT_ORIGIN = worded('reminders.calendarEntryChanged');

export type Content = Pick<Reminder, 'title' | 'text' | 'action' | 'rule' | 'zone'> &
  Partial<
    Pick<
      Reminder,
      | 'lateLimitSeconds'
      | 'nagSeconds'
      | 'warnSeconds'
      | 'alarms'
      | 'offPhone'
      | 'calendarKey'
      | 'isEvent'
      | 'inNewSession'
      | 'deadline'
      | 'toCheck'
    >
  >;

/** A reminder as its origin has it. */
export interface AtOrigin {
  content: Content;
  status: Reminder['status'];
  /** It only brings an earlier import up to date, and makes no new reminder. */
  updatesOnly?: boolean;
  /** It is for the whole of today, whose usual hour has passed. */
  dueToday?: boolean;
  /** It is still to be done, so if it is moved into the past it is due. */
  staysOpen?: boolean;
  /** For a new repeat: a time of it that has passed and is not done. */
  overdue?: { at: number; allDay: boolean } | undefined;
  /** For a new repeat: its next time, which was put off to a day that the rule does not give. */
  putOff?: { at: number; allDay: boolean } | undefined;
  /** An occurrence later than this, which has rung and is now left out, was cancelled or has a reminder of its own. */
  answersAfter?: number;
  /** When it rang at its origin. */
  history?: { scheduledAt: string; deliveredAt: string; reason: Wording }[];
}

/** Nothing of it will ring for the first time. A snooze or a nag still may. */
export function hasRunOut({ reminder, occurrences }: Stored): boolean {
  const { status, nextAt, rule, ruleEnded } = reminder;
  if (status !== 'active' || ruleEnded) return status !== 'paused';
  const isSnooze = occurrences.some((one) => awaitsAnswer(one) && toIso(one.ringsAt) === nextAt);
  return !waitsForDone(rule) && (nextAt === null || (isSnooze && rule.kind === 'once'));
}

function recordHistory(change: Change, { history = [] }: AtOrigin): void {
  const known = new Set(change.occurrences.map(({ id }) => id));
  for (const { scheduledAt, deliveredAt, reason } of history) {
    const occurrence = newOccurrence(Date.parse(scheduledAt), false);
    const recordedAt = Date.parse(deliveredAt);
    if (known.has(occurrence.id)) continue;
    known.add(occurrence.id);
    const late = isLate(occurrence.ringsAt, recordedAt) && { late: true as const };
    change.occurrences.push({
      ...occurrence,
      state: 'done',
      outcome: 'delivered',
      recordedAt,
      reason: asMessage(reason),
      ...late,
    });
  }
}

/** Gives an armed reminder the status that it has at its origin. One that asks the model is never armed by this. */
function takeStatus(change: Change, status: Reminder['status']): void {
  const { reminder } = change;
  if (reminder.action === 'ask') awaitReview(reminder, hasTimeAhead(change));
  if (status === 'active') return;
  delete reminder.awaitsReview;
  Object.assign(reminder, { status }, status === 'ended' && { ruleEnded: true, needsNewTime: false });
}

function deliverExtra(
  change: Change,
  reason: Wording,
  ringsAt = change.now,
  allDay = isAllDay(change.reminder.rule),
): void {
  deliver(change, Object.assign(addExtra(change, reason), { ringsAt, allDay }), { silent: true });
}

function mayBeMadeDue({ status, content }: AtOrigin): boolean {
  return status === 'active' && content.action === 'notify';
}

/** A day whose hour has passed is simply due, as it is when someone types it. So is a to-do that was moved into the past. */
function makeDueIfPassed(change: Change, origin: AtOrigin, reason = worded('reminders.movedIntoPast')): void {
  const { reminder, now } = change;
  const { rule } = reminder;
  if (rule.kind !== 'once' && rule.kind !== 'after-done') return;
  if (reminder.status === 'paused' || !mayBeMadeDue(origin) || hasTimeAhead(change)) return;
  if (origin.dueToday) {
    reminder.rule = { ...rule, at: toIso(now) };
    releaseTime(change, toIso(now));
    deliver(change, newOccurrence(now, true), { silent: true });
  } else if (origin.staysOpen) deliverExtra(change, reason, Date.parse(rule.at));
}

/** In an archived session it is as if the archive had stopped it, so that restoring offers it. */
export function importNew(change: Change, origin: AtOrigin): void {
  const { reminder } = change;
  recordHistory(change, origin);
  if (change.isArchived && origin.status === 'active') {
    if (!hasTimeAhead(change) && !waitsForDone(reminder.rule)) takeStatus(change, 'paused');
    else if (reminder.action === 'ask') reminder.neverReviewed = true;
    return;
  }
  takeStatus(change, origin.status);
  makeDueIfPassed(change, origin, ARRIVED_OVERDUE);
  if (!mayBeMadeDue(origin) || change.occurrences.some(awaitsAnswer)) return;
  // Today's day of a new repeat, such as a birthday, is due too.
  if (origin.dueToday && reminder.rule.kind !== 'once') deliverExtra(change, worded('reminders.importedOnItsDay'));
  else if (origin.overdue) deliverExtra(change, ARRIVED_OVERDUE, origin.overdue.at, origin.overdue.allDay);
  else if (origin.putOff) addExtra(change, CHANGED_AT_ORIGIN, origin.putOff.at).allDay = origin.putOff.allDay;
}

/** A new time answers a one-off that is due. A repeat stays due, unless that very date has been taken out of it. */
function isAnsweredBy(origin: AtOrigin, was: Rule, rung: Occurrence, { now, zone }: Present): boolean {
  const { rule } = origin.content;
  const times = occurrencesOf(rule, zone);
  if (isSingle(was)) return times.after(now) !== undefined || origin.dueToday === true;
  if (origin.answersAfter === undefined || !('except' in rule)) return false;
  // An alarm after its entry's start cannot be told from that of a date which stays due.
  if (origin.answersAfter > 0 && rule.lead && Math.min(rule.lead.days, rule.lead.seconds) < 0) return false;
  const at = occurrencesOf(was, zone).upTo(rung.scheduledAt);
  if (at === undefined || at <= origin.answersAfter) return false;
  return occurrencesOf({ ...rule, except: [] }, zone).upTo(at) === at && times.upTo(at) !== at;
}

function dayIn(rule: Rule): string | undefined {
  return rule.kind === 'once' ? rule.day : undefined;
}

/** It changes nothing if the origin says no more than is stored. */
export function followOrigin(change: Change, origin: AtOrigin): 'unchanged' | undefined {
  const { reminder } = change;
  const was = { ...reminder };
  const { content, status } = origin;
  const hadRunOut = hasRunOut(change);
  recordHistory(change, origin);
  if (hadRunOut && (origin.updatesOnly || (origin.dueToday && dayIn(was.rule) === dayIn(content.rule)))) {
    if (change.occurrences.some(awaitsAnswer)) Object.assign(reminder, { title: content.title, text: content.text });
    return;
  }
  const asks = content.action === 'ask';
  // Whether it is an event says nothing of when or how it rings.
  const isSame = (Object.keys(content) as (keyof Content)[]).every(
    (field) => field === 'isEvent' || jsonEqual(was[field], content[field]),
  );
  const statusHere = was.awaitsReview ? 'active' : was.status;
  const isReinstated = was.ruleEnded && was.rule.kind !== 'someday' && status === 'active';
  if (isSame && !(asks ? was.neverReviewed && statusHere !== status : isReinstated))
    return origin.history?.length ? undefined : 'unchanged';

  missOwed(change, CHANGED_AT_ORIGIN);
  const isRetimed = !jsonEqual(content.rule, was.rule);
  const present = presentOf(change);
  const { rule: _, ...others } = content;
  retime(change, isRetimed ? content : others, (rung) => isAnsweredBy(origin, was.rule, rung, present));
  // Whether one that only notifies is on is for the user to say, once it is here.
  if (!asks && was.status === 'paused' && !was.needsNewTime && !was.awaitsReview) return;
  arm(change);
  if (asks) takeStatus(change, status);
  if (isRetimed || !hadRunOut) makeDueIfPassed(change, origin);
}

/** One that was called off is no longer due either. */
export function endAtOrigin(change: Change, isCalledOff: boolean): void {
  const { reminder } = change;
  missOwed(change, CHANGED_AT_ORIGIN);
  for (const one of change.occurrences) {
    if (isComing(one) && !one.ring) giveUp(change, one, 'skipped', worded('reminders.calledOff'));
    else if (isCalledOff && awaitsAnswer(one)) leaveUndone(one);
  }
  delete reminder.awaitsReview;
  Object.assign(reminder, { status: 'ended', ruleEnded: true, needsNewTime: false });
}
