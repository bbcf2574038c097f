export const draftsAndDeletions = `
-- What has been typed in a session's message box and not sent.
CREATE TABLE drafts (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
  text TEXT NOT NULL
) STRICT;

-- The sessions that were deleted for good, so that restoring a backup does not bring them back unasked.
CREATE TABLE deleted_sessions (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO deleted_sessions SELECT source_id FROM deleted_sources;
`;
