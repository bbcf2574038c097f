import './search.css';
import { t } from 'i18next';
import { Bell, Search as SearchIcon, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { LONGEST_SEARCH } from '../../../shared/limits.ts';
import { piecesOf, type SearchAnswer, type SearchResult } from '../../../shared/search.ts';
import { call } from '../../api.ts';
import { selectSession } from '../../stores/navigation.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton } from '../../ui/Button.tsx';

const MOST_SHOWN = 40;

const useAnswer = create<SearchAnswer & { query: string }>(() => ({ results: [], complete: true, query: '' }));

let asking = false;

/** One question at a time, and then the latest: keys typed meanwhile cost nothing. */
async function keepAnswered(): Promise<void> {
  if (asking) return;
  asking = true;
  try {
    for (let settled = false; !settled; ) {
      const { query, shelf } = useSessions.getState();
      const answer = await call('search.run', {
        query,
        limit: MOST_SHOWN,
        archived: shelf === 'archived' || undefined,
      });
      useAnswer.setState({ ...answer, query });
      const now = useSessions.getState();
      settled = now.query === query && now.shelf === shelf && (answer.complete || query === '');
    }
  } finally {
    asking = false;
  }
}

function moveAmongResults(event: KeyboardEvent): void {
  if (event.key === 'Escape') {
    document.querySelector<HTMLElement>('.search-field input')?.focus();
    useSessions.setState({ query: '' });
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.nativeEvent.isComposing) return;
  event.preventDefault();
  const stops = [...document.querySelectorAll<HTMLElement>('.search-field input, .search-result')];
  stops[stops.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

export function SearchField(): ReactNode {
  const query = useSessions((state) => state.query);
  const label = t(useSessions((state) => (state.shelf === 'archived' ? 'search.archive' : 'search.label')));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') document.querySelector<HTMLElement>('.search-result')?.click();
    moveAmongResults(event);
  };
  return (
    <search className="row search-field">
      <SearchIcon />
      <input
        className="grow"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        maxLength={LONGEST_SEARCH}
        value={query}
        onChange={({ target }) => useSessions.setState({ query: target.value })}
        // Wakes the index before the first key.
        onFocus={() => orReport(keepAnswered())}
        onKeyDown={onKeyDown}
      />
      {query && <IconButton icon={X} label={t('search.clear')} onPress={() => useSessions.setState({ query: '' })} />}
    </search>
  );
}

function Marked(result: SearchResult): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
  return piecesOf(result).map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece));
}

export function SearchResults(): ReactNode {
  const { query, shelf, byId, selectedId, revealing } = useSessions();
  const { results, complete, query: answered } = useAnswer();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each is a reason to ask again
  useEffect(() => orReport(keepAnswered()), [query, shelf, byId]);
  const status = !complete
    ? 'indexing'
    : results.length === MOST_SHOWN
      ? 'more'
      : results.length === 0 && answered === query && 'none';
  return (
    <section className="search-results" aria-label={t('search.results')} aria-busy={answered !== query}>
      {results.map((result, index) => {
        const { sessionId, seq, kind, title, archived } = result;
        return (
          <button
            // biome-ignore lint/suspicious/noArrayIndexKey: results have no identity but their place
            key={index}
            type="button"
            className="search-result"
            aria-current={sessionId === selectedId && seq === (revealing?.seq ?? null)}
            onClick={() => selectSession(sessionId, seq)}
            onKeyDown={moveAmongResults}
          >
            <span className="row">
              <span className="one-line card-title">{kind === 'title' ? <Marked {...result} /> : title}</span>
              {archived && <span className="tag">{t('sessions.shelves.archived')}</span>}
            </span>
            {kind !== 'title' && (
              <span className="muted small snippet">
                {kind === 'reminder' && <Bell role="img" aria-hidden={false} aria-label={t('transcript.reminder')} />}
                <Marked {...result} />
              </span>
            )}
          </button>
        );
      })}
      <output className="muted small">{status && t(`search.${status}`)}</output>
    </section>
  );
}
