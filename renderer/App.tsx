import './app.css';
import type { ReactNode } from 'react';
import { useStoreFault } from './api.ts';
import { AgendaPage } from './features/agenda/AgendaPage.tsx';
import { DuePage } from './features/agenda/DuePage.tsx';
import { ArchiveDialog } from './features/archive/ArchiveDialog.tsx';
import { Recovery } from './features/data/Backups.tsx';
import { CalendarReportDialog } from './features/import/CalendarReportDialog.tsx';
import { DropTarget } from './features/import/ImportBar.tsx';
import { ImportReportDialog } from './features/import/ImportReportDialog.tsx';
import { ReviewDialog } from './features/import/ReviewDialog.tsx';
import { ConnectionDialog } from './features/models/ConnectionDialog.tsx';
import { ToolServerDialog } from './features/models/ToolServerDialog.tsx';
import { HistoryDialog } from './features/reminders/HistoryDialog.tsx';
import { MoveDialog } from './features/reminders/MoveDialog.tsx';
import { ReminderDialog } from './features/reminders/ReminderDialog.tsx';
import { SessionPane } from './features/sessions/SessionPane.tsx';
import { Sidebar } from './features/sessions/Sidebar.tsx';
import { TitleDialog } from './features/sessions/TitleDialog.tsx';
import { Welcome } from './features/sessions/Welcome.tsx';
import { SettingsPage } from './features/settings/SettingsPage.tsx';
import { ZoneDialog } from './features/settings/ZoneDialog.tsx';
import { useDialogs } from './stores/dialogs.ts';
import { useSelectedSession, useSessions } from './stores/sessions.ts';
import { ConfirmDialog } from './ui/ConfirmDialog.tsx';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { Toasts } from './ui/Toasts.tsx';

const PAGES = { due: DuePage, agenda: AgendaPage, settings: SettingsPage };

function CurrentDialog(): ReactNode {
  const dialog = useDialogs((state) => state.dialog);
  switch (dialog?.kind) {
    case 'archive':
      return <ArchiveDialog {...dialog} />;
    case 'import-report':
      return <ImportReportDialog report={dialog.report} />;
    case 'reminder':
      return <ReminderDialog sessionId={dialog.sessionId} editing={dialog.editing} />;
    case 'session-title':
      return <TitleDialog renaming={dialog.renaming} />;
    case 'reminder-history':
      return <HistoryDialog reminder={dialog.reminder} />;
    case 'reminder-move':
      return <MoveDialog reminder={dialog.reminder} />;
    case 'calendar-report':
      return <CalendarReportDialog heading={dialog.heading} report={dialog.report} />;
    case 'connection':
      return <ConnectionDialog editing={dialog.editing} />;
    case 'tool-server':
      return <ToolServerDialog />;
    case 'confirm':
      return <ConfirmDialog {...dialog} />;
    case 'review':
      return <ReviewDialog />;
    case 'zone':
      return <ZoneDialog />;
    default:
      return null;
  }
}

export function App(): ReactNode {
  const session = useSelectedSession();
  const page = useSessions((state) => state.page);
  const Page = page ? PAGES[page] : Welcome;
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
    <div className="app">
      <Sidebar />
      <main>
        <ErrorBoundary key={session?.id ?? page}>
          {session ? <SessionPane session={session} /> : <Page />}
        </ErrorBoundary>
      </main>
      <CurrentDialog />
      <Toasts />
      <DropTarget />
    </div>
  );
}
