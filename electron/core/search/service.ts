import type { Database } from 'better-sqlite3';
import type { Found, FromIndex, Worked } from '../../../shared/search.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { openReader } from '../store/open-store.ts';
import { mayBeFullDisk } from '../store/store-errors.ts';
import { indexInMemory, openIndex, purgeIndex, removeIndex } from './index-file.ts';
import { Indexer } from './indexer.ts';
import { find, type Query } from './query.ts';
import { type WorkedQuery, worked } from './worked.ts';

export interface Question {
  /** With neither of these two, it only indexes. */
  find?: Query;
  worked?: WorkedQuery;
  /** Indexes these sessions and looks at no others. Later questions say that it `goesOn` with them. */
  only?: string[];
  goesOn?: boolean;
}
export type Answer = FromIndex<Partial<Found & Worked>>;

/** Each slice ends in a commit, which costs more the smaller it is. */
const SLICE_MILLISECONDS = { beforeAnswering: 40, otherwise: 400 };

/** Gives a function that indexes for a moment, and then answers the question that it is given. */
function searcher(store: Database, index: Database): (question: Question) => Answer {
  const logs = new PersistenceCoordinator(new SqliteBackend(store));
  const indexer = new Indexer(store, logs, index);
  let work: Generator<undefined> | undefined;
  /** The store's version when the last look at all of it began. */
  let startedAt: unknown;
  const indexAWhile = index.transaction(({ find, worked, only, goesOn }: Question): boolean => {
    const version = store.pragma('data_version', { simple: true });
    if (only) {
      work = indexer.catchUp(only);
      startedAt = undefined;
    }
    const isDone = (): boolean => !work && (only !== undefined || goesOn === true || startedAt === version);
    const end = performance.now() + SLICE_MILLISECONDS[(find ?? worked) ? 'beforeAnswering' : 'otherwise'];
    while (!isDone() && performance.now() < end) {
      if (!work) {
        work = indexer.catchUp();
        startedAt = version;
      }
      if (work.next().done) work = undefined;
    }
    return isDone();
  });
  return (question) => {
    const complete = indexAWhile(question);
    if (index.prepare('SELECT 1 FROM purge_owed').get()) purgeIndex(index);
    if (question.find) return { ...find(store, logs, index, question.find), complete };
    return { ...(question.worked && worked(index, question.worked)), complete };
  };
}

/** With `mayUseMemory`, a full disk does not stop it: the index is then built in memory, for as long as this runs. */
export function* serveSearches({
  storePath,
  mayUseMemory,
}: {
  storePath: string;
  mayUseMemory: boolean;
}): Generator<Answer, void, Question> {
  using store = openReader(storePath);
  let question = yield { complete: false };
  function* serveFrom(index: Database): Generator<Answer, void, Question> {
    using _closing = { [Symbol.dispose]: () => void index.close() };
    for (const step = searcher(store, index); ; ) question = yield step(question);
  }
  try {
    yield* serveFrom(openIndex(storePath));
  } catch (error) {
    if (!mayUseMemory || !mayBeFullDisk(error)) throw error;
    removeIndex(storePath);
    yield* serveFrom(indexInMemory());
  }
}
