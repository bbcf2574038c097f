import { basename } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import ICAL from 'ical.js';
import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { DogearError, messageOf } from '../../../../shared/errors.ts';
import {
  LONGEST_REMINDER_TEXT,
  LONGEST_REMINDER_TITLE,
  LONGEST_SESSION_TITLE,
  MOST_CALENDAR_REMINDERS,
} from '../../../../shared/limits.ts';
import type { SoundReminder } from '../../../../shared/schedule/reminder.ts';
import { invalidRule } from '../../../../shared/schedule/rule.ts';
import { excerpt } from '../../../../shared/text.ts';
import type { CalendarImport } from '../../../../shared/transfer.ts';
import type { Transaction } from '../../queue.ts';
import type { ScheduleContext } from '../../schedule/context.ts';
import { newReminder } from '../../schedule/reminder-access.ts';
import { replacedOccurrence, type Setting, timingsOf } from './entries.ts';
import { type CalendarText, readCalendarFile } from './read-file.ts';
import { zoneResolver } from './zone-names.ts';

type Piece = CalendarText['components'][number];
type Candidate = { reminder: SoundReminder; uid: string; shortened: boolean };

function lineOf({ text }: Piece, name: string): string {
  return new RegExp(`^${name}(?:;[^:\\n]*)?:(.*)$`, 'im').exec(text)?.[1]?.trim() ?? '';
}

function parse({ text, complete }: Piece): ICAL.Component {
  if (!complete) throw invalidRule('It is cut off before its END line.');
  // These are read from the raw lines, so that ical.js's stricter view of them costs no entry.
  return ICAL.Component.fromString(
    text.replace(/^(DTSTAMP|CREATED|LAST-MODIFIED|EXDATE|RDATE|RECURRENCE-ID)[;:].*\n/gim, ''),
  );
}

function candidatesFrom(context: ScheduleContext, piece: Piece, sameUid: Piece[], setting: Setting): Candidate[] {
  if (piece.type !== 'VEVENT' && piece.type !== 'VTODO') throw invalidRule('It is neither an event nor a to-do.');
  const entry = parse(piece);
  const property = (name: string): string => String(entry.getFirstPropertyValue(name) ?? '').trim();
  const status = property('status').toUpperCase();
  if (status === 'CANCELLED') throw invalidRule('It was cancelled.');
  if (status === 'COMPLETED' || (entry.hasProperty('completed') && !entry.hasProperty('rrule')))
    throw invalidRule('It is done.');

  const moved = replacedOccurrence(piece.text, setting);
  const replaced = moved ? [] : sameUid.flatMap(({ text }) => replacedOccurrence(text, setting) ?? []);
  const timings = timingsOf(entry, piece.text, replaced, setting);
  if (timings.length === 0) throw invalidRule('It is in the past.');

  const summary = property('summary').replace(/\s+/g, ' ');
  const title = excerpt(summary || property('description'), LONGEST_REMINDER_TITLE) || 'Untitled';
  const text = [summary === title ? '' : summary, property('location'), property('description')]
    .filter(Boolean)
    .join('\n');
  const uid = property('uid') || `${title} ${lineOf(piece, 'DTSTART')}${lineOf(piece, 'DUE')}`;
  const paused = property('x-dogear-status') === 'PAUSED' ? ({ status: 'paused', nextAt: null } as const) : {};
  const details = {
    sessionId: '',
    title,
    text: text.slice(0, LONGEST_REMINDER_TEXT),
    lateLimitSeconds: Number(property('x-dogear-late-limit')) >= 60 ? Number(property('x-dogear-late-limit')) : null,
    action: property('x-dogear-action') === 'ASK' ? 'ask' : 'notify',
  } as const;
  return [...new Map(timings.map((timing) => [timing.key, timing])).values()].map(({ key, rule, zone }) => {
    const calendarKey = [uid, moved?.moment ?? '', key].join('\n');
    const reminder = { ...newReminder(context, { ...details, rule, zone, calendarKey }, setting.now), ...paused };
    return { reminder, uid, shortened: text.length > LONGEST_REMINDER_TEXT };
  });
}

