// The filters that listing sessions and searching share, for the command and the tools.
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Caller } from '../../shared/api/rpc.ts';
import type { Days } from '../../shared/search.ts';
import { fitsFilter, type SessionFilter } from '../../shared/session/filter.ts';
import type { SessionSummary } from '../../shared/session/summary.ts';
import { SOURCE_KINDS } from '../../shared/sources.ts';

export interface Narrowing extends SessionFilter {
  on?: string | undefined;
}

export const ON_HELP = 'a day or a stretch, such as "tuesday", "last week", "march" or "2027-01-04..2027-01-08"';

export function withFilters(command: Command): Command {
  return command
    .addOption(new Option('--source <kind>', 'only sessions from this agent').choices([...SOURCE_KINDS, 'own']))
    .option('--project <name>', 'only this project, by its name or its folder; "." is the one that you are in')
    .option('--branch <name>', 'only sessions that were on this git branch')
    .option('--on <day>', `only what was worked on then: ${ON_HELP}`);
}

export async function stretchOf(
  call: Caller,
  on: string | undefined,
  locale: string,
): Promise<Pick<Days, 'from' | 'to'>> {
  if (on === undefined) return {};
  const { first: _, last: __, ...stretch } = await call('search.days', { text: on, locale });
  return stretch;
}

/** `folder` is where the caller is. */
export async function filterOf({ source, project, branch }: Narrowing, folder: string): Promise<SessionFilter> {
  if (project === undefined || !/^\.\.?([\\/]|$)/.test(project)) return { source, project, branch };
  const { repositoryOf } = await import('../core/repositories/on-disk.ts');
  const path = resolve(folder, project);
  return { source, branch, project: (await repositoryOf(path)) ?? path };
}

export async function narrowed(
  call: Caller,
  sessions: SessionSummary[],
  filter: SessionFilter,
  stretch: Pick<Days, 'from' | 'to'>,
): Promise<SessionSummary[]> {
  const fitting = sessions.filter((session) => fitsFilter(session, filter));
  if (!stretch.from && !stretch.to) return fitting;
  const { work } = await call('search.worked', { ...stretch, perSession: true, wait: true });
  const workedOn = new Set(work.map(({ sessionId }) => sessionId));
  return fitting.filter(({ id }) => workedOn.has(id));
}
