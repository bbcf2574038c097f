import type ICAL from 'ical.js';
import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { withLead } from '../../../shared/schedule/calendar/adjustments.ts';
import { dayOf, formatDay, instantOfWall, wallAt } from '../../../shared/schedule/calendar/wall-time.ts';
import { dayAt } from '../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { buildRecurrence, exceptionIn, parseCalendarMoment } from '../../../shared/schedule/parse-rrule.ts';
import { invalidRule, type Rule } from '../../../shared/schedule/rule.ts';
import { describeDate, describeDuration, describeInstant } from '../../../shared/schedule/wording.ts';
import { alarmsOf, type Lead } from './alarms.ts';
import {
  dayMeant,
  instantOf,
  isDay,
  occurrenceNamed,
  rawValues,
  type Setting,
  type Stamp,
  stamps,
  wallOf,
} from './stamps.ts';

/** One reminder's worth of a calendar entry. `key` tells it from the entry's other ones. */
export interface Timing {
  key: string;
  rule: Rule;
  zone: string | null;
  /** For an alarm that comes before its entry: when the entry is. */
  notice?: string | undefined;
  /** It rings at the entry's own time, because no alarm is still ahead. */
  standsIn?: boolean;
}

interface Series {
  start: Stamp;
  /** The start's zone, or else the device's. */
  zone: string;
  recurrence: string | undefined;
  added: Stamp[];
  left: Stamp[];
}

function datesRule(instants: number[]): Rule {
  const at = [...new Set(instants)].sort((left, right) => left - right).map(toIso);
  return at.length === 1 ? { kind: 'once', at: at[0] as string } : { kind: 'dates', at };
}

export function isAhead({ rule, zone }: Timing, { now, deviceZone }: Setting): boolean {
  return rule.kind === 'someday' || occurrencesOf(rule, zone ?? deviceZone).after(now) !== undefined;
}

function readSeries(text: string, start: Stamp, replaced: Stamp[], setting: Setting): Series {
  const zone = start.zone ?? setting.deviceZone;
  const [rule, second] = rawValues(text, 'RRULE');
  if (second || rawValues(text, 'EXRULE').length > 0) throw invalidRule(worded('calendars.severalRules'));
  // An all-day series ends on a day, whatever time of it a writer has put in UNTIL.
  const recurrence = rule?.value.replace(/(?<=UNTIL=)\d{8}T\d+Z?/i, (until) =>
    isDay(start) ? dayMeant(parseCalendarMoment(until), zone).replaceAll('-', '') : until,
  );
  const added = stamps(text, 'RDATE', setting);
  const oncePerDay = isDay(start) || (added.length === 0 && !/HOUR|MINUTE/i.test(recurrence ?? ''));
  const left = [...stamps(text, 'EXDATE', setting), ...replaced].map((stamp) =>
    oncePerDay ? occurrenceNamed(stamp, start, zone) : stamp,
  );
  return { start, zone, recurrence, added, left };
}

function timingsWith({ start, zone, recurrence, added, left }: Series, lead: Lead, wallShift = 0): Timing[] {
  const key = `${lead.days}d${lead.seconds}s`;
  const dates = (recurrence ? added : [start, ...added])
    .filter((date) => !left.some((gone) => instantOf(gone, zone) === instantOf(date, zone)))
    .map((date) => withLead(instantOfWall(wallOf(date) + wallShift, date.zone ?? zone), lead, zone));
  const listed = dates.length > 0 ? [{ key, rule: datesRule(dates), zone: start.zone ?? null }] : [];
  if (!recurrence) return listed;
  const except = left.map(({ moment, zone: its }) => exceptionIn(moment, its, start.zone ?? null));
  const rule = {
    ...buildRecurrence(recurrence, wallOf(start) + wallShift, zone),
    ...(except.length > 0 && { except }),
    ...((lead.days !== 0 || lead.seconds !== 0) && { lead }),
  };
  return [{ key: `${key} repeating`, rule, zone: start.zone ?? null }, ...listed];
}

/** At `due`, which is an event's start or when a to-do is due. A whole day reminds at the usual hour. */
function ownTimings(series: Series, due: Stamp, usualTime: number): Timing[] {
  const { start, zone } = series;
  const wall = isDay(due) ? wallOf(due) + usualTime * SECOND : wallAt(instantOf(due, zone), zone);
  if (isDay(start)) {
    return timingsWith(series, { days: dayOf(wallOf(start)) - dayOf(wall), seconds: 0 }, wall - dayOf(wall) * DAY);
  }
  const at = isDay(due) ? instantOfWall(wall, zone) : instantOf(due, zone);
  return timingsWith(series, { days: 0, seconds: (instantOf(start, zone) - at) / SECOND });
}

