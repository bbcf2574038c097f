import type { Database } from 'better-sqlite3';
import { appendedMessage, type Message, type SessionEvent } from '../../../shared/session/events.ts';
import { type PendingKind, pendingKindOf } from '../../../shared/session/pending-kind.ts';
import type { Inbox, InboxTarget } from '../../../shared/session/summary.ts';
import type { Transaction } from '../base/queue.ts';
import type { Journal } from '../persistence/journal.ts';

export interface Pending {
  target: InboxTarget;
  message: Message;
  kind: PendingKind;
  held: boolean;
}

const TARGETS: InboxTarget[] = ['next-step', 'next-turn'];

export function needsNoAnswer({ kind, held }: Pending): boolean {
  return !held && (kind === 'note' || kind === 'notice');
}

export function wantsAnAnswer(pending: Pending): boolean {
  return !pending.held && !needsNoAnswer(pending);
}

function prepare(db: Database) {
  return {
    one: db.prepare<[string], string>('SELECT pending FROM inboxes WHERE session_id = ?').pluck(),
    sessions: db.prepare<[], string>('SELECT session_id FROM inboxes ORDER BY rowid').pluck(),
    save: db.prepare<[string, string]>(
      'INSERT INTO inboxes (session_id, pending) VALUES (?, ?) ON CONFLICT DO UPDATE SET pending = excluded.pending',
    ),
    delete: db.prepare<[string]>('DELETE FROM inboxes WHERE session_id = ?'),
  };
}

/** Each session's two pending lists. Every change is a logged splice, and the row follows in the same transaction. */
export class Inboxes {
  onChange: (sessionId: string) => void = () => {};
  readonly #sql: ReturnType<typeof prepare>;
  readonly #journal: Journal;
  /** A turn reads its row a dozen times, and a long queue is slow to parse. */
  #lastRow: { text: string; pending: readonly Pending[] } = { text: '[]', pending: [] };

  constructor(db: Database, journal: Journal) {
    this.#sql = prepare(db);
    this.#journal = journal;
  }

  /** A damaged row reads as empty; waking the session fills it again from the log. */
  of(sessionId: string): readonly Pending[] {
    const text = this.#sql.one.get(sessionId);
    if (text === undefined) return [];
    try {
      if (text !== this.#lastRow.text) this.#lastRow = { text, pending: JSON.parse(text) };
      return this.#lastRow.pending;
    } catch (error) {
      if (error instanceof SyntaxError) return [];
      throw error;
    }
  }

  /** Those with anything pending, longest waiting first. */
  sessions(): string[] {
    return this.#sql.sessions.all();
  }

  /** Gives the number of the splice. */
  add(transaction: Transaction, sessionId: string, target: InboxTarget, message: Message): number {
    const pending = this.of(sessionId);
    const data = { target, start: pending.filter((entry) => entry.target === target).length, inserted: [message] };
    const [event] = this.#journal(transaction, sessionId, [{ type: 'agent/inbox/spliced', data }]);
    this.#save(transaction, sessionId, [...pending, { target, message, kind: pendingKindOf(message), held: false }]);
    return (event as SessionEvent).seq;
  }

  /** Takes entries for the caller to append. */
  claim(transaction: Transaction, sessionId: string, chosen: (entry: Pending) => boolean): Pending[] {
    return this.#remove(transaction, sessionId, chosen, {});
  }

  cancel(transaction: Transaction, sessionId: string, chosen: (entry: Pending) => boolean): Pending[] {
    return this.#remove(transaction, sessionId, chosen, { outcome: 'canceled' });
  }

  /** Appends the notes and reminders that waited for a step to end. */
  appendHeldNotes(transaction: Transaction, sessionId: string): void {
    const waited = this.claim(transaction, sessionId, needsNoAnswer).map(({ message }) => appendedMessage(message));
    if (waited.length > 0) this.#journal(transaction, sessionId, waited);
  }

  setHeld(transaction: Transaction, sessionId: string, held: boolean, chosen: (entry: Pending) => boolean): void {
    const pending = this.of(sessionId).map((entry) => (chosen(entry) ? { ...entry, held } : entry));
    this.#save(transaction, sessionId, pending);
  }

  /** Sets the row to what the log has pending. Whatever Dogear did not queue itself waits for the user. */
  follow(transaction: Transaction, sessionId: string, logged: Inbox): void {
    const free = new Set(this.of(sessionId).flatMap(({ message, held }) => (held ? [] : message.id)));
    const pending = TARGETS.flatMap((target) =>
      logged[target].map((message) => ({ target, message, kind: pendingKindOf(message), held: !free.has(message.id) })),
    );
    this.#save(transaction, sessionId, pending);
  }

  #remove(
    transaction: Transaction,
    sessionId: string,
    chosen: (entry: Pending) => boolean,
    outcome: { outcome?: 'canceled' },
  ): Pending[] {
    const pending = this.of(sessionId);
    const removed: Pending[] = [];
    for (const target of TARGETS) {
      const splices: { start: number; removedCount: number }[] = [];
      let kept = 0;
      for (const entry of pending.filter((candidate) => candidate.target === target)) {
        if (!chosen(entry)) {
          kept++;
          continue;
        }
        removed.push(entry);
        const last = splices.at(-1);
        if (last?.start === kept) last.removedCount++;
        else splices.push({ start: kept, removedCount: 1 });
      }
      for (const splice of splices) {
        const data = { target, ...splice, inserted: [], ...outcome };
        this.#journal(transaction, sessionId, [{ type: 'agent/inbox/spliced', data }]);
      }
    }
    if (removed.length > 0)
      this.#save(
        transaction,
        sessionId,
        pending.filter((entry) => !removed.includes(entry)),
      );
    return removed;
  }

  #save(transaction: Transaction, sessionId: string, pending: Pending[]): void {
    const text = JSON.stringify(pending);
    this.#lastRow = { text, pending };
    const { changes } = pending.length > 0 ? this.#sql.save.run(sessionId, text) : this.#sql.delete.run(sessionId);
    if (changes > 0) transaction.afterCommit(() => this.onChange(sessionId));
  }
}
