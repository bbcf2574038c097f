import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { Invocation } from '../invocation.ts';
import { table, warn } from '../output.ts';

function describeReport({ imported, unchanged, failed }: ImportReport): string {
  const rows = [
    ...imported.map(({ id, title }) => ['imported', id, title ?? '']),
    ...unchanged.map(({ id, title }) => ['unchanged', id, title ?? '']),
  ];
  const totals = `${imported.length} imported, ${unchanged.length} unchanged, ${failed.length} failed.`;
  return rows.length > 0 ? `${table(rows)}\n${totals}` : totals;
}

export function addImportCommand(program: Command, run: Invocation): void {
  program
    .command('import')
    .description('copy session logs into Dogear; the files are only read')
    .argument('<paths...>', 'log files, or folders that hold them')
    .action(async (paths: string[]) => {
      const report = await run.call('import.run', { paths: paths.map((path) => resolve(path)) });
      for (const { path, warnings } of [...report.imported, ...report.unchanged]) {
        for (const warning of warnings) warn(`${path}: ${warning}`);
      }
      for (const { message } of report.failed) warn(message);
      run.print(report, describeReport);
      if (report.failed.length > 0) process.exitCode = 1;
    });
}
