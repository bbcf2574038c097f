import { projectLabels } from '../../shared/session/projects.ts';
import type { SessionSummary } from '../../shared/session/summary.ts';
import { projectName } from '../../shared/sources.ts';
import { useSessions } from './sessions.ts';

const labelsOf = new WeakMap<object, Map<string, string>>();

/** All projects, each with its name, told apart from its namesakes. */
export function allProjects(): Map<string, string> {
  const { byId } = useSessions.getState();
  const labels = labelsOf.get(byId) ?? projectLabels(byId.values());
  labelsOf.set(byId, labels);
  return labels;
}

export function projectLabel(project: string): string {
  return allProjects().get(project) ?? projectName(project);
}

/** "shop · fix/login" */
export function placeOf({ project, branch }: Pick<SessionSummary, 'project' | 'branch'>): string {
  return [project && projectLabel(project), branch].filter(Boolean).join(' · ');
}
