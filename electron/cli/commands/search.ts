import type { Command } from 'commander';
import { type Invocation, wholeNumber } from '../invocation.ts';
import { table } from '../output.ts';

export function addSearchCommand(program: Command, run: Invocation): void {
  program
    .command('search')
    .description('search titles, messages and reminders, the archive included')
    .argument('<words...>')
    .option('--limit <number>', 'at most this many results; by default 100', wholeNumber)
    .option('--rebuild', 'build the index afresh first')
    .action(async (words: string[], { limit, rebuild }: { limit?: number; rebuild?: true }) => {
      if (rebuild) await run.call('search.rebuild', {});
      const { results } = await run.call('search.run', { query: words.join(' '), limit, wait: true });
      const rows = results.map(({ sessionId, title, archived, kind, snippet }) => [
        sessionId,
        `${title}${archived ? ' (archived)' : ''}${kind === 'title' ? '' : `: ${snippet}`}`,
      ]);
      run.print(results, () => table(rows) || 'Nothing was found.');
    });
}
