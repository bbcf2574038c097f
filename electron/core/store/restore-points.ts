// A daily backup. Each has its own copy of the reminders, the list of sessions and the settings. The bulky tables, which
// hold the conversations, are in pieces that all of them share, so a week of them is about the size of one.

import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { WordedError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { systemCode } from '../base/file-errors.ts';
import { writeWhole } from '../base/whole-file.ts';
import { backupPaths } from './backup-names.ts';
import { packPiece, piecesOf, type Row, rowsIn, unpackPiece } from './pieces.ts';

/** A backup must not take the room that the store needs for its next change. */
const LEFT_FREE_BYTES = 2 * 1024 * 1024;

/** A piece has either its `body`, or the name of the `shared` file that does. The first one says how the store is made. */
const SCHEMA =
  'PRAGMA page_size = 1024; PRAGMA journal_mode = OFF; CREATE TABLE pieces (name TEXT, body BLOB, shared TEXT)';

interface Piece {
  name: string;
  body: Buffer | null;
  shared: string | null;
}

interface Layout {
  /** Statements, run before the rows go in and after. */
  before: string[];
  after: string[];
  columns: Record<string, string[]>;
}

export function sharedFolder(point: string): string {
  return join(dirname(point), 'shared');
}

function open(path: string, readonly = true): Database & Disposable {
  const db = new Sqlite(path, { readonly, fileMustExist: true });
  return Object.assign(db, { [Symbol.dispose]: () => void db.close() });
}

function hasPieces(db: Database): boolean {
  return db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'pieces'").get() !== undefined;
}

/** False for a whole copy of the store, and for what cannot be read at all. */
export function isRestorePoint(path: string): boolean {
  try {
    if (existsSync(`${path}-wal`)) return false;
    using db = open(path);
    return hasPieces(db);
  } catch {
    return false;
  }
}

function readShared(folder: string, name: string): Buffer | undefined {
  try {
    return /^\w+$/.test(name) ? unpackPiece(readFileSync(join(folder, name))) : undefined;
  } catch {
    return undefined;
  }
}

/** One that is there is compared, so that damage to it is mended the next day. */
function share(folder: string, piece: Buffer, storePath: string): string {
  const name = hash('sha256', piece).slice(0, 32);
  if (readShared(folder, name)?.equals(piece)) return name;
  const packed = packPiece(piece);
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < packed.length + LEFT_FREE_BYTES) throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  writeWhole(join(folder, name), storePath, (_, descriptor) => writeFileSync(descriptor, packed), { isSwept: true });
  if (!readShared(folder, name)?.equals(piece)) throw new WordedError(worded('files.readBackDiffers'));
  return name;
}

