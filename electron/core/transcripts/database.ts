import { existsSync, realpathSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import { messageOf } from '../../../shared/errors.ts';
import type { JsonObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { systemCode } from '../base/file-errors.ts';
import { refuseOwnFile } from '../base/own-files.ts';
import { snapshotOf } from '../persistence/backends/dsh-sqlite/snapshot.ts';
import { unsupported } from '../persistence/refusal.ts';

interface Connection {
  prepare(sql: string): { all(...values: never[]): unknown[] };
  close(): void;
}

function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${mtimeMs}`;
}

/** Another program's SQLite file, as it stood at the first query. It may be in use, and nothing is left beside it. */
export class ForeignDatabase implements Disposable {
  readonly #resources: DisposableStack;
  readonly #db: Connection;
  readonly #statements = new Map<string, ReturnType<Connection['prepare']>>();
  /** Set for one that was idle, and is read without locks. */
  readonly #idle: { path: string; stamp: string } | undefined;

  constructor(given: string) {
    refuseOwnFile(given);
    const path = realpathSync(given);
    using opening = new DisposableStack();
    if (existsSync(`${path}-wal`) || existsSync(`${path}-journal`)) {
      const isInUse = existsSync(`${path}-shm`) || existsSync(`${path}-journal`);
      const opened = isInUse ? path : opening.use(snapshotOf(path)).path;
      this.#db = explained(() =>
        new Sqlite(opened, { readonly: true, fileMustExist: true, timeout: 2000 }).exec('BEGIN'),
      );
    } else {
      // Even a reader makes a journal beside a file that has none, unless it calls the file immutable, which
      // better-sqlite3 cannot.
      this.#idle = { path, stamp: stampOf(path) };
      const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
      this.#db = explained(() => new DatabaseSync(new URL('?immutable=1', pathToFileURL(path)), { readOnly: true }));
    }
    opening.defer(() => this.#db.close());
    this.#resources = opening.move();
  }

  has(table: string): boolean {
    return this.rows("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", table).length > 0;
  }

  rows(sql: string, ...values: unknown[]): JsonObject[] {
    return explained(() => {
      const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.all(...(values as never[])) as JsonObject[];
    });
  }

  /** Before rows are kept. An idle file that has been written since it was opened may have given some of each state. */
  requireSteady(): void {
    if (this.#idle && stampOf(this.#idle.path) !== this.#idle.stamp)
      throw unsupported(worded('sources.changedWhileRead'));
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}

function explained<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!systemCode(error).includes('SQLITE_')) throw error;
    throw unsupported(worded('sources.sqliteSays', { cause: messageOf(error) }));
  }
}
