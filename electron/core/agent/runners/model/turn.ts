import type { EventDraft, SessionEvent, StepPlace } from '../../../../../shared/session/events.ts';
import type { Clock } from '../../../base/clock.ts';
import type { ChangeQueue, Transaction } from '../../../base/queue.ts';
import type { PersistenceCoordinator } from '../../../persistence/coordinator.ts';
import type { Journal } from '../../../persistence/journal.ts';
import type { AgentEvents } from '../../agent-events.ts';
import type { Inboxes } from '../../inboxes.ts';
import type { TurnRequest } from '../../runner.ts';
import type { LogState } from './log-state.ts';
import type { ModelRoute, Picture } from './model-route.ts';
import type { Tool } from './tool.ts';

export interface LoopDependencies {
  /** Ends a turn that is still open in the agent that the session came from, so that it is not repaired as a crash. */
  closeSourceTurn(transaction: Transaction, sessionId: string): void;
  clock: Clock;
  queue: ChangeQueue;
  logs: PersistenceCoordinator;
  journal: Journal;
  inboxes: Inboxes;
  events: AgentEvents;
  zone(): string;
}

export interface TurnPlan extends TurnRequest {
  /** The user's standing instructions. */
  instructions: string;
  picture(id: string): Promise<Picture | undefined>;
  route(): Promise<ModelRoute>;
  tools(): Promise<Tool[]>;
}

/** A turn under way, as its parts see it. */
export interface Turn extends LoopDependencies, TurnPlan {
  state: LogState;
  place: StepPlace;
  used: { inputTokens: number; outputTokens: number };
  /** Commits the events in a queue slot of their own. */
  write(...drafts: EventDraft[]): Promise<SessionEvent[]>;
}

/** Thrown when `agent/pre-step` vetoes a request in a step that has begun. */
export class Blocked extends Error {}

export function checkMayRequest({ signal, events, state }: Turn): void {
  signal.throwIfAborted();
  if (events.blocks(state.sessionId)) throw new Blocked();
}
