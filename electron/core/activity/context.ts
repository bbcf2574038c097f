import type { SessionWork } from '../../../shared/agent/work.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { Clock } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { SettingsStore } from '../base/settings.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Stop } from '../schedule/index.ts';
import type { SessionRows } from '../workspace/session-rows.ts';
import type { AgentProbe } from './evidence.ts';
import type { StateRows } from './state-rows.ts';

/** What is needed of the sources. */
export interface SourcesPort {
  probeOf(kind: SourceKind): AgentProbe | undefined;
  /** The log that a session was last read from, and the ids under which its agent has known it. */
  placeOf(sessionId: string): { path: string; sourceIds: string[] } | undefined;
  sessionFor(kind: SourceKind, sourceId: string): string | undefined;
}

export interface ActivityContext {
  clock: Clock;
  queue: ChangeQueue;
  notices: NoticeBoard;
  settings: SettingsStore;
  sessions: SessionRows;
  logs: PersistenceCoordinator;
  rows: StateRows;
  sources: SourcesPort;
  /** Of Dogear's own turn in the session, if one is under way. */
  ownTurnIn(sessionId: string): SessionWork | undefined;
  zone(): string;
  /** In the transaction that takes in new evidence of the session. */
  afterEvidence(transaction: Transaction, sessionId: string, stop: Stop | undefined): void;
}
