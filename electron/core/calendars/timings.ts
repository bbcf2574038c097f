import { DAY, HOUR, SECOND, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { withLead } from '../../../shared/schedule/calendar/adjustments.ts';
import { dayOf, formatDay, instantOfWall, wallAt } from '../../../shared/schedule/calendar/wall-time.ts';
import { dayAt } from '../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { exceptionIn } from '../../../shared/schedule/parse-rrule.ts';
import type { Alarm as StoredAlarm } from '../../../shared/schedule/reminder.ts';
import { invalidRule, isAllDay, type RepeatingRule, type Rule } from '../../../shared/schedule/rule.ts';
import { before, countedFromOwnTime, ringsOfFixed } from './alarm-times.ts';
import { type Alarm, alarmsOf } from './alarms.ts';
import { type Component, lineOf } from './components.ts';
import { inSeconds, type Lead, minus } from './durations.ts';
import { namesHours, ruleOf, type Series } from './series.ts';
import type { Span } from './span.ts';
import { instantOf, isDay, type Setting, wallOf } from './stamps.ts';

const MOST_DISMISSED = 366;

/** One reminder's worth of a calendar entry. */
export interface Timing {
  /** Tells it from the entry's other ones. It is stored, so the same alarm must always get the same key. */
  key: string;
  rule: Rule;
  zone: string | null;
  alarms?: StoredAlarm[];
  /** It is for the whole of today, whose usual hour has passed, and was not dismissed. */
  dueToday?: boolean;
}

/** An entry that has a date. */
export interface Dated {
  span: Span;
  series: Series;
}

/** One ring for each date of a series. */
interface Ring {
  key: string;
  lead: Lead;
  /** Moves a series of whole days from midnight to the usual hour. */
  wallShift?: number;
  /** It is dismissed if it would ring by this instant. */
  dismissedUpTo: number;
}

function keyOf({ days, seconds }: Lead): string {
  return `${days}d${seconds}s`;
}

function listed(key: string, instants: number[], zone: string | null): Timing[] {
  const [first, ...others] = [...new Set(instants)].sort((left, right) => left - right).map(toIso);
  if (!first) return [];
  // A year that does not have four digits is written with a sign, and cannot be stored.
  if ([first, ...others].some((at) => /^[+-]/.test(at))) throw invalidRule(worded('calendars.datesUnreadable'));
  return [
    { key, zone, rule: others.length === 0 ? { kind: 'once', at: first } : { kind: 'dates', at: [first, ...others] } },
  ];
}

function zoneOf({ start }: Series): string | null {
  return start.defined ? null : (start.zone ?? null);
}

export function isAhead({ rule, zone }: Timing, { now, deviceZone }: Setting): boolean {
  return rule.kind === 'someday' || occurrencesOf(rule, zone ?? deviceZone).after(now) !== undefined;
}

/** The occurrences whose ring is still ahead, but dismissed. Past ones stay, so that dismissing does not change a rule. */
function dismissedAhead(rule: RepeatingRule, lead: Lead, zone: string, now: number, upTo: number): string[] {
  if (upTo <= now) return [];
  const occurrences = occurrencesOf(rule, zone);
  const dismissed: string[] = [];
  let at = occurrences.after(now + inSeconds(lead) * SECOND - 2 * HOUR);
  for (; at !== undefined && dismissed.length < MOST_DISMISSED; at = occurrences.after(at)) {
    const rings = withLead(at, lead, zone);
    if (rings > upTo) break;
    if (rings > now) dismissed.push(toIso(at));
  }
  return dismissed;
}

function seriesTimings(series: Series, { key, wallShift = 0, dismissedUpTo, ...ring }: Ring, now: number): Timing[] {
  const { zone, recurrence } = series;
  const lead = minus(ring.lead, series.delay);
  const instants = series.dates
    .map((date) =>
      wallShift ? withLead(instantOfWall(wallOf(date) + wallShift, zone), lead, zone) : before(date, lead, series),
    )
    .filter((at) => at <= now || at > dismissedUpTo);
  const dates = listed(key, instants, zoneOf(series));
  if (!recurrence) return dates;
  const bare = ruleOf(series, recurrence, wallShift);
  const except = [
    ...series.left.map(({ moment, zone: its }) => exceptionIn(moment, its, zoneOf(series))),
    ...dismissedAhead(bare, lead, zone, now, dismissedUpTo),
  ];
  const rule = {
    ...bare,
    ...(except.length > 0 && { except }),
    ...((lead.days !== 0 || lead.seconds !== 0) && { lead }),
  };
  return [{ key: `${key} repeating`, rule, zone: zoneOf(series) }, ...dates];
}

/** At an event's start, or when a to-do is due. A whole day reminds at the usual hour. */
function ownTimings({ span: { start, due }, series }: Dated, dismissedUpTo: number, setting: Setting): Timing[] {
  const { zone } = series;
  const wall = isDay(due) ? wallOf(due) + setting.usualTime * SECOND : wallAt(instantOf(due, zone), zone);
  const at = isDay(due) ? instantOfWall(wall, zone) : instantOf(due, zone);
  const lead = isDay(start)
    ? { days: dayOf(wallOf(start)) - dayOf(wall), seconds: 0 }
    : { days: 0, seconds: (instantOf(start, zone) - at) / SECOND };
  const wallShift = isDay(start) ? wall - dayOf(wall) * DAY : 0;
  const asDay = (rule: Rule): Rule => {
    if (!isDay(due)) return rule;
    if (rule.kind === 'once') return { ...rule, day: formatDay(dayAt(Date.parse(rule.at), zone)) };
    const isPlain = rule.kind === 'rrule' && isDay(start) && !rule.lead && !namesHours(series.recurrence);
    return isPlain ? { ...rule, allDay: true } : rule;
  };
  const { now } = setting;
  const isDueToday = (rule: Rule): boolean => {
    const rings = isAllDay(rule) ? occurrencesOf(rule, zone).upTo(now) : undefined;
    return rings !== undefined && rings > dismissedUpTo && dayAt(rings, zone) === dayAt(now, zone);
  };
  return seriesTimings(series, { key: keyOf(lead), lead, wallShift, dismissedUpTo }, now).map((timing) => {
    const rule = asDay(timing.rule);
    return { ...timing, rule, dueToday: isDueToday(rule) };
  });
}

/** An entry with no date rings at the last of its alarms, and is warned of by the others. */
function undatedTimings(entry: Component, alarms: Alarm[], { now }: Setting): Timing[] {
  const times = alarms.flatMap(({ trigger }) => ('at' in trigger ? trigger.at : []));
  const rings = [...new Set(alarms.flatMap((alarm) => ringsOfFixed(alarm, now)))].sort((left, right) => left - right);
  const earlier = rings.slice(0, -1).map((at) => ({ at: toIso(at) }));
  if (times.length > 0)
    return listed(toIso(Math.max(...times)), rings.slice(-1), null).map((timing) => ({ ...timing, alarms: earlier }));
  if (entry.type !== 'VTODO' || lineOf(entry, 'RRULE')) throw invalidRule(worded('calendars.noDate'));
  return [{ key: 'no time', rule: { kind: 'someday' }, zone: null }];
}

/** An entry is one reminder at its own time, which also rings at its alarms. A series with added dates has a second for those. */
export function timingsOf(entry: Component, dated: Dated | undefined, setting: Setting): Timing[] {
  const given = alarmsOf(entry, dated?.span.start, setting);
  if (!dated) return undatedTimings(entry, given, setting);
  const alarms = countedFromOwnTime(given, dated.span, dated.series, setting);
  const dismissedUpTo = Math.max(...given.map(({ acknowledged }) => acknowledged));
  // An alarm at a set time rings once, so only one reminder has it.
  return ownTimings(dated, dismissedUpTo, setting).map((timing, index) => ({
    ...timing,
    alarms: alarms.filter((alarm) => index === 0 || !('at' in alarm)),
  }));
}
