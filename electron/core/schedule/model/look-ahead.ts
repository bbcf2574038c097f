// When a reminder will ring. The timer, Today, the month, the phone and the calendar export all ask here.

import { DAY, HOUR, SECOND, toIso } from '../../../../shared/instants.ts';
import { outsideHours, withinHours } from '../../../../shared/schedule/active-hours.ts';
import { withLead } from '../../../../shared/schedule/calendar/adjustments.ts';
import { instantOfWall, wallAt } from '../../../../shared/schedule/calendar/wall-time.ts';
import { occurrencesOf } from '../../../../shared/schedule/occurrences.ts';
import { type Alarm, hasWarnings, isLateAlarm, type Reminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay, type Occurrences, type Rule } from '../../../../shared/schedule/rule.ts';
import type { Circumstances } from './circumstances.ts';
import {
  awaitsAnswer,
  byRingTime,
  isComing,
  isOwn,
  newOccurrence,
  type Occurrence,
  type Stored,
} from './occurrence.ts';

const DAY_SECONDS = DAY / SECOND;
/** A rule with shorter gaps just keeps its pace when the zone changes. */
const SHORTEST_GAP_IN_TRAVEL = 4 * HOUR;

export interface LookAhead {
  /** The first time later than `instant` at which an occurrence rings. With no instant, the very first, which may be owed. */
  after(instant?: number): number | undefined;
  /** How many ring in `[from, to)`. */
  countBetween(from: number, to: number): number;
  /** The occurrence that rings then, whether or not it is stored. */
  at(ringsAt: number): Occurrence;
  /** The same for the rule's own times alone, without those that were settled or moved. */
  ownAfter(instant?: number): number | undefined;
  ownUpTo(instant: number): number | undefined;
  ownAt(instant: number): Occurrence;
  /** The stored ones that are coming, soonest first. */
  moved: Occurrence[];
}

/** One decision asks many times, and building a rule's times costs more than the answers. */
let latest: { rule: Rule; zone: string; times: Occurrences } | undefined;

/** What the rule gives, whatever has been done about it. */
export function ruleTimes({ rule, zone: fixed, activeHours }: Reminder, { deviceZone }: Circumstances): Occurrences {
  const zone = fixed ?? deviceZone;
  if (latest?.rule !== rule || latest.zone !== zone) latest = { rule, zone, times: occurrencesOf(rule, zone) };
  return activeHours ? withinHours(latest.times, activeHours, zone) : latest.times;
}

export function lookAhead({ reminder, occurrences }: Stored, circumstances: Circumstances): LookAhead {
  const { rule, armedIn } = reminder;
  const zone = reminder.zone ?? circumstances.deviceZone;
  const isPaused = reminder.status === 'paused';
  const times =
    isPaused || reminder.ruleEnded ? occurrencesOf({ kind: 'someday' }, zone) : ruleTimes(reminder, circumstances);
  // Nothing rings from before the reminder was made, whatever the clock says.
  const armedAt = Math.max(Date.parse(reminder.armedAt), Date.parse(reminder.createdAt));
  const moved = isPaused ? [] : occurrences.filter(isComing).sort(byRingTime);
  const recorded = occurrences.filter((one) => isOwn(one) && one.secondRing !== 'owed');

  const recordOf = (instant: number): Occurrence | undefined =>
    recorded.find(({ scheduledAt, lastAt }) => scheduledAt <= instant && instant <= lastAt);
  // After a flight west, the nine o'clock that has rung comes round again.
  const rangBeforeTravel = (instant: number): boolean =>
    zone !== armedIn &&
    recordOf(instantOfWall(wallAt(instant, zone), armedIn)) !== undefined &&
    (times.after(instant) ?? Infinity) - instant >= SHORTEST_GAP_IN_TRAVEL;

  const ownAfter = (instant = -Infinity): number | undefined => {
    let next = times.after(Math.max(instant, armedAt));
    while (next !== undefined && (recordOf(next) || rangBeforeTravel(next)))
      next = times.after(recordOf(next)?.lastAt ?? next);
    return next;
  };
  const ownUpTo = (instant: number): number | undefined => {
    let last = times.upTo(instant);
    while (last !== undefined && last > armedAt && (recordOf(last) || rangBeforeTravel(last)))
      last = times.upTo((recordOf(last)?.scheduledAt ?? last) - 1);
    return last !== undefined && last > armedAt ? last : undefined;
  };
  const ownAt = (instant: number): Occurrence =>
    occurrences.find((one) => one.scheduledAt === instant && isOwn(one)) ?? newOccurrence(instant, isAllDay(rule));
  const countOwn = (from: number, to: number): number => {
    const start = Math.max(from, armedAt + 1);
    return start < to ? times.countBetween(start, to) : 0;
  };

  return {
    moved,
    ownAfter,
    ownUpTo,
    ownAt,
    after(instant = -Infinity) {
      const own = ownAfter(instant);
      const other = moved.find(({ ringsAt }) => ringsAt > instant)?.ringsAt;
      return own === undefined || other === undefined ? (own ?? other) : Math.min(own, other);
    },
    countBetween(from, to) {
      let count = countOwn(from, to);
      for (const { scheduledAt, lastAt } of recorded)
        count -= countOwn(Math.max(from, scheduledAt), Math.min(to, lastAt + 1));
      const others = new Set(moved.map(({ ringsAt }) => ringsAt));
      return count + [...others].filter((at) => at >= from && at < to && ownAfter(at - 1) !== at).length;
    },
    at: (ringsAt) => moved.findLast((one) => one.ringsAt === ringsAt) ?? ownAt(ringsAt),
  };
}

