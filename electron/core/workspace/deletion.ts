import type { Database } from 'better-sqlite3';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { displayTitle } from '../../../shared/session/summary.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue } from '../base/queue.ts';

import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { SessionRows } from './session-rows.ts';
import type { WorkspaceEvents } from './workspace-events.ts';

interface Dependencies {
  db: Database;
  queue: ChangeQueue;
  notices: NoticeBoard;

  logs: PersistenceCoordinator;
  sessions: SessionRows;
  workspaceEvents: WorkspaceEvents;
}

/** Only archived sessions, so that nothing is deleted without having passed the archive's admission. */
export function deleteForGood(dependencies: Dependencies, sessionIds: string[]): Promise<{ deleted: string[] }> {
  const { db, queue, notices, logs, sessions, workspaceEvents } = dependencies;
  const deleted = [...new Set(sessionIds)];
  const requireArchived = (id: string): number => {
    const [row, archived] = [sessions.require(id), sessions.archivedAncestor(id)];
    if (archived && !logs.isRunning(id)) return archived.archivedAt as number;
    throw new DogearError(
      'workspace/session-open',
      worded('sessions.archiveBeforeDeleting', { title: displayTitle(row) }),
    );
  };
  const untold: string[] = [];
  const tell = (): void => notices.publish({ type: 'sessions.deleted', sessionIds: untold.splice(0) });
  return queue.inTurns(function* (transaction) {
    for (const [index, id] of deleted.entries()) {
      if (index > 0) yield;
      requireArchived(id);
    }
    for (const [index, id] of deleted.entries()) {
      if (index > 0) yield;
      const archivedAt = requireArchived(id);
      // Sessions that it delegated get archive marks of their own, or they would reappear in the list.
      for (const row of sessions.delegatedBy(id)) sessions.save(transaction, { ...row, archivedAt });
      workspaceEvents.deleting(transaction, id);
      db.prepare('DELETE FROM sessions WHERE id = ?').run(id);
      logs.discard(id);
      // In a microtask, so that it follows the `sessions.changed` notice of this commit.
      transaction.afterCommit(() => untold.push(id) === 1 && queueMicrotask(() => queueMicrotask(tell)));
    }
    return { deleted };
  });
}
