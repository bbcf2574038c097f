import { existsSync } from 'node:fs';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { MINUTE, SECOND } from '../../../shared/instants.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import type { Found, FromIndex, Worked } from '../../../shared/search.ts';
import type { Clock } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { runInline } from '../base/threads.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { indexPath, removeIndex } from './index-file.ts';
import type { Answer, Question } from './service.ts';
import { keepIndexTask, serveSearchesTask } from './tasks.ts';

const USUAL_LIMIT = 100;
const INDEX_AFTER = 20 * SECOND;
/** Whoever waits for the index for longer than this is told why. */
const TELL_AFTER = 400;
/** The thread has a heap of its own, so it lingers only where another search is likely. */
const END_THREAD_AFTER = { search: MINUTE, indexing: SECOND };

type Purpose = keyof typeof END_THREAD_AFTER;

/** Search, in another thread with a file of its own, so that it never holds up a write. */
export class Search {
  readonly #storePath: string;
  readonly #clock: Clock;
  readonly #notices: NoticeBoard;
  readonly #inTurn = oneAtATime();
  #service: AsyncGenerator<Answer, void, Question> | undefined;
  #cancelIdle: (() => void) | undefined;
  #cancelIndexing: (() => void) | undefined;
  #usedFor: Purpose = 'indexing';
  #indexing: Promise<void> | undefined;
  #closed = false;
  #isFollowing = false;
  #isImporting = false;
  #imported = new Set<string>();

  constructor(storePath: string, clock: Clock, notices: NoticeBoard) {
    this.#storePath = storePath;
    this.#clock = clock;
    this.#notices = notices;
    // Also in a command, which follows nothing, so that the search after an import has little left to do.
    notices.subscribe((notice) => {
      if (notice.type === 'import.progress') this.#isImporting = (notice.progress?.files ?? 0) > 1;
      if (notice.type !== 'sessions.changed' || !this.#isImporting) return;
      for (const { id } of notice.sessions) this.#imported.add(id);
      this.#indexImported();
    });
  }

  /** Keeps the index nearly current, so that a search seldom has to wait for it. */
  follow(): void {
    this.#isFollowing = true;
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
    this.#notices.subscribe((notice) => {
      if (notice.type !== 'sessions.changed') return;
      for (const { id } of notice.sessions) changed?.add(id);
      soon();
    });
    soon();
  }

  async run({ limit = USUAL_LIMIT, ...query }: ArgsOf<'search.run'>): Promise<FromIndex<Found>> {
    return { results: [], ...(await this.#ask({ find: { ...query, limit } }, query.wait)) };
  }

  async worked({ wait, ...worked }: ArgsOf<'search.worked'>): Promise<FromIndex<Worked>> {
    return { work: [], ...(await this.#ask({ worked }, wait)) };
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

  async #ask(question: Question, waits = false): Promise<Answer> {
    const answer = await this.#step('search', question);
    if (answer.complete || !waits) return answer;
    const cancelTelling = this.#clock.setTimer(TELL_AFTER, () => this.#notices.publish({ type: 'search.indexing' }));
    await this.#catchUp('search').finally(cancelTelling);
    return this.#step('search', question);
  }

  /** By name, since looking through all sessions after each of an import's commits would take longer than indexing. */
  #indexImported(): void {
    if (this.#indexing || this.#imported.size === 0 || this.#closed) return;
    this.#indexMeanwhile([...this.#imported]);
    this.#imported.clear();
  }

  #indexMeanwhile(only?: string[]): void {
    this.#indexing ??= this.#catchUp('indexing', only)
      // The next search meets the same fault, and reports it.
      .catch(() => {})
      .finally(() => {
        this.#indexing = undefined;
        this.#indexImported();
      });
  }

  async #catchUp(purpose: Purpose, only?: string[]): Promise<void> {
    let question: Question = { ...(only && { only }) };
    while (!this.#closed && !(await this.#step(purpose, question)).complete) question = { goesOn: only !== undefined };
  }

  /** An index that fails is only a cache, so it is thrown away and built again. */
  #step(purpose: Purpose, question: Question): Promise<Answer> {
    const ask = async (): Promise<Answer> => {
      if (this.#closed) return { complete: false };
      this.#cancelIdle?.();
      // A thread cannot take back the priority that it has given up.
      if (this.#usedFor === 'indexing' && purpose === 'search') await this.#endThread();
      if (!this.#service) {
        this.#usedFor = purpose;
        const task = purpose === 'search' ? serveSearchesTask : keepIndexTask;
        // A command has no timer to hold up, and would wait longer for a thread than for its answer.
        const run = purpose === 'search' && !this.#isFollowing ? runInline : runOnStore;
        this.#service = run(task, { storePath: this.#storePath, mayUseMemory: purpose === 'search' });
        await this.#service.next();
      }
      const answer = (await this.#service.next(question)).value as Answer;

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
