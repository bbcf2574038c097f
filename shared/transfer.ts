import type { Failure } from './errors.ts';
import type { HasWording, HasWordings } from './locales/wording.ts';
import type { Reminder } from './schedule/reminder.ts';

export interface ImportedSession extends HasWordings {
  id: string;
  title: string | null;
  path: string;
  /** What the user should know about this log, such as a cut-off end. */
  warnings: string[];
}

export interface ImportReport {
  imported: ImportedSession[];
  grown: ImportedSession[];
  unchanged: ImportedSession[];
  /** One with the code `import/diverged` can be kept as a second session, by its `sessionId`. */
  failed: (Failure & { path: string; sessionId?: string; title?: string })[];
  /** Set if any records were of kinds that Dogear does not know. */
  passedOver?: number;
  /** Left out, since they were deleted for good here. One comes back when its own file is named, or its id. */
  deleted: { id: string; path: string; title?: string }[];
  /** How many reminders came with them. */
  reminders: number;
  cancelled: boolean;
  /** Set if any of the files was a calendar. */
  calendars?: (CalendarImport & { path: string })[];
  /** Set if any of the files was another app's tasks, or a list. */
  tasks?: TaskImport;
  /** Takes back what those two have done. */
  undoKey?: string;
  /** In a preview, those two say what would happen, and these are their files and their new reminders. */
  preview?: { paths: string[]; arrivals: Arrival[] };
}

export interface ImportProgress {
  /** From 0 to 1, by size. */
  fraction: number;
  file: number;
  files: number;
  /** It is of a followed folder, and is not cancelled. */
  following?: true;
}

export interface BackupFile {
  path: string;
  madeAt: string;
}

/** A store that a restore replaced, at `madeAt`. It can be restored in turn. */
export interface SetAside extends BackupFile {
  setAside: true;
  bytes: number;
}

export interface WrittenExport {
  path: string;
  /** For Markdown: how many keys were masked. */
  masked?: number;
  /** The folder beside it that holds its pictures, if it has any. */
  pictures?: string;
}

export interface NamedSession {
  id: string;
  title: string;
}

/** What restoring a backup does. Subagents go with their parents, and are not listed. */
export interface RestorePlan extends HasWordings {
  /** Null for starting empty. */
  restored: string | null;
  madeAt: string | null;
  warnings: string[];
  /** Those that are here now, and not in the backup. */
  takenAway: NamedSession[];
  /** Those in the backup that have been deleted for good since. Each comes back only if it is chosen. */
  deletedSince: (NamedSession & { comesBack: boolean })[];
}

/** The backups that hold a copy of some sessions. */
export interface BackupCopies {
  /** When the last of them is replaced, if Dogear runs every day. */
  inDailyBackupsUntil: string | null;
  inSavedBackups: string[];
}

export interface CopiesLeft extends BackupCopies {
  /** Stores that were set aside, and are damaged or cannot be written to. */
  notErasedFrom: string[];
}

export interface WrittenBackup extends HasWording {
  path: string;
  /** Set when it holds sessions or reminders that are damaged. */
  warning?: string;
}

export interface Checkup {
  sessions: number;
  reminders: number;
  problems: ({ kind: 'store' | 'session' | 'reminder'; id?: string; message: string } & HasWording)[];
}

export interface CalendarRemark extends HasWording {
  title: string;
  reason: string;
}

export interface Arrival extends Pick<Reminder, 'title' | 'rule' | 'zone' | 'deadline' | 'flagged' | 'toCheck'> {
  list: string;
  isOverdue: boolean;
}

export interface TaskImport {
  /** The first list that has gained a reminder. Null when nothing was imported. */
  sessionId: string | null;
  imported: { id: string; title: string }[];
  skipped: CalendarRemark[];
  /** Imported, but not exactly as the file has it. */
  changed: CalendarRemark[];
}

export interface CalendarImport extends TaskImport {
  /** Those that ask the model. They are paused until the user has read them. */
  toReview: { id: string; title: string; text: string }[];
  /** Earlier imports whose entries the file no longer has. They stay armed, since a file may be partial. */
  missing: { id: string; title: string }[];
}

export interface CalendarExport {
  path: string;
  exported: number;
  skipped: CalendarRemark[];
  changed: CalendarRemark[];
}
