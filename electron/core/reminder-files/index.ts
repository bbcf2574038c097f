// Imports files of reminders, which are calendars and other apps' tasks, and takes such an import back.
import { randomUUID } from 'node:crypto';
import type { calendarCalls } from '../../../shared/api/calendar-calls.ts';
import type { ArgsOf, ResultOf } from '../../../shared/api/calls.ts';
import { DogearError, toFailure } from '../../../shared/errors.ts';
import { KEPT_UNDOS } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { Feature } from '../base/feature.ts';
import type { SettingsStore } from '../base/settings.ts';
import type { CalendarDependencies } from '../calendars/dependencies.ts';
import { ImportJob } from '../calendars/import-job.ts';
import { exportCalendar, importCalendar } from '../calendars/index.ts';
import type { Schedule } from '../schedule/index.ts';
import { explainStoreError } from '../store/store-errors.ts';
import type { Archive } from '../workspace/archive.ts';
import type { Deletion } from '../workspace/deletion.ts';

export interface Dependencies extends CalendarDependencies {
  settings: SettingsStore;
  archive: Archive;
  deletion: Deletion;
  takeBackImport: Schedule['takeBackImport'];
}

export interface ReminderFiles extends Feature<typeof calendarCalls> {
  /** Takes those of the paths that are files of reminders, adds what became of them to the report, and gives the others. */
  importAmong(request: ArgsOf<'import.run'>, report: ImportReport, signal: AbortSignal): Promise<string[]>;
}

type Done = Pick<ImportJob, 'record' | 'sessionIds' | 'revisions'>;

export function openReminderFiles(dependencies: Dependencies): ReminderFiles {
  const { queue, settings, sessions, archive, deletion, db, storePath } = dependencies;
  // Each compares the files with what the one before has stored.
  const inTurn = oneAtATime();
  const undoable = new Map<string, Done>();

  /** Also after a failure, since a part may have been stored. What it has updated is known only until Dogear closes. */
  const remember = async (job: ImportJob): Promise<string | undefined> => {
    const { record, sessionIds, revisions } = job;
    if (record.added.length + record.changes.length === 0) return undefined;
    const key = randomUUID();
    undoable.set(key, job);
    if (undoable.size > KEPT_UNDOS) undoable.delete(undoable.keys().next().value as string);
    await queue
      .change(() =>
        settings.set('lastImport', { key, added: record.added, updated: record.changes.length, sessionIds, revisions }),
      )
      .catch(() => {});
    return key;
  };

  const undo = async (undoKey: string | undefined): Promise<ResultOf<'import.undo'>> => {
    const last = settings.get('lastImport');
    const key = undoKey ?? last?.key ?? '';
    const stored = last?.key === key && { ...last, record: { added: last.added, changes: [], restamped: [] } };
    const done = undoable.get(key) ?? stored;
    if (!done) throw new DogearError('import/nothing-found', worded('tasks.nothingToUndo'));
    const revisions = new (await import('../calendars/revision-rows.ts')).RevisionRows(db);
    return queue.inTurns(function* (transaction) {
      const { removed, keptIn } = yield* dependencies.takeBackImport(transaction, done.record);
      for (const before of done.revisions.toReversed()) revisions.putBack(...before);
      for (const id of done.sessionIds) {
        const row = sessions.find(id);
        const isUntouched =
          row?.preview === '' && row.archivedAt === null && !keptIn.includes(id) && !archive.hasWork(id);
        if (isUntouched && [...dependencies.listReminders({ sessionId: id, all: true })].length === 0)
          deletion.erase(transaction, id);
      }
      if (stored) settings.set('lastImport', null);
      transaction.afterCommit(() => undoable.delete(key));
      return { removed, kept: keptIn.length, ...(done === stored && last?.updated && { stayUpdated: last.updated }) };
    });
  };

  const importAmong: ReminderFiles['importAmong'] = async (
    { paths, previews = false, locale = 'en' },
    report,
    signal,
  ) => {
    const { kindOfReminderFile } = await import('./file-kind.ts');
    const job = new ImportJob(dependencies, previews);
    const [own, others]: [string[], string[]] = [[], []];
    for (const path of new Set(paths)) {
      const kind = await kindOfReminderFile(path);
      (kind ? own : others).push(path);
      if (!kind || signal.aborted) continue;
      try {
        if (kind === 'calendar')
          report.calendars = [
            ...(report.calendars ?? []),
            { ...(await importCalendar(dependencies, { path }, job)), path },
          ];
        else
          report.tasks = await (await import('./import-tasks.ts')).importTasks(
            dependencies,
            { path, locale },
            job,
            report.tasks,
          );
      } catch (error) {
        report.failed.push({ path, ...toFailure(explainStoreError(error, storePath)), details: undefined });
      }
    }
    const undoKey = await remember(job);
    if (undoKey) report.undoKey = undoKey;
    const read = own.filter((path) => !report.failed.some((failure) => failure.path === path));
    if (job.record.arrivals && read.length > 0) report.preview = { paths: read, arrivals: job.record.arrivals };
    return others;
  };

  return {
    handlers: {
      'calendar.import': (request) =>
        inTurn(() => {
          const job = new ImportJob(dependencies, false);
          return importCalendar(dependencies, request, job).finally(() => remember(job));
        }),
      'calendar.export': (request) => exportCalendar(dependencies, request),
      'import.undo': ({ undoKey }) => inTurn(() => undo(undoKey)),
    },
    importAmong: (...args) => inTurn(() => importAmong(...args)),
  };
}
