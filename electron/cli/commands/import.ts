import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ImportReport } from '../../../shared/transfer.ts';
import { warnOfCalendar, withRemarks } from '../calendar-report.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { count, idCell, lines, type Text, table, warn } from '../output.ts';

/** More would bury the totals. `--json` lists them all. */
const MOST_LISTED = 30;

function describeReport(report: ImportReport): Text {
  const kinds = ['imported', 'grown', 'unchanged'] as const;
  const word = (kind: string): string => (kind === 'grown' ? 'updated' : kind);
  const all = kinds.flatMap((kind) => report[kind].map(({ id, title }) => [word(kind), idCell(id), title ?? '']));
  const rows = all.length > MOST_LISTED ? [] : all;
  const totals = [...kinds, 'failed' as const].map((kind) => `${report[kind].length} ${word(kind)}`).join(', ');
  const calendars = (report.calendars ?? []).map((calendar) =>
    withRemarks(
      `Imported ${count(calendar.imported.length, 'reminder')} from the calendar ${calendar.path}.`,
      calendar,
    ),
  );
  const { tasks } = report;
  if (tasks)
    calendars.push(
      withRemarks(`Imported ${count(tasks.imported.length, 'task')}, and skipped ${tasks.skipped.length}.`, tasks),
    );
  const hasTotals = calendars.length === 0 || all.length + report.failed.length > 0;
  return lines([rows.length > 0 && table(rows), hasTotals && `${totals}.`, ...calendars]);
}

async function undoImport(run: Invocation, paths: string[]): Promise<void> {
  if (paths.length > 0) throw new CommandError('cli/usage', '--undo takes back the latest import, and takes no file.');
  run.print(await run.call('import.undo', {}), ({ removed, kept, stayUpdated }) =>
    lines([
      `Took back ${count(removed, 'reminder')}.`,
      kept > 0 && `Kept ${kept} that you have edited, done or archived since.`,
      stayUpdated !== undefined &&
        `${stayUpdated} that it only updated stay so. That is undone only by the app or "serve" that imported them.`,
    ]),
  );
}

export function addImportCommand(program: Command, run: Invocation): void {
  program
    .command('import')
    .description('copy other agents’ sessions or other apps’ tasks into Dogear; the files are only read')
    .argument(
      '[paths...]',
      'an agent’s folder or file, a home folder, a ChatGPT or Claude.ai export, a calendar, a Todoist, TickTick or Google Tasks export, or a list in .txt or .md; by default dsh’s home on this machine',
    )
    .option('--arm', 'resume the reminders that come with them; they arrive paused, since dsh may still fire them')
    .option('--keep-both', 'keep a log that has diverged from its copy as a second session')
    .option(
      '--bring-back <id>',
      'also a session that was deleted for good; may be repeated',
      (id, ids: string[] = []) => [...ids, id],
    )
    .option('--undo', 'take back the latest import of calendars or task files')
    .action(
      async (
        given: string[],
        { undo, ...options }: { undo?: true; arm?: true; keepBoth?: true; bringBack?: string[] },
      ) => {
        if (undo) return undoImport(run, given);
        const { arm } = options;
        const home =
          given.length === 0 && (await import('../../core/sources/discovery.ts')).findDshHome(homedir(), process.env);
        if (home === null)
          throw new CommandError('cli/usage', 'Name what to import. There is no dsh home at DSH_HOME or ~/.dsh.');
        const paths = (home ? [home] : given).map((path) => resolve(path));
        const report = await run.attend(run.call('import.run', { paths, locale: run.locale, ...options }), (call) =>
          call('import.cancel', {}),
        );
        for (const { path, warnings } of [...report.imported, ...report.grown, ...report.unchanged]) {
          for (const warning of warnings) warn(`${path}: ${warning}`);
        }
        for (const { code, message } of report.failed)
          warn(code === 'import/diverged' ? `${message} Use --keep-both.` : message);
        run.print(report, describeReport);
        for (const calendar of report.calendars ?? [])
          warnOfCalendar(calendar, '"dogear calendar import" with --again');
        if (report.passedOver)
          warn(`Passed over ${count(report.passedOver, 'record')} of kinds that Dogear does not know.`);
        if (report.deleted.length > 0)
          warn(
            lines([
              `Left out ${count(report.deleted.length, 'session')} that you deleted for good. To have one back, add --bring-back and its id.`,
              table(
                report.deleted.slice(0, MOST_LISTED).map(({ id, title }) => [id, title ?? '']),
                { indent: '  ' },
              ),
            ]),
          );
        if (report.reminders > 0 && !arm)
          warn(`${count(report.reminders, 'reminder')} came too, none armed. To arm them, run this again with --arm.`);
        if (report.cancelled) warn('Cancelled. The sessions listed are whole; nothing else was added.');
        if (report.failed.length > 0 || report.cancelled) process.exitCode = 1;
      },
    );
}
