import { DAY, SECOND } from '../../../shared/instants.ts';
import {
  dayOf,
  formatDay,
  formatWall,
  instantOfWall,
  parseWall,
  wallAt,
} from '../../../shared/schedule/calendar/wall-time.ts';
import { parseCalendarMoment } from '../../../shared/schedule/parse-rrule.ts';

export interface Setting {
  /** Seconds after midnight at which a whole day reminds. */
  usualTime: number;
  now: number;
  deviceZone: string;
  zoneOf(tzid: string): string;
}

export interface Stamp {
  /** A day, a wall time or an instant. */
  moment: string;
  zone: string | undefined;
}

/** Values are taken from the raw lines, since ical.js garbles a date that lacks VALUE=DATE and drops RRULE parts. */
export function rawValues(text: string, name: string): { parameters: string; value: string }[] {
  const withoutAlarms = text.replace(/^BEGIN:VALARM$.*?^END:VALARM$/gims, '');
  const lines = withoutAlarms.matchAll(new RegExp(`^${name}((?:;(?:"[^"\\n]*"|[^:"\\n])*)?):(.*)$`, 'gim'));
  return [...lines]
    .map(([, parameters = '', value = '']) => ({ parameters, value: value.trim() }))
    .filter(({ value }) => value);
}

export function stamps(text: string, name: string, { zoneOf }: Setting): Stamp[] {
  return rawValues(text, name).flatMap(({ parameters, value }) => {
    const [, quoted, bare] = /;TZID=(?:"([^"]*)"|([^;]*))/i.exec(parameters) ?? [];
    const tzid = quoted ?? bare;
    return value.split(',').map((item) => {
      const moment = parseCalendarMoment(item.split('/')[0] as string);
      if (moment.endsWith('Z')) return { moment, zone: 'UTC' };
      return { moment, zone: tzid && moment.includes('T') ? zoneOf(tzid) : undefined };
    });
  });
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
  const wall = wallAt(instantOf(stamp, zone), zone);
  if (wall % DAY !== 0) return stamp;
  return { moment: formatWall(wall + wallOf(start) - dayOf(wallOf(start)) * DAY), zone: undefined };
}
