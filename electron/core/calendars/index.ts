import type { calendarCalls } from '../../../shared/api/calendar-calls.ts';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import type { Feature } from '../base/feature.ts';
import type { CalendarDependencies } from './dependencies.ts';
import { kindOfFile } from './file-kind.ts';

export interface Calendars extends Feature<typeof calendarCalls> {
  isCalendar(path: string): boolean;
  importFile(request: ArgsOf<'calendar.import'>): Promise<CalendarImport>;
}

/** The readers are loaded on first use, so that the calendar library does not slow every start. */
export function openCalendars(dependencies: CalendarDependencies): Calendars {
  let running: Promise<unknown> = Promise.resolve();
  // One after another, since each compares its revisions with what the one before has stored.
  const importFile: Calendars['importFile'] = (request) => {
    const report = running.then(async () => (await import('./import.ts')).importCalendar(dependencies, request));
    running = report.catch(() => {});
    return report;
  };
  return {
    handlers: {
      'calendar.import': importFile,
      'calendar.export': async (request) => (await import('./export.ts')).exportCalendar(dependencies, request),
    },
    isCalendar: (path) => kindOfFile(path) === 'calendar',
    importFile,
  };
}
