import type { Database } from 'better-sqlite3';
import type { SourceKind } from '../../../shared/sources.ts';

import { type Rewrites, withRewrite } from '../persistence/rewrites.ts';
import type { Bookmark } from '../transcripts/composing.ts';
import type { Copy, Stretches } from './comparison.ts';
import type { SessionSource } from './source.ts';
import type { TailCounts } from './source-tail.ts';

/** A session is known by its source and that source's id, never by a path. */
export interface SourceName {
  kind: SourceKind;
  sourceId: string;
}

/** How far a transcript has been read. It is stored in the commit of the events that it covers. */
export interface Progress {
  /** The source's own, whatever the session is called here. */
  title: string | null;
  stamp?: string | undefined;
  /** Of the latest entry, and the latest time of any. */
  lastId?: string | undefined;
  latestTime?: number;
  /** Set if the agent has gone on with it under another id. */
  resumeId?: string | undefined;
  bookmark?: Bookmark | undefined;
}

/** A session as the last reading left it. */
export interface Earlier {
  id: string;
  path: string;
  /** Of the reader. */
  version: number;
  progress: Progress;
}

export interface Outdated extends SourceName {
  path: string;
  hasOriginal: 0 | 1;
}

const OUTDATED = `SELECT source_kind AS kind, source_id AS sourceId, source_path AS path, reader_version AS version,
  EXISTS (SELECT 1 FROM originals WHERE originals.session_id = imports.session_id) AS hasOriginal FROM imports`;

/** What a finished reading records of a session. */
export interface Taken extends SourceName {
  id: string;
  path: string;
  generation: number;
  taken: Stretches;
  sourceTail: TailCounts;
  progress: Progress | undefined;
}

/** A file that needs no reading while it has this fingerprint. */
type SettledFile = [
  path: string,
  fingerprint: string,
  sessionId: string | null,
  title: string | null,
  kind: SourceKind | null,
  sourceId: string | null,
];

type CopyRow = Omit<Copy, 'taken' | 'sourceTail'> & { taken: string; sourceTail: string };

