// Turns a transcript's entries into a log, with Dogear's own events in their places.

import type { JsonObject } from '../../../shared/json.ts';
import { PREVIEW_LENGTH } from '../../../shared/session/content.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { excerpt } from '../../../shared/text.ts';
import type { Image } from '../base/images.ts';
import { WholeReading } from '../persistence/log-reading.ts';
import { EventWriter, firstState, type WriterState } from './event-writer.ts';
import { type LatestTurn, TurnWatcher } from './latest-turn.ts';
import type { Separated } from './own-events.ts';
import { type Entry, isSaid, type Said } from './transcript.ts';
import { Weaving } from './weaving.ts';

interface Preview {
  text: string;
  isTyped: boolean;
}

/** The latest record at which the next reading may start, and how things stood there. */
export interface Bookmark {
  slot: string;
  index: number;
  state: JsonObject;
  writer: WriterState;
  preview: Preview;
  turn?: LatestTurn | undefined;
}

interface Plan {
  kind: SourceKind;
  /** Its `seedLength` is set as the entries show it. */
  header: SessionHeader;
  bookmark: Bookmark | undefined;
  /** The log as it is stored, from the bookmark on. */
  stored: Separated | undefined;
  entries(): Iterable<Entry>;
  erased: Set<string>;
  hasErased: boolean;
  onEvent(event: SessionEvent, images: Image[]): void;
}

function typedWordsOf(said: Said): string {
  if (said.kind === 'command') return said.text;
  return said.kind === 'prompt' ? said.content.map((block) => (block.type === 'text' ? block.text : '')).join(' ') : '';
}

export class Composition {
  readonly writer: EventWriter;
  bookmark: Bookmark | undefined;
  preview: Preview;
  /** Of what a person or the agent said last, or 0. */
  updatedAt = 0;
  /** The latest entry. Another one at the next reading means that the agent is at work. */
  lastId: string | undefined;
  /** Nothing but what a fork copied has come so far. */
  isInherited: boolean;
  readonly #header: SessionHeader;
  readonly #checks: WholeReading;
  readonly #turns: TurnWatcher;
  readonly #weaving: Weaving | undefined;

  constructor({ kind, header, bookmark, stored, entries, erased, hasErased, onEvent }: Plan) {
    this.#header = header;
    this.#checks = new WholeReading(header);
    this.bookmark = bookmark;
    this.#turns = new TurnWatcher(bookmark?.turn);
    this.preview = bookmark?.preview ?? { text: '', isTyped: false };
    this.isInherited = !bookmark;
    this.writer = new EventWriter(kind, bookmark?.writer ?? firstState(header.createdAt), (event, images) => {
      this.#checks.accept(event);
      this.#weaving?.observe(event);
      this.#turns.observe(event);
      onEvent(event, images);
    });
    if (!stored?.additions.length) return;
    const present = new Set(Iterator.from(entries()).flatMap((one) => (isSaid(one) ? [one.messageId as string] : [])));
    const { writer } = this;
    const { surface } = this.#checks;
    this.#weaving = new Weaving(stored, { sessionId: header.id, writer, surface, present, erased, hasErased });
  }

  add(entry: Entry): void {
    const { writer } = this;
    if (entry.kind === 'record') {
      const { line, state } = entry;
      if (state && writer.isAtRest && !this.isInherited)
        this.bookmark = {
          slot: line.slot,
          index: line.index,
          state,
          writer: { ...writer.state },
          preview: this.preview,
          turn: this.#turns.turn,
        };
    } else if (isSaid(entry)) this.#addSaid(entry);
    else {
      this.#weaving?.putThoseInTurn();
      if (entry.kind === 'end') writer.addEnding(entry);
      else if (entry.kind === 'branch') writer.openBranch(entry.takenBack);
      else writer.closeBranch();
    }
  }

  /** With `isIdle`, a turn that the source has left open is closed. Gives the latest turn as the source left it. */
  finish(isIdle: boolean, title: string | null): LatestTurn | undefined {
    const { writer } = this;
    this.#weaving?.putThoseInTurn();
    writer.endReply();
    this.#endSeed();
    const asLeft = this.#turns.turn;
    if (isIdle) writer.endTurn();
    const asClosed = this.#turns.turn;
    this.#weaving?.finish();
    // Last, so that a new title changes nothing before it.
    if (title !== null) writer.retitle(title);
    this.#checks.finish();
    // A turn of Dogear's own may follow it.
    return this.#turns.turn === asClosed ? asLeft : this.#turns.turn;
  }

  #endSeed(): void {
    if (!this.isInherited) return;
    this.isInherited = false;
    this.writer.endTurn();
    if (this.lastId) this.#header.seedLength = this.writer.state.length;
  }

  #addSaid(said: Said): void {
    const { writer, preview } = this;
    if (!said.inherited) this.#endSeed();
    if (this.#weaving && !writer.joinsReply(said)) {
      this.#weaving.putThoseInTurn();
      writer.makeWayFor(said);
      this.#weaving.putWaiting();
    }
    writer.add(said);
    this.#weaving?.passed(said.messageId as string);
    this.lastId = said.messageId;
    if (said.kind === 'context') return;
    this.updatedAt = Math.max(this.updatedAt, writer.state.time);
    const isTyped = said.kind === 'prompt' && said.by === 'user';
    if (writer.isInBranch || (preview.text && (!isTyped || preview.isTyped))) return;
    const text = excerpt(typedWordsOf(said), PREVIEW_LENGTH).toWellFormed();
    if (text) this.preview = { text, isTyped };
  }
}
