export const syncedLists = `
CREATE TABLE synced_lists (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
  -- JSON: its address on the server, and how far syncing has come.
  state TEXT NOT NULL
) STRICT;

-- What the server was last known to hold, and what the reminder said at that time.
CREATE TABLE synced_items (
  session_id TEXT NOT NULL REFERENCES synced_lists (session_id) ON DELETE CASCADE,
  name TEXT NOT NULL,
  reminder_id TEXT NOT NULL,
  state TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session_id, name)
) STRICT;
CREATE INDEX synced_items_of_reminder ON synced_items (reminder_id);
`;
