import { create } from 'zustand';
import type { About, InstalledCommand } from '../../shared/about.ts';
import type { Connectable } from '../../shared/agent/connecting.ts';
import type { Connection } from '../../shared/agent/models.ts';
import type { ListedAgent } from '../../shared/agent/outside-agents.ts';
import type { HasWording } from '../../shared/locales/wording.ts';
import type { Reminder } from '../../shared/schedule/reminder.ts';
import type { ReminderView } from '../../shared/schedule/view.ts';
import type { SessionSummary } from '../../shared/session/summary.ts';
import type { Arrival, CalendarExport, CalendarImport, ImportReport, RestorePlan } from '../../shared/transfer.ts';
import type { SessionActivity } from '../../shared/workspace.ts';

export interface ArchiveQuestion {
  kind: 'archive';
  /** Those still to be archived. */
  sessionIds: string[];
  sessions: SessionActivity[];
  /** Items that were not there when the user last confirmed. */
  newIds: string[];
  failures: ({ sessionId: string; message: string } & HasWording)[];
  /** What attempts that partly failed have done so far. */
  done: { archivedIds: string[]; stoppedCount: number; stoppedInIds: string[] };
}

/** A row of a list. In the month and the logbook, it is one occurrence of its reminder. */
export interface ListedReminder extends ReminderView {
  /** Its reminder may have other rows in the same list. */
  isOccurrence?: boolean;
  /** How often it rings that day. */
  count?: number;
  /** Its session is archived, or archiving has stopped it. */
  readOnly?: boolean;
}

export interface Confirmation {
  kind: 'confirm';
  title: string;
  text: string;
  action: string;
  run(): Promise<unknown>;
}

export interface AboutMessage {
  sessionId: string;
  messageId: string;
  messageSeq: number;
  quote: string;
}

export interface ShownPicture {
  sessionId: string;
  id: string;
  name: string;
  /** A `data:` address. */
  source: string;
  /** Takes it out of its note. */
  remove?: (() => void) | undefined;
}

/** A small popover beside a row, for one part of its reminder. */
export interface Picking {
  kind: 'when' | 'deadline' | 'repeat' | 'options';
  rows: [ListedReminder, ...ListedReminder[]];
  anchor: Element;
}

/** Asks when a session is to go on, whose limit resets at no known time. */
export interface ContinuePicking {
  kind: 'continue';
  session: SessionSummary;
  anchor: Element;
}

export type Dialog =
  | ContinuePicking
  | Confirmation
  | ArchiveQuestion
  | { kind: 'import-report'; report: ImportReport }
  | { kind: 'import-preview'; report: ImportReport; paths: string[]; arrivals: Arrival[] }
  | Picking
  | { kind: 'catch-up' }
  | { kind: 'remind-about'; about: AboutMessage }
  | { kind: 'outline' | 'earlier-texts'; sessionId: string }
  | { kind: 'reminder-history'; reminder: Reminder }
  | {
      kind: 'reminder-move';
      reminders: Pick<Reminder, 'id' | 'title' | 'sessionId'>[];
      anchor?: Element;
      returnTo?: ArchiveQuestion;
    }
  | { kind: 'calendar-report'; heading: string; report: CalendarImport | CalendarExport }
  | { kind: 'zone' | 'tool-server' | 'review' | 'palette' | 'shortcuts' | 'sources' }
  | { kind: 'project'; sessions: SessionSummary[] }
  | { kind: 'copy-for-agent'; session: SessionSummary; agents: Connectable[] }
  | { kind: 'about'; about: About }
  | { kind: 'command-installed'; result: InstalledCommand }
  | { kind: 'snooze'; session: SessionSummary }
  | { kind: 'restore'; sessionIds: string[]; stopped: Reminder[] }
  | { kind: 'connection'; editing?: Connection }
  | { kind: 'phone' }
  | { kind: 'sync' }
  | { kind: 'picture'; picture: ShownPicture }
  | { kind: 'restore-backup'; plan: RestorePlan }
  | { kind: 'agent'; editing?: ListedAgent }
  /** With nothing to rename, it names a new list. */
  | { kind: 'session-title'; renaming?: SessionSummary };

export const useDialogs = create<{ dialog: Dialog | null }>(() => ({ dialog: null }));

export function openDialog(dialog: Dialog): void {
  useDialogs.setState({ dialog });
}

export function closeDialog(): void {
  useDialogs.setState(({ dialog }) => ({ dialog: (dialog?.kind === 'reminder-move' && dialog.returnTo) || null }));
}
