import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { isObject, type JsonObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { inMebibytes, LONGEST_LINE_BYTES } from '../persistence/backends/jsonl/limits.ts';
import { SourceFile } from '../persistence/backends/jsonl/source-file.ts';
import { decodeFrames, startsWithFrame } from '../persistence/backends/jsonl/zstd-frames.ts';
import { tooLarge, unsupported } from '../persistence/refusal.ts';
import { LARGEST_DOCUMENT_BYTES, LARGEST_FILE_BYTES } from './limits.ts';
import type { Cursor, Damage } from './transcript.ts';

const NEWLINE = 0x0a;
const CHECKED_BYTES = 4096;
/** Readers go through a file twice. One of up to this size is parsed only once. */
const REMEMBERED_BYTES = 16 * 1024 * 1024;

export interface Line {
  record: JsonObject;
  /** Its first byte in the file, unpacked. */
  start: number;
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

/** The records of a JSONL file, plain or in zstd, as long as it was when opened. A bad line costs only itself. */
export class JsonLines implements Iterable<Line>, Disposable {
  readonly damage: Damage = { unknownRecords: 0, badLines: 0, longLines: 0 };
  readonly #file: SourceFile;
  readonly #isPacked: boolean;
  readonly #until: number;
  #from = 0;
  #end = 0;
  #remembered: Line[] | undefined;

  constructor(path: string, until: number = Number.POSITIVE_INFINITY) {
    using opening = new DisposableStack();
    this.#file = opening.use(new SourceFile(path));
    refuseLargerThan(this.#file, LARGEST_FILE_BYTES);
    refuseOtherEncodings(this.#file);
    this.#isPacked = startsWithFrame(this.#file.bytes(0, 4));
    this.#until = until;
    opening.move();
  }

  /** Leaves out what lies before the cursor. False, and it starts over, unless the file has only grown since. */
  skipTo(cursor: Cursor | undefined): boolean {
    const hasGrown = cursor !== undefined && !this.#isPacked && cursor.offset < this.#file.size;
    const from = hasGrown && this.#checksumBefore(cursor.offset) === cursor.checksum ? cursor.offset : 0;
    if (from !== this.#from) this.#remembered = undefined;
    this.#from = from;
    return from > 0;
  }

  /** After the last whole line, or at a line that is to be read again. */
  cursor(state: JsonObject, offset: number = this.#end): Cursor {
    return { offset, checksum: this.#checksumBefore(offset), state };
  }

  get progress(): number {
    return Math.min(1, this.#end / (this.#file.size || 1));
  }

  [Symbol.iterator](): Iterator<Line> {
    if (!this.#isPacked && this.#file.size - this.#from <= REMEMBERED_BYTES) this.#remembered ??= [...this.#read()];
    return this.#remembered?.values() ?? this.#read();
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }

  #checksumBefore(offset: number): number {
    const start = Math.max(0, offset - CHECKED_BYTES);
    return crc32(this.#file.bytes(start, offset - start));
  }

  *#pieces(): Generator<Buffer> {
    if (this.#isPacked) for (const { text } of decodeFrames(this.#file)) yield text;
    else yield* this.#file.pieces(this.#from);
  }

  *#read(): Generator<Line> {
    Object.assign(this.damage, { badLines: 0, longLines: 0 });
    this.#end = this.#from;
    let begun: Buffer[] = [];
    let begunBytes = 0;
    for (const piece of this.#pieces()) {
      let at = 0;
      for (let stop = piece.indexOf(NEWLINE); stop >= 0; stop = piece.indexOf(NEWLINE, at)) {
        if (this.#end >= this.#until) return;
        const [start, length, last] = [this.#end, begunBytes + stop - at, piece.subarray(at, stop)];
        if (length > LONGEST_LINE_BYTES) this.damage.longLines++;
        else {
          const record = recordIn(begunBytes > 0 ? Buffer.concat([...begun, last]) : last);
          if (record === undefined) this.damage.badLines++;
          else if (record) yield { record, start };
        }
        if (begunBytes > 0) [begun, begunBytes] = [[], 0];
        this.#end += length + 1;
        at = stop + 1;
      }
      begunBytes += piece.length - at;
      if (begunBytes > LONGEST_LINE_BYTES) begun = [];
      else if (at < piece.length) begun.push(piece.subarray(at));
    }
    if (begunBytes > LONGEST_LINE_BYTES) this.damage.longLines++;
    // A half-written line is never a whole object, so one that is has only lost its line break.
    const record = this.#end < this.#until && recordIn(Buffer.concat(begun));
    if (record) {
      yield { record, start: this.#end };
      this.#end += begunBytes;
    } else if (this.#end === 0 && /\}\r\{/.test(begun[0]?.toString('latin1') ?? '')) {
      throw unsupported(worded('logs.linesEndCr'));
    }
  }
}

/** Null for a blank line, and undefined for a bad one. */
function recordIn(bytes: Buffer): JsonObject | null | undefined {
  // A byte-order mark counts as white space.
  const text = bytes.toString().trim();
  if (text === '') return null;
  if (!isUtf8(bytes)) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
