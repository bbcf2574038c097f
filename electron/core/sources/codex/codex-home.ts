import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ForeignDatabase } from '../../transcripts/database.ts';
import { recordsOf } from '../../transcripts/json-lines.ts';
import { asText, asTime } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';

const ROLLOUT = /^rollout-.*?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:_([0-9a-f-]{36}))?\.jsonl(\.zst)?$/i;
const DEEPEST_FOLDER = 4;
/** Codex writes its database at every turn. While it does, only so many of the threads that it wrote last are looked at. */
const LATEST_THREADS = 20;

/** `rolloutId` is the last id in a file's name, by which a later file inherits from it. */
export function idsIn(name: string): { threadId: string; rolloutId: string } | undefined {
  const [, threadId, rolloutId = threadId] = ROLLOUT.exec(name) ?? [];
  return threadId && rolloutId ? { threadId, rolloutId } : undefined;
}

function rolloutsBelow(folder: string, depth: number): string[] {
  return namesIn(folder).flatMap((name) => {
    if (ROLLOUT.test(name)) return join(folder, name);
    return depth > 0 && /^\d+$/.test(name) ? rolloutsBelow(join(folder, name), depth - 1) : [];
  });
}

/** The folder that holds `sessions`, or else the file's own. */
export function rootOf(path: string): string {
  for (let folder = dirname(path), up = 0; up <= DEEPEST_FOLDER; folder = dirname(folder), up++)
    if (/^(archived_)?sessions$/.test(basename(folder))) return dirname(folder);
  return dirname(path);
}

/** `current` is the name of the file that a reverted thread goes on in. */
export type Facts = { title?: string; titledAt?: number | undefined; current?: string };

/** What Codex keeps outside a session's file. Each part is read when it is first needed. */
export class CodexHome {
  readonly #root: string;
  #indexed: Map<string, Facts> | undefined;
  #threads: Map<string, Facts> | undefined;
  #paths: Map<string | undefined, string> | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  factsOf(id: string): Facts {
    this.#threads ??= this.#readDatabase('');
    return { ...this.#titles().get(id), ...this.#threads.get(id) };
  }

  all(): [id: string, facts: Facts][] {
    this.#threads ??= this.#readDatabase('');
    return [...new Set([...this.#titles().keys(), ...this.#threads.keys()])].map((id) => [id, this.factsOf(id)]);
  }

  latest(): [id: string, facts: Facts][] {
    return [...this.#readDatabase(`ORDER BY updated_at DESC LIMIT ${LATEST_THREADS}`)];
  }

  /** A plain file comes before its packed sibling. */
  pathOf(rolloutId: string): string | undefined {
    this.#paths ??= new Map(
      [
        ...rolloutsBelow(this.#root, 0),
        ...['sessions', 'archived_sessions'].flatMap((name) => rolloutsBelow(join(this.#root, name), DEEPEST_FOLDER)),
      ]
        .sort((left, right) => Number(right.endsWith('.zst')) - Number(left.endsWith('.zst')))
        .map((path) => [idsIn(basename(path))?.rolloutId, path]),
    );
    return this.#paths.get(rolloutId);
  }

  // Either may be missing or of another version, which costs only titles.

  #titles(): Map<string, Facts> {
    if (this.#indexed) return this.#indexed;
    this.#indexed = new Map();
    const path = join(this.#root, 'session_index.jsonl');
    try {
      for (const { id, thread_name: name, updated_at: at } of existsSync(path) ? recordsOf(path) : [])
        if (asText(name)) this.#indexed.set(asText(id), { title: asText(name), titledAt: asTime(at) });
    } catch {}
    return this.#indexed;
  }

  #readDatabase(which: string): Map<string, Facts> {
    const versions = namesIn(this.#root).flatMap((name) => /^state_(\d+)\.sqlite$/.exec(name)?.[1] ?? []);
    if (versions.length === 0) return new Map();
    try {
      using db = new ForeignDatabase(join(this.#root, `state_${Math.max(...versions.map(Number))}.sqlite`));
      const has = (column: string): boolean =>
        db.rows("SELECT 1 FROM pragma_table_info('threads') WHERE name = ?", column).length > 0;
      const sql = `SELECT id, rollout_path, ${has('name') ? 'name' : 'NULL AS name'} FROM threads ${has('updated_at') ? which : ''}`;
      return new Map(
        db.rows(sql).map((row) => {
          const current = asText(row.rollout_path).replace(/^.*[\\/]|\.zst$/g, '');
          return [asText(row.id), { ...(asText(row.name) && { title: asText(row.name) }), current }];
        }),
      );
    } catch {
      return new Map();
    }
  }
}
