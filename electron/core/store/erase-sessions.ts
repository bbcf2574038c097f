// For copies of the store that no core has open. They may be of any released schema.
import type { Database, Statement } from 'better-sqlite3';

const CHOSEN = 'SELECT value FROM json_each(@ids)';
const THEIR_REMINDERS = `SELECT id FROM reminders WHERE session_id IN (${CHOSEN})
  UNION SELECT id FROM removed_reminders WHERE session_id IN (${CHOSEN})`;

/** What the store's own references would leave behind comes first. */
const ROWS_OF_SESSIONS = [
  ['occurrences', 'reminder_id', `IN (${THEIR_REMINDERS})`],
  ['occurrences', 'run_session', `IN (${CHOSEN})`],
  ['rings', 'reminder_id', `IN (${THEIR_REMINDERS}) OR (result IS NOT NULL AND session_id IN (${CHOSEN}))`],
  ['inboxes', 'session_id', `IN (${CHOSEN})`],
  ['sessions', 'id', `IN (${CHOSEN})`],
  ['logs', 'id', `IN (${CHOSEN})`],
] as const;

const FAMILY = `WITH RECURSIVE family (id) AS (
    SELECT id FROM sessions WHERE id IN (${CHOSEN})
    UNION SELECT sessions.id FROM sessions JOIN family ON parent_id = family.id WHERE delegated)
  SELECT id FROM family`;

/** Preparing it takes longer than running it, and a bulk change runs it for each session. */
const familyQueries = new WeakMap<Database, Statement<[object], string>>();

/** Those of the sessions that the store has, and their subagents at any remove. */
export function withSubagents(db: Database, sessionIds: string[]): string[] {
  const query = familyQueries.get(db) ?? db.prepare<[object], string>(FAMILY).pluck();
  familyQueries.set(db, query);
  return query.all({ ids: JSON.stringify(sessionIds) });
}

/** Overwrites the sessions, with their reminders and history. */
export function eraseSessions(db: Database, sessionIds: string[]): void {
  if (sessionIds.length === 0) return;
  db.exec('PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON');
  const hasColumn = db.prepare<[string, string]>('SELECT 1 FROM pragma_table_info(?) WHERE name = ?');
  db.transaction(() => {
    for (const [table, column, condition] of ROWS_OF_SESSIONS)
      if (hasColumn.get(table, column))
        db.prepare(`DELETE FROM ${table} WHERE ${column} ${condition}`).run({ ids: JSON.stringify(sessionIds) });
  })();
}

/** Writes the file out afresh. A copy of a store has leftovers of its text in the unused parts of pages, which deleting does not reach. */
export function dropLeftovers(db: Database): void {
  db.exec('PRAGMA secure_delete = ON; VACUUM');
}
