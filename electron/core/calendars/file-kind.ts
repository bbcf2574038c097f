import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { isOwnFile } from '../base/own-files.ts';

const HEAD_BYTES = 64 * 1024;
const ZSTD_MAGIC = '28b52ffd';

function headOf(path: string): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/** What a file is by its first bytes. Its name counts only when those say nothing. */
export function kindOfFile(path: string): 'calendar' | 'log' | 'database' | undefined {
  const byName = /\.(ics|ical|icalendar)$/i.test(path) ? 'calendar' : undefined;
  try {
    // Reading a pipe would use up its bytes, or wait for ever.
    if (isOwnFile(path) || !statSync(path).isFile()) return undefined;
    const head = headOf(path);
    // Without its zero bytes and its byte-order mark, UTF-16 looks like any other text.
    const text = head.toString('latin1').replace(/^[\x80-\xff]+|\0/g, '');
    if (text.startsWith('SQLite format 3')) return 'database';
    if (head.toString('hex', 0, 4) === ZSTD_MAGIC || /^\s*\{.*"type"\s*:\s*"session"/.test(text)) return 'log';
    return /^[ \t]*BEGIN:[ \t]*VCALENDAR[ \t]*$/im.test(text) ? 'calendar' : byName;
  } catch {
    // The reader will say why it cannot be opened.
    return byName;
  }
}
