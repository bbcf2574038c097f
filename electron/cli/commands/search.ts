import type { Command } from 'commander';
import { DAY, toIso } from '../../../shared/instants.ts';
import { inEnglish, worded } from '../../../shared/locales/wording.ts';
import { piecesOf, type SearchResult } from '../../../shared/search.ts';
import { projectLabels } from '../../../shared/session/projects.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { CommandError } from '../command-error.ts';
import { terminal } from '../current-terminal.ts';
import { type Invocation, wholeNumber } from '../invocation.ts';
import { filterOf, type Narrowing, stretchOf, withFilters } from '../narrowing.ts';
import { idCell, lines, localTime, oneLine, styled, type Text, warn } from '../output.ts';

interface Options extends Narrowing {
  limit?: number;
  days?: number;
  session?: string;
  rebuild?: true;
}

function describeResult(result: SearchResult, projects: Map<string, string>): Text {
  const { sessionId, title, archived, kind, at, source, project, gitBranch } = result;
  const facts = [
    localTime(at).slice(0, 10),
    source && SOURCE_NAMES[source],
    project && oneLine(`${projects.get(project)}${gitBranch ? ` on ${gitBranch}` : ''}`),
    result.isOutput && 'output',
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
  withFilters(program.command('search'))
    .description('search titles, messages, output, branches and reminders, the archive included')
    .argument('<words...>', `every word must occur; '"in quotes"', they are a phrase`)
    .option('--limit <number>', 'at most this many results; by default 100', wholeNumber)
    .option('--days <number>', 'only in the last so many days', wholeNumber)
    .option('--session <session>', 'only in this session, and all of its matches')
    .option('--rebuild', 'build the index afresh first')
    .action(async (words: string[], { rebuild, days, session, limit, ...narrowing }: Options) => {
      if (days !== undefined && narrowing.on !== undefined)
        throw new CommandError('cli/usage', 'Give --on or --days, not both.');
      const call = run.callIndex;
      if (rebuild) await call('search.rebuild', {});
      const { results, problem } = await call('search.run', {
        ...(await filterOf(narrowing, terminal().cwd)),
        ...(narrowing.on !== undefined && (await stretchOf(call, narrowing.on, run.locale))),
        ...(days !== undefined && { from: toIso(Math.max(0, Date.now() - days * DAY)) }),
        query: words.join(' '),
        limit,
        sessionId: await run.sessionIfNamed(session),
        wait: true,
      });
      const projects = projectLabels(results);
      run.print(results, () =>
        results.length > 0 ? lines(results.map((result) => describeResult(result, projects))) : 'Nothing was found.',
      );
      if (problem) warn(inEnglish(worded(problem)));
    });
}
