import { DAY, HOUR, SECOND, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { withLead } from '../../../shared/schedule/calendar/adjustments.ts';
import { dayOf, formatDay, instantOfWall, wallAt } from '../../../shared/schedule/calendar/wall-time.ts';
import { dayAt } from '../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { exceptionIn } from '../../../shared/schedule/parse-rrule.ts';
import { invalidRule, isAllDay, type RepeatingRule, type Rule } from '../../../shared/schedule/rule.ts';
import { describeDate, describeDuration, describeInstant } from '../../../shared/schedule/wording.ts';
import { type Alarm, alarmsOf } from './alarms.ts';
import { type Component, lineOf } from './components.ts';
import { inSeconds, type Lead, minus } from './durations.ts';
import { namesHours, ruleOf, type Series } from './series.ts';
import type { Span } from './span.ts';
import { atWall, instantOf, isDay, type Setting, type Stamp, wallLike, wallOf } from './stamps.ts';

const MOST_DISMISSED = 366;

/** One reminder's worth of a calendar entry. */
export interface Timing {
  /** Tells it from the entry's other ones. It is stored, so the same alarm must always get the same key. */
  key: string;
  rule: Rule;
  zone: string | null;
  /** For an alarm that comes before its entry: when the entry is. */
  notice?: string | undefined;
  /** It rings at the entry's own time, because no alarm is still ahead. */
  standsIn?: boolean;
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

/** Calendar days are counted on the clock of the series. */
function before(stamp: Stamp, lead: Lead, { start, zone }: Series): number {
  if (!start.defined || lead.days === 0) return withLead(instantOf(stamp, zone), lead, zone);
  return instantOf(atWall(start, wallLike(stamp, start, zone) - lead.days * DAY), zone) - lead.seconds * SECOND;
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
    return { ...timing, rule, standsIn: true, dueToday: isDueToday(rule) };
  });
}

/** Dismissing an alarm also stops its repeats. */
function ringsFrom(at: number, { rings, acknowledged }: Alarm, now: number): number[] {
  return rings.map((seconds) => at + seconds * SECOND).filter((ring) => ring <= now || at > acknowledged);
}

function isOneDate({ span, series: { recurrence, dates, zone, delay } }: Dated): boolean {
  const isStart = (date: Stamp): boolean => instantOf(date, zone) === instantOf(span.start, zone);
  return !recurrence && dates.length === 1 && dates.every(isStart) && inSeconds(delay) === 0;
}

function noticeOf(
  entry: Component,
  dated: Dated,
  at: number,
  lead: Lead | undefined,
  setting: Setting,
): string | undefined {
  const {
    span: { start, due },
    series: { zone },
  } = dated;
  const dueAt = instantOf(due, zone);
  const verb = entry.type === 'VTODO' ? 'Due' : 'Starts';
  if (at >= dueAt) return undefined;
  if (isOneDate(dated))
    return `${verb} on ${isDay(due) ? describeDate(due.moment) : describeInstant(dueAt, setting.deviceZone)}.`;
  const afterStart = (dueAt - instantOf(start, zone)) / SECOND;
  return lead && `${verb} ${describeDuration(inSeconds(lead) + afterStart)} after this reminder.`;
}

/** Of an alarm that counts from the start or the end. On a single date, its repeats are one reminder. */
function relativeTimings(entry: Component, dated: Dated, alarm: Alarm, setting: Setting): Timing[] {
  if ('at' in alarm.trigger) return [];
  const { span, series } = dated;
  const { lead, fromEnd } = alarm.trigger;
  const keyLead = minus(lead, { days: 0, seconds: fromEnd ? span.statedSeconds : 0 });
  if (isOneDate(dated)) {
    const at = before(fromEnd ? span.end : span.start, lead, series);
    const notice = noticeOf(entry, dated, at, undefined, setting);
    return listed(keyOf(keyLead), ringsFrom(at, alarm, setting.now), zoneOf(series)).map((timing) => ({
      ...timing,
      notice,
    }));
  }
  return alarm.rings.flatMap((seconds) => {
    const later = { days: 0, seconds };
    const ring = {
      key: keyOf(minus(keyLead, later)),
      lead: minus(fromEnd ? minus(lead, span.length) : lead, later),
      dismissedUpTo: alarm.acknowledged + seconds * SECOND,
    };
    const notice = noticeOf(entry, dated, before(span.start, ring.lead, series), ring.lead, setting);
    return seriesTimings(series, ring, setting.now).map((timing) => ({ ...timing, notice }));
  });
}

/** Alarms that meet ring once, and alarms that differ have different keys. */
function distinct(timings: Timing[]): Timing[] {
  const seen = new Set<string>();
  const keys = new Set<string>();
  const isFirst = (value: string): boolean => !seen.has(value) && Boolean(seen.add(value));
  return timings.flatMap((timing) => {
    const { rule, zone } = timing;
    let { key } = timing;
    while (keys.has(key)) key += '+';
    const instants = rule.kind === 'once' || rule.kind === 'dates' ? [rule.at].flat() : [JSON.stringify(rule)];
    // An alarm at that same time has passed, and makes no new reminder.
    const fresh = timing.dueToday ? instants : instants.filter(isFirst);
    if (fresh.length === 0) return [];
    keys.add(key);
    return { ...timing, key, ...(fresh.length < instants.length && listed(key, fresh.map(Date.parse), zone)[0]) };
  });
}

/** When an event or a to-do reminds: at each of its alarms, past ones too, and at its own time if none is ahead. */
export function timingsOf(entry: Component, dated: Dated | undefined, setting: Setting): Timing[] {
  const alarms = alarmsOf(entry, dated?.span.start, setting);
  const fixed = alarms.flatMap((alarm) =>
    'at' in alarm.trigger ? { at: alarm.trigger.at, rings: ringsFrom(alarm.trigger.at, alarm, setting.now) } : [],
  );
  if (!dated) {
    if (fixed.length > 0) return distinct(fixed.flatMap(({ at, rings }) => listed(toIso(at), rings, null)));
    if (entry.type !== 'VTODO' || lineOf(entry, 'RRULE')) throw invalidRule(worded('calendars.noDate'));
    return [{ key: 'no time', rule: { kind: 'someday' }, zone: null }];
  }

  const { series } = dated;
  const relative = alarms.flatMap((alarm) => relativeTimings(entry, dated, alarm, setting));
  // An alarm at a set time covers only one date of a series.
  const alarmed =
    relative.some((timing) => isAhead(timing, setting)) ||
    (!series.recurrence && fixed.some(({ rings }) => rings.some((at) => at > setting.now)));
  const dismissedUpTo = Math.max(...alarms.map(({ acknowledged }) => acknowledged));
  const others = [...relative, ...(alarmed ? [] : ownTimings(dated, dismissedUpTo, setting))];
  const isCovered = (at: number): boolean =>
    others.some(({ rule }) => occurrencesOf(rule, series.zone).after(at - 1) === at);
  const atSetTimes = fixed.flatMap(({ at, rings }) =>
    listed(
      toIso(at),
      rings.filter((ring) => !isCovered(ring)),
      null,
    ).map((timing) => ({
      ...timing,
      notice: noticeOf(entry, dated, at, undefined, setting),
    })),
  );
  return distinct([...others, ...atSetTimes]);
}
