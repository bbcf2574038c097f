import { basename } from 'node:path';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { excerpt } from '../../../shared/text.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import { FEW, gatherWithPauses } from '../base/pausing.ts';
import type { Draft, Inventory } from '../schedule/index.ts';
import { runOnStore } from '../store/store-tasks.ts';
import type { CalendarDependencies } from './dependencies.ts';
import type { CalendarDraft } from './drafts.ts';
import type { Entry } from './entry.ts';
import type { ImportJob } from './import-job.ts';
import { standingDrafts } from './lone-changes.ts';
import type { EntryPage } from './read-entries.ts';
import { readCalendarFile } from './read-file.ts';
import { remark } from './remark.ts';
import { addToReport, emptyReport } from './report.ts';
import { RevisionRows } from './revision-rows.ts';
import { allowingForRungDates, dateInKey } from './rung-dates.ts';
import { readCalendarTask } from './tasks.ts';

/** Reads everything first, and then stores it. What a kill leaves half stored, importing again completes. */
export async function importCalendar(
  { db, storePath, present, queue, sessions, importReminders, listReminders }: CalendarDependencies,
  { path, sessionId, again }: ArgsOf<'calendar.import'>,
  job: ImportJob,
): Promise<CalendarImport> {
  if (sessionId !== undefined) sessions.requireArmable(sessionId);
  const request = { storePath, path, bytes: await readCalendarFile(path), present: present() };
  const pages = await Array.fromAsync(runOnStore(readCalendarTask, request));
  const { ownName, isInvitation } = pages[0] as EntryPage;
  const entries = pages.flatMap((page) => page.entries);
  const report: CalendarImport = {
    ...emptyReport(),
    skipped: pages.flatMap(({ skipped }) => skipped),
    changed: pages.flatMap(({ changed }) => changed),
  };
  const revisions = new RevisionRows(db);
  const name = excerpt(ownName ?? basename(path).replace(/\.ics$/i, ''), LONGEST_SESSION_TITLE) || 'Calendar';

  const stored = (await gatherWithPauses(listReminders({ all: true }))).filter((reminder) => !reminder.damaged);

  return queue.inTurns(function* (transaction) {
    const sessionFor = ({ list = { name } }: Draft): string =>
      sessionId === undefined ? job.sessionFor(transaction, list) : sessions.requireArmable(sessionId).id;
    const storedByUid = Map.groupBy(stored, ({ calendarKey }) => calendarKey?.split('\n')[0]);
    // Unrelated files share names such as "invite.ics", so one with no name of its own must share an entry too.
    const isWholeCalendar = !isInvitation && (ownName !== undefined || entries.some(({ uid }) => storedByUid.has(uid)));
    const needed = Map.groupBy(neededDrafts(entries, report), ({ entry }) => entry);
    const moment = present();
    const drafts = withOverdueJoined(
      entries.flatMap((entry) => {
        const its = storedByUid.get(entry.uid) ?? [];
        const given = [...(needed.get(entry.uid) ?? []), ...standingDrafts(entry, its, moment.zone)];
        return allowingForRungDates(entry, given, its, moment);
      }),
    );
    const origin = { kind: 'calendar', list: name, sessionFor, again, record: job.record };
    for (let start = 0; start < drafts.length; start += FEW) {
      if (drafts.length > FEW) yield;
      for (const outcome of importReminders(transaction, origin, drafts.slice(start, start + FEW)))
        addToReport(report, outcome);
    }
    if (drafts.length > FEW) yield;
    const inventory = { ...inventoryOf(entries, isWholeCalendar), keys: drafts.map(({ key }) => key) };
    for (const outcome of importReminders<CalendarDraft>(transaction, { ...origin, inventory }, []))
      addToReport(report, outcome);
    for (const [index, entry] of entries.entries()) {
      if (index >= FEW) yield;
      if (entry.revisions.length > 0 && !job.isPreview) job.revisions.push(revisions.save(entry.uid, entry.revisions));
    }
    return report;
  });
}

/** Dogear writes what is overdue of a repeat as a to-do beside its series. The two are one reminder again. */
function withOverdueJoined(drafts: CalendarDraft[]): CalendarDraft[] {
  const series = new Map(drafts.flatMap((draft) => (draft.updatesOnly ? [] : [[draft.entry, draft] as const])));
  return drafts.filter(({ entry = '', exportOf, staysOpen, dueToday, content: { rule } }) => {
    const whole = /^reminder-[^/]+\//.test(entry) && (staysOpen || dueToday) && series.get(exportOf);
    if (!whole || rule.kind !== 'once') return true;
    whole.overdue = { at: Date.parse(rule.at), allDay: rule.day !== undefined };
    return false;
  });
}

/** A file may hold an entry twice. */
function neededDrafts(entries: Entry[], report: CalendarImport): CalendarDraft[] {
  const seen = new Set<string>();
  return entries
    .flatMap(({ drafts }) => drafts)
    .flatMap((drafts) =>
      drafts.filter((draft) => {
        const isNeedless = seen.has(draft.key);
        if (isNeedless && !draft.updatesOnly)
          report.skipped.push(remark(draft.content.title, worded('calendars.alreadyHere')));
        seen.add(draft.key);
        return !isNeedless;
      }),
    );
}

function decides({ decides: dates }: Entry, date: string): boolean {
  return 'only' in dates ? dates.only.includes(date) : !dates.allBut.includes(date);
}

/** Ends what an entry no longer asks for. A file may be partial, so an entry that it lacks is only reported. */
function inventoryOf(entries: Entry[], isWholeCalendar: boolean): Inventory {
  const byUid = new Map(entries.map((entry) => [entry.uid, entry]));
  return {
    fateOf: ({ calendarKey = '' }, cameIn) => {
      const [uid = '', date = ''] = calendarKey.split('\n');
      const entry = byUid.get(uid);
      // An occurrence that Dogear wrote apart from its series is back in it, or done.
      if (!entry && byUid.has(/^(reminder-[^/]+)\//.exec(uid)?.[1] ?? uid)) return 'called-off';
      if (!entry) return cameIn === 'this-list' && isWholeCalendar ? 'missing' : undefined;
      if (!decides(entry, date)) return undefined;
      return entry.drafts.flat().some(({ key }) => dateInKey(key) === date) ? 'ended' : 'called-off';
    },
  };
}
