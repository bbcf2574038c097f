import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { SECOND } from '../../../shared/instants.ts';
import type { Clock } from '../base/clock.ts';
import type { ChangeQueue } from '../base/queue.ts';
import { mayBeFullDisk } from './store-errors.ts';

const PAGES_AT_ONCE = { usually: 500, onFullDisk: 25 };
const RESERVE_BYTES = 1024 * 1024;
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

  /** Deleting is a write too, so some room on the disk is held for it. */
  keepReserve(): void {
    if (existsSync(this.#reservePath)) return;
    const { bavail, bsize } = statfsSync(dirname(this.#reservePath));
    // Random, since a file system that compresses would give zeros no room.
    if (bavail * bsize > 2 * RESERVE_BYTES)
      writeFileSync(this.#reservePath, randomBytes(RESERVE_BYTES), { mode: 0o600 });
  }

  /** Runs a deletion, and again with the reserve and whatever `makeRoom` frees if the disk is full. */
  async evenIfFull(deletion: () => Promise<void>, makeRoom: () => Promise<void>): Promise<void> {
    try {
      return await deletion();
    } catch (error) {
      if (!mayBeFullDisk(error)) throw error;
    }
    rmSync(this.#reservePath, { force: true });
    await makeRoom();
    await this.emptyJournal();
    // Blanking the freed pages would take as much room as they have. Shrinking the file removes them instead.
    this.#db.pragma('secure_delete = FAST');
    try {
      await deletion();
      await this.release(PAGES_AT_ONCE.onFullDisk);
    } finally {
      this.#db.pragma('secure_delete = ON');
    }
  }

  async release(pagesAtOnce: number = PAGES_AT_ONCE.usually): Promise<void> {
    try {
      while (!this.#stopped && (await this.#queue.run(() => this.#shrinkALittle(pagesAtOnce)))) await letOthersRun();
    } catch {
      // Shrinking takes some room itself. The next start tries again.
    }
    await this.emptyJournal();
  }

  /** For the start, since a kill may have come between a deletion and its release. */
  async finishRelease(): Promise<void> {
    const canShrink = this.#db.pragma('auto_vacuum', { simple: true }) === INCREMENTAL;
    await (canShrink && this.#hasFreePages() ? this.release() : this.emptyJournal());
  }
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

  get #reservePath(): string {
    return join(dirname(this.#db.name), 'reserve');
  }

  #hasFreePages(): boolean {
    return (this.#db.pragma('freelist_count', { simple: true }) as number) > 0;
  }

  /** Returns whether there is more to give back. */
  #shrinkALittle(pages: number): boolean {
    const db = this.#db;
    // A store of version 0.1.0 has to be written out once before it can shrink in steps.
    if (db.pragma('auto_vacuum', { simple: true }) !== INCREMENTAL)
      db.exec('PRAGMA auto_vacuum = INCREMENTAL; PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY');
    // The file gets shorter only at a checkpoint.
    if (pages === PAGES_AT_ONCE.onFullDisk) this.#checkpoint();
    db.exec(`PRAGMA incremental_vacuum(${pages})`);
    return this.#hasFreePages();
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
