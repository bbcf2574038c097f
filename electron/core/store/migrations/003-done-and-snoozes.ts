const addColumns = (table: string): string => `
  -- Copies of what the definition says, so that they can be indexed: whose snooze it is, and its next nag or warning.
  ALTER TABLE ${table} ADD COLUMN snooze_of TEXT;
  ALTER TABLE ${table} ADD COLUMN extra_at INTEGER;
  UPDATE ${table} SET snooze_of = definition ->> 'snoozeOf'
    WHERE CASE WHEN json_valid(definition) THEN json_type(definition, '$.snoozeOf') = 'text' END;
  CREATE INDEX ${table}_by_parent ON ${table} (snooze_of) WHERE snooze_of IS NOT NULL;`;

/** Each snooze with its reminder, whether or not either is removed just now. */
const SNOOZES = `WITH every_row AS (
    SELECT id, session_id, status, snooze_of FROM reminders
    UNION ALL SELECT id, session_id, status, snooze_of FROM removed_reminders WHERE archive_round IS NOT NULL),
  snoozes AS (
    SELECT snooze.id, snooze.status, parent.id AS parent_id, parent.session_id FROM every_row AS snooze
    JOIN every_row AS parent ON parent.id = snooze.snooze_of AND parent.session_id = snooze.session_id)`;

const LAST_RUNG = `SELECT max(scheduled_at) FROM occurrences
  WHERE reminder_id = parent_id AND outcome IN ('delivered', 'failed')`;

export const doneAndSnoozes = `
  ${addColumns('reminders')}
  ${addColumns('removed_reminders')}
  CREATE INDEX reminders_extra ON reminders (extra_at) WHERE extra_at IS NOT NULL;

  ALTER TABLE occurrences ADD COLUMN done_at INTEGER;
  -- As JSON: [{until, rangAt}].
  ALTER TABLE occurrences ADD COLUMN snoozes TEXT;
  UPDATE occurrences SET done_at = recorded_at WHERE reason = 'Marked done' AND reminder_id NOT IN (
    SELECT id FROM reminders WHERE snooze_of IS NOT NULL
    UNION ALL SELECT id FROM removed_reminders WHERE snooze_of IS NOT NULL);
  CREATE INDEX occurrences_done ON occurrences (done_at) WHERE done_at IS NOT NULL;

  -- Each reminder's latest ring. Its title, text and session are read from the reminder, so they follow an edit or a move.
  CREATE TABLE rings (
    reminder_id TEXT PRIMARY KEY,
    state TEXT NOT NULL, -- 'due', 'snoozed' or 'done'
    kind TEXT NOT NULL, -- 'occurrence', 'result' or 'warning'
    -- Where its message went.
    session_id TEXT NOT NULL,
    message_seq INTEGER,
    result TEXT,
    scheduled_at INTEGER NOT NULL,
    delivered_at INTEGER NOT NULL,
    -- The time on its row, which a snooze moves.
    due_at INTEGER NOT NULL,
    all_day INTEGER NOT NULL DEFAULT 0,
    missed INTEGER NOT NULL,
    problem TEXT,
    wording TEXT,
    again TEXT,
    warns_of INTEGER
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX rings_unfinished ON rings (due_at) WHERE state != 'done';

  -- A snooze that had rung had an entry of its own. That becomes its reminder's, unless the reminder has a later one.
  ${SNOOZES} INSERT OR REPLACE INTO rings
    (reminder_id, state, kind, session_id, message_seq, result, scheduled_at, delivered_at, due_at, missed, problem, wording, again)
  SELECT coalesce(parent_id, reminder_id), 'due', iif(ran, 'result', 'occurrence'), item.session_id, message_seq,
    iif(ran, text, NULL), coalesce((${LAST_RUNG} AND scheduled_at <= item.scheduled_at), item.scheduled_at),
    delivered_at, item.scheduled_at, missed, problem, wording, iif(parent_id IS NULL, NULL, 'snooze')
  FROM (SELECT *, (reminder_id, scheduled_at) IN (SELECT reminder_id, scheduled_at FROM runs) AS ran FROM due_items) AS item
  LEFT JOIN snoozes ON snoozes.id = reminder_id ORDER BY delivered_at;
  ${SNOOZES} UPDATE outbox SET reminder_id = parent_id FROM snoozes WHERE snoozes.id = reminder_id;
  DROP TABLE due_items;

  -- Snoozing used to remove the entry.
  ${SNOOZES} INSERT OR IGNORE INTO rings (reminder_id, state, kind, session_id, scheduled_at, delivered_at, due_at, missed)
  SELECT parent_id, 'snoozed', 'occurrence', session_id, at, at, at, 0
  FROM (SELECT *, (${LAST_RUNG}) AS at FROM snoozes WHERE status = 'active') WHERE at IS NOT NULL;

  -- What imports have taken of each calendar entry, so that an older file cannot undo a newer one.
  -- uid is a hash. revisions is JSON, and holds only numbers and dates.
  CREATE TABLE calendar_revisions (uid TEXT PRIMARY KEY, revisions TEXT NOT NULL) STRICT, WITHOUT ROWID;
`;
