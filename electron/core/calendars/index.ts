import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { CalendarExport, CalendarImport } from '../../../shared/transfer.ts';
import type { CalendarDependencies } from './dependencies.ts';
import type { ImportJob } from './import-job.ts';

// These are loaded on first use, so that the calendar library does not slow every start.

export async function importCalendar(
  dependencies: CalendarDependencies,
  request: ArgsOf<'calendar.import'>,
  job: ImportJob,
): Promise<CalendarImport> {
  return (await import('./import.ts')).importCalendar(dependencies, request, job);
}

export async function exportCalendar(
  dependencies: CalendarDependencies,
  request: ArgsOf<'calendar.export'>,
): Promise<CalendarExport> {
  return (await import('./export.ts')).exportCalendar(dependencies, request);
}
