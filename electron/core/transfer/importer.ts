import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Database, Statement } from 'better-sqlite3';
import { DogearError, toFailure } from '../../../shared/errors.ts';
import { displayTitle } from '../../../shared/session/summary.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { Inboxes } from '../agent/inboxes.ts';
import { enclosingSessionsFolder } from '../persistence/backends/jsonl/sessions-folder.ts';
import type { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { firstDifference, sameHeader } from '../persistence/live-session.ts';
import { placeRefusal } from '../persistence/refusal.ts';
import type { ChangeQueue } from '../queue.ts';
import { explainStoreError } from '../store/store-errors.ts';
import type { SessionRow, SessionRows } from '../workspace/session-rows.ts';
import { type Found, findLogs } from './find-logs.ts';
import { SourceLog } from './source-log.ts';

interface Surroundings {
  db: Database;
  queue: ChangeQueue;
  /** Old shapes are stored as they are, which the coordinator's `append` would refuse. */
  backend: SqliteBackend;
  logs: PersistenceCoordinator;
  sessions: SessionRows;
  inboxes: Inboxes;
}

/**
 * Copies logs into the store. Each batch takes its own queue slot, so reminders fire meanwhile;
 * the session is listed only by the last one, so it appears whole or not at all.
 */
export class Importer {
  readonly #with: Surroundings;
  readonly #begin: Statement<[string, string]>;
  readonly #finish: Statement<[number, string]>;
  readonly #takenCount: Statement<[string], number | null>;
  readonly #unfinished: Statement<[], string>;
  readonly #closing = new AbortController();
  #running: Promise<unknown> = Promise.resolve();

  constructor(surroundings: Surroundings) {
    const { db } = surroundings;
    this.#with = surroundings;
    this.#begin = db.prepare('INSERT INTO imports (session_id, source_path) VALUES (?, ?)');
    this.#finish = db.prepare('UPDATE imports SET event_count = ? WHERE session_id = ?');
    this.#takenCount = db.prepare<[string], number>('SELECT event_count FROM imports WHERE session_id = ?').pluck();
    this.#unfinished = db.prepare<[], string>('SELECT session_id FROM imports WHERE event_count IS NULL').pluck();
  }

  /** Imports run one after another, so that two cannot copy the same session at once. */
  run(paths: string[]): Promise<ImportReport> {
    const report = this.#running.then(() => this.#importAll(paths));
    this.#running = report.catch(() => {});
    return report;
  }

  async close(): Promise<void> {
    this.#closing.abort(new DogearError('owner/lost', 'Dogear was closed before this log was imported.'));
    await this.#running;
  }

  async #importAll(paths: string[]): Promise<ImportReport> {
    const report: ImportReport = { imported: [], grown: [], unchanged: [], failed: [] };
    for (const found of paths.flatMap(findLogs)) {
      try {
        await this.#importOne(found, report);
      } catch (error) {
        const { code, message } = toFailure(explainStoreError(placeRefusal(error, found.path), this.#with.db.name));
        report.failed.push({ path: found.path, code, message });
      }
    }
    return report;
  }

  async #importOne(found: Found, report: ImportReport): Promise<void> {
    if ('error' in found) throw found.error;
    await this.#pause();
    using source = new SourceLog(found.path);
    if (found.inFolder) enclosingSessionsFolder(found.path)?.checkPlacement(found.path, source.header);
    const existing = this.#with.sessions.find(source.header.id);
    if (existing) await this.#requireNothingNew(source, existing);
    else await this.#copy(source);
    const entry = { id: source.header.id, title: source.facts.title, path: found.path, warnings: source.warnings };
    report[existing ? 'unchanged' : 'imported'].push(entry);
  }

  async #copy(source: SourceLog): Promise<void> {
    const { queue, backend, sessions, inboxes } = this.#with;
    const { header } = source;
    await this.#discardUnfinished();
    try {
      for (const { firstSeq, stored, last } of source.batches()) {
        await queue.change((transaction) => {
          if (firstSeq === 0) {
            backend.create(header, stored);
            this.#begin.run(header.id, source.path);
          } else {
            backend.append(header.id, stored);
          }
          if (!last) return;
          this.#finish.run(firstSeq + stored.length, header.id);
          sessions.insert(transaction, header, source.facts);
          const { pending } = source.inbox;
          if (typeof pending !== 'string') inboxes.follow(transaction, header.id, pending);
        });
        if (!last) await this.#pause();
      }
    } catch (error) {
      // If this fails too, the next import discards the copy.
      await this.#discardUnfinished().catch(() => {});
      throw error;
    }
  }

  async #discardUnfinished(): Promise<void> {
    const ids = this.#unfinished.all();
    if (ids.length === 0) return;
    await this.#with.queue.change(() => {
      for (const id of ids) this.#with.backend.discard(id);
    });
  }

  /** Compares the source with what was taken from it last time; what Dogear added since does not count. */
  async #requireNothingNew(source: SourceLog, existing: SessionRow): Promise<void> {
    const { logs } = this.#with;
    const taken = this.#takenCount.get(existing.id) ?? 0;
    let differs = !sameHeader(logs.extent(existing.id).header, source.header);
    let length = 0;
    for (const { firstSeq, projected } of source.batches()) {
      length = firstSeq + projected.length;
      if (!differs && firstSeq < taken) {
        const ours = logs.readFrom(existing.id, firstSeq, Math.min(length, taken)).events;
        differs = firstDifference(ours, projected) !== undefined;
      }
      await this.#pause();
    }
    if (!differs && length <= taken) return;
    const cause = differs
      ? 'has the same session id as, but differs from,'
      : 'has grown since it was imported, and its new part cannot be added to';
    const message = `${source.path} ${cause} "${displayTitle(existing)}". Neither was changed.`;
    throw new DogearError('import/conflict', message);
  }

  async #pause(): Promise<void> {
    await letOthersRun();
    this.#closing.signal.throwIfAborted();
  }
}
