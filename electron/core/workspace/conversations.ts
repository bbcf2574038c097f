import { randomUUID } from 'node:crypto';
import { typedTextIn } from '../../../shared/session/content.ts';
import {
  type EventDraft,
  type Message,
  numberDrafts,
  type SessionEvent,
  type SessionHeader,
} from '../../../shared/session/events.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { excerpt } from '../../../shared/text.ts';
import type { Clock } from '../clock.ts';
import type { NoticeBoard } from '../notice-board.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Transaction } from '../queue.ts';
import type { SessionRows } from './session-rows.ts';

export function previewOf(event: SessionEvent): string {
  return excerpt(typedTextIn(event), 80);
}

function titleEvent(title: string): EventDraft {
  return { type: 'session/title', data: { title, messageSeqs: [], source: { kind: 'user' } } };
}

/** Writes to sessions, keeping the log and the list's row in step. */
export class Conversations {
  readonly #rows: SessionRows;
  readonly #logs: PersistenceCoordinator;
  readonly #notices: NoticeBoard;
  readonly #clock: Clock;

  constructor(rows: SessionRows, logs: PersistenceCoordinator, notices: NoticeBoard, clock: Clock) {
    this.#rows = rows;
    this.#logs = logs;
    this.#notices = notices;
    this.#clock = clock;
  }

  create(transaction: Transaction, title: string): SessionSummary {
    const now = this.#clock.now();
    const header: SessionHeader = { version: 0, id: `session-${randomUUID()}`, createdAt: now, delegationDepth: 0 };
    this.#logs.create(header, numberDrafts([titleEvent(title)], 0, now));
    return this.#rows.insert(transaction, header, { title, preview: '', updatedAt: now });
  }

  rename(transaction: Transaction, sessionId: string, title: string): SessionSummary {
    const row = this.#rows.requireOpen(sessionId);
    this.#append(transaction, sessionId, titleEvent(title));
    return this.#rows.save(transaction, { ...row, title });
  }

  addNote(transaction: Transaction, sessionId: string, text: string): string {
    const id = randomUUID();
    this.post(transaction, sessionId, {
      id,
      role: 'user',
      content: [{ type: 'text', text }],
      source: { kind: 'user' },
    });
    return id;
  }

  /** Appends one message. One that the user did not type leaves the session unread. */
  post(transaction: Transaction, sessionId: string, message: Message): SessionEvent {
    const row = this.#rows.requireOpen(sessionId);
    const event = this.#append(transaction, sessionId, { type: 'user/message', data: message, surfaceOp: 'append' });
    this.#rows.save(transaction, {
      ...row,
      updatedAt: event.time,
      preview: row.preview || previewOf(event),
      unread: message.source.kind === 'user' ? row.unread : 1,
    });
    return event;
  }

  markRead(transaction: Transaction, sessionId: string): SessionSummary {
    return this.#rows.save(transaction, { ...this.#rows.require(sessionId), unread: 0 });
  }

  #append(transaction: Transaction, sessionId: string, draft: EventDraft): SessionEvent {
    const [event] = this.#logs.appendAtRest(sessionId, [draft], this.#clock.now());
    transaction.afterCommit(() => this.#notices.publish({ type: 'log.appended', sessionId }));
    return event as SessionEvent;
  }
}
