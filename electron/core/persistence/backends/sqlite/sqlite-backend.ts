import { crc32 } from 'node:zlib';
import type { Database, Statement } from 'better-sqlite3';
import { messageOf } from '../../../../../shared/errors.ts';
import { inEnglish, type Words, worded } from '../../../../../shared/locales/wording.ts';
import type { SessionEvent, SessionHeader } from '../../../../../shared/session/events.ts';
import {
  type LogBackend,
  type LogExtent,
  type LogListing,
  openTurnAfter,
  type StagingArea,
  type StoredLog,
} from '../../backend.ts';
import { corrupt, placeRefusal } from '../../refusal.ts';
import { decodeBlock, encodeBlocks, type NewBlock } from './blocks.ts';

interface LogRow {
  key: number;
  id: string;
  header: string;
  length: number;
  openTurnAt: number | null;
  checksum: number;
}

/** Read as an array, since naming the columns of every row costs a tenth of a load. */
type BlockRow = [firstSeq: number, count: number, compressed: 0 | 1, checksum: number, body: Buffer];

const LOG_COLUMNS = 'key, id, header, length, open_turn_at AS openTurnAt, checksum';

function checksumOf({ id, header, length, openTurnAt }: Omit<LogRow, 'key' | 'checksum'>): number {
  return crc32(`${id}\n${header}\n${length}\n${openTurnAt}`);
}

function verified(row: LogRow): LogRow {
  if (checksumOf(row) !== row.checksum) throw corrupt(worded('logs.storedHeaderFails'));
  return row;
}

/** Logs in Dogear's own store. Writes are transactions, so there is never a torn tail: any fault is damage. */
export class SqliteBackend implements LogBackend, StagingArea {
  readonly staging: StagingArea = this;
  readonly #atomically: (write: () => void) => void;
  readonly #allLogs: Statement<[], LogRow>;
  readonly #logsWithStaged: Statement<[], LogRow>;
  readonly #oneLog: Statement<[string], LogRow>;
  readonly #insertLog: Statement<[Omit<LogRow, 'key'>]>;
  readonly #updateLog: Statement<[LogRow]>;
  readonly #updateLength: Statement<[LogRow]>;
  readonly #deleteLog: Statement<[string]>;
  readonly #blocks: Statement<[{ key: number; from: number; to: number }], BlockRow>;
  /** Prepared when they are first used, since the logs of a store that is not upgraded can be read without them. */
  #revisingBlocks: Statement<[number, number], BlockRow> | undefined;
  #insertBlock: Statement<[NewBlock & { key: number }]> | undefined;
  readonly #db: Database;
  readonly #dropBlocksFrom: Statement<[number, number]>;

