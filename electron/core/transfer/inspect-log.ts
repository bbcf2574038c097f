import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DogearError } from '../../../shared/errors.ts';
import { unreadable } from '../file-errors.ts';
import { JsonlBackend } from '../persistence/backends/jsonl/jsonl-backend.ts';
import { LogFileReader } from '../persistence/backends/jsonl/log-file-reader.ts';
import { type LogLayout, SessionsFolder, singleFile } from '../persistence/backends/jsonl/sessions-folder.ts';
import { type LogView, PersistenceCoordinator } from '../persistence/coordinator.ts';

function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch (error) {
    throw unreadable(path, error);
  }
}

function locate(path: string, sessionId: string | undefined): { layout: LogLayout; id: string } {
  if (!isFolder(path)) {
    using reader = new LogFileReader(path);
    return { layout: singleFile(path), id: sessionId ?? reader.header.id };
  }
  if (sessionId === undefined) {
    const message = `${path} is a folder, not a log file. Name a file in it, or one of its sessions with --session.`;
    throw new DogearError('file/unreadable', message);
  }
  const inHome = join(path, 'sessions');
  return { layout: new SessionsFolder(isFolder(inHome) ? inHome : path), id: sessionId };
}

/** Reads a log file, or one session of a dsh sessions folder, where it lies. Writes nothing. */
export function inspectLog(path: string, options: { session?: string; from?: number }): LogView {
  const { layout, id } = locate(path, options.session);
  const logs = new PersistenceCoordinator(new JsonlBackend(layout));
  return options.from === undefined ? logs.inspect(id) : logs.readFrom(id, options.from);
}
