import { randomUUID } from 'node:crypto';
import type { Attached } from '../../../shared/api/arguments.ts';
import { invalidArgument } from '../../../shared/api/refusal.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { titleFrom } from '../../../shared/quote.ts';
import { withText } from '../../../shared/session/attachments.ts';
import { PREVIEW_LENGTH } from '../../../shared/session/content.ts';
import {
  appendedMessage,
  type EventDraft,
  type Message,
  numberDrafts,
  type SessionEvent,
  type SessionHeader,
} from '../../../shared/session/events.ts';
import { wordsOfParts } from '../../../shared/session/part-text.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { partsOf } from '../../../shared/session/transcript.ts';
import { excerpt } from '../../../shared/text.ts';
import type { Clock } from '../base/clock.ts';
import type { Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Journal } from '../persistence/journal.ts';
import type { Attachments } from './attachments.ts';
import type { SessionRows } from './session-rows.ts';
import type { WorkspaceEvents } from './workspace-events.ts';

const AUTOMATIC_TITLE_LENGTH = 48;

function automaticTitle(text: string): string {
  return titleFrom(text, AUTOMATIC_TITLE_LENGTH);
}

interface Dependencies {
  sessions: SessionRows;
  logs: PersistenceCoordinator;
  journal: Journal;
  attachments: Attachments;
  workspaceEvents: WorkspaceEvents;
  clock: Clock;
}

export function typedMessage(text: string, asNote: boolean, attached: unknown[] = []): Message {
  const content = withText(attached, text);
  if (content.length === 0) throw invalidArgument(worded(asNote ? 'sessions.noteBlank' : 'sessions.messageBlank'));
  return { id: randomUUID(), role: 'user', content, source: { kind: 'user', ...(asNote && { note: true }) } };
}

function titleEvent(title: string, kind: 'user' | 'fallback' = 'user'): EventDraft {
  return { type: 'session/title', data: { title, messageSeqs: [], source: { kind } } };
}

/** Writes to sessions, keeping the log and the list's row in step. */
export class Conversations {
  readonly #deps: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
  }

  create(transaction: Transaction, title?: string): SessionSummary {
    const { clock, logs, sessions } = this.#deps;
    const now = clock.now();
    const header: SessionHeader = { version: 0, id: `session-${randomUUID()}`, createdAt: now, delegationDepth: 0 };
    // A log is stored only once it has an event.
    logs.create(header, numberDrafts([title ? titleEvent(title) : { type: 'session/end-seed', data: {} }], 0, now));
    return sessions.insert(transaction, header, { title: title ?? null, preview: '', updatedAt: now });
  }

  /** With null, it goes by its preview again. */
  rename(transaction: Transaction, sessionId: string, title: string | null): SessionSummary {
    const { sessions, journal } = this.#deps;
    const row = sessions.requireOpen(sessionId);
    if (title !== null) journal(transaction, sessionId, [titleEvent(title)]);
    return sessions.save(transaction, { ...row, title });
  }

  addNote(transaction: Transaction, sessionId: string, text: string, files?: Attached): string {
    const { sessions, attachments } = this.#deps;
    const note = typedMessage(text, true, attachments.attach(sessions.requireOpen(sessionId).id, files));
    this.post(transaction, sessionId, note);
    return note.id;
  }

  /** Adds one message, and says where it is in the log. One that the user did not type leaves the session unread. */
  post(transaction: Transaction, sessionId: string, message: Message): number {
    const { sessions, workspaceEvents, journal } = this.#deps;
    sessions.requireOpen(sessionId);
    const seq =
      workspaceEvents.messageArriving(transaction, sessionId, message) ??
      (journal(transaction, sessionId, [appendedMessage(message)])[0] as SessionEvent).seq;
    if (message.source.kind === 'user') this.recordTyping(transaction, sessionId, message);
    else this.markUnread(transaction, sessionId);
    return seq;
  }

  /** Moves the session up the list. The first thing typed in a session with no title names it. */
  recordTyping(transaction: Transaction, sessionId: string, { content }: Message): void {
    const text = wordsOfParts(partsOf(content));
    const { sessions, journal, clock } = this.#deps;
    const row = sessions.require(sessionId);
    // A title would stand in the way of the one that the session's source may still give.
    const isUnnamed = row.title === null && row.preview === '' && !row.titleDamaged && row.sourceKind === null;
    const named = isUnnamed ? automaticTitle(text) : '';
    if (named) journal(transaction, sessionId, [titleEvent(named, 'fallback')]);
    const preview = row.preview || excerpt(text, PREVIEW_LENGTH);
    sessions.save(transaction, { ...row, title: named || row.title, preview, updatedAt: clock.now() });
    this.#deps.workspaceEvents.typed(transaction, sessionId);
  }

  /** `before` and `now` are the first thing typed, as it was and is shown. The title and the preview that quote it follow. */
  followRevision(transaction: Transaction, sessionId: string, before: string, now: string): void {
    const { sessions, journal } = this.#deps;
    const row = sessions.require(sessionId);
    // Saved even as it is, so that search hears of the change.
    if (now === before) return void sessions.save(transaction, row);
    const isAutomatic = row.sourceKind === null && (row.title ?? '') === automaticTitle(before);
    const title = isAutomatic ? automaticTitle(now) || null : row.title;
    if (title !== null && title !== row.title) journal(transaction, sessionId, [titleEvent(title, 'fallback')]);
    sessions.save(transaction, { ...row, title, preview: excerpt(now, PREVIEW_LENGTH) });
  }

  markUnread(transaction: Transaction, sessionId: string): void {
    const { sessions, clock } = this.#deps;
    const row = sessions.require(sessionId);
    if (row.archivedAt === null) sessions.save(transaction, { ...row, unread: 1, updatedAt: clock.now() });
  }

  setPinned(transaction: Transaction, sessionId: string, pinned: boolean): SessionSummary {
    const { sessions, clock } = this.#deps;
    return sessions.set(transaction, sessions.require(sessionId), 'pinnedAt', pinned ? clock.now() : null);
  }

  markRead(transaction: Transaction, sessionId: string): SessionSummary {
    const { sessions } = this.#deps;
    return sessions.set(transaction, sessions.require(sessionId), 'unread', 0);
  }
}
