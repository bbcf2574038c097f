import { hasExactly, isInt, isObject, type JsonObject } from '../../../shared/json.ts';
import type { SessionEvent } from '../../../shared/session/events.ts';

interface RowKind {
  rowType: string;
  chunkType: string;
  /** The row's list of fragments, and the chunk's key for one of them. */
  listKey: 'texts' | 'args';
  fragmentKey: 'text' | 'argumentsDelta';
}

const ROW_KINDS: RowKind[] = [
  { rowType: 'text-chunks', chunkType: 'text-delta', listKey: 'texts', fragmentKey: 'text' },
  { rowType: 'reasoning-chunks', chunkType: 'reasoning-delta', listKey: 'texts', fragmentKey: 'text' },
  { rowType: 'tool-call-chunks', chunkType: 'tool-call-delta', listKey: 'args', fragmentKey: 'argumentsDelta' },
];
const KIND_OF_ROW = new Map<unknown, RowKind>(ROW_KINDS.map((kind) => [kind.rowType, kind]));
const KIND_OF_CHUNK = new Map<unknown, RowKind>(ROW_KINDS.map((kind) => [kind.chunkType, kind]));
const SHORTEST_RUN = 3;

export function isPackedRow(record: { type?: unknown }): boolean {
  return KIND_OF_ROW.has(record.type);
}

/** Whether `holder` has exactly these keys, plus a valid call id and name if it is part of a tool call. */
function hasShape(holder: JsonObject, kind: RowKind, keys: string[]): boolean {
  if (kind.listKey === 'texts') return hasExactly(holder, keys);
  return (
    hasExactly(holder, [...keys, 'id'], ['name']) &&
    typeof holder.id === 'string' &&
    (holder.name === undefined || typeof holder.name === 'string')
  );
}

function callFields({ id, name }: JsonObject): JsonObject {
  return { ...(id !== undefined && { id }), ...(name !== undefined && { name }) };
}

/** The chunk events that a row stands for, or nothing if the row is invalid. */
export function unpackRow(row: JsonObject): SessionEvent[] | undefined {
  const kind = KIND_OF_ROW.get(row.type);
  const { seq0, time0, data } = row;
  if (!kind || !hasExactly(row, ['type', 'seq0', 'time0', 'data']) || !isInt(seq0, 0) || !isInt(time0))
    return undefined;
  if (!isObject(data) || !hasShape(data, kind, ['turn', 'step', 'index', 'dt', kind.listKey])) return undefined;
  const { turn, step, index, dt, [kind.listKey]: fragments } = data;
  if (typeof turn !== 'number' || typeof step !== 'number' || typeof index !== 'number') return undefined;
  if (!Array.isArray(fragments) || !Array.isArray(dt) || dt.length !== fragments.length - 1) return undefined;

  const call = callFields(data);
  const type = kind.chunkType;
  const events: SessionEvent[] = [];
  let time = time0;
  for (let member = 0; member < fragments.length; member++) {
    const text: unknown = fragments[member];
    const gap: unknown = member === 0 ? 0 : dt[member - 1];
    if (typeof text !== 'string' || !isInt(gap) || !isInt(time + gap) || !isInt(seq0 + member)) return undefined;
    time += gap;
    const chunk = kind.listKey === 'texts' ? { type, index, text } : { type, index, ...call, argumentsDelta: text };
    events.push({ type: 'assistant/chunk', seq: seq0 + member, time, data: { turn, step, chunk } });
  }
  return events;
}

interface Delta {
  event: SessionEvent;
  kind: RowKind;
  data: JsonObject;
  chunk: JsonObject;
}

function asDelta(event: SessionEvent): Delta | undefined {
  const { data } = event;
  if (event.type !== 'assistant/chunk' || Object.keys(event).length !== 4 || !isInt(event.time)) return undefined;
  if (!isObject(data) || !hasExactly(data, ['turn', 'step', 'chunk']) || !isObject(data.chunk)) return undefined;
  const { chunk } = data;
  const kind = KIND_OF_CHUNK.get(chunk.type);
  if (!kind || !hasShape(chunk, kind, ['type', 'index', kind.fragmentKey])) return undefined;
  const fits =
    [data.turn, data.step, chunk.index].every(Number.isFinite) && typeof chunk[kind.fragmentKey] === 'string';
  return fits ? { event, kind, data, chunk } : undefined;
}

function continues(previous: Delta, next: Delta): boolean {
  return (
    previous.kind === next.kind &&
    next.event.seq === previous.event.seq + 1 &&
    isInt(next.event.time - previous.event.time) &&
    ['turn', 'step'].every((key) => previous.data[key] === next.data[key]) &&
    ['index', 'id', 'name'].every((key) => previous.chunk[key] === next.chunk[key])
  );
}

function packRun(run: Delta[]): object[] {
  const [first] = run;
  if (!first || run.length < SHORTEST_RUN) return run.map((delta) => delta.event);
  const { kind, event, data, chunk } = first;
  const packed = {
    turn: data.turn,
    step: data.step,
    index: chunk.index,
    ...callFields(chunk),
    dt: run.slice(1).map((delta, before) => delta.event.time - (run[before] as Delta).event.time),
    [kind.listKey]: run.map((delta) => delta.chunk[kind.fragmentKey]),
  };
  return [{ type: kind.rowType, seq0: event.seq, time0: event.time, data: packed }];
}

/** The records to store for these events: runs of stream deltas become rows, and the rest stay as they are. */
export function packEvents(events: SessionEvent[]): object[] {
  const records: object[] = [];
  let run: Delta[] = [];
  for (const event of events) {
    const delta = asDelta(event);
    const previous = run.at(-1);
    if (previous && !(delta && continues(previous, delta))) {
      records.push(...packRun(run));
      run = [];
    }
    if (delta) run.push(delta);
    else records.push(event);
  }
  return [...records, ...packRun(run)];
}
