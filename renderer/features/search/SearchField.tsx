import './search.css';
import { Search, X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { LONGEST_SEARCH } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { showSearch } from '../../stores/navigation.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton } from '../../ui/Button.tsx';

export const SEARCH_FIELD = '.search-field input';

/** The arrow keys go from the field through the results, and Escape ends the search. */
export function moveAmongResults(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing) return;
  if (event.key === 'Escape') {
    document.querySelector<HTMLElement>(SEARCH_FIELD)?.focus();
    showSearch('');
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [
    ...document.querySelectorAll<HTMLElement>(
      `${SEARCH_FIELD}, .search-results [role="grid"], .search-result, .all-matches`,
    ),
  ];
  stops[stops.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

export function SearchField(): ReactNode {
  const query = useSessions((state) => state.query);
  const label = t(useSessions(({ shelf, page }) => (page && shelf === 'archived' ? 'search.archive' : 'search.label')));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) {
      useSessions.setState({ listShown: false });
      document.querySelector<HTMLElement>('.search-results :is(.row-title, .search-result)')?.click();
    }
    moveAmongResults(event);
  };

  return (
    <search className="row search-field">
      <Search />
      <input
        className="grow"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        maxLength={LONGEST_SEARCH}
        value={query}
        onChange={({ target }) => showSearch(target.value)}
        // Wakes the index before the first key.
        onFocus={() => query || orReport(call('search.run', { query }))}
        onClick={() => query && showSearch(query)}
        onKeyDown={onKeyDown}
      />
      {query && <IconButton icon={X} label={t('search.clear')} onPress={() => showSearch('')} />}
    </search>
  );
}
