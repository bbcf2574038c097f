import type { SessionSummary } from '../../../shared/session/summary.ts';
import { projectName } from '../../../shared/sources.ts';

/** Its name, and the nearest folder above it that none of its namesakes has there. */
function toldApart(path: string, namesakes: string[]): string {
  const foldersOf = (some: string): string[] => some.split(/[\\/]/).filter(Boolean).reverse();
  const others = namesakes.filter((other) => other !== path).map(foldersOf);
  const own = foldersOf(path).find((folder, up) => others.every((folders) => folders[up] !== folder));
  return `${projectName(path)} (${own ?? path})`;
}

/** The sessions' projects in order of name. */
export function projectsOf(sessions: Iterable<SessionSummary>): [project: string, label: string][] {
  const projects = new Set<string>();
  for (const { project } of sessions) if (project) projects.add(project);
  return [...Map.groupBy(projects, projectName)]
    .sort(([left], [right]) => left.localeCompare(right))
    .flatMap(([name, paths]) =>
      paths.map((path): [string, string] => [path, paths.length > 1 && path !== name ? toldApart(path, paths) : name]),
    );
}
