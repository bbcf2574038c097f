import { jsonEqual } from '../../../shared/json.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';

export function sameHeader(left: SessionHeader, right: SessionHeader): boolean {
  // A log file must state a depth, so an absent one comes back as 0.
  return jsonEqual({ delegationDepth: 0, ...left }, { delegationDepth: 0, ...right });
}

/**
 * The prefix comparison, for adoption and for importing again: the first event of `prefix` that `events` does not repeat.
 * Both must be projected. It holds one event of each at a time, and yields after each, so that its caller can pause.
 */
export function* firstDifference(
  prefix: Iterable<SessionEvent>,
  events: Iterator<SessionEvent>,
  repeats: (event: SessionEvent, other: SessionEvent) => boolean = jsonEqual,
): Generator<undefined, SessionEvent | undefined> {
  for (const event of prefix) {
    const other = events.next();
    if (other.done || !repeats(event, other.value)) return event;
    yield;
  }
  return undefined;
}
