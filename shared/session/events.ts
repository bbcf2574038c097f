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

export interface ModelFailure {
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

/** What live code may write: today's shapes only, before the log numbers and dates them. */
export type EventDraft =
  | { type: 'user/message'; data: Message; surfaceOp: 'append' }
  | { type: 'session/title'; data: { title: string; messageSeqs: number[]; source: { kind: 'user' | 'fallback' } } }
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
