import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { isRealTime, toIso } from '../../../shared/instants.ts';
import type { Found, SearchResult } from '../../../shared/search.ts';
import { fitsFilter, isInScope } from '../../../shared/session/filter.ts';
import { isBranch, type Revisions } from '../../../shared/session/revisions.ts';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import { NoticeBoard } from '../base/notice-board.ts';
import { maskSecrets } from '../base/secrets.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isRefusal } from '../persistence/refusal.ts';
import { reminderText } from '../schedule/index.ts';
import { SessionRows, summarize } from '../workspace/session-rows.ts';
import type { PlaceKind } from './indexer.ts';
import { hasAll, snippetOf } from './matching.ts';
import { repositoryText, searchedTextOf } from './searched-text.ts';
import { type Term, termsOf } from './terms.ts';
import { worked } from './worked.ts';

/** So that one long session cannot fill the list. */
const MOST_MESSAGES_OF_A_SESSION = 3;
/** The index is only roughly in order of time, and sorting all matches of a short word would take too long. */
const SORTED_AT_ONCE = 500;
const RANKS: PlaceKind[] = ['title', 'reminder', 'message', 'repository', 'output'];
const SNIPPET_LENGTH = { forPeople: 140, forPrograms: 500 };
/** Texts that have the words, but not as they were typed. Each has to be read to tell. */
const MOST_NEAR_MISSES = { whileTyping: 1000, waiting: 10_000 };

export type Query = ArgsOf<'search.run'> & { limit: number };

interface Place extends Pick<SearchResult, 'sessionId' | 'seq'> {
  kind: PlaceKind;
  owner: string;
  time: number | null;
}

/** A session that fits the query's filters, and what has been found in it. */
interface Searched {
  session: SessionSummary;
  repositoryText: string;
  revisions?: Revisions;
  messages: SearchResult[];
  isListed?: true;
}

function* newestFirst(places: Iterable<Place>): Generator<Place> {
  let some: Place[] = [];
  const sorted = (): Place[] => some.sort((left, right) => (right.time ?? 0) - (left.time ?? 0));
  for (const place of places) {
    if (some.push(place) < SORTED_AT_ONCE) continue;
    yield* sorted();
    some = [];
  }
  yield* sorted();
}

/** The places that have the query's words, best first. */
function* candidates(index: Database, match: string, { from, to, sessionId }: Query): Generator<Place> {
  const where = (condition: string): IterableIterator<Place> =>
    index
      .prepare<unknown[], Place>(
        `SELECT owner, session_id AS sessionId, kind, seq, time FROM words JOIN places ON key = words.rowid
         WHERE words MATCH ? AND session_id = coalesce(?, session_id) AND (time IS NULL OR time >= ? AND time < ?)
           AND ${condition} ORDER BY words.rowid DESC`,
      )
      .iterate(match, sessionId ?? null, from ? Date.parse(from) : -Infinity, to ? Date.parse(to) : Infinity);
  const others = Object.groupBy(where('seq IS NULL'), ({ kind }) => kind);
  for (const kind of RANKS)
    yield* kind === 'message' || kind === 'output' ? newestFirst(where(`kind = '${kind}'`)) : (others[kind] ?? []);
}

/** One search. */
class Finding {
  readonly #store: Database;
  readonly #logs: PersistenceCoordinator;
  readonly #query: Query;
  readonly #terms: Term[];
  readonly #rows: SessionRows;
  readonly #sessions = new Map<string, Searched | undefined>();
  /** A session's messages of one rank stand together. */
  readonly #groups = new Map<string, SearchResult[]>();
  count = 0;
  nearMisses = 0;

  constructor(store: Database, logs: PersistenceCoordinator, query: Query, terms: Term[]) {
    this.#store = store;
    this.#logs = logs;
    this.#query = query;
    this.#terms = terms;
    this.#rows = new SessionRows(store, new NoticeBoard());
  }

