import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';

export interface TakenRow {
  key: string;
  entry: string;
  list: string | null;
  reminderId: string;
}

/** What is stored of a key, an entry or a list. It outlives deleting for good, so it must not be readable. */
export function digest(name: string): string {
  return hash('sha256', name);
}

function prepare(db: Database) {
  const select = 'SELECT key, entry, list, reminder_id AS reminderId FROM outside_reminders';
  return {
    one: db.prepare<[string, string], TakenRow>(`${select} WHERE kind = ? AND key = ?`),
    // Left to itself, SQLite reads every row of the kind.
    ofEntry: db.prepare<[string, string], TakenRow>(
      `${select} INDEXED BY outside_reminders_by_entry WHERE kind = ? AND entry = ?`,
    ),
    all: db.prepare<[string], TakenRow>(`${select} WHERE kind = ?`),
    save: db.prepare<[TakenRow & { kind: string }]>(
      'INSERT OR REPLACE INTO outside_reminders VALUES (@kind, @key, @entry, @list, @reminderId)',
    ),
    forget: db.prepare<[string, string]>('DELETE FROM outside_reminders WHERE kind = ? AND key = ?'),
  };
}

/** Which reminder each draft became. A row whose reminder is gone is that reminder's tombstone. */
export class TakenRows {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  find(kind: string, key: string): TakenRow | undefined {
    return this.#sql.one.get(kind, key);
  }

  ofEntry(kind: string, entry: string): TakenRow[] {
    return this.#sql.ofEntry.all(kind, entry);
  }

  all(kind: string): TakenRow[] {
    return this.#sql.all.all(kind);
  }

  save(kind: string, row: TakenRow): void {
    this.#sql.save.run({ ...row, kind });
  }

  forget(kind: string, key: string): void {
    this.#sql.forget.run(kind, key);
  }
}
