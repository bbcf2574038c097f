import { openReader } from './open-store.ts';

/** Between them, these give all that a user or an agent has put into a store. */
const CONTENTS = [
  'SELECT id, title, project FROM sessions',
  'SELECT id, first_seq, log_blocks.checksum FROM logs JOIN log_blocks ON log_key = key',
  'SELECT session_id, number, length(body) FROM original_blocks',
  'SELECT session_id, id FROM attachments',
  'SELECT session_id, text FROM drafts',
  ...['reminders', 'removed_reminders'].map(
    (table) => `SELECT id, session_id, title, definition ->> 'text', definition ->> 'rule' FROM ${table}`,
  ),
  'SELECT reminder_id, id, done_at FROM occurrences',
  `SELECT name, value FROM settings WHERE name IN ('preferences', 'followedFolders', 'connections', 'toolServers', 'agents')`,
];

/** Whether a store that a restore set aside holds anything that the present one lacks. One that cannot be compared does. */
export function holdsMoreThan(path: string, storePath: string): boolean {
  try {
    using aside = openReader(path);
    using present = openReader(storePath);
    return CONTENTS.some((sql) => {
      const [theirs, ours] = [aside, present].map(
        (db) =>
          new Set(
            db
              .prepare(sql)
              .raw()
              .all()
              .map((row) => JSON.stringify(row)),
          ),
      );
      return !theirs?.isSubsetOf(ours as Set<string>);
    });
  } catch {
    return true;
  }
}
