import type { Approval, TurnResult } from '../../../shared/agent/work.ts';
import type { Words } from '../../../shared/locales/wording.ts';
import type { ApprovalOutcome, Message } from '../../../shared/session/events.ts';
import type { Part } from '../../../shared/session/transcript.ts';
import type { Transaction } from '../base/queue.ts';

export const MOST_ATTEMPTS = 3;

export interface Retry {
  at: number;
  attemptsMade: number;
  reason: Words;
}

/** Hears of a turn's progress inside the transactions that record it. */
export interface TurnObserver {
  /** The turn, or a further attempt, has begun. */
  attempting(transaction: Transaction, attemptsMade: number): void;
  waiting(transaction: Transaction, retry: Retry): void;
  ended(transaction: Transaction, result: TurnResult, claimedIds: string[]): void;
  replyGrew(seq: number, parts: Part[]): void;
}

export interface ApprovalRequest extends Omit<Approval, 'sessionId' | 'expiresAt'> {
  /** Called if the user allows this tool from now on. Without it, they cannot. */
  allowAlways?(): Promise<void>;
}

export interface TurnRequest {
  /** The queued message to answer. With none, the turn answers steering, or goes on from the log as it stands. */
  promptId?: string | undefined;
  /** Set when this turn takes up one that failed or was cut off. */
  attemptsMade?: number | undefined;
  /** It takes up a run that was under way when Dogear stopped. */
  wasCutOff?: boolean | undefined;
  scheduled: boolean;
  maxSteps: number;
  /** Aborted with a `CancelCause`. */
  signal: AbortSignal;
  /** With `until`, the question also ends when that does. */
  askApproval(request: ApprovalRequest, until?: AbortSignal): Promise<ApprovalOutcome>;
  observer?: TurnObserver;
}

/** What a scheduled run asks for. */
export interface RunKind {
  wakesAgent: boolean;
  followsReset?: true;
}

/** The door to whatever answers in a session. The dispatcher decides when a turn runs; a runner only runs it. */
export interface Runner {
  /** For a typed prompt, or for a run. */
  isReady(sessionId: string, run?: RunKind): boolean;
  /** It deals by itself with a turn that is open in the session's own agent. Otherwise a run waits for that to end. */
  readonly watchesSource?: true;
  /** Readies the session, or rejects if it cannot go on. Gives the id of the message that still wants an answer, if one does. */
  prepare(sessionId: string): Promise<string | undefined>;
  /** Throws if it is known that whatever answers here cannot take the message, while its sender still has it. */
  checkPrompt(sessionId: string, message: Message): void;
  /** Undefined if there turned out to be nothing to answer. Rejects only if the log cannot be read or written. */
  runTurn(sessionId: string, request: TurnRequest): Promise<TurnResult | undefined>;
  /** Throws if the conversation cannot be taken up from an earlier prompt. */
  checkRewind?(sessionId: string): void;
  /** The session is being deleted. */
  forget(sessionId: string): void;
}

/** The first that is ready. With none, the last, whose turn then ends by saying what is lacking. */
export function runnerFor(runners: Runner[], sessionId: string, run?: RunKind): Runner {
  return runners.find((runner) => runner.isReady(sessionId, run)) ?? (runners.at(-1) as Runner);
}
