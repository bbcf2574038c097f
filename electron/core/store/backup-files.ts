import { chmodSync, copyFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DogearError, messageOf } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/instants.ts';
import { causeInWords, unreadable } from '../file-errors.ts';
import { removeIndex } from '../search/index-file.ts';
import { writeWhole } from '../whole-file.ts';
import { openReader, storePath } from './open-store.ts';
import { damagedStore } from './store-errors.ts';

const SIDE_FILES = ['-wal', '-shm'];

function requireIntact(path: string, name: string): void {
  using db = openReader(path);
  const verdict = db.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok') throw damagedStore(name, String(verdict));
}

/** One snapshot of the whole store, checked before it takes its name. */
export function* writeBackup({
  storePath: store,
  path,
}: {
  storePath: string;
  path: string;
}): Generator<{ path: string }> {
  using db = openReader(store);
  writeWhole(path, store, (temporary) => {
    db.prepare('VACUUM INTO ?').run(temporary);
    requireIntact(temporary, store);
  });
  yield { path };
}

/** Checks a backup and leaves a copy for the next opening to put in place. With no backup, that opening starts empty. */
export function stageRestore(dataDir: string, backup: string | null): void {
  const staged = `${storePath(dataDir)}.restore`;
  const copy = join(dataDir, 'restore.new');
  const tidy = (): void => {
    for (const ending of ['', ...SIDE_FILES]) rmSync(copy + ending, { force: true });
  };
  if (backup === null) {
    writeFileSync(staged, '');
    return;
  }
  try {
    if (!statSync(backup).isFile()) throw new Error('it is not a file');
  } catch (error) {
    throw unreadable(backup, error);
  }
  try {
    tidy();
    // A store that was set aside may have its latest changes in its journal.
    if (existsSync(`${backup}-wal`)) writeBackup({ storePath: backup, path: copy }).toArray();
    else copyFileSync(backup, copy);
    chmodSync(copy, 0o600);
    requireIntact(copy, copy);
    renameSync(copy, staged);
  } catch (error) {
    const cause =
      error instanceof DogearError
        ? messageOf(error)
            .replaceAll(copy, 'It')
            .replace(/ (It has been left as it is|Nothing was changed)\.$/, '')
        : `${causeInWords(error)}.`;
    throw new DogearError('backup/unusable', `${backup} cannot be restored. ${cause} Nothing was changed.`);
  } finally {
    tidy();
  }
}

/** Sets the present store aside, and puts a staged one in its place. Cut off anywhere, it is finished next time. */
export function finishRestore(dataDir: string, now: number): string | undefined {
  const store = storePath(dataDir);
  const staged = `${store}.restore`;
  if (!existsSync(staged)) return undefined;
  const gathering = join(dataDir, 'set-aside', 'unfinished');
  mkdirSync(gathering, { recursive: true, mode: 0o700 });
  for (const ending of ['', ...SIDE_FILES])
    if (existsSync(store + ending)) renameSync(store + ending, storePath(gathering) + ending);
  removeIndex(store);
  let folder = join(dataDir, 'set-aside', toIso(now).replaceAll(':', '-'));
  while (existsSync(folder)) folder += '+';
  renameSync(gathering, folder);
  if (statSync(staged).size > 0) renameSync(staged, store);
  else rmSync(staged);
  return folder;
}
