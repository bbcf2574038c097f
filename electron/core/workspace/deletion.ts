import type { Database } from 'better-sqlite3';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { SessionRows } from './session-rows.ts';
import { titleOf } from './session-rows.ts';
import type { WorkspaceEvents } from './workspace-events.ts';

interface Dependencies {
  db: Database;
  queue: ChangeQueue;
  notices: NoticeBoard;

  logs: PersistenceCoordinator;
  sessions: SessionRows;
  workspaceEvents: WorkspaceEvents;
}

/** Deletes sessions for good. A subagent goes with its parent. */
export class Deletion {
  readonly #deps: Dependencies;
  readonly #untold: string[] = [];

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
  }

  /** Only archived sessions, so that nothing is deleted without having passed the archive's admission. Adds to `deleted` as it commits. */
  deleteArchived(sessionIds: string[], deleted: Set<string>): Promise<void> {
    const { queue, logs, sessions } = this.#deps;
    const erasableWith = (id: string): string[] => {
      sessions.require(id);
      const family = sessions.withSubagents(id);
      const busy = sessions.archivedAncestor(id) ? family.find((member) => logs.isRunning(member)) : id;
      if (busy === undefined) return family;
      const title = titleOf(sessions.require(busy));
      throw new DogearError('workspace/session-open', worded('sessions.archiveBeforeDeleting', { title }));
    };
    const erase = (transaction: Transaction, id: string): void => {
      this.erase(transaction, id);
      transaction.afterCommit(() => deleted.add(id));
    };
    const left = sessionIds.filter((id) => !deleted.has(id));
    return queue.inTurns(function* (transaction) {
      for (const [index, id] of left.entries()) {
        if (index > 0) yield;
        erasableWith(id);
      }
      for (const [index, id] of left.entries()) {
        if (index > 0) yield;
        // It may have gone with its parent.
        for (const member of sessions.find(id) ? erasableWith(id) : []) erase(transaction, member);
      }
    });
  }

  /** One session, with no check. */
  erase(transaction: Transaction, id: string): void {
    const { db, notices, logs, workspaceEvents } = this.#deps;
    workspaceEvents.deleting(transaction, id);
    db.prepare('DELETE FROM sessions WHERE id = ?').run(id);
    db.prepare('INSERT OR IGNORE INTO deleted_sessions VALUES (?)').run(id);
    logs.discard(id);
    const tell = (): void => notices.publish({ type: 'sessions.deleted', sessionIds: this.#untold.splice(0) });
    // In a microtask, so that it follows the `sessions.changed` notice of this commit.
    transaction.afterCommit(() => this.#untold.push(id) === 1 && queueMicrotask(() => queueMicrotask(tell)));
  }
}
