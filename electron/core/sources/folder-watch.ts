import { type FSWatcher, unwatchFile, watch, watchFile } from 'node:fs';

/** Linux has a limit on watches for each user, which editors need too. */
const MOST_WATCHES = 4000;
const POLL_EVERY = 2000;

/** Hears of changes in a followed folder. A watch is only a hint: what has changed is always found by listing the files. */
export class FolderWatch implements Disposable {
  /** False if some of it could not be watched, so that it has to be listed often. */
  isWhole = true;
  readonly #root: string;
  readonly #onChange: () => void;
  readonly #watchers = new Map<string, FSWatcher>();
  #seen = new Set<string>();
  #polled = new Set<string>();

  constructor(root: string, onChange: () => void) {
    this.#root = root;
    this.#onChange = onChange;
  }

  beginListing(): void {
    [this.isWhole, this.#seen] = [true, new Set()];
    this.add(this.#root);
  }

  /** Before the folder is listed, so that no change falls between the two. */
  add(folder: string): void {
    // Elsewhere the system watches a whole tree at once. On Linux, Node would do that by watching every file in it.
    const recursive = process.platform !== 'linux';
    if (recursive && folder !== this.#root) return;
    this.#seen.add(folder);
    if (this.#watchers.has(folder)) return;
    try {
      if (this.#watchers.size >= MOST_WATCHES) throw new RangeError('Too many folders');
      const watcher = watch(folder, { recursive, persistent: false }, (change, name) => {
        // The folder itself may have been removed, and a new one of its name needs a new watch.
        if (change === 'rename' && name && folder.endsWith(name)) this.#drop(folder);
        this.#onChange();
      });
      watcher.on('error', () => {
        this.#drop(folder);
        this.#onChange();
      });
      this.#watchers.set(folder, watcher);
    } catch {
      this.isWhole = false;
    }
  }

  endListing(): void {
    for (const folder of this.#watchers.keys()) if (!this.#seen.has(folder)) this.#drop(folder);
  }

  /** On macOS a watch says nothing of a file for as long as its writer holds it open, as Codex holds its log. */
  poll(files: string[]): void {
    const wanted = new Set(files);
    for (const file of this.#polled.difference(wanted)) unwatchFile(file, this.#onChange);
    for (const file of wanted.difference(this.#polled))
      watchFile(file, { interval: POLL_EVERY, persistent: false }, this.#onChange);
    this.#polled = wanted;
  }

  [Symbol.dispose](): void {
    this.poll([]);
    for (const folder of this.#watchers.keys()) this.#drop(folder);
  }

  #drop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
