import type { Database } from 'better-sqlite3';
import type { workspaceCalls } from '../../../shared/api/workspace-calls.ts';
import { fold } from '../../../shared/search.ts';
import { displayTitle, type SessionDetail } from '../../../shared/session/summary.ts';
import type { Clock } from '../base/clock.ts';
import type { Feature } from '../base/feature.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue } from '../base/queue.ts';
import { resultOf } from '../base/threads.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Journal } from '../persistence/journal.ts';
import { FreeSpace } from '../store/free-space.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { Archive } from './archive.ts';
import { Conversations } from './conversations.ts';
import { deleteForGood } from './deletion.ts';
import { lastTurn, transcriptBefore, transcriptFrom } from './reading.ts';
import { sessionContents } from './session-contents.ts';
import { SessionRows, summarize } from './session-rows.ts';
import { readContentsTask } from './tasks.ts';
import { WorkspaceEvents } from './workspace-events.ts';

/** A log this short is read sooner than a thread starts. */
const MOST_EVENTS_READ_INLINE = 1000;

interface Dependencies {
  db: Database;
  clock: Clock;
  queue: ChangeQueue;
  notices: NoticeBoard;
  logs: PersistenceCoordinator;
  journal: Journal;
  /** Erases what is kept of deleted sessions outside the store. */
  afterDeleting(): Promise<void>;
}

interface Workspace extends Feature<typeof workspaceCalls> {
  sessions: SessionRows;
  conversations: Conversations;
  archive: Archive;
  workspaceEvents: WorkspaceEvents;
}

export function openWorkspace({ db, clock, queue, notices, logs, journal, afterDeleting }: Dependencies): Workspace {
  const workspaceEvents = new WorkspaceEvents();
  const sessions = new SessionRows(db, notices);
  const conversations = new Conversations({ sessions, logs, journal, workspaceEvents, clock });
  const archive = new Archive(queue, sessions, workspaceEvents, clock);
  const freeSpace = new FreeSpace(db, queue, clock);

  const show = async (sessionId: string): Promise<SessionDetail> => {
    const summary = summarize(sessions.require(sessionId));
    const request = { storePath: db.name, sessionId, isRunning: logs.hasLiveTurn(sessionId) };
    const contents =
      logs.extent(sessionId).length > MOST_EVENTS_READ_INLINE
        ? await resultOf(runOnStore(readContentsTask, request))
        : sessionContents(logs, request);
    return { ...summary, ...contents };
  };

  return {
    sessions,
    conversations,
    archive,
    workspaceEvents,
    handlers: {
      'session.list': ({ archived }) => sessions.list(archived),
      'session.page': ({ after, limit }) => sessions.page(after, limit),
      'session.matching': ({ words, most }) =>
        sessions
          .list(false)
          .filter((session) => !session.delegated && fold(displayTitle(session)).includes(fold(words)))
          .slice(0, most),
      'session.create': ({ title }) => queue.change((transaction) => conversations.create(transaction, title)),
      'session.findOrCreate': ({ title }) =>
        queue.change((transaction) => conversations.findOrCreate(transaction, title)),
      'session.rename': ({ sessionId, title }) =>
        queue.change((transaction) => conversations.rename(transaction, sessionId, title)),
      'session.show': ({ sessionId }) => show(sessionId),
      'session.lastTurn': ({ sessionId }) => lastTurn(logs, sessions.require(sessionId).id),
      'session.transcriptBefore': ({ sessionId, before }) =>
        transcriptBefore(logs, sessions.require(sessionId).id, before),
      'session.transcriptFrom': ({ sessionId, from }) => transcriptFrom(logs, sessions.require(sessionId).id, from),
      'session.addNote': ({ sessionId, text }) =>
        queue.change((transaction) => ({ sessionId, messageId: conversations.addNote(transaction, sessionId, text) })),
      'session.setPinned': ({ sessionIds, pinned }) =>
        queue.change((transaction) => sessionIds.map((id) => conversations.setPinned(transaction, id, pinned))),
      'session.setProject': ({ sessionIds, project }) =>
        queue.change((transaction) =>
          sessionIds.map((id) => sessions.save(transaction, { ...sessions.require(id), project })),
        ),
      'session.markRead': ({ sessionId }) =>
        queue.change((transaction) => conversations.markRead(transaction, sessionId)),
      'workspace.archive': ({ sessionIds, stop }) => archive.archive(sessionIds, stop),
      'workspace.restore': ({ sessionIds, withStopped = false, by }) =>
        archive.restore(sessionIds, withStopped, by === undefined),
      'workspace.delete': async ({ sessionIds }) => {
        const deleted = await deleteForGood({ db, queue, notices, logs, sessions, workspaceEvents }, sessionIds);
        await afterDeleting();
        await freeSpace.release();
        return deleted;
      },
    },
    start: () => void freeSpace.emptyJournal(),
    stop: () => freeSpace.stop(),
  };
}
