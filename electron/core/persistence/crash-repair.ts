import { isFilledString, isInt, pick } from '../../../shared/json.ts';
import { messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { corruptEvent } from './refusal.ts';

interface UnansweredCall {
  step: unknown;
  startedAt?: number;
}

const OUTCOME_UNKNOWN = {
  error: { name: 'ToolOutcomeUnknownError', code: 'TOOL_OUTCOME_UNKNOWN' },
  advice:
    'The session was cut off while this call was running, so it may or may not have taken effect. ' +
    'Repeat it only if doing it twice would do no harm.',
};
const NOT_STARTED = {
  error: { name: 'ToolNotStartedError', code: 'TOOL_NOT_STARTED' },
  advice: 'The session was cut off before this call began. It never ran, and can be made again.',
};

/** Follows projected events, and says which ones would close the turn that a crash left open. */
export class CrashRepair {
  #turnStart: SessionEvent | undefined;
  #step: unknown;
  #last: SessionEvent | undefined;
  readonly #calls = new Map<unknown, UnansweredCall>();

  observe(event: SessionEvent): void {
    this.#last = event;
    switch (event.type) {
      case 'turn/start':
        field(event, event.data, 'turn');
        this.#turnStart = event;
        this.#closeStep();
        break;
      case 'turn/end':
        this.#turnStart = undefined;
        this.#closeStep();
        break;
      case 'step/start':
        this.#step = field(event, event.data, 'step');
        break;
      case 'step/end':
        this.#closeStep();
        break;
      case 'assistant/message':
        for (const block of messageIn(event)?.content ?? []) {
          if (field(event, block, 'type') !== 'tool-call') continue;
          // No valid result could name a call that has no id, so none is owed.
          const id = pick(block, 'id');
          if (isFilledString(id)) this.#calls.set(id, { step: pick(event.data, 'step') });
        }
        break;
      case 'tool/call': {
        const call = this.#calls.get(field(event, event.data, 'callId'));
        if (call) call.startedAt = event.seq;
        break;
      }
      case 'tool/result':
        this.#calls.delete(messageIn(event)?.source.callId);
        break;
    }
  }

  closers(): SessionEvent[] {
    if (!this.#turnStart || !this.#last) return [];
    const turn = pick(this.#turnStart.data, 'turn');
    if (!isInt(turn, 1)) throw corruptEvent(this.#turnStart, 'opens a turn that has no valid number, and never ends');

    const { time } = this.#last;
    let { seq } = this.#last;
    const closers = [...this.#calls].map(([callId, call]) => interruptedResult(callId, call, turn, ++seq, time));
    if (this.#step !== undefined && this.#step !== null) {
      closers.push({ type: 'step/end', seq: ++seq, time, data: { turn, step: this.#step } });
    }
    closers.push({ type: 'turn/end', seq: ++seq, time, data: { turn, reason: { kind: 'interrupted' } } });
    return closers;
  }

  #closeStep(): void {
    this.#step = undefined;
    this.#calls.clear();
  }
}

/** `events` may begin at the open turn's start, since nothing before it matters. */
export function crashClosers(events: SessionEvent[]): SessionEvent[] {
  const repair = new CrashRepair();
  for (const event of events) repair.observe(event);
  return repair.closers();
}

function field(event: SessionEvent, holder: unknown, key: string): unknown {
  if (holder === null) throw corruptEvent(event, `has null where "${key}" should be found`);
  return pick(holder, key);
}

function interruptedResult(
  callId: unknown,
  { step, startedAt }: UnansweredCall,
  turn: unknown,
  seq: number,
  time: number,
): SessionEvent {
  const { error, advice } = startedAt === undefined ? NOT_STARTED : OUTCOME_UNKNOWN;
  const message = {
    id: `interrupted-tool-result-${callId}-${seq}`,
    role: 'user',
    source: { kind: 'tool', callId },
    content: [{ type: 'tool-result', toolCallId: callId, isError: true, content: [{ type: 'text', text: advice }] }],
  };
  return {
    type: 'tool/result',
    seq,
    time,
    data: { turn, step, error: { ...error }, message },
    surfaceOp: 'append',
    ...(startedAt !== undefined && { sourceEventSeqs: [startedAt] }),
  };
}
