import { projectName, type SourceKind } from '../sources.ts';
import type { SessionSummary } from './summary.ts';

/** Narrows the list and a search alike. */
export interface SessionFilter {
  /** `own` is for the sessions that were made in Dogear. */
  source?: SourceKind | 'own' | undefined;
  /** Its whole path, or only its name. */
  project?: string | undefined;
}

export function fitsFilter(session: SessionSummary, { source, project }: SessionFilter): boolean {
  if (source !== undefined && source !== (session.source?.kind ?? 'own')) return false;
  return !project || project === session.project || project === projectName(session.project ?? '');
}
