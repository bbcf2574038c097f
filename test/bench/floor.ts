import Sqlite from 'better-sqlite3';
import { fill } from './workloads.ts';

const SCHEMA = `
  CREATE TABLE sessions (key INTEGER PRIMARY KEY, id TEXT UNIQUE, json TEXT);
  CREATE TABLE events (session INTEGER, seq INTEGER, json TEXT, PRIMARY KEY (session, seq));
  CREATE TABLE reminders (id TEXT PRIMARY KEY, session TEXT, status TEXT, next_at INTEGER, json TEXT);
  CREATE INDEX reminders_by_session ON reminders (session, status);`;

/** Bare better-sqlite3, as durable as Dogear: a row of JSON for each thing, and no checks. */
export function openFloor(path) {
  const db = new Sqlite(path);
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  const statements = new Map();
  const sql = (text) => statements.get(text) ?? statements.set(text, db.prepare(text)).get(text);
  const parsed = (text, ...args) =>
    sql(text)
      .pluck()
      .all(...args)
      .map((json) => JSON.parse(json));
  const keys = new Map();
  const keyOf = (id) =>
    keys.get(id) ?? keys.set(id, sql('SELECT key FROM sessions WHERE id = ?').pluck().get(id)).get(id);
  const floor = {
    db,
    addSession: (header, title, events) => {
      sql('INSERT INTO sessions (id, json) VALUES (?, ?)').run(header.id, JSON.stringify({ ...header, title }));
      floor.append(header.id, events);
    },
    addReminder: (reminder) =>
      sql('INSERT INTO reminders VALUES (?, ?, ?, ?, ?)').run(
        reminder.id,
        reminder.sessionId,
        reminder.status,
        Date.parse(reminder.nextAt),
        JSON.stringify(reminder),
      ),
    append: db.transaction((id, events) => {
      for (const event of events)
        sql('INSERT INTO events VALUES (?, ?, ?)').run(keyOf(id), event.seq, JSON.stringify(event));
    }),
    list: () => parsed('SELECT json FROM sessions'),
    readFrom: (id, from) =>
      parsed('SELECT json FROM events WHERE session = ? AND seq >= ? ORDER BY seq', keyOf(id), from),
    firstDue: () => sql("SELECT min(next_at) FROM reminders WHERE status = 'active'").pluck().get(),
    remindersOf: (id) => parsed("SELECT json FROM reminders WHERE session = ? AND status = 'active'", id),
    stop: db.transaction((id) => {
      const stopped = floor.remindersOf(id);
      for (const reminder of stopped) sql('DELETE FROM reminders WHERE id = ?').run(reminder.id);
      return stopped;
    }),
  };
  return floor;
}

export function fillFloor(path, contents) {
  const floor = openFloor(path);
  floor.db.exec(SCHEMA);
  floor.db.transaction(() => fill(floor, contents))();
  floor.db.close();
  return path;
}
