import type { Database } from 'better-sqlite3';

export interface MessageRow {
  link: string;
  key: string;
  /** The key, unless the phone scheduled this message itself, for a snooze. */
  sequenceId: string;
  reminderId: string | null;
  sessionId: string | null;
  of: number | null;
  /** By the server's clock, as is `triedAt`. */
  at: number;
  state: 'unsure' | 'held' | 'rung' | 'cleared';
  triedAt: number;
  messageId: string | null;
  content: string | null;
  presses: number;
  /** Something that rings earlier has been handed over since. */
  outOfOrder: 0 | 1;
}

export function newRow(given: Pick<MessageRow, 'link' | 'key' | 'at' | 'state'> & Partial<MessageRow>): MessageRow {
  const unknown = { reminderId: null, sessionId: null, of: null, messageId: null, content: null };
  return { ...unknown, sequenceId: given.key, triedAt: 0, presses: 0, outOfOrder: 0, ...given };
}

function prepare(db: Database) {
  return {
    of: db.prepare<[string], MessageRow>(
      `SELECT link, key, sequence_id AS sequenceId, reminder_id AS reminderId, session_id AS sessionId, occurrence AS "of",
         rings_at AS at, state, tried_at AS triedAt, message_id AS messageId, content, presses, out_of_order AS outOfOrder
       FROM phone_messages WHERE link = ? ORDER BY rings_at`,
    ),
    save: db.prepare<[MessageRow]>(
      `INSERT OR REPLACE INTO phone_messages VALUES (@link, @key, @sequenceId, @reminderId, @sessionId, @of, @at, @state,
         @triedAt, @messageId, @content, @presses, @outOfOrder)`,
    ),
    markLater: db.prepare<[string, number]>(
      `UPDATE phone_messages SET out_of_order = 1 WHERE link = ? AND rings_at > ? AND state = 'held' AND NOT out_of_order`,
    ),
    remove: db.prepare<[string, string]>('DELETE FROM phone_messages WHERE link = ? AND key = ?'),
    prune: db.prepare<[string, number]>(
      'DELETE FROM phone_messages WHERE link NOT IN (SELECT value FROM json_each(?)) OR rings_at < ?',
    ),
  };
}

/** What Dogear knows of each message on the server. Writers must hold a queue slot. */
export class MessageRows {
  readonly #db: Database;
  #prepared: ReturnType<typeof prepare> | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Prepared on first use, since most people have no phone connected. */
  get #sql(): ReturnType<typeof prepare> {
    this.#prepared ??= prepare(this.#db);
    return this.#prepared;
  }

  /** By key, soonest first. */
  of(link: string): Map<string, MessageRow> {
    return new Map(this.#sql.of.all(link).map((row) => [row.key, row]));
  }

  save(row: MessageRow): void {
    this.#sql.save.run(row);
  }

  remove({ link, key }: MessageRow): void {
    this.#sql.remove.run(link, key);
  }

  /** For when a message is handed over that reaches the phone at `instant`. Says whether any was not marked yet. */
  markLaterThan(link: string, instant: number): boolean {
    return this.#sql.markLater.run(link, instant).changes > 0;
  }

  prune(keptLinks: string[], before: number): void {
    this.#sql.prune.run(JSON.stringify(keptLinks), before);
  }
}
