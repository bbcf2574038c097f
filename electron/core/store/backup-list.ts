import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { toIso } from '../../../shared/instants.ts';
import type { BackupFile } from '../../../shared/transfer.ts';

export function backupFolder(dataDir: string): string {
  return join(dataDir, 'backups');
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
