export interface ImportedSession {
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
  failed: { path: string; code: string; message: string }[];
}

export interface CalendarRemark {
  title: string;
  reason: string;
}

export interface CalendarImport {
  /** Null when nothing was imported. */
  sessionId: string | null;
  imported: { id: string; title: string }[];
  skipped: CalendarRemark[];
  /** Imported, but not exactly as the file has it. */
  changed: CalendarRemark[];
}

export interface CalendarExport {
  path: string;
  exported: number;
  skipped: CalendarRemark[];
  changed: CalendarRemark[];
}
