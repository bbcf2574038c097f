import type { Wording } from '../locales/wording.ts';
import type { AgentKind } from './outside-agents.ts';

export const CONNECTABLE = ['claude-code', 'codex', 'gemini-cli', 'opencode', 'pi'] as const satisfies AgentKind[];
export type Connectable = (typeof CONNECTABLE)[number];

export const CONNECTING_STEPS = ['follow', 'tools', 'waking', 'hook'] as const;
export type ConnectingStep = (typeof CONNECTING_STEPS)[number];

/** What connecting has changed for an agent's folder, so that taking it back leaves the user's own settings alone. */
export interface Connected {
  kind: Connectable;
  root: string;
  steps: ConnectingStep[];
}

export interface ConnectingResult {
  changes: Wording[];
  /** What is left for the user to do, or to know. */
  notes: Wording[];
}
