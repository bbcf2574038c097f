import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toIso } from '../../../shared/instants.ts';
import type { BackupFile } from '../../../shared/transfer.ts';

const DAMAGED_ENDING = '-with-damage.db';

export function backupFolder(dataDir: string): string {
  return join(dataDir, 'backups');
}

export function dailyPath(dataDir: string, day: string, holdsDamage: boolean): string {
  return join(backupFolder(dataDir), `daily-${day}${holdsDamage ? DAMAGED_ENDING : '.db'}`);
}

export function isDaily(path: string): boolean {
  return basename(path).startsWith('daily-');
}

/** Whether damaged sessions or reminders were found in it when it was made. */
export function isMarkedDamaged(path: string): boolean {
  return path.endsWith(DAMAGED_ENDING);
}

/** Those in the data folder, newest first. */
export function listBackups(dataDir: string): BackupFile[] {
  const folder = backupFolder(dataDir);
  const paths = existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith('.db'))
        .map((name) => join(folder, name))
    : [];
  return paths
    .map((path) => ({ path, madeAt: toIso(statSync(path).mtimeMs) }))
    .sort((left, right) => right.madeAt.localeCompare(left.madeAt));
}
