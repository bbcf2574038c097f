import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { DogearError } from '../../../shared/errors.ts';
import { LARGEST_REMINDER_FILE_BYTES } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { unreadable } from '../base/file-errors.ts';
import { refuseOwnFile } from '../base/own-files.ts';
import { kindOfFile } from './file-kind.ts';

export function refuse(path: string, cause: Wording): DogearError {
  return new DogearError('calendar/unreadable', worded('calendars.cannotImported', { path, cause }));
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    refuseOwnFile(path);
    const stats = statSync(path);
    if (!stats.isFile()) throw refuse(path, worded('calendars.folderDeviceNot'));
    if (stats.size > LARGEST_REMINDER_FILE_BYTES)
      throw refuse(path, worded('files.largerThanLimit', { n: LARGEST_REMINDER_FILE_BYTES / 2 ** 20 }));
    return await readFile(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function readCalendarFile(path: string): Promise<Buffer> {
  const kind = kindOfFile(path);
  if (kind === 'log' || kind === 'database') {
    const cause = kind === 'log' ? worded('calendars.isSessionLog') : worded('calendars.isDatabase');
    throw refuse(path, cause);
  }
  return readBytes(path);
}
