import { DAY, MINUTE } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { offsetAt } from '../../../shared/schedule/calendar/wall-time.ts';
import { invalidRule } from '../../../shared/schedule/rule.ts';
import { WINDOWS_ZONES } from '../../../shared/schedule/windows-zones.ts';
import { knownZone } from '../../../shared/schedule/zones.ts';
import { type Component, textOf } from './components.ts';
import { type DefinedZone, fixedZone, readDefinedZone } from './defined-zones.ts';

/** Many zones share a clock, and a file most likely means one of these. */
const MOST_USED = [
  ...['New_York', 'Chicago', 'Denver', 'Los_Angeles'].map((city) => `America/${city}`),
  ...['Europe/London', 'Europe/Berlin', 'Europe/Athens', 'Asia/Shanghai', 'Asia/Tokyo', 'Australia/Sydney'],
];
/** Rules such as "the fourth Sunday" and "the last Sunday" agree for some years, and then part. */
const DAYS_COMPARED = 8 * 366;

function byName(tzid: string): string | undefined {
  // Some programs put a path of their own in front: /mozilla.org/20050126_1/Europe/Berlin.
  const endings = tzid.split('/').map((_, index, parts) => parts.slice(index).join('/'));
  return WINDOWS_ZONES.get(tzid.toLowerCase()) ?? endings.map(knownZone).find(Boolean);
}

/** For a name such as "Customized Time Zone": a zone whose clocks agree with the file's definition, if there is one. */
function byOffsets(defined: DefinedZone, now: number, likeliest: string[]): string | undefined {
  const noons = Array.from({ length: DAYS_COMPARED }, (_, day) => (Math.floor(now / DAY) + day + 0.5) * DAY);
  const offsets = noons.map(defined.offsetAt);
  const agrees = (name: string): boolean => noons.every((noon, day) => offsetAt(noon, name) === offsets[day]);
  return [...likeliest, ...MOST_USED, ...WINDOWS_ZONES.values(), fixedZone(defined.offsetAt(now))].find(agrees);
}

/** "GMT+0800", or Outlook's "(UTC-05:00) Eastern Time (US & Canada)", whose offset holds only in winter. */
function byLabel(tzid: string, now: number): string | undefined {
  const [label, sign = '+', hours = '0', minutes = '00', places] =
    /^\(?(?:UTC|GMT)(?: ?([+-])(\d\d?)[:.]?(\d\d)?)?\)?(?: (.+))?$/i.exec(tzid) ?? [];
  if (!label) return undefined;
  if (!places) return knownZone(`${sign}${hours.padStart(2, '0')}:${minutes}`);
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  const zonesOf = (place: string): (string | undefined)[] => [
    WINDOWS_ZONES.get(`${place.replace(/ time$/, '')} standard time`),
    Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(`/${place.replaceAll(' ', '_')}`)),
  ];
  return places
    .toLowerCase()
    .replace(' (us & canada)', '')
    .split(/, ?/)
    .flatMap(zonesOf)
    .find((zone) => zone && Math.min(offsetAt(now, zone), offsetAt(now + 182 * DAY, zone)) === offset);
}

/** ical.js's own zone handling is not used: it drops a TZID that has no VTIMEZONE. */
export function zoneResolver(
  definitions: Component[],
  now: number,
  deviceZone: string,
): (tzid: string) => string | DefinedZone {
  const plain = (tzid: string): string => tzid.replace(/["\\]/g, '').toLowerCase();
  const found = new Map<string, string | DefinedZone | undefined>();
  const find = (tzid: string): string | DefinedZone | undefined => {
    const definition = definitions.find((zone) => plain(textOf(zone, 'TZID')) === plain(tzid));
    const named = byName(tzid) ?? knownZone(definition && textOf(definition, 'X-LIC-LOCATION'));
    // A place's own rules are fresher than the file's copy, but "GMT" or "EST" means what the file says.
    if (named && !/^(?!UTC)[A-Z]{3}$/i.test(tzid)) return named;
    const defined = definition && readDefinedZone(definition, now);
    if (!defined) return named ?? byLabel(tzid, now);
    return byOffsets(defined, now, [named ?? [], deviceZone].flat()) ?? defined;
  };
  return (tzid) => {
    if (!found.has(tzid)) found.set(tzid, find(tzid));
    const zone = found.get(tzid);
    if (!zone) throw invalidRule(worded('calendars.unknownZone', { zone: tzid }));
    return zone;
  };
}
