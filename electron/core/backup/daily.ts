// Makes the day's backup, and room for it.

import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DAY } from '../../../shared/instants.ts';
import type { WrittenBackup } from '../../../shared/transfer.ts';
import { writeWhole } from '../base/whole-file.ts';
import { listBackups, listSetAside, type Stamp, writeStamp } from '../store/backup-list.ts';
import { isDaily, isMarkedDamaged, KEPT_DAILY } from '../store/backup-names.ts';
import { openReader } from '../store/open-store.ts';
import { checkRestorePoint, isRestorePoint, sweepShared, writeRestorePoint } from '../store/restore-points.ts';
import { holdsMoreThan } from '../store/set-aside.ts';
import { mayBeFullDisk } from '../store/store-errors.ts';
import { checkBackup, checkStore, withWarning } from './backup-files.ts';

interface Request {
  storePath: string;
  path: string;
  /** Its name if it holds damaged sessions or reminders. */
  pathIfDamaged: string;
  stamp: Stamp;
}

function isForWantOfRoom(error: unknown): boolean {
  return mayBeFullDisk(error) || (error instanceof Error && isForWantOfRoom(error.cause));
}

function write({ storePath, path, pathIfDamaged, stamp }: Request): WrittenBackup {
  using store = openReader(storePath);
  store.exec('BEGIN');
  const damage = checkStore(store, storePath);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const written = withWarning(damage ? pathIfDamaged : path, damage);
  writeWhole(written.path, storePath, (temporary) => {
    writeRestorePoint(store, temporary);
    writeStamp(temporary, stamp);
    checkRestorePoint(temporary);
  });
  return written;
}

function isGood(path: string): boolean {
  try {
    if (isMarkedDamaged(path)) return false;
    return isRestorePoint(path) ? checkRestorePoint(path) === undefined : checkBackup(path, path) === undefined;
  } catch {
    return false;
  }
}

/** The daily backups that may go, oldest first. The newest good one never does, so damage cannot push it out. */
function spareDailies(dataDir: string, beyond: number, knownGood?: string): string[] {
  const daily = listBackups(dataDir).flatMap(({ path }) => (isDaily(dataDir, path) ? path : []));
  if (daily.length <= beyond) return [];
  const lastGood = knownGood ?? daily.find(isGood) ?? daily[0];
  return daily
    .slice(beyond)
    .filter((path) => path !== lastGood)
    .reverse();
}

/** The folders of the set-aside stores that hold nothing which the present one lacks, oldest first. */
function spareSetAside(storePath: string, before: number): string[] {
  return listSetAside(dirname(storePath))
    .filter(({ path, madeAt }) => Date.parse(madeAt) < before && !holdsMoreThan(path, storePath))
    .map(({ path }) => dirname(path))
    .reverse();
}

/** Older ones go only after the new one has been checked, or, one at a time, if there is no room for it. */
export function* makeDaily(request: Request): Generator<WrittenBackup> {
  const { storePath, stamp } = request;
  const dataDir = dirname(storePath);
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
  let spare: string[] | undefined;
  let written: WrittenBackup | undefined;
  try {
    while (!written) {
      try {
        written = write(request);
      } catch (error) {
        spare ??= isForWantOfRoom(error) ? [...spareSetAside(storePath, Infinity), ...spareDailies(dataDir, 0)] : [];
        const oldest = isForWantOfRoom(error) && spare.shift();
        if (!oldest) throw error;
        remove(oldest);
        sweepShared(dataDir);
      }
    }
    spareDailies(dataDir, KEPT_DAILY, written.warning ? undefined : written.path).forEach(remove);
    spareSetAside(storePath, stamp.madeAt - KEPT_DAILY * DAY).forEach(remove);
  } finally {
    if (existsSync(dirname(request.path))) sweepShared(dataDir);
  }
  yield written;
}
