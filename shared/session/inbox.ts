import { isFilledString, isInt, isObject, pick } from '../json.ts';
import type { Message, SessionView } from './events.ts';
import type { Inbox } from './summary.ts';

export function emptyInbox<Entry>(): Inbox<Entry> {
  return { 'next-turn': [], 'next-step': [] };
}

/** The prompts still pending at the end of a log, or why the log's record of them does not add up. */
export function foldInbox({ header, events }: SessionView): Inbox | string {
  const inbox = emptyInbox<Message>();
  for (const event of events) {
    if (event.type !== 'agent/inbox/spliced' || event.seq < (header.seedLength ?? 0)) continue;
    if (!applyChange(inbox, event.data)) return `Event ${event.seq} makes an impossible change to the pending prompts.`;
  }
  return inbox;
}

function applyChange(inbox: Inbox, change: unknown): boolean {
  if (!isObject(change)) return false;
  const { target, start, removedCount = 0, inserted } = change;
  if (target !== 'next-turn' && target !== 'next-step') return false;
  if (!isInt(start, 0) || !isInt(removedCount, 0) || start + removedCount > inbox[target].length) return false;
  if (!Array.isArray(inserted) || !inserted.every((message) => isFilledString(pick(message, 'id')))) return false;
  inbox[target].splice(start, removedCount, ...inserted);
  const ids = [...inbox['next-turn'], ...inbox['next-step']].map((message) => message.id);
  return new Set(ids).size === ids.length;
}
