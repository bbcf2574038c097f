// Snoozing and postponing are one act: they move the time at which an occurrence rings, and never the rule.

import { toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { dayOf, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt, timeAt } from '../../../../shared/schedule/day-rules.ts';
import { WARNING } from '../../../../shared/schedule/reminder.ts';
import {
  hasNoTime,
  invalidRule,
  isAllDay,
  isSingle,
  type OnceRule,
  type Rule,
} from '../../../../shared/schedule/rule.ts';
import { instantInWords } from '../../../../shared/schedule/wording.ts';
import { ahead, type Change, warnFromNow, wrongStatus } from './change.ts';
import type { Circumstances } from './circumstances.ts';
import { deliver, makeDue } from './deliver.ts';
import { findOpen, firstComing, firstPending } from './done.ts';
import { edit } from './edit.ts';
import { moveTo, type NewTime, noteSnooze } from './move.ts';
import { byRingTime, newOccurrence, type Occurrence } from './occurrence.ts';
import { viewOf } from './view.ts';

export interface Postponement {
  occurrenceId?: string | undefined;
  /** The time as it was read: one time, a day, or none. */
  to: Rule;
  /** Only for what has rung. A day alone then means its usual hour. */
  isSnooze?: boolean | undefined;
  /** A day alone does not keep the hour. */
  dropsHour?: boolean | undefined;
}

function requireOneTime(rule: Rule): OnceRule {
  if (rule.kind !== 'once') throw invalidRule(worded('reminders.snoozeOneTime'));
  return rule;
}

export function requireOneTimeAhead({ now, deviceZone }: Circumstances, rule: Rule): OnceRule {
  const once = requireOneTime(rule);
  if (Date.parse(once.at) > now) return once;
  throw invalidRule(worded('times.pastNow', { text: once.day ?? once.at, date: instantInWords(now, deviceZone) }));
}

/** A day alone keeps the hour, unless the rule rings later on that day: then it is that ring. */
function newTimeFor(change: Change, occurrence: Occurrence, { at, day }: OnceRule, dropsHour = false): NewTime {
  const { deviceZone: zone } = change;
  if (!day) return { at: Date.parse(at), allDay: false };
  const date = dayOf(parseWall(day));
  const { ringsAt } = occurrence;
  const allDay = dropsHour || occurrence.allDay;
  const kept = allDay ? Date.parse(at) : instantAt(date, timeAt(ringsAt, zone), zone);
  const own =
    occurrence.run || isSingle(change.reminder.rule) ? undefined : ahead(change).ownAfter(instantAt(date, 0, zone) - 1);
  const isLaterThatDay =
    own !== undefined && (dropsHour || own > kept) && dayAt(own, zone) === date && (occurrence.ring || own > ringsAt);
  return isLaterThatDay ? { at: own, allDay: isAllDay(change.reminder.rule) } : { at: kept, allDay };
}

/** Put off until its occurrence or later, it has nothing left to say. */
function snoozeWarning(change: Change, to: Rule): void {
  const { reminder } = change;
  const { warning } = reminder;
  const { at } = requireOneTimeAhead(change, to);
  if (warning && at < warning.of) reminder.warning = { ...warning, state: 'snoozed', ringsAt: at };
  else delete reminder.warning;
}

/** For a reminder with one time or none, that has no occurrence to move. */
function giveTime(change: Change, to: Rule): void {
  const { rule, status } = change.reminder;
  const isDone = status === 'ended' && viewOf(change, change.now).state === 'done';
  if (!isSingle(rule) || isDone) throw wrongStatus(change.reminder, 'reminders.nothingToPostpone');
  if (change.reminder.waiting) throw invalidRule(worded('waits.noTimeToPutOff', { title: change.reminder.title }));
  if (hasNoTime(to)) return void edit(change, { rule: to });
  const once = requireOneTime(to);
  const kept = hasNoTime(rule)
    ? undefined
    : newTimeFor(change, newOccurrence(Date.parse(rule.at), isAllDay(rule)), once);
  const timed = kept && !kept.allDay && kept.at > change.now ? ({ kind: 'once', at: toIso(kept.at) } as const) : once;
  edit(change, { rule: rule.kind === 'after-done' ? { ...rule, at: timed.at } : timed });
}

export function postpone(change: Change, { occurrenceId, to, isSnooze, dropsHour }: Postponement): void {
  const { reminder, now } = change;
  const pending = occurrenceId === undefined ? firstPending(change) : findOpen(change, occurrenceId);
  if (occurrenceId === WARNING || (occurrenceId === undefined && !pending && reminder.warning))
    return void snoozeWarning(change, to);
  if (occurrenceId !== undefined && !pending) return;
  const rung = change.occurrences.filter((one) => one.ring && !one.joinedTo).sort(byRingTime);
  const occurrence = pending ?? (isSnooze ? rung.at(-1) : firstComing(change));
  if (isSnooze && !occurrence) throw wrongStatus(reminder, 'reminders.notBeenDue');
  if (!occurrence || (hasNoTime(to) && isSingle(reminder.rule) && !isSnooze)) return void giveTime(change, to);

  const once = isSnooze ? requireOneTimeAhead(change, to) : requireOneTime(to);
  let time = isSnooze
    ? { at: Date.parse(once.at), allDay: isAllDay(once) }
    : newTimeFor(change, occurrence, once, dropsHour);
  if (time.at === occurrence.ringsAt && time.allDay === occurrence.allDay) return;
  // Moved to today after its hour, one that has not rung is for the rest of the day.
  if (time.at <= now && !occurrence.ring) time = { at: Date.parse(once.at), allDay: true };

  if (time.at <= now && occurrence.ring) {
    Object.assign(occurrence, { ringsAt: time.at, allDay: time.allDay });
    return void makeDue(change, occurrence);
  }
  if (reminder.status === 'paused') throw wrongStatus(reminder, 'reminders.pausedNothingRings');
  if (occurrence.ring) noteSnooze(occurrence, time.at);
  const moved = moveTo(change, occurrence, time);
  if (time.at <= now) deliver(change, moved, { silent: true });
  warnFromNow(change);
}
