import type { Database } from 'better-sqlite3';
import { coreCalls, dispatch } from '../../shared/api/calls.ts';
import type { Api } from '../../shared/api/rpc.ts';
import type { Clock } from './clock.ts';
import { coreHandlers } from './handlers.ts';
import { NoticeBoard } from './notice-board.ts';
import { SqliteBackend } from './persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from './persistence/coordinator.ts';
import { ChangeQueue } from './queue.ts';
import { Schedule } from './schedule/schedule.ts';
import { SettingsStore } from './settings.ts';
import { openStore, storePath } from './store/open-store.ts';
import { explainStoreError } from './store/store-errors.ts';
import { Importer } from './transfer/importer.ts';
import { Archive } from './workspace/archive.ts';
import { Conversations } from './workspace/conversations.ts';
import { SessionRows } from './workspace/session-rows.ts';
import { WorkspaceEvents } from './workspace/workspace-events.ts';

export type Core = ReturnType<typeof assemble>;

/** Opens the store and puts the core together, with its timer off. The caller must own the data folder. */
export function openCore(dataDir: string, clock: Clock): Core {
  const db = openStore(storePath(dataDir));
  try {
    return assemble(db, clock);
  } catch (error) {
    db.close();
    throw explainStoreError(error, db.name);
  }
}

function assemble(db: Database, clock: Clock) {
  const notices = new NoticeBoard();
  const queue = new ChangeQueue(db);
  const backend = new SqliteBackend(db);
  const logs = new PersistenceCoordinator(backend);
  const sessions = new SessionRows(db, notices);
  const conversations = new Conversations(sessions, logs, notices, clock);
  const settings = new SettingsStore(db, notices);
  const workspaceEvents = new WorkspaceEvents();
  const archive = new Archive(queue, sessions, workspaceEvents, clock);
  const schedule = new Schedule(db, workspaceEvents, { clock, queue, notices, sessions, conversations, settings });
  const importer = new Importer({ db, queue, backend, logs, sessions });
  const admission = schedule.archiveAdmission();

  const parts = { queue, logs, sessions, conversations, archive, schedule, importer, settings };
  const handlers = coreHandlers(parts);
  const api: Api = {
    call: (name, args) =>
      dispatch(coreCalls, handlers, name, args).catch((error: unknown) => {
        throw explainStoreError(error, db.name);
      }),
    subscribe: (listener) => notices.subscribe(listener),
  };
  const close = async (): Promise<void> => {
    schedule.runtime.stop();
    await importer.close();
    await queue.drain();
    db.close();
  };
  return { ...parts, db, workspaceEvents, admission, api, close };
}
