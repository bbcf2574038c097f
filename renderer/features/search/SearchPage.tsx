import { worded } from '../../../shared/locales/wording.ts';
import { placeOf } from '../../stores/projects.ts';
import { useDays } from '../sessions/use-days.ts';
import './search.css';
import { Bell, FolderGit2, GitBranch, Search, X } from 'lucide-react';
import { Fragment, type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { piecesOf, type SearchResult } from '../../../shared/search.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { say, titleOf } from '../../i18n.ts';
import { useAnswer } from '../../queries.ts';
import { selectSession } from '../../stores/navigation.ts';
import { useReminders } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Page } from '../../ui/Page.tsx';
import { Time } from '../../ui/Time.tsx';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { Choice, FilterBar } from '../sessions/FilterBar.tsx';
import { moveAmongResults, SEARCH_FIELD } from './SearchField.tsx';

const MOST_SHOWN = { ofAll: 40, ofOne: 1000 };
/** While the index is catching up. */
const ASK_AGAIN_AFTER = 100;

function narrowTo(searchedId: string | null): void {
  useSessions.setState({ searchedId });
  document.querySelector<HTMLElement>(SEARCH_FIELD)?.focus();
}

function Marked(result: SearchResult): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
  return piecesOf(result).map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece));
}

/** The later messages of a session stand under its first, and do not name it again. */
function Result({ result, continues }: { result: SearchResult; continues: boolean }): ReactNode {
  const { sessionId, seq, kind, title, archived, at, source, project, more, branch, gitBranch } = result;
  const facts = [source && SOURCE_NAMES[source], placeOf({ project, branch: gitBranch })].filter(Boolean).join(' · ');
  return (
    <>
      <button
        type="button"
        className="search-result"
        onClick={() => selectSession(sessionId, seq === null ? null : { seq, words: piecesOf(result)[1] })}
        onKeyDown={moveAmongResults}
      >
        {!continues && (
          <span className="row">
            <span className="one-line card-title">{kind === 'title' ? <Marked {...result} /> : title}</span>
            {archived && <span className="tag">{t('sessions.shelves.archived')}</span>}
            <span className="grow one-line muted session-facts">{facts}</span>
            <span className="muted session-time">
              <Time at={at} only="day" />
            </span>
          </span>
        )}
        {kind !== 'title' && (
          <span className="muted snippet">
            {kind === 'reminder' && <Bell role="img" aria-hidden={false} aria-label={t('transcript.reminder')} />}
            {kind === 'repository' && <FolderGit2 role="img" aria-hidden={false} aria-label={t('search.repository')} />}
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

export function SearchPage(): ReactNode {
  const { query, shelf, filter, typedDays, searchedId } = useSessions();
  const read = useDays(typedDays);
  const views = useReminders((state) => state.views);
  const archived = shelf === 'archived' || undefined;
  const question = searchedId
    ? { query, sessionId: searchedId, limit: MOST_SHOWN.ofOne }
    : { query, ...filter, ...read.stretch, archived, limit: MOST_SHOWN.ofAll };
  const { answer, isBehind } = useAnswer(['search.run', question], () => call('search.run', question), {
    keepsLast: true,
    refetchInterval: ({ state }) => state.data?.complete === false && ASK_AGAIN_AFTER,
  });
  const { rows, others } = useMemo(() => {
    const results = answer?.results ?? [];
    const viewOf = ({ reminderId = '', archived }: SearchResult) => (archived ? undefined : views.get(reminderId));
    const rows = results.flatMap((result) => viewOf(result) ?? []);
    const listed = new Set(rows.map(({ reminder }) => reminder.sessionId));
    // In a list, a message that matches is mostly the card of a reminder that is found by itself.
    const isCard = ({ kind, sessionId }: SearchResult): boolean =>
      kind === 'message' &&
      listed.has(sessionId) &&
      findSession(sessionId)?.layout === 'list' &&
      !findSession(sessionId)?.preview;
    return { rows, others: results.filter((result) => !viewOf(result) && !isCard(result)) };
  }, [answer, views]);
  const searched = findSession(searchedId);
  const isNarrowed = Boolean(searchedId || read.days || filter.source || filter.project || filter.branch || archived);
  const count = answer?.results.length;
  const status =
    answer?.complete === false
      ? 'indexing'
      : count === question.limit
        ? 'more'
        : count === 0 && !isBehind && !answer?.problem && (isNarrowed ? 'noneNarrowed' : 'none');
  return (
    <Page icon={Search} title={t('search.label')}>
      <FilterBar days={read}>
        <Choice
          label={t('filters.where')}
          value={archived ? 'archived' : ''}
          options={[
            ['', t('filters.everywhere')],
            ['archived', t('filters.onlyArchive')],
          ]}
          onChange={(chosen) => useSessions.setState({ shelf: chosen ? 'archived' : 'open' })}
        />
      </FilterBar>
      <section
        key={searchedId}
        className="search-results"
        aria-label={t('search.results')}
        aria-busy={!answer || isBehind}
      >
        {searched && (
          <p className="row small only-in">
            <span className="grow one-line">{t('search.onlyIn', { title: titleOf(searched) })}</span>
            <IconButton icon={X} label={t('search.everywhere')} onPress={() => narrowTo(null)} />
          </p>
        )}
        {rows.length > 0 && (
          <>
            <h2 className="search-heading">{t('reminders.heading')}</h2>
            <ReminderList label={t('reminders.heading')} items={rows} onLeave={moveAmongResults} />
            {others.length > 0 && <h2 className="search-heading">{t('sessions.heading')}</h2>}
          </>
        )}
        {others.map((result, index) => {
          const before = others[index - 1];
          const startsOutput = result.isOutput && !before?.isOutput;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: results have no identity but their place
            <Fragment key={index}>
              {startsOutput && <h2 className="search-heading">{t('search.inOutput')}</h2>}
              <Result result={result} continues={before?.sessionId === result.sessionId && !startsOutput} />
            </Fragment>
          );
        })}
        <output className="muted">
          {status ? t(`search.${status}`) : answer?.problem && say(worded(answer.problem))}
        </output>
        {status === 'noneNarrowed' && (
          <button
            type="button"
            className="small all-matches"
            onClick={() => useSessions.setState({ filter: {}, typedDays: '', searchedId: null, shelf: 'open' })}
            onKeyDown={moveAmongResults}
          >
            {t('search.everywhere')}
          </button>
        )}
      </section>
    </Page>
  );
}
