import { basename } from 'node:path';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { jsonEqual } from '../../../shared/json.ts';
import { LONGEST_REMINDER_TEXT, LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { excerpt } from '../../../shared/text.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import type { ImportOutcome, Inventory } from '../schedule/index.ts';
import type { CalendarDependencies } from './dependencies.ts';
import { type CalendarDraft, type Entry, readEntries } from './drafts.ts';
import { readCalendarFile } from './read-file.ts';
import { remark } from './remark.ts';

/** Reads everything first, and then stores all of it in one transaction. */
export async function importCalendar(
  { present, queue, sessions, conversations, importReminders, listReminders }: CalendarDependencies,
  { path, sessionId, again }: ArgsOf<'calendar.import'>,
): Promise<CalendarImport> {
  if (sessionId !== undefined) sessions.requireArmable(sessionId);
  const calendar = readCalendarFile(path);
  if (calendar.components.every(({ type }) => type === 'VTIMEZONE')) {
    throw new DogearError('calendar/unreadable', worded('calendars.holdsNoEvent', { path }));
  }
  const report: CalendarImport = { sessionId: null, imported: [], skipped: [], changed: [], toReview: [], missing: [] };
  const { read, unreadable } = await readEntries(calendar, present(), report);
  const name = excerpt(calendar.name ?? basename(path).replace(/\.ics$/i, ''), LONGEST_SESSION_TITLE) || 'Calendar';

  return queue.change((transaction) => {
    const sessionFor = (): string => {
      report.sessionId ??= (
        sessionId === undefined ? conversations.findOrCreate(transaction, name) : sessions.requireArmable(sessionId)
      ).id;
      return report.sessionId;
    };
    const stored = listReminders({ all: true });
    // Unrelated files share names such as "invite.ics", so one with no name of its own must share an entry too.
    const isWholeCalendar = !calendar.isInvitation && (calendar.name !== undefined || sharesAnEntry(read, stored));
    const inventory = inventoryOf(read, unreadable, isWholeCalendar, report);
    const drafts = draftsOf(read, stored, report);
    const origin = { kind: 'calendar', list: name, sessionFor, inventory, again };
    for (const outcome of importReminders(transaction, origin, drafts)) addToReport(report, outcome);
    return report;
  });
}

function sharesAnEntry(entries: Entry[], stored: Reminder[]): boolean {
  const uids = new Set(stored.map((reminder) => (reminder.damaged ? undefined : reminder.calendarKey?.split('\n')[0])));
  return entries.some(({ uid }) => uids.has(uid));
}

function draftsOf(entries: Entry[], stored: Reminder[], report: CalendarImport): CalendarDraft[] {
  const byKey = new Map(stored.flatMap((reminder) => (reminder.damaged ? [] : [[reminder.calendarKey, reminder]])));
  const hasRung = ({ key, updatesOnly, content }: CalendarDraft): boolean => {
    const earlier = updatesOnly && byKey.get(key);
    return Boolean(earlier && (earlier.revision > 0 || jsonEqual(earlier.rule, content.rule)));
  };
  const seen = new Set<string>();
  return entries.flatMap(({ drafts }) =>
    drafts.filter((draft) => {
      // An alarm that was imported and has passed needs no reminder to stand in for it.
      const isNeedless = seen.has(draft.key) || (draft.standsIn && !byKey.has(draft.key) && drafts.some(hasRung));
      if (isNeedless && !draft.updatesOnly)
        report.skipped.push(remark(draft.content.title, worded('calendars.alreadyHere')));
      seen.add(draft.key);
      return !isNeedless;
    }),
  );
}

/** Ends what an entry no longer asks for. A file may be partial, so an entry that it lacks is only reported. */
function inventoryOf(
  entries: Entry[],
  unreadable: Set<string>,
  isWholeCalendar: boolean,
  report: CalendarImport,
): Inventory {
  const byUid = Map.groupBy(entries, ({ uid }) => uid);
  return {
    fateOf: ({ calendarKey = '', title }, cameIn) => {
      const [uid = '', date] = calendarKey.split('\n');
      const replaced = byUid.get(uid)?.map(({ replaces }) => replaces);
      // A part that cannot be read may still want its reminder.
      if (unreadable.has(uid)) return undefined;
      if (!replaced) return cameIn === 'this-list' && isWholeCalendar ? 'missing' : undefined;
      if (replaced.includes(undefined) || replaced.includes(date)) return 'ended';
      const reason = worded('calendars.fileChangesDate');
      if (!date) report.changed.push(remark(title, reason));
      return undefined;
    },
  };
}

function addToReport(report: CalendarImport, { result, draft, reminder }: ImportOutcome<CalendarDraft>): void {
  const title = reminder?.title ?? draft?.content.title ?? '';
  const skipped = (reason: Wording): void => void (draft?.updatesOnly || report.skipped.push(remark(title, reason)));
  const changed = (reason: Wording): void => void report.changed.push(remark(title, reason));
  if (!reminder) {
    if (result === 'deleted-here') skipped(worded('calendars.deletedHere'));
    else skipped(result === 'archived-here' ? worded('calendars.archivedHere') : worded('calendars.alreadyHere'));
    return;
  }
  const { id, text, awaitsReview, status } = reminder;
  if (awaitsReview && (result === 'added' || result === 'updated')) report.toReview.push({ id, title, text });
  if (result === 'added') report.imported.push({ id, title });
  if (result === 'added' && draft?.shortened)
    changed(worded('calendars.textCutCharacters', { n: LONGEST_REMINDER_TEXT.toLocaleString('en') }));
  if (result === 'missing') report.missing.push({ id, title });
  if (result === 'unchanged') skipped(worded('calendars.alreadyHere'));
  if (result === 'updated')
    changed(status === 'ended' ? worded('calendars.changedAndEnded') : worded('calendars.changedAndUpdated'));
  if (result === 'ended') changed(worded('calendars.calendarNoLonger'));
  if (result === 'archived-here') changed(worded('calendars.leftArchived'));
  if (result === 'edited-here') changed(worded('calendars.leftEdited'));
  if (result === 'reviewed-here') changed(worded('calendars.leftReviewed'));
}
