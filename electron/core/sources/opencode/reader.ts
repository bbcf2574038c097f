import { type JsonObject, pick } from '../../../../shared/json.ts';
import type { Entry, Kept, Line, Part, Transcript } from '../../transcripts/transcript.ts';
import { asObject, asObjects, asText, asTime } from '../../transcripts/values.ts';
import { entriesIn, type StoredMessage } from './messages.ts';
import { jsonIn, undoneIn } from './records.ts';

const byId = (left: { id: unknown }, right: { id: unknown }): number => (asText(left.id) < asText(right.id) ? -1 : 1);

function contentOf({ record: { row, file } }: Line): JsonObject {
  return file ? asObject(row) : jsonIn(asObject(row).data);
}

function firstMessages(tables: Map<unknown, Line[]>): StoredMessage[] {
  const parts = Map.groupBy(
    tables.get('part') ?? [],
    ({ record }) => record.parent ?? pick(record, 'row', 'message_id'),
  );
  const messages = (tables.get('message') ?? []).map((line) => {
    const own = (parts.get(line.record.id) ?? []).sort((left, right) =>
      byId({ id: left.record.id }, { id: right.record.id }),
    );
    const partLines = new Map(own.map((part) => [contentOf(part), part]));
    const info = contentOf(line);
    const time = asTime(pick(line.record, 'row', 'time_created') ?? pick(info, 'time', 'created')) ?? 0;
    return { id: asText(line.record.id), info, parts: [...partLines.keys()], line, partLines, time };
  });
  return messages.sort((left, right) => left.time - right.time || byId(left, right));
}

/** Numbers are used again after an undo, so time comes first for those that are gone. */
function secondMessages(lines: Line[]): StoredMessage[] {
  const numberOf = (line: Line, column: string): number => Number(pick(line.record, 'row', column)) || 0;
  const isInTime = new Set(lines.map((line) => numberOf(line, 'seq'))).size < lines.length;
  const order = (left: Line, right: Line, column: string): number => numberOf(left, column) - numberOf(right, column);
  return lines
    .toSorted((left, right) => (isInTime && order(left, right, 'time_created')) || order(left, right, 'seq'))
    .map((line) => {
      const info = contentOf(line);
      const role = pick(line.record, 'row', 'type');
      const typed = [
        { type: 'text', text: info.text },
        ...asObjects(info.files).map((file) => ({ ...file, type: 'file' })),
      ];
      const parts = role === 'user' ? typed : asObjects(info.content);
      return { id: asText(line.record.id), info: { ...info, role }, parts, line, partLines: new Map() };
    });
}

function tablesOf(part: Part): Map<unknown, Line[]> {
  return Map.groupBy(part.lines(), ({ record }) => record.table);
}

/** Each store that had the session is a part. The newest has the last word, and the older ones add what it lacks. */
export function read(original: Kept): Transcript | undefined {
  const stores = original.parts.map(tablesOf);
  const newest = stores.at(-1) as Map<unknown, Line[]>;
  const row = asObject((newest.get('session_v2') ?? newest.get('session'))?.[0]?.record.row);
  const timeOf = (name: string): unknown => row[`time_${name}`] ?? pick(row, 'time', name);
  const [own = [], ...older] = stores
    .map((tables) =>
      tables.has('session_v2') ? secondMessages(tables.get('session_message') ?? []) : firstMessages(tables),
    )
    .reverse();
  const createdAt = ({ info }: StoredMessage): number => asTime(pick(info, 'time', 'created')) ?? 0;
  const ids = new Set(own.map(({ id }) => id));
  const earlier = older
    .flat()
    .filter((one) => (!own[0] || createdAt(one) < createdAt(own[0])) && !ids.has(one.id) && ids.add(one.id));
  const messages = [...earlier, ...own];

  const present = new Set<unknown>(newest.get('present')?.[0]?.record.ids as unknown[] | undefined);
  const undone = new Set(newest.get('undone')?.map(({ record }) => record.id));
  const parentId = asText(row.parent_id ?? row.parentID);
  const forkedFrom = asText(row.fork_session_id);
  return {
    createdAt: asTime(timeOf('created')),
    title: asText(row.title),
    cwd: asText(row.directory ?? messages.map(({ info }) => pick(info, 'path', 'cwd')).find(Boolean)),
    parent: parentId
      ? { id: parentId, relation: 'subagent' }
      : forkedFrom
        ? { id: forkedFrom, relation: 'fork' }
        : undefined,
    archived: Boolean(timeOf('archived')),
    *entries(): Generator<Entry> {
      const first = messages.findIndex(({ id }) => present.has(id));
      const last = messages.findLastIndex(({ id }) => present.has(id));
      let isGone = false;
      let isUndone = false;
      for (const [index, message] of messages.entries()) {
        const { id } = message;
        // What the store has lost from its start or its end stays on the main line. From between, it was replaced.
        const wasReplaced: boolean = !present.has(id) && (isGone || undone.has(id) || (index > first && index < last));
        if (wasReplaced !== isGone)
          yield wasReplaced ? { kind: 'branch', takenBack: undone.has(id) } : { kind: 'rejoin' };
        isGone = wasReplaced;
        if (id === undoneIn(row) && !isGone) {
          isUndone = true;
          yield { kind: 'branch', takenBack: true };
        }
        yield* entriesIn(message, parentId ? 'parent-agent' : 'user', original);
      }
      for (const isOpen of [isGone, isUndone]) if (isOpen) yield { kind: 'rejoin' };
    },
  };
}
