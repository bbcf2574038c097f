import type { SessionWork, TurnResult } from '../../../shared/agent/work.ts';
import type { Words } from '../../../shared/locales/wording.ts';
import type { ReminderChange } from '../../../shared/session/transcript.ts';
import type { Clock } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Attachments } from '../workspace/attachments.ts';
import type { Conversations } from '../workspace/conversations.ts';
import type { Messages } from '../workspace/messages.ts';
import type { SessionRows } from '../workspace/session-rows.ts';
import type { Versions } from '../workspace/versions.ts';
import type { AgentEvents } from './agent-events.ts';
import type { Approvals } from './approvals.ts';
import type { Inboxes } from './inboxes.ts';
import type { Retries } from './retries.ts';
import type { RunKind, Runner } from './runner.ts';

/** How the agent reports on the turns that reminders started. A run's id is that of its message. */
export interface RunStore {
  /** Undefined if the message is not a run's. */
  planOf(runId: string): (RunKind & { maxSteps: number }) | undefined;
  unfinishedIn(sessionId: string): SessionWork['runs'];
  mark(transaction: Transaction, runId: string, state: 'waiting' | 'running', spent?: TurnResult): void;
  finish(transaction: Transaction, runId: string, result: TurnResult): void;
  /** For a run that ends with no turn. The user is told, unless it was their own doing. */
  cancel(transaction: Transaction, runId: string, problem?: Words): void;
  /** No run is making progress, so notifications that waited for the others can go out. */
  releaseHeldNotifications(): Promise<void>;
}

/** The reminders that a reply's calls made follow it out of the conversation and back. Each gives their titles. */
export interface ReplyReminders {
  remove(transaction: Transaction, sessionId: string, changes: ReminderChange[]): string[];
  bringBack(transaction: Transaction, sessionId: string, changes: ReminderChange[]): string[];
}

/** What the parts of the agent share. */
export interface AgentContext {
  clock: Clock;
  queue: ChangeQueue;
  logs: PersistenceCoordinator;
  inboxes: Inboxes;
  events: AgentEvents;
  notices: NoticeBoard;
  sessions: SessionRows;
  conversations: Conversations;
  messages: Messages;
  versions: Versions;
  replyReminders: ReplyReminders;
  attachments: Attachments;

  retries: Retries;
  approvals: Approvals;
  runs: RunStore;
  runners: Runner[];
}
