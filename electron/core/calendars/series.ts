// The dates of an entry, before any alarm is applied to them.
import { DAY, SECOND } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { dayOf, formatDay, formatWall, resolveMoment, wallAt } from '../../../shared/schedule/calendar/wall-time.ts';
import { firstOccurrences, occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { buildRecurrence, parseCalendarMoment } from '../../../shared/schedule/parse-rrule.ts';
import { joinRrule, type RruleParts } from '../../../shared/schedule/rrule-parts.ts';
import { invalidRule, LARGEST_COUNT, type RepeatingRule } from '../../../shared/schedule/rule.ts';
import { type Component, lineOf, linesOf } from './components.ts';
import { DEFINED_YEARS } from './defined-zones.ts';
import { type Length, NO_LENGTH } from './durations.ts';
import {
  atWall,
  dayMeant,
  instantOf,
  isDay,
  occurrenceNamed,
  type Setting,
  type Stamp,
  stampsOf,
  wallLike,
  wallOf,
} from './stamps.ts';
import { isSameRrule, tidyRrule } from './tidy-rrule.ts';

const MOST_LISTED = 1000;

export interface Series {
  start: Stamp;
  /** The start's zone, or else the device's. */
  zone: string;
  /** It has COUNT or UNTIL, but not both. */
  recurrence?: RruleParts;
  /** Those that the recurrence does not give. With no recurrence, the start is one of them. */
  dates: Stamp[];
  left: Stamp[];
  /** How much later than all of these the entry is, once it has been moved from some date on. */
  delay: Length;
  /** How far such a move has shifted the times above from those that a RECURRENCE-ID names. */
  wallShift?: number;
}

export function singleDate(start: Stamp, { deviceZone }: Setting): Series {
  return { start, zone: start.zone ?? deviceZone, dates: [start], left: [], delay: NO_LENGTH };
}

export function ruleOf({ start, zone }: Series, recurrence: RruleParts, wallShift = 0): RepeatingRule {
  return buildRecurrence(joinRrule(recurrence), wallOf(start) + wallShift, zone);
}

export function namesHours(recurrence: RruleParts = {}): boolean {
  return /HOUR|MINUTE|SECONDLY/.test(joinRrule(recurrence));
}

/** The wall time after which the recurrence gives nothing. */
function lastWall(series: Series, recurrence: RruleParts): number {
  const { until } = ruleOf(series, recurrence);
  return until ? wallAt(resolveMoment(until, series.zone), series.zone) : Infinity;
}

function withLastWall({ start }: Series, { COUNT: _, UNTIL: __, ...endless }: RruleParts, wall: number): RruleParts {
  if (wall === Infinity) return endless;
  return { ...endless, UNTIL: (isDay(start) ? formatDay(dayOf(wall)) : formatWall(wall)).replace(/[-:]/g, '') };
}

/** The entry's one RRULE, however often it is written. */
export function rruleOf(entry: Component): RruleParts | undefined {
  const [rule, ...others] = linesOf(entry, 'RRULE').map(({ value }) => tidyRrule(value));
  if (lineOf(entry, 'EXRULE') || (rule && others.some((other) => !isSameRrule(rule, other))))
    throw invalidRule(worded('calendars.severalRules'));
  return rule;
}

function withOneEnd(series: Series, rule: RruleParts): RruleParts {
  const { COUNT, UNTIL, ...endless } = rule;
  if (!UNTIL) return rule;
  // An all-day series ends on a day, whatever time of it a writer has put in UNTIL.
  const until = isDay(series.start) ? dayMeant(parseCalendarMoment(UNTIL), series.zone).replaceAll('-', '') : UNTIL;
  const counted = { ...endless, COUNT };
  const dated = { ...endless, UNTIL: until };
  const countEndsFirst = Number(COUNT) <= LARGEST_COUNT && lastWall(series, counted) < lastWall(series, dated);
  return countEndsFirst ? counted : dated;
}

/** A reminder can follow only a real zone's clock, so a series in any other is written out. */
function listedDates(series: Series, recurrence: RruleParts, { now, note }: Setting): Stamp[] {
  const { start } = series;
  const until = recurrence.UNTIL?.endsWith('Z') && { moment: parseCalendarMoment(recurrence.UNTIL), zone: 'UTC' };
  const inWalls = until ? withLastWall(series, recurrence, wallLike(until, start, 'UTC')) : recurrence;
  const occurrences = occurrencesOf(ruleOf({ ...series, zone: 'UTC' }, inWalls), 'UTC');
  const horizon = Date.UTC(new Date(now).getUTCFullYear() + DEFINED_YEARS, 0);
  // From its start where that fits, so that importing it again changes nothing.
  const fits = occurrences.countBetween(wallOf(start), horizon) <= MOST_LISTED;
  const after = fits ? wallOf(start) - 1 : now + (start.defined?.offsetAt(now) ?? 0);
  const count = Math.min(MOST_LISTED, occurrences.countBetween(after + 1, horizon));
  const walls = firstOccurrences(occurrences, after, count);
  const last = walls.at(-1);
  if (last !== undefined && occurrences.after(last) !== undefined)
    note(worded('calendars.listedUntil', { day: formatDay(dayOf(last)) }));
  return walls.map((wall) => atWall(start, wall));
}

/** The same occurrences, as the series itself would write them. */
function named({ start, zone, recurrence, dates }: Series, stamps: Stamp[]): Stamp[] {
  const timeOf = (stamp: Stamp): number => wallLike(stamp, start, zone) % DAY;
  const oncePerDay = isDay(start) || (!namesHours(recurrence) && dates.every((date) => timeOf(date) === timeOf(start)));
  return stamps.map((stamp) => {
    const name = oncePerDay ? occurrenceNamed(stamp, start, zone) : stamp;
    return start.defined && !name.zone && !isDay(name) ? atWall(start, wallOf(name)) : name;
  });
}

export function readSeries(entry: Component, start: Stamp, setting: Setting): Series {
  const series = singleDate(start, setting);
  const rule = rruleOf(entry);
  const added = stampsOf(entry, 'RDATE', setting).map((date) => {
    if (isDay(start)) return occurrenceNamed(date, start, series.zone);
    if (isDay(date)) return atWall(start, wallOf(date) + wallOf(start) - dayOf(wallOf(start)) * DAY);
    return date.zone ? date : atWall(start, wallOf(date));
  });
  const recurrence = rule && withOneEnd(series, rule);
  if (!recurrence) series.dates = [start, ...added];
  else if (start.defined && ruleOf(series, recurrence).kind !== 'interval')
    series.dates = [...listedDates(series, recurrence, setting), ...added];
  else {
    const given = added.length > 0 ? occurrencesOf(ruleOf(series, recurrence), series.zone) : undefined;
    const isGiven = (at: number): boolean => given?.after(at - 1) === at;
    series.recurrence = recurrence;
    series.dates = added.filter((date) => !isGiven(instantOf(date, series.zone)));
  }
  return without(series, stampsOf(entry, 'EXDATE', setting));
}

export function without(series: Series, stamps: Stamp[]): Series {
  const { start, zone } = series;
  const left = named(series, stamps);
  const instants = new Set(left.map((stamp) => instantOf(stamp, zone)));
  const days = new Set(left.filter(isDay).map((stamp) => dayOf(wallOf(stamp))));
  const dates = series.dates.filter(
    (date) => !instants.has(instantOf(date, zone)) && !days.has(dayOf(wallLike(date, start, zone))),
  );
  return { ...series, dates, left: [...series.left, ...left] };
}

function instantIn(series: Series, stamp: Stamp): number {
  return instantOf(named(series, [stamp])[0] as Stamp, series.zone);
}

/** The series up to the first of these occurrences, which is no longer part of it. */
export function endedBefore(series: Series, stamps: Stamp[]): Series {
  if (stamps.length === 0) return series;
  const { zone, recurrence } = series;
  const end = Math.min(...stamps.map((stamp) => instantIn(series, stamp)));
  const dates = series.dates.filter((date) => instantOf(date, zone) < end);
  if (!recurrence) return { ...series, dates };
  const last = Math.min(lastWall(series, recurrence), wallAt(end, zone) - SECOND);
  return { ...series, dates, recurrence: withLastWall(series, recurrence, last) };
}

/** The series from the occurrence `from` on, with each date moved as that one is moved to `to`. */
export function movedFrom(series: Series, from: Stamp, to: Stamp): Series {
  const { start, zone, recurrence } = series;
  const fromWall = wallLike(named(series, [from])[0] as Stamp, start, zone);
  const toWall = wallLike(to, start, zone);
  const days = dayOf(toWall) - dayOf(fromWall);
  const timeMoved = toWall - fromWall - days * DAY;
  // A rule that names its days or hours would not follow its start, so those are moved by a delay.
  const wallShift = namesHours(recurrence) ? 0 : timeMoved;
  const moved = (stamp: Stamp): Stamp => (isDay(stamp) ? stamp : atWall(stamp, wallOf(stamp) + wallShift));
  const first = atWall(start, fromWall);
  const begins = instantOf(first, zone);
  return {
    start: moved(first),
    zone,
    ...(recurrence && { recurrence: withLastWall(series, recurrence, lastWall(series, recurrence) + wallShift) }),
    dates: series.dates.filter((date) => instantOf(date, zone) >= begins).map(moved),
    left: series.left.map(moved),
    delay: { days, seconds: (timeMoved - wallShift) / SECOND },
    wallShift,
  };
}
