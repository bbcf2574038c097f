import type { Message, SessionEvent } from '../../../shared/session/events.ts';
import { REVISION, type SeqRange } from '../../../shared/session/revisions.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { blockFor, type Image, imageOf } from '../base/images.ts';
import { USAGE_LIMIT } from './latest-turn.ts';
import { type Block, type Ending, type Said, textIn } from './transcript.ts';

interface Call {
  callId: string;
  name: string;
  arguments: string;
}

interface Reply {
  id: string;
  model: string;
  time: number;
  blocks: object[];
  calls: Call[];
  hasText: boolean;
}

/** All that a writer needs to go on from a point at which it is at rest. */
export interface WriterState {
  length: number;
  /** Of the latest entry. */
  time: number;
  openTurnAt: number | null;
  turn: number;
  step: number;
  inStep: boolean;
  stepHasResults: boolean;
  endsInWords: boolean;
  /** The latest message of the line that is being written. */
  lastId: string | null;
}

export function firstState(time: number): WriterState {
  const outsideAnyTurn = { openTurnAt: null, inStep: false, stepHasResults: false, endsInWords: false };
  return { length: 0, time, turn: 0, step: 0, lastId: null, ...outsideAnyTurn };
}

/** Writes a transcript's entries as format-0 events, and makes up the turns and steps that other formats lack. */
export class EventWriter {
  readonly state: WriterState;
  /** It met a result whose call it had not seen. */
  hasStrayResult = false;
  readonly #kind: SourceKind;
  readonly #onEvent: (event: SessionEvent, images: Image[]) => void;
  #images: Image[] = [];
  /** Those with no result. One whose turn has been closed may still get it. */
  readonly #calls = new Map<string, Call>();
  readonly #awaited = new Set<string>();
  #reply: Reply | undefined;
  /** Those that are being written, the innermost last. `ranges` is set with the first message. */
  readonly #branches: { takenBack: boolean; after: string | null; ranges?: SeqRange[] }[] = [];

  /** `onEvent` gets each event with the pictures that it names. */
  constructor(kind: SourceKind, state: WriterState, onEvent: (event: SessionEvent, images: Image[]) => void) {
    this.#kind = kind;
    this.state = { ...state };
    this.#onEvent = onEvent;
  }

  get awaitsResults(): boolean {
    return this.#awaited.size > 0;
  }

  get isInBranch(): boolean {
    return this.#branches.length > 0;
  }

  /** Whether `state` is all that it holds. */
  get isAtRest(): boolean {
    return !this.#reply && !this.awaitsResults && !this.isInBranch;
  }

  /** A reply's blocks are gathered into one message until something else comes. */
  joinsReply(said: Said): boolean {
    return Boolean(
      this.#reply && 'model' in said && !said.standsAlone && !(said.kind === 'text' && this.#reply.hasText),
    );
  }

  /** Ends what this entry ends. A turn ends when its last message came, and not when the next one does. */
  makeWayFor(said: Said): void {
    if (!this.joinsReply(said)) this.endReply();
    if ((said.kind === 'prompt' && !said.midTurn) || (said.kind === 'command' && !this.awaitsResults)) this.endTurn();
  }

  /** Gives the id of the message that it is in. */
  add(said: Said): string {
    this.makeWayFor(said);
    const id = said.messageId as string;
    const branch = this.#branches.at(-1);
    if (branch) branch.ranges ??= [];
    this.state.time = said.time ?? this.state.time;
    if ('model' in said) return this.#addToReply(said);
    if (said.kind === 'result') this.#addResult(id, said);
    else if (said.kind === 'command') this.#say(id, 'command', [{ type: 'text', text: said.text }]);
    else if (said.kind === 'context') this.#say(id, said.label, said.content);
    else {
      if (this.state.openTurnAt === null) this.#openStep();
      this.#say(id, said.by, said.content);
      this.state.endsInWords = false;
    }
    return id;
  }

  addEnding({ reason, message, time, limit }: Ending): void {
    this.endReply();
    this.state.time = time ?? this.state.time;
    const wait = limit?.resetsAt && { providerRetryAfterMs: limit.resetsAt - this.state.time };
    const error = {
      code: limit ? USAGE_LIMIT : 'AGENT_ERROR',
      message: message || 'Error',
      ...(wait && wait.providerRetryAfterMs > 0 && wait),
    };
    if (reason === 'error') this.endTurn({ kind: 'error', error });
    else this.endTurn(reason === 'aborted' ? { kind: 'aborted', reason: { kind: 'user' } } : { kind: 'completed' });
  }

  openBranch(takenBack: boolean): void {
    this.endReply();
    this.#branches.push({ takenBack, after: this.state.lastId });
  }

  /** A revision after the branch folds it away. */
  closeBranch(): void {
    const branch = this.#branches.at(-1);
    if (branch?.ranges) this.endTurn();
    this.#branches.pop();
    if (!branch?.ranges) return;
    const { ranges: hide, after, takenBack } = branch;
    this.state.lastId = after;
    const data = { hide, as: takenBack ? 'taken-back' : 'branch', after };
    this.putAsItIs({ type: REVISION, time: this.state.time, data, ignorable: true });
  }

