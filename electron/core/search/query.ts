import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { isRealTime, toIso } from '../../../shared/instants.ts';
import { type SearchResult, snippetOf, termsOf } from '../../../shared/search.ts';
import { fitsFilter } from '../../../shared/session/filter.ts';
import { isBranch, type Revisions } from '../../../shared/session/revisions.ts';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import { NoticeBoard } from '../base/notice-board.ts';
import { MASK, maskSecrets } from '../base/secrets.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isRefusal } from '../persistence/refusal.ts';
import { reminderText } from '../schedule/index.ts';
import { SessionRows, summarize } from '../workspace/session-rows.ts';
import { searchedTextOf } from './indexer.ts';

/** So that one long session cannot fill the list. */
const MOST_MESSAGES_OF_A_SESSION = 3;
/** The index is only roughly in order of time, and sorting all matches of a short word would take too long. */
const SORTED_AT_ONCE = 500;

export type Query = Omit<ArgsOf<'search.run'>, 'wait'> & { limit: number };

interface Place extends Pick<SearchResult, 'sessionId' | 'kind' | 'seq'> {
  owner: string;
  time: number | null;
}

/** A session that fits the query's filters, and what has been found in it. */
interface Searched {
  session: SessionSummary;
  revisions?: Revisions;
  messages: SearchResult[];
}

function* newestFirst(places: IteratorObject<Place>): Generator<Place> {
  let some: Place[] = [];
  const sorted = (): Place[] => some.sort((left, right) => (right.time ?? 0) - (left.time ?? 0));
  for (const place of places) {
    if (some.push(place) < SORTED_AT_ONCE) continue;
    yield* sorted();
    some = [];
  }
  yield* sorted();
}

/** Undefined for a message that is hidden, or in a damaged stretch of its log. */
function messageText(logs: PersistenceCoordinator, searched: Searched, seq: number): string | undefined {
  const { id } = searched.session;
  try {
    searched.revisions ??= logs.revisions(id);
    const [stored] = logs.readFrom(id, seq, seq + 1).events;
    const event = stored && searched.revisions.kept(stored);
    return event && searchedTextOf(event);
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Titles first, then reminders, then messages, each newest first. A session's messages stand together. */
export function find(store: Database, logs: PersistenceCoordinator, index: Database, query: Query): SearchResult[] {
  const { archived, limit, since = '', sessionId: only = null, client } = query;
  const folders = client?.folders && new Set<string | null>(client.folders);
  const terms = termsOf(query.query);
  if (terms.length === 0) return [];
  // Words hold only letters, digits and emoji, so nothing typed can be query syntax.
  const match = terms.map((words) => `"${words.join(' ')}"*`).join(' ');
  const places = index.prepare<[string, string, string | null], Place>(
    `SELECT owner, session_id AS sessionId, kind, seq, time FROM words JOIN places ON key = words.rowid
     WHERE words MATCH ? AND kind = ? AND session_id = coalesce(?, session_id) ORDER BY words.rowid DESC`,
  );
  const rows = new SessionRows(store, new NoticeBoard());
  const sessions = new Map<string, Searched | undefined>();
  const searchedOf = (id: string): Searched | undefined => {
    if (sessions.has(id)) return sessions.get(id);
    const row = rows.find(id);
    const session = row && { ...summarize(row), archived: rows.archivedAncestor(id) !== undefined };
    const fits = session && session.archived !== !(archived ?? session.archived) && fitsFilter(session, query);
    const isOpen = !folders || !session?.source || folders.has(session.cwd);
    return sessions.set(id, fits && isOpen ? { session, messages: [] } : undefined).get(id);
  };

  const groups: SearchResult[][] = [];
  let count = 0;
  for (const kind of ['title', 'reminder', 'message'] as const) {
    const found = count < limit ? newestFirst(Iterator.from(places.iterate(match, kind, only))) : [];
    for (const { owner, sessionId, seq, time } of found) {
      const searched = searchedOf(sessionId);
      if (!searched) continue;
      const { session, messages } = searched;
      const at = isRealTime(time) ? toIso(time) : session.updatedAt;
      if (at < since) continue;
      const last = only === null && messages[MOST_MESSAGES_OF_A_SESSION - 1];
      if (last && (last.more || !client)) {
        last.more = true;
        continue;
      }
      const title = displayTitle(session);
      const whole =
        seq !== null ? messageText(logs, searched, seq) : kind === 'title' ? title : reminderText(store, owner);
      if (whole === undefined) continue;
      const text = maskSecrets(whole);
      // Otherwise a program could spell a key out, by asking which start of it is found.
      if (client && text.includes(MASK) && terms.some((term) => snippetOf(text, [term]).marks.length === 0)) continue;
      if (last) {
        last.more = true;
        continue;
      }
      const facts = { archived: session.archived, source: session.source?.kind ?? null, project: session.project };
      if (kind === 'reminder') Object.assign(facts, { reminderId: owner });
      const group = seq === null ? [] : messages;
      const hiddenAs = seq === null ? undefined : searched.revisions?.hiddenAs(seq);
      const branch = isBranch(hiddenAs) && { branch: hiddenAs === 'branch' ? ('other' as const) : hiddenAs };
      if (group.push({ sessionId, title, kind, seq, at, ...facts, ...branch, ...snippetOf(text, terms) }) === 1)
        groups.push(group);
      if (++count === limit) break;
    }
  }
  for (const last of count === limit && only === null ? groups.map((group) => group.at(-1)) : [])
    if (last?.kind === 'message') last.more = true;
  return groups.flat();
}
