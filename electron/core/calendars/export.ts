import { writeFileSync } from 'node:fs';
import ICAL from 'ical.js';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { DAY, HOUR, SECOND, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import {
  clockChanges,
  formatDay,
  formatWall,
  instantOfWall,
  offsetAt,
  parseWall,
  resolveMoment,
  wallAt,
} from '../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, type Present, timeAt } from '../../../shared/schedule/day-rules.ts';
import { firstOccurrences, occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { parseCalendarMoment } from '../../../shared/schedule/parse-rrule.ts';
import { byPlace, type Reminder } from '../../../shared/schedule/reminder.ts';
import { followsWallClock, isAllDay, isSingle, type RepeatingRule } from '../../../shared/schedule/rule.ts';
import type { CalendarExport } from '../../../shared/transfer.ts';
import { eachWithPauses, gatherWithPauses } from '../base/pausing.ts';
import { writeWhole } from '../base/whole-file.ts';
import type { Outlook } from '../schedule/index.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import { titleOf } from '../workspace/session-rows.ts';
import { asRrule } from './as-rrule.ts';
import { escaped } from './components.ts';
import type { CalendarDependencies } from './dependencies.ts';
import type { Lead } from './durations.ts';
import { FOR_OTHERS, ownLines } from './own-properties.ts';
import { remark } from './remark.ts';

const LISTED_TIMES = 366;
const YEARS_OF_ZONE_RULES = 20;
/** An alarm cannot repeat "until done", so a nag is given this many more rings. */
const NAGS_OF_AN_ALARM = 5;

function compact(moment: string): string {
  return moment.replace(/[-:]|\.\d+/g, '');
}

function component(name: string, lines: string[], children: ICAL.Component[] = []): ICAL.Component {
  const made = new ICAL.Component(name);
  for (const line of lines) made.addProperty(ICAL.Property.fromString(line));
  for (const child of children) made.addSubcomponent(child);
  return made;
}

/** ical.js escapes and folds. Control characters have no place in the format, and a lone CR would end the line. */
function addText(target: ICAL.Component, name: string, text: string): void {
  if (text) target.addPropertyWithValue(name, text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, ''));
}

function zoneDefinition(zone: string, now: number): ICAL.Component {
  const from = now - 366 * DAY;
  const offset = (milliseconds: number): string => ICAL.UtcOffset.fromSeconds(milliseconds / SECOND).toICALString();
  const initial = { at: 0, before: offsetAt(from, zone), after: offsetAt(from, zone) };
  const observances = [initial, ...clockChanges(from, now + YEARS_OF_ZONE_RULES * 366 * DAY, zone)].map(
    ({ at, before, after }) =>
      component(after > before ? 'daylight' : 'standard', [
        `DTSTART:${compact(formatWall(at + before))}`,
        `TZOFFSETFROM:${offset(before)}`,
        `TZOFFSETTO:${offset(after)}`,
      ]),
  );
  return component('vtimezone', [`TZID:${zone}`], observances);
}

/** The lines of a series, from the occurrence that the reminder is armed for. Nothing if RRULE cannot say it. */
function seriesLines(
  reminder: Reminder,
  rule: RepeatingRule,
  zone: string,
  after: number,
  { leftOut }: Outlook,
): string[] | undefined {
  const rrule = asRrule(rule);
  const { lead, except = [], until, ...bare } = rule;
  const occurrences = occurrencesOf(bare, zone);
  const slack = lead ? lead.days * DAY + lead.seconds * SECOND - (lead.days ? 2 * HOUR : 0) : 0;
  const first = occurrences.after(after + slack);
  if (!rrule || first === undefined) return undefined;

  const inUtc = !followsWallClock(rule) || reminder.zone === 'UTC';
  const stamp = (instant: number): string => compact(inUtc ? toIso(instant) : formatWall(wallAt(instant, zone)));
  const tzid = inUtc || reminder.zone === null ? '' : `;TZID=${zone.includes(':') ? `"${zone}"` : zone}`;
  const end = until && resolveMoment(until, zone);
  const lines = [`RRULE:${rrule}${end ? `;UNTIL=${tzid ? compact(toIso(end)) : stamp(end)}` : ''}`];
  // A start that a clock change has moved would give the whole series its time of day.
  const moved =
    !inUtc && [...clockChanges(first - 2 * HOUR, first, zone)].some(({ before, after: now }) => now > before);
  lines.unshift(`DTSTART${tzid}:${stamp(moved ? (occurrences.after(first + 2 * HOUR) ?? first) : first)}`);
  if (moved) lines.push(`RDATE${tzid}:${stamp(first)}`);
  for (const text of except) {
    const from = resolveMoment(text, zone);
    const to = text.includes('T') ? from + 1 : instantOfWall(parseWall(text) + DAY, zone);
    for (const gone of firstOccurrences(occurrences, from - 1, occurrences.countBetween(from, to)))
      lines.push(`EXDATE${tzid}:${stamp(gone)}`);
  }
  // The rule's times are those of its rings, which an alarm puts ahead of the entry's own.
  for (const { scheduledAt, lastAt } of leftOut.filter((stretch) => stretch.lastAt > after)) {
    const rings = occurrencesOf(rule, zone);
    const from = Math.max(scheduledAt, after + 1);
    for (const ring of firstOccurrences(rings, from - 1, rings.countBetween(from, lastAt + 1)))
      lines.push(`EXDATE${tzid}:${stamp(lead ? (occurrences.after(ring - 1 + slack) ?? ring) : ring)}`);
  }
  return lines;
}

/** The same lines, for an entry that takes whole days. */
function asDays(lines: string[], zone: string): string[] {
  const day = (stamp: string): string =>
    stamp.endsWith('Z') ? compact(formatDay(dayAt(Date.parse(parseCalendarMoment(stamp)), zone))) : stamp.slice(0, 8);
  return lines.map((line) => line.replace(/^(DTSTART|RDATE|EXDATE):/, '$1;VALUE=DATE:').replace(/\d{8}T\d{6}Z?/, day));
}

/** `lead` is how long before the entry's start it rings. For a whole day that is negative: the usual hour. */
function alarmsFor(
  { title, status, nagSeconds, warnSeconds, alarms = [] }: Reminder,
  lead: Lead,
  isDay: boolean,
): ICAL.Component[] {
  const alarmAt = (trigger: string, more: string[]): ICAL.Component => {
    const made = component('valarm', ['ACTION:DISPLAY', `TRIGGER${trigger}`, ...more]);
    addText(made, 'description', title);
    return made;
  };
  const alarm = ({ days, seconds }: Lead, more: string[]): ICAL.Component => {
    const total = days * 86_400 + seconds;
    return alarmAt(
      days >= 0 && seconds >= 0 ? `:-P${days}DT${seconds}S` : `:${total > 0 ? '-' : ''}PT${Math.abs(total)}S`,
      more,
    );
  };
  if (status === 'paused' && alarms.length === 0 && (isDay || lead.days * 86_400 + lead.seconds === 0)) return [];
  const forOthers = `${FOR_OTHERS}:TRUE`;
  const nags = nagSeconds ? [`REPEAT:${NAGS_OF_AN_ALARM}`, `DURATION:PT${nagSeconds}S`] : [];
  const earlier = (seconds: number): Lead => ({
    days: lead.days + Math.floor(seconds / 86_400),
    seconds: lead.seconds + (seconds % 86_400),
  });
  return [
    alarm(lead, isDay ? [...nags, forOthers] : nags),
    ...(warnSeconds ? [alarm(earlier(warnSeconds), [forOthers])] : []),
    ...alarms.map((one) =>
      'at' in one
        ? alarmAt(`;VALUE=DATE-TIME:${compact(one.at)}`, [])
        : alarm({ days: lead.days + one.days, seconds: lead.seconds + one.seconds }, []),
    ),
  ];
}

function entryFor(
  name: string,
  reminder: Reminder,
  now: number,
  lines: string[],
  alarms: ICAL.Component[],
  uid: string = reminder.id,
): ICAL.Component {
  const entry = component(
    name,
    [`UID:${uid}`, `DTSTAMP:${compact(toIso(now))}`, ...lines, ...ownLines(reminder)],
    alarms,
  );
  addText(entry, 'summary', reminder.title);
  addText(entry, 'description', reminder.text);
  return entry;
}

/** An occurrence that is due or was put off. One that is due is a to-do, since an event in the past is over. */
function entryApart(
  { now, zone }: Present,
  reminder: Reminder,
  { id, ringsAt, allDay, state }: Outlook['apart'][number],
  isWhole: boolean,
): ICAL.Component {
  const isDay = allDay && reminder.zone === null;
  const time = isDay ? `;VALUE=DATE:${compact(formatDay(dayAt(ringsAt, zone)))}` : `:${compact(toIso(ringsAt))}`;
  const uid = isWhole ? reminder.id : `${reminder.id}/${compact(id)}`;
  const single: Reminder =
    isWhole && isSingle(reminder.rule) && reminder.rule.kind !== 'wait'
      ? reminder
      : { ...reminder, rule: { kind: 'once', at: toIso(ringsAt) } };
  if (state === 'due') return entryFor('vtodo', single, now, [`DUE${time}`, 'STATUS:NEEDS-ACTION'], [], uid);
  const alarms = alarmsFor(reminder, { days: 0, seconds: isDay ? -timeAt(ringsAt, zone) : 0 }, isDay);
  return entryFor('vevent', single, now, [`DTSTART${time}`, 'TRANSP:TRANSPARENT'], alarms, uid);
}

/** For the rule's own times that are still to ring. */
function eventFor(
  { now, zone: deviceZone }: Present,
  reminder: Reminder,
  outlook: Outlook,
  report: CalendarExport,
): ICAL.Component | undefined {
  const { title, rule } = reminder;
  if (rule.kind === 'wait') {
    if (!reminder.waiting) return undefined;
    report.changed.push(remark(title, worded('waits.exportedAsToDo')));
    return entryFor('vtodo', { ...reminder, rule: { kind: 'someday' } }, now, ['STATUS:NEEDS-ACTION'], []);
  }
  if (rule.kind === 'someday')
    return reminder.ruleEnded ? undefined : entryFor('vtodo', reminder, now, ['STATUS:NEEDS-ACTION'], []);
  const zone = reminder.zone ?? deviceZone;
  const first = outlook.ownAfter();
  if (first === undefined) return undefined;
  const repeating = isSingle(rule) || rule.kind === 'dates' ? undefined : rule;
  const series = repeating && seriesLines(reminder, repeating, zone, first - 1, outlook);
  const most = series ? 1 : rule.kind === 'dates' ? rule.at.length : LISTED_TIMES;
  const listed = firstOccurrences({ after: outlook.ownAfter }, first - 1, most);
  if (repeating && !series)
    report.changed.push(remark(title, worded('calendars.calendarFileCannot', { n: listed.length })));
  if (rule.kind === 'after-done') report.changed.push(remark(title, worded('calendars.onlyItsNextTime')));

  const times = series ?? listed.map((at, index) => `${index === 0 ? 'DTSTART' : 'RDATE'}:${compact(toIso(at))}`);
  // A date has no zone, so a day that keeps to one is written with its hour.
  const isDay = isAllDay(rule) && reminder.zone === null;
  const lead = isDay
    ? { days: 0, seconds: -timeAt(first, zone) }
    : (series && repeating?.lead) || { days: 0, seconds: 0 };
  const lines = [...(isDay ? asDays(times, zone) : times), 'TRANSP:TRANSPARENT'];
  return entryFor('vevent', reminder, now, lines, alarmsFor(reminder, lead, isDay));
}

export async function exportCalendar(
  dependencies: CalendarDependencies,
  { path, sessionId }: ArgsOf<'calendar.export'>,
): Promise<CalendarExport> {
  // The library's own length leaves no room for the space that begins a folded line.
  ICAL.foldLength = 74;
  if (sessionId !== undefined) dependencies.sessions.require(sessionId);
  const report: CalendarExport = { path, exported: 0, skipped: [], changed: [] };
  const present = dependencies.present();
  const events: string[] = [];
  const zones = new Set<string>();
  // In the order of the lists and of their rows, which is the order in which they are imported.
  const byList = Map.groupBy(
    await gatherWithPauses(dependencies.listReminders({ sessionId, all: true })),
    (one) => one.sessionId,
  );
  const lists = new Map([...byList.keys()].map((id) => [id, dependencies.sessions.find(id)]));
  const inOrder = [...lists]
    .map(([id, row]) => ({ id, place: row?.place ?? '~' }))
    .sort(byPlace)
    .flatMap(({ id }) => byList.get(id)?.sort(byPlace) ?? []);
  await eachWithPauses(inOrder, (reminder) => {
    const { title, status, dueAt, damaged, sessionId: home } = reminder;
    if (status === 'ended' && (!dueAt || dependencies.sessions.archivedAncestor(home))) return;
    if (damaged) return void report.skipped.push(remark(title, worded('calendars.itIsDamaged')));
    if (reminder.nextAt && (reminder.unlessResumed || reminder.rule.kind === 'wait'))
      report.changed.push(remark(title, worded('waits.exportedAsCertain')));
    const outlook = dependencies.outlookOf(reminder);
    const event = eventFor(present, reminder, outlook, report);
    const tzid = event?.getFirstProperty('dtstart')?.getFirstParameter('tzid');
    if (tzid) zones.add(tzid);
    const apart = outlook.apart.map((one, index) => entryApart(present, reminder, one, !event && index === 0));
    const entries = event ? [event, ...apart] : apart;
    const list = lists.get(home);
    for (const entry of list ? entries : []) {
      addText(entry, 'x-dogear-list', escaped(titleOf(list as SessionRow)));
      addText(entry, 'x-dogear-list-id', escaped(home));
    }
    events.push(...entries.map(String));
    if (entries.length > 0) report.exported++;
    else report.skipped.push(remark(title, worded('calendars.noTimeAhead')));
  });
  if (events.length === 0) throw new DogearError('schedule/not-found', worded('calendars.noReminderTime'));
  const definitions = [...zones].map((zone) => zoneDefinition(zone, present.now));
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Dogear//Dogear//EN',
    ...definitions,
    ...events,
    'END:VCALENDAR',
  ];
  writeWhole(path, dependencies.storePath, (_, descriptor) => writeFileSync(descriptor, `${lines.join('\r\n')}\r\n`));
  return report;
}
