import type { ReactNode } from 'react';
import { AnytimePage } from './features/agenda/AnytimePage.tsx';
import { LogbookPage } from './features/agenda/LogbookPage.tsx';
import { UpcomingPage } from './features/agenda/UpcomingPage.tsx';
import { TidyPage } from './features/archive/TidyPage.tsx';
import { SessionPane } from './features/conversation/SessionPane.tsx';
import { ListPage } from './features/lists/ListPage.tsx';
import { SearchPage } from './features/search/SearchPage.tsx';
import { SessionsPage } from './features/sessions/SessionsPage.tsx';
import { Welcome } from './features/sessions/Welcome.tsx';
import { SettingsPage } from './features/settings/SettingsPage.tsx';
import { type Page, useSelectedSession, useSessions } from './stores/sessions.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';

const PAGES = {
  upcoming: UpcomingPage,
  anytime: AnytimePage,
  logbook: LogbookPage,
  sessions: SessionsPage,
  search: SearchPage,
  tidy: TidyPage,
  settings: SettingsPage,
};

/** The others wait for all sessions and reminders, since a part would mislead. */
const SHOWN_AT_ONCE: Page[] = ['sessions', 'search'];

/** Every view but Today. */
export function MainView(): ReactNode {
  const session = useSelectedSession();
  const page = useSessions((state) => state.page);
  const showsHistory = useSessions((state) => state.showsHistory);
  const isLoading = useSessions(
    ({ complete, selectedId }) => !complete && (page ? !SHOWN_AT_ONCE.includes(page) : selectedId !== null),
  );
  const isList = session?.layout === 'list' && !showsHistory;
  if (isLoading && (!session || isList)) return null;
  const Page = page && page !== 'inbox' && page !== 'today' ? PAGES[page] : Welcome;
  // The Inbox is one view before and after it is made, so that what is being typed in it goes on.
  const isInbox = page === 'inbox' || (session?.isInbox && !session.archived);
  return (
    <ErrorBoundary key={isInbox ? 'inbox' : (session?.id ?? page)}>
      {isList || page === 'inbox' ? (
        <ListPage session={session} />
      ) : session ? (
        <SessionPane session={session} />
      ) : (
        <Page />
      )}
    </ErrorBoundary>
  );
}
