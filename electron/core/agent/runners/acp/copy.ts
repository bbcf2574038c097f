// Reads and writes Dogear's copy of a session, around a turn that its own agent runs.

import { randomUUID } from 'node:crypto';
import { pick } from '../../../../../shared/json.ts';
import { stringAt, textOf } from '../../../../../shared/session/content.ts';
import {
  type EventDraft,
  type Message,
  messageIn,
  type SessionEvent,
  type TurnEndReason,
} from '../../../../../shared/session/events.ts';
import { pendingKindOf } from '../../../../../shared/session/pending-kind.ts';
import type { Transaction } from '../../../base/queue.ts';
import type { PersistenceCoordinator } from '../../../persistence/coordinator.ts';
import type { TurnDependencies } from './dependencies.ts';

const PAGE_EVENTS = 256;

function* latestFirst(logs: PersistenceCoordinator, id: string): Generator<SessionEvent> {
  for (let to = logs.extent(id).length; to > 0; to -= PAGE_EVENTS)
    yield* logs.readFrom(id, Math.max(0, to - PAGE_EVENTS), to).events.reverse();
}

export function lastTurnNumber(logs: PersistenceCoordinator, id: string): number {
  return Number(pick(latestFirst(logs, id).find(({ type }) => type === 'turn/start')?.data, 'turn') ?? 0);
}

/** The latest prompt, unless its turn ended well. */
export function unansweredPrompt(
  logs: PersistenceCoordinator,
  id: string,
): { message: Message; hasBegun: boolean } | undefined {
  const revisions = logs.revisions(id);
  let ending = '';
  let hasBegun = false;
  for (const event of latestFirst(logs, id)) {
    if (event.type === 'turn/end') ending ||= stringAt(event.data, 'reason', 'kind');
    if (ending === 'completed') return undefined;
    const message = event.surfaceOp === 'append' && !revisions.hiddenAs(event.seq) && messageIn(event);
    if (!message) continue;
    hasBegun ||= message.role === 'assistant';
    if (['prompt', 'run'].includes(pendingKindOf(message))) return { message, hasBegun };
  }
  return undefined;
}

/** The agent's last words in its log, from `from` on. Undefined if it logged no reply at all. */
export function loggedReply(logs: PersistenceCoordinator, id: string, from: number): string | undefined {
  const texts = logs
    .eventsFrom(id, from)
    .filter(({ type }) => type === 'assistant/message')
    .map((event) => textOf(messageIn(event)?.content ?? []).trim())
    .toArray();
  return texts.findLast(Boolean) ?? texts[0];
}

function ownTurn(turn: number, kind: string, reason: TurnEndReason, text: string): EventDraft[] {
  const place = { turn, step: 1 };
  const source = { kind: 'model', provider: kind, model: kind };
  const message: Message = { id: randomUUID(), role: 'assistant', content: [{ type: 'text', text }], source };
  const cutShort = reason.kind !== 'completed' && ({ interrupted: true } as const);
  const step: EventDraft[] = [
    { type: 'step/start', data: place },
    { type: 'assistant/message', data: { ...place, message, ...cutShort }, surfaceOp: 'append' },
    { type: 'step/end', data: place },
  ];
  return [{ type: 'turn/start', data: { turn } }, ...(text ? step : []), { type: 'turn/end', data: { turn, reason } }];
}

/**
 * Adds what the agent's log, from `from` on, does not say: how the turn ended, and the `streamed` words
 * if it logged no reply at all.
 */
export function recordEnding(
  { logs, journal, sessions, source }: TurnDependencies,
  transaction: Transaction,
  sessionId: string,
  { from, reason, streamed }: { from: number; reason: TurnEndReason; streamed: string },
): void {
  const kind = sessions.require(sessionId).sourceKind ?? '';
  const isOpen = logs.isOpenInSource(sessionId);
  const theirs = logs
    .eventsFrom(sessionId, from)
    .map(({ type, data }) => ({ type, ending: stringAt(data, 'reason', 'kind') }))
    .toArray();
  const theirEnding = isOpen ? undefined : theirs.findLast(({ type }) => type === 'turn/end')?.ending;
  const text = theirEnding || theirs.some(({ type }) => type === 'assistant/message') ? '' : streamed;
  if (isOpen) source.closeTurn(transaction, sessionId, text ? { kind: 'completed' } : reason);
  // A dsh log is stored as it is, so its turn cannot be given a reason.
  const isSaid = reason.kind === 'completed' || reason.kind === theirEnding || (isOpen && kind !== 'dsh');
  if (text || !isSaid)
    journal(transaction, sessionId, ownTurn(lastTurnNumber(logs, sessionId) + 1, kind, reason, text));
}
