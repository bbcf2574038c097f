import { toFailure } from '../../../shared/errors.ts';
import { inEnglish, type Wording } from '../../../shared/locales/wording.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { Transaction } from '../base/queue.ts';
import { maskSecrets, maskSecretsIn } from '../base/secrets.ts';
import { aheadByOne, runInline } from '../base/threads.ts';
import { ConcurrentAppend } from '../persistence/staged-writes.ts';
import type { ImportReminders } from '../schedule/index.ts';
import { explainStoreError } from '../store/store-errors.ts';
import { runOnStore } from '../store/store-tasks.ts';
import type { Conversations } from '../workspace/conversations.ts';
import { ImportWriter, type ImportWriterDependencies } from './import-writer.ts';
import type { ReadRequest } from './read-files.ts';
import type { Step } from './read-source.ts';
import { sourceOf } from './registry.ts';
import type { Found, FoundFile, SideFiles } from './source.ts';
import { readSourcesTask } from './tasks.ts';

const SMALL_BYTES = 512 * 1024;
const REPORT_EVERY = 100;
const MOST_TRIES = 3;
const UNCHANGED_AT_ONCE = 1000;
/** Following shows its progress only when there is much to do. */
const FEWEST_FILES_WITH_PROGRESS = 20;
const LISTS = ['unchanged', 'grown', 'imported'] as const;

export interface RunDependencies extends ImportWriterDependencies {
  storePath: string;
  conversations: Conversations;
  zone(): string;
  importReminders: ImportReminders;
}

export interface RunOptions extends Pick<ReadRequest, 'keepBoth' | 'following' | 'bringBack'> {
  arm: boolean;
  /** Nobody has asked for it, so it shows no progress, and moves no session into the archive or out of it. */
  isQuiet?: true;
  archiveIfIdleSince?: number | undefined;
  signal: AbortSignal;
}

type Write = (transaction: Transaction) => void;

function bytesOf(file: Found | undefined): number {
  return file && 'bytes' in file ? file.bytes : 0;
}

/** One import of some files. Another thread reads; each group of steps takes its own queue slot, so reminders fire meanwhile. */
export class ImportRun {
  readonly report: ImportReport = {
    imported: [],
    grown: [],
    unchanged: [],
    failed: [],
    deleted: [],
    reminders: 0,
    cancelled: false,
  };
  /** The files whose sessions were in use each time. */
  readonly busy = new Set<string>();
  readonly #deps: RunDependencies;
  readonly #options: RunOptions;
  readonly #writer: ImportWriter;
  readonly #sideFiles = new Map<SourceKind, SideFiles | undefined>();
  /** Under which heading each session is reported. One that its agent keeps in several files is reported once. */
  readonly #listedAs = new Map<string, (typeof LISTS)[number]>();
  readonly #unsettled = new Set<Found>();
  readonly #newlyLeftOut = new Set<string | null>();
  #mayHaveLeftovers = false;
  #hasShownProgress = false;

  constructor(dependencies: RunDependencies, options: RunOptions) {
    this.#deps = dependencies;
    this.#options = options;
    this.#writer = new ImportWriter(dependencies);
  }

