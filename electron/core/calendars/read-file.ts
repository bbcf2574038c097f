import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { DogearError } from '../../../shared/errors.ts';
import { LARGEST_CALENDAR_BYTES } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { unreadable } from '../base/file-errors.ts';
import { refuseOwnFile } from '../base/own-files.ts';
import { type Component, parseCalendars } from './components.ts';
import { kindOfFile } from './file-kind.ts';
import { unfold } from './unfold.ts';

function refuse(path: string, cause: Wording): DogearError {
  return new DogearError('calendar/unreadable', worded('calendars.cannotImported', { path, cause }));
}

function readBytes(path: string): Buffer {
  try {
    refuseOwnFile(path);
    const stats = statSync(path);
    if (!stats.isFile()) throw refuse(path, worded('calendars.folderDeviceNot'));
    if (stats.size > LARGEST_CALENDAR_BYTES)
      throw refuse(path, worded('files.largerThanLimit', { n: LARGEST_CALENDAR_BYTES / 2 ** 20 }));
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

function decode(path: string, bytes: Buffer): string {
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be', '4200': 'utf-16le' }[bytes.toString('hex', 0, 2)];
  if (utf16) return unfold(new TextDecoder(utf16).decode(bytes));
  if (bytes.toString('latin1', 0, 2) === 'PK') throw refuse(path, worded('files.zipArchiveUnpack'));
  // Unfolded as bytes, because some writers fold a line in the middle of a character.
  const unfolded = Buffer.from(unfold(bytes.toString('latin1')), 'latin1');
  if (!isUtf8(unfolded)) throw refuse(path, worded('calendars.notUtf8'));
  return new TextDecoder().decode(unfolded);
}

/** The file's calendars. There are several when files were joined. */
export function readCalendarFile(path: string): Promise<Component[]> {
  const kind = kindOfFile(path);
  if (kind === 'log' || kind === 'database') {
    const cause = kind === 'log' ? worded('calendars.isSessionLog') : worded('calendars.isDatabase');
    throw new DogearError('calendar/unreadable', worded('calendars.cannotImported', { path, cause }), {
      details: { fileKind: kind },
    });
  }
  const lines = decode(path, readBytes(path))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (!lines.some((line) => /^BEGIN:\s*VCALENDAR$/i.test(line)))
    throw refuse(path, worded('calendars.noBeginVcalendar'));
  return parseCalendars(lines);
}
