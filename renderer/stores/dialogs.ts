import { create } from 'zustand';
import type { Connection } from '../../shared/agent/models.ts';
import type { Reminder, SoundReminder } from '../../shared/schedule/reminder.ts';
import type { SessionSummary } from '../../shared/session/summary.ts';
import type { CalendarExport, CalendarImport, ImportReport } from '../../shared/transfer.ts';
import type { ActivityFamily } from '../../shared/workspace.ts';

export interface ArchiveQuestion {
  kind: 'archive';
  sessionId: string;
  activity: ActivityFamily[];
  /** Items that were not there when the user last confirmed. */
  newIds: string[];
  failure: string | null;
  /** How many items failed attempts have stopped so far. */
  stoppedCount: number;
}

export interface Confirmation {
  kind: 'confirm';
  title: string;
  text: string;
  action: string;
  run(): Promise<unknown>;
}

export type Dialog =
  | Confirmation
  | ArchiveQuestion
  | { kind: 'import-report'; report: ImportReport }
  | { kind: 'reminder'; sessionId: string; editing?: SoundReminder }
  | { kind: 'reminder-history' | 'reminder-move'; reminder: Reminder }
  | { kind: 'calendar-report'; heading: string; report: CalendarImport | CalendarExport }
  | { kind: 'zone' | 'tool-server' | 'review' }
  | { kind: 'connection'; editing?: Connection }
  | { kind: 'session-title'; renaming?: SessionSummary };

export const useDialogs = create<{ dialog: Dialog | null }>(() => ({ dialog: null }));

export function openDialog(dialog: Dialog): void {
  useDialogs.setState({ dialog });
}

export function closeDialog(): void {
  useDialogs.setState({ dialog: null });
}
