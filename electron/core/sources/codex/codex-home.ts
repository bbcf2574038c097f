import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ForeignDatabase } from '../../transcripts/database.ts';
import { JsonLines } from '../../transcripts/json-lines.ts';
import { asText } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';

const ROLLOUT = /^rollout-.*?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:_([0-9a-f-]{36}))?\.jsonl(\.zst)?$/i;
const DEEPEST_FOLDER = 4;

interface Rollout {
  path: string;
  name: string;
  threadId: string;
  /** The last id in its name, by which a later file inherits from it. */
  rolloutId: string;
}

function rolloutsBelow(folder: string, depth: number): Rollout[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    const [, threadId, rolloutId = threadId] = ROLLOUT.exec(name) ?? [];
    if (threadId && rolloutId) return { path, name: name.replace(/\.zst$/, ''), threadId, rolloutId };
    return depth > 0 && /^\d+$/.test(name) ? rolloutsBelow(path, depth - 1) : [];
  });
}

/** The folder that holds `sessions`, or else the file's own. */
export function rootOf(path: string): string {
  for (let folder = dirname(path), up = 0; up <= DEEPEST_FOLDER; folder = dirname(folder), up++)
    if (/^(archived_)?sessions$/.test(basename(folder))) return dirname(folder);
  return dirname(path);
}

/** What Codex keeps outside a session's file: its title, which file is its current one, and the files that it inherits. */
export class CodexHome {
  readonly titles = new Map<string, string>();
  readonly #currentNames = new Map<string, string>();
  readonly #byThread: Map<string, Rollout[]>;

  constructor(root: string) {
    const found = [
      ...rolloutsBelow(root, 0),
      ...['sessions', 'archived_sessions'].flatMap((name) => rolloutsBelow(join(root, name), DEEPEST_FOLDER)),
    ];
    // The newest first, and a plain file before its packed sibling.
    found.sort((left, right) => right.name.localeCompare(left.name) || left.path.length - right.path.length);
    this.#byThread = Map.groupBy(found, ({ threadId }) => threadId);
    for (const read of [this.#readIndex, this.#readDatabase]) {
      try {
        read.call(this, root);
      } catch {
        // Either may be missing or of another version, which costs only titles.
      }
    }
  }

  /** Whether a later file has taken over from this one. */
  isSuperseded(path: string): boolean {
    const threadId = ROLLOUT.exec(basename(path))?.[1] ?? '';
    const files = this.#byThread.get(threadId) ?? [];
    const current = files.find(({ name }) => name === this.#currentNames.get(threadId)) ?? files[0];
    return current !== undefined && basename(current.path) !== basename(path);
  }

  pathOf(rolloutId: string): string | undefined {
    for (const files of this.#byThread.values()) {
      const file = files.find((candidate) => candidate.rolloutId === rolloutId);
      if (file) return file.path;
    }
    return undefined;
  }

  #readIndex(root: string): void {
    if (!existsSync(join(root, 'session_index.jsonl'))) return;
    using lines = new JsonLines(join(root, 'session_index.jsonl'));
    for (const { record } of lines)
      if (asText(record.thread_name)) this.titles.set(asText(record.id), asText(record.thread_name));
  }

  #readDatabase(root: string): void {
    const versions = namesIn(root).flatMap((name) => /^state_(\d+)\.sqlite$/.exec(name)?.[1] ?? []);
    if (versions.length === 0) return;
    using db = new ForeignDatabase(join(root, `state_${Math.max(...versions.map(Number))}.sqlite`));
    const hasNames = db.rows("SELECT 1 FROM pragma_table_info('threads') WHERE name = 'name'").length > 0;
    for (const row of db.rows(`SELECT id, rollout_path, ${hasNames ? 'name' : 'NULL AS name'} FROM threads`)) {
      if (asText(row.name)) this.titles.set(asText(row.id), asText(row.name));
      this.#currentNames.set(asText(row.id), asText(row.rollout_path).replace(/^.*[\\/]|\.zst$/g, ''));
    }
  }
}
