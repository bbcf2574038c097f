import './app.css';
import { PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../shared/locales/window/index.ts';
import { useStoreFault } from './api.ts';
import { TodayPage } from './features/agenda/TodayPage.tsx';
import { DropTarget } from './features/import/ImportBar.tsx';
import { Sidebar } from './features/sidebar/Sidebar.tsx';
import { loadMarkdown } from './features/transcript/LateMarkdown.tsx';
import { useSessions } from './stores/sessions.ts';
import { IconButton } from './ui/Button.tsx';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { onceDrawn } from './ui/once-drawn.ts';
import { Toasts } from './ui/Toasts.tsx';

export function App(): ReactNode {
  const listShown = useSessions((state) => state.listShown);
  const fault = useStoreFault((state) => state.fault);
  const answered = useSessions(({ loaded, waitingFor }) => loaded || waitingFor !== undefined) || fault !== null;
  const isToday = useSessions(({ page }) => page === 'today');
  const [views, setViews] = useState<typeof import('./views.ts')>();
  useEffect(() => {
    if (answered)
      void onceDrawn()
        .then(() => import('./views.ts'))
        .then(setViews)
        .then(loadMarkdown);
  }, [answered]);

  if (fault) {
    return (
      views && (
        <>
          <views.Recovery fault={fault} />
          <views.CurrentDialog />
          <Toasts />
        </>
      )
    );
  }
  return (
    <div className="app" data-list-shown={listShown || undefined}>
      <Sidebar />
      <main aria-busy={!views}>
        <span className="list-toggle">
          <IconButton
            icon={PanelLeft}
            label={t('sessions.showList')}
            aria-expanded={listShown}
            onPress={() => useSessions.setState({ listShown: !listShown })}
          />
        </span>
        {isToday ? (
          <ErrorBoundary>
            <TodayPage />
          </ErrorBoundary>
        ) : (
          views && <views.MainView />
        )}
        {views && <views.LoginBar />}
      </main>
      {views && <views.CurrentDialog />}
      <Toasts />
      <DropTarget />
    </div>
  );
}
