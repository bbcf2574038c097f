import type { Failure } from './errors.ts';
import type { Wording } from './locales/wording.ts';

/** The kinds are stored with each session, so they never change. */
export const SOURCE_NAMES = {
  dsh: 'dsh',
  'claude-code': 'Claude Code',
  codex: 'Codex',
  'gemini-cli': 'Gemini CLI',
  opencode: 'OpenCode',
  pi: 'pi',
  chatgpt: 'ChatGPT',
  'claude-ai': 'Claude.ai',
} as const;

export type SourceKind = keyof typeof SOURCE_NAMES;

export const SOURCE_KINDS = Object.keys(SOURCE_NAMES) as [SourceKind, ...SourceKind[]];

/** A folder in which an agent keeps its sessions. */
export interface SourceFolder {
  kind: SourceKind;
  path: string;
  followed: boolean;
  /** How many have come from it. Until any has, how many session files it holds. */
  sessions: number;
  /** Its files that following could not read, if there are any. */
  failed?: (Failure & { path: string; title?: string })[];
}

/** Changes to a program's environment. Undefined takes a variable away. */
export type EnvChanges = Record<string, string | undefined>;

/** The way back to where a session came from. */
export interface WayBack {
  /** Resumes it in its own agent. */
  command: string | null;
  /** Of an exported chat. */
  url: string | null;
  /** The agent has deleted its copy. */
  isGone: boolean;
  /** Set if it is gone, and Dogear cannot put it back. */
  whyNotBack?: Wording;
  /** The source has rewritten something in it. */
  hasEarlierTexts?: true;
  /** Why Dogear's copy may lack the latest of it. */
  stale?: Wording;
}

/** What a record said before its source rewrote it. */
export interface EarlierText {
  /** Null if the record is no message, such as a title. */
  messageId: string | null;
  replacedAt: string;
  text: string;
}

/** Following can put a session straight into the archive if it has been idle for this long. */
export const LONG_IDLE_DAYS = 30;

/** The last part of a folder's path, on any system. */
export function projectName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
