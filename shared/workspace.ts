import type { HasWording } from './locales/wording.ts';
import type { SessionSummary } from './session/summary.ts';

export interface ActivityItem {
  id: string;
  label: string;
}

/** Work of one kind that refuses an archive. A kind's items may carry more than an id and a label. */
export interface ActivityFamily {
  kind: string;
  items: ActivityItem[];
  /** It runs in another program, so archiving names it and cannot stop it. */
  goesOn?: true;
}

export interface SessionActivity {
  sessionId: string;
  activity: ActivityFamily[];
}

/** The details of `workspace/session-active`. Others were archived only if the refused work arrived in mid-archive. */
export interface ArchiveRefusal extends Partial<ArchiveResult> {
  sessions: SessionActivity[];
}

export interface ArchiveResult {
  archived: SessionSummary[];
  stopped: SessionActivity[];
  stillRunning: SessionActivity[];
}

/** The details of `workspace/stop-failed`: what did happen, and what is left in the sessions that stay open. */
export interface StopFailure extends ArchiveResult {
  sessions: (SessionActivity & { message: string } & HasWording)[];
}

export interface RestoreResult {
  restored: SessionSummary[];
  broughtBack: SessionActivity[];
}

export function byWhetherItGoesOn(sessions: SessionActivity[]): Record<'stoppable' | 'goingOn', SessionActivity[]> {
  const only = (goesOn: true | undefined): SessionActivity[] =>
    sessions
      .map(({ sessionId, activity }) => ({
        sessionId,
        activity: activity.filter((family) => family.goesOn === goesOn),
      }))
      .filter(({ activity }) => activity.length > 0);
  return { stoppable: only(undefined), goingOn: only(true) };
}
