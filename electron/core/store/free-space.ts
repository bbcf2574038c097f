import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { SECOND } from '../../../shared/instants.ts';
import type { Clock } from '../base/clock.ts';
import type { ChangeQueue } from '../base/queue.ts';

const PAGES_AT_ONCE = 500;
const TRY_AGAIN_AFTER = 5 * SECOND;
const INCREMENTAL = 2;

/** Takes what was deleted off the disk: the file's free pages, and the journal, which still has the old ones. */
export class FreeSpace {
  readonly #db: Database;
  readonly #queue: ChangeQueue;
  readonly #clock: Clock;
  #cancelRetry: (() => void) | undefined;
  #stopped = false;

  constructor(db: Database, queue: ChangeQueue, clock: Clock) {
    this.#db = db;
    this.#queue = queue;
    this.#clock = clock;
  }

  async release(): Promise<void> {
    try {
      while (!this.#stopped && (await this.#queue.run(() => this.#shrinkALittle()))) await letOthersRun();
    } catch {
      // Shrinking takes some room itself. The free pages are blank, and are used again.
    }
    await this.emptyJournal();
  }

  /** Also for the start, since a kill may have come between a deletion and this. */
  async emptyJournal(): Promise<void> {
    this.#cancelRetry?.();
    if (this.#stopped) return;
    const emptied = await this.#queue.run(() => this.#checkpoint()).catch(() => false);
    if (!emptied && !this.#stopped)
      this.#cancelRetry = this.#clock.setTimer(TRY_AGAIN_AFTER, () => void this.emptyJournal());
  }

  stop(): void {
    this.#stopped = true;
    this.#cancelRetry?.();
  }

  /** Returns whether there is more to give back. */
  #shrinkALittle(): boolean {
    const db = this.#db;
    // A store of version 0.1.0 has to be written out once before it can shrink in steps.
    if (db.pragma('auto_vacuum', { simple: true }) !== INCREMENTAL) db.exec('PRAGMA auto_vacuum = INCREMENTAL; VACUUM');
    db.exec(`PRAGMA incremental_vacuum(${PAGES_AT_ONCE})`);
    return (db.pragma('freelist_count', { simple: true }) as number) > 0;
  }

  /** A backup or an export may still be reading the journal. Waiting for it would hold up the writer. */
  #checkpoint(): boolean {
    const patience = this.#db.pragma('busy_timeout', { simple: true });
    this.#db.pragma('busy_timeout = 0');
    try {
      return this.#db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
    } finally {
      this.#db.pragma(`busy_timeout = ${patience}`);
    }
  }
}
