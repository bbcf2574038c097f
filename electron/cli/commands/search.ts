import type { Command } from 'commander';
import { piecesOf, type SearchResult } from '../../../shared/search.ts';
import { type Invocation, wholeNumber } from '../invocation.ts';
import { idCell, lines, oneLine, styled, type Text } from '../output.ts';

function describeResult(result: SearchResult): Text {
  const { sessionId, title, archived, kind } = result;
  const snippet = piecesOf(result).map((piece, index) => (index % 2 === 1 ? styled('yellow', piece) : piece));
  return [
    idCell(sessionId),
    '  ',
    kind === 'title' ? '' : `${oneLine(title)}: `,
    snippet,
    archived ? styled('dim', ' (archived)') : '',
  ];
}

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
      run.print(results, () => (results.length > 0 ? lines(results.map(describeResult)) : 'Nothing was found.'));
    });
}
