import type { Database } from 'better-sqlite3';

export const INSERT_DRAFT = `
  INSERT OR REPLACE INTO drafts SELECT @name, @sessionId, @text
  WHERE @sessionId IS NULL OR EXISTS (SELECT 1 FROM sessions WHERE id = @sessionId)`;

/** What has been typed in a message box or a line for adding, and not sent. It is in the store, so it goes with its session. */
export class Drafts {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): [name: string, text: string][] {
    return this.#db.prepare<[], [string, string]>('SELECT name, text FROM drafts').raw().all();
  }

  /** A draft of a session that is no longer there is dropped. */
  save(name: string, sessionId: string | undefined, text: string): null {
    this.#db.prepare('DELETE FROM drafts WHERE name = ?').run(name);
    if (text) this.#db.prepare(INSERT_DRAFT).run({ name, sessionId: sessionId ?? null, text });
    return null;
  }
}
