import { t } from '../../../shared/locales/window/index.ts';
import type { CalendarExport, CalendarImport, ImportReport } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { showToast } from '../../stores/toasts.ts';
import { type Act, ANNOUNCED, announce, inTurn } from '../../stores/undo.ts';

export function showCalendarReport(heading: string, report: CalendarExport): void {
  if (report.skipped.length + report.changed.length === 0) showToast({ text: heading });
  else openDialog({ kind: 'calendar-report', heading, report });
}

/** One report for the calendars and task files that were imported together. */
export function remindersIn({ calendars = [], tasks }: ImportReport): CalendarImport {
  const all = tasks ? [...calendars, tasks] : calendars;
  return {
    sessionId: all.find(({ sessionId }) => sessionId)?.sessionId ?? null,
    imported: all.flatMap(({ imported }) => imported),
    skipped: all.flatMap(({ skipped }) => skipped),
    changed: all.flatMap(({ changed }) => changed),
    toReview: calendars.flatMap(({ toReview }) => toReview),
    missing: calendars.flatMap(({ missing }) => missing),
  };
}

/** Imports the files whose preview the user has seen, as one act. */
export async function importPreviewed(paths: string[]): Promise<void> {
  let undoKey: string | undefined;
  const run = async (): Promise<CalendarImport> => {
    const report = await call('shell.confirmImport', { paths });
    if (report.failed.length > 0) openDialog({ kind: 'import-report', report });
    ({ undoKey } = report);
    return remindersIn(report);
  };
  const report = await inTurn(run());
  const text = t('calendar.imported', { count: report.imported.length });
  const act: Act = {
    text,
    redo: run,
    async undo() {
      const { kept = 0 } = undoKey ? await call('import.undo', { undoKey }) : {};
      if (kept === 0) return undefined;
      showToast({ topic: 'undo', text: t('import.undoneButFor', { count: kept }) });
      return ANNOUNCED;
    },
  };
  if (report.sessionId) selectSession(report.sessionId);
  if (undoKey) announce(act, 'undo');
  // The preview has shown the rest.
  if (report.toReview.length + report.missing.length > 0)
    openDialog({ kind: 'calendar-report', heading: text, report: { ...report, skipped: [], changed: [] } });
}
