// What a log says of its latest turn.

import { pick } from '../../../shared/json.ts';
import type { WaitReason } from '../../../shared/session/activity.ts';
import { stringAt } from '../../../shared/session/content.ts';
import type { SessionEvent } from '../../../shared/session/events.ts';

/** The codes with which a turn ends at a limit of the user's account. */
export const USAGE_LIMIT = 'USAGE_LIMIT';
const LIMITS = [USAGE_LIMIT, 'QUOTA'];
/** With these, Dogear records that it could not wake an agent. The agent's own state is as it was. */
const NEVER_BEGAN = /^AGENT_(MISSING|SIGNED_OUT|NO_FOLDER|BUSY|HELD|LOCKED|GONE|UNASKED)$/;

const MOST_OPEN_CALLS = 20;

/** The tools with which agents wait for an answer. */
const ASKING_TOOLS = new Map<string, WaitReason>([
  ['AskUserQuestion', 'question'],
  ['request_user_input', 'question'],
  ['question', 'question'],
  ['ask_user', 'question'],
  ['ExitPlanMode', 'plan'],
]);

/** Its arguments stay in the log, at `seq`. */
export interface OpenCall {
  id: string;
  seq: number;
  at: number;
  asks?: WaitReason | undefined;
}

export interface TurnEnd {
  state: 'finished' | 'failed' | 'limited';
  at: number;
  isCompleted?: boolean;
  /** Of the `turn/end` event, which has the error. */
  seq?: number;
  resetsAt?: number | undefined;
}

export interface LatestTurn {
  startedAt: number;
  /** Of its latest call, result or message. */
  lastAt: number;
  /** Those with no result, the earliest first. */
  calls: OpenCall[];
  end?: TurnEnd;
  /** While it is under way: how the turn before it ended. */
  earlierEnd?: TurnEnd;
}

function endOf({ seq, time, data }: SessionEvent): TurnEnd {
  const kind = stringAt(data, 'reason', 'kind');
  if (kind !== 'error') return { state: 'finished', at: time, isCompleted: kind === 'completed' };
  if (!LIMITS.includes(stringAt(data, 'reason', 'error', 'code'))) return { state: 'failed', at: time, seq };
  const wait = pick(data, 'reason', 'error', 'providerRetryAfterMs');
  return { state: 'limited', at: time, seq, resetsAt: typeof wait === 'number' ? time + wait : undefined };
}

/** Follows a log's events. A `LatestTurn` that it has given is never changed afterwards. */
export class TurnWatcher {
  turn: LatestTurn | undefined;
  #before: LatestTurn | undefined;

  constructor(turn?: LatestTurn) {
    this.turn = turn;
  }

  observe(event: SessionEvent): void {
    const { type, seq, time, data } = event;
    const { turn } = this;
    if (type === 'turn/start') {
      this.#before = turn;
      this.turn = { startedAt: time, lastAt: time, calls: [], ...(turn?.end && { earlierEnd: turn.end }) };
    } else if (type === 'turn/end') {
      const neverBegan = NEVER_BEGAN.test(stringAt(data, 'reason', 'error', 'code'));
      this.turn = neverBegan
        ? this.#before
        : { startedAt: turn?.startedAt ?? time, lastAt: time, calls: [], end: endOf(event) };
    } else if (!turn || turn.end) return;
    else if (type === 'tool/call') {
      const call = { id: stringAt(data, 'callId'), seq, at: time, asks: ASKING_TOOLS.get(stringAt(data, 'name')) };
      this.turn = { ...turn, lastAt: time, calls: [...turn.calls, call].slice(-MOST_OPEN_CALLS) };
    } else if (type === 'tool/result') {
      const id = stringAt(data, 'message', 'source', 'callId');
      this.turn = { ...turn, lastAt: time, calls: turn.calls.filter((call) => call.id !== id) };
    } else if (type === 'approval/asked' || type === 'approval/decided') {
      const id = stringAt(data, 'callId') || turn.calls[0]?.id;
      const calls = turn.calls.map((call): OpenCall => {
        if (type === 'approval/decided') return call.asks === 'permission' ? { ...call, asks: undefined } : call;
        return call.id === id ? { ...call, at: time, asks: 'permission' } : call;
      });
      this.turn = { ...turn, lastAt: time, calls };
    } else if (type === 'assistant/message') this.turn = { ...turn, lastAt: time };
  }
}