function layoutOf(store: Database): Layout & { bulky: Set<string> } {
  const objects = store
    .prepare<[], { type: string; name: string; sql: string }>(
      'SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL',
    )
    .all();
  // SQLite's table of counters comes last, since filling the others changes it.
  const tables = objects
    .filter(({ type }) => type === 'table')
    .sort((left, right) => Number(left.name === 'sqlite_sequence') - Number(right.name === 'sqlite_sequence'));
  const columnsOf = store.prepare<[string], { name: string; type: string }>(
    'SELECT name, type FROM pragma_table_info(?)',
  );
  const pragmas = ['auto_vacuum', 'application_id', 'user_version'].map(
    (name) => `PRAGMA ${name} = ${store.pragma(name, { simple: true })}`,
  );
  return {
    before: [...pragmas, ...tables.flatMap(({ name, sql }) => (name.startsWith('sqlite_') ? [] : sql))],
    after: objects.flatMap(({ type, sql }) => (type === 'table' ? [] : sql)),
    columns: Object.fromEntries(tables.map(({ name }) => [name, columnsOf.all(name).map((column) => column.name)])),
    bulky: new Set(tables.flatMap(({ name }) => (columnsOf.all(name).some(({ type }) => type === 'BLOB') ? name : []))),
  };
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Fills an empty file from a store that is in a transaction. */
export function writeRestorePoint(store: Database, path: string): void {
  const { bulky, ...layout } = layoutOf(store);
  const folder = sharedFolder(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  using point = open(path, false);
  point.exec(`${SCHEMA}; BEGIN`);
  const insert = point.prepare('INSERT INTO pieces VALUES (?, ?, ?)');
  insert.run('', packPiece(Buffer.from(JSON.stringify(layout))), null);
  for (const [name, columns] of Object.entries(layout.columns)) {
    const rows = store
      .prepare<[], Row>(`SELECT ${columns.map(quoted)} FROM ${quoted(name)} NOT INDEXED`)
      .raw()
      .safeIntegers();
    for (const piece of piecesOf(rows.iterate()))
      insert.run(name, ...(bulky.has(name) ? [null, share(folder, piece, store.name)] : [packPiece(piece), null]));
  }
  point.exec('COMMIT');
}

/** A shared piece that is lost costs only its own rows. */
function* piecesIn(path: string, only?: string): Generator<[table: string, piece: Buffer]> {
  using point = open(path);
  const folder = sharedFolder(path);
  const pieces = point.prepare<[string | null], Piece>(
    "SELECT * FROM pieces WHERE name IN ('', coalesce(?, name)) ORDER BY rowid",
  );
  for (const { name, body, shared } of pieces.iterate(only ?? null)) {
    if (shared && !existsSync(folder)) throw new WordedError(worded('files.sharedMissing', { path: folder }));
    const piece = body ? unpackPiece(body) : readShared(folder, shared ?? '');
    if (piece) yield [name, piece];
  }
}

/** Throws unless all that is its own can be read. */
export function checkRestorePoint(path: string): void {
  for (const _ of piecesIn(path));
}

/** Builds the store that it stands for, or only one of its tables, in an empty database. */
export function unpackRestorePoint(path: string, store: Database, only?: string): void {
  let layout: Layout | undefined;
  store.exec('PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON');
  // The file may come from anywhere, so it can make tables and indexes, and do nothing else.
  const run = (statements: string[]): void => {
    for (const sql of statements)
      if (/^(CREATE (TABLE|(UNIQUE )?INDEX) |PRAGMA (auto_vacuum|application_id|user_version) = \d+$)/.test(sql))
        store.prepare(sql).run();
  };
  for (const [name, piece] of piecesIn(path, only)) {
    if (!layout) {
      layout = JSON.parse(piece.toString()) as Layout;
      run(layout.before);
      store.exec('PRAGMA journal_mode = MEMORY; BEGIN');
      continue;
    }
    const columns = layout.columns[name] ?? [];
    if (name === 'sqlite_sequence') store.exec('DELETE FROM sqlite_sequence');
    const insert = store.prepare(
      `INSERT INTO ${quoted(name)} (${columns.map(quoted)}) VALUES (${columns.map(() => '?')})`,
    );
    for (const row of rowsIn(piece))
      insert.run(row.map((value) => (Number.isInteger(value) ? BigInt(value as number) : value)));
  }
  run(layout?.after ?? []);
  store.exec('COMMIT');
}

/** Removes the shared pieces that no backup needs, and what a killed one left. */
export function sweepShared(dataDir: string): void {
  const folder = sharedFolder(join(dataDir, 'backups', 'any'));
  const needed = new Set<string>();
  for (const path of backupPaths(dataDir)) {
    try {
      using point = open(path);
      const names = hasPieces(point) ? point.prepare<[], string>('SELECT shared FROM pieces').pluck().all() : [];
      for (const name of names) needed.add(name);
    } catch (error) {
      // One that cannot be read just now may need any of them.
      if (!/^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error))) return;
    }
  }
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (!needed.has(name)) rmSync(join(folder, name), { force: true, recursive: true });
}
