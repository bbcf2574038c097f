import { tmpdir } from 'node:os';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { toFailure } from '../../../shared/errors.ts';
import { inEnglish } from '../../../shared/locales/wording.ts';
import type { CalendarImport, ImportReport } from '../../../shared/transfer.ts';
import { removeStaleTemporaries } from '../base/temporary-files.ts';
import { runInline } from '../base/threads.ts';
import { ConcurrentAppend } from '../persistence/staged-writes.ts';
import type { ImportReminders } from '../schedule/index.ts';
import { explainStoreError } from '../store/store-errors.ts';
import { runOnStore } from '../store/store-tasks.ts';
import type { Conversations } from '../workspace/conversations.ts';
import { ImportWriter, type ImportWriterDependencies } from './import-writer.ts';
import type { Step } from './read-source.ts';
import { discover, SOURCES, type SourceFile } from './registry.ts';
import type { SideFiles } from './source.ts';
import { readSourcesTask } from './tasks.ts';

const SMALL_BYTES = 512 * 1024;
const REPORT_EVERY = 100;
const MOST_TRIES = 3;

export interface ImporterDependencies extends ImportWriterDependencies {
  storePath: string;
  conversations: Conversations;
  zone(): string;
  importReminders: ImportReminders;
  /** Takes the calendars among the files that are named. */
  calendars: { isCalendar(path: string): boolean; importFile(request: { path: string }): Promise<CalendarImport> };
}

function bytesOf(files: SourceFile[]): number {
  return files.reduce((sum, found) => sum + ('bytes' in found ? found.bytes : 0), 0);
}

/** Runs imports, one after another. Another thread reads; each batch takes its own queue slot, so reminders fire meanwhile. */
export class Importer {
  readonly #deps: ImporterDependencies;
  readonly #writer: ImportWriter;
  #running: Promise<unknown> = Promise.resolve();
  #stop = new AbortController();

  constructor(dependencies: ImporterDependencies) {
    this.#deps = dependencies;
    this.#writer = new ImportWriter(dependencies);
  }

  run(request: ArgsOf<'import.run'>): Promise<ImportReport> {
    const { signal } = this.#stop;
    const report = this.#running.then(() => this.#import(request, signal));
    this.#running = report.catch(() => {});
    return report;
  }

  /** Clears away what a killed import left. For a core that has just opened, since no import may be running. */
  async tidy(): Promise<void> {
    removeStaleTemporaries(tmpdir());
    await this.#writer.discardUnfinished();
  }

  /** The sessions that were whole by then stay. */
  async cancel(): Promise<null> {
    this.#stop.abort();
    this.#stop = new AbortController();
    await this.#running;
    return null;
  }

  async #import(
    { paths: given, keepBoth = false, arm = false }: ArgsOf<'import.run'>,
    signal: AbortSignal,
  ): Promise<ImportReport> {
    const { storePath, notices, calendars } = this.#deps;
    const report: ImportReport = {
      imported: [],
      grown: [],
      unchanged: [],
      failed: [],
      deleted: [],
      reminders: 0,
      cancelled: false,
    };
    const { calendarPaths = [], paths = [] } = Object.groupBy(new Set(given), (path) =>
      calendars.isCalendar(path) ? 'calendarPaths' : 'paths',
    );
    for (const path of calendarPaths) if (!signal.aborted) await this.#importCalendar(path, report);
    let files = [...new Map(paths.flatMap(discover).map((found) => [found.path, found])).values()];
    const sideFiles = await this.#openSideFiles(files, report, arm);
    const isSmall = bytesOf(files) < SMALL_BYTES && files.every((found) => 'failure' in found || found.isPlainText);
    try {
      for (let tries = 1; files.length > 0 && !signal.aborted; tries++) {
        const again = new Set<SourceFile>();
        const showProgress = this.#progress(files);
        let givenUp = false;
        for await (const step of (isSmall ? runInline : runOnStore)(readSourcesTask, { storePath, files, keepBoth })) {
          if (signal.aborted) break;
          showProgress(step);
          const file = files[step.file] as SourceFile;
          try {
            if (!givenUp || step.kind === 'failed')
              await this.#write(step, sideFiles.get(file.kind) as SideFiles, report);
          } catch (error) {
            givenUp = true;
            if (error instanceof ConcurrentAppend && tries < MOST_TRIES) again.add(file);
            else
              report.failed.push({
                path: step.path,
                ...toFailure(explainStoreError(error, storePath)),
                details: undefined,
              });
          }
          if (step.kind !== 'batch') givenUp = false;
        }
        files = [...again];
      }
      report.cancelled = signal.aborted;
      if (!signal.aborted) for (const each of sideFiles.values()) await each.finish(paths);
      return report;
    } finally {
      // If this fails too, the next start discards the copy.
      await this.#writer.discardUnfinished().catch(() => {});
      notices.publish({ type: 'import.progress', progress: null });
    }
  }

  async #importCalendar(path: string, report: ImportReport): Promise<void> {
    const { calendars, storePath } = this.#deps;
    try {
      report.calendars = [...(report.calendars ?? []), { ...(await calendars.importFile({ path })), path }];
    } catch (error) {
      report.failed.push({ path, ...toFailure(explainStoreError(error, storePath)), details: undefined });
    }
  }

  async #openSideFiles(files: SourceFile[], report: ImportReport, arm: boolean): Promise<Map<string, SideFiles>> {
    const { clock, queue, zone, imports, conversations, importReminders } = this.#deps;
    const opened = new Map<string, SideFiles>();
    for (const { kind, openSideFiles } of SOURCES.filter((source) => files.some((file) => file.kind === source.kind))) {
      const sideFiles = await openSideFiles({
        clock,
        queue,
        zone,
        report,
        arm,
        importReminders,
        createSession: (transaction, title) => conversations.create(transaction, title).id,
        isKnown: (sourceId) =>
          imports.copiesOf({ kind, sourceId }).length > 0 || imports.wasDeleted({ kind, sourceId }),
      });
      opened.set(kind, sideFiles);
    }
    return opened;
  }

  async #write(step: Step, sideFiles: SideFiles, report: ImportReport): Promise<unknown> {
    const { path } = step;
    if (step.kind === 'batch') return this.#writer.stage(step);
    if (step.kind === 'deleted') return report.deleted.push({ id: step.sourceId, path });
    if (step.kind === 'failed')
      return report.failed.push({ path, ...step.failure, details: undefined, sessionId: step.sourceId });
    const { sourceId, target, outcome } = step;
    const { sessionId: id, title, stored, notes } = outcome;
    const session = { path, sourceId, sessionId: id, notes };
    const warnings = await this.#writer.finish(step, sideFiles.marksFor(session), await sideFiles.prepare(session));
    const list = target?.mode === 'new' ? 'imported' : stored && stored.length > stored.from ? 'grown' : 'unchanged';
    const wordings = [...outcome.warnings, ...warnings];
    return report[list].push({ id, title, path, warnings: wordings.map((wording) => inEnglish(wording)), wordings });
  }

  #progress(files: SourceFile[]): (step: Step) => void {
    const total = bytesOf(files) || 1;
    let last = 0;
    return (step) => {
      if (performance.now() - last < REPORT_EVERY) return;
      last = performance.now();
      const within = step.kind === 'batch' ? step.progress * bytesOf(files.slice(step.file, step.file + 1)) : 0;
      const fraction = (bytesOf(files.slice(0, step.file)) + within) / total;
      this.#deps.notices.publish({
        type: 'import.progress',
        progress: { fraction, file: step.file + 1, files: files.length },
      });
    };
  }
}
