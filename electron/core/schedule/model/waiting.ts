// Reminders that wait for something. When it happens, that is stored as an occurrence with a cause, which then rings like any other.

import { asMessage, DogearError } from '../../../../shared/errors.ts';
import { MINUTE, SECOND, toIso } from '../../../../shared/instants.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { type Check, commandToAllow } from '../../../../shared/schedule/reminder.ts';
import { invalidRule, waitsForDone } from '../../../../shared/schedule/rule.ts';
import { durationInWords } from '../../../../shared/schedule/wording.ts';
import { ahead, type Change, giveUp, giveUpOwn, keep, releaseTime } from './change.ts';
import type { Limit, SessionFacts } from './circumstances.ts';
import { ruleTimes } from './look-ahead.ts';
import { moveTo } from './move.ts';
import { type Cause, causedIn, isComing, newOccurrence, type Occurrence } from './occurrence.ts';

const AFTER_RESET = MINUTE;
const MOST_LIMITS_MET = 3;
/** Dogear may show a turn as working for a moment after it has stopped. */
const LONGEST_LAG = MINUTE;

/** The latest time that a session's turn stopped. */
export interface Stop {
  at: number;
  says: Wording;
  /** Until now the session was shown as working. */
  wasWorking: boolean;
  /** It has stopped only to ask the user something, and will go on. */
  asks?: boolean;
}

/** `typedAt` is for a message that may not be in the log yet. */
export interface SessionNews {
  stop?: Stop | undefined;
  typedAt?: number | undefined;
}

export interface CommandResult extends Check {
  /** The end of its output. */
  output: string;
  /** Why it cannot run at all. */
  fault?: Wording | undefined;
}

function happen(change: Change, at: number, says: Wording, more: Pick<Cause, 'output' | 'isFault'> = {}): void {
  releaseTime(change, toIso(at));
  keep(change, { ...newOccurrence(at, false), reason: asMessage(says), cause: { ...asMessage(says), ...more } });
  delete change.reminder.waiting;
}

function afterReset({ now, session }: Change): number | undefined {
  const resetsAt = typeof session?.latestTurn === 'object' ? session.latestTurn.resetsAt : undefined;
  return resetsAt === undefined ? undefined : Math.max(now, Math.round(resetsAt) + AFTER_RESET);
}

/** For a rule or a session that the user has just given it. */
export function requireAwaitable(change: Change): void {
  const { reminder, session } = change;
  const { rule, unlessResumed } = reminder;
  if (unlessResumed && waitsForDone(rule)) throw invalidRule(worded('waits.unlessNeedsTime'));
  if (unlessResumed && session?.isInbox) throw invalidRule(worded('waits.unlessNeedsSession'));
  if (rule.kind !== 'wait' || rule.for === 'command' || !session || reminder.ruleEnded || causedIn(change)?.outcome)
    return;
  if (!session.isWatched) throw invalidRule(worded('waits.nothingToWatch'));
  if (rule.for === 'limit' && typeof session.latestTurn === 'object' && session.latestTurn.resetsAt === undefined)
    throw invalidRule(worded('waits.resetUnknown'));
}

/** Starts or ends its waiting, to agree with the rest of it. Every decision ends with this. */
export function settleWaiting(change: Change): void {
  const { reminder, now, session } = change;
  const { rule } = reminder;
  if (reminder.unlessResumed) reminder.quietSince ??= toIso(now);
  else if (reminder.quietSince || reminder.unlessResumed === false) {
    delete reminder.quietSince;
    delete reminder.unlessResumed;
  }
  if (reminder.allowed && session && reminder.allowed.restoreMark !== session.restoreMark) delete reminder.allowed;
  if (rule.kind !== 'wait' || reminder.ruleEnded || reminder.status === 'paused' || causedIn(change)) {
    if (reminder.waiting) delete reminder.waiting;
    return;
  }
  reminder.waiting ??= { since: toIso(now), givesUpAt: toIso(now + rule.giveUpSeconds * SECOND) };
  const at = rule.for === 'limit' ? afterReset(change) : undefined;
  if (at !== undefined) happen(change, at, worded('waits.limitHasReset'));
}

