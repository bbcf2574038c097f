import type { SearchAnswer } from '../../../shared/search.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { openReader } from '../store/open-store.ts';
import { openIndex, purgeIndex } from './index-file.ts';
import { catchUp } from './indexer.ts';
import { find, type Query } from './query.ts';

/** Each slice ends in a commit, which costs more the smaller it is. */
const SLICE_MILLISECONDS = { beforeAnswering: 40, otherwise: 200 };

/** Each step indexes for a moment, and then answers the query that it was given, if any. */
export function* serveSearches({ storePath }: { storePath: string }): Generator<SearchAnswer, void, Query | undefined> {
  using store = openReader(storePath);
  using resources = new DisposableStack();
  const index = resources.adopt(openIndex(storePath), (db) => db.close());
  const logs = new PersistenceCoordinator(new SqliteBackend(store));
  let work: Generator<undefined> | undefined;
  let startedAt: unknown;
  const indexAWhile = index.transaction((milliseconds: number): boolean => {
    const version = store.pragma('data_version', { simple: true });
    for (const end = performance.now() + milliseconds; performance.now() < end; ) {
      if (!work && startedAt === version) return true;
      if (!work) [work, startedAt] = [catchUp(store, logs, index), version];
      if (work.next().done) work = undefined;
    }
    return !work && startedAt === version;
  });
  for (let query = yield { results: [], complete: false }; ; ) {
    const complete = indexAWhile(SLICE_MILLISECONDS[query ? 'beforeAnswering' : 'otherwise']);
    if (index.prepare('SELECT 1 FROM purge_owed').get()) purgeIndex(index);
    query = yield { results: query ? find(store, logs, index, query) : [], complete };
  }
}