  constructor(db: Database) {
    this.#atomically = db.transaction((write: () => void) => write());
    this.#allLogs = db.prepare(`SELECT ${LOG_COLUMNS} FROM logs`);
    this.#logsWithStaged = db.prepare(
      `SELECT ${LOG_COLUMNS} FROM logs
       WHERE EXISTS (SELECT 1 FROM log_blocks WHERE log_key = logs.key AND first_seq >= logs.length)`,
    );
    this.#oneLog = db.prepare(`SELECT ${LOG_COLUMNS} FROM logs WHERE id = ?`);
    this.#insertLog = db.prepare(
      `INSERT INTO logs (id, header, length, open_turn_at, checksum)
       VALUES (@id, @header, @length, @openTurnAt, @checksum)`,
    );
    this.#updateLog = db.prepare(
      'UPDATE logs SET header = @header, length = @length, open_turn_at = @openTurnAt, checksum = @checksum WHERE key = @key',
    );
    // Setting the open turn writes its index, even when the value stays the same.
    this.#updateLength = db.prepare('UPDATE logs SET length = @length, checksum = @checksum WHERE key = @key');
    this.#deleteLog = db.prepare('DELETE FROM logs WHERE id = ?');
    this.#dropBlocksFrom = db.prepare('DELETE FROM log_blocks WHERE log_key = ? AND first_seq >= ?');
    this.#blocks = db.prepare(
      `SELECT first_seq, count, compressed, checksum, body FROM log_blocks
       WHERE log_key = +@key AND first_seq < +@to
         AND first_seq >= coalesce((SELECT max(first_seq) FROM log_blocks WHERE log_key = +@key AND first_seq <= +@from), 0)
       ORDER BY first_seq`,
    );
    this.#blocks.raw();
    this.#db = db;
  }

  placeOf(id: string): Words {
    return worded('sessions.place', { id });
  }

  list(): LogListing {
    const listing: LogListing = { headers: [], failures: [] };
    for (const row of this.#allLogs.iterate()) {
      try {
        listing.headers.push(JSON.parse(verified(row).header));
      } catch (error) {
        const place = this.placeOf(row.id);
        listing.failures.push({ place: inEnglish(place), message: messageOf(placeRefusal(error, place)) });
      }
    }
    return listing;
  }

  extent(id: string): LogExtent | undefined {
    const log = this.#find(id);
    return log && { header: JSON.parse(log.header), length: log.length, openTurnAt: log.openTurnAt };
  }

  read(id: string): StoredLog | undefined {
    return this.readRange(id, 0, Number.MAX_SAFE_INTEGER);
  }

  readRange(id: string, from: number, to: number, orMore = false): StoredLog | undefined {
    const log = this.#find(id);
    if (!log) return undefined;
    const end = Math.min(to, log.length);
    const events: SessionEvent[] = [];
    const missing = (): Error => corrupt(worded('logs.eventMissingFrom', { n: from + events.length }));
    const last = orMore ? log.length : end;
    const rows = from < end ? this.#blocks.all({ key: log.key, from, to: end }) : [];
    for (const [firstSeq, count, compressed, checksum, body] of rows) {
      for (const event of decodeBlock(id, { firstSeq, count, compressed, checksum, body })) {
        if (event.seq < from || event.seq >= last) continue;
        if (event.seq !== from + events.length) throw missing();
        events.push(event);
      }
    }
    if (from + events.length < end) throw missing();
    return { header: JSON.parse(log.header), events };
  }

  readRevisions(id: string): SessionEvent[] {
    const log = this.#find(id);
    this.#revisingBlocks ??= this.#db
      .prepare<[number, number], BlockRow>(
        `SELECT first_seq, count, compressed, checksum, body FROM log_blocks INDEXED BY log_blocks_revising
         WHERE log_key = ? AND first_seq < ? AND revises ORDER BY first_seq`,
      )
      .raw();
    return (log ? this.#revisingBlocks.all(log.key, log.length) : []).flatMap(
      ([firstSeq, count, compressed, checksum, body]) =>
        decodeBlock(id, { firstSeq, count, compressed, checksum, body }),
    );
  }

  create(header: SessionHeader, events: SessionEvent[]): void {
    this.#atomically(() => {
      const row = { id: header.id, header: JSON.stringify(header), length: 0, openTurnAt: null };
      this.#insertLog.run({ ...row, checksum: checksumOf(row) });
      this.append(header.id, events);
    });
  }

  append(id: string, events: SessionEvent[]): void {
    const log = this.#find(id);
    if (!log) throw new Error(`No log ${id} to append to`);
    const grown = { ...log, length: log.length + events.length, openTurnAt: openTurnAfter(events, log.openTurnAt) };
    this.#atomically(() => {
      this.#dropBlocksFrom.run(log.key, log.length);
      this.#insert(log.key, encodeBlocks(id, events));
      (grown.openTurnAt === log.openTurnAt ? this.#updateLength : this.#updateLog).run({
        ...grown,
        checksum: checksumOf(grown),
      });
    });
  }

  encode(id: string, events: SessionEvent[]): NewBlock[] {
    return [...encodeBlocks(id, events)];
  }

  stage(id: string, blocks: NewBlock[]): void {
    const { key } = this.#find(id) as LogRow;
    if (blocks[0]) this.#dropBlocksFrom.run(key, blocks[0].firstSeq);
    this.#insert(key, blocks);
  }

  /** Leaves out a log whose header is damaged, since its length may be wrong and those blocks its own. */
  idsWithStaged(): string[] {
    return this.#logsWithStaged.all().flatMap((row) => (checksumOf(row) === row.checksum ? row.id : []));
  }

  unstage(id: string): void {
    const { key, length } = this.#find(id) as LogRow;
    this.#dropBlocksFrom.run(key, length);
  }

  reveal(id: string, length: number, openTurnAt: number | null): void {
    const grown = { ...(this.#find(id) as LogRow), length, openTurnAt };
    this.#updateLog.run({ ...grown, checksum: checksumOf(grown) });
  }

  cut(id: string, length: number, header?: SessionHeader): void {
    const log = this.#find(id) as LogRow;
    const [last] = length > 0 ? this.#blocks.all({ key: log.key, from: length - 1, to: length }) : [];
    const from = last && last[0] + last[1] > length ? last[0] : length;
    const kept = this.readRange(id, from, length)?.events ?? [];
    this.#dropBlocksFrom.run(log.key, from);
    this.#insert(log.key, encodeBlocks(id, kept));
    const row = { ...log, length, openTurnAt: null, header: header ? JSON.stringify(header) : log.header };
    this.#updateLog.run({ ...row, checksum: checksumOf(row) });
  }

  /** A log that still belongs to a session cannot be removed. */
  discard(id: string): void {
    this.#deleteLog.run(id);
  }

  #insert(key: number, blocks: Iterable<NewBlock>): void {
    this.#insertBlock ??= this.#db.prepare(
      `INSERT INTO log_blocks (log_key, first_seq, count, compressed, checksum, body, revises)
       VALUES (@key, @firstSeq, @count, @compressed, @checksum, @body, @revises)`,
    );
    for (const block of blocks) this.#insertBlock.run({ ...block, key });
  }

  #find(id: string): LogRow | undefined {
    const row = this.#oneLog.get(id);
    return row && verified(row);
  }
}
