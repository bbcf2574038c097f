import { toFailure } from '../../../shared/errors.ts';
import { MINUTE, SECOND } from '../../../shared/instants.ts';
import type { SourceFolder } from '../../../shared/sources.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { Clock } from '../base/clock.ts';
import type { FollowedFolder } from '../base/settings.ts';
import { asRoot, companionsOf, filesAt, filesIn, isFolder, lookAgainAt, type Root } from './discovery.ts';
import { FolderWatch } from './folder-watch.ts';
import type { Importer } from './importer.ts';
import { sourceOf } from './registry.ts';
import type { Found, FoundFile } from './source.ts';

/** An agent writes several lines at once. */
const SETTLE_AFTER = 150;
/** After a reading, so that an agent at work does not keep a core busy. */
const REST = 500;
const LIST_EVERY = { watched: 10 * MINUTE, unwatched: 20 * SECOND, afterFault: 30 * SECOND };
const FILES_AT_ONCE = 1000;
const MOST_FILES_POLLED = 20;

type Failed = NonNullable<SourceFolder['failed']>;

interface Dependencies {
  clock: Clock;
  importer: Importer;
  /** Hears what a reading came to. `isFirst` for the first since following began, or since Dogear started. */
  onRead(report: ImportReport, isFirst: boolean): void;
}

function fingerprintOf(file: Found): string {
  return 'fingerprint' in file ? file.fingerprint : file.failure.message;
}

/** dsh keeps reminders and archive marks beside its logs, and they concern any session. */
function concernsAll(file: Found): boolean {
  return (
    'kind' in file && file.kind !== undefined && file.isSideFile && sourceOf(file.kind).openSideFiles !== undefined
  );
}

/**
 * Keeps Dogear's copies in step with one folder. A change that is heard of costs a glance at that file alone,
 * however many there are. Only a listing, now and then, goes through them all.
 */
export class Follower {
  /** By file, until it changes. */
  readonly failed = new Map<string, Failed>();
  /** Settles when the folder has first been listed, or following has stopped. */
  readonly listed: Promise<void>;
  readonly #folder: FollowedFolder;
  readonly #deps: Dependencies;
  readonly #watch: FolderWatch;
  readonly #stop = new AbortController();
  readonly #firstListing = Promise.withResolvers<void>();
  #root: Root | undefined;
  /** The files as they were last read. */
  #read = new Map<string, Found>();
  /** Those that have only been glanced at since the last listing, or whose sessions could not be written. */
  readonly #unsettled = new Set<string>();
  /** Those whose sessions were in use. */
  #owed = new Set<string>();
  /** The files that an agent is likeliest to be writing. */
  #latest: FoundFile[] = [];
  readonly #heard = new Set<string>();
  #needsListing = true;
  #hasListed = false;
  #isLive = false;
  #reading: Promise<void> | undefined;
  #cancelListing: (() => void) | undefined;
  #cancelSoon: (() => void) | undefined;

  constructor(folder: FollowedFolder, dependencies: Dependencies) {
    this.#folder = folder;
    this.#deps = dependencies;
    this.listed = this.#firstListing.promise;
    this.#watch = new FolderWatch(folder.path, (path) => this.#hear(path));
    this.#hear();
  }

  /** What has changed during sleep may have changed long ago. */
  wake(): void {
    this.#isLive = false;
    this.#hear();
  }

