import { create } from 'zustand';
import { t } from '../../../shared/locales/window/index.ts';
import type { ImportProgress, ImportReport } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport, showToast } from '../../stores/toasts.ts';

/** Also follows an import that the command line started. */
export const useImporting = create<{ progress: ImportProgress | null }>(() => ({ progress: null }));

export function showReport(report: ImportReport | null): void {
  if (!report) return;
  const [first, ...others] = [...report.imported, ...report.grown, ...report.unchanged];
  if (report.preview) {
    openDialog({ kind: 'import-preview', report, ...report.preview });
    return;
  }
  const session = first && findSession(first.id);
  if (session && (others.length === 0 || !session.archived)) selectSession(session.id);
  const nothingToAdd =
    report.failed.length + report.deleted.length + report.reminders + others.length === 0 && !report.cancelled;
  if (session && nothingToAdd && first.warnings.length === 0) {
    const outcome = report.imported.length > 0 ? 'one' : report.grown.length > 0 ? 'oneGrown' : 'same';
    showToast({ topic: session.id, text: t(`import.${outcome}`, { title: titleOf(session) }) });
  } else {
    openDialog({ kind: 'import-report', report });
  }
}

export function importLogs(folder: boolean): void {
  orReport(call('shell.pickAndImport', { folder }).then(showReport));
}

export function importDropped(files: File[]): void {
  // The preload turns the files into their paths.
  orReport(call('shell.importDropped', files as never).then(showReport));
}
