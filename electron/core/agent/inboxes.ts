import type { Database } from 'better-sqlite3';
import { appendedMessage, type Message, type SessionEvent } from '../../../shared/session/events.ts';
import type { Inbox, InboxTarget } from '../../../shared/session/summary.ts';
import type { Transaction } from '../base/queue.ts';
import type { Journal } from '../persistence/journal.ts';
import { InboxRows, type Pending } from './inbox-rows.ts';

const TARGETS: InboxTarget[] = ['next-step', 'next-turn'];

export function needsNoAnswer({ kind, held }: Pending): boolean {
  return !held && (kind === 'note' || kind === 'notice');
}

export function wantsAnAnswer(pending: Pending): boolean {
  return !pending.held && !needsNoAnswer(pending);
}

/** The cuts that take `leaving` out of a list, each counted after those before it. */
function splicesOf(list: number[], leaving: Set<number>): { start: number; removedCount: number }[] {
  const splices: { start: number; removedCount: number }[] = [];
  let kept = 0;
  for (const place of list) {
    const last = splices.at(-1);
    if (!leaving.has(place)) kept++;
    else if (last?.start === kept) last.removedCount++;
    else splices.push({ start: kept, removedCount: 1 });
  }
  return splices;
}

/** Each session's two pending lists. Every change is a logged splice, and the rows follow in the same transaction. */
export class Inboxes {
  onChange: (sessionId: string) => void = () => {};
  readonly #rows: InboxRows;
  readonly #journal: Journal;

  constructor(db: Database, journal: Journal) {
    this.#rows = new InboxRows(db);
    this.#journal = journal;
  }

  of(sessionId: string): Pending[] {
    return this.#rows.all(sessionId);
  }

  /** All that a turn needs: it leaves out the runs in line behind the first, which can be thousands, but for `messageId`. */
  front(sessionId: string, messageId: string | null = null): Pending[] {
    return this.#rows.front(sessionId, messageId);
  }

  find(sessionId: string, messageId: string | null | undefined): Pending | undefined {
    return this.front(sessionId, messageId).find(({ message }) => message.id === messageId);
  }

  /** Those with anything pending, longest waiting first. */
  sessions(): string[] {
    return this.#rows.sessions();
  }

  /** Gives the number of the splice. */
  add(transaction: Transaction, sessionId: string, target: InboxTarget, message: Message): number {
    const data = { target, start: this.#rows.count(sessionId, target), inserted: [message] };
    const [event] = this.#journal(transaction, sessionId, [{ type: 'agent/inbox/spliced', data }]);
    this.#rows.add(sessionId, target, message, false);
    this.#changed(transaction, sessionId);
    return (event as SessionEvent).seq;
  }

  /** Takes entries for the caller to append, and gives them with steering first. */
  claim(transaction: Transaction, sessionId: string, entries: Pending[]): Pending[] {
    return this.#remove(transaction, sessionId, entries, {});
  }

  cancel(transaction: Transaction, sessionId: string, entries: Pending[]): Pending[] {
    return this.#remove(transaction, sessionId, entries, { outcome: 'canceled' });
  }

  /** Appends the notes and reminders that waited for a step to end. */
  appendHeldNotes(transaction: Transaction, sessionId: string): void {
    const waited = this.claim(transaction, sessionId, this.front(sessionId).filter(needsNoAnswer));
    const messages = waited.map(({ message }) => appendedMessage(message));
    if (messages.length > 0) this.#journal(transaction, sessionId, messages);
  }

  setHeld(transaction: Transaction, sessionId: string, held: boolean, entries: Pending[]): void {
    for (const { place } of entries) this.#rows.setHeld(place, held);
    if (entries.length > 0) this.#changed(transaction, sessionId);
  }

  /** Sets the rows to what the log has pending. What Dogear did not queue itself, or was damaged, waits for the user. */
  follow(transaction: Transaction, sessionId: string, logged: Inbox): void {
    const free = new Set(this.of(sessionId).flatMap(({ message, held }) => (held ? [] : message.id)));
    const cleared = this.#rows.clear(sessionId);
    for (const target of TARGETS)
      for (const message of logged[target]) this.#rows.add(sessionId, target, message, !free.has(message.id));
    if (cleared > 0 || TARGETS.some((target) => logged[target].length > 0)) this.#changed(transaction, sessionId);
  }

  #remove(
    transaction: Transaction,
    sessionId: string,
    entries: Pending[],
    outcome: { outcome?: 'canceled' },
  ): Pending[] {
    const removed = TARGETS.flatMap((target) => {
      const leaving = entries.filter((entry) => entry.target === target);
      const last = leaving.at(-1);
      if (!last) return [];
      const list = this.#rows.places(sessionId, target, last.place);
      for (const splice of splicesOf(list, new Set(leaving.map(({ place }) => place)))) {
        const data = { target, ...splice, inserted: [], ...outcome };
        this.#journal(transaction, sessionId, [{ type: 'agent/inbox/spliced', data }]);
      }
      return leaving;
    });
    for (const { place } of removed) this.#rows.delete(place);
    if (removed.length > 0) this.#changed(transaction, sessionId);
    return removed;
  }

  #changed(transaction: Transaction, sessionId: string): void {
    transaction.afterCommit(() => this.onChange(sessionId));
  }
}
