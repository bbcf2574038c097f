import { isInt, isObject, jsonEqual, pick } from '../../../shared/json.ts';
import { messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import type { InboxFold } from '../../../shared/session/inbox.ts';
import type { InboxTarget } from '../../../shared/session/summary.ts';
import type { WholeReading } from '../persistence/log-reading.ts';
import { renumbered } from '../persistence/renumber.ts';
import type { Position } from './position.ts';

/** Where a log stands. */
interface Side {
  position: Position;
  inbox: InboxFold;
  reading: WholeReading;
}

export function isCrashResult(event: SessionEvent): boolean {
  return messageIn(event)?.id.startsWith('interrupted-tool-result-') === true;
}

/** Whether the event says no more than the closers that the copy has already. */
function onlyCloses(event: SessionEvent): boolean {
  if (event.type === 'turn/end') return pick(event.data, 'reason', 'kind') === 'interrupted';
  return event.type === 'step/end' || isCrashResult(event);
}

type Splice = { target: InboxTarget; start: number; removedCount?: number; inserted: unknown };
type Unnumbered = Omit<SessionEvent, 'seq'>;

/**
 * Fits the source's new events onto a copy that has gained events of its own, or was taken from another generation.
 * Stored events are never rewritten, so a turn that the copy closed as interrupted goes on, or just ends, as the next turn.
 */
export class Graft {
  readonly #source: Side;
  readonly #stored: Side;
  readonly #findEarlier: (seq: number) => number | undefined;
  readonly #seqs = new Map<number, number | undefined>();
  #length: number;

  /** The caller keeps both sides up to date with what it reads and stores. */
  constructor(source: Side, stored: Side, length: number, find: (seq: number) => number | undefined) {
    this.#source = source;
    this.#stored = stored;
    this.#length = length;
    this.#findEarlier = find;
  }

  /** `event` is the projection of `asItCame`, which is stored in its own shape with only its numbers changed. */
  *of(event: SessionEvent, asItCame: SessionEvent): Generator<SessionEvent> {
    const source = this.#source.position;
    const stored = this.#stored.position;
    const { type, surfaceOp } = event;
    const find = (seq: number): number | undefined =>
      this.#seqs.has(seq) ? this.#seqs.get(seq) : this.#findEarlier(seq);
    this.#seqs.set(event.seq, undefined);
    if (type === 'tool/result' && isObject(surfaceOp)) {
      // Pruning must repeat its original's turn and step, which may have moved. The model sees the longer result.
      this.#seqs.set(event.seq, find(surfaceOp.start));
      return;
    }
    if (type === 'agent/inbox/spliced' && isObject(event.data)) return yield* this.#splices(event);
    const { seqs } = this.#stored.reading.surface;
    const ends = isObject(surfaceOp)
      ? [surfaceOp.start, surfaceOp.end].map((seq) => seqs.lastIndexOf(find(seq) ?? -1))
      : undefined;
    // The copy has summarised that stretch itself.
    if (ends?.includes(-1)) return;
    if (source.inTurn && !stored.inTurn) {
      if (onlyCloses(event)) return;
      if (type !== 'turn/start' && (pick(event.data, 'turn') !== undefined || type.startsWith('request/')))
        yield* this.#reopen(event);
    }
    const moved = this.#placed(renumbered(asItCame, this.#length, find));
    if (ends) {
      // A summary also replaces the reminders that were delivered here within its stretch.
      const stretch = seqs.slice(ends[0], (ends[1] as number) + 1);
      moved.sourceEventSeqs = [...new Set([...(moved.sourceEventSeqs ?? []), ...stretch])];
    }
    this.#seqs.set(event.seq, this.#length);
    yield this.#numbered(moved);
  }

  /** A splice names positions. Where the copy's list differs from the source's, it is made again by message id. */
  *#splices(event: SessionEvent): Generator<SessionEvent> {
    const { target, start, removedCount = 0, inserted, ...rest } = event.data as Splice;
    const idsIn = ({ inbox: { pending } }: Side, list: InboxTarget): string[] | undefined =>
      typeof pending === 'string' || !Object.hasOwn(pending, list) ? undefined : pending[list].map(({ id }) => id);
    const theirs = idsIn(this.#source, target);
    const ours = idsIn(this.#stored, target);
    if (!theirs || !ours || !Array.isArray(inserted) || jsonEqual(theirs, ours)) return yield this.#numbered(event);
    for (const id of theirs.slice(start, start + removedCount).filter((removed) => ours.includes(removed))) {
      const data = { ...rest, target, start: ours.indexOf(id), removedCount: 1, inserted: [] };
      ours.splice(data.start, 1);
      yield this.#numbered({ ...event, data });
    }
    if (inserted.length > 0) yield this.#numbered({ ...event, data: { target, start: ours.length, inserted } });
  }

  *#reopen({ type, time }: SessionEvent): Generator<SessionEvent> {
    const turn = this.#stored.position.lastTurn + 1;
    yield this.#numbered({ type: 'turn/start', time, data: { turn } });
    if (type === 'turn/end') return;
    if (this.#source.position.inStep) yield this.#numbered({ type: 'step/start', time, data: { turn, step: 1 } });
    for (const call of this.#source.position.unansweredCalls.values()) {
      this.#seqs.set(call.seq, this.#length);
      yield this.#numbered(this.#placed(call));
    }
  }

  #placed(event: SessionEvent): SessionEvent {
    const { type, data } = event;
    if (!isObject(data) || !isInt(data.turn)) return event;
    const turn = this.#stored.position.lastTurn + Number(type === 'turn/start');
    const step = isInt(data.step) ? { step: this.#stored.position.lastStep + Number(type === 'step/start') } : {};
    return { ...event, data: { ...data, turn, ...step } };
  }

  #numbered(event: Unnumbered): SessionEvent {
    return { ...event, seq: this.#length++ };
  }
}
