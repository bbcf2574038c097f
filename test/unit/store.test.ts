import { existsSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { usualDataDir } from '../../electron/core/owner/data-folder.ts';
import { tryLock } from '../../electron/core/owner/lock.ts';
import { openStore, storePath } from '../../electron/core/store/open-store.ts';
import { refusalOf } from '../support/logs.ts';
import { tempDir } from '../support/temp.ts';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
const SECOND = 'ALTER TABLE notes ADD COLUMN pinned INTEGER';

function storeAt(migrations = undefined) {
  const path = storePath(tempDir());
  openStore(path, migrations).close();
  return path;
}
function contents(path) {
  const db = new Sqlite(path);
  const found = [db.pragma('user_version', { simple: true }), db.prepare('SELECT * FROM notes').all()];
  db.close();
  return found;
}

test('a reopened store is in WAL mode with full syncing, and private', () => {
  const path = storeAt();
  const db = openStore(path);
  const settings = ['journal_mode', 'synchronous', 'foreign_keys'].map((name) => db.pragma(name, { simple: true }));
  db.close();
  expect(settings).toEqual(['wal', 2, 1]);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a backup is made before migrating, and only then', () => {
  const path = storeAt([FIRST]);
  openStore(path, [FIRST]).close();
  expect(existsSync(join(dirname(path), 'backups'))).toBe(false);

  openStore(path, [FIRST, SECOND]).close();
  expect(contents(path)).toEqual([2, [{ text: 'kept', pinned: null }]]);
  expect(contents(join(dirname(path), 'backups/before-schema-2.db'))).toEqual([1, [{ text: 'kept' }]]);
});

test('a failed migration changes nothing, and can be tried again', () => {
  const path = storeAt([FIRST]);
  expect(refusalOf(() => openStore(path, [FIRST, SECOND, 'NONSENSE'])).message).toContain('is unchanged');
  expect(contents(path)).toEqual([1, [{ text: 'kept' }]]);
  openStore(path, [FIRST, SECOND, 'SELECT 1']).close();
  expect(contents(path)[0]).toBe(3);
});

test.each([
  ['of a newer schema', () => {}, 'store/newer-schema'],
  ['emptied', (path) => truncateSync(path, 0), 'store/damaged'],
  ['overwritten', (path) => writeFileSync(path, 'not a database, just some words'.repeat(9)), 'store/damaged'],
  ["another program's", (path) => new Sqlite(path).exec('PRAGMA application_id = 7').close(), 'store/damaged'],
])('a store that is %s is refused by name, and left as it is', (_what, damage, code) => {
  const path = storeAt([FIRST, SECOND]);
  damage(path);
  const before = readFileSync(path);
  expect(refusalOf(() => openStore(path, [FIRST]))).toMatchObject({ code, message: expect.stringContaining(path) });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a data folder has one owner at a time', () => {
  const dataDir = tempDir();
  const first = tryLock(dataDir);
  expect(tryLock(dataDir)).toBeUndefined();
  first[Symbol.dispose]();
  using second = tryLock(dataDir);
  expect(second).toBeDefined();
});

test.each([
  ['linux', {}, '/home/me', '/home/me/.local/share/dogear'],
  ['linux', { XDG_DATA_HOME: '/data' }, '/home/me', '/data/dogear'],
  ['linux', { XDG_DATA_HOME: 'relative' }, '/home/me', '/home/me/.local/share/dogear'],
  ['darwin', {}, '/Users/me', '/Users/me/Library/Application Support/Dogear'],
  ['win32', { LOCALAPPDATA: 'D:\\Local' }, 'C:\\Users\\me', 'D:\\Local\\Dogear'],
])('the usual data folder on %s with %j', (platform, env, home, expected) => {
  expect(usualDataDir(platform, env, home)).toBe(expected);
});
