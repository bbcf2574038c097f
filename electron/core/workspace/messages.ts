import { setImmediate as letOthersRun } from 'node:timers/promises';
import { invalidArgument } from '../../../shared/api/refusal.ts';
import { DogearError } from '../../../shared/errors.ts';
import { jsonEqual } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { withText } from '../../../shared/session/attachments.ts';
import { summarizeMessage } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { pendingKindOf } from '../../../shared/session/pending-kind.ts';
import { REVISION, type Revision, type SeqRange } from '../../../shared/session/revisions.ts';
import type { MessageSummary } from '../../../shared/session/summary.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Journal } from '../persistence/journal.ts';
import type { SessionRows } from './session-rows.ts';

const PAGE_EVENTS = 1024;

interface Dependencies {
  queue: ChangeQueue;
  logs: PersistenceCoordinator;
  journal: Journal;
  sessions: SessionRows;
}

export interface MessageName {
  sessionId: string;
  messageId: string;
  messageSeq?: number | undefined;
}

/** `message` has its latest text. */
export interface FoundMessage {
  seq: number;
  message: Message;
}

function appendedIn(event: SessionEvent | undefined): Message | undefined {
  return event?.surfaceOp === 'append' ? messageIn(event) : undefined;
}

/** Finds single messages, and changes how they are shown. The log only grows, so each change is a later event. */
export class Messages {
  readonly #deps: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
  }

  at(sessionId: string, seq: number): Message | undefined {
    return appendedIn(this.#deps.logs.readFrom(sessionId, seq, seq + 1).events[0]);
  }

  /** Whether or not it is still shown. */
  async find({ sessionId, messageId, messageSeq }: MessageName): Promise<FoundMessage> {
    this.#deps.sessions.require(sessionId);
    const isThere = messageSeq !== undefined && this.at(sessionId, messageSeq)?.id === messageId;
    const found = await this.#latest(sessionId, isThere ? messageSeq : undefined, ({ id }) => id === messageId);
    if (!found) throw new DogearError('session/not-found', worded('sessions.noMessageId', { id: messageId }));
    return found;
  }

  /** The typed prompt at `seq`, or the one that the reply there answers. */
  async promptOf(sessionId: string, seq: number): Promise<FoundMessage> {
    const found = await this.#latest(sessionId, seq, (message) => ['prompt', 'run'].includes(pendingKindOf(message)));
    if (!found || pendingKindOf(found.message) === 'run') throw invalidArgument(worded('sessions.noPromptToResend'));
    return found;
  }

  /** Makes the prompt at `from`, and all after it but notes and reminders, an earlier version. */
  replaceFrom(transaction: Transaction, sessionId: string, from: number): void {
    const { logs } = this.#deps;
    if (logs.revisions(sessionId).hiddenAs(from)) throw invalidArgument(worded('sessions.noPromptToResend'));
    const hide: SeqRange[] = [];
    let start = from;
    for (const event of logs.eventsFrom(sessionId, from)) {
      const message = appendedIn(event);
      if (!message || !['note', 'notice'].includes(pendingKindOf(message))) continue;
      hide.push([start, event.seq]);
      start = event.seq + 1;
    }
    hide.push([start, logs.extent(sessionId).length]);
    this.#revise(transaction, sessionId, { hide: hide.filter(([first, end]) => first < end), as: 'replaced' });
  }

  editNote({ text, ...name }: MessageName & { text: string }): Promise<MessageSummary> {
    return this.#changeNote(name, ({ seq, message }, isRemoved) => {
      const content = withText(message.content, text);
      if (isRemoved) throw invalidArgument(worded('sessions.noteRemoved'));
      if (content.length === 0) throw invalidArgument(worded('sessions.noteBlank'));
      return jsonEqual(content, message.content) ? undefined : { edit: seq, content };
    });
  }

  removeNote(name: MessageName): Promise<MessageSummary> {
    return this.#changeNote(name, ({ seq }, isRemoved) =>
      isRemoved ? undefined : { hide: [[seq, seq + 1]], as: 'removed' },
    );
  }

  bringBackNote(name: MessageName): Promise<MessageSummary> {
    return this.#changeNote(name, ({ seq }, isRemoved) => (isRemoved ? { show: [[seq, seq + 1]] } : undefined));
  }

  #changeNote(
    name: MessageName,
    change: (note: FoundMessage, isRemoved: boolean) => Revision | undefined,
  ): Promise<MessageSummary> {
    const { queue, sessions, logs } = this.#deps;
    const { sessionId } = name;
    return queue.run(async (transact) => {
      const note = await this.find(name);
      if (pendingKindOf(note.message) !== 'note') throw invalidArgument(worded('sessions.notANote'));
      return transact((transaction) => {
        const row = sessions.requireOpen(sessionId);
        const revision = change(note, logs.revisions(sessionId).hiddenAs(note.seq) !== undefined);
        if (revision) this.#revise(transaction, sessionId, revision);
        // Saved as it is, so that search hears of the change.
        if (revision) sessions.save(transaction, row);
        return summarizeMessage(
          revision && 'edit' in revision ? { ...note.message, content: revision.content } : note.message,
        );
      });
    });
  }

  #revise(transaction: Transaction, sessionId: string, revision: Revision): void {
    this.#deps.journal(transaction, sessionId, [{ type: REVISION, data: revision, ignorable: true }]);
  }

  /** Looks back from `upTo`, or from the end. */
  async #latest(
    sessionId: string,
    upTo: number | undefined,
    isWanted: (message: Message) => boolean,
  ): Promise<FoundMessage | undefined> {
    const { logs } = this.#deps;
    const end = Math.min((upTo ?? Number.POSITIVE_INFINITY) + 1, logs.extent(sessionId).length);
    for (let to = end; to > 0; to -= PAGE_EVENTS) {
      for (const event of logs.readFrom(sessionId, Math.max(0, to - PAGE_EVENTS), to).events.reverse()) {
        const message = appendedIn(event);
        if (!message || !isWanted(message)) continue;
        const content = logs.revisions(sessionId).editedContent(event.seq) ?? message.content;
        return { seq: event.seq, message: { ...message, content } };
      }
      await letOthersRun();
    }
    return undefined;
  }
}
