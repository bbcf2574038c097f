function withQuotedId(table: string): string {
  const sumOf = (definition: string): string =>
    `crc32(concat_ws(char(10), id, session_id, status, coalesce(next_at, 'null'), armed_at, title, ${definition}))`;
  const named = "json_set(definition, '$.quote.messageId', definition ->> 'messageId')";
  return `UPDATE ${table} SET definition = ${named}, checksum = ${sumOf(named)}
    WHERE iif(instr(definition, '"quote"') AND checksum = ${sumOf('definition')}, definition ->> 'messageId' IS NOT NULL, 0);`;
}

export const originals = `
-- Another agent's records of a session, as it wrote them. The manifest is JSON, and names the blocks.
CREATE TABLE originals (
  session_id TEXT PRIMARY KEY REFERENCES logs (id) ON DELETE CASCADE,
  manifest TEXT NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX originals_with_side_files ON originals (session_id) WHERE instr(manifest, '"sideFiles":[{');

-- Each is one zstd frame, with its checksum.
CREATE TABLE original_blocks (
  session_id TEXT NOT NULL REFERENCES logs (id) ON DELETE CASCADE,
  number INTEGER NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (session_id, number)
) STRICT;

-- The messages that were erased for good, so that no reading and no backup brings them back.
CREATE TABLE erased_messages (
  session_id TEXT NOT NULL,
  message_id TEXT NOT NULL,
  PRIMARY KEY (session_id, message_id)
) STRICT, WITHOUT ROWID;

-- The ids under which an agent went on with a session.
CREATE TABLE later_ids (
  source_kind TEXT NOT NULL,
  source_id TEXT NOT NULL,
  first_id TEXT NOT NULL,
  PRIMARY KEY (source_kind, source_id)
) STRICT, WITHOUT ROWID;

-- Of the reader that wrote the transcript: 0 before there were originals, and -1 while an erasure is still to be made.
ALTER TABLE imports ADD COLUMN reader_version INTEGER NOT NULL DEFAULT 0;
-- Where readings have changed the log, for the search index, as JSON: [[edition, first event, whether text was removed], …].
ALTER TABLE imports ADD COLUMN rewrites TEXT;
CREATE INDEX imports_by_reader ON imports (source_kind, reader_version);

-- A reminder's quote names its message by id, since another agent's messages may now move. A damaged row stays damaged.
${['reminders', 'removed_reminders'].map(withQuotedId).join('\n')}

-- Their files have to be read again, for their originals.
DELETE FROM source_files WHERE session_id IS NULL OR session_id IN (SELECT session_id FROM imports WHERE source_kind != 'dsh');
`;
