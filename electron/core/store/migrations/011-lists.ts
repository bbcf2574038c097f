import { crc32 } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { generateNKeysBetween } from 'fractional-indexing';

const sumOf = (definition: string): string =>
  `crc32(concat_ws(char(10), id, session_id, status, coalesce(next_at, 'null'), armed_at, title, ${definition}))`;

const SOUND_REMINDERS = ['reminders', 'removed_reminders']
  .map((table) => `SELECT id, session_id, next_at, definition FROM ${table} WHERE checksum = ${sumOf('definition')}`)
  .join(' UNION ALL ');

const SCHEMA = `
-- Null until the user chooses, or a first reminder decides it. It then opens as a conversation.
ALTER TABLE sessions ADD COLUMN layout TEXT;
-- A list's place among the lists. Places sort as plain text.
ALTER TABLE sessions ADD COLUMN place TEXT;
ALTER TABLE sessions ADD COLUMN is_inbox INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sessions_lists ON sessions (place) WHERE layout = 'list';
CREATE INDEX sessions_inbox ON sessions (id) WHERE is_inbox;
CREATE INDEX reminders_with_deadline ON reminders (id) WHERE instr(definition, '"deadline":"');

-- A draft is named after its field. A message box has its session's id, and the line of Today has no session.
ALTER TABLE drafts RENAME TO message_drafts;
CREATE TABLE drafts (
  name TEXT PRIMARY KEY,
  session_id TEXT REFERENCES sessions (id) ON DELETE CASCADE,
  text TEXT NOT NULL
) STRICT;
INSERT INTO drafts SELECT session_id, session_id, text FROM message_drafts;
DROP TABLE message_drafts;

UPDATE sessions SET is_inbox = 1, layout = 'list'
WHERE id = (SELECT iif(json_valid(value), value ->> '$') FROM settings WHERE name = 'captureSessionId');
DELETE FROM settings WHERE name = 'captureSessionId';

-- Nothing was typed in these, and nothing of theirs asks a model.
WITH sound AS MATERIALIZED (${SOUND_REMINDERS})
UPDATE sessions SET layout = iif(asks, 'conversation', 'list')
FROM (
  SELECT session_id, max(definition ->> 'action' = 'ask') AS asks FROM sound
  WHERE definition ->> 'wakesSession' IS NULL GROUP BY session_id
)
WHERE session_id = id AND layout IS NULL AND preview = '' AND source_kind IS NULL;
`;

function renameInbox(db: Database): void {
  const inbox = db
    .prepare<[], { id: string; preview: string; sum: number }>(
      `SELECT id, preview, title_checksum AS sum FROM sessions WHERE is_inbox AND title = 'Quick reminders'`,
    )
    .get();
  const sumWith = (title: string): number => crc32(`${inbox?.id}\n${title}\n${inbox?.preview}`);
  if (inbox?.sum === sumWith('Quick reminders'))
    db.prepare(`UPDATE sessions SET title = 'Inbox', title_checksum = ? WHERE id = ?`).run(sumWith('Inbox'), inbox.id);
}

/** Reminders start in the order in which they were shown, and lists in that of their making. A damaged row stays damaged. */
function givePlaces(db: Database): void {
  const idsIn = (sql: string): string[] => db.prepare<[], string>(sql).pluck().all();
  const reminderIds = idsIn(
    `WITH sound AS MATERIALIZED (${SOUND_REMINDERS})
     SELECT id FROM sound ORDER BY next_at IS NULL, next_at, definition ->> 'createdAt', id`,
  );
  const listIds = idsIn(`SELECT id FROM sessions WHERE layout = 'list' ORDER BY created_at, id`);
  const places = generateNKeysBetween(null, null, reminderIds.length + listIds.length);
  if (places.length > 0)
    db.prepare(`INSERT INTO settings (name, value) VALUES ('lastPlace', ?)`).run(JSON.stringify(places.at(-1)));

  const placed = `json_set(definition, '$.place', @place, '$.deadline', NULL, '$.flagged', json('false'))`;
  const placeReminder = ['reminders', 'removed_reminders'].map((table) =>
    db.prepare(`UPDATE ${table} SET definition = ${placed}, checksum = ${sumOf(placed)} WHERE id = @id`),
  );
  for (const [index, id] of reminderIds.entries())
    for (const statement of placeReminder) statement.run({ id, place: places[index] });
  const placeList = db.prepare('UPDATE sessions SET place = ? WHERE id = ?');
  for (const [index, id] of listIds.entries()) placeList.run(places[reminderIds.length + index], id);
}

export function lists(db: Database): void {
  db.exec(SCHEMA);
  renameInbox(db);
  givePlaces(db);
}
