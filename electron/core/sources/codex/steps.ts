// The lines of a thread in the order in which they are shown. A revert or a fork starts a file that inherits from another.

import { isInt, type JsonObject } from '../../../../shared/json.ts';
import { laidOut, parentsFirst, type TreeNode } from '../../transcripts/branches.ts';
import type { BranchMark, Kept, Line, Part } from '../../transcripts/transcript.ts';
import { asObject, asText, asTime } from '../../transcripts/values.ts';
import { idsIn } from './codex-home.ts';
import { promptInEvent } from './items.ts';

/** A line of any era, in the envelope of the later ones. */
export interface Envelope {
  type: string;
  payload: JsonObject;
  time: number | undefined;
}

export interface Step extends Envelope {
  id: string;
  line: Line;
  /** It comes from another session. */
  inherited: boolean;
  /** A later reading may start here. */
  mayStart: boolean;
}

/** Lines of one file that no other file parts from. */
export interface Run extends TreeNode {
  part: Part;
  from: number;
  to: number;
}

export function envelopeOf(record: JsonObject): Envelope {
  const time = asTime(record.timestamp);
  if (record.payload) return { type: asText(record.type), payload: asObject(record.payload), time };
  const isItem = record.type !== undefined || record.role !== undefined;
  const type = asText(record.record_type) || (isItem ? 'response_item' : 'session_meta');
  return { type, payload: isItem ? { type: 'message', ...record } : record, time };
}

/** Lines have no ids, and a rewrite leaves their time and their kind. A prompt's event has changed its kind between eras. */
export function keyOf({ type, payload, time }: Envelope): string | undefined {
  if (time === undefined) return undefined;
  const isPrompt = type === 'event_msg' && promptInEvent(payload) !== undefined;
  return `${time.toString(36)}-${isPrompt ? 'prompt' : asText(payload.role) || asText(payload.type) || type}`;
}

export function metaOf(part: Part): JsonObject {
  const [first] = part.lines();
  const { type, payload } = envelopeOf(first?.record ?? { type: '' });
  return type === 'session_meta' ? payload : {};
}

/** How many of the base's records are inherited. Offsets no longer fit a file that has been rewritten. */
function inheritedCount(base: Part, { end_byte_offset: offset, end_ordinal_exclusive: ordinal }: JsonObject): number {
  let count = 0;
  let bytes = 0;
  while (isInt(offset) && bytes < offset && count < base.count) bytes += base.bytesAt(count++).length + 1;
  if (bytes === offset || !isInt(ordinal)) return count;
  return base.lines().find(({ record }) => isInt(record.ordinal, ordinal))?.index ?? base.count;
}

/** `current` is the file that the thread goes on in. What its other files hold beyond that one's history was reverted. */
export function runsOf({ parts, id }: Kept, current: Part): (Run | BranchMark)[] {
  const bases = new Map(
    parts.flatMap((part) => {
      const given = asObject(metaOf(part).history_base);
      const base = parts.find((other) => other !== part && idsIn(other.slot)?.rolloutId === given.thread_id);
      return base && asText(given.thread_id) ? [[part, { base, count: inheritedCount(base, given) }] as const] : [];
    }),
  );
  const runs = parts.flatMap((part) => {
    const cuts = [...bases.values()].flatMap(({ base, count }) => (base === part ? count : []));
    const isOwn = part === current || asText(metaOf(part).id || id) === id;
    const ends = [...new Set(isOwn ? [...cuts, part.count] : cuts)].sort((left, right) => left - right);
    const { base, count } = bases.get(part) ?? {};
    return ends.map((to, index): Run => {
      const from = ends[index - 1] ?? 0;
      const parent = index > 0 ? `${part.slot}#${from}` : base ? `${base.slot}#${count}` : 'none';
      return { id: `${part.slot}#${to}`, parent, time: 0, mayPart: true, part, from, to };
    });
  });
  return laidOut(parentsFirst(runs), { leaf: `${current.slot}#${current.count}`, isTakenBack: () => true });
}

/** With `isFromStart`, the runs are the whole thread. Each step's id is its key, counted where that repeats. */
export function* stepsOf(
  runs: (Run | BranchMark)[],
  sessionId: string,
  isFromStart: boolean,
): Generator<Step | BranchMark> {
  const counts = new Map<string, number>();
  let latest = 0;
  for (const run of runs) {
    if ('kind' in run) {
      yield run;
      continue;
    }
    const meta = isFromStart ? metaOf(run.part) : {};
    const id = asText(meta.id);
    const firstOwn = meta.subagent_history_start_ordinal;
    let isCopy = false;
    for (const line of run.part.lines(run.from, run.to)) {
      const envelope = envelopeOf(line.record);
      const { type, payload, time = 0 } = envelope;
      // An older fork copies its parent's lines. Ids begin with their time, so its own turns have later ones than itself.
      if (type === 'session_meta' && line.index > 0 && id !== '' && payload.id !== id) isCopy = true;
      if (isCopy && time > (asTime(meta.timestamp) ?? 0) + 2000) isCopy = false;
      if (payload.type === 'task_started' && asText(payload.turn_id) > id) isCopy = false;
      const isBeforeOwn = isInt(firstOwn) && isInt(line.record.ordinal) && line.record.ordinal < firstOwn;
      const inherited = (id !== '' && id !== sessionId) || isCopy || isBeforeOwn;
      const key = keyOf(envelope) ?? `@${line.index}`;
      const count = counts.get(key) ?? 0;
      counts.set(key, count + 1);
      const mayStart = time > latest && !inherited && run === runs.at(-1);
      latest = Math.max(latest, time);
      yield { type, payload, time: envelope.time, id: count > 0 ? `${key}.${count}` : key, line, inherited, mayStart };
    }
  }
}
