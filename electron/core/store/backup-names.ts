import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const KEPT_DAILY = 7;
const DAMAGED_ENDING = '-with-damage.db';

export function backupFolder(dataDir: string): string {
  return join(dataDir, 'backups');
}

export function dailyPath(dataDir: string, day: string, holdsDamage: boolean): string {
  return join(backupFolder(dataDir), `daily-${day}${holdsDamage ? DAMAGED_ENDING : '.db'}`);
}

export function isDaily(dataDir: string, path: string): boolean {
  return dirname(path) === backupFolder(dataDir) && basename(path).startsWith('daily-');
}

export function isBeforeUpgrade(dataDir: string, path: string): boolean {
  return dirname(path) === backupFolder(dataDir) && /^before-schema-\d+\.db$/.test(basename(path));
}

/** Each is in a folder that is named after the time of the restore. */
export function setAsidePaths(dataDir: string): string[] {
  const folder = join(dataDir, 'set-aside');
  const stores = (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name, 'dogear.db'));
  return stores.filter((path) => existsSync(path));
}

/** The copies of the store that Dogear makes by itself, and may keep for ever. */
export function lastingCopies(dataDir: string): string[] {
  return [...setAsidePaths(dataDir), ...backupPaths(dataDir).filter((path) => isBeforeUpgrade(dataDir, path))];
}

/** Whether damaged sessions or reminders were found in it when it was made. */
export function isMarkedDamaged(path: string): boolean {
  return path.endsWith(DAMAGED_ENDING);
}

/** The day, in UTC, that a daily backup is named after. */
export function dayInName(path: string): string | undefined {
  return /^daily-(\d{4}-[01]\d-[0-3]\d)/.exec(basename(path))?.[1];
}

/** Those in the data folder, in no order. */
export function backupPaths(dataDir: string): string[] {
  const folder = backupFolder(dataDir);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('.db')).map((name) => join(folder, name));
}
