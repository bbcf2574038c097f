import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DAY, toIso } from '../../../shared/instants.ts';
import type { BackupCopies } from '../../../shared/transfer.ts';
import { listBackups } from '../store/backup-list.ts';
import { isBeforeUpgrade, isDaily, KEPT_DAILY, lastingCopies } from '../store/backup-names.ts';
import { dropLeftovers, eraseSessions, withSubagents } from '../store/erase-sessions.ts';
import { openReader } from '../store/open-store.ts';
import { isRestorePoint, unpackRestorePoint } from '../store/restore-points.ts';

function holdsAny(path: string, sessionIds: string[]): boolean {
  try {
    using closing = new DisposableStack();
    const isPoint = isRestorePoint(path);
    const backup = closing.adopt(isPoint ? new Sqlite(':memory:') : openReader(path), (db) => db.close());
    if (isPoint) unpackRestorePoint(path, backup, 'sessions');
    return withSubagents(backup, sessionIds).length > 0;
  } catch {
    return true;
  }
}

/** Daily backups are left as they are, since they are what a deletion by mistake is undone with. */
export function copiesInBackups(dataDir: string, sessionIds: string[], now: number): BackupCopies {
  const all = listBackups(dataDir).map(({ path }) => path);
  const daily = all.filter((path) => isDaily(dataDir, path));
  const newer = daily.findIndex((path) => holdsAny(path, sessionIds));
  const others = all.filter((path) => !daily.includes(path) && !isBeforeUpgrade(dataDir, path));
  return {
    inDailyBackupsUntil: newer < 0 ? null : toIso(now + Math.max(1, KEPT_DAILY - newer) * DAY),
    inSavedBackups: others.filter((path) => holdsAny(path, sessionIds)),
  };
}

/**
 * Erases every session that was deleted for good from the copies that would otherwise stay for ever: stores that a
 * restore has set aside, and those from before an upgrade. Gives the ones that could not be changed.
 */
export function* eraseDeletedCopies({ storePath }: { storePath: string }): Generator<string[]> {
  const dataDir = dirname(storePath);
  using store = openReader(storePath);
  const deleted = store
    .prepare<[], string>('SELECT id FROM deleted_sessions EXCEPT SELECT id FROM sessions')
    .pluck()
    .all();
  const isHere = store.prepare<[string]>('SELECT 1 FROM sessions WHERE id = ?');
  const couldErase = (path: string): boolean => {
    try {
      using resources = new DisposableStack();
      const copy = resources.adopt(new Sqlite(path, { fileMustExist: true }), (db) => db.close());
      const found = withSubagents(copy, deleted).filter((id) => !isHere.get(id));
      eraseSessions(copy, found);
      if (found.length > 0) dropLeftovers(copy);
      return true;
    } catch {
      return false;
    }
  };
  yield deleted.length > 0 ? lastingCopies(dataDir).filter((path) => !couldErase(path)) : [];
}
