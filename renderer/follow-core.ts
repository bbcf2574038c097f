import { t } from 'i18next';
import type { MenuCommand, Notice } from '../shared/api/notices.ts';
import { archiveSession } from './features/archive/actions.ts';
import { importLogs } from './features/import/actions.ts';
import { openDialog, useDialogs } from './stores/dialogs.ts';
import { applyReminderChanges, loadReminders } from './stores/reminders.ts';
import { applySessionChanges, loadSessions, selectedSession, selectSession, useSessions } from './stores/sessions.ts';
import { orReport, showToast } from './stores/toasts.ts';
import { catchUpTranscript } from './stores/transcript.ts';

function runCommand(command: MenuCommand): void {
  if (useDialogs.getState().dialog) return;
  const session = selectedSession();
  if (command === 'new-session') openDialog({ kind: 'session-title' });
  else if (command === 'import-files' || command === 'import-folder') importLogs(command === 'import-folder');
  else if (!session || session.archived) return;
  else if (command === 'archive') archiveSession(session.id);
  else openDialog({ kind: 'reminder', sessionId: session.id });
}

function hear(notice: Notice): void {
  switch (notice.type) {
    case 'sessions.changed':
      applySessionChanges(notice.sessions);
      break;
    case 'log.appended':
      catchUpTranscript(notice.sessionId);
      break;
    case 'reminders.changed':
      applyReminderChanges(notice.changed, notice.removed);
      break;
    case 'reminder.delivered': {
      const { sessionId, title } = notice.delivery;
      if (sessionId === selectedSession()?.id) break;
      const action = { label: t('common.open'), run: () => selectSession(sessionId) };
      showToast({ text: t('reminders.arrived', { title }), action });
      break;
    }
    case 'problem':
      showToast({ text: notice.failure.message, error: true });
      break;
    case 'shell.waiting':
      useSessions.setState({ waitingFor: notice.holder });
      break;
    case 'shell.command':
      runCommand(notice.command);
      break;
  }
}

/** Fills the caches, and keeps them in step with the core from then on. */
export function followCore(): void {
  window.dogear.subscribe(hear);
  orReport(loadSessions().then(loadReminders));
}
