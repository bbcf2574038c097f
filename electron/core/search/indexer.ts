import { hash } from 'node:crypto';
import type { Database, Statement } from 'better-sqlite3';
import { isRealTime, MINUTE } from '../../../shared/instants.ts';
import { stringAt, textOf } from '../../../shared/session/content.ts';
import type { SessionEvent } from '../../../shared/session/events.ts';
import { revisionIn } from '../../../shared/session/revisions.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isRefusal } from '../persistence/refusal.ts';
import { editionOf, type Rewrites, rewrittenSince } from '../persistence/rewrites.ts';
import { reminderText, searchableReminders } from '../schedule/index.ts';
import { OUTDATED } from './index-file.ts';
import { repositoryText, searchedTextOf } from './searched-text.ts';
import { forIndex } from './words.ts';

export const QUARTER_HOUR = 15 * MINUTE;
const EVENTS_AT_ONCE = 512;
/** The row of `progress` whose stamp stands for the whole store, as it was when all of it had been read. */
const WHOLE_STORE = '';

/** A `message` is what was said in one, and `output` the rest of it. */
export type PlaceKind = 'title' | 'reminder' | 'message' | 'repository' | 'output';

/** A session or a reminder. */
interface Item {
  id: string;
  sessionId: string;
  /** Changes whenever one of its `texts` does. */
  stamp: string;
  /** All but its messages. */
  texts(): [PlaceKind, string][];
  length: number;
  rewrites: Rewrites;
}

interface Known extends Pick<Item, 'id' | 'stamp' | 'length'> {
  edition: number;
}

type StoredSession = [string, string, string | null, string | null, number, string | null];

function sessionItem([id, title, repository, branches, length, rewrites]: StoredSession): Item {
  return {
    id,
    sessionId: id,
    stamp: repository === null ? title : `${title}\0${repository}\n${branches}`,
    texts: () => [
      ['title', title],
      ['repository', repository === null ? '' : repositoryText(repository, branches)],
    ],
    length,
    rewrites: rewrites ? JSON.parse(rewrites) : [],
  };
}

const STATEMENTS = {
  place: 'INSERT INTO places (owner, session_id, kind, seq, time) VALUES (?, ?, ?, ?, ?)',
  words: 'INSERT INTO words (rowid, text) VALUES (?, ?)',
  worked: 'INSERT OR IGNORE INTO worked VALUES (?, ?, ?)',
  dropMessages:
    "DELETE FROM places WHERE owner = ? AND kind IN ('message', 'output') AND seq BETWEEN ? AND ? RETURNING key",
  dropOthers: "DELETE FROM places WHERE owner = ? AND kind IN ('title', 'reminder', 'repository') RETURNING key",
  dropWords: 'DELETE FROM words WHERE rowid = ?',
  dropWorked: 'DELETE FROM worked WHERE session_id = ? AND seq >= ?',
  isRead: 'SELECT 1 FROM progress WHERE id = ? AND stamp = ? AND edition = 0',
  progress: 'INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)',
  owePurge: 'INSERT INTO purge_owed VALUES (?)',
  forget: 'DELETE FROM progress WHERE id = ?',
};

export class Indexer {
  readonly #store: Database;
  readonly #logs: PersistenceCoordinator;
  readonly #index: Database;
  readonly #sql: Record<keyof typeof STATEMENTS, Statement>;

