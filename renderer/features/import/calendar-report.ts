import { t } from '../../../shared/locales/window/index.ts';
import type { CalendarExport, CalendarImport } from '../../../shared/transfer.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { showToast } from '../../stores/toasts.ts';

export function showCalendarReport(heading: string, report: CalendarImport | CalendarExport): void {
  const toDecide = 'toReview' in report ? report.toReview.length + report.missing.length : 0;
  if (report.skipped.length + report.changed.length + toDecide === 0) showToast({ text: heading });
  else openDialog({ kind: 'calendar-report', heading, report });
}

export function showCalendarImport(report: CalendarImport): void {
  if (report.sessionId) selectSession(report.sessionId);
  showCalendarReport(t('calendar.imported', { count: report.imported.length }), report);
}

/** One report for calendars that were imported together. */
export function joinReports(reports: CalendarImport[]): CalendarImport {
  return {
    sessionId: reports.find(({ sessionId }) => sessionId)?.sessionId ?? null,
    imported: reports.flatMap(({ imported }) => imported),
    skipped: reports.flatMap(({ skipped }) => skipped),
    changed: reports.flatMap(({ changed }) => changed),
    toReview: reports.flatMap(({ toReview }) => toReview),
    missing: reports.flatMap(({ missing }) => missing),
  };
}
