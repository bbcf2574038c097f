import { existsSync } from 'node:fs';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { MINUTE, SECOND } from '../../../shared/instants.ts';
import type { SearchAnswer } from '../../../shared/search.ts';
import type { Clock } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { indexPath, removeIndex } from './index-file.ts';
import type { Query } from './query.ts';
import { keepIndexTask, serveSearchesTask } from './tasks.ts';

const USUAL_LIMIT = 100;
const INDEX_AFTER = 20 * SECOND;
/** The thread has a heap of its own, so it lingers only where another search is likely. */
const END_THREAD_AFTER = { search: MINUTE, indexing: SECOND };

type Purpose = keyof typeof END_THREAD_AFTER;

/** Search, in another thread with a file of its own, so that it never holds up a write. */
export class Search {
  readonly #storePath: string;
  readonly #clock: Clock;
  #service: AsyncGenerator<SearchAnswer, void, Query | undefined> | undefined;
  #steps: Promise<unknown> = Promise.resolve();
  #cancelIdle: (() => void) | undefined;
  #cancelIndexing: (() => void) | undefined;
  #usedFor: Purpose = 'indexing';
  /** The sessions that the thread keeps to, if it does. */
  #only: string[] | undefined;
  #indexing: Promise<void> | undefined;
  #closed = false;

  constructor(storePath: string, clock: Clock) {
    this.#storePath = storePath;
    this.#clock = clock;
  }

  /** Keeps the index nearly current, so that a search seldom has to wait for it. */
  follow(notices: NoticeBoard): void {
    // After the first round only what has changed is looked at, so that a busy agent costs the same in any history.
    let changed: Set<string> | undefined;
    const soon = (): void => {
      if (this.#closed) return;
      this.#cancelIndexing ??= this.#clock.setTimer(INDEX_AFTER, () => {
        this.#cancelIndexing = undefined;
        if (this.#indexing) return soon();
        this.#indexMeanwhile(changed && [...changed]);
        changed = new Set();
      });
    };
    notices.subscribe((notice) => {
      if (notice.type === 'import.progress' && notice.progress && notice.progress.files > 1) this.#indexMeanwhile();
      if (notice.type !== 'sessions.changed') return;
      for (const { id } of notice.sessions) changed?.add(id);
      soon();
    });
    soon();
  }

  async run({ wait, limit = USUAL_LIMIT, ...query }: ArgsOf<'search.run'>): Promise<SearchAnswer> {
    if (wait) await this.#catchUp('search');
    return this.#step('search', { ...query, limit });
  }

  async forgetDeleted(): Promise<void> {
    if (existsSync(indexPath(this.#storePath))) await this.#catchUp('search').catch(() => this.discard());
  }

  discard(): Promise<void> {
    return this.#inTurn(() => this.#discard());
  }

  async rebuild(): Promise<null> {
    await this.discard();
    await this.#catchUp('search');
    return null;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#cancelIndexing?.();
    await this.#inTurn(() => this.#endThread());
  }

  #indexMeanwhile(only?: string[]): void {
    this.#indexing ??= this.#catchUp('indexing', only)
      // The next search meets the same fault, and reports it.
      .catch(() => {})
      .finally(() => {
        this.#indexing = undefined;
      });
  }

  async #catchUp(purpose: Purpose, only?: string[]): Promise<void> {
    while (!this.#closed && !(await this.#step(purpose, undefined, only)).complete);
  }

  /** An index that fails is only a cache, so it is thrown away and built again. */
  #step(purpose: Purpose, query?: Query, only?: string[]): Promise<SearchAnswer> {
    const ask = async (): Promise<SearchAnswer> => {
      if (this.#closed) return { results: [], complete: false };
      this.#cancelIdle?.();
      // A thread cannot take back the priority that it has given up.
      if (this.#usedFor === 'indexing' && (purpose === 'search' || only !== this.#only)) await this.#endThread();
      if (!this.#service) {
        [this.#usedFor, this.#only] = [purpose, only];
        const task = purpose === 'search' ? serveSearchesTask : keepIndexTask;
        this.#service = runOnStore(task, { storePath: this.#storePath, mayUseMemory: purpose === 'search', only });
        await this.#service.next();
      }
      const answer = (await this.#service.next(query)).value as SearchAnswer;

      this.#cancelIdle = this.#clock.setTimer(
        END_THREAD_AFTER[this.#usedFor],
        () => void this.#inTurn(() => this.#endThread()),
      );
      return answer;
    };
    return this.#inTurn(() =>
      ask()
        .catch(() => this.#discard().then(ask))
        .catch((error: unknown) => this.#endThread().then(() => Promise.reject(error))),
    );
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#steps.then(work);
    this.#steps = result.catch(() => {});
    return result;
  }

  async #discard(): Promise<void> {
    await this.#endThread();
    removeIndex(this.#storePath);
  }

  async #endThread(): Promise<void> {
    this.#cancelIdle?.();
    await this.#service?.return();
    this.#service = undefined;
  }
}
