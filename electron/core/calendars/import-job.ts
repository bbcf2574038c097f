// One import of calendars and task files: where its reminders go, and what it takes to undo it.
import { LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { fold } from '../../../shared/search.ts';
import { INBOX_TITLE } from '../../../shared/session/summary.ts';
import { excerpt } from '../../../shared/text.ts';
import type { Transaction } from '../base/queue.ts';
import type { Draft, ImportRecord } from '../schedule/index.ts';
import type { CalendarDependencies } from './dependencies.ts';

export class ImportJob {
  readonly record: ImportRecord;
  /** The sessions that it has made. */
  readonly sessionIds: string[] = [];
  /** The calendar entries' revisions, as they were before. */
  readonly revisions: [uidHash: string, before: string | null][] = [];
  readonly #deps: Pick<CalendarDependencies, 'sessions' | 'conversations' | 'lists'>;
  readonly #chosen = new Map<string, string>();

  constructor(dependencies: CalendarDependencies, isPreview: boolean) {
    this.#deps = dependencies;
    this.record = { added: [], changes: [], restamped: [], ...(isPreview && { arrivals: [] }) };
  }

  get isPreview(): boolean {
    return this.record.arrivals !== undefined;
  }

  /** The user's own open session of that name, or else a new one. */
  sessionFor(transaction: Transaction, { name, key = '' }: NonNullable<Draft['list']>): string {
    const { sessions, conversations, lists } = this.#deps;
    const title = excerpt(name, LONGEST_SESSION_TITLE);
    if (this.isPreview) return title;
    if (fold(title) === fold(INBOX_TITLE)) return lists.inbox(transaction).id;
    const known = this.#chosen.get(`${fold(title)}\n${key}`);
    // It may have been archived or deleted between two of the import's commits.
    if (known && sessions.find(known)?.archivedAt === null) return known;
    const taken = new Set(this.#chosen.values());
    let { id } =
      sessions.ownTitled(title).find((session) => !taken.has(session.id) && !sessions.archivedAncestor(session.id)) ??
      {};
    if (id === undefined) {
      ({ id } = conversations.create(transaction, title));
      this.sessionIds.push(id);
    }
    this.#chosen.set(`${fold(title)}\n${key}`, id);
    return id;
  }
}
