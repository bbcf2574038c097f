// A table's rows in pieces. A piece ends where its rows say so, and not by its size, so a change leaves the others as they were.

import { constants, crc32, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

const USUAL_BYTES = 128 * 1024;
const { ZSTD_c_checksumFlag: CHECKSUM } = constants;

/** As better-sqlite3 gives a row with `raw` and `safeIntegers`. */
export type Row = (string | number | bigint | Buffer | null)[];

/** A line of JSON, in which a blob is its length in a list, and then those blobs. */
function encode(row: Row): Buffer[] {
  const values = row.map((value) => {
    if (typeof value !== 'bigint') return Buffer.isBuffer(value) ? [value.length] : value;
    return Number.isSafeInteger(Number(value)) ? Number(value) : { big: String(value) };
  });
  return [Buffer.from(`${JSON.stringify(values)}\n`), ...row.filter((value) => Buffer.isBuffer(value))];
}

export function* piecesOf(rows: Iterable<Row>): Generator<Buffer> {
  let piece: Buffer[] = [];
  for (const row of rows) {
    const parts = encode(row);
    piece.push(...parts);
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    const chance = parts.reduce((sum, part) => crc32(part, sum), 0);
    if (chance / 2 ** 32 >= size / USUAL_BYTES) continue;
    yield Buffer.concat(piece);
    piece = [];
  }
  if (piece.length > 0) yield Buffer.concat(piece);
}

export function* rowsIn(piece: Buffer): Generator<Row> {
  for (let at = 0; at < piece.length; ) {
    const end = piece.indexOf('\n', at);
    const values: (string | number | null | [number] | { big: string })[] = JSON.parse(piece.toString('utf8', at, end));
    at = end + 1;
    yield values.map((value) => {
      if (typeof value !== 'object' || value === null) return value;
      if (!Array.isArray(value)) return BigInt(value.big);
      at += value[0];
      return piece.subarray(at - value[0], at);
    });
  }
}

export function packPiece(piece: Buffer): Buffer {
  return zstdCompressSync(piece, { params: { [CHECKSUM]: 1 }, pledgedSrcSize: piece.length });
}

/** Throws if it is damaged. */
export function unpackPiece(packed: Buffer): Buffer {
  return zstdDecompressSync(packed, { finishFlush: constants.ZSTD_e_end });
}
