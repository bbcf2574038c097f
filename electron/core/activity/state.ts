// From the evidence to a state. It claims no more than the evidence shows, and touches neither files nor a clock.

import { DAY, MINUTE } from '../../../shared/instants.ts';
import type { AgentActivity, WaitReason } from '../../../shared/session/activity.ts';
import type { LatestTurn } from '../transcripts/latest-turn.ts';
import type { AgentProcess, LogEvidence } from './evidence.ts';

/** With no sign of life for so long, and no live process, a turn was interrupted. */
export const IDLE_TURN_CLOSES_AFTER = 30 * MINUTE;
/** Where it cannot be known whether the agent is still there. */
const WAITS_AT_MOST = DAY;

export interface Evidence extends LogEvidence {
  /** A hook has said that a call waits for permission. */
  hook?: { at: number; detail: string };
  /** A process that had the session was seen to end. */
  exitedAt?: number;
}

export interface State {
  state: AgentActivity['state'];
  reason?: WaitReason;
  since: number;
  /** Tells one wait or one ending from the next. */
  key: string;
  /** Of the event that has the call or the error. */
  seq?: number | undefined;
  detail?: string;
  resetsAt?: number | undefined;
}

const BY_URGENCY: AgentProcess['status'][] = ['permission', 'question', 'busy', 'unclear', 'idle'];

function ended({ end, lastAt }: LatestTurn): State {
  const { state = 'finished', at = lastAt, seq, resetsAt } = end ?? {};
  return { state, since: at, key: `${state} ${at}`, seq, resetsAt };
}

function working(since: number): State {
  return { state: 'working', since, key: 'working' };
}

function waiting(reason: WaitReason, since: number, seq: number | undefined): State {
  return { state: 'waiting', reason, since, key: `${reason} ${since}`, seq };
}

/** Undefined where the process says nothing that the log does not say better. */
function byProcess({ status, since }: AgentProcess, turn: LatestTurn | undefined): State | undefined {
  if (status === 'permission' || status === 'question') {
    // Calls are put to the user in their order.
    const call = turn?.calls.find(({ asks }) => asks) ?? turn?.calls[0];
    return waiting(call?.asks ?? status, Math.max(since, call?.at ?? 0), call?.seq);
  }
  // The two files are not written at the same moment, so the later one counts.
  if (status === 'busy' && !(turn?.end && turn.end.state !== 'finished' && turn.end.at >= since))
    return turn?.calls.some(({ asks, at }) => asks && at > since)
      ? undefined
      : working(turn && !turn.end ? turn.startedAt : since);
  return status === 'idle' && turn && since >= turn.lastAt ? ended(turn) : undefined;
}

/** `processes` are all that name the session, dead ones too. It is undefined if the agent does not tell of them. */
export function stateOf(evidence: Evidence, processes: AgentProcess[] | undefined, now: number): State | undefined {
  const { turn, movedAt, hook, exitedAt = 0 } = evidence;
  const [process] = (processes ?? [])
    .filter(({ isLive }) => isLive)
    .sort((left, right) => BY_URGENCY.indexOf(left.status) - BY_URGENCY.indexOf(right.status));
  const told = process && byProcess(process, turn);
  if (told || !turn) return told;
  if (turn.end || (!process && exitedAt >= turn.lastAt)) return ended(turn);

  const asking = turn.calls.find(({ asks }) => asks);
  const isHooked = hook !== undefined && hook.at >= turn.lastAt && turn.calls.length > 0;
  const wait = asking?.asks
    ? waiting(asking.asks, asking.at, asking.seq)
    : isHooked && { ...waiting('permission', hook.at, undefined), detail: hook.detail };
  const diedWaiting = !process && processes?.some(({ status }) => status === 'permission' || status === 'question');
  if (wait) return process || (!processes && now - wait.since < WAITS_AT_MOST) ? wait : ended(turn);
  // One that seems far ahead was seen under a clock that was wrong.
  const isAlive = process || (!diedWaiting && Math.abs(now - movedAt) < IDLE_TURN_CLOSES_AFTER);
  return isAlive ? working(turn.startedAt) : ended(turn);
}
