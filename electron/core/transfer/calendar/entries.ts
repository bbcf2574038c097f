import ICAL from 'ical.js';
import { DAY, SECOND, toIso } from '../../../../shared/instants.ts';
import { withLead } from '../../../../shared/schedule/calendar/adjustments.ts';
import { instantOfWall, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { occurrencesOf } from '../../../../shared/schedule/occurrences.ts';
import { buildRecurrence, exceptionIn, parseCalendarMoment } from '../../../../shared/schedule/parse-rrule.ts';
import { DEFAULT_TIME, invalidRule, type Repeats, type Rule } from '../../../../shared/schedule/rule.ts';

type Lead = NonNullable<Repeats['lead']>;

export interface Setting {
  now: number;
  deviceZone: string;
  zoneOf(tzid: string): string;
}

/** One reminder's worth of a calendar entry. `key` tells it from the entry's other ones. */
export interface Timing {
  key: string;
  rule: Rule;
  zone: string | null;
}

interface Stamp {
  /** A day, a wall time or an instant. */
  moment: string;
  zone: string | undefined;
}

/** Values are taken from the raw lines, since ical.js garbles a date that lacks VALUE=DATE and drops RRULE parts. */
function rawValues(text: string, name: string): { parameters: string; value: string }[] {
  const withoutAlarms = text.replace(/^BEGIN:VALARM$.*?^END:VALARM$/gims, '');
  const lines = withoutAlarms.matchAll(new RegExp(`^${name}((?:;(?:"[^"\\n]*"|[^:"\\n])*)?):(.*)$`, 'gim'));
  return [...lines]
    .map(([, parameters = '', value = '']) => ({ parameters, value: value.trim() }))
    .filter(({ value }) => value);
}

function stamps(text: string, name: string, { zoneOf }: Setting): Stamp[] {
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

function wallOf({ moment }: Stamp): number {
  return parseWall(moment.slice(0, 19));
}

function leadOf(duration: ICAL.Duration): Lead {
  const days = duration.weeks * 7 + duration.days;
  const sign = duration.isNegative ? 1 : -1;
  return { days: sign * days || 0, seconds: sign * (Math.abs(duration.toSeconds()) - days * 86_400) || 0 };
}

/** Each alarm as a lead before the start, or as an instant of its own. */
function alarmsOf(entry: ICAL.Component, lengthSeconds: number): (Lead | number)[] {
  return entry.getAllSubcomponents('valarm').flatMap((alarm) => {
    const trigger = alarm.getFirstProperty('trigger');
    // Apple's calendars mark "no alarm" with an alarm whose action is NONE.
    if (!trigger || String(alarm.getFirstPropertyValue('action')).toUpperCase() === 'NONE') return [];
    const value = trigger.getFirstValue();
    if (value instanceof ICAL.Time) return value.toUnixTime() * SECOND;
    const lead = leadOf(value as ICAL.Duration);
    const fromEnd = String(trigger.getParameter('related')).toUpperCase() === 'END';
    return fromEnd ? { ...lead, seconds: lead.seconds - lengthSeconds } : lead;
  });
}

export function replacedOccurrence(text: string, setting: Setting): Stamp | undefined {
  return stamps(text, 'RECURRENCE-ID', setting)[0];
}

function datesRule(instants: number[]): Rule {
  const at = [...new Set(instants)].sort((left, right) => left - right).map(toIso);
  return at.length === 1 ? { kind: 'once', at: at[0] as string } : { kind: 'dates', at };
}

/** When an event or a to-do should remind: at each of its alarms that is still ahead, or else at its own time. */
export function timingsOf(entry: ICAL.Component, text: string, replaced: Stamp[], setting: Setting): Timing[] {
  const [begins] = stamps(text, 'DTSTART', setting);
  const [ends] = stamps(text, entry.name === 'vtodo' ? 'DUE' : 'DTEND', setting);
  const start = begins ?? ends;
  const instantOf = (stamp: Stamp, zone = setting.deviceZone): number =>
    instantOfWall(wallOf(stamp), stamp.zone ?? zone);
  const duration = entry.getFirstPropertyValue('duration') as ICAL.Duration | null;
  const lengthSeconds = start && ends ? (instantOf(ends) - instantOf(start)) / SECOND : (duration?.toSeconds() ?? 0);
  const alarms = alarmsOf(entry, lengthSeconds);
  const fixed = alarms
    .filter((alarm) => typeof alarm === 'number')
    .map((at): Timing => ({ key: toIso(at), rule: datesRule([at]), zone: null }));
  const isAhead = ({ rule, zone }: Timing): boolean =>
    occurrencesOf(rule, zone ?? setting.deviceZone).after(setting.now) !== undefined;
  if (!start && fixed.length === 0) throw invalidRule('It has no date.');
  if (!start) return fixed.filter(isAhead);

  const zone = start.zone ?? setting.deviceZone;
  const [recurrence, second] = rawValues(text, 'RRULE');
  if (second || rawValues(text, 'EXRULE').length > 0) throw invalidRule('It has more than one repeat rule.');
  const left = [...stamps(text, 'EXDATE', setting), ...replaced];
  const added = stamps(text, 'RDATE', setting);
  const allDay = !start.moment.includes('T');

  const timingsWith = (lead: Lead, wallShift = 0): Timing[] => {
    const key = `${lead.days}d${lead.seconds}s`;
    const dates = (recurrence ? added : [start, ...added])
      .filter((date) => !left.some((gone) => instantOf(gone, zone) === instantOf(date, zone)))
      .map((date) => withLead(instantOfWall(wallOf(date) + wallShift, date.zone ?? zone), lead, zone));
    const listed = dates.length > 0 ? [{ key, rule: datesRule(dates), zone: start.zone ?? null }] : [];
    if (!recurrence) return listed;
    const except = left.map(({ moment, zone: its }) =>
      allDay ? moment.slice(0, 10) : exceptionIn(moment, its, start.zone ?? null),
    );
    // An all-day series ends on a day, whatever time of it a writer has put in UNTIL.
    const parts = allDay ? recurrence.value.replace(/(UNTIL=\d{8})T\d+Z?/i, '$1') : recurrence.value;
    const rule = {
      ...buildRecurrence(parts, wallOf(start) + wallShift, zone),
      ...(except.length > 0 && { except }),
      ...((lead.days !== 0 || lead.seconds !== 0) && { lead }),
    };
    return [{ key: `${key} repeating`, rule, zone: start.zone ?? null }, ...listed];
  };

  const alarmed = [
    ...alarms.flatMap((alarm) => (typeof alarm === 'number' ? [] : timingsWith(alarm))),
    ...fixed,
  ].filter(isAhead);
  const repeatsUnalarmed = recurrence !== undefined && alarmed.every(({ rule }) => rule.kind === 'once');
  if (alarmed.length > 0 && !repeatsUnalarmed) return alarmed;
  // A to-do reminds when it is due, and a whole day reminds in its morning.
  const untilDue = entry.name === 'vtodo' ? lengthSeconds * SECOND : 0;
  const own = allDay
    ? timingsWith({ days: -Math.round(untilDue / DAY) || 0, seconds: 0 }, DEFAULT_TIME * SECOND)
    : timingsWith({ days: 0, seconds: -untilDue / SECOND || 0 });
  return [...alarmed, ...own.filter(isAhead)];
}
