// Erases a message from the copies of the store that would otherwise stay for ever. They may be of any released schema.

import { dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { isObject } from '../../../shared/json.ts';
import { ERASED } from '../../../shared/quote.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { checksumOf } from '../base/checksum.ts';
import { type Block, decodeBlock, encodeBlocks } from '../persistence/backends/sqlite/blocks.ts';
import { lastingCopies } from '../store/backup-names.ts';
import { eraseQuotes } from '../store/erase-quotes.ts';
import { dropLeftovers } from '../store/erase-sessions.ts';
import { withoutQuote } from '../transcripts/quotes.ts';

interface Request {
  storePath: string;
  sessionId: string;
  messageId: string;
}

function blanked(block: unknown): unknown {
  if (!isObject(block)) return block;
  if (block.type === 'tool-call') return { ...block, arguments: '{}' };
  const erased = { type: block.type === 'reasoning' ? block.type : 'text', text: ERASED };
  return block.type === 'tool-result' ? { ...block, content: [erased] } : erased;
}

/** Gives a function that takes the message's words out of each event of a log in turn. */
function eraserOf(messageId: string): (event: SessionEvent) => SessionEvent {
  const found = { seq: -1, callIds: new Set<string>() };
  const isQuoted = (message: Message): boolean =>
    stringAt(message, 'source', 'reminder', 'quote', 'messageId') === messageId ||
    (message?.source?.reminder as { quote?: { seq?: number } })?.quote?.seq === found.seq;
  return (event) => {
    const message = messageIn(event);
    const data = event.data as object;
    if (event.type === 'tool/call' && found.callIds.has(stringAt(data, 'callId')))
      return { ...event, data: { ...data, arguments: '{}' } };
    if (message && isQuoted(message)) return { ...event, data: withoutQuote(message) };
    if (message?.id !== messageId) return event;
    found.seq = event.seq;
    found.callIds = new Set(message.content.map((block) => stringAt(block, 'id')));
    const erased = { ...message, content: message.content.map(blanked) };
    return { ...event, data: event.type === 'user/message' ? erased : { ...data, message: erased } };
  };
}

/** Says whether the copy had it. */
function eraseFromLog(copy: Database, { sessionId, messageId }: Request): boolean {
  const ofSession = 'log_key = (SELECT key FROM logs WHERE id = @sessionId)';
  const blocks = copy.prepare<[object], Block>(
    `SELECT first_seq AS firstSeq, count, compressed, checksum, body FROM log_blocks WHERE ${ofSession} ORDER BY first_seq`,
  );
  const update = copy.prepare(
    `UPDATE log_blocks SET compressed = @compressed, checksum = @checksum, body = @body WHERE ${ofSession} AND first_seq = @firstSeq`,
  );
  const erase = eraserOf(messageId);
  let hadIt = false;
  for (const block of blocks.all({ sessionId })) {
    const events = decodeBlock(sessionId, block);
    const erased = events.map(erase);
    if (erased.every((event, index) => event === events[index])) continue;
    const [again, more] = encodeBlocks(sessionId, erased);
    if (more) throw new RangeError('The block no longer fits');
    update.run({ ...again, sessionId });
    hadIt = true;
  }
  return hadIt;
}

/** The session's original goes from the copy as a whole, and is gathered again if the copy is ever restored. */
function eraseFrom(copy: Database, request: Request): boolean {
  const { sessionId, messageId } = request;
  if (!eraseFromLog(copy, request)) return false;
  eraseQuotes(copy, sessionId, messageId);
  const has = copy.prepare('SELECT 1 FROM pragma_table_info(?) WHERE name = ?');
  const title =
    copy.prepare<[string], string | null>('SELECT title FROM sessions WHERE id = ?').pluck().get(sessionId) ?? null;
  const checked = has.get('sessions', 'title_checksum') ? `, title_checksum = ${checksumOf(sessionId, title, '')}` : '';
  copy.prepare(`UPDATE sessions SET preview = ''${checked} WHERE id = ?`).run(sessionId);
  // The command or the question that waits may be the erased message.
  if (has.get('sessions', 'activity')) copy.prepare('UPDATE sessions SET activity = NULL WHERE id = ?').run(sessionId);
  for (const table of ['originals', 'original_blocks', 'agent_states'].filter((name) => has.get(name, 'session_id')))
    copy.prepare(`DELETE FROM ${table} WHERE session_id = ?`).run(sessionId);
  if (has.get('imports', 'reader_version'))
    copy
      .prepare(
        "UPDATE imports SET reader_version = 0, progress = json_remove(progress, '$.bookmark') WHERE session_id = ?",
      )
      .run(sessionId);
  return true;
}

/** Gives the copies that could not be changed. */
export function* eraseMessageCopies(request: Request): Generator<string[]> {
  yield lastingCopies(dirname(request.storePath)).filter((path) => {
    try {
      using resources = new DisposableStack();
      const copy = resources.adopt(new Sqlite(path, { fileMustExist: true }), (db) => db.close());
      if (copy.transaction(() => eraseFrom(copy, request))()) dropLeftovers(copy);
      return false;
    } catch {
      return true;
    }
  });
}
