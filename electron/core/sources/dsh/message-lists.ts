import type { SessionEvent } from '../../../../shared/session/events.ts';
import { corruptEvent } from '../../persistence/refusal.ts';

interface Entry {
  seq: number;
  /** It is a message in format 0 too. */
  kept: boolean;
  replaced?: true;
}

type Placing = Pick<SessionEvent, 'surfaceOp' | 'sourceEventSeqs'>;

/**
 * A newer log's list of messages, beside format 0's. System and developer messages are only on the first,
 * so what replaces only those goes to the end of the second, and the two orders can differ.
 */
export class MessageLists {
  readonly #source: Entry[] = [];
  readonly #format0: Entry[] = [];

  /** Gives the event's place in format 0. `start` and `end` are the ends of what it replaces, if anything. */
  place(event: SessionEvent, kept: boolean, start: unknown, end: unknown): Placing {
    const entry = { seq: event.seq, kept };
    const removed = this.#placeInSource(event, entry, start, end);
    if (!kept) return {};
    const { sourceEventSeqs } = event;
    const stretch = this.#placeInFormat0(entry, removed);
    const first = stretch[0];
    const last = stretch.at(-1);
    if (!first || !last) return { surfaceOp: 'append', ...(sourceEventSeqs && { sourceEventSeqs }) };
    const leftovers = stretch.flatMap((other) => (removed.has(other) ? [] : other.seq));
    const cited = Array.isArray(sourceEventSeqs)
      ? [...sourceEventSeqs, ...leftovers.filter((seq) => !sourceEventSeqs.includes(seq))]
      : sourceEventSeqs;
    return { surfaceOp: { op: 'replace', start: first.seq, end: last.seq }, ...(cited && { sourceEventSeqs: cited }) };
  }

  /** Gives the format-0 messages among those that it replaces. */
  #placeInSource(event: SessionEvent, entry: Entry, start: unknown, end: unknown): Set<Entry> {
    const list = this.#source;
    if (event.surfaceOp === 'append') {
      list.push(entry);
      return new Set();
    }
    const position = (seq: unknown): number => list.findLastIndex((other) => other.seq === seq);
    const first = position(start);
    const last = position(end);
    if (first < 0 || last < first) throw corruptEvent(event, 'replaces a stretch of messages that is not there');
    const removed = list.slice(first, last + 1).filter((other) => other.kept);
    // What is not a format-0 message cannot remove one, so those stay where they are.
    list.splice(first, last - first + 1, entry, ...(entry.kept ? [] : removed));
    return new Set(removed);
  }

  /** Replaces the first unbroken stretch of `removed`. Any others are left over, rather than take live messages with them. */
  #placeInFormat0(entry: Entry, removed: Set<Entry>): Entry[] {
    const list = this.#format0;
    if (removed.size === 0) {
      list.push(entry);
      return [];
    }
    for (const other of removed) other.replaced = true;
    const first = list.findIndex((other) => removed.has(other));
    let last = first;
    for (let next = first; list[next]?.replaced; next++) if (removed.has(list[next] as Entry)) last = next;
    return list.splice(first, last - first + 1, entry);
  }
}
