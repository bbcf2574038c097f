// What was done to single occurrences stays with their days when the rule's times change.

import { toIso } from '../../../../shared/instants.ts';
import { instantOfWall, wallAt } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt, timeAt } from '../../../../shared/schedule/day-rules.ts';
import { followsWallClock, isAllDay, type Occurrences } from '../../../../shared/schedule/rule.ts';
import { type Change, presentOf, release } from './change.ts';
import { ruleTimes } from './look-ahead.ts';
import { moveTo, unjoin } from './move.ts';
import { isComing, isOwn, type Occurrence } from './occurrence.ts';

/** A rule's times, and the zone in which their days are counted. */
interface Timing {
  times: Occurrences;
  zone: string;
}

const MOST_TIMES_A_DAY = 24;

function timesOn({ times, zone }: Timing, day: number): number[] {
  const end = instantAt(day + 1, 0, zone);
  const found: number[] = [];
  let at = times.after(instantAt(day, 0, zone) - 1);
  for (; at !== undefined && at < end && found.length <= MOST_TIMES_A_DAY; at = times.after(at)) found.push(at);
  return found;
}

/** The time that takes the place of `instant`: the same on the clock, or else the one time of its day that is new. */
function counterpart(instant: number, before: Timing, after: Timing): number | undefined {
  const sameOnClock = before.zone === after.zone ? instant : instantOfWall(wallAt(instant, before.zone), after.zone);
  const same = [sameOnClock, instant].find((at) => after.times.after(at - 1) === at);
  if (same !== undefined) return same;
  const day = dayAt(instant, before.zone);
  const old = timesOn(before, day);
  const fresh = timesOn(after, day);
  const added = fresh.filter((at) => !old.includes(at));
  return old.length === fresh.length && added.length === 1 ? added[0] : undefined;
}

/** Seconds after midnight, if it rings only once on its days. */
function soleHour(timing: Timing, now: number): number | undefined {
  const at = timing.times.after(now) ?? timing.times.upTo(now);
  return at !== undefined && timesOn(timing, dayAt(at, timing.zone)).length === 1 ? timeAt(at, timing.zone) : undefined;
}

/** One that was put off to another day, and kept its hour, follows that hour. */
function followHour(change: Change, occurrence: Occurrence, before: Timing, after: Timing): void {
  const { now, usualTime, reminder } = change;
  const keptHour = followsWallClock(reminder.rule) && timeAt(occurrence.ringsAt, before.zone) === soleHour(before, now);
  const hour = keptHour ? soleHour(after, now) : occurrence.allDay ? usualTime : undefined;
  const at = hour === undefined ? now : instantAt(dayAt(occurrence.ringsAt, before.zone), hour, after.zone);
  if (at <= now || occurrence.ringsAt <= now) return;
  occurrence.ringsAt = at;
  if (keptHour) occurrence.allDay = isAllDay(reminder.rule);
}

/** Runs `retime`, which changes the reminder's times. Until then they were counted in `zoneBefore`. */
export function carryingOver(change: Change, zoneBefore: string, retime: () => void): void {
  const { now, reminder } = change;
  const was = { ...reminder, zone: zoneBefore };
  const before = { times: ruleTimes(was, change), zone: zoneBefore };
  const rejoin: Occurrence[] = [];
  for (const last of change.occurrences.filter((one) => one.joined && isComing(one))) {
    const first = unjoin(change, last);
    if (first === last) continue;
    rejoin.push(first);
    Object.assign(first, { ringsAt: last.ringsAt, allDay: last.allDay });
  }

  retime();

  const touched = change.occurrences.filter((one) => isComing(one) || (isOwn(one) && one.scheduledAt > now));
  if (touched.length === 0) return;
  const after = { times: ruleTimes(reminder, change), zone: presentOf(change).zone };
  for (const one of touched) {
    if (isComing(one)) followHour(change, one, before, after);
    if (!isOwn(one) || one.scheduledAt <= now || one.secondRing || one.count > 1) continue;
    const at = counterpart(one.scheduledAt, before, after);
    if (at === one.scheduledAt) continue;
    if (at === undefined || change.occurrences.some(({ id }) => id === toIso(at))) release(change, one);
    else
      Object.assign(one, one.ringsAt === one.scheduledAt && { ringsAt: at }, {
        id: toIso(at),
        scheduledAt: at,
        lastAt: at,
      });
  }
  for (const first of rejoin) {
    if (!change.occurrences.includes(first) || !isComing(first)) continue;
    const to = { at: first.ringsAt, allDay: first.allDay };
    first.ringsAt = Math.min(first.scheduledAt, to.at);
    moveTo(change, first, to, first.movedAt);
  }
}
