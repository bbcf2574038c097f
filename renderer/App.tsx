import './app.css';
import type { ReactNode } from 'react';
import { ArchiveDialog } from './features/archive/ArchiveDialog.tsx';
import { ImportReportDialog } from './features/import/ImportReportDialog.tsx';
import { ReminderDialog } from './features/reminders/ReminderDialog.tsx';
import { SessionPane } from './features/sessions/SessionPane.tsx';
import { Sidebar } from './features/sessions/Sidebar.tsx';
import { TitleDialog } from './features/sessions/TitleDialog.tsx';
import { Welcome } from './features/sessions/Welcome.tsx';
import { useDialogs } from './stores/dialogs.ts';
import { useSelectedSession } from './stores/sessions.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { Toasts } from './ui/Toasts.tsx';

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
    default:
      return null;
  }
}

export function App(): ReactNode {
  const session = useSelectedSession();
  return (
    <div className="app">
      <Sidebar />
      <main>
        <ErrorBoundary key={session?.id}>{session ? <SessionPane session={session} /> : <Welcome />}</ErrorBoundary>
      </main>
      <CurrentDialog />
      <Toasts />
    </div>
  );
}
