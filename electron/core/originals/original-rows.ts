import type { Database } from 'better-sqlite3';
import type { SourceKind } from '../../../shared/sources.ts';
import { checksumOf } from '../base/checksum.ts';
import { blocksIn, type Manifest } from './original.ts';
import { type NewBlock, unpack } from './records.ts';

export interface StoredOriginal {
  manifest: Manifest;
  block(number: number): Uint8Array | undefined;
}

export interface KeptSideFile {
  sourceId: string;
  /** Its path below the agent's folder. */
  name: string;
}

function prepare(db: Database) {
  return {
    one: db.prepare<[string], { manifest: string; checksum: number }>(
      'SELECT manifest, checksum FROM originals WHERE session_id = ?',
    ),
    save: db.prepare<[string, string, number]>('INSERT OR REPLACE INTO originals VALUES (?, ?, ?)'),
    block: db
      .prepare<[string, number], Buffer>('SELECT body FROM original_blocks WHERE session_id = ? AND number = ?')
      .pluck(),
    stage: db.prepare<[string, number, Uint8Array]>('INSERT OR REPLACE INTO original_blocks VALUES (?, ?, ?)'),
    dropOthers: db.prepare<[string, string]>(
      'DELETE FROM original_blocks WHERE session_id = ? AND number NOT IN (SELECT value FROM json_each(?))',
    ),
    sideFiles: db.prepare<[string], KeptSideFile>(
      `SELECT source_id AS sourceId, value ->> 'name' AS name
       FROM originals CROSS JOIN imports USING (session_id), json_each(iif(json_valid(manifest), manifest, '{}'), '$.sideFiles')
       WHERE instr(manifest, '"sideFiles":[{') AND source_kind = ?`,
    ),
    erased: db.prepare<[string], string>('SELECT message_id FROM erased_messages WHERE session_id = ?').pluck(),
    erase: db.prepare<[string, string]>('INSERT OR IGNORE INTO erased_messages VALUES (?, ?)'),
  };
}

/** The stored originals. They go with their sessions' logs. Writers must hold a queue slot. */
export class OriginalRows {
  readonly #db: Database;
  #statements: ReturnType<typeof prepare> | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  get #sql(): ReturnType<typeof prepare> {
    this.#statements ??= prepare(this.#db);
    return this.#statements;
  }

  /** Nothing for one whose manifest is damaged, which is then made again like one that was never there. */
  find(sessionId: string): StoredOriginal | undefined {
    const row = this.#sql.one.get(sessionId);
    if (!row || checksumOf(sessionId, row.manifest) !== row.checksum) return undefined;
    return { manifest: JSON.parse(row.manifest), block: (number) => this.#sql.block.get(sessionId, number) };
  }

  sideFilesOf(kind: SourceKind): KeptSideFile[] {
    return this.#sql.sideFiles.all(kind);
  }

  /** They belong to the original only once its manifest names them. */
  stage(sessionId: string, blocks: NewBlock[]): void {
    for (const { number, body } of blocks) this.#sql.stage.run(sessionId, number, body);
  }

  save(sessionId: string, manifest: Manifest): void {
    const json = JSON.stringify(manifest);
    this.#sql.save.run(sessionId, json, checksumOf(sessionId, json));
    this.#sql.dropOthers.run(sessionId, JSON.stringify(blocksIn(manifest).map(([number]) => number)));
  }

  erasedIn(sessionId: string): string[] {
    return this.#sql.erased.all(sessionId);
  }

  markErased(sessionId: string, messageId: string): void {
    this.#sql.erase.run(sessionId, messageId);
  }

  /** For the doctor. It reads them all. */
  damagedIds(): string[] {
    const ids = this.#db.prepare<[], string>('SELECT session_id FROM originals').pluck().all();
    return ids.filter((id) => this.isDamaged(id));
  }

  isDamaged(sessionId: string): boolean {
    const original = this.find(sessionId);
    if (!original) return this.#sql.one.get(sessionId) !== undefined;
    return blocksIn(original.manifest).some(([number]) => !unpack(original.block(number)));
  }
}
