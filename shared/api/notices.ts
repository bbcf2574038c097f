import type { Connection, ToolServer } from '../agent/models.ts';
import type { ListedAgent } from '../agent/outside-agents.ts';
import type { Approval, ReplySoFar, SessionWork } from '../agent/work.ts';
import type { Command } from '../commands.ts';
import type { Failure } from '../errors.ts';
import type { OwnerRole } from '../owner.ts';
import type { PhoneStatus } from '../phone.ts';
import type { Quote } from '../quote.ts';
import type { Delivery, Reminder } from '../schedule/reminder.ts';
import type { ReminderView } from '../schedule/view.ts';
import type { Need } from '../session/activity.ts';
import type { CardName } from '../session/reminder-message.ts';
import type { SessionSummary } from '../session/summary.ts';
import type { DeviceZone, Settings, ShellStatus } from '../settings.ts';
import type { SourceKind } from '../sources.ts';
import type { SyncStatus } from '../sync.ts';
import type { ImportProgress } from '../transfer.ts';

/** What observers hear. Each notice follows its commit and carries the change itself. */
export type Notice =
  | { type: 'sessions.changed'; sessions: SessionSummary[] }
  | { type: 'sessions.deleted'; sessionIds: string[] }
  | { type: 'import.progress'; progress: ImportProgress | null }
  /** A search has been waiting for the index long enough to say so. */
  | { type: 'search.indexing' }
  /** `arrived` is what the first reading of a followed folder brought. */
  | { type: 'sources.changed'; arrived?: { kind: SourceKind; sessions: number; failed: number; reminders: number } }
  /** With `rewrittenFrom`, the events from that one on have been replaced, by a new reading of the session's original. */
  | { type: 'log.appended'; sessionId: string; rewrittenFrom?: number }
  | { type: 'reminders.changed'; views: ReminderView[]; removed: string[] }
  | { type: 'reminder.delivered'; delivery: Delivery }
  | { type: 'due.cleared'; reminderId: string }
  | { type: 'work.changed'; work: SessionWork }
  /** No parts: the attempt is over. */
  | { type: 'reply.grew'; reply: ReplySoFar }
  | { type: 'approval.asked'; approval: Approval }
  | { type: 'needs.changed'; needs: Need[] }
  /** It has stood for a minute, and the user is to be told. This comes once for each. */
  | { type: 'need.rang'; need: Need }
  /** An agent has just proposed that this reminder wake it. */
  | { type: 'reminder.proposed'; reminder: Reminder }
  | { type: 'models.changed'; connections: Connection[] }
  | { type: 'tools.changed'; servers: ToolServer[] }
  | { type: 'agents.changed'; agents: ListedAgent[] }
  | { type: 'phone.changed'; status: PhoneStatus }
  | { type: 'sync.changed'; status: SyncStatus }
  | { type: 'zone.changed'; zone: DeviceZone }
  | { type: 'settings.changed'; settings: Settings }
  /** Something went wrong with nobody waiting for an answer, such as a delivery. */
  | { type: 'problem'; failure: Failure }
  /** The app cannot open the data folder until this holder lets go of it. */
  | { type: 'shell.waiting'; holder: OwnerRole }
  /** The core has started afresh, so whatever was read from it must be read again. */
  | { type: 'shell.reopened'; news: Notice[] }
  /** With no date, Dogear has started empty. */
  | { type: 'shell.restored'; madeAt: string | null }
  | { type: 'shell.reveal'; sessionId: string; messageSeq: number | null; card?: CardName; quote?: Quote | undefined }
  | { type: 'shell.status'; status: ShellStatus }
  | { type: 'shell.command'; command: Command };

export type NoticeListener = (notice: Notice) => void;
