// What a reminder does when the zone, the usual hour or the clock changes under it.

import { DAY, HOUR, MINUTE, SECOND, toIso } from '../../../../shared/instants.ts';
import { formatDay } from '../../../../shared/schedule/calendar/wall-time.ts';
import { atUsualTime, dayAt, instantAt, timeAt } from '../../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../../shared/schedule/occurrences.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Rule } from '../../../../shared/schedule/rule.ts';
import { carryingOver } from './carry-over.ts';
import { type Change, forget, keepPart, nagFrom, presentOf, refresh, warnFromNow } from './change.ts';
import { outsideQuietHours } from './look-ahead.ts';
import { isComing, isOwn, type Occurrence } from './occurrence.ts';

/** Smaller steps back are ordinary corrections, and hold nothing up for long. */
export const CLOCK_SET_BACK = MINUTE;
/** A wrong zone or a correction repeats nothing. After a longer step back, the clock may have been days ahead. */
const REPEATS_NOTHING = 12 * HOUR;
/** A clock that shows a time this long before a reminder was made is taken to be behind, and the reminder is left alone. */
export const PLAINLY_BEHIND = 400 * DAY;

/** A day that has rung does not ring again at a later usual hour. */
function ruleAtUsualHour(change: Change): Rule {
  const present = presentOf(change);
  const rule = atUsualTime(change.reminder.rule, present);
  if (rule === change.reminder.rule || (rule.kind !== 'calendar' && rule.kind !== 'rrule')) return rule;
  const { now, zone } = present;
  const today = dayAt(now, zone);
  const hasHadToday = change.occurrences.some(
    (one) => isOwn(one) && one.scheduledAt <= now && dayAt(one.lastAt, zone) === today,
  );
  const start = hasHadToday && occurrencesOf(rule, zone).after(instantAt(today + 1, 0, zone) - 1);
  const hour = rule.start.slice('YYYY-MM-DD'.length);
  return start ? { ...rule, start: formatDay(dayAt(start, zone)) + hour } : rule;
}

/** After a change of the device's zone, the zone data, or the usual or quiet hours. */
export function followSettings(change: Change, deviceZoneBefore: string | undefined): void {
  const { reminder } = change;
  const rule = ruleAtUsualHour(change);
  const zoneBefore = reminder.zone ?? deviceZoneBefore ?? reminder.armedIn;
  const { zone, usualTime } = presentOf(change);
  const isStaleDay = (one: Occurrence): boolean =>
    isComing(one) && one.allDay && timeAt(one.ringsAt, zone) !== usualTime;
  if (change.occurrences.length === 0) reminder.rule = rule;
  else if (rule !== reminder.rule || zoneBefore !== zone || change.occurrences.some(isStaleDay))
    carryingOver(change, zoneBefore, () => Object.assign(reminder, { rule }));
  if (reminder.nagSeconds && reminder.nagAt && Date.parse(reminder.nagAt) > change.now) {
    const sooner = Math.min(Date.parse(reminder.nagAt), change.now + reminder.nagSeconds * SECOND);
    reminder.nagAt = toIso(outsideQuietHours(sooner, change));
  }
}

export function isArmedAhead({ armedAt, createdAt }: Reminder, now: number): boolean {
  return Date.parse(armedAt) > now + CLOCK_SET_BACK && Date.parse(createdAt) < now + PLAINLY_BEHIND;
}

/** What was only recorded as missed lies ahead again. After a long step back, so does what was delivered. */
export function followClockBack(change: Change): void {
  const { reminder, now, isArchived } = change;
  const isOff = reminder.status === 'paused' || reminder.ruleEnded || isArchived;
  const isLongStep = Math.max(Date.parse(reminder.armedAt), change.clockLastSeen) - now > REPEATS_NOTHING;
  let owedAfter = now;
  for (const one of change.occurrences) {
    const isMoved = one.ringsAt !== one.scheduledAt;
    if (one.outcome === 'missed' && isOwn(one) && !isMoved && one.lastAt > now) {
      forget(change, one);
      // Those that are still in the past become owed again, so the latest is delivered late.
      if (isOff) keepPart(change, one, -Infinity, now);
      else owedAfter = Math.min(owedAfter, one.scheduledAt - 1);
    } else if (isMoved) {
      const cameEarly =
        one.ringsAt > now && (one.outcome === 'missed' || (isLongStep && one.state === 'due' && !one.run));
      if (cameEarly && !isArchived) one.state = 'ahead';
      if (cameEarly && !isArchived && !one.ring) delete one.outcome;
    } else if (isLongStep && isOwn(one) && one.outcome && one.outcome !== 'missed' && one.recordedAt > now) {
      // What the user settled ahead of its time was not the clock's doing.
      if (one.scheduledAt > one.recordedAt) continue;
      one.secondRing = 'owed';
      if (!isOff) owedAfter = Math.min(owedAfter, one.scheduledAt - 1);
    }
  }
  reminder.armedAt = toIso(owedAfter);
  if (isArchived && reminder.status === 'ended') reminder.ruleEnded = true;
  if (isLongStep) warnFromNow(change);
  nagFrom(change);
  refresh(change);
}
