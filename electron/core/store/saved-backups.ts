// Where the user has saved backups. The list is kept beside the store, since it is needed most when that is damaged.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInt, pick } from '../../../shared/json.ts';
import { writeWhole } from '../base/whole-file.ts';

const MOST_REMEMBERED = 20;

export interface SavedBackup {
  path: string;
  madeAt: number;
  serial: number;
}

function listPath(dataDir: string): string {
  return join(dataDir, 'saved-backups.json');
}

export function savedBackups(dataDir: string): SavedBackup[] {
  const isSound = (entry: unknown): boolean =>
    typeof pick(entry, 'path') === 'string' && isInt(pick(entry, 'serial'), 0);
  try {
    return JSON.parse(readFileSync(listPath(dataDir), 'utf8')).filter(isSound);
  } catch {
    return [];
  }
}

export function rememberSavedBackup(dataDir: string, saved: SavedBackup): void {
  const all = [saved, ...savedBackups(dataDir).filter(({ path }) => path !== saved.path)].slice(0, MOST_REMEMBERED);
  try {
    writeWhole(listPath(dataDir), join(dataDir, 'dogear.db'), (_, file) => writeFileSync(file, JSON.stringify(all)));
  } catch {
    // With the disk full, a backup to another disk must still succeed.
  }
}
