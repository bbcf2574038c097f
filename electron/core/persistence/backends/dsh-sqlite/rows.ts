import { zstdDecompressSync } from 'node:zlib';
import type { SessionEvent } from '../../../../../shared/session/events.ts';
import { systemCode } from '../../../base/file-errors.ts';
import { isPackedRow } from '../../packed-rows.ts';
import { corrupt, isRefusal, tooLarge } from '../../refusal.ts';
import { decodeRecord } from '../../stored-records.ts';
import { DEEPEST_NESTING, inMebibytes, LONGEST_LINE_BYTES, nestsTooDeep } from '../jsonl/limits.ts';

export interface EventRow {
  seq: number;
  type: string;
  time: number;
  data: unknown;
  source_event_seqs: unknown;
  surface_op: string | null;
  ignorable?: number | null;
}

export const MOST_IN_A_PACKED_ROW = 1024;

/** LEB128 numbers: the first seq itself, then zigzag steps. */
function decodeSeqs(bytes: Buffer): number[] {
  const seqs: number[] = [];
  let value = 0;
  let scale = 1;
  for (const byte of bytes) {
    if (byte === 0 && scale > 1) throw new RangeError('A number is not at its shortest');
    value += (byte & 0x7f) * scale;
    scale *= 128;
    if (byte & 0x80) continue;
    const last = seqs.at(-1);
    seqs.push(last === undefined ? value : last + (value % 2 === 0 ? value / 2 : -(value + 1) / 2));
    value = 0;
    scale = 1;
  }
  if (scale > 1 || !seqs.every((seq) => Number.isSafeInteger(seq) && seq >= 0))
    throw new RangeError('A number is cut off');
  return seqs;
}

function recordOf({
  seq,
  type,
  time,
  data: stored,
  source_event_seqs: sources,
  surface_op,
  ignorable,
}: EventRow): object | undefined {
  const text = Buffer.isBuffer(stored) ? zstdDecompressSync(stored, { maxOutputLength: LONGEST_LINE_BYTES }) : stored;
  const data: unknown = JSON.parse(String(text));
  if (nestsTooDeep(data)) throw tooLarge(`event ${seq} is nested deeper than the limit of ${DEEPEST_NESTING} levels`);
  if (isPackedRow({ type }) !== (ignorable === 0)) return undefined;
  if (ignorable === 0)
    return sources === null && surface_op === null ? { type, seq0: seq, time0: time, data } : undefined;
  return {
    type,
    seq,
    time,
    data,
    ...(sources !== null && {
      sourceEventSeqs: Buffer.isBuffer(sources) ? decodeSeqs(sources) : JSON.parse(String(sources)),
    }),
    ...(surface_op !== null && { surfaceOp: JSON.parse(surface_op) }),
    ...(ignorable === 1 && { ignorable: true }),
  };
}

/** The events of one row, or nothing if it does not decode. */
export function decodeRow(row: EventRow): SessionEvent[] | undefined {
  const isTextOrBlob = (value: unknown): boolean => typeof value === 'string' || Buffer.isBuffer(value);
  if (!isTextOrBlob(row.data) || !(row.source_event_seqs === null || isTextOrBlob(row.source_event_seqs))) {
    throw corrupt(`the row of event ${row.seq} holds a value of the wrong kind`);
  }
  try {
    const events = decodeRecord(recordOf(row), row.seq);
    if (!Array.isArray(events)) return undefined;
    return row.ignorable !== 0 || (events.length >= 3 && events.length <= MOST_IN_A_PACKED_ROW) ? events : undefined;
  } catch (error) {
    if (isRefusal(error)) throw error;
    if (systemCode(error) !== 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw tooLarge(`event ${row.seq} is larger than the limit of ${inMebibytes(LONGEST_LINE_BYTES)}`);
  }
}
