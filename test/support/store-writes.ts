import { basename } from 'node:path';
import Sqlite from 'better-sqlite3';

const STATEMENT = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'));

function kindOf(db, sql, readsOnly) {
  if (!basename(db.name).startsWith('dogear.db') || /^\s*(SAVEPOINT|RELEASE|ROLLBACK)/i.test(sql)) return undefined;
  if (/^\s*BEGIN/i.test(sql)) return 'begin';
  if (/^\s*(COMMIT|END|VACUUM)/i.test(sql)) return 'commit';
  if (readsOnly || sql === 'PRAGMA journal_mode') return undefined;
  // Asking for the mode that it has already writes nothing.
  if (/^PRAGMA journal_mode = WAL/i.test(sql) && db.pragma('journal_mode', { simple: true }) === 'wal')
    return undefined;
  // A write outside a transaction commits by itself.
  return db.inTransaction ? 'write' : 'commit';
}

/**
 * Puts `around(kind, perform, db)` in the place of every begin, write and commit that this thread makes to a store.
 * It wraps better-sqlite3, so it knows nothing of the product's tables or queue.
 */
export function interceptWrites(around) {
  const undo = new DisposableStack();
  const wrap = (prototype, method, describe) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      const [db, sql, readsOnly] = describe(this, args);
      const kind = kindOf(db, sql, readsOnly);
      const perform = () => original.apply(this, args);
      return kind ? around(kind, perform, db) : perform();
    };
    undo.defer(() => {
      prototype[method] = original;
    });
  };
  for (const method of ['run', 'get', 'all'])
    wrap(STATEMENT, method, ({ database, source, readonly }) => [database, source, readonly]);
  wrap(Sqlite.prototype, 'exec', (db, [sql]) => [db, sql, false]);
  return undo;
}
