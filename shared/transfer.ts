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
