import type { Command } from 'commander';
import type { Invocation } from '../invocation.ts';
import { contextFor, describePreview, type PreviewFlags, preview, withPreviewFlags } from '../previewing.ts';

export function addWhenCommand(program: Command, run: Invocation): void {
  withPreviewFlags(program.command('when'))
    .description('show what a rule means and when it would fire; stores nothing')
    .argument('<rule>', 'a phrase in English or Chinese, a date and time, cron, or RRULE')
    .action(async (text: string, flags: PreviewFlags) =>
      run.print(await preview(text, await contextFor(run, text, flags), flags.count), describePreview),
    );
}
