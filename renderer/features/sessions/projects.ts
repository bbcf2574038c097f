import type { SessionSummary } from '../../../shared/session/summary.ts';
import { projectName } from '../../../shared/sources.ts';

/** The sessions' projects in order of name. Two of one name are told apart by their paths. */
export function projectsOf(sessions: Iterable<SessionSummary>): [project: string, label: string][] {
  const projects = new Set<string>();
  for (const { project } of sessions) if (project) projects.add(project);
  return [...Map.groupBy(projects, projectName)]
    .sort(([left], [right]) => left.localeCompare(right))
    .flatMap(([name, paths]) =>
      paths.map((path): [string, string] => [path, paths.length > 1 && path !== name ? `${name} (${path})` : name]),
    );
}
