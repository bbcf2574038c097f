// On POSIX systems, closing any descriptor of a file drops all of the process's locks on it. So the files that
// SQLite locks are opened by SQLite alone, and whatever opens a file that the user named checks here first.

import { type BigIntStats, lstatSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';

const LOCKED = ['owner.lock', ...['dogear.db', 'search.db'].flatMap((name) => [name, `${name}-wal`, `${name}-shm`])];
const OWN_SUBFOLDERS = ['backups', 'set-aside', 'window'];

let dataFolders: string[] = [];

/** Like the locks, the list belongs to the whole process, so each task's thread is given it. */
export function guardedFolders(): string[] {
  return dataFolders;
}

export function guardFolders(folders: string[]): void {
  dataFolders = folders;
}

function statsOf(path: string, read: typeof statSync = statSync): BigIntStats | undefined {
  try {
    return read(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** By identity, since a link or another spelling leads to the same file. */
function isOneOf(path: string, names: string[]): boolean {
  const stats = statsOf(path);
  const isSame = (other: BigIntStats | undefined): boolean => other?.ino === stats?.ino && other?.dev === stats?.dev;
  return stats !== undefined && dataFolders.some((folder) => names.some((name) => isSame(statsOf(join(folder, name)))));
}

export function guardOwnFiles(dataDir: string): Disposable {
  guardFolders([...dataFolders, dataDir]);
  return { [Symbol.dispose]: () => guardFolders(dataFolders.filter((folder) => folder !== dataDir)) };
}

export function isOwnFile(path: string): boolean {
  // An import asks this of thousands of files, and one that is no link has only the name that it goes by.
  const stats = statsOf(path, lstatSync);
  const hasOneName = stats?.isFile() && stats.nlink === 1n;
  return (!hasOneName || LOCKED.includes(basename(path).toLowerCase())) && isOneOf(path, LOCKED);
}

/** A folder in which Dogear keeps copies of its store, or the window's caches. */
export function isOwnFolder(path: string): boolean {
  return isOneOf(path, OWN_SUBFOLDERS);
}

export function refuseOwnFile(path: string): void {
  if (isOwnFile(path)) throw new DogearError('file/unreadable', worded('files.ownFile', { path }));
}
