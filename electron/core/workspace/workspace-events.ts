import type { Message } from '../../../shared/session/events.ts';
import type { ActivityFamily } from '../../../shared/workspace.ts';
import type { Transaction } from '../base/queue.ts';

/** Handed to a listener inside the workspace's own queue slot. A listener never enqueues. */
export interface ArchiveStep {
  sessionId: string;
  /** Numbers this session's archives. What is stopped under a round is what restoring it brings back. */
  round: number;
  transaction: Transaction;
}

export interface RestoreStep extends ArchiveStep {
  /** False when another program asks for it. */
  byUser: boolean;
}

interface Listeners {
  'workspace/session-activity': (sessionId: string, next: () => ActivityFamily[]) => ActivityFamily[];
  /** Whether something in it waits for the user. That refuses no archive, but nothing may archive it unasked. */
  'workspace/session-unfinished': (sessionId: string) => boolean;
  /** Ends what the provider reported. If it throws, its other writes commit and the session stays open. */
  'workspace/session-stop': (step: ArchiveStep) => undefined;
  /** The session has just been given its archive mark, in this transaction. */
  'workspace/session-archived': (transaction: Transaction, sessionId: string) => undefined;
  /** Brings back what the round stopped, and says what that was. */
  'workspace/session-restore': (step: RestoreStep) => ActivityFamily[];
  /** The session is about to be deleted for good. Removes what the store's own references would not. */
  'workspace/session-delete': (transaction: Transaction, sessionId: string) => undefined;

  /** The user has typed a note or a prompt in the session. */
  'workspace/session-typed': (transaction: Transaction, sessionId: string) => undefined;
  /** A provider that is writing in the session may take the message, to add it at a better moment. It says where it is kept. */
  'workspace/message-arriving': (transaction: Transaction, sessionId: string, message: Message) => number | undefined;
}

/** The seam between archiving and whatever has work in a session. */
export class WorkspaceEvents {
  readonly #listeners: { [Name in keyof Listeners]: Set<Listeners[Name]> } = {
    'workspace/session-activity': new Set(),
    'workspace/session-unfinished': new Set(),
    'workspace/session-stop': new Set(),
    'workspace/session-archived': new Set(),
    'workspace/session-restore': new Set(),
    'workspace/session-delete': new Set(),

    'workspace/session-typed': new Set(),
    'workspace/message-arriving': new Set(),
  };

  /** With `first`, it is asked before those that are there already. */
  on<Name extends keyof Listeners>(name: Name, listener: Listeners[Name], { first = false } = {}): Disposable {
    const listeners = this.#listeners[name];
    const later = first ? [...listeners] : [];
    for (const other of later) listeners.delete(other);
    for (const one of [listener, ...later]) listeners.add(one);
    return { [Symbol.dispose]: () => void this.#listeners[name].delete(listener) };
  }

  activity(sessionId: string): ActivityFamily[] {
    const providers = [...this.#listeners['workspace/session-activity']];
    const ask = (index: number): ActivityFamily[] => providers[index]?.(sessionId, () => ask(index + 1)) ?? [];
    return ask(0);
  }

  isUnfinished(sessionId: string): boolean {
    return [...this.#listeners['workspace/session-unfinished']].some((listener) => listener(sessionId));
  }

  /** Asks every provider, even after one fails. Returns the first failure. */
  stop(step: ArchiveStep): { error: unknown } | undefined {
    let failure: { error: unknown } | undefined;
    for (const listener of [...this.#listeners['workspace/session-stop']]) {
      // Caught inside the attempt, so that what a failing provider did manage to stop stays stopped.
      step.transaction.attempt(() => {
        try {
          listener(step);
        } catch (error) {
          failure ??= { error };
        }
      });
    }
    return failure;
  }

  archived(transaction: Transaction, sessionId: string): void {
    for (const listener of this.#listeners['workspace/session-archived']) listener(transaction, sessionId);
  }

  deleting(transaction: Transaction, sessionId: string): void {
    for (const listener of this.#listeners['workspace/session-delete']) listener(transaction, sessionId);
  }

  typed(transaction: Transaction, sessionId: string): void {
    for (const listener of this.#listeners['workspace/session-typed']) listener(transaction, sessionId);
  }

  messageArriving(transaction: Transaction, sessionId: string, message: Message): number | undefined {
    for (const listener of this.#listeners['workspace/message-arriving']) {
      const keptAt = listener(transaction, sessionId, message);
      if (keptAt !== undefined) return keptAt;
    }
    return undefined;
  }

  restore(step: RestoreStep): ActivityFamily[] {
    return [...this.#listeners['workspace/session-restore']].flatMap((listener) => listener(step));
  }
}
