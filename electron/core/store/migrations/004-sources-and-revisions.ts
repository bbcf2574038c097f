export const sourcesAndRevisions = `
  -- Copies of what imports says, so that listing the sessions needs no join.
  ALTER TABLE sessions ADD COLUMN source_kind TEXT;
  ALTER TABLE sessions ADD COLUMN source_id TEXT;
  UPDATE sessions SET source_kind = imports.source_kind, source_id = imports.source_id FROM imports WHERE session_id = id;
  ALTER TABLE sessions ADD COLUMN source_turn_at INTEGER;
  CREATE INDEX sessions_with_source_turn ON sessions (source_turn_at) WHERE source_turn_at IS NOT NULL;
  ALTER TABLE sessions ADD COLUMN project TEXT;

  -- For a session that is read as a transcript: how far, as JSON.
  ALTER TABLE imports ADD COLUMN progress TEXT;
  -- Whether the source had archived it at the last reading. Null if that is not known.
  ALTER TABLE imports ADD COLUMN archived_there INTEGER;
  CREATE INDEX imports_by_path ON imports (source_path);

  -- The files that need no reading until they change, with the one session that each holds, if it has one.
  CREATE TABLE source_files (
    path TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    session_id TEXT REFERENCES sessions (id) ON DELETE CASCADE
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX source_files_by_session ON source_files (session_id);

  -- Whether the block holds an event that hides or edits earlier ones.
  ALTER TABLE log_blocks ADD COLUMN revises INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX log_blocks_revising ON log_blocks (log_key, first_seq) WHERE revises;
`;
