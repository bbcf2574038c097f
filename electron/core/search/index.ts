import type { searchCalls } from '../../../shared/api/search-calls.ts';
import type { Clock } from '../base/clock.ts';
import type { Feature } from '../base/feature.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { Search } from './search.ts';

interface Dependencies {
  storePath: string;
  clock: Clock;
  notices: NoticeBoard;
}

interface SearchFeature extends Feature<typeof searchCalls> {
  forgetDeleted(): Promise<void>;
  /** Removes the index, which the next search builds again. */
  discard(): Promise<void>;
}

export function openSearch({ storePath, clock, notices }: Dependencies): SearchFeature {
  const search = new Search(storePath, clock);
  return {
    handlers: {
      'search.run': (request) => search.run(request),
      'search.rebuild': () => search.rebuild(),
    },
    start: () => search.follow(notices),
    stop: () => search.close(),
    forgetDeleted: () => search.forgetDeleted(),
    discard: () => search.discard(),
  };
}
