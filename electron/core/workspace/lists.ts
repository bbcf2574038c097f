// A list is a session that opens on its reminders.
import { INBOX_TITLE, type Layout, type SessionSummary } from '../../../shared/session/summary.ts';
import type { Transaction } from '../base/queue.ts';
import type { Conversations } from './conversations.ts';
import type { Places } from './places.ts';
import type { SessionRow, SessionRows } from './session-rows.ts';

export class Lists {
  readonly #sessions: SessionRows;
  readonly #conversations: Conversations;
  readonly places: Places;

  constructor(sessions: SessionRows, conversations: Conversations, places: Places) {
    this.#sessions = sessions;
    this.#conversations = conversations;
    this.places = places;
  }

  create(transaction: Transaction, title: string | undefined, layout: Layout): SessionSummary {
    return this.setLayout(transaction, this.#conversations.create(transaction, title).id, layout);
  }

  /** A list that was shown as a conversation for a while comes back to its old place. */
  setLayout(transaction: Transaction, sessionId: string, layout: Layout): SessionSummary {
    const row = this.#sessions.require(sessionId);
    const place = row.place ?? (layout === 'list' ? (this.places.atEnd()[0] as string) : null);
    return this.#sessions.save(transaction, { ...row, layout, place });
  }

  /** For a session's first reminder. It decides only if nothing has been said in the session, and the user has not chosen. */
  suggestLayout(transaction: Transaction, sessionId: string, layout: Layout): void {
    const row = this.#sessions.find(sessionId);
    if (row?.layout === null && row.preview === '' && row.sourceKind === null && !row.titleDamaged)
      this.setLayout(transaction, sessionId, layout);
  }

  /** Puts a list between two others. */
  place(transaction: Transaction, sessionId: string, aboveId?: string, belowId?: string): SessionSummary {
    const placeOf = (id = ''): string | undefined => this.#sessions.find(id)?.place ?? undefined;
    const [place = null] = this.places.between(placeOf(aboveId), placeOf(belowId), 1);
    return this.#sessions.save(transaction, { ...this.#sessions.require(sessionId), place });
  }

  /** It is made again if it is missing. One that was archived becomes an ordinary list. */
  inbox(transaction: Transaction): SessionRow {
    const known = this.#sessions.findInbox();
    if (known?.archivedAt === null) return known;
    if (known) this.#sessions.save(transaction, { ...known, isInbox: 0 });
    const row: SessionRow = { ...this.#sessions.require(this.create(transaction, INBOX_TITLE, 'list').id), isInbox: 1 };
    this.#sessions.save(transaction, row);
    return row;
  }
}
