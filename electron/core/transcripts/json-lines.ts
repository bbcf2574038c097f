import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { isObject, type JsonObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { inMebibytes, LONGEST_LINE_BYTES } from '../persistence/backends/jsonl/limits.ts';
import { SourceFile, WINDOW_BYTES } from '../persistence/backends/jsonl/source-file.ts';
import { decodeFrames, startsWithFrame } from '../persistence/backends/jsonl/zstd-frames.ts';
import { tooLarge, unsupported } from '../persistence/refusal.ts';
import { LARGEST_DOCUMENT_BYTES, LARGEST_FILE_BYTES } from './limits.ts';
import { recordsIn, type Written } from './line-records.ts';

const NEWLINE = 0x0a;
const CHECKED_BYTES = 4096;
/** Of a file that is being written, all that was read before is compared only up to this size. */
const WHOLLY_CHECKED_BYTES = 4 * 1024 * 1024;

/** Where to go on in a file that has only grown since. */
export interface Cursor {
  offset: number;
  /** Of all the bytes before the offset, and of the last of them. */
  whole: number;
  end: number;
  /** A file that is rewritten is mostly a new file. */
  inode: number;
}

function refuseOtherEncodings(file: SourceFile): void {
  if (/^(fffe|feff|7b00|007b)/.test(file.bytes(0, 2).toString('hex'))) throw unsupported(worded('logs.savedUtf16'));
}

function refuseLargerThan(file: SourceFile, limit: number): void {
  if (file.size > limit) throw tooLarge(worded('sources.largerThan', { size: inMebibytes(limit) }));
}

/** For a file that is one JSON value. */
export function readDocument(path: string): JsonObject {
  using file = new SourceFile(path);
  refuseLargerThan(file, LARGEST_DOCUMENT_BYTES);
  refuseOtherEncodings(file);
  const bytes = file.bytes(0, file.size);
  if (!isUtf8(bytes)) throw unsupported(worded('sources.notUtf8'));
  try {
    const value: unknown = bytes.length === 0 ? {} : JSON.parse(new TextDecoder().decode(bytes));
    return isObject(value) ? value : {};
  } catch {
    throw unsupported(worded('sources.notWholeJson'));
  }
}

/** The lines of a JSONL file, plain or in zstd, as long as it was when opened. A bad line costs only itself. */
export class JsonLines implements Iterable<Written>, Disposable {
  badLines = 0;
  longLines = 0;
  readonly file: SourceFile;
  readonly #isPacked: boolean;
  readonly #until: number;
  #from = { offset: 0, whole: 0 };
  #end = 0;

  constructor(path: string, until: number = Number.POSITIVE_INFINITY) {
    using opening = new DisposableStack();
    this.file = opening.use(new SourceFile(path));
    refuseLargerThan(this.file, LARGEST_FILE_BYTES);
    refuseOtherEncodings(this.file);
    this.#isPacked = startsWithFrame(this.file.bytes(0, 4));
    this.#until = until;
    opening.move();
  }

  /** Leaves out what lies before the cursor, if the file has only grown since. */
  skipTo(cursor: Cursor | undefined, isGlance: boolean): boolean {
    const { size, inode } = this.file;
    if (!cursor || this.#isPacked || cursor.offset > size) return false;
    const { offset, whole, end } = cursor;
    const isQuick = isGlance && offset > WHOLLY_CHECKED_BYTES && offset < size && inode === cursor.inode;
    if (isQuick ? this.#checksumOf(offset - CHECKED_BYTES, offset) !== end : this.#checksumOf(0, offset) !== whole)
      return false;
    this.#from = { offset, whole };
    return true;
  }

  /** After the last whole line that has been read. */
  cursor(): Cursor | undefined {
    if (this.#isPacked) return undefined;
    const offset = this.#end;
    const whole = this.#checksumOf(this.#from.offset, offset, this.#from.whole);
    return {
      offset,
      whole,
      end: this.#checksumOf(Math.max(0, offset - CHECKED_BYTES), offset),
      inode: this.file.inode,
    };
  }

  *[Symbol.iterator](): Generator<Written> {
    this.#end = this.#from.offset;
    let begun: Buffer[] = [];
    let begunBytes = 0;
    for (const piece of this.#pieces()) {
      let at = 0;
      for (let stop = piece.indexOf(NEWLINE); stop >= 0; stop = piece.indexOf(NEWLINE, at)) {
        if (this.#end >= this.#until) return;
        const length = begunBytes + stop - at;
        const last = piece.subarray(at, stop);
        if (length > LONGEST_LINE_BYTES) this.longLines++;
        else yield* this.#counted(recordsIn(begunBytes > 0 ? Buffer.concat([...begun, last]) : last));
        if (begunBytes > 0) {
          begun = [];
          begunBytes = 0;
        }
        this.#end += length + 1;
        at = stop + 1;
      }
      begunBytes += piece.length - at;
      if (begunBytes > LONGEST_LINE_BYTES) begun = [];
      else if (at < piece.length) begun.push(piece.subarray(at));
    }
    if (begunBytes > LONGEST_LINE_BYTES) this.longLines++;
    if (this.#end === 0 && /\}\r\{/.test(begun[0]?.toString('latin1') ?? ''))
      throw unsupported(worded('logs.linesEndCr'));
    // A half-written line is never a whole object, so one that is has only lost its line break.
    const last = this.#end < this.#until ? recordsIn(Buffer.concat(begun)) : [];
    if (last.length === 0 || !last.every(({ record }) => record)) return;
    yield* last;
    this.#end += begunBytes;
  }

  [Symbol.dispose](): void {
    this.file[Symbol.dispose]();
  }

  #counted(found: Written[]): Written[] {
    for (const { record } of found) if (!record) this.badLines++;
    return found;
  }

  #checksumOf(from: number, to: number, before = 0): number {
    let checksum = before;
    for (let at = from; at < to; at += WINDOW_BYTES)
      checksum = crc32(this.file.bytes(at, Math.min(WINDOW_BYTES, to - at)), checksum);
    return checksum;
  }

  *#pieces(): Generator<Buffer> {
    if (this.#isPacked) for (const { text } of decodeFrames(this.file)) yield text;
    else yield* this.file.pieces(this.#from.offset);
  }
}

/** As they are needed. The file is closed when the loop is left. */
export function* recordsOf(path: string): Generator<JsonObject> {
  using lines = new JsonLines(path);
  for (const { record } of lines) if (record) yield record;
}

export function firstRecordOf(path: string): JsonObject {
  for (const record of recordsOf(path)) return record;
  return {};
}
