// Copying a folder changes its files' times, and a clock can be wrong. So a backup holds its own date and serial number.

import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { toIso } from '../../../shared/instants.ts';
import type { BackupFile, SetAside } from '../../../shared/transfer.ts';
import { isOwnFile } from '../base/own-files.ts';
import { backupPaths, dayInName, setAsidePaths } from './backup-names.ts';
import { savedBackups } from './saved-backups.ts';

export interface Stamp {
  madeAt: number;
  /** One more than that of any backup that the data folder had. 0 for a file with no stamp. */
  serial: number;
}

function readRow<Row>(path: string, sql: string): Row | undefined {
  let db: Sqlite.Database | undefined;
  try {
    if (isOwnFile(path)) return undefined;
    db = new Sqlite(path, { readonly: true, fileMustExist: true });
    return db.prepare<[], Row>(sql).get();
  } catch {
    return undefined;
  } finally {
    db?.close();
  }
}

/** Backups of version 0.1.0 and damaged ones are dated by their name, or else by the latest change in them. */
function stampOf(path: string): Stamp {
  const day = dayInName(path);
  const stamp = readRow<Stamp>(path, 'SELECT made_at AS madeAt, serial FROM backup_stamp');
  if (stamp && toIso(stamp.madeAt).startsWith(day ?? '')) return stamp;
  const fileTime = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (day) return { madeAt: toIso(fileTime).startsWith(day) ? fileTime : Date.parse(`${day}T12:00Z`) || 0, serial: 0 };
  const latestChange = readRow<{ at: number | null }>(
    path,
    'SELECT max(at) AS at FROM (SELECT updated_at AS at FROM sessions UNION ALL SELECT armed_at FROM reminders)',
  );
  return { madeAt: Math.min(latestChange?.at ?? fileTime, fileTime), serial: 0 };
}

export function describeBackup(path: string): BackupFile {
  return { path, madeAt: toIso(stampOf(path).madeAt) };
}

/** Those in the data folder, and those that the user has saved elsewhere and that are still there. Newest first. */
export function listBackups(dataDir: string): BackupFile[] {
  const saved = savedBackups(dataDir).flatMap(({ path, madeAt }) =>
    existsSync(path) && stampOf(path).madeAt === madeAt ? path : [],
  );
  const stamped = [...new Set([...backupPaths(dataDir), ...saved])].map((path) => ({ path, ...stampOf(path) }));
  // One with no serial number follows those that were made before its date.
  const serialAt = (time: number): number =>
    Math.max(0, ...stamped.filter(({ madeAt }) => madeAt <= time).map(({ serial }) => serial));
  return stamped
    .map((backup) => ({ ...backup, serial: backup.serial || serialAt(backup.madeAt) }))
    .sort((left, right) => right.serial - left.serial || right.madeAt - left.madeAt)
    .map(({ path, madeAt }) => ({ path, madeAt: toIso(madeAt) }));
}

/** Newest first. */
export function listSetAside(dataDir: string): SetAside[] {
  const all = setAsidePaths(dataDir).map((path): SetAside => {
    const { size, mtimeMs } = statSync(path);
    const named = Date.parse(basename(dirname(path)).replace(/T(\d\d)-(\d\d)-(.*Z).*/, 'T$1:$2:$3'));
    return { path, madeAt: toIso(named || Math.round(mtimeMs)), setAside: true, bytes: size };
  });
  return all.sort((left, right) => right.madeAt.localeCompare(left.madeAt));
}

export function nextStamp(dataDir: string, now: number): Stamp {
  const earlier = [...backupPaths(dataDir).map(stampOf), ...savedBackups(dataDir)];
  return { madeAt: now, serial: 1 + Math.max(0, ...earlier.map(({ serial }) => serial)) };
}

/** For a copy that is still in the making, and so needs no journal. */
export function changeCopy(path: string, sql: string): void {
  const db = new Sqlite(path, { fileMustExist: true });
  try {
    db.exec(`PRAGMA journal_mode = MEMORY; ${sql}`);
  } finally {
    db.close();
  }
}

export const REMOVE_STAMP = 'DROP TABLE IF EXISTS backup_stamp';

export function writeStamp(path: string, { madeAt, serial }: Stamp): void {
  changeCopy(path, `${REMOVE_STAMP}; CREATE TABLE backup_stamp AS SELECT ${madeAt} AS made_at, ${serial} AS serial`);
}