function prepare(db: Database) {
  return {
    copies: db.prepare<[SourceName], CopyRow>(
      `SELECT id, coalesce(generation, 0) AS generation, coalesce(taken, '[]') AS taken, coalesce(source_tail, '[]') AS sourceTail
       FROM sessions LEFT JOIN imports ON session_id = id
       WHERE id = @sourceId OR id IN (SELECT session_id FROM imports INDEXED BY imports_by_source WHERE source_id = @sourceId AND source_kind = @kind)
       ORDER BY id`,
    ),
    save: db.prepare<[object]>(
      `INSERT INTO imports (session_id, source_kind, source_id, source_path, generation, taken, source_tail, progress)
       VALUES (@id, @kind, @sourceId, @path, @generation, @taken, @sourceTail, @progress)
       ON CONFLICT DO UPDATE SET source_path = @path, generation = @generation, taken = @taken, source_tail = @sourceTail,
         progress = @progress`,
    ),
    progress: db.prepare<[SourceName], Omit<Earlier, 'progress'> & { progress: string }>(
      `SELECT session_id AS id, source_path AS path, reader_version AS version, progress FROM imports INDEXED BY imports_by_source
       WHERE source_id = @sourceId AND source_kind = @kind AND progress IS NOT NULL`,
    ),
    idsAt: db
      .prepare<[{ path: string }], string>(
        `SELECT source_id FROM (SELECT source_id FROM imports WHERE source_path = @path LIMIT 2)
         UNION ALL SELECT source_id FROM source_files JOIN imports USING (session_id) WHERE path = @path`,
      )
      .pluck(),
    firstId: db
      .prepare<[SourceName], string>(
        'SELECT first_id FROM later_ids WHERE source_kind = @kind AND source_id = @sourceId',
      )
      .pluck(),
    addLaterId: db.prepare<[string, string, string]>('INSERT OR IGNORE INTO later_ids VALUES (?, ?, ?)'),
    setVersion: db.prepare<[number, string]>('UPDATE imports SET reader_version = ? WHERE session_id = ?'),
    outdatedOf: db.prepare<[string, number], Outdated>(
      `${OUTDATED} WHERE source_kind = ? AND reader_version < ? AND taken IS NOT NULL`,
    ),
    outdatedAs: db.prepare<[string], Outdated & { version: number }>(`${OUTDATED} WHERE session_id = ?`),
    owingErasure: db
      .prepare<[], string>(
        'SELECT DISTINCT session_id FROM erased_messages CROSS JOIN imports USING (session_id) WHERE reader_version < 0',
      )
      .pluck(),
    rewrites: db.prepare<[string], string | null>('SELECT rewrites FROM imports WHERE session_id = ?').pluck(),
    setRewrites: db.prepare<[string, string]>('UPDATE imports SET rewrites = ? WHERE session_id = ?'),
    isOthers: db.prepare<[SourceName]>(
      'SELECT 1 FROM sessions WHERE id = @sourceId AND (source_kind IS NOT @kind OR source_id IS NOT @sourceId)',
    ),
    pathOf: db.prepare<[string], string>('SELECT source_path FROM imports WHERE session_id = ?').pluck(),
    placeOf: db
      .prepare<[string], [string, string, string | null]>(
        `SELECT source_path, source_id, iif(json_valid(progress), progress ->> 'resumeId', NULL) FROM imports WHERE session_id = ?`,
      )
      .raw(),
    sessionFor: db
      .prepare<[SourceName], string>(
        `SELECT session_id FROM imports INDEXED BY imports_by_source
         WHERE source_id = @sourceId AND source_kind = @kind AND taken IS NOT NULL ORDER BY session_id`,
      )
      .pluck(),
    filesOf: db.prepare<[string], string>('SELECT path FROM source_files WHERE session_id = ?').pluck(),
    sentPrompt: db.prepare<[string], string | null>('SELECT sent_prompt FROM imports WHERE session_id = ?').pluck(),
    setSentPrompt: db.prepare<[string | null, string]>('UPDATE imports SET sent_prompt = ? WHERE session_id = ?'),
    countBelow: db
      .prepare<[{ from: string }], number>(
        'SELECT count(*) FROM imports WHERE source_path >= @from AND source_path < @from || char(0x10ffff) AND taken IS NOT NULL',
      )
      .pluck(),
    wasArchived: db.prepare<[string], number | null>('SELECT archived_there FROM imports WHERE session_id = ?').pluck(),
    setArchived: db.prepare<[number, string]>('UPDATE imports SET archived_there = ? WHERE session_id = ?'),
    settled: db
      .prepare<[string], string>(
        `SELECT json_group_array(json_array(source_files.path, fingerprint, session_id, title, source_kind, source_id))
         FROM json_each(?) AS given CROSS JOIN source_files ON source_files.path = given.value
         LEFT JOIN sessions ON sessions.id = session_id`,
      )
      .pluck(),
    settle: db.prepare<[string, string, string | null]>('INSERT OR REPLACE INTO source_files VALUES (?, ?, ?)'),
    unfinished: db.prepare<[], string>('SELECT session_id FROM imports WHERE taken IS NULL').pluck(),
    wasDeleted: db.prepare<[SourceName]>(
      'SELECT 1 FROM deleted_sources WHERE source_kind = @kind AND source_id = @sourceId',
    ),
    leaveOut: db.prepare<[SourceName]>('INSERT OR IGNORE INTO deleted_sources VALUES (@kind, @sourceId)'),
    markDeleted: db.prepare<[string]>(
      'INSERT OR IGNORE INTO deleted_sources SELECT source_kind, source_id FROM imports WHERE session_id = ?',
    ),
  };
}