  constructor(store: Database, logs: PersistenceCoordinator, index: Database) {
    this.#store = store;
    this.#logs = logs;
    this.#index = index;
    const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, index.prepare(sql)]);
    this.#sql = Object.fromEntries(prepared);
  }

  /**
   * Brings the index up to the store, or `only` the logs of some sessions. It yields often, and whatever it has done by
   * then may be committed.
   */
  *catchUp(only?: string[]): Generator<undefined> {
    const [among, values] = only ? ['WHERE id IN (SELECT value FROM json_each(?))', [JSON.stringify(only)]] : ['', []];
    const sessions = this.#store
      .prepare<string[], string>(
        `SELECT json_group_array(json_array(
           id, coalesce(title, preview), iif(delegated, NULL, repository), branches, length, rewrites
         ) ORDER BY updated_at) FROM sessions JOIN logs USING (id) LEFT JOIN imports ON session_id = id ${among}`,
      )
      .pluck()
      .get(...values) as string;
    const reminders = only ? [] : searchableReminders(this.#store);
    const whole = hash('sha256', sessions + JSON.stringify(reminders));
    if (this.#sql.isRead.get(WHOLE_STORE, whole)) return;
    this.#sql.forget.run(WHOLE_STORE);
    const items = (JSON.parse(sessions) as StoredSession[]).map(sessionItem);
    for (const reminder of reminders)
      items.push({
        ...reminder,
        texts: () => [['reminder', reminderText(this.#store, reminder.id)]],
        length: 0,
        rewrites: [],
      });
    const known = new Map(
      this.#index
        .prepare<string[], Known>(`SELECT * FROM progress ${among}`)
        .all(...values)
        .map((item) => [item.id, item]),
    );

    // A log that is shorter for no known reason is another one under the same id.
    const present = new Map(items.map(({ id, length, rewrites }) => [id, rewrites.length > 0 ? Infinity : length]));
    for (const { id, length } of known.values()) {
      if ((present.get(id) ?? -1) >= length) continue;
      if (length > 0) this.#sql.owePurge.run(id);
      this.#dropWords(this.#sql.dropOthers.all(id));
      this.#dropMessages(id, 0);
      this.#sql.forget.run(id);
      known.delete(id);
    }
    for (const item of items) {
      const before = known.get(item.id);
      const isCurrent =
        before?.stamp === item.stamp && before.length === item.length && before.edition === editionOf(item.rewrites);
      if (!isCurrent) yield* this.#read(item, before);
    }
    if (only) return;
    this.#sql.progress.run(WHOLE_STORE, whole, 0, 0);
    // An upgrade leaves all the old words behind, marked as gone.
    if (known.values().some(({ edition }) => edition === OUTDATED)) this.#sql.owePurge.run('');
  }

  *#read(item: Item, before: Known | undefined): Generator<undefined> {
    const { id, stamp, length, rewrites } = item;
    const edition = editionOf(rewrites);
    let next = before?.length ?? 0;
    if (before && before.edition !== edition) {
      const { from, hasRemovedText } =
        edition > before.edition ? rewrittenSince(rewrites, before.edition) : { from: 0, hasRemovedText: true };
      next = before.edition === OUTDATED ? 0 : Math.min(next, from);
      this.#dropMessages(id, next);
      if (hasRemovedText) this.#sql.owePurge.run(id);
    }
    if (before?.stamp !== stamp || before.edition === OUTDATED) {
      // A delete makes the index write out all that it holds in memory, and each imported session gains its repository late.
      const hasOnlyGained = before && before.edition !== OUTDATED && stamp.startsWith(`${before.stamp}\0`);
      if (before && !hasOnlyGained) this.#dropWords(this.#sql.dropOthers.all(id));
      for (const [kind, text] of item.texts().slice(hasOnlyGained ? 1 : 0)) this.#add(item, kind, text);
    }
    do {
      const to = Math.min(length, next + EVENTS_AT_ONCE);
      try {
        if (next < to) this.#addEvents(item, next, to);
      } catch (error) {
        // A damaged stretch, or a session deleted meanwhile, costs no other.
        if (!isRefusal(error) && stringAt(error, 'code') !== 'session/not-found') throw error;
      }
      next = to;
      this.#sql.progress.run(id, stamp, next, edition);
      yield;
    } while (next < length);
  }

  /** What is hidden stays in the index, since it may be shown again. A search leaves it out. */
  #addEvents(item: Item, from: number, to: number): void {
    const { header, events } = this.#logs.readFrom(item.id, from, to);
    let lastQuarter: number | undefined;
    for (const event of events) {
      const { said, output, isWork } = searchedTextOf(event);
      this.#add(item, 'message', said, event);
      this.#add(item, 'output', output, event);
      const quarter = Math.floor(event.time / QUARTER_HOUR);
      // What a fork has copied was its parent's work.
      if (isWork && quarter !== lastQuarter && isRealTime(event.time) && event.seq >= (header.seedLength ?? 0)) {
        this.#sql.worked.run(quarter, item.id, event.seq);
        lastQuarter = quarter;
      }
      const revision = revisionIn(event);
      if (!revision || !('edit' in revision)) continue;
      this.#dropWords(this.#sql.dropMessages.all(item.id, revision.edit, revision.edit));
      this.#add(item, 'message', textOf(revision.content, ' '), { seq: revision.edit, time: event.time });
    }
  }

  #add({ id, sessionId }: Item, kind: PlaceKind, text: string, at?: Pick<SessionEvent, 'seq' | 'time'>): void {
    if (!text) return;
    const key = this.#sql.place.run(id, sessionId, kind, at?.seq ?? null, at?.time ?? null).lastInsertRowid;
    this.#sql.words.run(key, forIndex(text));
  }

  #dropMessages(id: string, from: number): void {
    this.#dropWords(this.#sql.dropMessages.all(id, from, Number.MAX_SAFE_INTEGER));
    this.#sql.dropWorked.run(id, from);
  }

  #dropWords(places: unknown[]): void {
    for (const { key } of places as { key: number }[]) this.#sql.dropWords.run(key);
  }
}
