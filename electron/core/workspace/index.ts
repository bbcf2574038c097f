import type { Database } from 'better-sqlite3';
import type { workspaceCalls } from '../../../shared/api/workspace-calls.ts';
import type { CopiesLeft } from '../../../shared/transfer.ts';
import type { Clock } from '../base/clock.ts';
import type { Feature } from '../base/feature.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue } from '../base/queue.ts';
import type { SettingsStore } from '../base/settings.ts';
import { resultOf, runInline, type Task } from '../base/threads.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Journal } from '../persistence/journal.ts';
import { FreeSpace } from '../store/free-space.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { Archive } from './archive.ts';
import { Attachments } from './attachments.ts';
import { Conversations } from './conversations.ts';
import { Deletion } from './deletion.ts';
import { Drafts } from './drafts.ts';
import { Lists } from './lists.ts';
import { Messages } from './messages.ts';
import { Places } from './places.ts';
import { lastTurn, transcriptAfter, transcriptBefore, transcriptFrom } from './reading.ts';
import { SessionRows, summarize } from './session-rows.ts';
import { findWordsTask, readAsTextTask, readContentsTask, readNotesTask, readOutlineTask } from './tasks.ts';
import { Versions } from './versions.ts';
import type { WholeLog } from './whole-log.ts';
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
  settings: SettingsStore;
  /** Erases what is kept of deleted sessions outside the store. */
  afterDeleting(sessionIds: string[]): Promise<CopiesLeft>;
  /** Throws away what can be made again, so that a deletion has room on a full disk. */
  makeRoom(): Promise<void>;
}

export interface Workspace extends Feature<typeof workspaceCalls> {
  deletion: Deletion;
  sessions: SessionRows;
  conversations: Conversations;
  lists: Lists;
  messages: Messages;
  versions: Versions;
  attachments: Attachments;
  archive: Archive;
  workspaceEvents: WorkspaceEvents;
  /** Takes what has been overwritten off the disk. */
  releaseFreeSpace(): Promise<void>;
}

export function openWorkspace(dependencies: Dependencies): Workspace {
  const { db, clock, queue, notices, logs, journal, afterDeleting, makeRoom } = dependencies;
  const workspaceEvents = new WorkspaceEvents();
  const sessions = new SessionRows(db, notices);
  const attachments = new Attachments(db);
  const conversations = new Conversations({ sessions, logs, journal, attachments, workspaceEvents, clock });
  const lists = new Lists(sessions, conversations, new Places(dependencies.settings));
  const messages = new Messages({ queue, logs, journal, sessions, conversations });
  const archive = new Archive(queue, sessions, workspaceEvents, clock);
  const freeSpace = new FreeSpace(db, queue, clock);
  const deletion = new Deletion({ db, queue, notices, logs, sessions, workspaceEvents });
  const drafts = new Drafts(db);

  /** For what has to read a whole log. */
  const readWhole = <Args, Value>(
    task: Task<Args & WholeLog, Value>,
    args: Args & { sessionId: string },
  ): Promise<NonNullable<Value>> => {
    const { id } = sessions.require(args.sessionId);
    const run = logs.extent(id).length > MOST_EVENTS_READ_INLINE ? runOnStore : runInline;
    return resultOf(run(task, { ...args, storePath: db.name, isRunning: logs.hasLiveTurn(id) }));
  };

  return {
    sessions,
    conversations,
    lists,
    messages,
    versions: new Versions(logs, messages),
    attachments,
    archive,
    workspaceEvents,
    deletion,
    releaseFreeSpace: () => freeSpace.release(),
    handlers: {
      'session.locate': (request) => messages.locate(request),
      'draft.list': () => drafts.all(),
      'draft.save': ({ name, sessionId, text }) => queue.change(() => drafts.save(name, sessionId, text)),
      'session.list': ({ archived }) => sessions.list(archived),
      'session.page': ({ after, limit }) => sessions.page(after, limit),
      'session.matching': ({ words, most }) => sessions.matching(words, most),
      'session.create': ({ title, layout }) =>
        queue.change((transaction) =>
          layout ? lists.create(transaction, title, layout) : conversations.create(transaction, title),
        ),
      'session.inbox': () => queue.change((transaction) => summarize(lists.inbox(transaction))),
      'session.setLayout': ({ sessionId, layout }) =>
        queue.change((transaction) => lists.setLayout(transaction, sessionId, layout)),
      'session.place': ({ sessionId, above, below }) =>
        queue.change((transaction) => lists.place(transaction, sessionId, above, below)),
      'session.notes': (request) => readWhole(readNotesTask, request),

      'session.rename': ({ sessionId, title }) =>
        queue.change((transaction) => conversations.rename(transaction, sessionId, title)),
      'session.show': async ({ sessionId }) => ({
        ...summarize(sessions.require(sessionId)),
        ...(await readWhole(readContentsTask, { sessionId })),
      }),
      'session.find': (request) => readWhole(findWordsTask, request),
      'session.asText': (request) => readWhole(readAsTextTask, request),
      'session.outline': (request) => readWhole(readOutlineTask, request),
      'session.image': ({ sessionId, id }) => {
        const picture = attachments.picture(sessionId, id);
        return picture ? `data:${picture.mediaType};base64,${picture.base64}` : null;
      },
      'session.messageIds': ({ places }) => places.map(({ sessionId, seq }) => messages.at(sessionId, seq)?.id ?? null),
      'note.edit': (request) => messages.editNote(request),
      'note.setPicture': (request) => messages.setPicture(request),
      'note.delete': (request) => messages.removeNote(request),
      'note.undelete': (request) => messages.bringBackNote(request),
      'session.lastTurn': ({ sessionId }) => lastTurn(logs, sessions.require(sessionId).id),
      'session.transcriptBefore': ({ sessionId, before }) =>
        transcriptBefore(logs, sessions.require(sessionId).id, before),
      'session.transcriptFrom': ({ sessionId, from }) => transcriptFrom(logs, sessions.require(sessionId).id, from),
      'session.transcriptAfter': ({ sessionId, from }) => transcriptAfter(logs, sessions.require(sessionId).id, from),
      'session.addNote': ({ sessionId, text, attachments: files }) =>
        queue.change((transaction) => ({
          sessionId,
          messageId: conversations.addNote(transaction, sessionId, text, files),
        })),
      'session.setPinned': ({ sessionIds, pinned }) =>
        queue.forEach(sessionIds, (transaction, id) => conversations.setPinned(transaction, id, pinned)),
      'session.setProject': ({ sessionIds, project }) =>
        queue.forEach(sessionIds, (transaction, id) => sessions.moveToProject(transaction, id, project)),
      'session.markRead': ({ sessionId }) =>
        queue.change((transaction) => conversations.markRead(transaction, sessionId)),
      'workspace.archive': ({ sessionIds, stop }) => archive.archive(sessionIds, stop),
      'workspace.restore': ({ sessionIds, withStopped = false, by }) =>
        archive.restore(sessionIds, withStopped, by === undefined),
      'workspace.delete': async ({ sessionIds }) => {
        const deleted = new Set<string>();
        await freeSpace.evenIfFull(() => deletion.deleteArchived([...new Set(sessionIds)], deleted), makeRoom);
        await freeSpace.release();
        return { deleted: [...deleted], ...(await afterDeleting([...deleted])) };
      },
    },
    recover: async () => freeSpace.keepReserve(),
    start: () => void freeSpace.finishRelease(),
    stop: () => freeSpace.stop(),
  };
}
