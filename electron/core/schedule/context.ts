import type { Message } from '../../../shared/session/events.ts';
import type { Clock } from '../base/clock.ts';
import type { Host } from '../base/host.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { SettingsStore } from '../base/settings.ts';
import type { Outbox } from '../outbox/index.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Conversations } from '../workspace/conversations.ts';
import type { Lists } from '../workspace/lists.ts';
import type { Messages } from '../workspace/messages.ts';
import type { SessionRows } from '../workspace/session-rows.ts';
import type { SessionFacts } from './model/circumstances.ts';
import type { OccurrenceRows } from './store/occurrence-rows.ts';
import type { ReminderRows } from './store/reminder-rows.ts';
import type { TimeReader } from './time-reader.ts';
import type { Zones } from './zones.ts';

/** How a reminder that asks reaches whatever answers in its session. */
export interface AgentPort {
  hasModel(): boolean;
  /** Whether the agent that the session came from is set up, and no model has been picked in its place. */
  hasAgent(sessionId: string): boolean;
  /** Whether a reminder that wakes that agent is the agent's to run, set up or not. */
  isAgents(sessionId: string): boolean;
  /** Queues the message for a turn of its own, and says where the log has it. */
  ask(transaction: Transaction, sessionId: string, message: Message): number;
  /** Takes a run back, unless it is under way. */
  cancelRun(transaction: Transaction, sessionId: string, runId: string): void;
}

/** What a reminder that waits needs to know of a session's turns. */
export interface TurnsPort {
  isWatched(sessionId: string): boolean;
  latestIn(sessionId: string): SessionFacts['latestTurn'];
  /** Reads what its agent has written since Dogear last looked. */
  catchUp(sessionId: string): Promise<unknown>;
}

/** What the parts of the schedule share. */
export interface ScheduleContext {
  clock: Clock;
  queue: ChangeQueue;
  notices: NoticeBoard;
  sessions: SessionRows;
  conversations: Conversations;
  lists: Lists;
  messages: Messages;
  rows: ReminderRows;
  occurrences: OccurrenceRows;
  outbox: Outbox;
  timeReader: TimeReader;
  agent: AgentPort;
  turns: TurnsPort;
  /** Whether other devices ring for that list by themselves. */
  isSynced(sessionId: string): boolean;
  host: Host;
  logs: PersistenceCoordinator;
  settings: SettingsStore;
  zones: Zones;
  /** Names reminders that were changed or removed. A commit makes one notice of them all, and one re-drive of the timer. */
  announce(transaction: Transaction, ids: string[]): void;
}
