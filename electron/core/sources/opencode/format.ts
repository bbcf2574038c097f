import { existsSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { type JsonObject, pick } from '../../../../shared/json.ts';
import { isSqliteFile } from '../../persistence/backends/dsh-sqlite/snapshot.ts';
import { ForeignDatabase } from '../../transcripts/database.ts';
import type { Format, Sighting, TranscriptFile } from '../../transcripts/format.ts';
import { readDocument } from '../../transcripts/json-lines.ts';
import { gatherSideFile, mentionedIn } from '../../transcripts/side-files.ts';
import { asText, asTime } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';
import { read } from './reader.ts';
import { type OpenCodeRecord, type Table, withStanding } from './records.ts';

const TABLES = { session_v2: 'session_message', session: 'message' } as const;
/** The parts of an original are in the order of their slots, so these are in the order of OpenCode's stores. */
const SLOTS = { files: '1-files', session: '2-rows', session_v2: '3-rows' };
/** While the store is being written, only the sessions of so many of its latest rows are looked at. */
const LATEST_ROWS = 40;

type SessionTable = keyof typeof TABLES;

/** A session's own time misses changes to its rows. */
function changesIn(db: ForeignDatabase, table: SessionTable, id: unknown): JsonObject[] {
  const tally = 'SELECT count(*) AS count, max(time_updated) AS time, sum(octet_length(data)) AS bytes';
  return [
    ...db.rows(`${tally} FROM ${TABLES[table]} WHERE session_id = ?`, id),
    ...(table === 'session'
      ? db.rows(`${tally} FROM part WHERE message_id IN (SELECT id FROM message WHERE session_id = ?)`, id)
      : []),
  ];
}

function rowsOf(db: ForeignDatabase, table: SessionTable, session: JsonObject): OpenCodeRecord[] {
  const as =
    (name: Table) =>
    (row: JsonObject): OpenCodeRecord => ({ table: name, id: asText(row.id), row });
  const order = table === 'session' ? 'time_created, id' : 'seq';
  const messages = db.rows(`SELECT * FROM ${TABLES[table]} WHERE session_id = ? ORDER BY ${order}`, session.id);
  const partsOf = ({ id }: JsonObject): JsonObject[] =>
    table === 'session' ? db.rows('SELECT * FROM part WHERE message_id = ? ORDER BY id', id) : [];
  return [as(table)(session), ...messages.flatMap((row) => [as(TABLES[table])(row), ...partsOf(row).map(as('part'))])];
}

function sessionsIn(db: ForeignDatabase, table: SessionTable, isGlance: boolean): JsonObject[] {
  if (!isGlance) return db.rows(`SELECT * FROM ${table} ORDER BY time_updated DESC`);
  const latest = (column: string, of: string, by = 'rowid', most = LATEST_ROWS): string =>
    `SELECT * FROM (SELECT ${column} FROM ${of} ORDER BY ${by} DESC LIMIT ${most})`;
  const ids = [latest('session_id', TABLES[table]), latest('id', table, 'time_updated', 5)];
  if (table === 'session') ids.push(`SELECT session_id FROM message WHERE id IN (${latest('message_id', 'part')})`);
  return db.rows(`SELECT * FROM ${table} WHERE id IN (${ids.join(' UNION ')}) ORDER BY time_updated DESC`);
}

function* fromDatabase({ path, isGlance }: TranscriptFile): Generator<Sighting> {
  using db = new ForeignDatabase(path);
  const seen = new Set<unknown>();
  // An upgraded database keeps both sets of tables, and some sessions are in only one.
  for (const table of (['session_v2', 'session'] as const).filter((name) => db.has(name) && db.has(TABLES[name]))) {
    for (const session of sessionsIn(db, table, isGlance)) {
      const id = asText(session.id);
      if (seen.has(id) || !id) continue;
      const changes = changesIn(db, table, id);
      const hasOlderRows = (): boolean =>
        db.has('message') && db.rows('SELECT 1 FROM message WHERE session_id = ? LIMIT 1', id).length > 0;
      if (table === 'session_v2' && changes[0]?.count === 0 && hasOlderRows()) continue;
      seen.add(id);
      const changedAt = Math.max(asTime(session.time_updated) ?? 0, ...changes.map(({ time }) => asTime(time) ?? 0));
      yield {
        id,
        title: asText(session.title),
        stamp: JSON.stringify([
          table,
          session.time_updated,
          session.revert,
          session.title,
          session.time_archived,
          changes,
        ]),
        gather(original) {
          const place = { slot: SLOTS[table], name: `${id.replace(/[^\w-]/g, '_')}.${table}.json`, path };
          const rows = rowsOf(db, table, session);
          db.requireSteady();
          original.takeRecords(place, withStanding(session, rows), changedAt);
          for (const name of mentionedIn(original, place.slot, 'tool-output'))
            gatherSideFile(original, join(dirname(path), 'tool-output', name), `tool-output/${name}`);
        },
      };
    }
  }
}

function* fromFiles({ path, name }: TranscriptFile): Generator<Sighting> {
  const session = readDocument(path);
  const id = asText(session.id);
  if (!id) return;
  // Folders are found by the names of files, never by what a file says.
  const own = basename(path, '.json');
  const isOldest = basename(dirname(path)) === 'info';
  const storage = join(path, isOldest ? '../..' : '../../..');
  /** A file that is half written is passed over, until the next reading. */
  const recordsIn = (table: Table, folder: string, parent?: string): OpenCodeRecord[] =>
    namesIn(folder)
      .filter((file) => file.endsWith('.json'))
      .sort()
      .flatMap((file) => {
        try {
          const below = posix.join(name, relative(path, join(folder, file)).replaceAll(sep, '/'));
          return {
            table,
            id: basename(file, '.json'),
            row: readDocument(join(folder, file)),
            file: below,
            ...(parent && { parent }),
          };
        } catch {
          return [];
        }
      });
  yield {
    id,
    gather(original) {
      const messages = recordsIn('message', join(storage, 'message', own));
      const records = messages.flatMap((message) => [
        message,
        ...recordsIn('part', join(storage, 'part', isOldest ? own : '', message.id), message.id),
      ]);
      const all = withStanding(session, [{ table: 'session', id, row: session, file: name }, ...records]);
      original.takeRecords({ slot: SLOTS.files, name, path }, all, asTime(pick(session, 'time', 'updated')) ?? 0);
    },
  };
}

export const openCodeFormat: Format = {
  find: (file) => (isSqliteFile(file.path) ? fromDatabase(file) : fromFiles(file)),
  keyOf: ({ table, id }) => `${table} ${id}`,
  timeOf: () => undefined,
  isPassing: ({ table }) => table === 'present',
  read,
  filesOf({ slot, name, lines }) {
    const records = lines()
      .map(({ record }) => record)
      .filter(({ row }) => row);
    if (slot === SLOTS.files) return records.map(({ file, row }): [string, unknown] => [asText(file), row]).toArray();
    const tables = Map.groupBy(records, ({ table }) => table);
    return [[name, Object.fromEntries(tables.entries().map(([table, all]) => [table, all.map(({ row }) => row)]))]];
  },
};

export function stillHas(path: string, id: string): boolean {
  if (!existsSync(path) || !isSqliteFile(path)) return existsSync(path);
  using db = new ForeignDatabase(path);
  return Object.keys(TABLES).some(
    (table) => db.has(table) && db.rows(`SELECT 1 FROM ${table} WHERE id = ?`, id).length > 0,
  );
}
