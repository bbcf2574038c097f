import { jsonEqual, pick } from '../../../shared/json.ts';
import { textOf } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { LEFT_OUT } from '../../../shared/session/revisions.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { DERIVED_ID } from '../persistence/legacy-projection.ts';
import { ProjectedReading } from '../persistence/log-reading.ts';
import { firstDifference, sameHeader } from '../persistence/prefix-comparison.ts';
import type { SourceLog } from './source.ts';
import { landmarkIn, SourceTail, type TailCounts } from './source-tail.ts';

export type Stretches = [from: number, to: number][];

/** A session that may be an earlier import of the source. */
export interface Copy {
  id: string;
  generation: number;
  /** The stretches of its events that came from the source. */
  taken: Stretches;
  sourceTail: TailCounts;
}

/** The source has everything that was taken from it, and goes on at `sourceFrom`. */
export interface Continuation {
  sourceFrom: number;
  /** The stored events before this one count as the source's. */
  storedFrom: number;
  /** Found by the prefix comparison, and not by message ids. */
  exact: boolean;
  /** Where each earlier event of the source is stored. */
  find(sourceSeq: number): number | undefined;
}

export type Verdict = 'unchanged' | 'differs' | Continuation;

/** Under the copy's id, since the ids of old messages are derived from it. */
function* projected(source: SourceLog, id: string): Generator<SessionEvent> {
  const reading = new ProjectedReading({ ...source.header, id });
  for (const event of source.events()) yield reading.accept(event);
  reading.finish();
}

/** An export of Dogear's leaves out removed text, and gives each note as it now reads. It is still the same log. */
function isRepeatedBy(exported: SessionEvent, stored: SessionEvent): boolean {
  if (jsonEqual(exported, stored)) return true;
  if (exported.type === LEFT_OUT) return exported.time === stored.time;
  const mayDiffer = exported.type === 'agent/inbox/spliced' || pick(exported.data, 'source', 'note') === true;
  const withoutText = (event: SessionEvent): unknown =>
    JSON.parse(JSON.stringify(event, (key, value) => (key === 'content' ? undefined : value)));
  return mayDiffer && jsonEqual(withoutText(exported), withoutText(stored));
}

/** How many leading events the two share, or 'unchanged' if that is all of the source. */
function* sharedPrefix(
  logs: PersistenceCoordinator,
  source: SourceLog,
  id: string,
): Generator<undefined, number | 'unchanged'> {
  const stored = logs.eventsFrom(id, 0);
  const differing = yield* firstDifference(projected(source, id), stored, isRepeatedBy);
  if (differing) return differing.seq;
  // A copy that is damaged further on cannot stand in for the source.
  for (const _ of stored) yield;
  return 'unchanged';
}

/** An id that is derived from a message's position changes when the message is stored further on. Its time does not. */
function nameOf({ id }: Message, { time }: SessionEvent): string {
  return id.startsWith(DERIVED_ID) ? `${DERIVED_ID} ${time}` : id;
}

function identity(event: SessionEvent): string | undefined {
  const message = landmarkIn(event);
  return message && `${nameOf(message, event)} ${textOf(message.content).length}`;
}

/** Events that dsh may add or drop when it upgrades a log. */
function mayDifferAfterUpgrade({ type, ignorable }: SessionEvent): boolean {
  return ignorable === true || type === 'assistant/chunk' || type === 'session/end-seed';
}

/** An upgrade or a graft renumbers events and may add some, but keeps each message's id and text. */
function* byMessages(
  logs: PersistenceCoordinator,
  source: SourceLog,
  { id, generation, taken, sourceTail }: Copy,
): Generator<undefined, Verdict> {
  const messages: { key: string; seq: number }[] = [];
  const storedSeqs = new Map<string, number>();
  for (const event of logs.eventsFrom(id, 0)) {
    const message = messageIn(event);
    if (message) storedSeqs.set(nameOf(message, event), event.seq);
    const key = identity(event);
    if (key && taken.some(([from, to]) => event.seq >= from && event.seq < to)) messages.push({ key, seq: event.seq });
    yield;
  }

  const upgraded = generation !== source.generation;
  const tail = new SourceTail(sourceTail);
  const seqs = new Map<number, number | undefined>();
  let matched = 0;
  for (const event of projected(source, id)) {
    const key = identity(event);
    if (matched < messages.length) {
      if (key && key !== messages[matched++]?.key) return 'differs';
    } else if (key || !(tail.tickOff(event) || (upgraded && mayDifferAfterUpgrade(event)))) {
      if (!upgraded && tail.counts.length > 0) return 'differs';
      return { sourceFrom: event.seq, storedFrom: taken.at(-1)?.[1] ?? 0, exact: false, find: (seq) => seqs.get(seq) };
    }
    const message = messageIn(event);
    if (message) seqs.set(event.seq, key ? messages[matched - 1]?.seq : storedSeqs.get(nameOf(message, event)));
    yield;
  }
  return 'unchanged';
}

/** Compares the source with what was taken from it. It yields after each event, so that its caller can report and stop. */
export function* compare(logs: PersistenceCoordinator, source: SourceLog, copy: Copy): Generator<undefined, Verdict> {
  const { id, taken } = copy;
  const { header } = logs.extent(id);
  const upgraded = copy.generation !== source.generation;
  if (upgraded ? header.createdAt !== source.header.createdAt : !sameHeader(header, { ...source.header, id }))
    return 'differs';
  const shared = yield* sharedPrefix(logs, source, id);
  if (shared === 'unchanged') return shared;
  if (shared >= (taken.at(-1)?.[1] ?? 0))
    return { sourceFrom: shared, storedFrom: shared, exact: true, find: (seq) => seq };
  return upgraded || taken.length > 1 ? yield* byMessages(logs, source, copy) : 'differs';
}

/** A person going on with the conversation. Notes, renames, deliveries and scheduled runs are not that. */
export function isTypedPrompt({ type, data, surfaceOp }: SessionEvent): boolean {
  const isTyped = type === 'user/message' && surfaceOp === 'append' && pick(data, 'source', 'kind') === 'user';
  return isTyped && pick(data, 'source', 'note') !== true;
}

export function* hasTypedPromptFrom(source: SourceLog, from: number): Generator<undefined, boolean> {
  for (const event of projected(source, source.header.id)) {
    if (event.seq >= from && isTypedPrompt(event)) return true;
    yield;
  }
  return false;
}
