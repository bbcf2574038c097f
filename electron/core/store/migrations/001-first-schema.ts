const REMINDER_COLUMNS = `
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    status TEXT NOT NULL,
    next_at INTEGER,
    armed_at INTEGER NOT NULL,
    title TEXT NOT NULL,
    definition TEXT NOT NULL,
    checksum INTEGER NOT NULL`;

export const firstSchema = `
  CREATE TABLE logs (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    header TEXT NOT NULL,
    length INTEGER NOT NULL,
    open_turn_at INTEGER,
    checksum INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE log_blocks (
    log_key INTEGER NOT NULL REFERENCES logs (key) ON DELETE CASCADE,
    first_seq INTEGER NOT NULL,
    count INTEGER NOT NULL,
    compressed INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (log_key, first_seq)
  ) STRICT;

  CREATE TABLE sessions (
    id TEXT PRIMARY KEY REFERENCES logs (id),
    title TEXT,
    preview TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    cwd TEXT,
    parent_id TEXT,
    delegated INTEGER NOT NULL,
    unread INTEGER NOT NULL DEFAULT 0,
    pinned_at INTEGER,
    archived_at INTEGER,
    -- Failed attempts share a round with the archive that follows them, so one undo covers them all.
    archive_round INTEGER NOT NULL DEFAULT 0,
    archive_unfinished INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX sessions_by_recency ON sessions (updated_at DESC, id);
  CREATE INDEX sessions_pinned ON sessions (pinned_at) WHERE pinned_at IS NOT NULL;
  CREATE INDEX sessions_by_parent ON sessions (parent_id) WHERE parent_id IS NOT NULL;

  CREATE TABLE imports (
    session_id TEXT PRIMARY KEY REFERENCES logs (id) ON DELETE CASCADE,
    -- Differs from session_id for a log that diverged and was kept as a second session.
    source_id TEXT NOT NULL,
    source_path TEXT NOT NULL,
    generation INTEGER NOT NULL,
    -- The stretches of events that came from the source, as JSON: [[from, to), …]. Null while the first copy is unfinished.
    taken TEXT,
    -- How far the source was read past its last message, as JSON: [[event type, count], …].
    source_tail TEXT
  ) STRICT;
  CREATE INDEX imports_by_source ON imports (source_id);
  CREATE INDEX imports_unfinished ON imports (session_id) WHERE taken IS NULL;

  -- dsh's reminders that have been taken, so that one deleted here does not come back with the next import.
  CREATE TABLE imported_reminders (
    key TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    reminder_id TEXT NOT NULL,
    dsh_id TEXT NOT NULL,
    -- The schedule.json that it came from; null for one from a log.
    listed_in TEXT
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE attachments (
    session_id TEXT NOT NULL REFERENCES logs (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (session_id, id)
  ) STRICT;

  CREATE TABLE reminders (${REMINDER_COLUMNS},
    -- Set when the row is found damaged at its due time, so that the timer passes over it.
    set_aside INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX reminders_by_session ON reminders (session_id, status);
  CREATE INDEX reminders_due ON reminders (next_at) WHERE status = 'active' AND set_aside = 0;
  CREATE INDEX reminders_by_arming ON reminders (armed_at);

  CREATE TABLE removed_reminders (${REMINDER_COLUMNS},
    removed_at INTEGER NOT NULL,
    -- Null when the user deleted it.
    archive_round INTEGER
  ) STRICT;
  CREATE INDEX removed_reminders_by_archive ON removed_reminders (session_id, archive_round);

  -- No foreign key: history stays while its reminder is removed, so that undo is whole.
  CREATE TABLE occurrences (
    reminder_id TEXT NOT NULL,
    scheduled_at INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    count INTEGER NOT NULL,
    recorded_at INTEGER NOT NULL,
    reason TEXT,
    -- The last instant of a run of missed occurrences; otherwise the same as scheduled_at.
    last_at INTEGER NOT NULL,
    by_hand INTEGER NOT NULL,
    PRIMARY KEY (reminder_id, scheduled_at)
  ) STRICT, WITHOUT ROWID;

  -- Each reminder's latest delivery, until the user marks it done or snoozes it.
  CREATE TABLE due_items (
    reminder_id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    message_seq INTEGER,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    scheduled_at INTEGER NOT NULL,
    delivered_at INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    problem TEXT,
    notification_owed INTEGER NOT NULL,
    -- Its notification waits for the other overdue runs, so that they share one.
    gathering INTEGER NOT NULL
  ) STRICT;

  -- The model's work on an occurrence. Its id is that of the message that starts it.
  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    reminder_id TEXT NOT NULL,
    scheduled_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    details TEXT NOT NULL,
    UNIQUE (reminder_id, scheduled_at),
    FOREIGN KEY (reminder_id, scheduled_at) REFERENCES occurrences ON DELETE CASCADE
  ) STRICT;
  CREATE INDEX runs_unfinished ON runs (reminder_id) WHERE state IN ('waiting', 'running');

  -- What each log's splices leave pending, kept beside them so that finding work loads no log.
  CREATE TABLE inboxes (
    session_id TEXT PRIMARY KEY,
    pending TEXT NOT NULL
  ) STRICT;

  CREATE TABLE retries (
    session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    attempts_made INTEGER NOT NULL,
    reason TEXT NOT NULL,
    run_id TEXT
  ) STRICT;

  CREATE TABLE session_models (
    session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
    connection_id TEXT NOT NULL,
    model TEXT NOT NULL
  ) STRICT;

  CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
`;
