import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DogearError } from '../../../../shared/errors.ts';
import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import type { Wording } from '../../../../shared/locales/wording.ts';
import { type Words, worded } from '../../../../shared/locales/wording.ts';
import { stringAt } from '../../../../shared/session/content.ts';
import { unreadable } from '../../base/file-errors.ts';
import { refuseOwnFile } from '../../base/own-files.ts';
import { enclosingSessionsFolder } from '../../persistence/backends/jsonl/sessions-folder.ts';

const LARGEST_STORAGE_BYTES = 64 * 1024 * 1024;

/** Where the pins, reminders and images that go with a log or a SQLite file would be. */
export function homeOf(path: string): string {
  return dirname(enclosingSessionsFolder(path)?.place ?? path);
}

/** Where dsh has this store, it no longer writes to the logs in that sessions folder. Its schema is not published. */
export const NEWER_STORE = join('.segments', 'sessions.sqlite');

export function whyStale(logPath: string): Wording | undefined {
  const folder = enclosingSessionsFolder(logPath)?.place;
  const path = folder && join(folder, NEWER_STORE);
  return path && existsSync(path) ? worded('sources.dshNewerStore', { path }) : undefined;
}

export function storagePath(home: string, unit: 'workspace' | 'schedule'): string {
  return join(home, 'storages', `${unit}.json`);
}

export function readStorage(home: string, unit: 'workspace' | 'schedule'): JsonObject {
  const path = storagePath(home, unit);
  if (!existsSync(path)) return {};
  const refuse = (cause: Words): never => {
    throw new DogearError('file/unreadable', worded('files.cannotRead', { place: path, cause }));
  };
  let storage: unknown;
  try {
    if (statSync(path).size > LARGEST_STORAGE_BYTES) refuse('it is larger than the limit of 64 MiB');
    refuseOwnFile(path);
    const bytes = readFileSync(path);
    storage = JSON.parse(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw unreadable(path, error);
    refuse(worded('logs.notJson', { said: error.message }));
  }
  return isObject(storage) && pick(storage, 'unit', 'name') === unit
    ? storage
    : refuse(worded('logs.notDshsFile', { unit }));
}

/** dsh's id of the session that a task of schedule.json runs in. One that starts a new session each time has none. */
export function sessionOfTask(task: unknown): string | undefined {
  return stringAt(task, 'sessionId') || stringAt(task, 'target', 'sessionId') || undefined;
}

export interface Marks {
  archived: Set<unknown>;
  /** Latest pin first. */
  pinned: unknown[];
}

export function marksIn(workspace: JsonObject): Marks {
  const list = (name: string): unknown[] => {
    const ids = pick(workspace, 'global', name);
    return Array.isArray(ids) ? ids : [];
  };
  return { archived: new Set(list('archivedSessionIds')), pinned: list('pinnedSessionIds') };
}
