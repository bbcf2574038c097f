import { setImmediate as letOthersRun } from 'node:timers/promises';
import ICAL from 'ical.js';
import { DogearError, messageOf } from '../../../shared/errors.ts';
import { LONGEST_REMINDER_TEXT, LONGEST_REMINDER_TITLE, MOST_CALENDAR_REMINDERS } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import { invalidRule } from '../../../shared/schedule/rule.ts';
import { excerpt } from '../../../shared/text.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import type { Draft } from '../schedule/index.ts';
import { isAhead, timingsOf } from './entries.ts';
import { readOwn } from './own-properties.ts';
import type { CalendarText } from './read-file.ts';
import { remark } from './remark.ts';
import { type Setting, stamps } from './stamps.ts';
import { zoneResolver } from './zone-names.ts';

type Piece = CalendarText['components'][number];

/** A reminder as the file would have it. */
export interface CalendarDraft extends Draft {
  /** It rings at the event's own time, in place of an alarm that had passed. */
  standsIn: boolean;
  shortened: boolean;
}

/** An event or a to-do that could be read. One that is cancelled or done has no drafts. */
export interface Entry {
  uid: string;
  /** For a changed date of a series: the occurrence that it replaces. */
  replaces: string | undefined;
  drafts: CalendarDraft[];
}

function lineOf({ text }: Piece, name: string): string {
  return new RegExp(`^${name}(?:;[^:\\n]*)?:(.*)$`, 'im').exec(text)?.[1]?.trim() ?? '';
}

function parse({ text, complete }: Piece): ICAL.Component {
  if (!complete) throw invalidRule(worded('calendars.cutOffBefore'));
  // These are read from the raw lines, so that ical.js's stricter view of them costs no entry.
  return ICAL.Component.fromString(
    text.replace(/^(DTSTAMP|CREATED|LAST-MODIFIED|EXDATE|RDATE|RECURRENCE-ID)[;:].*\n/gim, ''),
  );
}

/** A changed date with no title gives only what has changed. The rest, alarms included, is its series'. */
function completed(piece: Piece, series: Piece | undefined): Piece {
  if (!series || lineOf(piece, 'SUMMARY')) return piece;
  const alarm = /^BEGIN:VALARM$.*?^END:VALARM\n/gims;
  const [own, its] = [piece, series].map(({ text }) => text.replace(alarm, '')) as [string, string];
  const lines = ['SUMMARY', 'LOCATION', 'DESCRIPTION', 'X-MICROSOFT-CDO-ALLDAYEVENT'].flatMap((name) => {
    const line = new RegExp(`^${name}[;:].+\\n`, 'im');
    return line.test(own) ? [] : (line.exec(its) ?? []);
  });
  const alarms = own === piece.text ? (series.text.match(alarm) ?? []) : [];
  const inherited = [...lines, ...alarms.filter((text) => !/^TRIGGER.*:\d{8}T/im.test(text))].join('');
  return { ...piece, text: piece.text.replace(/^SUMMARY:\n/im, '').replace(/END:\w+\n$/i, (end) => inherited + end) };
}

