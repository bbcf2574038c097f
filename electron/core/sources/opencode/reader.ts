import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type JsonObject, pick } from '../../../../shared/json.ts';
import { isSqliteFile } from '../../persistence/backends/dsh-sqlite/snapshot.ts';
import { ForeignDatabase } from '../../transcripts/database.ts';
import { readDocument } from '../../transcripts/json-lines.ts';
import type { Transcript, TranscriptFile } from '../../transcripts/transcript.ts';
import { asObjects, asText, asTime, parsed } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';
import { entriesOf, type StoredMessage } from './messages.ts';

const TABLES = { session_v2: 'session_message', session: 'message' } as const;

/** `session` has the columns of the database. */
function transcriptOf(session: JsonObject, revisedAt: number, messages: () => Iterable<StoredMessage>): Transcript {
  const [parentId, forkedFrom] = [asText(session.parent_id), asText(session.fork_session_id)];
  const revertedAt = asText(
    pick(typeof session.revert === 'string' ? parsed(session.revert) : session.revert, 'messageID'),
  );
  return {
    id: asText(session.id),
    createdAt: asTime(session.time_created),
    revisedAt: Math.max(revisedAt, asTime(session.time_updated) ?? 0),
    title: asText(session.title),
    cwd: asText(session.directory),
    parent: parentId
      ? { id: parentId, relation: 'subagent' }
      : forkedFrom
        ? { id: forkedFrom, relation: 'fork' }
        : undefined,
    archived: Boolean(session.time_archived),
    entries: () => entriesOf(messages(), revertedAt, parentId ? 'parent-agent' : 'user'),
  };
}

function* firstMessages(db: ForeignDatabase, sessionId: unknown): Generator<StoredMessage> {
  for (const { id, data } of db.rows(
    'SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id',
    sessionId,
  )) {
    const parts = db
      .rows('SELECT data FROM part WHERE message_id = ? ORDER BY id', id)
      .map((part) => parsed(part.data));
    yield { id: asText(id), info: parsed(data), parts };
  }
}

function* secondMessages(db: ForeignDatabase, sessionId: unknown): Generator<StoredMessage> {
  for (const { id, type, data } of db.rows(
    'SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq',
    sessionId,
  )) {
    const info = parsed(data);
    const typed = [
      { type: 'text', text: info.text },
      ...asObjects(info.files).map((file) => ({ ...file, type: 'file' })),
    ];
    yield { id: asText(id), info: { ...info, role: type }, parts: type === 'user' ? typed : asObjects(info.content) };
  }
}

/** A session's own time misses changes to its rows, and only its latest messages have parts that still change. */
function changesIn(db: ForeignDatabase, table: keyof typeof TABLES, id: unknown): JsonObject[] {
  const tally = 'SELECT count(*) AS count, max(time_updated) AS time';
  const latest = 'SELECT id FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT 3';
  return [
    ...db.rows(`${tally} FROM ${TABLES[table]} WHERE session_id = ?`, id),
    ...(table === 'session'
      ? db.rows(`${tally}, sum(octet_length(data)) AS bytes FROM part WHERE message_id IN (${latest})`, id)
      : []),
  ];
}

function* fromDatabase(path: string): Generator<Transcript> {
  using db = new ForeignDatabase(path);
  const seen = new Set<unknown>();
  // An upgraded database keeps both sets of tables, and some sessions are in only one.
  for (const table of (['session_v2', 'session'] as const).filter((name) => db.has(name) && db.has(TABLES[name]))) {
    for (const session of db.rows(`SELECT * FROM ${table} ORDER BY time_updated DESC`)) {
      const { id } = session;
      if (seen.has(id) || !asText(id)) continue;
      const changes = changesIn(db, table, id);
      const hasOlderRows = (): boolean =>
        db.has('message') && db.rows('SELECT 1 FROM message WHERE session_id = ? LIMIT 1', id).length > 0;
      if (table === 'session_v2' && changes[0]?.count === 0 && hasOlderRows()) continue;
      seen.add(id);
      const revisedAt = Math.max(...changes.map(({ time }) => asTime(time) ?? 0));
      const stamp = JSON.stringify([table, session.time_updated, session.revert, changes]);
      yield {
        ...transcriptOf(session, revisedAt, () => (table === 'session' ? firstMessages : secondMessages)(db, id)),
        stamp,
      };
    }
  }
}

/** A file that is half written is passed over, until the next reading. */
function documentsIn(folder: string): JsonObject[] {
  return namesIn(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .flatMap((name) => {
      try {
        return { ...readDocument(join(folder, name)), id: basename(name, '.json') };
      } catch {
        return [];
      }
    });
}

function* fromFiles(path: string): Generator<Transcript> {
  const { id, title, directory, parentID, revert, time } = readDocument(path);
  if (!asText(id)) return;
  // Folders are found by the names of files, never by what a file says.
  const name = basename(path, '.json');
  const isOldest = basename(dirname(path)) === 'info';
  const storage = join(path, isOldest ? '../..' : '../../..');
  const created = (info: JsonObject): number => asTime(pick(info, 'time', 'created')) ?? 0;
  const infos = documentsIn(join(storage, 'message', name)).sort((left, right) => created(left) - created(right));
  const messages = (): Iterable<StoredMessage> =>
    infos.values().map((info) => ({
      id: asText(info.id),
      info,
      parts: documentsIn(join(storage, 'part', isOldest ? name : '', asText(info.id))),
    }));
  const session = {
    id,
    title,
    revert,
    directory: directory ?? infos.map((info) => pick(info, 'path', 'cwd')).find(Boolean),
    parent_id: parentID,
    time_created: pick(time, 'created'),
    time_updated: pick(time, 'updated'),
    time_archived: pick(time, 'archived'),
  };
  yield transcriptOf(session, created(infos.at(-1) ?? {}), messages);
}

export function readOpenCode({ path }: TranscriptFile): Iterable<Transcript> {
  return isSqliteFile(path) ? fromDatabase(path) : fromFiles(path);
}

export function stillHas(path: string, id: string): boolean {
  if (!existsSync(path) || !isSqliteFile(path)) return existsSync(path);
  using db = new ForeignDatabase(path);
  return Object.keys(TABLES).some(
    (table) => db.has(table) && db.rows(`SELECT 1 FROM ${table} WHERE id = ?`, id).length > 0,
  );
}
