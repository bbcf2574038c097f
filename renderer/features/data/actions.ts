import { t } from 'i18next';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport, showToast } from '../../stores/toasts.ts';

function sayWhere(written: { path: string } | null): void {
  if (written) showToast({ text: t('data.written', written) });
}

export function exportSession(session: SessionSummary, format: 'log' | 'markdown'): void {
  orReport(call('shell.pickAndExport', { sessionId: session.id, title: titleOf(session), format }).then(sayWhere));
}

export function backUp(): void {
  orReport(call('shell.pickAndBackUp', {}).then(sayWhere));
}

export function askToRestore(from: 'latest' | 'picked' | 'nothing'): void {
  openDialog({
    kind: 'confirm',
    title: t(`data.restoreQuestions.${from}`),
    text: t('data.setAside'),
    action: t(`data.restoreActions.${from}`),
    run: () => call('shell.restore', { from }),
  });
}

export function askToDelete(sessions: SessionSummary[]): void {
  const [first] = sessions;
  if (!first) return;
  openDialog({
    kind: 'confirm',
    title: t('data.deleteQuestion', { count: sessions.length, title: titleOf(first) }),
    text: t('data.deleteWarning'),
    action: t('data.deleteAction'),
    run: () => call('workspace.delete', { sessionIds: sessions.map(({ id }) => id) }),
  });
}
