import { pick } from '../../../shared/json.ts';
import { stringAt, textOf } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { REVISION, type SeqRange } from '../../../shared/session/revisions.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { blockFor, type Image, imageOf } from '../base/images.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Block, Entry } from './transcript.ts';

const PAGE_EVENTS = 32;

interface Call {
  callId: string;
  name: string;
  arguments: string;
}

/** Tells the messages that came from the source from the notes, reminders and turns of Dogear's own between them. */
export function isFromSource({ id }: Message, kind: SourceKind): boolean {
  return id.startsWith(`${kind}:`);
}

export function isBlank(entry: Entry): boolean {
  if (entry.kind === 'prompt' || entry.kind === 'context') return entry.content.length === 0;
  return 'text' in entry && entry.text.trim() === '';
}

/** Writes a transcript's entries as format-0 events, and makes up the turns and steps that other formats lack. */
export class EventWriter {
  /** Written, and not yet taken. */
  events: SessionEvent[] = [];
  images: Image[] = [];
  /** Of those, roughly. */
  bytes = 0;
  length = 0;
  openTurnAt: number | null = null;
  /** Of the latest entry. */
  time: number;
  readonly #kind: SourceKind;
  #turn = 0;
  #step = 0;
  #inStep = false;
  #stepHasResults = false;
  #endsInWords = false;
  /** Those with no result. One whose turn has been closed may still get it. */
  readonly #calls = new Map<string, Call>();
  readonly #awaited = new Set<string>();
  #reply: { model: string; time: number; blocks: object[]; calls: Call[]; hasText: boolean } | undefined;

  constructor(kind: SourceKind, time: number) {
    this.#kind = kind;
    this.time = time;
  }

  /** Goes on where a stored log ends. It reads back only as far as the last step. */
  static after(logs: PersistenceCoordinator, id: string, kind: SourceKind): EventWriter {
    const { header, length, openTurnAt } = logs.extent(id);
    const isOpening = ({ type }: SessionEvent): boolean => type === 'step/start' || type === 'turn/start';
    const pages: SessionEvent[][] = [];
    for (let to = length, size = PAGE_EVENTS; to > 0 && !pages[0]?.some(isOpening); to -= size, size *= 2)
      pages.unshift(logs.readFrom(id, Math.max(0, to - size), to).events);
    const tail = pages.flat();
    const writer = Object.assign(new EventWriter(kind, tail.at(-1)?.time ?? header.createdAt), { length, openTurnAt });
    for (const event of tail.slice(Math.max(0, tail.findLastIndex(isOpening)))) writer.#recall(event);
    return writer;
  }

  get awaitsResults(): boolean {
    return this.#awaited.size > 0;
  }

  add(entry: Entry): void {
    if (isBlank(entry)) return;
    const isOfReply = 'model' in entry;
    if (!isOfReply) this.endReply();
    // A turn ends when its last message came, and not when the next one does.
    if ((entry.kind === 'prompt' && !entry.midTurn) || (entry.kind === 'command' && !this.awaitsResults))
      this.endTurn();
    this.time = entry.time ?? this.time;
    if (isOfReply) this.#addToReply(entry);
    else if (entry.kind === 'result') this.#addResult(entry);
    else if (entry.kind === 'end') this.#addEnd(entry);
    else if (entry.kind === 'command') this.#say('command', [{ type: 'text', text: entry.text }]);
    else if (entry.kind === 'context') this.#say(entry.label, entry.content);
    else {
      if (this.openTurnAt === null) this.#openStep();
      this.#say(entry.by, entry.content);
      this.#endsInWords = false;
    }
  }

  /** A reply's blocks are gathered into one message until something else comes. */
  endReply(): void {
    if (!this.#reply) return;
    const { model, time, blocks, calls } = this.#reply;
    this.#reply = undefined;
    const place = { turn: this.#turn, step: this.#step };
    const message = this.#message('assistant', blocks, {
      kind: 'model',
      provider: this.#kind,
      model: model || this.#kind,
    });
    this.#put('assistant/message', { ...place, message }, time).surfaceOp = 'append';
    for (const call of calls) this.#put('tool/call', { ...place, ...call }, time);
  }

