import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isOwnFile, isOwnFolder } from '../../base/own-files.ts';
import { generationOf } from '../../persistence/backends/jsonl/sessions-folder.ts';
import { DEEPEST_FOLDER, type Walk } from '../source.ts';

const LOG_NAME = /^[^.].*\.jsonl(\.zstd)?$/i;
const STORE_NAME = /\.(db|sqlite3?)$/i;

/** The logs and SQLite files in a dsh home, or in any other folder. */
export function* findLogs(folder: string, walk: Walk): Generator<string> {
  // A dsh home holds much else, such as its plugins, with files that only look like logs.
  const isHome = existsSync(join(folder, 'storages')) && existsSync(join(folder, 'sessions'));
  if (!isHome) return yield* below(folder, 0, walk);
  yield* below(join(folder, 'sessions'), 1, walk);
  yield* below(folder, DEEPEST_FOLDER, walk, STORE_NAME);
}

function* below(folder: string, depth: number, walk: Walk, only?: RegExp): Generator<string> {
  if (!walk.enter(folder)) return;
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true }).sort((left, right) => (left.name < right.name ? -1 : 1));
  } catch (error) {
    return walk.failed(folder, error);
  }
  // An upgraded session keeps its older log beside the new one, frozen. Taking that would lose turns unseen.
  const newest = entries.reduce((highest, { name }) => Math.max(highest, generationOf(name) ?? -1), -1);
  const isSource = (name: string): boolean =>
    newest >= 0 && name.startsWith('session.')
      ? generationOf(name) === newest
      : LOG_NAME.test(name) || STORE_NAME.test(name);
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (isFolder(entry, path)) {
      if (depth < DEEPEST_FOLDER && !isOwnFolder(path)) yield* below(path, depth + 1, walk);
    } else if ((only ? only.test(entry.name) : isSource(entry.name)) && !isOwnFile(path)) yield path;
  }
}

function isFolder(entry: Dirent, path: string): boolean {
  try {
    return (entry.isSymbolicLink() ? statSync(path) : entry).isDirectory();
  } catch {
    return false;
  }
}
