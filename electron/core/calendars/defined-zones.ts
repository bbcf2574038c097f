import ICAL from 'ical.js';
import { DAY, MINUTE, toIso } from '../../../shared/instants.ts';
import { formatWall, parseWall } from '../../../shared/schedule/calendar/wall-time.ts';
import { parseCalendarMoment } from '../../../shared/schedule/parse-rrule.ts';
import { joinRrule } from '../../../shared/schedule/rrule-parts.ts';
import { type Component, linesOf, textOf } from './components.ts';
import { tidyRrule } from './tidy-rrule.ts';

/** The clock of a VTIMEZONE. Offsets are in milliseconds. */
export interface DefinedZone {
  offsetAt(instant: number): number;
  /** A time that the clocks skip or repeat has the offset from before the change. */
  offsetOfWall(wall: number): number;
}

/** How far ahead a definition's rules are worked out. */
export const DEFINED_YEARS = 30;

/** The name of the zone that always has this offset: "+02:20". */
export function fixedZone(offset: number): string {
  return `${offset < 0 ? '-' : '+'}${toIso(Math.abs(offset)).slice(11, 16)}`;
}

function offsetIn(text: string): number {
  const [, sign, hours, minutes = 0] = /^([+-]?)([01]?\d):?([0-5]\d)?(?::?\d\d)?$/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** The wall times at which a STANDARD or DAYLIGHT part begins. `before` is the offset that they are in. */
function onsetsOf(part: Component, before: number, horizon: number): number[] {
  const wallIn = (text: string): number => {
    const moment = parseCalendarMoment(text);
    return parseWall(moment.slice(0, 19)) + (moment.endsWith('Z') ? before : 0);
  };
  const start = wallIn(textOf(part, 'DTSTART') || '16010101');
  const onsets = [start, ...linesOf(part, 'RDATE').flatMap(({ value }) => value.split(',').map(wallIn))];
  const { UNTIL, ...rule } = tidyRrule(textOf(part, 'RRULE'));
  if (!rule.FREQ) return onsets;
  if (rule.FREQ !== 'YEARLY') throw new RangeError('Clocks change by yearly rules.');
  const last = Math.min(horizon, UNTIL ? wallIn(UNTIL) : horizon);
  const times = ICAL.Recur.fromString(joinRrule(rule)).iterator(ICAL.Time.fromDateTimeString(formatWall(start)));
  for (let time = times.next(); time && parseWall(time.toString()) <= last; time = times.next())
    onsets.push(parseWall(time.toString()));
  return onsets;
}

/** Nothing if the definition cannot be read whole: half of its rules would give wrong times. */
export function readDefinedZone({ children }: Component, now: number): DefinedZone | undefined {
  try {
    const changes = children
      .filter(({ type }) => type === 'STANDARD' || type === 'DAYLIGHT')
      .flatMap((part) => {
        const after = offsetIn(textOf(part, 'TZOFFSETTO'));
        const before = offsetIn(textOf(part, 'TZOFFSETFROM') || textOf(part, 'TZOFFSETTO'));
        const onsets = onsetsOf(part, before, now + (DEFINED_YEARS + 1) * 366 * DAY);
        return onsets.map((wall) => ({ at: wall - before, before, after }));
      })
      .sort((left, right) => left.at - right.at);
    const [first] = changes;
    if (!first || changes.some(({ before, after }) => Number.isNaN(before + after))) return undefined;
    return {
      offsetAt: (instant) => changes.findLast(({ at }) => at <= instant)?.after ?? first.before,
      offsetOfWall: (wall) =>
        changes.findLast(({ at, before, after }) => at + Math.max(before, after) <= wall)?.after ?? first.before,
    };
  } catch {
    return undefined;
  }
}
