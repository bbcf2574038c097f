import { hasExactly, hasKeys, isFilledString, isInt, isObject, type JsonObject, pick } from '../../../shared/json.ts';
import {
  isMessageType,
  type ModelFailure,
  type RecordedCancelCause,
  type SessionEvent,
  type TurnEndReason,
} from '../../../shared/session/events.ts';
import { corruptEvent } from './refusal.ts';

const RENAMED_TYPES = new Map([
  ['compact/start', 'compaction/start'],
  ['compact/summary', 'compaction/summary'],
  ['compact/end', 'compaction/end'],
]);

export const DERIVED_ID = 'legacy-message:';

/**
 * Turns the exact older shapes into today's, one event at a time and in log order.
 * It never changes its input, and returns the same object for an event that is already current.
 */
export class LegacyProjection {
  readonly #sessionId: string;
  readonly #messageIds = new Map<number, unknown>();

  constructor(sessionId: string) {
    this.#sessionId = sessionId;
  }

  project(stored: SessionEvent): SessionEvent {
    const event = this.#reshape(stored);
    if (isMessageType(event.type)) {
      const message = event.type === 'user/message' ? event.data : pick(event.data, 'message');
      this.#messageIds.set(event.seq, pick(message, 'id'));
    }
    return event;
  }

  #reshape(event: SessionEvent): SessionEvent {
    switch (event.type) {
      case 'assistant/chunk':
        return event;
      case 'request/header-delta':
      case 'mode/set':
        throw corruptEvent(event, 'is of a retired type');
      case 'request/header':
        if (pick(event.data, 'reason') === 'fallback') throw corruptEvent(event, 'has the retired reason "fallback"');
        return event;
      case 'turn/start':
        return withoutTrigger(event);
      case 'turn/end':
        return withCurrentReason(event);
      case 'steering/message':
        return this.#identifyUserMessage(unwrapSteering(event));
      case 'user/message':
        return this.#identifyUserMessage(event);
      case 'assistant/message':
        return this.#identifyAssistantMessage(event);
      case 'tool/result':
        return this.#identifyToolResult(event);
      default: {
        const type = RENAMED_TYPES.get(event.type);
        return type && event.ignorable !== true ? { ...event, type } : event;
      }
    }
  }

  #derivedId(event: SessionEvent): string {
    return `${DERIVED_ID}${this.#sessionId}:${event.seq}`;
  }

  #identifyUserMessage(event: SessionEvent): SessionEvent {
    const { data } = event;
    if (!hasAndLacks(data, ['content', 'source'], ['id', 'role', 'message'])) return event;
    return { ...event, data: { ...data, id: this.#derivedId(event), role: 'user' } };
  }

  #identifyAssistantMessage(event: SessionEvent): SessionEvent {
    if (!hasAndLacks(event.data, ['content', 'provenance'], ['message'])) return event;
    const { content, provenance, ...rest } = event.data;
    const source = { ...(isObject(provenance) ? provenance : {}), kind: 'model' };
    return { ...event, data: { ...rest, message: { id: this.#derivedId(event), role: 'assistant', content, source } } };
  }

  #identifyToolResult(event: SessionEvent): SessionEvent {
    if (!isOldToolResult(event.data)) return event;
    const { callId, content, isError, ...rest } = event.data;
    const replaced = replacedSeq(event);
    const id = replaced === undefined ? this.#derivedId(event) : this.#messageIds.get(replaced);
    if (id === undefined) throw corruptEvent(event, `replaces event ${replaced}, which holds no message`);
    const block = { type: 'tool-result', toolCallId: callId, content, isError };
    const message = { id, role: 'user', content: [block], source: { kind: 'tool', callId } };
    return { ...event, data: { ...rest, message } };
  }
}

/** Whether projecting this event needs the id of a message stored before `firstSeq`. */
export function needsEarlierIdentity(event: SessionEvent, firstSeq: number): boolean {
  return event.type === 'tool/result' && isOldToolResult(event.data) && (replacedSeq(event) ?? firstSeq) < firstSeq;
}

function hasAndLacks(data: unknown, present: string[], absent: string[]): data is JsonObject {
  return isObject(data) && !absent.some((key) => Object.hasOwn(data, key)) && hasKeys(data, ...present);
}

function isOldToolResult(data: unknown): data is JsonObject {
  return hasAndLacks(data, ['callId', 'content', 'isError'], ['message']);
}

function replacedSeq(event: SessionEvent): number | undefined {
  const start = pick(event.surfaceOp, 'start');
  return pick(event.surfaceOp, 'op') === 'replace' && typeof start === 'number' ? start : undefined;
}

function withoutTrigger(event: SessionEvent): SessionEvent {
  const { data } = event;
  if (!isObject(data) || !hasKeys(data, 'trigger')) return event;
  if (!hasExactly(data, ['turn', 'trigger']) || !isInt(data.turn, 1) || !isFilledString(pick(data.trigger, 'kind'))) {
    throw corruptEvent(event, 'has a "trigger" but is not an old turn start');
  }
  return { ...event, data: { turn: data.turn } };
}

function unwrapSteering(event: SessionEvent): SessionEvent {
  const { data } = event;
  if (isObject(data) && isInt(data.turn)) {
    if (hasExactly(data, ['turn', 'message']) && isObject(data.message)) {
      return { ...event, type: 'user/message', data: data.message };
    }
    if (hasExactly(data, ['turn', 'content', 'source'])) {
      return { ...event, type: 'user/message', data: { content: data.content, source: data.source } };
    }
  }
  throw corruptEvent(event, 'has neither of the two shapes of a steering message');
}

function withCurrentReason(event: SessionEvent): SessionEvent {
  const { data } = event;
  if (!isObject(data)) return event;
  const { turn, reason } = data;
  if (
    !hasExactly(data, ['turn', 'reason']) ||
    !isInt(turn, 1) ||
    !isObject(reason) ||
    typeof reason.kind !== 'string'
  ) {
    throw corruptEvent(event, 'must hold just a turn number and a reason');
  }
  const current = currentReason(reason);
  if (!current) throw corruptEvent(event, `has a reason "${reason.kind}" of no known shape`);
  return current === reason ? event : { ...event, data: { turn, reason: current } };
}

function currentReason(reason: JsonObject): JsonObject | TurnEndReason<RecordedCancelCause> | undefined {
  const bare = hasExactly(reason, ['kind']);
  switch (reason.kind) {
    case 'completed':
    case 'blocked':
    case 'max-tokens':
    case 'interrupted':
      return bare ? reason : undefined;
    case 'aborted':
      if (hasKeys(reason, 'reason')) return reason;
      return bare ? { kind: 'aborted', reason: { kind: 'legacy' } } : undefined;
    case 'disposed':
      return bare ? { kind: 'aborted', reason: { kind: 'disposed' } } : undefined;
    case 'error': {
      if (hasKeys(reason, 'error')) return reason;
      const error = oldFailure(reason);
      return error && { kind: 'error', error };
    }
    default:
      return reason;
  }
}

function oldFailure(reason: JsonObject): ModelFailure | undefined {
  if (!isInt(reason.step, 0)) return undefined;
  if (hasExactly(reason, ['kind', 'step', 'failure'])) return isFailure(reason.failure) ? reason.failure : undefined;
  if (!hasExactly(reason, ['kind', 'step', 'message'], ['code'])) return undefined;
  const { message, code = 'UNKNOWN' } = reason;
  return typeof message === 'string' && typeof code === 'string' ? { message, code } : undefined;
}

const FAILURE_FIELDS = new Map([
  ['message', 'string'],
  ['code', 'string'],
  ['status', 'number'],
  ['providerRetryAfterMs', 'number'],
  ['requestId', 'string'],
]);

function isFailure(value: unknown): value is ModelFailure {
  return (
    isObject(value) &&
    hasKeys(value, 'message', 'code') &&
    Object.entries(value).every(([key, field]) => typeof field === FAILURE_FIELDS.get(key))
  );
}
