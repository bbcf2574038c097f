// Puts Dogear's own events back among the source's, each after the message that it followed, as those are written again.

import { isInt, isObject, pick } from '../../../shared/json.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { LEFT_OUT, REVISION, revisionIn, type SeqRange } from '../../../shared/session/revisions.ts';
import { renumbered } from '../persistence/renumber.ts';
import type { Surface } from '../persistence/surface.ts';
import { TURN_CLOSED } from './closing.ts';
import type { EventWriter } from './event-writer.ts';
import type { Addition, Separated } from './own-events.ts';
import { withoutQuote } from './quotes.ts';

/** These only make sense in the order in which they were written, wherever their messages have gone. */
const KEEPS_ITS_ORDER = new Set([REVISION, 'agent/inbox/spliced', 'session/title']);

interface Surroundings {
  sessionId: string;
  writer: EventWriter;
  surface: Surface;
  /** The ids that the new reading has. */
  present: Set<string>;
  /** Of the messages that have been erased for good. */
  erased: Set<string>;
  /** One of those has been erased just now. */
  hasErased: boolean;
}

function isSummary({ type, surfaceOp }: SessionEvent): boolean {
  return type.startsWith('compaction/') || isObject(surfaceOp);
}

export class Weaving {
  readonly #around: Surroundings;
  /** Events before this one are not written again, and keep their numbers. */
  readonly #start: number;
  readonly #byAnchor: Map<string, Addition[]>;
  readonly #oldIds: Map<number, string>;
  /** Where each of the source's messages now is, with the events that only frame it. */
  readonly #spans = new Map<string, SeqRange>();
  #lastSpan: SeqRange | undefined;
  readonly #ownSeqs = new Map<number, number>();
  #waiting: Addition[];
  /** All of them in their old order, from the first that is not written yet. */
  readonly #unwritten: Set<SessionEvent>;
  readonly #reached = new Set<SessionEvent>();
  #isPutting = false;

  constructor({ additions, messages }: Separated, around: Surroundings) {
    this.#around = around;
    this.#start = around.writer.state.length;
    // One whose message is gone follows the nearest that is not.
    const anchors = [''];
    for (const { id } of messages) anchors.push(around.present.has(id) ? id : (anchors.at(-1) as string));
    this.#byAnchor = Map.groupBy(additions, ({ after }) => anchors[after] as string);
    this.#oldIds = new Map(messages.map(({ seq, id }) => [seq, id]));
    this.#unwritten = new Set(additions.flatMap(({ events }) => events));
    this.#waiting = [];
    this.passed('');
  }

