// What a backup that is being restored takes over from the present store: the deletions, the drafts, and which reminders were stopped.

import Sqlite, { type Database } from 'better-sqlite3';
import type { NamedSession, RestorePlan } from '../../../shared/transfer.ts';
import { IDS_OF_STOPPED } from '../schedule/index.ts';
import { dropLeftovers, eraseSessions, withSubagents } from '../store/erase-sessions.ts';
import { openReader } from '../store/open-store.ts';
import { INSERT_DRAFT } from '../workspace/drafts.ts';
import { titleOf } from '../workspace/session-rows.ts';

interface Row {
  id: string;
  title: string | null;
  preview: string;
  /** Set for a subagent. */
  parentId: string | null;
}

const SESSIONS =
  'SELECT id, title, preview, iif(delegated, parent_id, NULL) AS parentId FROM sessions ORDER BY updated_at DESC';

/** The present store may be damaged, missing or of an earlier schema. What can still be read of it counts. */
function readPresent<Value>(storePath: string, sql: string): Value[] {
  try {
    using db = openReader(storePath);
    return db.prepare<[], Value>(sql).all();
  } catch {
    return [];
  }
}

function withoutSubagents(rows: Row[]): NamedSession[] {
  const ids = new Set<string | null>(rows.map(({ id }) => id));
  return rows.filter(({ parentId }) => !ids.has(parentId)).map((row) => ({ id: row.id, title: titleOf(row) }));
}

function insertAll(copy: Database, sql: string, rows: object[]): void {
  const insert = copy.prepare(sql);
  copy.transaction(() => {
    for (const row of rows) insert.run(row);
  })();
}

/** Erases from the copy the sessions that were deleted for good, but for those in `bringBack`. */
export function carryOver(
  copyPath: string,
  storePath: string,
  { bringBack = [], dryRun }: { bringBack?: string[] | undefined; dryRun?: boolean | undefined },
): Pick<RestorePlan, 'takenAway' | 'deletedSince'> {
  using resources = new DisposableStack();
  const copy = resources.adopt(new Sqlite(copyPath, { fileMustExist: true }), (db) => db.close());
  const present = readPresent<Row>(storePath, SESSIONS);
  const inBackup = copy.prepare<[], Row>(SESSIONS).all();
  const presentIds = new Set(present.map(({ id }) => id));
  const backupIds = new Set(inBackup.map(({ id }) => id));
  const deletedSources = readPresent<{ id: string }>(
    storePath,
    'SELECT source_kind AS kind, source_id AS id FROM deleted_sources',
  );
  const deleted = [...readPresent<{ id: string }>(storePath, 'SELECT id FROM deleted_sessions'), ...deletedSources];

  const isAbsent = (id: string): boolean => !presentIds.has(id);
  const gone = new Set(withSubagents(copy, deleted.map(({ id }) => id).filter(isAbsent)).filter(isAbsent));
  const chosen = new Set(withSubagents(copy, bringBack));
  eraseSessions(copy, [...gone.difference(chosen)]);
  insertAll(
    copy,
    'INSERT OR IGNORE INTO deleted_sources VALUES (@kind, @id)',
    deletedSources.filter(({ id }) => !chosen.has(id)),
  );
  insertAll(
    copy,
    'INSERT OR IGNORE INTO deleted_sessions VALUES (@id)',
    deleted.filter(({ id }) => isAbsent(id) && !chosen.has(id)),
  );

  // They are erased again when the restored store is opened.
  const erased = readPresent<object>(
    storePath,
    'SELECT session_id AS id, message_id AS messageId FROM erased_messages',
  );
  const isNew = 'NOT EXISTS (SELECT 1 FROM erased_messages WHERE session_id = @id AND message_id = @messageId)';
  insertAll(copy, `UPDATE imports SET reader_version = -1 WHERE session_id = @id AND ${isNew}`, erased);
  insertAll(copy, 'INSERT OR IGNORE INTO erased_messages VALUES (@id, @messageId)', erased);

  // The backup's own draft of such a session has been sent or changed since.
  insertAll(copy, 'DELETE FROM drafts WHERE session_id = @id OR session_id IS NULL', present);
  const drafts = readPresent<object>(storePath, 'SELECT name, session_id AS sessionId, text FROM drafts');
  insertAll(copy, INSERT_DRAFT, drafts);

  const stopped = readPresent<{ id: string }>(storePath, IDS_OF_STOPPED);
  copy
    .prepare("INSERT OR REPLACE INTO settings VALUES ('stoppedBeforeRestore', ?)")
    .run(JSON.stringify(stopped.map(({ id }) => id)));
  // Also where nothing was erased now, for the sake of what is deleted later.
  if (!dryRun) dropLeftovers(copy);

  return {
    takenAway: withoutSubagents(present.filter(({ id }) => !backupIds.has(id))),
    deletedSince: withoutSubagents(inBackup.filter(({ id }) => gone.has(id))).map((session) => ({
      ...session,
      comesBack: chosen.has(session.id),
    })),
  };
}
