import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import {
  dayOf,
  formatDay,
  formatWall,
  instantOfWall,
  parseWall,
  wallAt,
} from '../../../shared/schedule/calendar/wall-time.ts';
import { parseCalendarMoment } from '../../../shared/schedule/parse-rrule.ts';
import { excerpt } from '../../../shared/text.ts';
import { type Component, type Line, linesOf, parameterOf } from './components.ts';
import { type DefinedZone, fixedZone } from './defined-zones.ts';

/** What reading one entry needs. */
export interface Setting {
  /** Seconds after midnight at which a whole day reminds. */
  usualTime: number;
  now: number;
  deviceZone: string;
  /** The calendar's X-WR-TIMEZONE, or an empty string. */
  calendarTzid: string;
  zoneOf(tzid: string): string | DefinedZone;
  /** Tells the user that the entry was not read exactly as it is written. */
  note(wording: Wording): void;
}

export interface Stamp {
  /** A day, a wall time or an instant. */
  moment: string;
  zone: string | undefined;
  /** A zone that only the file knows. `zone` is then its offset at this moment. */
  defined?: DefinedZone;
}

function inZone(moment: string, zone: string | DefinedZone | undefined): Stamp {
  if (typeof zone !== 'object') return { moment, zone };
  return { moment, zone: fixedZone(zone.offsetOfWall(parseWall(moment))), defined: zone };
}

export function stampOf(line: Line, { zoneOf }: Pick<Setting, 'zoneOf'>): Stamp {
  // Of a period or a list, the first time counts.
  const [text = ''] = line.value.split(/[/,]/);
  const moment = parseCalendarMoment(text.replace(/(?<=^\d{8})Z$|\.\d+(?=Z?$)/i, ''));
  if (moment.endsWith('Z')) return { moment, zone: 'UTC' };
  const tzid = parameterOf(line, 'TZID');
  return inZone(moment, tzid && moment.includes('T') ? zoneOf(tzid) : undefined);
}

export function leftOut(text: string): Wording {
  return worded('calendars.lineLeftOut', { text: excerpt(text, 80) });
}

/** Every value of these lines. One that cannot be read is noted, and costs no other. */
export function stampsOf(entry: Component, name: string, setting: Setting): Stamp[] {
  return linesOf(entry, name).flatMap((line) =>
    line.value.split(',').flatMap((value) => {
      try {
        return value.trim() ? stampOf({ ...line, value }, setting) : [];
      } catch {
        setting.note(leftOut(`${name}${line.parameters}:${value}`));
        return [];
      }
    }),
  );
}

/** A time that has no zone takes the calendar's. A whole day stays the user's own day. */
export function inCalendarZone(stamp: Stamp, { calendarTzid, zoneOf, note }: Setting): Stamp {
  if (stamp.zone || isDay(stamp) || !calendarTzid) return stamp;
  try {
    return inZone(stamp.moment, zoneOf(calendarTzid));
  } catch {
    note(worded('calendars.unknownCalendarZone', { zone: calendarTzid }));
    return stamp;
  }
}

/** The stamp of another wall time in the same zone. */
export function atWall(stamp: Stamp, wall: number): Stamp {
  if (isDay(stamp)) return { moment: formatDay(dayOf(wall)), zone: undefined };
  if (stamp.moment.endsWith('Z')) return { moment: toIso(wall), zone: 'UTC' };
  return inZone(formatWall(wall), stamp.defined ?? stamp.zone);
}

/** What the clock of `other` shows at this stamp. */
export function wallLike(stamp: Stamp, other: Stamp, floatingZone: string): number {
  if (!stamp.zone) return wallOf(stamp);
  const instant = instantOf(stamp, floatingZone);
  return other.defined ? instant + other.defined.offsetAt(instant) : wallAt(instant, other.zone ?? floatingZone);
}

export function wallOf({ moment }: Stamp): number {
  return parseWall(moment.slice(0, 19));
}

export function instantOf(stamp: Stamp, floatingZone: string): number {
  return instantOfWall(wallOf(stamp), stamp.zone ?? floatingZone);
}

export function isDay({ moment }: Stamp): boolean {
  return !moment.includes('T');
}

/** The day that a moment of an all-day series stands for. Writers give their own day's first or last second, in UTC. */
export function dayMeant(moment: string, zone: string): string {
  if (!moment.endsWith('Z')) return moment.slice(0, 10);
  const endsDay = moment.includes('59:59');
  const instant = Date.parse(moment) + (endsDay ? SECOND : 0);
  const wall = wallAt(instant, zone);
  const nearestMidnight = wall % DAY === 0 ? dayOf(wall) : Math.ceil(instant / DAY - 0.5);
  return formatDay(nearestMidnight - Number(endsDay));
}

/** The occurrence that a stamp names in a series that has at most one a day. Some writers give only its midnight. */
export function occurrenceNamed(stamp: Stamp, start: Stamp, zone: string): Stamp {
  if (isDay(start)) return { moment: dayMeant(stamp.moment, zone), zone: undefined };
  const wall = wallLike(stamp, start, zone);
  if (wall % DAY !== 0) return stamp;
  return { moment: formatWall(wall + wallOf(start) - dayOf(wallOf(start)) * DAY), zone: undefined };
}
