import type { ReactNode } from 'react';
import { LogbookPage } from './features/agenda/LogbookPage.tsx';
import { TodayPage } from './features/agenda/TodayPage.tsx';
import { UpcomingPage } from './features/agenda/UpcomingPage.tsx';
import { TidyPage } from './features/archive/TidyPage.tsx';
import { ChosenSessions } from './features/sessions/ChosenSessions.tsx';
import { SessionPane } from './features/sessions/SessionPane.tsx';
import { Welcome } from './features/sessions/Welcome.tsx';
import { SettingsPage } from './features/settings/SettingsPage.tsx';
import { useSelectedSession, useSessions } from './stores/sessions.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';

const PAGES = {
  tidy: TidyPage,
  today: TodayPage,
  upcoming: UpcomingPage,
  logbook: LogbookPage,
  settings: SettingsPage,
};

export function MainView(): ReactNode {
  const session = useSelectedSession();
  const choosing = useSessions((state) => state.chosenIds.size > 0);
  const page = useSessions((state) => state.page);
  // All but Today wait for the whole list, since a part would mislead. So does a session that is far down in it.
  const isLoading = useSessions((state) => !state.complete && (page ? page !== 'today' : state.selectedId !== null));
  if (isLoading && !session) return null;
  const Page = choosing ? ChosenSessions : page ? PAGES[page] : Welcome;
  return (
    <ErrorBoundary key={session?.id ?? page}>
      {session && !choosing ? <SessionPane session={session} /> : <Page />}
    </ErrorBoundary>
  );
}
