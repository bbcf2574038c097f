import type { Database } from 'better-sqlite3';
import type { Message } from '../../../shared/session/events.ts';
import { type PendingKind, pendingKindOf } from '../../../shared/session/pending-kind.ts';
import type { InboxTarget } from '../../../shared/session/summary.ts';

export interface Pending {
  /** Grows with each message that is queued, in any session. */
  place: number;
  target: InboxTarget;
  message: Message;
  kind: PendingKind;
  held: boolean;
}

type Row = Omit<Pending, 'message' | 'held'> & { message: string; held: number };

const SELECT = 'SELECT place, target, message, kind, held FROM inboxes';

/** A damaged message is passed over; waking its session stores it again from the log. */
function decode(row: Row): Pending[] {
  try {
    return [{ ...row, message: JSON.parse(row.message), held: row.held === 1 }];
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}

function prepare(db: Database) {
  return {
    any: db.prepare<[string]>('SELECT 1 FROM inboxes WHERE session_id = ?'),
    all: db.prepare<[string], Row>(`${SELECT} WHERE session_id = +? ORDER BY place`),
    front: db.prepare<[{ sessionId: string; messageId: string | null }], Row>(
      `${SELECT} WHERE place IN (
         SELECT place FROM inboxes WHERE session_id = +@sessionId AND is_run_in_line = 0
         UNION ALL SELECT min(place) FROM inboxes WHERE session_id = +@sessionId AND is_run_in_line = 1 AND json_valid(message)
         UNION ALL SELECT place FROM inboxes WHERE session_id = @sessionId AND message_id = @messageId
       ) ORDER BY place`,
    ),
    places: db
      .prepare<[string, InboxTarget, number], number>(
        'SELECT place FROM inboxes WHERE session_id = +? AND target = +? AND place <= +? ORDER BY place',
      )
      .pluck(),
    count: db
      .prepare<[string, InboxTarget], number>('SELECT count(*) FROM inboxes WHERE session_id = ? AND target = ?')
      .pluck(),
    sessions: db.prepare<[], string>('SELECT session_id FROM inboxes GROUP BY session_id ORDER BY min(place)').pluck(),
    add: db.prepare<[string, string, InboxTarget, PendingKind, number, string]>(
      'INSERT INTO inboxes (session_id, message_id, target, kind, held, message) VALUES (?, ?, ?, ?, ?, ?)',
    ),
    setHeld: db.prepare<[number, number]>('UPDATE inboxes SET held = ? WHERE place = ?'),
    delete: db.prepare<[number]>('DELETE FROM inboxes WHERE place = ?'),
    clear: db.prepare<[string]>('DELETE FROM inboxes WHERE session_id = ?'),
  };
}

/** A row for each message that waits. Writers must hold a queue slot. */
export class InboxRows {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  all(sessionId: string): Pending[] {
    return this.#sql.all.all(sessionId).flatMap(decode);
  }

  front(sessionId: string, messageId: string | null): Pending[] {
    // Most sessions have nothing waiting, and that is much quicker to ask.
    if (!this.#sql.any.get(sessionId)) return [];
    return this.#sql.front.all({ sessionId, messageId }).flatMap(decode);
  }

  /** Of one list, from its start up to `last`. Damaged messages count, as they do in the log. */
  places(sessionId: string, target: InboxTarget, last: number): number[] {
    return this.#sql.places.all(sessionId, target, last);
  }

  count(sessionId: string, target: InboxTarget): number {
    return this.#sql.count.get(sessionId, target) as number;
  }

  sessions(): string[] {
    return this.#sql.sessions.all();
  }

  add(sessionId: string, target: InboxTarget, message: Message, held: boolean): void {
    this.#sql.add.run(sessionId, message.id, target, pendingKindOf(message), Number(held), JSON.stringify(message));
  }

  setHeld(place: number, held: boolean): void {
    this.#sql.setHeld.run(Number(held), place);
  }

  delete(place: number): void {
    this.#sql.delete.run(place);
  }

  /** Gives how many there were. */
  clear(sessionId: string): number {
    return this.#sql.clear.run(sessionId).changes;
  }
}