  /** Hears of each event that is written. */
  observe(event: SessionEvent): void {
    const message = !this.#isPutting && messageIn(event);
    if (message) this.#lastSpan = this.#spans.set(message.id, [event.seq, event.seq + 1]).get(message.id);
    else if (!this.#isPutting && this.#lastSpan?.[1] === event.seq) this.#lastSpan[1]++;
  }

  passed(messageId: string): void {
    this.#waiting.push(...(this.#byAnchor.get(messageId) ?? []));
    this.#byAnchor.delete(messageId);
  }

  /** Writes those that stood inside the turn of the last message. */
  putThoseInTurn(): void {
    while (this.#waiting[0]?.isAfterTurn === false) this.#putAddition(this.#waiting.shift() as Addition);
  }

  putWaiting(): void {
    for (const addition of this.#waiting.splice(0)) this.#putAddition(addition);
  }

  finish(): void {
    for (const id of [...this.#byAnchor.keys()]) this.passed(id);
    this.putWaiting();
    for (const event of this.#unwritten) this.#put(event);
  }

  #putAddition({ events, isTurn }: Addition): void {
    const { writer } = this.#around;
    writer.endReply();
    if (isTurn) {
      writer.endTurn();
      writer.state.turn++;
    }
    for (const event of events) {
      // No model takes a message between a call and its result.
      if (event.surfaceOp && writer.awaitsResults) writer.endStep();
      if (KEEPS_ITS_ORDER.has(event.type)) this.#reached.add(event);
      else this.#put(event, isTurn);
      if (event.type === TURN_CLOSED) writer.endTurn(pick(event.data, 'reason') as object);
      for (const next of this.#unwritten) {
        if (!this.#reached.has(next) || !this.#hasItsMessages(next)) break;
        this.#put(next);
      }
    }
  }

  #put(old: SessionEvent, isInOwnTurn = false): void {
    const { writer } = this.#around;
    const event = this.#moved(old);
    if (isInOwnTurn && isObject(event.data) && isInt(event.data.turn))
      event.data = { ...event.data, turn: writer.state.turn };
    this.#unwritten.delete(old);
    this.#ownSeqs.set(old.seq, writer.state.length);
    this.#isPutting = true;
    writer.putAsItIs(event);
    this.#isPutting = false;
  }

  #find = (old: number): number | undefined =>
    old < this.#start ? old : (this.#ownSeqs.get(old) ?? this.#spans.get(this.#oldIds.get(old) ?? '')?.[0]);

  #rangesIn(event: SessionEvent): SeqRange[] {
    const revision = revisionIn(event);
    return !revision || 'edit' in revision ? [] : 'hide' in revision ? revision.hide : revision.show;
  }

  #hasItsMessages(event: SessionEvent): boolean {
    return this.#rangesIn(event).every(([from, to]) => {
      for (let seq = Math.max(from, this.#start); seq < to; seq++) {
        const id = this.#oldIds.get(seq) ?? '';
        if (this.#around.present.has(id) && !this.#spans.has(id)) return false;
      }
      return true;
    });
  }

  #movedRanges(event: SessionEvent): SeqRange[] {
    const moved: SeqRange[] = [];
    for (const [from, to] of this.#rangesIn(event)) {
      if (from < this.#start) moved.push([from, Math.min(to, this.#start)]);
      for (let seq = Math.max(from, this.#start); seq < to; seq++) {
        const at = this.#find(seq);
        const span = this.#spans.get(this.#oldIds.get(seq) ?? '');
        if (at === undefined) continue;
        const end = span && seq + 1 < to ? span[1] : at + 1;
        const last = moved.at(-1);
        if (last?.[1] === at) last[1] = end;
        else moved.push([at, end]);
      }
    }
    return moved;
  }

  /** With its references to other events put right. */
  #moved(old: SessionEvent): SessionEvent {
    const { surface, hasErased } = this.#around;
    const event = renumbered(old, 0, this.#find);
    const revision = revisionIn(old);
    if (revision && 'edit' in revision) return { ...event, data: { ...revision, edit: this.#find(revision.edit) } };
    if (revision)
      return { ...event, data: { ...revision, ['hide' in revision ? 'hide' : 'show']: this.#movedRanges(old) } };
    if (old.type === 'user/message') event.data = this.#withQuoteChecked(event.data as Message);
    const inserted = old.type === 'agent/inbox/spliced' && pick(event.data, 'inserted');
    if (Array.isArray(inserted))
      event.data = { ...(event.data as object), inserted: inserted.map((one) => this.#withQuoteChecked(one)) };
    if (!isSummary(old)) return event;

    // A summary stands in for messages only to a model, which makes it again if it must.
    const leftOut: SessionEvent = { type: LEFT_OUT, seq: 0, time: old.time, data: {}, ignorable: true };
    if (hasErased) return leftOut;
    if (!isObject(old.surfaceOp)) return event;
    const [first = -1, last = -1] = [old.surfaceOp.start, old.surfaceOp.end].map((seq) =>
      surface.seqs.lastIndexOf(this.#find(seq) ?? -1),
    );
    if (first < 0 || last < first) return leftOut;
    const sources = new Set([...(event.sourceEventSeqs ?? []), ...surface.seqs.slice(first, last + 1)]);
    return { ...event, sourceEventSeqs: [...sources] };
  }

  /** A reminder's card repeats the message that it is about. Those of 0.2.0 name it only by its position. */
  #withQuoteChecked(message: Message): Message {
    const { quote, ...reminder } = isObject(message?.source?.reminder) ? message.source.reminder : {};
    if (!isObject(quote) || quote.sessionId !== this.#around.sessionId) return message;
    const messageId = stringAt(quote, 'messageId') || this.#oldIds.get(quote.seq as number);
    if (messageId && this.#around.erased.has(messageId)) return withoutQuote(message);
    const named = messageId ? { ...quote, messageId } : { ...quote, seq: this.#find(quote.seq as number) ?? quote.seq };
    return { ...message, source: { ...message.source, reminder: { ...reminder, quote: named } } };
  }
}