/** Which sessions came from where, and how much of each has been taken. */
export class ImportRows {
  readonly #db: Database;
  #statements: ReturnType<typeof prepare> | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  get #sql(): ReturnType<typeof prepare> {
    this.#statements ??= prepare(this.#db);
    return this.#statements;
  }

  copiesOf({ kind, sourceId }: SourceName): Copy[] {
    const rows = this.#sql.copies.all({ kind, sourceId });
    return rows.map((row) => ({ ...row, taken: JSON.parse(row.taken), sourceTail: JSON.parse(row.sourceTail) }));
  }

  begin(id: string, { kind, sourceId }: SourceName, path: string): void {
    this.#sql.save.run({ id, kind, sourceId, path, generation: 0, taken: null, sourceTail: null, progress: null });
  }

  finish({ taken, sourceTail, progress, ...row }: Taken): void {
    const json = { taken: JSON.stringify(taken), sourceTail: JSON.stringify(sourceTail) };
    this.#sql.save.run({ ...row, ...json, progress: progress ? JSON.stringify(progress) : null });
  }

  progressOf({ kind, sourceId }: SourceName): Earlier | undefined {
    const row = this.#sql.progress.get({ kind, sourceId });
    return row && { ...row, progress: JSON.parse(row.progress) };
  }

  /** The source's id of the session that was read from a file, if it has only ever held one. */
  sourceIdAt(path: string): string | undefined {
    // SQLite would open a temporary table to drop the repeats, for each file of an import.
    const [id, another] = new Set(this.#sql.idsAt.all({ path }));
    return another ? undefined : id;
  }

  /** The id by which a session is known here, if its agent has gone on with it under this one. */
  firstIdOf({ kind, sourceId }: SourceName): string {
    return this.#sql.firstId.get({ kind, sourceId }) ?? sourceId;
  }

  /** An id that is a session of its own here already stays one. */
  noteReading(sessionId: string, { kind, sourceId }: SourceName, version: number, laterIds: string[]): void {
    this.#sql.setVersion.run(version, sessionId);
    for (const id of laterIds)
      if (!this.progressOf({ kind, sourceId: id })) this.#sql.addLaterId.run(kind, id, sourceId);
  }

  noteRewrite(sessionId: string, from: number, hasRemovedText: boolean): void {
    const before: Rewrites = JSON.parse(this.#sql.rewrites.get(sessionId) ?? '[]');
    this.#sql.setRewrites.run(JSON.stringify(withRewrite(before, from, hasRemovedText)), sessionId);
  }

  oweErasure(sessionId: string): void {
    this.#sql.setVersion.run(-1, sessionId);
  }

  owingErasure(): string[] {
    return this.#sql.owingErasure.all();
  }

  /** The sessions that an earlier version of the source's reader wrote. */
  outdatedOf({ kind, readerVersion }: SessionSource): Outdated[] {
    return this.#sql.outdatedOf.all(kind, readerVersion);
  }

  outdatedAs(sessionId: string, sources: SessionSource[]): Outdated | undefined {
    const row = this.#sql.outdatedAs.get(sessionId);
    return sources.some(({ kind, readerVersion }) => kind === row?.kind && row.version < readerVersion)
      ? row
      : undefined;
  }

  /** The source's own id, unless another session has that. */
  sessionIdFor(name: SourceName): string {
    const kind = name.kind;
    const sourceId = this.firstIdOf(name);
    const taken = this.#sql.progress.get({ kind, sourceId })?.id;
    return taken ?? (this.#sql.isOthers.get({ kind, sourceId }) ? `${kind}-${sourceId}` : sourceId);
  }

  pathOf(sessionId: string): string | undefined {
    return this.#sql.pathOf.get(sessionId);
  }

  /** The log that it was last read from, and the ids under which its agent has known it. */
  placeOf(sessionId: string): { path: string; sourceIds: string[] } | undefined {
    const [path, ...ids] = this.#sql.placeOf.get(sessionId) ?? [];
    return path ? { path, sourceIds: ids.flatMap((id) => id ?? []) } : undefined;
  }

  sessionFor(name: SourceName): string | undefined {
    return this.#sql.sessionFor.get({ kind: name.kind, sourceId: this.firstIdOf(name) });
  }

  /** Every file in which the session has been found. */
  filesOf(sessionId: string): string[] {
    return this.#sql.filesOf.all(sessionId);
  }

  sentPrompt(sessionId: string): string | null {
    return this.#sql.sentPrompt.get(sessionId) ?? null;
  }

  setSentPrompt(sessionId: string, text: string | null): void {
    this.#sql.setSentPrompt.run(text, sessionId);
  }

  /** `from` is a folder's path, with its separator at the end. */
  countBelow(from: string): number {
    return this.#sql.countBelow.get({ from }) ?? 0;
  }

  /** Records what the source says, and gives whether it has archived the session since it was last read. */
  noteArchived(sessionId: string, archived: boolean): boolean {
    const before = this.#sql.wasArchived.get(sessionId);
    if (before !== Number(archived)) this.#sql.setArchived.run(Number(archived), sessionId);
    return archived && before === 0;
  }

  /** By path. They come as one value, since fetching a row costs more than listing its file. */
  settledFiles(paths: string[]): Map<string, SettledFile> {
    const files: SettledFile[] = JSON.parse(this.#sql.settled.get(JSON.stringify(paths)) as string);
    return new Map(files.map((file) => [file[0], file]));
  }

  settle(path: string, fingerprint: string, sessionId: string | null): void {
    this.#sql.settle.run(path, fingerprint, sessionId);
  }

  unfinishedIds(): string[] {
    return this.#sql.unfinished.all();
  }

  markDeleted(sessionId: string): void {
    this.#sql.markDeleted.run(sessionId);
  }

  /** For one that was never here, and is to stay out as if it had been deleted. */
  leaveOut({ kind, sourceId }: SourceName): void {
    this.#sql.leaveOut.run({ kind, sourceId });
  }

  wasDeleted({ kind, sourceId }: SourceName): boolean {
    return this.#sql.wasDeleted.get({ kind, sourceId }) !== undefined;
  }
}
