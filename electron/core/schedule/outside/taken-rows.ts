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

/** Which reminder each draft became. A row whose reminder is gone is that reminder's tombstone. */
export function prepareTakenRows(db: Database) {
  const select = 'SELECT key, entry, list, reminder_id AS reminderId FROM outside_reminders';
  return {
    one: db.prepare<[string, string], TakenRow>(`${select} WHERE kind = ? AND key = ?`),
    // Left to itself, SQLite reads every row of the kind.
    ofEntry: db.prepare<[string, string], TakenRow>(
      `${select} INDEXED BY outside_reminders_by_entry WHERE kind = ? AND entry = ?`,
    ),
    ofKind: db.prepare<[string], TakenRow>(`${select} WHERE kind = ?`),
    save: db.prepare<[TakenRow & { kind: string }]>(
      'INSERT OR REPLACE INTO outside_reminders VALUES (@kind, @key, @entry, @list, @reminderId)',
    ),
    forget: db.prepare<[string, string]>('DELETE FROM outside_reminders WHERE kind = ? AND key = ?'),
  };
}

export type TakenRows = ReturnType<typeof prepareTakenRows>;
