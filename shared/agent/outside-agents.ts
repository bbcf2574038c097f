import type { SessionSummary } from '../session/summary.ts';
import type { SourceKind } from '../sources.ts';

/** The sources whose sessions a program can go on with. An exported chat has none. */
export const AGENT_KINDS = [
  'codex',
  'gemini-cli',
  'opencode',
  'claude-code',
  'pi',
  'dsh',
] as const satisfies SourceKind[];

export type AgentKind = (typeof AGENT_KINDS)[number];

interface AgentPreset {
  command: string[];
  npmPackage: string;
  /** Variables without which it acts unasked. They are added to any command for its kind. */
  careful?: Record<string, string>;
}

export const AGENT_PRESETS: Partial<Record<AgentKind, AgentPreset>> = {
  'claude-code': { command: ['claude-agent-acp'], npmPackage: '@agentclientprotocol/claude-agent-acp' },
  codex: {
    command: ['codex-acp'],
    npmPackage: '@agentclientprotocol/codex-acp',
    careful: { INITIAL_AGENT_MODE: 'read-only' },
  },
  'gemini-cli': { command: ['gemini', '--acp'], npmPackage: '@google/gemini-cli' },
  opencode: { command: ['opencode', 'acp'], npmPackage: 'opencode-ai' },
};

/** The program that goes on with a source's sessions, through the Agent Client Protocol. */
export interface AgentCommand {
  kind: AgentKind;
  command: string[];
  /** It came with a restored backup, and is not started until the user has seen it. */
  unconfirmed?: true;
}

export interface ListedAgent extends AgentCommand {
  preset: boolean;
  env: Record<string, string>;
}

export interface AgentCheck {
  starts: boolean;
  /** Null if the agent does not say. */
  signedIn: boolean | null;
  resumes: boolean;
  /** Its own name and version. */
  name: string | null;
}

/** A subagent's session is its parent's to go on with. */
export function agentKindOf({
  source,
  delegated,
}: Pick<SessionSummary, 'source' | 'delegated'>): AgentKind | undefined {
  return delegated ? undefined : AGENT_KINDS.find((kind) => kind === source?.kind);
}

/** For reading and editing. No shell ever runs it. */
export function commandLine(words: string[]): string {
  return words
    .map((word) => (/^[^\s"']+$/.test(word) ? word : word.includes('"') ? `'${word}'` : `"${word}"`))
    .join(' ');
}