  /** For when a turn of Dogear's own has ended, during which its session's file could not be imported. */
  importSkippedFiles(): void {
    for (const path of this.#owed) this.#hear(path);
  }

  /** Lists the folder now, and resolves when all that had changed is stored. */
  async catchUp(): Promise<void> {
    while (this.#reading) await this.#reading;
    this.#needsListing = true;
    await this.#readNow();
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    this.#cancelSoon?.();
    this.#cancelListing?.();
    await this.#reading;
    this.#watch[Symbol.dispose]();
    this.#firstListing.resolve();
  }

  #hear(path?: string): void {
    if (path) this.#heard.add(path);
    else this.#needsListing = true;
    if (!this.#reading) this.#readAfter(SETTLE_AFTER);
  }

  #readAfter(delay: number): void {
    if (!this.#stop.signal.aborted) this.#cancelSoon ??= this.#deps.clock.setTimer(delay, () => void this.#readNow());
  }

  #listAfter(delay: number): void {
    this.#cancelListing?.();
    if (!this.#stop.signal.aborted) this.#cancelListing = this.#deps.clock.setTimer(delay, () => void this.catchUp());
  }

  #readNow(): Promise<void> | undefined {
    this.#cancelSoon?.();
    this.#cancelSoon = undefined;
    if (this.#stop.signal.aborted) return undefined;
    this.#reading = this.#look()
      .catch((error: unknown) => {
        const { path } = this.#folder;
        this.failed.set(path, [{ path, ...toFailure(error) }]);
        this.#listAfter(LIST_EVERY.afterFault);
      })
      .then(() => {
        this.#reading = undefined;
        this.#firstListing.resolve();
        if (this.#needsListing || this.#heard.size > 0) this.#readAfter(REST);
      });
    return this.#reading;
  }

  async #look(): Promise<void> {
    const heard = [...this.#heard];
    this.#heard.clear();
    const glanced = this.#needsListing ? undefined : this.#glanceAt(heard);
    this.#needsListing = false;
    const failedBefore = this.failed.size;
    const files = glanced ?? (await this.#list());
    const mustBeRead = glanced ? this.#owed : this.#unsettled;
    let changed = files.filter((file) => {
      const before = this.#read.get(file.path);
      return !before || fingerprintOf(before) !== fingerprintOf(file) || mustBeRead.has(file.path);
    });
    this.#poll(glanced ? changed : files);
    if (changed.some(concernsAll))
      changed = [
        ...new Map([...(glanced ? this.#read : []), ...files.map((file) => [file.path, file] as const)]).values(),
      ];
    for (const { path } of changed) this.failed.delete(path);
    if (changed.length > 0 || !this.#hasListed || this.failed.size < failedBefore)
      await this.#import(changed, glanced !== undefined);
    if (!glanced) this.#read = new Map();
    for (const file of files) this.#read.set(file.path, file);
    this.#hasListed = true;
    this.#isLive = true;
  }

  /** The session files at these paths. Nothing if only a listing can tell. */
  #glanceAt(paths: string[]): Found[] | undefined {
    const found = new Map<string, Found>();
    const wasWhole = this.#watch.isWhole;
    for (const heard of paths) {
      const owner = this.#latest.find(({ path, kind }) => companionsOf(path, kind).includes(heard));
      const known = owner ?? this.#read.get(heard) ?? this.#read.get(heard.replace(/-wal$/, ''));
      const now = known && 'kind' in known ? lookAgainAt(known) : undefined;
      if (now) found.set(now.path, now);
      else if (known || !this.#root || paths.length > FILES_AT_ONCE) return undefined;
      else for (const file of filesAt(this.#root, heard, (inner) => this.#watch.add(inner))) found.set(file.path, file);
    }
    return wasWhole && !this.#watch.isWhole ? undefined : [...found.values()];
  }

  async #list(): Promise<Found[]> {
    const { path: folder } = this.#folder;
    const files: Found[] = [];
    this.#root = asRoot(folder);
    this.#watch.beginListing();
    for (const file of isFolder(folder) ? filesIn(folder, (inner) => this.#watch.add(inner)) : [])
      if (files.push(file) % FILES_AT_ONCE === 0) await new Promise(setImmediate);
    this.#watch.endListing();
    this.#listAfter(this.#watch.isWhole ? LIST_EVERY.watched : LIST_EVERY.unwatched);
    this.#latest = [];
    const paths = new Set(this.failed.size > 0 ? files.map(({ path }) => path) : []);
    for (const path of this.failed.keys()) if (!paths.has(path)) this.failed.delete(path);
    return files;
  }

  #poll(files: Found[]): void {
    const all = new Map(
      [...this.#latest, ...files.filter((file) => 'modifiedAt' in file)].map((file) => [file.path, file]),
    );
    this.#latest = [...all.values()]
      .sort((left, right) => right.modifiedAt - left.modifiedAt)
      .slice(0, MOST_FILES_POLLED);
    this.#watch.poll(this.#latest.flatMap(({ path, kind }) => [path, ...companionsOf(path, kind)]));
  }

  async #import(files: Found[], isGlance: boolean): Promise<void> {
    const { path: folder, archiveIfIdleSince } = this.#folder;
    const { signal } = this.#stop;
    const following = isGlance ? 'glancing' : this.#isLive ? 'live' : 'catching-up';
    const { report, busy } = await this.#deps.importer.follow(folder, files, { following, archiveIfIdleSince, signal });
    for (const [path, failures] of Map.groupBy(report.failed, (failure) => failure.path))
      this.failed.set(path, failures);
    // A store that cannot be written may mend, where a file that cannot be read has to change first.
    const unwritten = report.failed.filter(({ code }) => code.startsWith('store/') || code === 'internal');
    for (const { path } of files) {
      this.#owed.delete(path);
      this.#unsettled[isGlance ? 'add' : 'delete'](path);
    }
    for (const path of [...busy, ...unwritten.map((failure) => failure.path)]) this.#unsettled.add(path);
    this.#owed = this.#owed.union(busy);
    if (busy.size + unwritten.length > 0) this.#listAfter(LIST_EVERY.afterFault);
    if (!signal.aborted) this.#deps.onRead(report, !this.#hasListed);
  }
}
