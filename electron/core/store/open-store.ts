import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { DogearError, wordsOf } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { systemCode } from '../base/file-errors.ts';
import { nextStamp, writeStamp } from './backup-list.ts';
import { backupFolder, backupPaths } from './backup-names.ts';
import { addMigrationFunctions, MIGRATIONS, type Migration } from './migrations/index.ts';
import { damagedStore, explainStoreError } from './store-errors.ts';

/** "DGER" */
const APPLICATION_ID = 0x44474552;

export function storePath(dataDir: string): string {
  return join(dataDir, 'dogear.db');
}

/** Connections that keep every other one out, by path. Readers in this thread borrow them. */
const soleConnections = new Map<string, Database>();

/** Connections share the journal's index through a file of 32 KiB, for which a full disk has no room. */
function lacksRoomForIndex(error: unknown): boolean {
  return (
    /^SQLITE_(IOERR_SHM|FULL)/.test(systemCode(error)) || (error instanceof Error && lacksRoomForIndex(error.cause))
  );
}

export function isOpenAlone(path: string): boolean {
  return soleConnections.get(path)?.open === true;
}

/** For one command on a full disk. Alone, a connection keeps the journal's index in memory. */
export function openStoreEvenIfFull(path: string): Database {
  try {
    return openStore(path);
  } catch (error) {
    if (!lacksRoomForIndex(error)) throw error;
  }
  const db = openStore(path, MIGRATIONS, true);
  soleConnections.set(path, db);
  return db;
}

/** Opens the store, creating or migrating it. The caller must own the data folder. */
export function openStore(path: string, migrations: readonly Migration[] = MIGRATIONS, alone = false): Database {
  let db: Database | undefined;
  try {
    refuseLostStore(path);
    if (!existsSync(path)) createStore(path, migrations);
    if (statSync(path).size === 0) throw damagedStore(path, worded('files.fileEmpty'));
    // Waiting for another program's lock stops the whole core, so it gives up soon and tries again later.
    db = new Sqlite(path, { fileMustExist: true, timeout: 1500 });
    if (alone) db.pragma('locking_mode = EXCLUSIVE');
    const schema = readSchema(db, migrations.length);
    makeDurable(db);
    db.pragma('journal_mode = WAL');
    db.pragma('foreign_keys = ON');
    keepCacheSmall(db);
    // A savepoint's copies of pages would otherwise go to a temporary file.
    db.pragma('temp_store = MEMORY');
    // Otherwise what is deleted for good would stay readable in the file's free space.
    db.pragma('secure_delete = ON');
    if (schema < migrations.length) upgrade(db, schema, migrations);
    return db;
  } catch (error) {
    db?.close();
    throw explainStoreError(error, path);
  }
}

/** A connection for work beside the writer, or for looking at a store that is not open. */
export function openReader(path: string, alone = false): Database & Disposable {
  const sole = soleConnections.get(path);
  if (sole?.open)
    return Object.assign(sole, { [Symbol.dispose]: () => void (sole.inTransaction && sole.exec('ROLLBACK')) });
  let db: Database | undefined;
  try {
    // Only a connection that may write can lock the others out.
    db = new Sqlite(path, { readonly: !alone, fileMustExist: true });
    if (alone) db.pragma('locking_mode = EXCLUSIVE');
    readSchema(db, MIGRATIONS.length);
    keepCacheSmall(db);
    const opened = db;
    return Object.assign(opened, { [Symbol.dispose]: () => void opened.close() });
  } catch (error) {
    db?.close();
    if (!alone && lacksRoomForIndex(error)) return openReader(path, true);
    throw explainStoreError(error, path);
  }
}

/** better-sqlite3 would keep 16 MB of pages for each connection, which the system caches anyway. */
export function keepCacheSmall(db: Database): void {
  db.pragma('cache_size = -2000');
}

/** Set on every connection: a reopened WAL file is back at NORMAL, which can lose commits in a power cut. */
function makeDurable(db: Database): void {
  db.pragma('synchronous = FULL');
  db.pragma('fullfsync = ON');
}