  endReply(): void {
    if (!this.#reply) return;
    const { id, model, time, blocks, calls } = this.#reply;
    this.#reply = undefined;
    const place = this.#place();
    const source = { kind: 'model', provider: this.#kind, model: model || this.#kind };
    this.#put('assistant/message', { ...place, message: this.#message(id, 'assistant', blocks, source) }, time, true);
    for (const call of calls) this.#put('tool/call', { ...place, ...call }, time);
  }

  /** A result that comes after this repeats its call in a new step. */
  endStep(): void {
    this.endReply();
    if (this.state.inStep) this.#put('step/end', this.#place());
    this.state.inStep = false;
    this.state.stepHasResults = false;
    this.#awaited.clear();
  }

  /** No result is made up for a call that has none: the agent may yet give it. */
  endTurn(reason?: object): void {
    this.endReply();
    if (this.state.openTurnAt === null) return;
    const implied = { kind: this.state.endsInWords && !this.awaitsResults ? 'completed' : 'interrupted' };
    this.endStep();
    this.#put('turn/end', { turn: this.state.turn, reason: reason ?? implied });
    this.state.openTurnAt = null;
  }

  retitle(title: string): void {
    this.#put('session/title', { title, messageSeqs: [], source: { kind: 'provider', provider: this.#kind } });
  }

  /** It belongs to no branch. */
  putAsItIs(event: Omit<SessionEvent, 'seq'>): void {
    const { type, ...rest } = event;
    this.#onEvent({ type, ...rest, seq: this.state.length++ }, []);
  }

  #addToReply(said: Extract<Said, { model: string }>): string {
    const { state } = this;
    if (!this.#reply && (!state.inStep || (state.stepHasResults && !this.awaitsResults))) this.#openStep();
    const id = said.messageId as string;
    this.#reply ??= { id, model: said.model, time: state.time, blocks: [], calls: [], hasText: false };
    const reply = this.#reply;
    state.endsInWords = said.kind === 'text' || said.kind === 'picture';
    if (said.kind === 'picture') reply.blocks.push(...this.#stored([said.block]));
    else if (said.kind === 'call') {
      const call = { callId: said.id || `call-${id}`, name: said.name || 'tool', arguments: said.arguments };
      reply.blocks.push({ type: 'tool-call', id: call.callId, name: call.name, arguments: call.arguments });
      reply.calls.push(call);
      this.#calls.set(call.callId, call);
      this.#awaited.add(call.callId);
    } else {
      reply.blocks.push({ type: said.kind, text: said.text });
      reply.hasText ||= said.kind === 'text';
    }
    return reply.id;
  }

  #addResult(messageId: string, { id, content, failed, subagent }: Extract<Said, { kind: 'result' }>): void {
    const call = this.#calls.get(id);
    if (!call) {
      this.hasStrayResult = true;
      if (content.length > 0) this.#say(messageId, 'tool-output', content);
      return;
    }
    if (!this.#awaited.delete(id)) {
      if (!this.state.inStep) this.#openStep();
      this.#put('tool/call', { ...this.#place(), ...call });
    }
    this.#calls.delete(id);
    this.state.stepHasResults = true;
    this.state.endsInWords = false;
    const block = {
      type: 'tool-result',
      toolCallId: id,
      content: this.#stored(content),
      ...(failed && { isError: true }),
    };
    const message = this.#message(messageId, 'user', [block], { kind: 'tool', callId: id });
    const meta = subagent && { meta: { subagent } };
    this.#put('tool/result', { ...this.#place(), message, ...meta }, this.state.time, true);
  }

  #say(id: string, speaker: string, content: Block[]): void {
    const source = speaker === 'user' ? { kind: 'user' } : { kind: 'plugin', plugin: speaker };
    this.#put('user/message', this.#message(id, 'user', this.#stored(content), source), this.state.time, true);
  }

  /** A person's text blocks become one, so that it reads the same wherever they are joined. */
  #stored(content: Block[]): object[] {
    const text = textIn(content);
    const blocks: object[] = text ? [{ type: 'text', text }] : [];
    for (const block of content) {
      if (block.type === 'stored') blocks.push(block.block);
      if (block.type === 'text' || block.type === 'stored') continue;
      const image = block.type === 'image' && imageOf(block.bytes);
      if (image) this.#images.push(image);
      blocks.push(image ? blockFor(image, block.name) : { type: 'file', attachment: { name: block.name ?? 'image' } });
    }
    return blocks;
  }

  #message(id: string, role: Message['role'], content: unknown[], source: Message['source']): Message {
    this.state.lastId = id;
    return { id, role, content, source };
  }

  #place(): { turn: number; step: number } {
    return { turn: this.state.turn, step: this.state.step };
  }

  #openStep(): void {
    const { state } = this;
    if (state.openTurnAt === null) {
      state.openTurnAt = state.length;
      state.step = 0;
      state.endsInWords = false;
      this.#put('turn/start', { turn: ++state.turn });
    }
    this.endStep();
    state.step++;
    this.#put('step/start', this.#place());
    state.inStep = true;
  }

  #put(type: string, data: unknown, time = this.state.time, isMessage = false): void {
    const seq = this.state.length++;
    const ranges = this.#branches.findLast((branch) => branch.ranges)?.ranges;
    const last = ranges?.at(-1);
    if (last?.[1] === seq) last[1]++;
    else ranges?.push([seq, seq + 1]);
    if (isMessage) this.#onEvent({ type, seq, time, data, surfaceOp: 'append' }, this.#images.splice(0));
    else this.#onEvent({ type, seq, time, data }, []);
  }
}
