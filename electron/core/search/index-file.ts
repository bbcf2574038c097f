import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { keepCacheSmall } from '../store/open-store.ts';

/** Raise it when the tables or the cutting of words change. Without an entry in `UPGRADES`, the index is thrown away. */
const VERSION = 5;

/** The edition of a session that an older version indexed. Its words are found as they are until it has been read again. */
export const OUTDATED = -1;

const WORKED = `
  -- The quarters of an hour, counted from 1970, in which each session had a message. Every zone's days are made of whole ones.
  CREATE TABLE worked (quarter INTEGER NOT NULL, session_id TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (quarter, session_id)) WITHOUT ROWID;
  CREATE INDEX worked_by_session ON worked (session_id, seq);`;

const FROM_4 = `${WORKED} UPDATE progress SET edition = ${OUTDATED}; PRAGMA user_version = ${VERSION};`;

const SCHEMA = `${WORKED}
  -- What has been read of each session and reminder, by id.
  CREATE TABLE progress (id TEXT PRIMARY KEY, stamp TEXT NOT NULL, length INTEGER NOT NULL, edition INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE places (key INTEGER PRIMARY KEY, owner TEXT NOT NULL, session_id TEXT NOT NULL, kind TEXT NOT NULL, seq INTEGER, time INTEGER);
  CREATE INDEX places_by_owner ON places (owner, kind, seq);
  -- The sessions that have been deleted for good or have lost text, until their words are out of the file too.
  CREATE TABLE purge_owed (id TEXT NOT NULL);
  -- Whatever is not ASCII comes cut and folded. The text itself stays in the store.
  CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii');
  -- Fewer and larger merges, which were most of the work of indexing.
  INSERT INTO words (words, rank) VALUES ('automerge', 16), ('crisismerge', 32), ('hashsize', 8000000);
  PRAGMA user_version = ${VERSION};`;

const UPGRADES: Record<number, string> = {
  0: SCHEMA,
  3: `ALTER TABLE progress ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
      DROP INDEX places_by_owner; CREATE INDEX places_by_owner ON places (owner, kind, seq); ${FROM_4}`,
  4: FROM_4,
};

export function indexPath(storePath: string): string {
  return join(dirname(storePath), 'search.db');
}

export function removeIndex(storePath: string): void {
  for (const ending of ['', '-wal', '-shm']) rmSync(indexPath(storePath) + ending, { force: true });
}

/** Until its parts are merged, the index only marks words as gone, and its journal holds the pages as they were. */
export function purgeIndex(index: Database): void {
  index.exec("INSERT INTO words (words) VALUES ('optimize'); DELETE FROM purge_owed; VACUUM");
  index.pragma('wal_checkpoint(TRUNCATE)');
}

export function indexInMemory(): Database {
  return new Sqlite(':memory:').exec(`PRAGMA temp_store = MEMORY; ${SCHEMA}`);
}

export function openIndex(storePath: string): Database {
  if (!existsSync(indexPath(storePath))) writeFileSync(indexPath(storePath), '', { flag: 'a', mode: 0o600 });
  const db = new Sqlite(indexPath(storePath));
  try {
    const version = db.pragma('user_version', { simple: true }) as number;
    const upgrade = UPGRADES[version];
    if (!upgrade && version !== VERSION) throw new Error('The search index is of another version');
    db.exec('PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    keepCacheSmall(db);
    if (upgrade) db.transaction(() => db.exec(upgrade))();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
