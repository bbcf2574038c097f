import Sqlite, { type Database } from 'better-sqlite3';
import { DogearError, messageOf } from '../../../../../shared/errors.ts';
import { isObject, type JsonObject } from '../../../../../shared/json.ts';
import { inEnglish, verbatim, type Wording, type Words, worded } from '../../../../../shared/locales/wording.ts';
import type { SessionEvent, SessionHeader } from '../../../../../shared/session/events.ts';
import { systemCode } from '../../../base/file-errors.ts';
import { extentOf, type LogBackend, type LogExtent, type LogListing, type StoredLog } from '../../backend.ts';
import { decodeHeaderLine } from '../../header.ts';
import { corrupt, placeRefusal, unsupported } from '../../refusal.ts';
import { decodeRow, type EventRow, MOST_IN_A_PACKED_ROW } from './rows.ts';
import { snapshotOf } from './snapshot.ts';

const DSH_APPLICATION_ID = 0x44534850;
const OLDEST_SCHEMA = 10;
const NEWEST_SCHEMA = 17;

function isOldMessage({ type, data }: SessionEvent): boolean {
  const has = (key: string): boolean => isObject(data) && Object.hasOwn(data, key);
  if (type === 'user/message') return has('content') && !has('id');
  if (type === 'assistant/message' || type === 'tool/result') return has('content') && !has('message');
  return type === 'steering/message';
}

function asRefusal(error: unknown): unknown {
  return /^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(systemCode(error)) ? corrupt(messageOf(error)) : error;
}

/** dsh's own SQLite file, which is only ever read. */
export class DshStore implements LogBackend, Disposable {
  readonly #path: string;
  readonly #db: Database;
  readonly #resources: DisposableStack;

  constructor(path: string) {
    this.#path = path;
    using setUp = new DisposableStack();
    try {
      const copy = setUp.use(snapshotOf(path));
      this.#db = setUp.adopt(new Sqlite(copy.path, { readonly: true }), (db) => db.close());
      this.#db.exec('BEGIN');
      if (this.#db.pragma('application_id', { simple: true }) !== DSH_APPLICATION_ID) {
        throw unsupported(worded('logs.sqliteFileBut'));
      }
      const schema = this.#db.pragma('user_version', { simple: true }) as number;
      if (schema < OLDEST_SCHEMA || schema > NEWEST_SCHEMA) {
        throw unsupported(worded('logs.dshsSchemaDogear', { schema, n: OLDEST_SCHEMA, n2: NEWEST_SCHEMA }));
      }
    } catch (error) {
      throw placeRefusal(asRefusal(error), path);
    }
    this.#resources = setUp.move();
  }

  placeOf(id: string): Words {
    return worded('sessions.placeIn', { id, path: this.#path });
  }

  ids(): string[] {
    try {
      return this.#db.prepare<[], string>('SELECT id FROM sessions ORDER BY id').pluck().all();
    } catch (error) {
      throw placeRefusal(asRefusal(error), this.#path);
    }
  }

  list(): LogListing {
    const listing: LogListing = { headers: [], failures: [] };
    for (const id of this.ids()) {
      try {
        listing.headers.push(this.header(id) as SessionHeader);
      } catch (error) {
        listing.failures.push({
          place: inEnglish(this.placeOf(id)),
          message: messageOf(placeRefusal(error, this.placeOf(id))),
        });
      }
    }
    return listing;
  }

  header(id: string): SessionHeader | undefined {
    const row = this.#db.prepare<[string], JsonObject>('SELECT * FROM sessions WHERE id = ?').get(id);
    if (!row) return undefined;
    const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    const fields = Object.fromEntries(
      Object.entries(row).flatMap(([name, value]) => (value === null ? [] : [[camelCase(name), value]])),
    );
    const { delegationDepth, ...header } = decodeHeaderLine({ type: 'session', delegationDepth: 0, ...fields });
    return fields.delegationDepth === undefined ? header : { ...header, delegationDepth };
  }

  /** Yields the events from `from` on, and returns what was left out at the end, if anything. */
  *events(id: string, from = 0): Generator<SessionEvent, Wording | undefined> {
    let fault: Words | undefined;
    let next = from;
    try {
      const rows = this.#db.prepare<[{ id: string; from: number }], EventRow>(
        `SELECT * FROM events WHERE session_id = @id AND seq >= coalesce((SELECT max(seq) FROM events
           WHERE session_id = @id AND seq BETWEEN @from - ${MOST_IN_A_PACKED_ROW - 1} AND @from), @from) ORDER BY seq`,
      );
      for (const row of rows.iterate({ id, from })) {
        const events = decodeRow(row);
        if (row.seq < from) {
          const covered = events?.filter(({ seq }) => seq >= from) ?? [];
          next += covered.length;
          yield* covered;
          continue;
        }
        if (!events) fault ??= `the row of event ${row.seq} cannot be decoded`;
        if (row.seq !== next) fault ??= worded('logs.eventMissing', { n: next });
        if (fault && events && row.type === 'turn/end') throw corrupt(fault);
        if (fault || !events) continue;
        next += events.length;
        yield* events;
      }
    } catch (error) {
      throw asRefusal(error);
    }
    return fault === undefined ? undefined : worded('logs.endLogLeft', { cause: fault });
  }

  read(id: string, from = 0): StoredLog | undefined {
    const header = this.header(id);
    if (!header) return undefined;
    const events: SessionEvent[] = [];
    for (const reading = this.events(id, from); ; ) {
      const { done, value } = reading.next();
      if (done) return { header, events, ...(value && { tornTail: inEnglish(value) }) };
      events.push(value);
    }
  }

  /** Declines a suffix with messages in an old shape, for which the format has the whole log read. */
  readRange(id: string, from: number, to: number): StoredLog | undefined {
    const log = this.read(id, from);
    return log?.events.some(isOldMessage) ? undefined : log && { ...log, events: log.events.slice(0, to - from) };
  }

  extent(id: string): LogExtent | undefined {
    const log = this.read(id);
    return log && extentOf(log);
  }

  create(): never {
    throw new DogearError('file/unwritable', verbatim(`${this.#path} is dsh’s, and Dogear never writes to it.`));
  }

  append(): never {
    return this.create();
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}