  results(): SearchResult[] {
    if (this.count === this.#query.limit && !this.#query.sessionId)
      for (const last of this.#sessions.values().flatMap((searched) => searched?.messages.slice(-1) ?? []))
        last.more = true;
    return [...this.#groups.values()].flat();
  }

  /** `wasWorkedOn` says whether a session had a message in the days that are asked for. */
  consider(place: Place, wasWorkedOn: (id: string) => boolean): void {
    const { owner, sessionId, kind, seq, time } = place;
    const { client, from = '', to = '~' } = this.#query;
    const searched = this.#searched(sessionId);
    if (!searched || (kind === 'repository' && searched.isListed)) return;
    const { session, messages } = searched;
    const at = isRealTime(time) ? toIso(time) : session.updatedAt;
    if ((at < from || at >= to) && !wasWorkedOn(sessionId)) return;
    const last = seq === null || this.#query.sessionId ? undefined : messages[MOST_MESSAGES_OF_A_SESSION - 1];
    if (last?.more || (seq !== null && messages.some((listed) => listed.seq === seq))) return;
    const { whole, isOutput } = this.#textAt(place, searched);
    if (!hasAll(whole, this.#terms)) return void this.nearMisses++;
    const text = maskSecrets(whole);
    // Otherwise a program could spell a key out, by asking which start of it is found.
    if (client && text !== whole && !hasAll(text, this.#terms)) return;
    if (last) return void Object.assign(last, { more: true });

    const hiddenAs = seq === null ? undefined : searched.revisions?.hiddenAs(seq);
    const result: SearchResult = {
      sessionId,
      title: displayTitle(session),
      kind: kind === 'output' ? 'message' : kind,
      seq,
      at,
      archived: session.archived,
      source: session.source?.kind ?? null,
      project: session.project,
      gitBranch: session.branch,
      ...(kind === 'reminder' && { reminderId: owner }),
      ...(isOutput && { isOutput }),
      ...(isBranch(hiddenAs) && { branch: hiddenAs === 'branch' ? 'other' : hiddenAs }),
      ...snippetOf(text, this.#terms, SNIPPET_LENGTH[client ? 'forPrograms' : 'forPeople']),
    };
    const group = `${kind} ${owner}`;
    this.#groups.set(group, [...(this.#groups.get(group) ?? []), result]);
    if (seq !== null) messages.push(result);
    searched.isListed = true;
    this.count++;
  }

  #searched(id: string): Searched | undefined {
    if (this.#sessions.has(id)) return this.#sessions.get(id);
    const { archived, client } = this.#query;
    const row = this.#rows.find(id);
    const session = row && { ...summarize(row), archived: this.#rows.archivedAncestor(id) !== undefined };
    const fits =
      session &&
      session.archived === (archived ?? session.archived) &&
      fitsFilter(session, this.#query) &&
      isInScope(session, client?.scope);
    const searched = fits
      ? { session, repositoryText: repositoryText(row.repository, row.branches), messages: [] }
      : undefined;
    this.#sessions.set(id, searched);
    return searched;
  }

  /** Empty for a message that is hidden, or in a damaged stretch of its log. */
  #textAt({ kind, owner, seq }: Place, searched: Searched): { whole: string; isOutput?: boolean } {
    if (kind === 'title') return { whole: displayTitle(searched.session) };
    if (kind === 'repository') return { whole: searched.repositoryText };
    if (seq === null) return { whole: reminderText(this.#store, owner) };
    try {
      searched.revisions ??= this.#logs.revisions(owner);
      const [stored] = this.#logs.readFrom(owner, seq, seq + 1).events;
      const event = stored && searched.revisions.kept(stored);
      if (!event) return { whole: '' };
      const { said, output } = searchedTextOf(event);
      return kind === 'message' && said ? { whole: said } : { whole: output, isOutput: true };
    } catch (error) {
      if (isRefusal(error)) return { whole: '' };
      throw error;
    }
  }
}

export function find(store: Database, logs: PersistenceCoordinator, index: Database, query: Query): Found {
  const terms = termsOf(query.query);
  const match = terms.flatMap((term) => term.match || []).join(' AND ');
  if (!match) return { results: [], ...(query.query.trim() && { problem: 'search.onlyMarks' }) };
  const { from, to } = query;
  const { work = [] } = from || to ? worked(index, { from, to, perSession: true }) : {};
  const workedOn = new Set(work.map(({ sessionId }) => sessionId));
  const finding = new Finding(store, logs, query, terms);
  for (const place of query.limit > 0 ? candidates(index, match, query) : []) {
    finding.consider(place, (id) => workedOn.has(id));
    if (finding.count === query.limit) break;
    if (finding.nearMisses > MOST_NEAR_MISSES[query.wait ? 'waiting' : 'whileTyping'])
      return { results: finding.results(), problem: 'search.gaveUp' };
  }
  return { results: finding.results() };
}
