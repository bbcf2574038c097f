import { type Command, Option } from 'commander';
import { DAY, toIso } from '../../../shared/instants.ts';
import { piecesOf, type SearchResult } from '../../../shared/search.ts';
import type { SessionFilter } from '../../../shared/session/filter.ts';
import { projectName, SOURCE_KINDS, SOURCE_NAMES } from '../../../shared/sources.ts';
import { type Invocation, wholeNumber } from '../invocation.ts';
import { idCell, lines, oneLine, styled, type Text } from '../output.ts';

interface Options extends SessionFilter {
  limit?: number;
  days?: number;
  session?: string;
  rebuild?: true;
}

function describeResult(result: SearchResult): Text {
  const { sessionId, title, archived, kind, at, source, project } = result;
  const day = new Date(at).toLocaleDateString('sv-SE');
  const facts = [
    day,
    source && SOURCE_NAMES[source],
    project && oneLine(projectName(project)),
    archived && 'archived',
    result.branch && (result.branch === 'other' ? 'another branch' : 'taken back'),
  ];
  const snippet = piecesOf(result).map((piece, index) => (index % 2 === 1 ? styled('yellow', piece) : piece));
  return [
    idCell(sessionId),
    '  ',
    kind === 'title' ? '' : `${oneLine(title)}: `,
    snippet,
    styled('dim', ` (${facts.filter(Boolean).join(', ')})`),
  ];
}

export function addSearchCommand(program: Command, run: Invocation): void {
  program
    .command('search')
    .description('search titles, messages and reminders, the archive included')
    .argument('<words...>')
    .option('--limit <number>', 'at most this many results; by default 100', wholeNumber)
    .addOption(new Option('--source <kind>', 'only in sessions from this agent').choices([...SOURCE_KINDS, 'own']))
    .option('--project <name>', 'only in this project, by its folder or its name')
    .option('--days <number>', 'only in the last so many days', wholeNumber)
    .option('--session <session>', 'only in this session, and all of its matches')
    .option('--rebuild', 'build the index afresh first')
    .action(async (words: string[], { rebuild, days, session, ...narrowed }: Options) => {
      if (rebuild) await run.call('search.rebuild', {});
      const { results } = await run.call('search.run', {
        ...narrowed,
        query: words.join(' '),
        since: days === undefined ? undefined : toIso(Math.max(0, Date.now() - days * DAY)),
        sessionId: session === undefined ? undefined : await run.session(session),
        wait: true,
      });
      run.print(results, () => (results.length > 0 ? lines(results.map(describeResult)) : 'Nothing was found.'));
    });
}
