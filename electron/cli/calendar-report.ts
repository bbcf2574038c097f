import type { CalendarExport, CalendarImport, CalendarRemark, TaskImport } from '../../shared/transfer.ts';
import { oneLine, warn } from './output.ts';

const MOST_NAMED = 30;

/** Years of finished tasks must not bury the one that could not be read, so those are only counted. */
function describeRemarks(verb: string, remarks: CalendarRemark[]): string[] {
  return [...Map.groupBy(remarks, ({ reason }) => reason)].flatMap(([reason, some]) =>
    some.length > (some[0]?.wording?.key === 'calendars.itIsDone' ? 3 : MOST_NAMED)
      ? `${verb} ${some.length}, each for this reason: ${reason}`
      : some.map(({ title }) => oneLine(`${verb} "${title}": ${reason}`)),
  );
}

export function withRemarks(summary: string, { skipped, changed }: TaskImport | CalendarExport): string {
  return [summary, ...describeRemarks('Skipped', skipped), ...describeRemarks('Changed', changed)].join('\n');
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