/** Of a repeat, only the one time that follows the typing. */
function skipIfResumed(change: Change, typedAt: number): void {
  const { reminder } = change;
  if (typedAt <= Date.parse(reminder.quietSince ?? '')) return;
  const coming = ahead(change);
  const times = ruleTimes(reminder, change);
  const reason = worded('waits.resumed');
  const next = times.after(typedAt) ?? times.upTo(typedAt);
  const moved = coming.moved.find(({ ring, scheduledAt }) => !ring && scheduledAt <= (next ?? Infinity));
  if (moved) giveUp(change, moved, 'skipped', reason);
  else if (next !== undefined) giveUpOwn(change, next - 1, next, 'skipped', reason);
  reminder.quietSince = toIso(typedAt);
}

/** An open turn may yet meet the same limit, so it counts as going on only when the time has come. */
function followLimit(change: Change, { latestTurn }: SessionFacts): void {
  const coming = causedIn(change);
  if (!coming || !isComing(coming) || coming.ring || coming.cause?.isFault) return;
  const at = afterReset(change) ?? 0;
  if (latestTurn === 'other' || (latestTurn === 'open' && coming.ringsAt <= change.now))
    giveUp(change, coming, 'skipped', worded('waits.movedOn'));
  else if (at > change.now && at > coming.ringsAt) coming.ringsAt = at;
}

/** Takes in how its session now stands. */
export function followSession(change: Change, { stop, typedAt = change.session?.typedAt }: SessionNews = {}): void {
  const { reminder, session, now } = change;
  const { rule, waiting } = reminder;
  if (!session || reminder.status !== 'active') return;
  if (reminder.unlessResumed && typedAt !== undefined) skipIfResumed(change, typedAt);
  if (rule.kind !== 'wait') return;
  if (rule.for === 'limit') followLimit(change, session);
  if (rule.for !== 'agent' || !waiting || !stop) return;
  // No prompt can be sent in the middle of a turn.
  if (stop.asks && reminder.action === 'ask') return;
  const since = Date.parse(waiting.since);
  if (stop.at > since - (stop.wasWorking ? LONGEST_LAG : 0))
    happen(change, Math.min(now, Math.max(since, stop.at)), stop.says);
}

export function giveUpIfOverdue(change: Change): void {
  const { reminder, now } = change;
  const { rule, waiting } = reminder;
  if (rule.kind !== 'wait' || !waiting || Date.parse(waiting.givesUpAt) > now) return;
  const values = { duration: durationInWords(rule.giveUpSeconds) };
  const says = commandToAllow(reminder) ? worded('waits.neverAllowed', values) : worded('waits.gaveUp', values);
  happen(change, Date.parse(waiting.givesUpAt), says, { isFault: true });
}

export function allowCommand({ reminder, session }: Change): void {
  const command = commandToAllow(reminder);
  if (command === undefined || !session)
    throw new DogearError('schedule/wrong-status', worded('waits.noCommandToAllow', { title: reminder.title }));
  reminder.allowed = { command, sessionId: reminder.sessionId, restoreMark: session.restoreMark };
}

export function takeResult(change: Change, { output, fault, ...lastCheck }: CommandResult): void {
  const { reminder, now } = change;
  const { status, said } = lastCheck;
  if (!reminder.waiting) return;
  if (fault) happen(change, now, fault, { isFault: true });
  else if (status === 0)
    happen(change, now, said ? worded('waits.passedSaying', { said }) : worded('waits.passed'), { output });
  else reminder.waiting = { ...reminder.waiting, lastCheck };
}

/** For a wake whose turn has ended at that limit. False if it has to fail instead. */
export function putOffForLimit(change: Change, occurrence: Occurrence, { at, resetsAt = 0 }: Limit): boolean {
  const { limitsMet = 0, recordedAt } = occurrence;
  const ringsAt = Math.round(resetsAt) + AFTER_RESET;
  if (change.reminder.status !== 'active' || at < recordedAt || ringsAt <= change.now || limitsMet >= MOST_LIMITS_MET)
    return false;
  delete occurrence.run;
  delete occurrence.outcome;
  const moved = moveTo(change, occurrence, { at: ringsAt, allDay: false });
  Object.assign(keep(change, moved), { limitsMet: limitsMet + 1, reason: asMessage(worded('waits.metLimit')) });
  return true;
}