/** The same for a paused reminder, as if it were resumed now. */
export function lookAheadIfResumed({ reminder, occurrences }: Stored, circumstances: Circumstances): LookAhead {
  const resumed = reminder.status === 'paused' && { status: 'active' as const, armedAt: toIso(circumstances.now) };
  return lookAhead({ reminder: { ...reminder, ...resumed }, occurrences }, circumstances);
}

type Warning = { at: number; of: number };

function alarmAfter(alarm: Alarm, ahead: LookAhead, zone: string, after: number): Warning | undefined {
  if ('at' in alarm) {
    const at = Date.parse(alarm.at);
    const of = at > after ? ahead.after(at) : undefined;
    return of === undefined ? undefined : { at, of };
  }
  const instant = Math.max(after, alarm.dismissedUpTo ? Date.parse(alarm.dismissedUpTo) : after);
  const slackForClockChange = alarm.days > 0 ? 2 * HOUR : 0;
  let of = ahead.after(instant + alarm.days * DAY + alarm.seconds * SECOND - slackForClockChange - 1);
  for (; of !== undefined; of = ahead.after(of)) {
    const at = withLead(of, alarm, zone);
    if (at > instant && !awaitsAnswer(ahead.at(of))) return { at, of };
  }
  return undefined;
}

/** The first warning later than `instant`, and the ring that it warns of. A snooze has none. */
export function warningAfter(
  reminder: Reminder,
  ahead: LookAhead,
  circumstances: Circumstances,
  instant: number = Date.parse(reminder.warnedUpTo ?? reminder.createdAt),
): Warning | undefined {
  if (!hasWarnings(reminder)) return undefined;
  const { warnSeconds, alarms = [] } = reminder;
  const own = warnSeconds ? [{ days: Math.floor(warnSeconds / DAY_SECONDS), seconds: warnSeconds % DAY_SECONDS }] : [];
  // There may be a thousand at set times, and only the next of them matters.
  const [fixed] = alarms.flatMap((alarm) => ('at' in alarm && Date.parse(alarm.at) > instant ? alarm.at : [])).sort();
  return [
    ...own,
    ...alarms.filter((alarm) => 'days' in alarm && !isLateAlarm(alarm)),
    ...(fixed ? [{ at: fixed }] : []),
  ]
    .flatMap((alarm) => alarmAfter(alarm, ahead, reminder.zone ?? circumstances.deviceZone, instant) ?? [])
    .sort((left, right) => left.at - right.at)[0];
}

export function outsideQuietHours(instant: number, { quietHours, deviceZone }: Circumstances): number {
  return quietHours ? outsideHours(instant, quietHours, deviceZone) : instant;
}

/** When an occurrence that fell due at `dueAt` rings again after `instant`: as a nag, or for a late alarm. Infinite if never. */
export function nagAfter(
  { nagSeconds, alarms = [] }: Reminder,
  dueAt: number,
  instant: number,
  circumstances: Circumstances,
): number {
  const late = alarms.filter(isLateAlarm).flatMap(({ seconds, dismissedUpTo }) => {
    const at = dueAt - seconds * SECOND;
    return at <= instant || at <= Date.parse(dismissedUpTo ?? '') ? [] : at;
  });
  return Math.min(nagSeconds ? outsideQuietHours(instant + nagSeconds * SECOND, circumstances) : Infinity, ...late);
}
