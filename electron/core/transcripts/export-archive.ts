import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { openPromise } from 'yauzl';
import { DogearError, messageOf, toFailure } from '../../../shared/errors.ts';
import { isObject, type JsonObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { refuseOwnFile } from '../base/own-files.ts';
import { inMebibytes } from '../persistence/backends/jsonl/limits.ts';
import { SourceFile } from '../persistence/backends/jsonl/source-file.ts';
import { placeRefusal, tooLarge, unsupported } from '../persistence/refusal.ts';
import type { Sighting, Unreadable } from './format.ts';
import { type Item, objectsIn } from './json-array.ts';
import { HIGHEST_PACKING_RATIO, LARGEST_DOCUMENT_BYTES, LARGEST_EXPORT_BYTES, MOST_ARCHIVE_ENTRIES } from './limits.ts';

const CONVERSATIONS = /^conversations([-_ ][^/]*)?\.json$/i;
const DEEPEST_FOLDER = 3;

export interface ExportFile {
  /** The last part of its name. It is only ever compared, and never used as a path. */
  name: string;
  bytes: number;
  packedBytes: number;
  open(): Promise<AsyncIterable<Buffer>>;
}

/** A chat service's export, zipped or unpacked. */
export interface ExportArchive extends Disposable {
  conversationFiles: ExportFile[];
  otherFiles(): ExportFile[];
}

function notReadableZip(error: unknown): unknown {
  return error instanceof DogearError ? error : unsupported(worded('sources.badZip', { cause: messageOf(error) }));
}

async function openZip(path: string): Promise<ExportArchive> {
  using opening = new DisposableStack();
  // With its names left as bytes, yauzl does not refuse the whole archive for one that would be a bad path.
  const zip = opening.adopt(await openPromise(path, { autoClose: false, decodeStrings: false }), (open) =>
    open.close(),
  );
  if (zip.entryCount > MOST_ARCHIVE_ENTRIES)
    throw tooLarge(worded('sources.tooManyEntries', { n: MOST_ARCHIVE_ENTRIES }));
  const files: ExportFile[] = [];
  for await (const entry of zip.eachEntry()) {
    const parts = String(entry.fileName).split(/[\\/]/);
    if (parts.includes('__MACOSX')) continue;
    files.push({
      name: parts.at(-1) as string,
      bytes: entry.uncompressedSize,
      packedBytes: entry.compressedSize,
      open: async () =>
        (async function* () {
          try {
            yield* await zip.openReadStreamPromise(entry);
          } catch (error) {
            throw notReadableZip(error);
          }
        })(),
    });
  }
  const closing = opening.move();
  return {
    conversationFiles: files.filter(({ name }) => CONVERSATIONS.test(name)),
    otherFiles: () => files,
    [Symbol.dispose]: () => closing.dispose(),
  };
}

function plainFile(path: string): ExportFile {
  const bytes = (): number => statSync(path).size;
  return {
    name: basename(path),
    get bytes() {
      return bytes();
    },
    get packedBytes() {
      return bytes();
    },
    open: async () => {
      refuseOwnFile(path);
      return createReadStream(path, { highWaterMark: 256 * 1024 });
    },
  };
}

function filesBelow(folder: string, depth: number): ExportFile[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isFile()) return plainFile(path);
      return entry.isDirectory() && depth > 0 && !entry.name.startsWith('.') ? filesBelow(path, depth - 1) : [];
    });
  } catch {
    return [];
  }
}

export async function openExport(path: string): Promise<ExportArchive> {
  using file = new SourceFile(path);
  if (file.bytes(0, 2).toString('latin1') === 'PK')
    return openZip(path).catch((error: unknown) => Promise.reject(notReadableZip(error)));
  let others: ExportFile[] | undefined;
  return {
    conversationFiles: [plainFile(path)],
    otherFiles: () => (others ??= filesBelow(dirname(path), DEEPEST_FOLDER)),
    [Symbol.dispose]: () => {},
  };
}

/** For a file with this conversation alone. */
export function exportName(id: string): string {
  return `conversations-${id.replace(/[^\w-]/g, '_').slice(0, 100)}.json`;
}

export async function contentsOf(file: ExportFile): Promise<Buffer> {
  return Buffer.concat(await Array.fromAsync(await file.open()));
}

/** Gives the conversations one at a time, so that the size of the export does not matter. */
export async function* conversationsIn(archive: ExportArchive): AsyncGenerator<Item> {
  for (const file of archive.conversationFiles) {
    const { name, bytes, packedBytes } = file;
    if (bytes > LARGEST_EXPORT_BYTES)
      throw tooLarge(worded('sources.entryLargerThan', { name, size: inMebibytes(LARGEST_EXPORT_BYTES) }));
    if (bytes > Math.max(LARGEST_DOCUMENT_BYTES, packedBytes * HIGHEST_PACKING_RATIO))
      throw tooLarge(worded('sources.packedTooWell', { name, n: HIGHEST_PACKING_RATIO }));
    yield* objectsIn(await file.open());
  }
}

/** `sightingOf` gives nothing for what is no conversation. */
export async function* readExport(
  path: string,
  sightingOf: (conversation: JsonObject, archive: ExportArchive) => Sighting | undefined,
): AsyncGenerator<Sighting | Unreadable> {
  using archive = await openExport(path);
  let n = 0;
  for await (const conversation of conversationsIn(archive)) {
    n++;
    if (typeof conversation !== 'string') {
      const sighting = isObject(conversation.value) && sightingOf(conversation.value, archive);
      if (sighting) yield { ...sighting, stamp: String(conversation.checksum) };
      continue;
    }
    const refusal =
      conversation === 'too-large'
        ? tooLarge(worded('sources.largerThan', { size: inMebibytes(LARGEST_DOCUMENT_BYTES) }))
        : unsupported(worded('sources.notWholeJson'));
    yield { failure: toFailure(placeRefusal(refusal, worded('sources.conversationIn', { n, path }))) };
  }
}
