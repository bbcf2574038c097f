import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { invalidArgument } from '../../../shared/api/refusal.ts';
import { DogearError } from '../../../shared/errors.ts';
import { jsonEqual, pick } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { pictureIdsIn, typedTextOf, withText } from '../../../shared/session/attachments.ts';
import { summarizeMessage } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { wordsOfParts } from '../../../shared/session/part-text.ts';
import { pendingKindOf } from '../../../shared/session/pending-kind.ts';
import { REVISION, type Revision } from '../../../shared/session/revisions.ts';
import type { MessageSummary } from '../../../shared/session/summary.ts';
import { partsOf } from '../../../shared/session/transcript.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Journal } from '../persistence/journal.ts';
import type { Conversations } from './conversations.ts';
import type { SessionRows } from './session-rows.ts';

const PAGE_EVENTS = 1024;

interface Dependencies {
  queue: ChangeQueue;
  logs: PersistenceCoordinator;
  journal: Journal;
  sessions: SessionRows;
  conversations: Conversations;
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

  /** `seq` is where it was, and is the answer if it is nowhere. */
  async locate({ sessionId, seq, messageId, card }: ArgsOf<'session.locate'>): Promise<number> {
    const isWanted = ({ id, source }: Message): boolean => {
      const occurrence = pick(source, 'reminder', 'of') ?? source.reminder;
      return card
        ? pick(occurrence, 'id') === card.id && pick(occurrence, 'scheduledAt') === card.scheduledAt
        : id === messageId;
    };
    const there = this.at(this.#deps.sessions.require(sessionId).id, seq);
    return there && isWanted(there) ? seq : ((await this.#latest(sessionId, undefined, isWanted))?.seq ?? seq);
  }

  /** The typed prompt at `seq`, or the one that the reply there answers. */
  async promptOf(sessionId: string, seq: number): Promise<FoundMessage> {
    const found = await this.#latest(sessionId, seq, (message) => ['prompt', 'run'].includes(pendingKindOf(message)));
    if (!found || pendingKindOf(found.message) === 'run') throw invalidArgument(worded('sessions.noPromptToResend'));
    return found;
  }

  /** With `ifText`, only if that is still its text. */
  editNote({
    text,
    ifText,
    ...name
  }: MessageName & { text: string; ifText?: string | undefined }): Promise<MessageSummary> {
    return this.#editContent(name, ({ message: { content } }) => {
      if (ifText !== undefined && ifText.trim() !== typedTextOf(content).trim())
        throw new DogearError('log/conflict', worded('sessions.noteChangedSince'));
      return withText(content, text);
    });
  }

  /** Takes one of a note's pictures out of it, or puts it back. */
  setPicture({ id, isShown, ...name }: MessageName & { id: string; isShown: boolean }): Promise<MessageSummary> {
    return this.#editContent(name, ({ seq, message: { content } }) => {
      const wanted = new Set(pictureIdsIn(content));
      wanted[isShown ? 'add' : 'delete'](id);
      const asWritten = this.at(name.sessionId, seq)?.content ?? [];
      const kept = asWritten.filter((block) => pictureIdsIn([block]).every((picture) => wanted.has(picture)));
      return withText(kept, typedTextOf(content));
    });
  }

  #editContent(name: MessageName, contentFor: (note: FoundMessage) => unknown[]): Promise<MessageSummary> {
    return this.#changeNote(name, (note, isRemoved) => {
      if (isRemoved) throw invalidArgument(worded('sessions.noteRemoved'));
      const content = contentFor(note);
      if (content.length === 0) throw invalidArgument(worded('sessions.noteBlank'));
      return jsonEqual(content, note.message.content) ? undefined : { edit: note.seq, content };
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
        sessions.requireOpen(sessionId);
        const revision = change(note, logs.revisions(sessionId).hiddenAs(note.seq) !== undefined);
        if (revision) this.revise(transaction, sessionId, [revision]);
        return summarizeMessage(
          revision && 'edit' in revision ? { ...note.message, content: revision.content } : note.message,
        );
      });
    });
  }

  revise(transaction: Transaction, sessionId: string, revisions: Revision[]): void {
    const { journal, conversations } = this.#deps;
    const before = this.#firstTyped(sessionId);
    journal(
      transaction,
      sessionId,
      revisions.map((data) => ({ type: REVISION, data, ignorable: true })),
    );
    conversations.followRevision(transaction, sessionId, before, this.#firstTyped(sessionId));
  }

  #firstTyped(sessionId: string): string {
    const { logs } = this.#deps;
    const revisions = logs.revisions(sessionId);
    for (const event of logs.eventsFrom(sessionId, 0)) {
      const message = event.type === 'user/message' && appendedIn(revisions.shown(event));
      if (message && message.source.kind === 'user') return wordsOfParts(partsOf(message.content));
    }
    return '';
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
