import { basename } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { kindOfFile } from '../calendars/file-kind.ts';
import { SourceFile } from '../persistence/backends/jsonl/source-file.ts';
import { type ExportArchive, type ExportFile, openExport } from '../transcripts/export-archive.ts';
import { formatOf } from './formats.ts';

const HEAD_BYTES = 64 * 1024;

/** Of a Todoist backup or of Google's Takeout. A chat service's export may hold the user's own spreadsheets. */
export function taskFilesIn(archive: ExportArchive): ExportFile[] {
  return archive.conversationFiles.length > 0
    ? []
    : archive.otherFiles().filter(({ name }) => /\.csv$|^Tasks\.json$/i.test(name));
}

async function holdsTasks(path: string): Promise<boolean> {
  using archive = await openExport(path);
  for (const file of taskFilesIn(archive))
    for await (const head of await file.open()) {
      if (formatOf(legacyHookDecode(head), file.name)) return true;
      break;
    }
  return false;
}

/** Nothing for any other file, and for one that cannot be opened: the reader of sessions says what is wrong with those. */
export async function kindOfReminderFile(path: string): Promise<'calendar' | 'tasks' | undefined> {
  const known = kindOfFile(path);
  if (known) return known === 'calendar' ? known : undefined;
  try {
    using file = new SourceFile(path, 0);
    const head = file.bytes(0, HEAD_BYTES);
    const isTasks =
      head.toString('latin1', 0, 4) === 'PK\x03\x04'
        ? await holdsTasks(path)
        : formatOf(legacyHookDecode(head), basename(path));
    return isTasks ? 'tasks' : undefined;
  } catch {
    return undefined;
  }
}