function spanOf(
  entry: ICAL.Component,
  text: string,
  setting: Setting,
): { start?: Stamp; due?: Stamp; seconds: number } {
  // Outlook writes a whole day as midnight in a zone, and marks it.
  const wholeDays = /^X-MICROSOFT-(CDO|MSNCALENDAR)-ALLDAYEVENT:TRUE$/im.test(text);
  const [begins, ends] = ['DTSTART', entry.name === 'vtodo' ? 'DUE' : 'DTEND'].map((name) => {
    const [stamp] = stamps(text, name, setting);
    return stamp && wholeDays ? { moment: dayMeant(stamp.moment, setting.deviceZone), zone: undefined } : stamp;
  });
  const start = begins ?? ends;
  if (!start) return { seconds: 0 };
  const zone = start.zone ?? setting.deviceZone;
  const duration = (entry.getFirstPropertyValue('duration') as ICAL.Duration | null)?.toSeconds() ?? 0;
  const seconds = ends ? (instantOf(ends, zone) - instantOf(start, zone)) / SECOND : duration;
  if (entry.name !== 'vtodo') return { start, due: start, seconds };
  const moment = isDay(start)
    ? formatDay(dayOf(wallOf(start) + seconds * SECOND))
    : toIso(instantOf(start, zone) + seconds * SECOND);
  return { start, due: ends ?? { moment, zone: isDay(start) ? undefined : 'UTC' }, seconds };
}

/** When an event or a to-do reminds: at each of its alarms, past ones too, and at its own time if none is ahead. */
export function timingsOf(entry: ICAL.Component, text: string, replaced: Stamp[], setting: Setting): Timing[] {
  const { start, due, seconds } = spanOf(entry, text, setting);
  const alarms = alarmsOf(entry, seconds);
  const instants = alarms.filter((alarm) => typeof alarm === 'number');
  const fixedAt = (at: number): Timing => ({ key: toIso(at), rule: datesRule([at]), zone: null });
  if (!start && instants.length === 0) {
    if (entry.name !== 'vtodo' || entry.hasProperty('rrule')) throw invalidRule(worded('calendars.noDate'));
    return [{ key: 'no time', rule: { kind: 'someday' }, zone: null }];
  }
  if (!start || !due) return instants.map(fixedAt);

  const series = readSeries(text, start, replaced, setting);
  const dueAt = instantOf(due, series.zone);
  const verb = entry.name === 'vtodo' ? 'Due' : 'Starts';
  const noticeFor = (alarmAt: number, lead?: Lead): string | undefined => {
    if (alarmAt >= dueAt) return undefined;
    if (!series.recurrence && series.added.length === 0) {
      return `${verb} on ${isDay(due) ? describeDate(due.moment) : describeInstant(dueAt, setting.deviceZone)}.`;
    }
    const afterStart = (dueAt - instantOf(start, series.zone)) / SECOND;
    return lead && `${verb} ${describeDuration(lead.days * 86_400 + lead.seconds + afterStart)} after this reminder.`;
  };
  const relative = alarms.flatMap((lead) => {
    if (typeof lead === 'number') return [];
    const notice = noticeFor(withLead(instantOf(start, series.zone), lead, series.zone), lead);
    return timingsWith(series, lead).map((timing) => ({ ...timing, notice }));
  });
  // An alarm at a set time covers only one date of a series.
  const alarmed =
    relative.some((timing) => isAhead(timing, setting)) ||
    (!series.recurrence && instants.some((at) => at > setting.now));
  const asDay = (rule: Rule): Rule =>
    isDay(due) && rule.kind === 'once' ? { ...rule, day: formatDay(dayAt(Date.parse(rule.at), series.zone)) } : rule;
  const own = (alarmed ? [] : ownTimings(series, due, setting.usualTime)).map((timing) => ({
    ...timing,
    rule: asDay(timing.rule),
    standsIn: true,
  }));
  const others = [...relative, ...own];
  const fixed = instants
    .filter((at) => !others.some(({ rule }) => occurrencesOf(rule, series.zone).after(at - 1) === at))
    .map((at) => ({ ...fixedAt(at), notice: noticeFor(at) }));
  return [...others, ...fixed];
}
