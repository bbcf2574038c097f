import type { Database } from 'better-sqlite3';
import { asMessage, wordsOf } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Checkup } from '../../../shared/transfer.ts';
import { OriginalRows } from '../originals/original-rows.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { placeRefusal } from '../persistence/refusal.ts';
import { storedReminders, withDamagedHistory } from '../schedule/index.ts';
import { missingColumns, openReader } from '../store/open-store.ts';
import { explainStoreError } from '../store/store-errors.ts';
import { type SessionRow, titleOf, withDamagedTitle } from '../workspace/session-rows.ts';

/** The first schemas with checksums of titles, and with occurrences as they are now. An upgrade keeps older damage as damage. */
const FIRST_SCHEMA_WITH = { titles: 6, occurrences: 9, originals: 10 };

/** Adds to `checkup` what SQLite's own check cannot see. */
export function examineRows(db: Database, checkup: Checkup): void {
  const { problems } = checkup;
  const logs = new PersistenceCoordinator(new SqliteBackend(db));
  // Only columns of the first schema, since the store may not have been upgraded.
  const sessions = db
    .prepare<[], Pick<SessionRow, 'id' | 'title' | 'preview' | 'archivedAt'>>(
      'SELECT id, title, preview, archived_at AS archivedAt FROM sessions ORDER BY updated_at DESC, id',
    )
    .all();
  for (const session of sessions) {
    const { id } = session;
    checkup.sessions++;
    try {
      for (const _ of logs.inspectInPages(id));
    } catch (error) {
      problems.push({
        kind: 'session',
        id,
        ...asMessage(
          worded('sessions.titled', {
            title: titleOf(session),
            cause: wordsOf(placeRefusal(error, worded('sessions.place', { id }))),
          }),
        ),
      });
    }
  }
  const archived = new Set(sessions.flatMap(({ id, archivedAt }) => (archivedAt === null ? [] : id)));
  const reminders = storedReminders(db);
  for (const { id, title, damaged, status, sessionId } of reminders) {
    checkup.reminders++;
    const fault = damaged
      ? 'reminders.reminderFailsChecksum'
      : status === 'active' && archived.has(sessionId) && 'reminders.reminderArmedArchived';
    if (fault) problems.push({ kind: 'reminder', id, ...asMessage(worded(fault, { title, id })) });
  }
  const schema = db.pragma('user_version', { simple: true }) as number;
  if (schema < FIRST_SCHEMA_WITH.titles) return;
  for (const id of withDamagedTitle(db))
    problems.push({ kind: 'session', id, ...asMessage(worded('sessions.titleFailsChecksum', { id })) });
  const byId = new Map(sessions.map((session) => [session.id, session]));
  for (const id of schema < FIRST_SCHEMA_WITH.originals ? [] : new OriginalRows(db).damagedIds()) {
    const title = titleOf(byId.get(id) ?? { title: id, preview: '' });
    problems.push({ kind: 'session', id, ...asMessage(worded('sources.originalFailsCheck', { title, id })) });
  }
  const titles = new Map(reminders.map(({ id, title }) => [id, title]));
  for (const id of new Set(schema < FIRST_SCHEMA_WITH.occurrences ? [] : withDamagedHistory(db))) {
    const wording = worded('reminders.historyFailsChecksum', { title: titles.get(id) ?? id, id });
    problems.push({ kind: 'reminder', id, ...asMessage(wording) });
  }
}

/** Reads the whole store and names what is damaged. It changes nothing. */
export function* examine({ storePath }: { storePath: string }): Generator<Checkup> {
  const checkup: Checkup = { sessions: 0, reminders: 0, problems: [] };
  const { problems } = checkup;
  try {
    using db = openReader(storePath);
    db.exec('BEGIN');
    const missing = missingColumns(db).map((name) => `${name} is missing`);
    for (const message of [...db.prepare<[], string>('PRAGMA integrity_check(20)').pluck().all(), ...missing]) {
      if (message !== 'ok')
        problems.push({
          kind: 'store',
          ...asMessage(worded('files.integrityFault', { path: storePath, said: message })),
        });
    }
    examineRows(db, checkup);
  } catch (error) {
    problems.push({ kind: 'store', ...asMessage(wordsOf(explainStoreError(error, storePath))) });
  }
  yield checkup;
}
