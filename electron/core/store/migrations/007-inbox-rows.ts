export const inboxRows = `
  ALTER TABLE inboxes RENAME TO whole_inboxes;

  -- What each log's splices leave pending, kept beside them so that finding work loads no log.
  CREATE TABLE inboxes (
    place INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    target TEXT NOT NULL,
    kind TEXT NOT NULL,
    held INTEGER NOT NULL,
    message TEXT NOT NULL,
    is_run_in_line INTEGER AS (kind = 'run' AND target = 'next-turn' AND held = 0)
  ) STRICT;
  CREATE INDEX inboxes_by_target ON inboxes (session_id, target);
  CREATE INDEX inboxes_by_message ON inboxes (session_id, message_id);
  CREATE INDEX inboxes_in_line ON inboxes (session_id, is_run_in_line);

  -- A damaged list is left out. Waking its session fills it again from the log.
  INSERT OR IGNORE INTO inboxes (session_id, message_id, target, kind, held, message)
  SELECT session_id, value ->> '$.message.id', value ->> 'target', value ->> 'kind', value ->> 'held' IS 1, value -> 'message'
  FROM whole_inboxes, json_each(iif(json_valid(pending), pending, '[]'))
  WHERE type = 'object'
  ORDER BY whole_inboxes.rowid, key;

  DROP TABLE whole_inboxes;
`;
