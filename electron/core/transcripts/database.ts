import { existsSync, statSync } from 'node:fs';
import Sqlite, { type Database } from 'better-sqlite3';
import { messageOf } from '../../../shared/errors.ts';
import type { JsonObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { systemCode } from '../base/file-errors.ts';
import { refuseOwnFile } from '../base/own-files.ts';
import { snapshotOf } from '../persistence/backends/dsh-sqlite/snapshot.ts';
import { unsupported } from '../persistence/refusal.ts';

const LARGEST_COPIED_BYTES = 64 * 1024 * 1024;

/** Another program's SQLite file, as it stood at the first query. It may be in use. */
export class ForeignDatabase implements Disposable {
  readonly #resources: DisposableStack;
  readonly #db: Database;
  readonly #statements = new Map<string, Sqlite.Statement<unknown[], JsonObject>>();

  constructor(path: string) {
    refuseOwnFile(path);
    using opening = new DisposableStack();
    // Even a reader leaves a journal beside a file that has none, so a small one that is not in use is copied.
    const isCopied = !existsSync(`${path}-wal`) && statSync(path).size <= LARGEST_COPIED_BYTES;
    const opened = isCopied ? opening.use(snapshotOf(path)).path : path;
    this.#db = explained(() => new Sqlite(opened, { readonly: true, fileMustExist: true, timeout: 2000 }));
    opening.defer(() => this.#db.close());
    this.#db.exec('BEGIN');
    this.#resources = opening.move();
  }

  has(table: string): boolean {
    return this.rows("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", table).length > 0;
  }

  rows(sql: string, ...values: unknown[]): JsonObject[] {
    return explained(() => {
      const statement = this.#statements.get(sql) ?? this.#db.prepare<unknown[], JsonObject>(sql);
      this.#statements.set(sql, statement);
      return statement.all(...values);
    });
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}

function explained<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!systemCode(error).startsWith('SQLITE_')) throw error;
    throw unsupported(worded('sources.sqliteSays', { cause: messageOf(error) }));
  }
}
