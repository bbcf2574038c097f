import { DogearError, messageOf } from '../../../shared/errors.ts';
import { type Words, worded } from '../../../shared/locales/wording.ts';
import { causeInWords, systemCode } from '../base/file-errors.ts';

export function damagedStore(path: string, cause: Words): DogearError {
  return new DogearError('store/damaged', worded('files.damagedStore', { path, cause }));
}

export function unwritable(path: Words, error: unknown): DogearError {
  const message = worded('files.unwritableStore', { path, cause: causeInWords(error) });
  return new DogearError('store/unwritable', message, { cause: error });
}

/** SQLite reports a full disk in several ways, depending on which of its files could not grow. */
export function mayBeFullDisk(error: unknown): boolean {
  return /^(SQLITE_(FULL|IOERR|CANTOPEN)|ENOSPC|EDQUOT|EFBIG)/.test(systemCode(error));
}

/** Gives SQLite's failures a name and a place; any other error passes through. */
export function explainStoreError(error: unknown, path: string): unknown {
  const code = systemCode(error);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return damagedStore(path, messageOf(error));
  return /^SQLITE_(FULL|READONLY|IOERR|CANTOPEN|BUSY|PERM)/.test(code) ? unwritable(path, error) : error;
}
