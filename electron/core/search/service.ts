import type { Database } from 'better-sqlite3';
import type { SearchAnswer } from '../../../shared/search.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { openReader } from '../store/open-store.ts';
import { mayBeFullDisk } from '../store/store-errors.ts';
import { indexInMemory, openIndex, purgeIndex, removeIndex } from './index-file.ts';
import { catchUp } from './indexer.ts';
import { find, type Query } from './query.ts';

/** Each slice ends in a commit, which costs more the smaller it is. */
const SLICE_MILLISECONDS = { beforeAnswering: 40, otherwise: 200 };

/** Gives a function that indexes for a moment, and then answers the query that it is given, if any. */
function searcher(
  store: Database,
  index: Database,
  only: string[] | undefined,
): (query: Query | undefined) => SearchAnswer {
  const logs = new PersistenceCoordinator(new SqliteBackend(store));
  let work: Generator<undefined> | undefined;
  let startedAt: unknown;
  const indexAWhile = index.transaction((milliseconds: number): boolean => {
    const version = store.pragma('data_version', { simple: true });
    for (const end = performance.now() + milliseconds; performance.now() < end; ) {
      if (!work && startedAt === version) return true;
      if (!work) [work, startedAt] = [catchUp(store, logs, index, only), version];
      if (work.next().done) work = undefined;
    }
    return !work && startedAt === version;
  });
  return (query) => {
    const complete = indexAWhile(SLICE_MILLISECONDS[query ? 'beforeAnswering' : 'otherwise']);
    if (index.prepare('SELECT 1 FROM purge_owed').get()) purgeIndex(index);
    return { results: query ? find(store, logs, index, query) : [], complete };
  };
}

/** With `mayUseMemory`, a full disk does not stop it: the index is then built in memory, for as long as this runs. */
export function* serveSearches({
  storePath,
  mayUseMemory,
  only,
}: {
  storePath: string;
  mayUseMemory: boolean;
  only?: string[] | undefined;
}): Generator<SearchAnswer, void, Query | undefined> {
  using store = openReader(storePath);
  let query = yield { results: [], complete: false };
  function* serveFrom(index: Database): Generator<SearchAnswer, void, Query | undefined> {
    using _closing = { [Symbol.dispose]: () => void index.close() };
    for (const step = searcher(store, index, only); ; ) query = yield step(query);
  }
  try {
    yield* serveFrom(openIndex(storePath));
  } catch (error) {
    if (!mayUseMemory || !mayBeFullDisk(error)) throw error;
    removeIndex(storePath);
    yield* serveFrom(indexInMemory());
  }
}
