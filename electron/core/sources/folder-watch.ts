import { type FSWatcher, readFileSync, unwatchFile, watch, watchFile } from 'node:fs';
import { basename, join, sep } from 'node:path';

const POLL_EVERY = 2000;
const USUAL_LIMIT = 8192;

/** Linux has a limit on watches for each user, which editors need too. So all folders together take half of it. */
const watches = { used: 0, most: undefined as number | undefined };

function mostWatches(): number {
  try {
    watches.most ??= Number(readFileSync('/proc/sys/fs/inotify/max_user_watches', 'utf8')) / 2;
  } catch {
    watches.most = USUAL_LIMIT / 2;
  }
  return watches.most;
}

/** Hears of changes in a followed folder. A watch is only a hint: the folder is listed now and then as well. */
export class FolderWatch implements Disposable {
  /** False if some of it could not be watched, so that it has to be listed often. */
  isWhole = true;
  readonly #root: string;
  readonly #onChange: (path?: string) => void;
  /** By how deep their folders lie. */
  readonly #watchers: Map<string, FSWatcher>[] = [];
  #seen = new Set<string>();
  readonly #polled = new Map<string, () => void>();

  /** `onChange` gets the path that has changed, if that is known. */
  constructor(root: string, onChange: (path?: string) => void) {
    this.#root = root;
    this.#onChange = onChange;
  }

  beginListing(): void {
    this.isWhole = true;
    this.#seen = new Set();
    this.add(this.#root);
  }

  /** Before the folder is listed, so that no change falls between the two. */
  add(folder: string): void {
    // Elsewhere the system watches a whole tree at once. On Linux, Node would do that by watching every file in it.
    const recursive = process.platform !== 'linux';
    if (recursive && folder !== this.#root) return;
    this.#seen.add(folder);
    const level = this.#levelOf(folder);
    if (level.has(folder)) return;
    try {
      if (watches.used >= mostWatches()) this.#makeRoom(level);
      const watcher = watch(folder, { recursive, persistent: false }, (change, name) => {
        // The folder itself may have been removed, and a new one of its name needs a new watch.
        const isItself = change === 'rename' && name === basename(folder);
        if (isItself) this.#drop(folder);
        this.#onChange(name && !isItself ? join(folder, name) : undefined);
      });
      watcher.on('error', () => {
        this.#drop(folder);
        this.#onChange();
      });
      level.set(folder, watcher);
      watches.used++;
    } catch {
      this.isWhole = false;
    }
  }

  endListing(): void {
    for (const folder of this.#folders()) if (!this.#seen.has(folder)) this.#drop(folder);
  }

  /** On macOS a watch says nothing of a file for as long as its writer holds it open, as Codex holds its log. */
  poll(files: string[]): void {
    for (const [file, listener] of this.#polled)
      if (!files.includes(file) && this.#polled.delete(file)) unwatchFile(file, listener);
    for (const file of new Set(files).difference(this.#polled)) {
      const listener = (): void => this.#onChange(file);
      this.#polled.set(file, listener);
      watchFile(file, { interval: POLL_EVERY, persistent: false }, listener);
    }
  }

  [Symbol.dispose](): void {
    this.poll([]);
    for (const folder of this.#folders()) this.#drop(folder);
  }

  /** The deepest folders hold only subagents, so they give way to those of sessions. */
  #makeRoom(level: Map<string, FSWatcher>): void {
    this.isWhole = false;
    const deepest = this.#watchers.findLast((some) => some?.size);
    const [folder] = deepest?.keys() ?? [];
    if (!deepest || !folder || this.#watchers.indexOf(deepest) <= this.#watchers.indexOf(level))
      throw new RangeError('Too many folders');
    this.#drop(folder);
  }

  #levelOf(folder: string): Map<string, FSWatcher> {
    const depth = folder.split(sep).length;
    this.#watchers[depth] ??= new Map();
    return this.#watchers[depth];
  }

  #folders(): string[] {
    return this.#watchers.flatMap((level) => [...level.keys()]);
  }

  #drop(folder: string): void {
    const level = this.#levelOf(folder);
    level.get(folder)?.close();
    if (level.delete(folder)) watches.used--;
  }
}
