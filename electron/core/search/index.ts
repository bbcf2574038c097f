import type { searchCalls } from '../../../shared/api/search-calls.ts';
import type { Clock } from '../base/clock.ts';
import type { Feature } from '../base/feature.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { Search } from './search.ts';

interface Dependencies {
  storePath: string;
  clock: Clock;
  notices: NoticeBoard;
  zone(): string;
}

interface SearchFeature extends Feature<typeof searchCalls> {
  forgetDeleted(): Promise<void>;
  /** Removes the index, which the next search builds again. */
  discard(): Promise<void>;
}

export function openSearch({ storePath, clock, notices, zone }: Dependencies): SearchFeature {
  const search = new Search(storePath, clock, notices);
  return {
    handlers: {
      'search.run': (request) => search.run(request),
      'search.worked': (request) => search.worked(request),
      'search.days': async ({ text, locale = 'en' }) => {
        const { readPastDays } = await import('../../../shared/schedule/phrase/past-days.ts');
        return readPastDays(text, { now: clock.now(), locale, zone });
      },
      'search.rebuild': () => search.rebuild(),
    },
    start: () => search.follow(),
    stop: () => search.close(),
    forgetDeleted: () => search.forgetDeleted(),
    discard: () => search.discard(),
  };
}
