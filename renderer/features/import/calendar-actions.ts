import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { showReport } from './actions.ts';
import { showCalendarReport } from './calendar-report.ts';

export function importCalendar(): void {
  orReport(call('shell.pickAndImportCalendar', {}).then(showReport));
}

export function exportCalendar(): void {
  const exporting = call('shell.pickAndExportCalendar', {});
  orReport(
    exporting.then(
      (report) => report && showCalendarReport(t('calendar.exported', { count: report.exported }), report),
    ),
  );
}
