import './search.css';
import { Bell, GitBranch, Search as SearchIcon, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { DAY, toIso } from '../../../shared/instants.ts';
import { LONGEST_SEARCH } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { piecesOf, type SearchAnswer, type SearchResult } from '../../../shared/search.ts';
import { projectName, SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { selectSession } from '../../stores/navigation.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';

const MOST_SHOWN = { ofAll: 40, ofOne: 1000 };

function question(): Omit<ArgsOf<'search.run'>, 'since'> & { days: number } {
  const { query, shelf, filter, searchedDays: days, searchedId: sessionId } = useSessions.getState();
  if (sessionId) return { query, days, sessionId, limit: MOST_SHOWN.ofOne };
  return { query, days, ...filter, archived: shelf === 'archived' || undefined, limit: MOST_SHOWN.ofAll };
}

const useAnswer = create<SearchAnswer & { query: string }>(() => ({ results: [], complete: true, query: '' }));

let asking = false;

/** One question at a time, and then the latest: keys typed meanwhile cost nothing. */
async function keepAnswered(): Promise<void> {
  if (asking) return;
  asking = true;
  try {
    for (let settled = false; !settled; ) {
      const asked = question();
      const { days, ...request } = asked;
      const answer = await call('search.run', { ...request, since: days ? toIso(Date.now() - days * DAY) : undefined });
      useAnswer.setState({ ...answer, query: asked.query });
      settled = shallow(asked, question()) && (answer.complete || asked.query === '');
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
  const stops = [...document.querySelectorAll<HTMLElement>('.search-field input, .search-results button')];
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

/** The later messages of a session stand under its first, and do not name it again. */
function Result({ result, continues }: { result: SearchResult; continues: boolean }): ReactNode {
  const { sessionId, seq, kind, title, archived, at, source, project, more, branch } = result;
  const current = useSessions(
    ({ selectedId, revealing }) => sessionId === selectedId && seq === (revealing?.seq ?? null),
  );
  return (
    <>
      <button
        type="button"
        className="search-result"
        aria-current={current}
        onClick={() => selectSession(sessionId, seq === null ? null : { seq, words: piecesOf(result)[1] })}
        onKeyDown={moveAmongResults}
      >
        {!continues && (
          <span className="row">
            <span className="one-line card-title">{kind === 'title' ? <Marked {...result} /> : title}</span>
            {archived && <span className="tag">{t('sessions.shelves.archived')}</span>}
          </span>
        )}
        {!continues && (
          <span className="row muted small session-facts">
            {source && <span className="source-mark">{SOURCE_NAMES[source]}</span>}
            <Time at={at} only="day" />
            {project && <span className="one-line">· {projectName(project)}</span>}
          </span>
        )}
        {kind !== 'title' && (
          <span className="muted small snippet">
            {kind === 'reminder' && <Bell role="img" aria-hidden={false} aria-label={t('transcript.reminder')} />}
            {branch && (
              <GitBranch
                role="img"
                aria-hidden={false}
                aria-label={t(`transcript.hidden.${branch === 'other' ? 'branch' : branch}`)}
              />
            )}
            <Marked {...result} />
          </span>
        )}
      </button>
      {more && (
        <button
          type="button"
          className="small all-matches"
          onClick={() => narrowTo(sessionId)}
          onKeyDown={moveAmongResults}
        >
          {t('search.allIn')}
        </button>
      )}
    </>
  );
}

function narrowTo(searchedId: string | null): void {
  useSessions.setState({ searchedId });
  document.querySelector<HTMLElement>('.search-field input')?.focus();
}

export function SearchResults(): ReactNode {
  const { query, shelf, byId, filter, searchedDays, searchedId } = useSessions();
  const { results, complete, query: answered } = useAnswer();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each is a reason to ask again
  useEffect(() => orReport(keepAnswered()), [query, shelf, byId, filter, searchedDays, searchedId]);
  const searched = findSession(searchedId);
  const isNarrowed = Boolean(searchedId || searchedDays || filter.source || filter.project);
  const status = !complete
    ? 'indexing'
    : results.length === question().limit
      ? 'more'
      : results.length === 0 && answered === query && (isNarrowed ? 'noneNarrowed' : 'none');
  return (
    <section
      key={searchedId}
      className="search-results"
      aria-label={t('search.results')}
      aria-busy={answered !== query}
    >
      {searched && (
        <p className="row small only-in">
          <span className="grow one-line">{t('search.onlyIn', { title: titleOf(searched) })}</span>
          <IconButton icon={X} label={t('search.everywhere')} onPress={() => narrowTo(null)} />
        </p>
      )}
      {results.map((result, index) => {
        const before = results[index - 1];
        const continues = before?.sessionId === result.sessionId;
        // biome-ignore lint/suspicious/noArrayIndexKey: results have no identity but their place
        return <Result key={index} result={result} continues={continues} />;
      })}
      <output className="muted small">{status && t(`search.${status}`)}</output>
      {status === 'noneNarrowed' && (
        <button
          type="button"
          className="small all-matches"
          onClick={() => useSessions.setState({ filter: {}, searchedDays: 0, searchedId: null })}
          onKeyDown={moveAmongResults}
        >
          {t('search.everywhere')}
        </button>
      )}
    </section>
  );
}
