import type { Database } from 'better-sqlite3';

/** What has been typed in each session's message box and not sent. It is in the store, so it goes with its session. */
export class Drafts {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): [sessionId: string, text: string][] {
    return this.#db.prepare<[], [string, string]>('SELECT session_id, text FROM drafts').raw().all();
  }

  /** A draft of a session that is no longer there is dropped. */
  save(sessionId: string, text: string): null {
    this.#db.prepare('DELETE FROM drafts WHERE session_id = ?').run(sessionId);
    if (text) this.#db.prepare('INSERT INTO drafts SELECT id, ? FROM sessions WHERE id = ?').run(text, sessionId);
    return null;
  }
}