async function readCandidates(
  context: ScheduleContext,
  calendar: CalendarText,
  report: CalendarImport,
): Promise<Candidate[]> {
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
  const [now, deviceZone] = [context.clock.now(), context.zones.device().name];
  const setting: Setting = { now, deviceZone, zoneOf: zoneResolver(definitions, now, deviceZone) };
  const byUid = Map.groupBy(
    entries.filter((piece) => lineOf(piece, 'RECURRENCE-ID')),
    (piece) => lineOf(piece, 'UID'),
  );

  const candidates: Candidate[] = [];
  for (const piece of entries) {
    try {
      candidates.push(...candidatesFrom(context, piece, byUid.get(lineOf(piece, 'UID')) ?? [], setting));
    } catch (error) {
      const title = excerpt(
        lineOf(piece, 'SUMMARY').replace(/\\n/gi, ' ').replace(/\\(.)/g, '$1'),
        LONGEST_REMINDER_TITLE,
      );
      const reason =
        error instanceof DogearError ? error.message : `It cannot be read: ${excerpt(messageOf(error), 200)}`;
      report.skipped.push({ title: title || 'Untitled', reason });
    }
    await letOthersRun();
    if (candidates.length > MOST_CALENDAR_REMINDERS) {
      const limit = MOST_CALENDAR_REMINDERS.toLocaleString('en');
      throw new DogearError(
        'calendar/unreadable',
        `That calendar would make more than the limit of ${limit} reminders.`,
      );
    }
  }
  return candidates;
}

function sessionNamed({ sessions, conversations }: ScheduleContext, transaction: Transaction, title: string): string {
  return (sessions.list(false).find((session) => session.title === title) ?? conversations.create(transaction, title))
    .id;
}

/** Reads everything first, and then stores all of it in one transaction. */
export async function importCalendar(
  context: ScheduleContext,
  { path, sessionId }: ArgsOf<'calendar.import'>,
): Promise<CalendarImport> {
  if (sessionId !== undefined) context.sessions.requireOpen(sessionId);
  const calendar = readCalendarFile(path);
  if (calendar.components.every(({ type }) => type === 'VTIMEZONE')) {
    throw new DogearError('calendar/unreadable', `${path} holds no event and no to-do.`);
  }
  const report: CalendarImport = { sessionId: null, imported: [], skipped: [], changed: [] };
  const candidates = await readCandidates(context, calendar, report);

  return context.queue.change((transaction) => {
    const known = new Set(
      context.rows.list({ all: true }).flatMap((stored) => [stored.id, !stored.damaged && stored.calendarKey]),
    );
    const added: SoundReminder[] = [];
    for (const { reminder, uid, shortened } of candidates) {
      const { id, title, calendarKey } = reminder;
      if (known.has(uid) || known.has(calendarKey)) {
        report.skipped.push({ title, reason: 'It is already here.' });
        continue;
      }
      known.add(calendarKey);
      const name = excerpt(calendar.name ?? basename(path).replace(/\.ics$/i, ''), LONGEST_SESSION_TITLE) || 'Calendar';
      report.sessionId ??=
        sessionId === undefined ? sessionNamed(context, transaction, name) : context.sessions.requireOpen(sessionId).id;
      added.push({ ...reminder, sessionId: report.sessionId });
      report.imported.push({ id, title });
      if (shortened)
        report.changed.push({
          title,
          reason: `Its text was cut to ${LONGEST_REMINDER_TEXT.toLocaleString('en')} characters.`,
        });
    }
    for (const reminder of added) context.rows.save(reminder);
    if (added.length > 0) context.announce(transaction, added);
    return report;
  });
}
