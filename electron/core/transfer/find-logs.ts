import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DogearError } from '../../../shared/errors.ts';
import { unreadable } from '../file-errors.ts';

/** Enough to reach the logs from a dsh home: `sessions/<project>/<session>/`. */
const DEEPEST_FOLDER = 3;
const LOG_NAME = /^[^.].*\.jsonl(\.zstd)?$/i;
const GENERATION_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(\.zstd)?$/;

export type Found = { path: string; inFolder: boolean } | { path: string; error: DogearError };

/** The logs that a path stands for: itself, or those in the folder. */
export function findLogs(path: string): Found[] {
  try {
    if (!statSync(path).isDirectory()) return [{ path, inFolder: false }];
  } catch (error) {
    return [{ path, error: unreadable(path, error) }];
  }
  const found = walk(path, 0);
  if (found.length > 0) return found;
  const message =
    `${path} is a folder with no session log in it. ` +
    `Dogear looked for *.jsonl and *.jsonl.zstd files, up to ${DEEPEST_FOLDER} folders down.`;
  return [{ path, error: new DogearError('import/nothing-found', message) }];
}

function walk(folder: string, depth: number): Found[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true }).sort((left, right) => (left.name < right.name ? -1 : 1));
  } catch (error) {
    return [{ path: folder, error: unreadable(folder, error) }];
  }
  // An upgraded session keeps its older log beside the new one, frozen. Taking that would lose turns unseen.
  const newest = entries.reduce((highest, { name }) => Math.max(highest, generationOf(name) ?? 0), 0);
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (isFolder(entry, path)) return depth < DEEPEST_FOLDER ? walk(path, depth + 1) : [];
    return LOG_NAME.test(entry.name) && (generationOf(entry.name) ?? newest) === newest ? { path, inFolder: true } : [];
  });
}

function isFolder(entry: Dirent, path: string): boolean {
  try {
    return (entry.isSymbolicLink() ? statSync(path) : entry).isDirectory();
  } catch {
    return false;
  }
}

function generationOf(name: string): number | undefined {
  const match = GENERATION_NAME.exec(name);
  return match ? Number(match[1] ?? 0) : undefined;
}
