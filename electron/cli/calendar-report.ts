import type { CalendarExport, CalendarImport } from '../../shared/transfer.ts';
import { oneLine, warn } from './output.ts';

export function withRemarks(summary: string, { skipped, changed }: CalendarImport | CalendarExport): string {
  return [
    summary,
    ...skipped.map(({ title, reason }) => oneLine(`Skipped "${title}": ${reason}`)),
    ...changed.map(({ title, reason }) => oneLine(`Changed "${title}": ${reason}`)),
  ].join('\n');
}

/** Says what is left for the user to decide. `again` is how to import the file again with that option. */
export function warnOfCalendar(report: CalendarImport, again: string): void {
  if (report.skipped.some(({ wording }) => wording?.key === 'calendars.deletedHere'))
    warn(`To bring back what you deleted or stopped, run ${again}.`);
  for (const { id, title } of report.missing)
    warn(
      `"${oneLine(title)}" is no longer in the calendar, and was kept in case the file is partial. To end it: dogear reminder delete ${id}`,
    );
  for (const { id, title, text } of report.toReview)
    warn(
      `"${title}" asks the model, so it is paused. It would send: ${oneLine(text || title)}\nTo arm it: dogear reminder resume ${id}`,
    );
}