  /** `paths` are those that the user gave. */
  async run(found: Found[], paths: string[]): Promise<void> {
    const { signal, following } = this.#options;
    try {
      let files = await this.#withoutUnchanged(found);
      for (let tries = 1; files.length > 0 && !signal.aborted; tries++)
        files = await this.#read(files, tries < MOST_TRIES);
      this.report.cancelled = signal.aborted;
      await this.#dropSubagentsOfDeleted();
      if (!signal.aborted) for (const each of this.#sideFiles.values()) await each?.finish(paths);
    } finally {
      this.report.failed = this.report.failed.map((failure) => ({ ...maskSecretsIn(failure), path: failure.path }));
      // If this fails too, the next start discards the copy.
      if (this.#mayHaveLeftovers) await this.#writer.discardUnfinished().catch(() => {});
      if (this.#hasShownProgress || !(following || this.#options.isQuiet))
        this.#deps.notices.publish({ type: 'import.progress', progress: null });
    }
  }

  /** Files come in any order, so a subagent may have been stored before its parent turned out to be left out. */
  async #dropSubagentsOfDeleted(): Promise<void> {
    const { queue, sessions, deletion } = this.#deps;
    if (this.#newlyLeftOut.size === 0) return;
    const orphans = this.report.imported.filter(({ id }) => {
      const row = sessions.find(id);
      return row?.delegated && this.#newlyLeftOut.has(row.parentId);
    });
    const dropped = new Set(orphans.flatMap(({ id }) => sessions.withSubagents(id)));
    await queue.forEach([...dropped], (transaction, id) => deletion.erase(transaction, id));
    this.report.deleted.push(...this.report.imported.flatMap(({ id, path }) => (dropped.has(id) ? { id, path } : [])));
    this.report.imported = this.report.imported.filter(({ id }) => !dropped.has(id));
  }

  /** A file that is named is always read, so that its copy is checked too. */
  async #withoutUnchanged(found: Found[]): Promise<Found[]> {
    const { imports } = this.#deps;
    const changed: Found[] = [];
    for (let start = 0; start < found.length && !this.#options.signal.aborted; start += UNCHANGED_AT_ONCE) {
      const steps: Step[] = [];
      const some = found.slice(start, start + UNCHANGED_AT_ONCE);
      const settled = imports.settledFiles(some.map(({ path }) => path));
      for (const [index, file] of some.entries()) {
        const [path = '', fingerprint, sessionId, title = null, source, sourceId] = settled.get(file.path) ?? [];
        if (!('inFolder' in file) || !file.inFolder || file.only || fingerprint !== file.fingerprint)
          changed.push(file);
        else if (sessionId && source && sourceId) {
          const outcome = { sessionId, title, generation: 0, warnings: [], notes: undefined };
          steps.push({ kind: 'end', file: start + index, path, source, sourceId, encoded: [], images: [], outcome });
        }
      }
      await this.#commit(steps, found, { again: undefined, givenUp: false });
      await new Promise(setImmediate);
    }
    return changed;
  }

  /** Gives the files to read again, since a session changed here while it was being read. */
  async #read(files: Found[], mayTryAgain: boolean): Promise<Found[]> {
    const { storePath, clock } = this.#deps;
    const { keepBoth, following, bringBack, signal, isQuiet } = this.#options;
    const isSmall =
      files.reduce((sum, file) => sum + bytesOf(file), 0) < SMALL_BYTES &&
      files.every((file) => 'failure' in file || file.path.endsWith('.jsonl'));
    const request = { storePath, files, keepBoth, following, bringBack, now: clock.now() };
    const showProgress = this.#progress(files);
    const state = { again: mayTryAgain ? new Set<Found>() : undefined, givenUp: false };
    // A followed file may be small and still stand for much, as when it inherits another.
    for await (const steps of aheadByOne(
      (isSmall && !following && !isQuiet ? runInline : runOnStore)(readSourcesTask, request),
    )) {
      if (signal.aborted) break;
      if (!isQuiet) showProgress(steps.at(-1));
      await this.#commit(steps, files, state);
    }
    return [...(state.again ?? [])];
  }

  /** One commit for all the steps. A step that fails costs only its own session. */
  async #commit(
    steps: Step[],
    files: Found[],
    state: { again: Set<Found> | undefined; givenUp: boolean },
  ): Promise<void> {
    const fail = (step: Step, error: unknown): void => {
      const file = files[step.file] as Found;
      this.#unsettled.add(file);
      if (error instanceof ConcurrentAppend && state.again) state.again.add(file);
      else if (error instanceof ConcurrentAppend && this.#options.following) this.busy.add(file.path);
      else {
        const title = step.kind === 'end' ? (step.outcome.title ?? undefined) : undefined;
        this.report.failed.push({
          path: step.path,
          ...toFailure(explainStoreError(error, this.#deps.storePath)),
          details: undefined,
          title,
        });
      }
    };
    const writes: (Write | undefined)[] = [];
    for (const step of steps) writes.push(await this.#prepare(step, files[step.file] as FoundFile));
    const outcomes = new Map<Step, { error: unknown }>();
    const write = (transaction: Transaction): void => {
      for (const [index, step] of steps.entries()) {
        const mayWrite =
          !state.givenUp && !(step.kind === 'settled' && [...outcomes.keys()].some(({ file }) => file === step.file));
        const failure = mayWrite ? transaction.attempt(() => writes[index]?.(transaction)) : undefined;
        if (failure) outcomes.set(step, failure);
        state.givenUp = step.kind === 'batch' && (state.givenUp || failure !== undefined);
      }
    };
    try {
      if (writes.some(Boolean)) await this.#deps.queue.change(write);
      else state.givenUp &&= steps.every(({ kind }) => kind === 'batch');
    } catch (error) {
      // Nothing was committed, so every session in it has failed.
      for (const [index, step] of steps.entries())
        if (writes[index] && step.kind !== 'settled') outcomes.set(step, { error });
      state.givenUp = steps.at(-1)?.kind === 'batch';
    }
    for (const [step, { error }] of outcomes) if (step.kind !== 'settled') fail(step, error);
  }

  async #prepare(step: Step, file: FoundFile): Promise<Write | undefined> {
    const { path } = step;
    if (step.kind === 'deleted') {
      const { source: kind, sourceId, isNew, title } = step;
      this.report.deleted.push({ id: sourceId, path, ...(title && { title: maskSecrets(title) }) });
      if (!isNew) return undefined;
      this.#newlyLeftOut.add(sourceId);
      return () => this.#deps.imports.leaveOut({ kind, sourceId });
    }
    if (step.kind === 'failed')
      this.report.failed.push({
        path,
        ...step.failure,
        details: undefined,
        sessionId: step.sourceId,
        title: step.title,
      });
    else if (step.kind === 'settled')
      return this.#unsettled.has(file)
        ? undefined
        : () => this.#deps.imports.settle(path, file.fingerprint, step.sessionId);
    else if (step.kind === 'end') return this.#prepareEnd(step, file);
    else if (step.target) {
      this.#mayHaveLeftovers = true;
      return () => this.#writer.stage(step);
    }
    return undefined;
  }

  async #prepareEnd(step: Extract<Step, { kind: 'end' }>, file: FoundFile): Promise<Write | undefined> {
    const { following, archiveIfIdleSince } = this.#options;
    const { path, source, sourceId, target, outcome } = step;
    const sideFiles = await this.#sideFilesOf(source);
    if (!sideFiles && !target && outcome.archived === undefined) return void this.#list(step, []);
    const session = { path, sourceId, sessionId: outcome.sessionId, notes: outcome.notes };
    const marks = sideFiles?.marksFor(session) ?? { archived: outcome.archived === true };
    // Importing a dsh log by hand leaves its session wherever the user has put it.
    const followsSource = !this.#options.isQuiet && (!sideFiles || following !== undefined);
    const archived = sideFiles || outcome.archived !== undefined ? marks.archived : undefined;
    const alongside = await sideFiles?.prepare(session);
    const done = (warnings: Wording[]): undefined => {
      sideFiles?.arrived(session);
      this.#list(step, warnings);
    };
    if (!target && !alongside && !followsSource) return done([]);
    return (transaction) => {
      const when = {
        isLive: following === 'live' || following === 'glancing',
        isRereading: this.#options.isQuiet === true,
      };
      const arrival = { ...marks, ...when, archived, followsSource, archiveIfIdleSince, modifiedAt: file.modifiedAt };
      const warnings = this.#writer.finish(transaction, step, arrival);
      alongside?.(transaction);
      transaction.afterCommit(() => done(warnings));
    };
  }

  #list({ path, source, target, outcome }: Extract<Step, { kind: 'end' }>, more: Wording[]): void {
    const { report } = this;
    const { sessionId: id, title, stored, passedOver } = outcome;
    if (passedOver) report.passedOver = (report.passedOver ?? 0) + passedOver;
    const list = target?.mode === 'new' ? 'imported' : stored?.hasChanged ? 'grown' : 'unchanged';
    const before = source === 'dsh' ? undefined : this.#listedAs.get(id);
    if (before && LISTS.indexOf(before) >= LISTS.indexOf(list)) return;
    if (before) report[before] = report[before].filter((session) => session.id !== id);
    this.#listedAs.set(id, list);
    const wordings = [...outcome.warnings, ...more];
    report[list].push({
      id,
      title: title && maskSecrets(title),
      path,
      warnings: wordings.map((wording) => inEnglish(wording)),
      wordings,
    });
  }

  async #sideFilesOf(kind: SourceKind): Promise<SideFiles | undefined> {
    const { clock, queue, zone, imports, conversations, importReminders } = this.#deps;
    if (!this.#sideFiles.has(kind)) {
      const opened = await sourceOf(kind).openSideFiles?.({
        clock,
        queue,
        zone,
        report: this.report,
        arm: this.#options.arm,
        importReminders,
        createSession: (transaction, title) => conversations.create(transaction, title).id,
        isKnown: (sourceId) =>
          imports.copiesOf({ kind, sourceId }).length > 0 || imports.wasDeleted({ kind, sourceId }),
      });
      this.#sideFiles.set(kind, opened);
    }
    return this.#sideFiles.get(kind);
  }

  #progress(files: Found[]): (step: Step | undefined) => void {
    const following = this.#options.following !== undefined;
    let total = 0;
    const starts = files.map((file) => {
      total += bytesOf(file);
      return total - bytesOf(file);
    });
    let last = 0;
    return (step) => {
      if (!step || performance.now() - last < REPORT_EVERY || (following && files.length < FEWEST_FILES_WITH_PROGRESS))
        return;
      last = performance.now();
      const within = step.kind === 'batch' ? step.progress * bytesOf(files[step.file]) : 0;
      const fraction = ((starts[step.file] ?? 0) + within) / (total || 1);
      this.#hasShownProgress = true;
      this.#deps.notices.publish({
        type: 'import.progress',
        progress: { fraction, file: step.file + 1, files: files.length, ...(following && { following }) },
      });
    };
  }
}
