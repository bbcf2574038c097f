// An original's records, in compressed blocks. Only some are held unpacked, so a log's size does not matter.

import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { JsonObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { roomFor } from '../base/zstd-room.ts';
import { corrupt } from '../persistence/refusal.ts';
import { recordIn, type Written } from '../transcripts/line-records.ts';

const BLOCK_BYTES = 256 * 1024;
/** A smaller block is packed again with what is added after it. */
const SETTLED_BYTES = BLOCK_BYTES / 4;
const MOST_UNPACKED_BYTES = 48 * 1024 * 1024;
const NEWLINE = 0x0a;
const { ZSTD_c_compressionLevel: LEVEL, ZSTD_c_checksumFlag: CHECKSUM } = constants;

export type BlockName = [number: number, records: number, bytes: number];

export interface NewBlock {
  number: number;
  body: Uint8Array;
}

export function damagedOriginal(): Error {
  return corrupt(worded('sources.originalDamaged'));
}

export function unpack(body: Uint8Array | undefined): Buffer | undefined {
  try {
    return body && zstdDecompressSync(body);
  } catch {
    return undefined;
  }
}

/** The blocks of one original: those that are stored, and those that have been made since. */
export class Blocks {
  /** The number that the next one gets. */
  next: number;
  /** A stored block could not be read. */
  isDamaged = false;
  readonly made = new Map<number, Uint8Array>();
  readonly #stored: (number: number) => Uint8Array | undefined;
  readonly #unpacked = new Map<number, { lines: Written[]; bytes: number }>();
  #unpackedBytes = 0;

  constructor(next: number, stored: (number: number) => Uint8Array | undefined) {
    this.next = next;
    this.#stored = stored;
  }

  addBytes(bytes: Buffer, records = 0): BlockName {
    const params = { [LEVEL]: 1, [CHECKSUM]: 1 };
    const body = zstdCompressSync(bytes, { params, pledgedSrcSize: bytes.length, ...roomFor(bytes.length / 2) });
    // Copied, since a small result is a part of a larger buffer, all of which would go to the writer's thread.
    this.made.set(this.next, new Uint8Array(body));
    return [this.next++, records, bytes.length];
  }

  addLines(lines: Written[], size: number): BlockName {
    const bytes = Buffer.allocUnsafe(size);
    let at = 0;
    for (const line of lines) {
      bytes.set(line.bytes, at);
      at = bytes.writeUInt8(NEWLINE, at + line.bytes.length);
    }
    const name = this.addBytes(bytes, lines.length);
    this.#remember(name, lines);
    return name;
  }

  isSound([number]: BlockName): boolean {
    return unpack(this.made.get(number) ?? this.#stored(number)) !== undefined;
  }

  bytesOf([number]: BlockName): Buffer {
    const bytes = unpack(this.made.get(number) ?? this.#stored(number));
    this.isDamaged ||= !bytes;
    if (!bytes) throw damagedOriginal();
    return bytes;
  }

  linesOf(name: BlockName): Written[] {
    const known = this.#unpacked.get(name[0]);
    if (known) return known.lines;
    const bytes = this.bytesOf(name);
    const lines = [] as Written[];
    for (let at = 0, end = bytes.indexOf(NEWLINE); end >= 0; at = end + 1, end = bytes.indexOf(NEWLINE, at))
      lines.push({ bytes: bytes.subarray(at, end), record: recordIn(bytes.subarray(at, end)) });
    return this.#remember(name, lines);
  }

  #remember([number, , bytes]: BlockName, lines: Written[]): Written[] {
    for (const [oldest, held] of this.#unpacked) {
      if (this.#unpackedBytes + bytes <= MOST_UNPACKED_BYTES) break;
      this.#unpacked.delete(oldest);
      this.#unpackedBytes -= held.bytes;
    }
    this.#unpacked.set(number, { lines, bytes });
    this.#unpackedBytes += bytes;
    return lines;
  }
}

export function written(record: JsonObject): Written {
  return { bytes: Buffer.from(JSON.stringify(record)), record };
}

/** A list of records. It never changes: each change gives a new one, which shares the blocks that it can. */
export class Records implements Iterable<Written> {
  readonly names: BlockName[];
  readonly count: number;
  readonly #blocks: Blocks;
  /** The index of each block's first record. */
  readonly #starts: number[] = [];
  #lastBlock = 0;

  constructor(blocks: Blocks, names: BlockName[] = []) {
    this.#blocks = blocks;
    this.names = names;
    let count = 0;
    for (const [, records] of names) {
      this.#starts.push(count);
      count += records;
    }
    this.count = count;
  }

  at(index: number): Written {
    const starts = this.#starts;
    while (index < (starts[this.#lastBlock] as number)) this.#lastBlock--;
    while (index >= (starts[this.#lastBlock + 1] ?? Infinity)) this.#lastBlock++;
    const lines = this.#blocks.linesOf(this.names[this.#lastBlock] as BlockName);
    return lines[index - (starts[this.#lastBlock] as number)] as Written;
  }

  *[Symbol.iterator](): Generator<Written> {
    for (const name of this.names) yield* this.#blocks.linesOf(name);
  }

  withMore(lines: Iterable<Written>): Records {
    const names = [...this.names];
    const last = this.names.at(-1);
    const packer = new Packer(this.#blocks, names);
    let isFirst = true;
    for (const line of lines) {
      if (isFirst && last && last[2] < SETTLED_BYTES)
        for (const earlier of this.#blocks.linesOf(names.pop() as BlockName)) packer.add(earlier);
      isFirst = false;
      packer.add(line);
    }
    return isFirst ? this : new Records(this.#blocks, packer.finish());
  }

  /** A list of these: a number stands for the record of this list at that index. */
  rearranged(items: (number | (() => Written))[]): Records {
    const packer = new Packer(this.#blocks, []);
    const byStart = new Map(this.names.map((name, block) => [this.#starts[block], name]));
    for (let at = 0; at < items.length; at++) {
      const item = items[at] as (typeof items)[number];
      const name = typeof item === 'number' ? byStart.get(item) : undefined;
      const isWhole = (first: number, [, count, bytes]: BlockName): boolean =>
        (bytes >= SETTLED_BYTES || at + count === items.length) &&
        Array.from({ length: count }, (_, step) => items[at + step] === first + step).every(Boolean);
      if (name && isWhole(item as number, name)) {
        packer.finish().push(name);
        at += name[1] - 1;
      } else packer.add(typeof item === 'number' ? this.at(item) : item());
    }
    return new Records(this.#blocks, packer.finish());
  }
}

class Packer {
  readonly #blocks: Blocks;
  readonly #names: BlockName[];
  #lines: Written[] = [];
  #bytes = 0;

  constructor(blocks: Blocks, names: BlockName[]) {
    this.#blocks = blocks;
    this.#names = names;
  }

  add(line: Written): void {
    this.#lines.push(line);
    this.#bytes += line.bytes.length + 1;
    if (this.#bytes >= BLOCK_BYTES) this.finish();
  }

  finish(): BlockName[] {
    if (this.#lines.length > 0) this.#names.push(this.#blocks.addLines(this.#lines, this.#bytes));
    this.#lines = [];
    this.#bytes = 0;
    return this.#names;
  }
}