function readEntry(piece: Piece, sameUid: Piece[], setting: Setting, report: CalendarImport): Entry {
  if (piece.type !== 'VEVENT' && piece.type !== 'VTODO') throw invalidRule(worded('calendars.neitherEventNor'));
  const entry = parse(piece);
  const property = (name: string): string => String(entry.getFirstPropertyValue(name) ?? '').trim();
  const summary = property('summary').replace(/\s+/g, ' ');
  const title = excerpt(summary || property('description'), LONGEST_REMINDER_TITLE) || 'Untitled';
  const uid = property('uid') || `${title} ${lineOf(piece, 'DTSTART')}${lineOf(piece, 'DUE')}`;
  const replaces = stamps(piece.text, 'RECURRENCE-ID', setting)[0]?.moment;
  if (/^RECURRENCE-ID.*;RANGE="?THISANDFUTURE/im.test(piece.text)) {
    const reason = worded('calendars.changeMeantAll');
    report.changed.push(remark(title, reason));
  }
  const status = property('status').toUpperCase();
  const done = status === 'COMPLETED' || (entry.hasProperty('completed') && !entry.hasProperty('rrule'));
  if (done || status === 'CANCELLED') {
    report.skipped.push(remark(title, done ? worded('calendars.itIsDone') : worded('calendars.itWasCancelled')));
    return { uid, replaces, drafts: [] };
  }

  const replaced = replaces ? [] : sameUid.flatMap(({ text }) => stamps(text, 'RECURRENCE-ID', setting));
  const timings = new Map(timingsOf(entry, piece.text, replaced, setting).map((timing) => [timing.key, timing]));
  const body = [summary === title ? '' : summary, property('location'), property('description')];

  const drafts = [...timings.values()].map((timing): CalendarDraft => {
    const { key, zone, notice = '', standsIn = false } = timing;
    const { status: ownStatus, ...own } = readOwn(entry, timing.rule);
    // A file that Dogear exported has the notice in its description.
    const text = [property('description').includes(notice) ? '' : notice, ...body].filter(Boolean).join('\n');
    const calendarKey = [uid, replaces, key].join('\n');
    return {
      key: calendarKey,
      entry: uid,
      // An exported reminder has its id as its UID.
      exportOf: uid,
      content: {
        calendarKey,
        title,
        text: text.slice(0, LONGEST_REMINDER_TEXT),
        ...own,
        zone,
      },
      updatesOnly: !isAhead(timing, setting),
      standsIn,
      status: ownStatus,
      shortened: text.length > LONGEST_REMINDER_TEXT,
    };
  });
  if (drafts.every(({ updatesOnly }) => updatesOnly)) report.skipped.push(remark(title, worded('calendars.inThePast')));
  return { uid, replaces, drafts };
}

/** What gives no reminder, and what cannot be read as written, goes in the report. `unreadable` holds UIDs. */
export async function readEntries(
  calendar: CalendarText,
  { now, zone: deviceZone, usualTime }: Present,
  report: CalendarImport,
): Promise<{ read: Entry[]; unreadable: Set<string> }> {
  const { zones = [], entries = [] } = Object.groupBy(calendar.components, ({ type }) =>
    type === 'VTIMEZONE' ? 'zones' : 'entries',
  );
  const definitions = zones.flatMap((piece) => {
    try {
      return parse(piece);
    } catch {
      // An entry that needs this zone, and cannot get it by name, is reported.
      return [];
    }
  });
  const setting: Setting = { now, deviceZone, usualTime, zoneOf: zoneResolver(definitions, now, deviceZone) };
  const { changes = [], wholes = [] } = Object.groupBy(entries, (piece) =>
    lineOf(piece, 'RECURRENCE-ID') ? 'changes' : 'wholes',
  );
  const changesOf = Map.groupBy(changes, (piece) => lineOf(piece, 'UID'));
  const seriesOf = new Map(wholes.map((piece) => [lineOf(piece, 'UID'), piece]));

  const read: Entry[] = [];
  const unreadable = new Set<string>();
  let reminders = 0;
  for (const piece of entries) {
    try {
      const uid = lineOf(piece, 'UID');
      const whole = lineOf(piece, 'RECURRENCE-ID') ? completed(piece, seriesOf.get(uid)) : piece;
      const entry = readEntry(whole, changesOf.get(uid) ?? [], setting, report);
      read.push(entry);
      reminders += entry.drafts.filter(({ updatesOnly }) => !updatesOnly).length;
    } catch (error) {
      unreadable.add(lineOf(piece, 'UID'));
      const title = excerpt(
        lineOf(piece, 'SUMMARY').replace(/\\n/gi, ' ').replace(/\\(.)/g, '$1'),
        LONGEST_REMINDER_TITLE,
      );
      const reason =
        error instanceof DogearError
          ? error.wording
          : worded('calendars.cannotRead', { cause: excerpt(messageOf(error), 200) });
      report.skipped.push(remark(title || 'Untitled', reason));
    }
    await letOthersRun();
    if (reminders > MOST_CALENDAR_REMINDERS) {
      const limit = MOST_CALENDAR_REMINDERS.toLocaleString('en');
      throw new DogearError('calendar/unreadable', worded('calendars.calendarWouldMake', { n: limit }));
    }
  }
  return { read, unreadable };
}
