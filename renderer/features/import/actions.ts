import { t } from 'i18next';
import { create } from 'zustand';
import { displayTitle } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { findSession, selectSession } from '../../stores/sessions.ts';
import { orReport, showToast } from '../../stores/toasts.ts';

export const useImporting = create<boolean>(() => false);

export function importLogs(folder: boolean): void {
  if (useImporting.getState()) return;
  useImporting.setState(true, true);
  orReport(pickAndImport(folder).finally(() => useImporting.setState(false, true)));
}

async function pickAndImport(folder: boolean): Promise<void> {
  const report = await call('shell.pickAndImport', { folder });
  if (!report) return;
  const [first, ...others] = [...report.imported, ...report.unchanged];
  const session = first && findSession(first.id);
  if (session) selectSession(session.id);
  if (session && others.length === 0 && report.failed.length === 0 && first.warnings.length === 0) {
    const title = displayTitle(session);
    showToast({ topic: session.id, text: t(report.imported.length > 0 ? 'import.one' : 'import.same', { title }) });
  } else {
    openDialog({ kind: 'import-report', report });
  }
}
