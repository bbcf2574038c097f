// What the agent or the model of a session is doing, and what it has scheduled by itself.
import type { Wording } from '../locales/wording.ts';
import { worded } from '../locales/wording.ts';
import { SOURCE_NAMES, type SourceKind } from '../sources.ts';

export type WaitReason = 'permission' | 'question' | 'plan';

export interface AgentActivity {
  state: 'working' | 'waiting' | 'finished' | 'failed' | 'limited';
  reason: WaitReason | null;
  since: string;
  /** When the usage limit ends, if that is known. */
  resetsAt: string | null;
  /** The command or the question that waits, or the error. */
  detail?: string;
}

/** A task that the agent has scheduled for itself. `label` is its prompt. */
export interface AgentSchedule {
  id: string;
  label: string;
  nextAt: string | null;
}

/** An item of the activity kinds `agent-turn` and `agent-schedule`, which Dogear cannot stop. */
export interface AgentWorkItem extends Omit<AgentSchedule, 'nextAt'> {
  nextAt?: string | null;
  /** For the label, where that is Dogear's own text. */
  wording?: Wording;
  howToStop: string;
  howToStopWording: Wording;
}

/** A row of Needs you. */
export interface Need extends AgentActivity {
  sessionId: string;
  title: string;
  /** Null for a session of Dogear's own. */
  agent: SourceKind | null;
}

export function isAtWork(activity: AgentActivity | null): boolean {
  return activity?.state === 'working' || activity?.state === 'waiting';
}

export function needsUser(activity: AgentActivity | null): boolean {
  return activity !== null && activity.state !== 'working' && activity.state !== 'finished';
}

/** "Codex asks for permission". It names nothing of the session, so it may go to the phone. */
export function stateInWords(
  { state, reason }: Pick<AgentActivity, 'state' | 'reason'>,
  agent: SourceKind | null | undefined,
): Wording {
  const name = agent ? SOURCE_NAMES[agent] : worded('activity.theModel');
  return worded(`activity.is.${state === 'waiting' ? (reason ?? 'permission') : state}`, { name });
}
