import type { CoreCall, Handlers } from '../../shared/api/calls.ts';
import type { PersistenceCoordinator } from './persistence/coordinator.ts';
import type { ChangeQueue } from './queue.ts';
import type { Schedule } from './schedule/schedule.ts';
import type { Importer } from './transfer/importer.ts';
import type { Archive } from './workspace/archive.ts';
import type { Conversations } from './workspace/conversations.ts';
import { sessionDetail, transcriptBefore, transcriptFrom } from './workspace/reading.ts';
import type { SessionRows } from './workspace/session-rows.ts';

interface Parts {
  queue: ChangeQueue;
  logs: PersistenceCoordinator;
  sessions: SessionRows;
  conversations: Conversations;
  archive: Archive;
  schedule: Schedule;
  importer: Importer;
}

/** Which part answers which call. Arguments arrive checked. */
export function coreHandlers(parts: Parts): Handlers<CoreCall> {
  const { queue, logs, sessions, conversations, archive, importer } = parts;
  const { reminders } = parts.schedule;
  return {
    'session.list': ({ archived }) => sessions.list(archived),
    'session.create': ({ title }) => queue.change((transaction) => conversations.create(transaction, title)),
    'session.rename': ({ sessionId, title }) =>
      queue.change((transaction) => conversations.rename(transaction, sessionId, title)),
    'session.show': ({ sessionId }) => sessionDetail(logs, sessions.require(sessionId)),
    'session.transcriptBefore': ({ sessionId, before }) =>
      transcriptBefore(logs, sessions.require(sessionId).id, before),
    'session.transcriptFrom': ({ sessionId, from }) => transcriptFrom(logs, sessions.require(sessionId).id, from),
    'session.addNote': ({ sessionId, text }) =>
      queue.change((transaction) => ({ sessionId, messageId: conversations.addNote(transaction, sessionId, text) })),
    'session.markRead': ({ sessionId }) =>
      queue.change((transaction) => conversations.markRead(transaction, sessionId)),

    'workspace.archive': ({ sessionIds, stop }) => archive.archive(sessionIds, stop),
    'workspace.restore': ({ sessionIds, withStopped = false }) => archive.restore(sessionIds, withStopped),

    'reminder.preview': (request) => reminders.preview(request),
    'reminder.add': (request) => reminders.add(request),
    'reminder.update': (request) => reminders.update(request),
    'reminder.list': (filter) => reminders.list(filter),
    'reminder.listStopped': ({ sessionId }) => reminders.listStopped(sessionId),
    'reminder.delete': ({ id }) => reminders.delete(id),
    'reminder.undelete': ({ id }) => reminders.undelete(id),
    'reminder.history': ({ id }) => reminders.history(id),

    'import.run': ({ paths }) => importer.run(paths),
  };
}
