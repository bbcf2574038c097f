import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { WordedError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { unwritableFile } from './file-errors.ts';
import { removeStaleTemporaries, temporaryName } from './temporary-files.ts';

/**
 * Has `write` fill a private file beside `path`, and moves it into place, so that `path` is whole or as it was.
 * With `isSwept`, the caller clears away what killed writers left in the folder.
 */
export function writeWhole(
  path: string,
  storePath: string,
  write: (temporary: string, descriptor: number) => unknown,
  { isSwept = false }: { isSwept?: boolean } = {},
): void {
  if (!isSwept) removeStaleTemporaries(dirname(path));
  const temporary = join(dirname(path), temporaryName());
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
      throw new WordedError(worded('files.notOrdinaryFile'));
    const inDataFolder = realpathSync(dirname(path)) === realpathSync(dirname(storePath));
    if (inDataFolder && /^(dogear\.db|search\.db|owner\.|(keys|phone)\.json)/i.test(basename(path)))
      throw new WordedError(worded('files.dogearKeepsOwn'));
    const descriptor = openSync(temporary, 'wx', 0o600);
    try {
      write(temporary, descriptor);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } catch (error) {
    for (const left of [temporary, `${temporary}-journal`]) if (existsSync(left)) rmSync(left);
    throw unwritableFile(path, error);
  }
}
