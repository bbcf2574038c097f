import { constants, crc32, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { worded } from '../../../../../shared/locales/wording.ts';
import type { SessionEvent } from '../../../../../shared/session/events.ts';
import { REVISION } from '../../../../../shared/session/revisions.ts';
import { roomFor } from '../../../base/zstd-room.ts';
import { packEvents } from '../../packed-rows.ts';
import { corrupt } from '../../refusal.ts';
import { decodeRecord } from '../../stored-records.ts';

/** Consecutive events of one log: a JSON array of their packed records, in zstd when that pays. */
export interface Block {
  firstSeq: number;
  count: number;
  compressed: 0 | 1;
  checksum: number;
  body: Buffer;
}

// These three can be tuned freely: a reader takes blocks of any size, compressed or not.
const MOST_EVENTS = 256;
const TARGET_CHARACTERS = 64 * 1024;
const COMPRESS_FROM_BYTES = 2048;
const FASTEST = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

/** Covers the block's position too, so one that lands in another log or place is caught. */
function checksumOf(sessionId: string, block: Omit<Block, 'checksum'>): number {
  return crc32(block.body, crc32(`${sessionId}\n${block.firstSeq}\n${block.count}\n${block.compressed}`));
}

/** With whether it holds a revision, so that those can be found without reading the log. */
export type NewBlock = Block & { revises: 0 | 1 };

export function* encodeBlocks(sessionId: string, events: SessionEvent[]): Generator<NewBlock> {
  for (let start = 0; start < events.length; start += MOST_EVENTS) {
    const group = events.slice(start, start + MOST_EVENTS);
    const records = packEvents(group) as { type: string; seq?: number; seq0?: number }[];
    let revises: 0 | 1 = 0;
    let firstSeq = (group[0] as SessionEvent).seq;
    const end = firstSeq + group.length;
    let json = '';
    for (const [index, record] of records.entries()) {
      json += `${json ? ',' : ''}${JSON.stringify(record)}`;
      if (record.type === REVISION) revises = 1;
      const next = records[index + 1];
      if (next && json.length < TARGET_CHARACTERS) continue;
      const nextSeq = next?.seq ?? next?.seq0 ?? end;
      yield { ...seal(sessionId, firstSeq, nextSeq - firstSeq, Buffer.from(`[${json}]`)), revises };
      revises = 0;
      firstSeq = nextSeq;
      json = '';
    }
  }
}

function seal(sessionId: string, firstSeq: number, count: number, plain: Buffer): Block {
  const options = { ...FASTEST, pledgedSrcSize: plain.length, ...roomFor(plain.length / 2) };
  const squeezed = plain.length >= COMPRESS_FROM_BYTES ? zstdCompressSync(plain, options) : plain;
  const compressed = squeezed.length < plain.length ? 1 : 0;
  // Copied, since a small buffer is a part of a larger one, all of which would go to the writer's thread.
  const body = Buffer.from(new Uint8Array(compressed ? squeezed : plain).buffer);
  const block = { firstSeq, count, compressed, body } as const;
  return { ...block, checksum: checksumOf(sessionId, block) };
}

export function decodeBlock(sessionId: string, block: Block): SessionEvent[] {
  const range = { n: block.firstSeq, n2: block.firstSeq + block.count - 1 };
  if (!Buffer.isBuffer(block.body) || checksumOf(sessionId, block) !== block.checksum) {
    throw corrupt(worded('logs.blockChecksum', range));
  }
  const plain = block.compressed ? zstdDecompressSync(block.body, roomFor(block.body.length * 5)) : block.body;
  const records: unknown[] = JSON.parse(plain.toString());
  const events: SessionEvent[] = [];
  for (const record of records) {
    const decoded = decodeRecord(record, block.firstSeq + events.length);
    if (!Array.isArray(decoded)) throw corrupt(worded('logs.blockRecord', { ...range, cause: decoded }));
    events.push(...decoded);
  }
  return events;
}
