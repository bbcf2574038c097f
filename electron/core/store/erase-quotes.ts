// For the store and for its copies, which may be of any released schema.

import type { Database } from 'better-sqlite3';
import { ERASED } from '../../../shared/quote.ts';
import { checksumOf } from '../base/checksum.ts';
import { titleWithoutQuote } from '../base/quoted-title.ts';

type Row = [
  id: string,
  sessionId: string,
  status: string,
  nextAt: number | null,
  armedAt: number,
  title: string,
  definition: string,
  checksum: number,
];

/** Takes a message's words out of the reminders that are about it, and gives their ids. */
export function eraseQuotes(db: Database, sessionId: string, messageId: string): string[] {
  return ['reminders', 'removed_reminders'].flatMap((table) => {
    const rows = db
      .prepare<[string, string], Row>(
        `SELECT id, session_id, status, next_at, armed_at, title, definition, checksum FROM ${table}
         WHERE iif(json_valid(definition), definition ->> 'messageId' = ? AND definition ->> '$.quote.sessionId' = ?, 0)`,
      )
      .raw()
      .all(messageId, sessionId);
    const update = db.prepare(`UPDATE ${table} SET title = ?, definition = ?, checksum = ? WHERE id = ?`);
    return rows.map(([id, session, status, nextAt, armedAt, title, json, checksum]) => {
      const { quote, ...rest } = JSON.parse(json);
      const changed = [
        titleWithoutQuote(title, String(quote.text)),
        JSON.stringify({ ...rest, quote: { ...quote, text: ERASED } }),
      ];
      const sumOf = (...values: string[]): number => checksumOf(id, session, status, nextAt, armedAt, ...values);
      // A damaged row stays damaged.
      update.run(...changed, sumOf(...changed) + Number(sumOf(title, json) !== checksum), id);
      return id;
    });
  });
}
