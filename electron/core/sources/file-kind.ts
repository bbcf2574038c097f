import { basename, extname } from 'node:path';
import { DogearError } from '../../../shared/errors.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { SourceFile } from '../persistence/backends/jsonl/source-file.ts';
import { parsed } from '../transcripts/values.ts';
import { SOURCES } from './registry.ts';

const HEAD_BYTES = 64 * 1024;
const LOG_NAME = /\.(jsonl|zstd|db|sqlite3?)$/i;

const OTHER_KINDS: [start: RegExp | null, extension: RegExp | null, what: Wording][] = [
  [null, /^\.(xlsx?|xlsm|ods|numbers|csv|tsv)$/, worded('sources.is.spreadsheet')],
  [/^%PDF/, null, worded('sources.is.pdf')],
  [/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s, /^\.(heic|svg|bmp|tiff?)$/, worded('sources.is.picture')],
  [null, /^\.(docx?|odt|pages|rtf|pptx?|odp)$/, worded('sources.is.document')],
  [/^<(!doctype html|html)/i, null, worded('sources.is.webPage')],
  [/^(.\x8b\cH|7z\xbc\xaf|Rar!)/s, /^\.(tar|tgz|gz|xz|bz2)$/, worded('sources.is.archive')],
];

function otherKind(path: string, what: Wording): DogearError {
  return new DogearError('import/other-kind', worded('sources.otherKind', { path, what }));
}

/** Without a byte-order mark, and without the zero bytes of UTF-16, whose reader then says how to save it. */
function asHead(bytes: Buffer): string {
  return bytes
    .toString('latin1')
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0/g, '')
    .trimStart();
}

function recognised(head: string, name: string): SourceKind | undefined {
  return SOURCES.find(({ recognises }) => recognises(head, name))?.kind;
}

async function kindOfArchive(path: string): Promise<SourceKind> {
  using archive = await (await import('../transcripts/export-archive.ts')).openExport(path);
  for (const file of archive.conversationFiles) {
    const pieces: Buffer[] = [];
    for await (const piece of await file.open()) if (pieces.push(piece) * piece.length >= HEAD_BYTES) break;
    const kind = recognised(asHead(Buffer.concat(pieces)), file.name);
    if (kind) return kind;
  }
  throw new DogearError('import/nothing-found', worded('sources.zipHoldsNone', { path }));
}

/** Which source a file is of, by how it begins. A file of another kind is refused, and named as what it is. */
export async function kindOfFile(path: string): Promise<SourceKind> {
  using file = new SourceFile(path, 0);
  const bytes = file.bytes(0, HEAD_BYTES);
  const start = bytes.toString('latin1', 0, 64);
  const head = asHead(bytes);
  const name = basename(path);
  const kind = !start.startsWith('PK') && recognised(head, name);
  if (kind) return kind;
  const other = OTHER_KINDS.find(
    ([magic, extension]) => magic?.test(start) || extension?.test(extname(path).toLowerCase()),
  );
  if (other) throw otherKind(path, other[2]);
  if (/^PK[\cC\cE]/.test(start)) return kindOfArchive(path);
  if (/^\{[\s\S]*"data_files"\s*:/.test(head))
    throw new DogearError('import/other-kind', worded('sources.manifest', { path }));
  if (/^\[\s*\]\s*$/.test(head)) throw new DogearError('import/nothing-found', worded('sources.holdsNone', { path }));
  // What may be a dsh log that has come to harm goes to its reader, which says how.
  const mayBeDsh =
    head === '' || /^(SQLite format 3|\x28\xb5\x2f\xfd)/.test(start) || /"seq"\s*:|"type"\s*:\s*"session"/.test(head);
  const isOtherJson = Object.keys(parsed(head.split('\n', 1)[0])).length > 0 && !/^session\./.test(name);
  if (mayBeDsh || (LOG_NAME.test(name) && !isOtherJson)) return 'dsh';
  throw otherKind(path, worded(/^[[{]/.test(head) ? 'sources.is.otherJson' : 'sources.is.unknown'));
}
