import { resolve } from 'node:path';
import type { Command } from 'commander';
import { warnOfCalendar, withRemarks } from '../calendar-report.ts';
import type { Invocation } from '../invocation.ts';
import { count } from '../output.ts';

export function addCalendarCommands(program: Command, run: Invocation): void {
  const calendar = program.command('calendar').description('move reminders in and out as .ics files');
  calendar
    .command('import')
    .description("make reminders of a calendar's events and to-dos")
    .argument('<file>')
    .option('--session <session>', 'where they go; by default a session named after the calendar')
    .option('--again', 'also take the entries whose reminders you have deleted or stopped')
    .action(async (path: string, { session, again }: { session?: string; again?: true }) => {
      const report = await run.call('calendar.import', {
        path: resolve(path),
        again,
        sessionId: await run.sessionIfNamed(session),
      });
      run.print(report, () => withRemarks(`Imported ${count(report.imported.length, 'reminder')}.`, report));
      warnOfCalendar(report, 'this again with --again');
    });
  calendar
    .command('export')
    .description('write the active and paused reminders as a calendar')
    .requiredOption('--out <file>')
    .option('--session <session>', 'only those of this session')
    .action(async ({ out, session }: { out: string; session?: string }) => {
      const report = await run.call('calendar.export', {
        path: resolve(out),
        sessionId: await run.sessionIfNamed(session),
      });
      run.print(report, () => withRemarks(`Exported ${count(report.exported, 'reminder')} to ${report.path}.`, report));
    });
}
