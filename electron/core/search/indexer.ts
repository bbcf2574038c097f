import type { Database } from 'better-sqlite3';
import { forAsciiTokenizer } from '../../../shared/search.ts';
import { argumentsAsText, shownContent, stringAt, textOf } from '../../../shared/session/content.ts';
import { messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { revisionIn } from '../../../shared/session/revisions.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isRefusal } from '../persistence/refusal.ts';
import { editionOf, type Rewrites, rewrittenSince } from '../persistence/rewrites.ts';
import { reminderText, searchableReminders } from '../schedule/index.ts';

const EVENTS_AT_ONCE = 512;
const LONGEST_INDEXED_TEXT = 1_000_000;

interface Item {
  id: string;
  sessionId: string;
  kind: 'title' | 'reminder';
  /** Changes whenever the title or the text does. */
  stamp: string;
  length: number;
  /** As JSON, for a transcript that has been read again. */
  rewrites?: string | null;
}

interface Known extends Pick<Item, 'id' | 'stamp' | 'length'> {
  edition: number;
}

export function searchedTextOf(event: SessionEvent): string {
  const message = event.surfaceOp === 'append' && messageIn(event);
  if (!message) return '';
  const calls = message.content.filter((block) => stringAt(block, 'type') === 'tool-call');
  return [textOf(shownContent(message), ' '), ...calls.map((call) => argumentsAsText(stringAt(call, 'arguments')))]
    .filter(Boolean)
    .join(' ')
    .slice(0, LONGEST_INDEXED_TEXT);
}

/**
 * Brings the index up to the store, or `only` the logs of some sessions. It yields often, and whatever it has done by
 * then may be committed.
 */
export function* catchUp(
  store: Database,
  logs: PersistenceCoordinator,
  index: Database,
  only?: string[],
): Generator<undefined> {
  const [among, values] = only ? ['WHERE id IN (SELECT value FROM json_each(?))', [JSON.stringify(only)]] : ['', []];
  const sessions = store
    .prepare<string[], Item>(
      `SELECT id, id AS sessionId, 'title' AS kind, coalesce(title, preview) AS stamp, length, rewrites
       FROM sessions JOIN logs USING (id) LEFT JOIN imports ON session_id = id ${among} ORDER BY updated_at`,
    )
    .all(...values);
  const reminders = only ? [] : searchableReminders(store);
  const items = [...sessions, ...reminders.map((reminder): Item => ({ ...reminder, kind: 'reminder', length: 0 }))];
  const known = new Map(
    index
      .prepare<string[], Known>(`SELECT * FROM progress ${among}`)
      .all(...values)
      .map((item) => [item.id, item]),
  );
  const sql = {
    place: index.prepare('INSERT INTO places (owner, session_id, kind, seq, time) VALUES (?, ?, ?, ?, ?)'),
    dropMessages: index
      .prepare("DELETE FROM places WHERE owner = ? AND kind = 'message' AND seq BETWEEN ? AND ? RETURNING key")
      .pluck(),
    words: index.prepare('INSERT INTO words (rowid, text) VALUES (?, ?)'),
    dropPlaces: index.prepare('DELETE FROM places WHERE owner = ? AND kind = coalesce(?, kind) RETURNING key').pluck(),
    dropWords: index.prepare('DELETE FROM words WHERE rowid = ?'),
    progress: index.prepare('INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)'),
    owePurge: index.prepare('INSERT INTO purge_owed VALUES (?)'),
    forget: index.prepare('DELETE FROM progress WHERE id = ?'),
  };
  const drop = (owner: string, kind: string | null): void => {
    for (const key of sql.dropPlaces.all(owner, kind)) sql.dropWords.run(key);
  };
  const add = ({ id, sessionId }: Item, kind: string, text: string, at?: Pick<SessionEvent, 'seq' | 'time'>): void => {
    if (!text) return;
    const key = sql.place.run(id, sessionId, kind, at?.seq ?? null, at?.time ?? null).lastInsertRowid;
    sql.words.run(key, forAsciiTokenizer(text));
  };
  // What is hidden stays in the index, since it may be shown again. A search leaves it out.
  const addEvent = (item: Item, event: SessionEvent): void => {
    const revision = revisionIn(event);
    add(item, 'message', searchedTextOf(event), event);
    if (!revision || !('edit' in revision)) return;
    for (const key of sql.dropMessages.all(item.id, revision.edit, revision.edit)) sql.dropWords.run(key);
    add(item, 'message', textOf(revision.content, ' '), { seq: revision.edit, time: event.time });
  };

  // A log that is shorter for no known reason is another one under the same id.
  const present = new Map(items.map(({ id, length, rewrites }) => [id, rewrites ? Infinity : length]));
  const gone = [...known.values()].filter(({ id, length }) => (present.get(id) ?? -1) < length);
  for (const { id, length } of gone) {
    if (length > 0) sql.owePurge.run(id);
    drop(id, null);
    sql.forget.run(id);
    known.delete(id);
  }

  for (const item of items) {
    const { id, kind, stamp, length } = item;
    const indexedStamp = known.get(id)?.stamp;
    let next = known.get(id)?.length ?? 0;
    const rewrites: Rewrites = item.rewrites ? JSON.parse(item.rewrites) : [];
    const [edition, indexed] = [editionOf(rewrites), known.get(id)?.edition];
    if (indexedStamp === stamp && next === length && edition === indexed) continue;
    if (indexed !== undefined && edition !== indexed) {
      const { from, hasRemovedText } =
        edition > indexed ? rewrittenSince(rewrites, indexed) : { from: 0, hasRemovedText: true };
      for (const key of sql.dropMessages.all(id, from, next)) sql.dropWords.run(key);
      if (hasRemovedText) sql.owePurge.run(id);
      next = Math.min(next, from);
    }
    if (indexedStamp !== stamp) {
      // A delete makes the index write out all that it holds in memory.
      if (indexedStamp !== undefined) drop(id, kind);
      add(item, kind, kind === 'title' ? stamp : reminderText(store, id));
    }
    do {
      const to = Math.min(length, next + EVENTS_AT_ONCE);
      try {
        for (const event of next < to ? logs.readFrom(id, next, to).events : []) addEvent(item, event);
      } catch (error) {
        // A damaged stretch, or a session deleted meanwhile, costs no other.
        if (!isRefusal(error) && stringAt(error, 'code') !== 'session/not-found') throw error;
      }
      next = to;
      sql.progress.run(id, stamp, next, edition);
      yield;
    } while (next < length);
  }
}
