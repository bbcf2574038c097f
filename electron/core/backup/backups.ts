import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { failureOf, wordsOf } from '../../../shared/errors.ts';
import { HOUR, MINUTE, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { WrittenBackup } from '../../../shared/transfer.ts';
import { type Clock, setAlarm } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { resultOf } from '../base/threads.ts';
import { nextStamp } from '../store/backup-list.ts';
import { backupPaths, dailyPath, isDaily, lastingCopies } from '../store/backup-names.ts';
import { rememberSavedBackup } from '../store/saved-backups.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { eraseDeletedCopiesTask, makeDailyTask, writeBackupTask } from './tasks.ts';

const FIRST_AFTER = MINUTE;

/** Backups of the running store: on request, and one a day. */
export class Backups {
  readonly #db: Database;
  readonly #clock: Clock;
  readonly #notices: NoticeBoard;
  #cancelAlarm: (() => void) | undefined;
  #daily: Promise<void> | undefined;
  #lastProblem: string | undefined;

  constructor(db: Database, clock: Clock, notices: NoticeBoard) {
    this.#db = db;
    this.#clock = clock;
    this.#notices = notices;
  }

  async write(path: string): Promise<WrittenBackup> {
    const storePath = this.#db.name;
    const stamp = nextStamp(dirname(storePath), this.#clock.now());
    const written = await resultOf(runOnStore(writeBackupTask, { storePath, path, stamp }));
    if (!isDaily(dirname(storePath), path)) rememberSavedBackup(dirname(storePath), { path, ...stamp });
    return this.#told(written);
  }

  #told(written: WrittenBackup): WrittenBackup {
    if (written.warning)
      this.#notices.publish({ type: 'problem', failure: failureOf('log/corrupt', written.wording ?? written.warning) });
    return written;
  }

  /** Gives the copies that could not be changed. */
  async eraseDeletedCopies(): Promise<string[]> {
    const storePath = this.#db.name;
    if (lastingCopies(dirname(storePath)).length === 0) return [];
    return resultOf(runOnStore(eraseDeletedCopiesTask, { storePath }));
  }

  start(delay: number = FIRST_AFTER): void {
    this.#cancelAlarm = setAlarm(this.#clock, this.#clock.now() + delay, () => {
      this.start(HOUR);
      this.#daily ??= this.#makeDaily().finally(() => {
        this.#daily = undefined;
      });
    });
  }

  async stop(): Promise<void> {
    this.#cancelAlarm?.();
    await this.#daily;
  }

  async #makeDaily(): Promise<void> {
    const storePath = this.#db.name;
    const dataDir = dirname(this.#db.name);
    const today = toIso(this.#clock.now()).slice(0, 10);
    const paths = [dailyPath(dataDir, today, false), dailyPath(dataDir, today, true)] as const;
    try {
      if (
        backupPaths(dataDir).some((path) => paths.includes(path)) ||
        !this.#db.prepare('SELECT 1 FROM sessions').get()
      )
        return;
      const [path, pathIfDamaged] = paths;
      const stamp = nextStamp(dataDir, this.#clock.now());
      this.#told(await resultOf(runOnStore(makeDailyTask, { storePath, path, pathIfDamaged, stamp })));
      // In case Dogear was killed in the middle of a deletion.
      await this.eraseDeletedCopies();
    } catch (error) {
      const failure = failureOf('file/unwritable', worded('files.todaysBackupNot', { cause: wordsOf(error) }));
      if (failure.message !== this.#lastProblem) this.#notices.publish({ type: 'problem', failure });
      this.#lastProblem = failure.message;
    }
  }
}
