import { isFilledString, isInt, isObject, pick } from '../json.ts';
import { inEnglish, type Wording, worded } from '../locales/wording.ts';
import type { Message, SessionEvent, SessionHeader, SessionView } from './events.ts';
import type { Inbox } from './summary.ts';

export function emptyInbox<Entry>(): Inbox<Entry> {
  return { 'next-turn': [], 'next-step': [] };
}

/** Follows a log's record of pending prompts. */
export class InboxFold {
  fault: Wording | undefined;
  readonly #firstOwn: number;
  readonly #ids = new Set<string>();
  #state: Inbox | string = emptyInbox();

  constructor(header: SessionHeader) {
    this.#firstOwn = header.seedLength ?? 0;
  }

  /** What is pending, or why the record does not add up. */
  get pending(): Inbox | string {
    return this.#state;
  }

  observe({ type, seq, data }: SessionEvent): void {
    if (type !== 'agent/inbox/spliced' || seq < this.#firstOwn || typeof this.#state === 'string') return;
    if (applyChange(this.#state, this.#ids, data)) return;
    this.fault = worded('models.eventMakesImpossible', { n: seq });
    this.#state = inEnglish(this.fault);
  }
}

export function foldInbox({ header, events }: SessionView): Inbox | string {
  const fold = new InboxFold(header);
  for (const event of events) fold.observe(event);
  return fold.pending;
}

/** `ids` are those of both lists, in which none may stand twice. */
function applyChange(inbox: Inbox, ids: Set<string>, change: unknown): boolean {
  if (!isObject(change)) return false;
  const { target, start, removedCount = 0, inserted } = change;
  if (target !== 'next-turn' && target !== 'next-step') return false;
  if (!isInt(start, 0) || !isInt(removedCount, 0) || start + removedCount > inbox[target].length) return false;
  if (!Array.isArray(inserted) || !inserted.every((message) => isFilledString(pick(message, 'id')))) return false;
  const list = inbox[target];
  for (const { id } of list.slice(start, start + removedCount)) ids.delete(id);
  for (const { id } of inserted as Message[]) ids.add(id);
  inbox[target] = list.slice(0, start).concat(inserted as Message[], list.slice(start + removedCount));
  return ids.size === inbox['next-turn'].length + inbox['next-step'].length;
}
