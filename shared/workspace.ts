import type { HasWording } from './locales/wording.ts';
import type { SessionSummary } from './session/summary.ts';

export interface ActivityItem {
  id: string;
  label: string;
}

/** Work of one kind that archiving would stop. A kind's items may carry more than an id and a label. */
export interface ActivityFamily {
  kind: string;
  items: ActivityItem[];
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
}

/** The details of `workspace/stop-failed`: what did happen, and what is left in the sessions that stay open. */
export interface StopFailure extends ArchiveResult {
  sessions: (SessionActivity & { message: string } & HasWording)[];
}

export interface RestoreResult {
  restored: SessionSummary[];
  broughtBack: SessionActivity[];
}
