// For threads that read the store beside the writer.
import type { Database } from 'better-sqlite3';

import { stringAt } from '../../../../shared/session/content.ts';

/** Those that an archive stopped too. `stamp` changes whenever the reminder does. */
export function searchableReminders(store: Database): { id: string; sessionId: string; stamp: string }[] {
  const columns = 'id, session_id AS sessionId, CAST(checksum AS TEXT) AS stamp';
  return store
    .prepare<[], { id: string; sessionId: string; stamp: string }>(
      `SELECT ${columns} FROM reminders UNION ALL SELECT ${columns} FROM removed_reminders WHERE archive_round IS NOT NULL`,
    )
    .all();
}

export function reminderText(store: Database, id: string): string {
  const row = store
    .prepare<[{ id: string }], { title: string; definition: string }>(
      'SELECT title, definition FROM reminders WHERE id = @id UNION ALL SELECT title, definition FROM removed_reminders WHERE id = @id',
    )
    .get({ id });
  try {
    return [row?.title, stringAt(JSON.parse(row?.definition ?? '{}'), 'text')].filter(Boolean).join(' · ');
  } catch {
    return row?.title ?? '';
  }
}

export const IDS_OF_STOPPED =
  "SELECT id FROM reminders WHERE status != 'active' UNION SELECT id FROM removed_reminders";
