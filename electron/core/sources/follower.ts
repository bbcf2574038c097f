import { toFailure } from '../../../shared/errors.ts';
import { MINUTE, SECOND } from '../../../shared/instants.ts';
import type { SourceFolder } from '../../../shared/sources.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { Clock } from '../base/clock.ts';
import type { FollowedFolder } from '../base/settings.ts';
import { companionsOf, filesIn, isFolder } from './discovery.ts';
import { FolderWatch } from './folder-watch.ts';
import type { Importer } from './importer.ts';
import { sourceOf } from './registry.ts';
import type { Found } from './source.ts';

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

/** The files that an agent is likeliest to be writing. */
function latestChanged(files: Found[]): string[] {
  return files
    .filter((file) => 'modifiedAt' in file)
    .sort((left, right) => right.modifiedAt - left.modifiedAt)
    .slice(0, MOST_FILES_POLLED)
    .flatMap(({ path, kind }) => [path, ...companionsOf(path, kind)]);
}

/** Keeps Dogear's copies in step with one folder. */
export class Follower {
  /** By file, until it changes. */
  readonly failed = new Map<string, Failed>();
  readonly #folder: FollowedFolder;
  readonly #deps: Dependencies;
  readonly #watch: FolderWatch;
  readonly #stop = new AbortController();
  /** The fingerprints of the files as they were last read. */
  #read = new Map<string, string>();
  #hasListed = false;
  #isLive = false;
  /** A session was in use, and its file is still to be read. */
  #isOwing = false;
  #listing: Promise<void> | undefined;
  #isAskedAgain = false;
  #timer: { cancel(): void; isSoon: boolean } | undefined;

  constructor(folder: FollowedFolder, dependencies: Dependencies) {
    this.#folder = folder;
    this.#deps = dependencies;
    this.#watch = new FolderWatch(folder.path, () => this.#soon());
    this.#soon();
  }

  /** What has changed during sleep may have changed long ago. */
  wake(): void {
    this.#isLive = false;
    this.#soon();
  }

  /** For when a turn of Dogear's own has ended, during which its session's file could not be imported. */
  importSkippedFiles(): void {
    if (this.#isOwing) this.#soon();
  }

  /** Lists the folder now, and resolves when all that had changed is stored. */
  async catchUp(): Promise<void> {
    while (this.#listing) await this.#listing;
    if (this.#stop.signal.aborted) return;
    this.#timer?.cancel();
    [this.#timer, this.#isAskedAgain] = [undefined, false];
    this.#listing = this.#list()
      .catch((error: unknown) => {
        const { path } = this.#folder;
        this.failed.set(path, [{ path, ...toFailure(error) }]);
        return LIST_EVERY.afterFault;
      })
      .then((wait) => {
        this.#listing = undefined;
        this.#listAfter(this.#isAskedAgain ? REST : wait);
      });
    await this.#listing;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    this.#timer?.cancel();
    await this.#listing;
    this.#watch[Symbol.dispose]();
  }

  #soon(): void {
    if (this.#listing) this.#isAskedAgain = true;
    else if (!this.#timer?.isSoon) this.#listAfter(SETTLE_AFTER);
  }

  #listAfter(delay: number): void {
    this.#timer?.cancel();
    if (this.#stop.signal.aborted) return;
    this.#timer = { cancel: this.#deps.clock.setTimer(delay, () => void this.catchUp()), isSoon: delay <= REST };
  }

  /** Gives how long to wait before listing again, if nothing is heard. */
  async #list(): Promise<number> {
    const { path: folder, archiveIfIdleSince } = this.#folder;
    const { signal } = this.#stop;
    const files: Found[] = [];
    this.#watch.beginListing();
    for (const file of isFolder(folder) ? filesIn(folder, (inner) => this.#watch.add(inner)) : [])
      if (files.push(file) % FILES_AT_ONCE === 0) await new Promise(setImmediate);
    this.#watch.endListing();
    this.#watch.poll(latestChanged(files));

    const now = new Map(
      files.map((file) => [file.path, 'fingerprint' in file ? file.fingerprint : file.failure.message]),
    );
    let changed = files.filter(({ path }) => this.#read.get(path) !== now.get(path));
    // dsh keeps reminders and archive marks beside its logs, and they concern any session.
    if (changed.some((file) => 'kind' in file && file.kind && file.isSideFile && sourceOf(file.kind).openSideFiles))
      changed = files;
    const failedBefore = this.failed.size;
    for (const path of this.failed.keys())
      if (!now.has(path) || this.#read.get(path) !== now.get(path)) this.failed.delete(path);

    let wait = this.#watch.isWhole ? LIST_EVERY.watched : LIST_EVERY.unwatched;
    if (changed.length > 0 || !this.#hasListed || this.failed.size < failedBefore) {
      const following = this.#isLive ? 'live' : 'catching-up';
      const { report, busy } = await this.#deps.importer.follow(folder, changed, {
        following,
        archiveIfIdleSince,
        signal,
      });
      for (const [path, failures] of Map.groupBy(report.failed, (failure) => failure.path))
        this.failed.set(path, failures);
      // A store that cannot be written may mend, where a file that cannot be read has to change first.
      const unwritten = report.failed.filter(({ code }) => code.startsWith('store/') || code === 'internal');
      for (const path of [...busy, ...unwritten.map((failure) => failure.path)]) now.delete(path);
      this.#isOwing = busy.size > 0;
      if (busy.size + unwritten.length > 0) wait = Math.min(wait, LIST_EVERY.afterFault);
      if (!signal.aborted) this.#deps.onRead(report, !this.#hasListed);
    }
    [this.#read, this.#hasListed, this.#isLive] = [now, true, true];
    return wait;
  }
}
