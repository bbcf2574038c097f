import type { HasWording } from '../locales/wording.ts';
import type { ModelFailure } from '../session/events.ts';
import type { PendingKind } from '../session/pending-kind.ts';
import type { InboxTarget } from '../session/summary.ts';
import type { Part } from '../session/transcript.ts';
import type { ActivityItem } from '../workspace.ts';

export interface QueuedMessage {
  id: string;
  target: InboxTarget;
  kind: PendingKind;
  text: string;
  /** It came with an imported log, and runs only when the user says so. */
  held: boolean;
  /** Its turn has begun, and it is sent once the agent has started. */
  starting?: true;
}

export interface WaitingRetry extends HasWording {
  at: string;
  reason: string;
}

export interface Approval {
  id: string;
  sessionId: string;
  server: string;
  tool: string;
  arguments: string;
  /** Set when it is an outside agent that asks: where it works. Its calls are allowed only one at a time. */
  folder?: string;
  expiresAt: string;
}

/** What the model is doing in a session, or is about to. */
export interface SessionWork {
  sessionId: string;
  running: boolean;
  queued: QueuedMessage[];
  retry: WaitingRetry | null;
  approval: Approval | null;
  runs: { reminderId: string; state: 'waiting' | 'running' }[];
}

export function isIdle({ running, queued, retry }: SessionWork): boolean {
  return !running && queued.length === 0 && retry === null;
}

/** The reply as far as it has come. Its stored version will be at `seq` or later. */
export interface ReplySoFar {
  sessionId: string;
  seq: number;
  parts: Part[];
}

export interface TurnResult {
  turn: number;
  reasonKind: string;
  reply: string;
  inputTokens: number;
  outputTokens: number;
  failure?: ModelFailure;
  /** When it will be tried again. */
  retryAt?: string;
}

/** An item of the activity kind `turn`. */
export interface TurnItem extends ActivityItem {
  state: 'running' | 'queued' | 'retry';
  at?: string;
}

/** A message that was taken out of the queue. */
export interface Withdrawn {
  /** With that of its text files. */
  text: string;
  typed: string;
  attachments: { name: string; base64: string }[];
}

/** What follows from showing another version of a conversation. */
export interface ChangedVersion {
  /** A message of the version that was shown until now. Null if that had none of its own. */
  earlierSeq: number | null;
  /** The titles of the reminders that went with it, and of those that came back with the other. */
  remindersRemoved: string[];
  remindersBack: string[];
  /** Those that were there before it, and that it changed or deleted. They stay as it left them. */
  remindersLeft: string[];
}
