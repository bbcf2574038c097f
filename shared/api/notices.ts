import type { Failure } from '../errors.ts';
import type { Delivery, Reminder } from '../schedule/reminder.ts';
import type { SessionSummary } from '../session/summary.ts';

export type MenuCommand = 'new-session' | 'import-files' | 'import-folder' | 'archive' | 'new-reminder';

/** What observers hear. Each notice follows its commit and carries the change itself. */
export type Notice =
  | { type: 'sessions.changed'; sessions: SessionSummary[] }
  | { type: 'log.appended'; sessionId: string }
  | { type: 'reminders.changed'; changed: Reminder[]; removed: string[] }
  | { type: 'reminder.delivered'; delivery: Delivery }
  /** Something went wrong with nobody waiting for an answer, such as a delivery. */
  | { type: 'problem'; failure: Failure }
  /** The app cannot open the data folder until this holder lets go of it. */
  | { type: 'shell.waiting'; holder: 'app' | 'serve' | 'command' }
  | { type: 'shell.command'; command: MenuCommand };

export type NoticeListener = (notice: Notice) => void;
