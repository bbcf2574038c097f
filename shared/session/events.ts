import type { JsonObject } from '../json.ts';
import type { HasWording } from '../locales/wording.ts';

export interface SessionHeader {
  version: 0;
  id: string;
  createdAt: number;
  delegationDepth?: number;
  cwd?: string;
  parentSession?: string;
  seedLength?: number;
  origin?: 'subagent';
  agentPreset?: string;
}

export type SurfaceOp = 'append' | { op: 'replace'; start: number; end: number };

/** An event as readers get it. The format checks few payloads, so `data` stays unknown. */
export interface SessionEvent {
  type: string;
  seq: number;
  time: number;
  data: unknown;
  surfaceOp?: SurfaceOp;
  sourceEventSeqs?: number[];
  ignorable?: true;
}

export interface SessionView {
  header: SessionHeader;
  events: SessionEvent[];
}

export interface Message {
  id: string;
  role: 'user' | 'assistant';
  content: unknown[];
  source: { kind: string; [key: string]: unknown };
}

export interface ModelFailure extends HasWording {
  message: string;
  code: string;
  status?: number;
  providerRetryAfterMs?: number;
  requestId?: string;
}

/** Who may cancel a turn today. */
export type CancelCause = { kind: 'user' | 'parent' | 'disposed' } | { kind: 'hook'; reason: string };

/** Only the projection of an old log yields `legacy`: the cause was not recorded. */
export type RecordedCancelCause = CancelCause | { kind: 'legacy' };

export type TurnEndReason<Cause = CancelCause> =
  | { kind: 'completed' | 'max-tokens' | 'blocked' | 'interrupted' }
  | { kind: 'error'; error: ModelFailure }
  | { kind: 'aborted'; reason: Cause };

export interface Usage {
  /** Not counting tokens read from or written to a cache. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
}

export interface ToolCallBlock {
  type: 'tool-call';
  id: string;
  name: string;
  /** As the model wrote them, which need not be JSON. */
  arguments: string;
}

export type ReplyBlock = { type: 'text' | 'reasoning'; text: string } | ToolCallBlock;

export type Chunk =
  | { type: 'block-start'; index: number; blockType: ReplyBlock['type'] }
  | { type: 'text-delta' | 'reasoning-delta'; index: number; text: string }
  | { type: 'tool-call-delta'; index: number; id: string; name: string; argumentsDelta: string }
  | { type: 'block-end'; index: number; block: ReplyBlock }
  | { type: 'usage'; usage: Usage }
  | { type: 'finish'; reason: FinishReason; replayState?: unknown };

export type FinishReason = { kind: 'stop' | 'tool-calls' | 'max-tokens' } | { kind: 'error'; failure: ModelFailure };

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: object;
}

export interface RequestHeader {
  config: { provider: string; model: string };
  system: string;
  tools: ToolDefinition[];
}

export interface StepPlace {
  turn: number;
  step: number;
}

export type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable';

type OnSurface = { surfaceOp: SurfaceOp; sourceEventSeqs?: number[] };

/** What live code may write: today's shapes only, before the log numbers and dates them. */
export type EventDraft =
  | ({ type: 'user/message'; data: Message } & OnSurface)
  | ({
      type: 'assistant/message';
      data: StepPlace & { message: Message; usage?: Usage; interrupted?: true };
    } & OnSurface)
  | ({
      type: 'tool/result';
      data: StepPlace & { message: Message; error?: { name: string; code: string }; meta?: object };
    } & OnSurface)
  | { type: 'assistant/chunk'; data: StepPlace & { chunk: Chunk } }
  | { type: 'tool/call'; data: StepPlace & { callId: string; name: string; arguments: string } }
  | { type: 'step/start' | 'step/end'; data: StepPlace }
  | { type: 'request/header'; data: { header: RequestHeader; reason: 'initial' | 'resume' | 'change' } }
  | {
      type: 'agent/inbox/spliced';
      data: { target: string; start: number; removedCount?: number; inserted: Message[]; outcome?: 'canceled' };
    }
  | { type: 'approval/asked'; data: { id: string; toolName: string; callId: string } }
  | { type: 'approval/decided'; data: { id: string; outcome: ApprovalOutcome } }
  | { type: 'llm/retry' | 'llm/retry-started'; data: StepPlace & { retryId: string; retry: number } & JsonObject }
  | { type: `compaction/${'start' | 'summary' | 'end'}`; data: { compactionId: string } & JsonObject }
  | { type: 'session/title'; data: { title: string; messageSeqs: number[]; source: { kind: 'user' | 'fallback' } } }
  | { type: 'dogear/revision'; data: object; ignorable: true }
  | { type: 'session/end-seed'; data: Record<string, never> }
  | { type: 'turn/start'; data: { turn: number } }
  | { type: 'turn/end'; data: { turn: number; reason: TurnEndReason } };

export function numberDrafts(drafts: EventDraft[], firstSeq: number, time: number): SessionEvent[] {
  return drafts.map(({ type, ...rest }, index) => ({ type, seq: firstSeq + index, time, ...rest }));
}

/** The three types that carry a message, and so a place in what the model sees. */
export function isMessageType(type: string): boolean {
  return type === 'user/message' || type === 'assistant/message' || type === 'tool/result';
}

/** The message of an event that has been through the read checks. */
export function messageIn(event: SessionEvent): Message | undefined {
  if (!isMessageType(event.type)) return undefined;
  return event.type === 'user/message' ? (event.data as Message) : (event.data as { message: Message }).message;
}

export function appendedMessage(message: Message): EventDraft {
  return { type: 'user/message', data: message, surfaceOp: 'append' };
}
