// How OpenCode's rows and files are kept: each is one record, beside two of Dogear's that say how the session stood.

import type { JsonObject } from '../../../../shared/json.ts';
import { asText, parsed } from '../../transcripts/values.ts';

export type Table = 'session' | 'message' | 'part' | 'session_v2' | 'session_message';

export type OpenCodeRecord =
  /** A row, or with `file`, the JSON of a file that stands for one. `parent` is the message of a part's file. */
  | { table: Table; id: string; row: JsonObject; file?: string; parent?: string }
  /** The ids of the messages that the store had when it was last read. */
  | { table: 'present'; id: ''; ids: string[] }
  /** Undo marked this message. The next prompt deletes it, with those after it, and the mark. */
  | { table: 'undone'; id: string };

/** A database holds JSON as text. */
export function jsonIn(value: unknown): JsonObject {
  return typeof value === 'string' ? parsed(value) : ((value ?? {}) as JsonObject);
}

export function undoneIn(session: JsonObject): string {
  return asText(jsonIn(session.revert)?.messageID);
}

/** With the two that say how it stands. */
export function withStanding(session: JsonObject, records: OpenCodeRecord[]): JsonObject[] {
  const ids = records.flatMap(({ table, id }) => (table.endsWith('message') ? id : []));
  const undone = undoneIn(session);
  return [...records, { table: 'present', id: '', ids }, ...(undone ? [{ table: 'undone', id: undone }] : [])];
}
