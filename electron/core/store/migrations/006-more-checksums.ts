const crcOf = (...columns: string[]): string =>
  `crc32(concat_ws(char(10), ${columns.map((column) => `coalesce(${column}, 'null')`)}))`;

export const moreChecksums = `
  ALTER TABLE sessions ADD COLUMN title_checksum INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET title_checksum = ${crcOf('id', 'title', 'preview')};

  ALTER TABLE occurrences ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
  UPDATE occurrences SET checksum = ${crcOf('reminder_id', 'scheduled_at', 'last_at', 'outcome', 'count', 'recorded_at', 'reason', 'wording', 'by_hand', 'done_at', 'snoozes')};

  ALTER TABLE rings ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
  UPDATE rings SET checksum = ${crcOf('reminder_id', 'state', 'kind', 'session_id', 'message_seq', 'result', 'scheduled_at', 'delivered_at', 'due_at', 'all_day', 'missed', 'problem', 'wording', 'again', 'warns_of')};

  CREATE INDEX rings_with_result ON rings (session_id) WHERE result IS NOT NULL;
  CREATE INDEX runs_unfinished_by_session ON runs (iif(json_valid(details), details ->> 'sessionId', NULL))
    WHERE state IN ('waiting', 'running');
`;
