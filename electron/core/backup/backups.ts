import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { failureOf, wordsOf } from '../../../shared/errors.ts';
import { HOUR, MINUTE, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { WrittenBackup } from '../../../shared/transfer.ts';
import { type Clock, setAlarm } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { resultOf } from '../base/threads.ts';
import { listBackups, nextStamp } from '../store/backup-list.ts';
import { backupPaths, dailyPath, isDaily, isMarkedDamaged, KEPT_DAILY, lastingCopies } from '../store/backup-names.ts';
import { rememberSavedBackup } from '../store/saved-backups.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { eraseDeletedCopiesTask, writeBackupTask } from './tasks.ts';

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

  async write(path: string, pathIfDamaged: string = path): Promise<WrittenBackup> {
    const storePath = this.#db.name;
    const stamp = nextStamp(dirname(storePath), this.#clock.now());
    const written = await resultOf(runOnStore(writeBackupTask, { storePath, path, pathIfDamaged, stamp }));
    if (!isDaily(dirname(storePath), path)) rememberSavedBackup(dirname(storePath), { path: written.path, ...stamp });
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

  /** Older ones go only after a new one is there, and the last clean one never, so damage cannot push it out. */
  async #makeDaily(): Promise<void> {
    const dataDir = dirname(this.#db.name);
    const daily = (): string[] => listBackups(dataDir).flatMap(({ path }) => (isDaily(dataDir, path) ? path : []));
    const today = toIso(this.#clock.now()).slice(0, 10);
    const paths = [dailyPath(dataDir, today, false), dailyPath(dataDir, today, true)] as const;
    try {
      if (
        backupPaths(dataDir).some((path) => paths.includes(path)) ||
        !this.#db.prepare('SELECT 1 FROM sessions').get()
      )
        return;
      mkdirSync(dirname(paths[0]), { recursive: true, mode: 0o700 });
      await this.write(...paths);
      const lastClean = daily().find((path) => !isMarkedDamaged(path));
      for (const old of daily().slice(KEPT_DAILY)) if (old !== lastClean) rmSync(old);
      // In case Dogear was killed in the middle of a deletion.
      await this.eraseDeletedCopies();
    } catch (error) {
      const failure = failureOf('file/unwritable', worded('files.todaysBackupNot', { cause: wordsOf(error) }));
      if (failure.message !== this.#lastProblem) this.#notices.publish({ type: 'problem', failure });
      this.#lastProblem = failure.message;
    }
  }
}