/** A store that has left traces was lost, and an empty one in its place would hide that. */
export function refuseLostStore(path: string): void {
  if (existsSync(path)) return;
  if (existsSync(`${path}-wal`)) throw damagedStore(path, worded('files.missingButJournal', { path: `${path}-wal` }));
  const dataDir = dirname(path);
  if (backupPaths(dataDir).length === 0) return;
  throw new DogearError('store/damaged', worded('files.missingButBackups', { path, path2: backupFolder(dataDir) }));
}

/** Built aside and moved into place, so a file that exists but holds no store is always damage. */
export function createStore(path: string, migrations: readonly Migration[] = MIGRATIONS): void {
  const temporary = `${path}.new`;
  rmSync(`${temporary}-journal`, { force: true });
  writeFileSync(temporary, '', { mode: 0o600 });
  const db = new Sqlite(temporary);
  try {
    db.pragma('auto_vacuum = INCREMENTAL');
    makeDurable(db);
    migrate(db, 0, migrations);
  } finally {
    db.close();
  }
  renameSync(temporary, path);
}

/** For a backup that is being restored. Upgraded later, its old data would be backed up again as the latest. */
export function upgradeCopy(path: string): void {
  const db = new Sqlite(path, { fileMustExist: true });
  try {
    makeDurable(db);
    migrate(db, readSchema(db, MIGRATIONS.length), MIGRATIONS);
  } finally {
    db.close();
  }
}

/** The columns, references and indexes that a store of its schema should have, and lacks. SQLite's own check takes any name for a sound one. */
export function missingColumns(db: Database): string[] {
  const columnsOf = (store: Database): string[] =>
    store
      .prepare<[], string>(
        `SELECT s.name || '.' || c.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' UNION ALL
         SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL UNION ALL
         SELECT format('%s.%s → %s.%s', s.name, k."from", k."table", k."to")
         FROM sqlite_schema s, pragma_foreign_key_list(s.name) k WHERE s.type = 'table'`,
      )
      .pluck()
      .all();
  const model = new Sqlite(':memory:');
  try {
    migrate(model, 0, MIGRATIONS.slice(0, readSchema(db, MIGRATIONS.length)));
    return [...new Set(columnsOf(model)).difference(new Set(columnsOf(db)))];
  } finally {
    model.close();
  }
}

function readSchema(db: Database, newestKnown: number): number {
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw damagedStore(db.name, worded('files.notDogearStore'));
  }
  const schema = db.pragma('user_version', { simple: true }) as number;
  if (schema <= newestKnown) return schema;
  throw new DogearError(
    'store/newer-schema',
    worded('files.writtenNewerDogear', { path: db.name, n: schema, n2: newestKnown }),
  );
}

function upgrade(db: Database, schema: number, migrations: readonly Migration[]): void {
  const backup = join(dirname(db.name), 'backups', `before-schema-${migrations.length}.db`);
  mkdirSync(dirname(backup), { recursive: true, mode: 0o700 });
  writeFileSync(`${backup}.new`, '', { mode: 0o600 });
  db.prepare('VACUUM INTO ?').run(`${backup}.new`);
  writeStamp(`${backup}.new`, nextStamp(dirname(db.name), Date.now()));
  renameSync(`${backup}.new`, backup);
  try {
    migrate(db, schema, migrations);
  } catch (error) {
    const message = worded('files.couldNotUpgraded', { path: db.name, cause: wordsOf(error), path2: backup });
    throw new DogearError('store/unwritable', message, { cause: error });
  }
}

/** All steps or none, so that a failed upgrade leaves a store that the older release still opens. */
function migrate(db: Database, schema: number, migrations: readonly Migration[]): void {
  addMigrationFunctions(db);
  db.transaction(() => {
    for (const migration of migrations.slice(schema)) {
      if (typeof migration === 'string') db.exec(migration);
      else migration(db);
    }
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  })();
}
