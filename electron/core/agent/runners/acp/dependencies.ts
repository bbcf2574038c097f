import type { TurnEndReason } from '../../../../../shared/session/events.ts';
import type { EnvChanges } from '../../../../../shared/sources.ts';
import type { Host } from '../../../base/host.ts';
import type { ChangeQueue, Transaction } from '../../../base/queue.ts';
import type { PersistenceCoordinator } from '../../../persistence/coordinator.ts';
import type { Journal } from '../../../persistence/journal.ts';
import type { Attachments } from '../../../workspace/attachments.ts';
import type { SessionRows } from '../../../workspace/session-rows.ts';
import type { AgentEvents } from '../../agent-events.ts';
import type { Inboxes } from '../../inboxes.ts';

/** The agent writes its own log. This is how that log reaches Dogear's copy. */
export interface SourcePort {
  /** False if it could not be read. */
  catchUp(sessionId: string): Promise<boolean>;
  expectEcho(sessionId: string, text: string | null): void;
  whereIs(
    sessionId: string,
  ): Promise<{ sourceId: string | null; isGone: boolean; isArchived: boolean; env: EnvChanges }>;
  /** Writes the session back to its agent's folder, if the agent can take one back. */
  putBack(sessionId: string): Promise<void>;
  /** Whether a live process of its agent has the session open, where the agent shows that. */
  isHeld(sessionId: string): boolean;
  closeTurn(transaction: Transaction, sessionId: string, reason?: TurnEndReason): void;
}

export interface TurnDependencies {
  host: Host;
  queue: ChangeQueue;
  sessions: SessionRows;
  logs: PersistenceCoordinator;
  journal: Journal;
  inboxes: Inboxes;
  events: AgentEvents;
  attachments: Attachments;
  source: SourcePort;
  zone(): string;
}
