import { isUtf8 } from 'node:buffer';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { type Component, parseCalendars } from './components.ts';
import { refuse } from './read-file.ts';
import { unfold } from './unfold.ts';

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
export function calendarsIn(path: string, bytes: Uint8Array): Component[] {
  const lines = decode(path, Buffer.from(bytes))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (!lines.some((line) => /^BEGIN:\s*VCALENDAR$/i.test(line)))
    throw refuse(path, worded('calendars.noBeginVcalendar'));
  const calendars = parseCalendars(lines);
  if (calendars.every(({ children }) => children.every(({ type }) => type === 'VTIMEZONE')))
    throw new DogearError('calendar/unreadable', worded('calendars.holdsNoEvent', { path }));
  return calendars;
}
