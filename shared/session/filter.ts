import type { SourceKind } from '../sources.ts';
import type { SessionSummary } from './summary.ts';

/** Narrows the list and a search alike. */
export interface SessionFilter {
  /** `own` is for the sessions that were made in Dogear. */
  source?: SourceKind | 'own' | undefined;
  /** Its whole path, its name, or as much of its path's end as tells it from a namesake. */
  project?: string | undefined;
  /** A git branch that the session was on at any time. */
  branch?: string | undefined;
}

/** Where another program runs: a folder, and the repository that this is in, if any. */
export interface Scope {
  folder: string;
  repository: string | null;
}

function isNamed(path: string | null, name: string): boolean {
  if (path === null || path === name) return path === name;
  const plain = (text: string): string => text.replaceAll('\\', '/').replace(/\/$/, '');
  if (/^[\\/]/.test(name)) return plain(path) === plain(name);
  return `/${plain(path)}`.toLowerCase().endsWith(`/${plain(name)}`.toLowerCase());
}

export function branchesOf({ branch, earlierBranches = [] }: SessionSummary): string[] {
  return branch === null ? [] : [...earlierBranches, branch];
}

export function fitsFilter(session: SessionSummary, { source, project, branch }: SessionFilter): boolean {
  if (source !== undefined && source !== (session.source?.kind ?? 'own')) return false;
  if (branch && !branchesOf(session).includes(branch)) return false;
  // The folder that it ran in names it too, unless the user has moved it.
  return (
    !project ||
    isNamed(session.project, project) ||
    (session.project === session.repository && isNamed(session.cwd, project))
  );
}

/** Dogear's own sessions are open to every program. With no scope, all are. */
export function isInScope({ source, cwd, repository }: SessionSummary, scope: Scope | undefined): boolean {
  if (!scope || source === null) return true;
  if (scope.repository === null) return cwd === scope.folder;
  if (repository !== null) return repository === scope.repository;
  // Its folder has become a repository since.
  return cwd === scope.folder || cwd === scope.repository;
}
