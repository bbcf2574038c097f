import { projectName } from '../sources.ts';

/** Its name, after as many of the folders above it as tell it from its namesakes. */
function toldApart(path: string, namesakes: string[]): string {
  const endOf = (some: string, parts: number): string => some.split(/[\\/]/).filter(Boolean).slice(-parts).join('/');
  for (let parts = 2; endOf(path, parts) !== endOf(path, parts - 1); parts++)
    if (namesakes.every((other) => other === path || endOf(other, parts) !== endOf(path, parts)))
      return endOf(path, parts);
  return path;
}

/** The name of each of these sessions' projects, in order of name. A filter takes such a name. */
export function projectLabels(sessions: Iterable<{ project: string | null }>): Map<string, string> {
  const projects = new Set<string>();
  for (const { project } of sessions) if (project) projects.add(project);
  return new Map(
    [...Map.groupBy(projects, projectName)]
      .sort(([left], [right]) => (left.toLowerCase() < right.toLowerCase() ? -1 : 1))
      .flatMap(([name, paths]) =>
        paths.map((path) => [path, paths.length > 1 ? toldApart(path, paths) : name] as const),
      ),
  );
}
