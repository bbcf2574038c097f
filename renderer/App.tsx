import './app.css';

import { t } from 'i18next';
import { PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStoreFault } from './api.ts';
import { CurrentDialog } from './CurrentDialog.tsx';
import { AgendaPage } from './features/agenda/AgendaPage.tsx';
import { DuePage } from './features/agenda/DuePage.tsx';
import { TidyPage } from './features/archive/TidyPage.tsx';
import { Recovery } from './features/data/Backups.tsx';
import { DropTarget } from './features/import/ImportBar.tsx';
import { ChosenSessions } from './features/sessions/ChosenSessions.tsx';
import { SessionPane } from './features/sessions/SessionPane.tsx';
import { Sidebar } from './features/sessions/Sidebar.tsx';
import { Welcome } from './features/sessions/Welcome.tsx';
import { SettingsPage } from './features/settings/SettingsPage.tsx';
import { useSelectedSession, useSessions } from './stores/sessions.ts';
import { IconButton } from './ui/Button.tsx';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { Toasts } from './ui/Toasts.tsx';

const PAGES = { tidy: TidyPage, due: DuePage, agenda: AgendaPage, settings: SettingsPage };

export function App(): ReactNode {
  const session = useSelectedSession();
  const page = useSessions((state) => state.page);
  const choosing = useSessions((state) => state.chosenIds.size > 0);
  const listShown = useSessions((state) => state.listShown);
  const Page = choosing ? ChosenSessions : page ? PAGES[page] : Welcome;
  const fault = useStoreFault((state) => state.fault);
  if (fault) {
    return (
      <>
        <Recovery fault={fault} />
        <CurrentDialog />
      </>
    );
  }
  return (
    <div className="app" data-list-shown={listShown || undefined}>
      <Sidebar />
      <main>
        <span className="list-toggle">
          <IconButton
            icon={PanelLeft}
            label={t('sessions.showList')}
            aria-expanded={listShown}
            onPress={() => useSessions.setState({ listShown: !listShown })}
          />
        </span>
        <ErrorBoundary key={session?.id ?? page}>
          {session && !choosing ? <SessionPane session={session} /> : <Page />}
        </ErrorBoundary>
      </main>
      <CurrentDialog />
      <Toasts />
      <DropTarget />
    </div>
  );
}