  /** No result is made up for a call that has none: the agent may yet give it. */
  endTurn(reason?: object): void {
    this.endReply();
    if (this.openTurnAt === null) return;
    const implied = { kind: this.#endsInWords && !this.awaitsResults ? 'completed' : 'interrupted' };
    this.#closeStep();
    this.#put('turn/end', { turn: this.#turn, reason: reason ?? implied });
    this.openTurnAt = null;
  }

  takeBack(ranges: SeqRange[]): void {
    const last = ranges.at(-1);
    const reachesEnd = last?.[1] === this.length;
    this.endTurn();
    const hide = reachesEnd ? [...ranges.slice(0, -1), [last[0], this.length]] : ranges;
    this.#put(REVISION, { hide, as: 'taken-back' }).ignorable = true;
    this.#calls.clear();
  }

  retitle(title: string): void {
    this.endReply();
    this.#put('session/title', { title, messageSeqs: [], source: { kind: 'provider', provider: this.#kind } });
  }

  #addToReply(entry: Extract<Entry, { model: string }>): void {
    if (entry.kind === 'text' && this.#reply?.hasText) this.endReply();
    if (!this.#reply && (!this.#inStep || (this.#stepHasResults && !this.awaitsResults))) this.#openStep();
    this.#reply ??= { model: entry.model, time: this.time, blocks: [], calls: [], hasText: false };
    const reply = this.#reply;
    this.#endsInWords = entry.kind === 'text' || entry.kind === 'picture';
    if (entry.kind === 'picture') reply.blocks.push(...this.#stored([entry.block]));
    else if (entry.kind === 'call') {
      const call = {
        callId: entry.id || `call-${this.length}-${reply.calls.length}`,
        name: entry.name || 'tool',
        arguments: entry.arguments,
      };
      reply.blocks.push({ type: 'tool-call', id: call.callId, name: call.name, arguments: call.arguments });
      reply.calls.push(call);
      this.#await(call);
      this.bytes += 2 * call.arguments.length;
    } else {
      reply.blocks.push({ type: entry.kind, text: entry.text });
      reply.hasText ||= entry.kind === 'text';
      this.bytes += entry.text.length;
    }
  }

  #addResult({ id, content, failed, subagent }: Extract<Entry, { kind: 'result' }>): void {
    const call = this.#calls.get(id);
    if (!call) {
      if (content.length > 0) this.#say('tool-output', content);
      return;
    }
    if (!this.#awaited.has(id)) {
      if (!this.#inStep) this.#openStep();
      this.#put('tool/call', { turn: this.#turn, step: this.#step, ...call });
    }
    this.#answer(id);
    const block = {
      type: 'tool-result',
      toolCallId: id,
      content: this.#stored(content),
      ...(failed && { isError: true }),
    };
    const message = this.#message('user', [block], { kind: 'tool', callId: id });
    const meta = subagent && { meta: { subagent } };
    this.#put('tool/result', { turn: this.#turn, step: this.#step, message, ...meta }).surfaceOp = 'append';
  }

  #addEnd({ reason, message }: Extract<Entry, { kind: 'end' }>): void {
    if (reason === 'error')
      this.endTurn({ kind: 'error', error: { code: 'AGENT_ERROR', message: message || 'Error' } });
    else this.endTurn(reason === 'aborted' ? { kind: 'aborted', reason: { kind: 'user' } } : { kind: 'completed' });
  }

  #say(speaker: string, content: Block[]): void {
    const source = speaker === 'user' ? { kind: 'user' } : { kind: 'plugin', plugin: speaker };
    this.#put('user/message', this.#message('user', this.#stored(content), source)).surfaceOp = 'append';
  }

  /** A person's text blocks become one, so that it reads the same wherever they are joined. */
  #stored(content: Block[]): object[] {
    const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
    this.bytes += text.length;
    const blocks: object[] = text ? [{ type: 'text', text }] : [];
    for (const block of content) {
      if (block.type === 'text') continue;
      const image = block.type === 'image' && imageOf(block.bytes);
      if (image) this.images.push(image);
      this.bytes += image ? image.bytes.length : 0;
      blocks.push(image ? blockFor(image, block.name) : { type: 'file', attachment: { name: block.name ?? 'image' } });
    }
    return blocks;
  }

  #message(role: Message['role'], content: unknown[], source: Message['source']): Message {
    return { id: `${this.#kind}:${this.length}`, role, content, source };
  }

  #openStep(): void {
    if (this.openTurnAt === null) {
      [this.openTurnAt, this.#step, this.#endsInWords] = [this.length, 0, false];
      this.#put('turn/start', { turn: ++this.#turn });
    }
    this.#closeStep();
    this.#put('step/start', { turn: this.#turn, step: ++this.#step });
    this.#inStep = true;
  }

  #closeStep(): void {
    if (this.#inStep) this.#put('step/end', { turn: this.#turn, step: this.#step });
    this.#leaveStep();
  }

  #leaveStep(): void {
    [this.#inStep, this.#stepHasResults] = [false, false];
    this.#awaited.clear();
  }

  #await(call: Call): void {
    this.#calls.set(call.callId, call);
    this.#awaited.add(call.callId);
  }

  #answer(callId: string): void {
    this.#calls.delete(callId);
    this.#awaited.delete(callId);
    [this.#stepHasResults, this.#endsInWords] = [true, false];
  }

  #put(type: string, data: unknown, time = this.time): SessionEvent {
    const event = { type, seq: this.length++, time, data };
    this.events.push(event);
    return event;
  }

  #recall(event: SessionEvent): void {
    const { type, data } = event;
    const message = messageIn(event);
    if (type === 'turn/start' || type === 'step/start')
      [this.#turn, this.#step, this.#inStep] = [
        Number(pick(data, 'turn')),
        Number(pick(data, 'step') ?? 0),
        type === 'step/start',
      ];
    else if (type === 'step/end' || type === 'turn/end') this.#leaveStep();
    else if (type === 'tool/result') this.#answer(stringAt(message?.source, 'callId'));
    else if (type === 'assistant/message') this.#endsInWords = textOf(message?.content) !== '';
    else if (type === 'tool/call')
      this.#await({
        callId: stringAt(data, 'callId'),
        name: stringAt(data, 'name'),
        arguments: stringAt(data, 'arguments'),
      });
  }
}
