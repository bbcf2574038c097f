import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { JsonlBackend } from '../../electron/core/persistence/backends/jsonl/jsonl-backend.ts';
import { SessionsFolder } from '../../electron/core/persistence/backends/jsonl/sessions-folder.ts';
import { MemoryBackend } from '../../electron/core/persistence/backends/memory.ts';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { openStore, storePath } from '../../electron/core/store/open-store.ts';
import { tempDir } from '../support/temp.ts';

// Each gives `open`, which is a fresh backend on the same storage, and `raw`, which is what is stored.

function memory() {
  const backend = new MemoryBackend();
  return { open: () => backend, raw: () => (backend.read('s1')?.events ?? []).map((e) => JSON.stringify(e)).join('') };
}

function files(encoding) {
  const folder = new SessionsFolder(tempDir());
  return {
    open: () => new JsonlBackend(folder, encoding),
    raw: () => folder.candidatesFor('s1').reduce((all, path) => all + readFileSync(path, 'latin1'), ''),
  };
}

export function sqlite() {
  const db = openStore(storePath(tempDir()));
  onTestFinished(() => db.close());
  const blocks = db.prepare('SELECT first_seq, checksum, hex(body) FROM log_blocks ORDER BY first_seq').raw();
  return { db, open: () => new SqliteBackend(db), raw: () => blocks.all().join('') };
}

export const BACKENDS = [
  ['in memory', memory],
  ['plain JSONL', () => files('plain')],
  ['zstd JSONL', () => files('zstd')],
  ['SQLite', sqlite],
];
