import { isObject, type JsonObject } from '../../../../shared/json.ts';
import type { BranchMark, Entry, Kept, Line, Start, Transcript } from '../../transcripts/transcript.ts';
import { asObjects, asText, asTime } from '../../transcripts/values.ts';
import { entriesIn, wordsOf } from './messages.ts';

interface Message {
  id: string;
  message: JsonObject;
  /** Where it first came, and where its latest version is. */
  first: Line;
  line: Line;
}

/** Snapshots and patches change what the model sees. What the person saw is in the lines of single messages. */
class Replay {
  readonly header: JsonObject;
  readonly shown: (Message | BranchMark)[] = [];
  snapshot: Message[] = [];
  unknownRecords = 0;
  /** How many items were shown at the latest rewind. */
  rewoundAt = 0;
  readonly #live = new Map<unknown, Message>();
  readonly #counts = new Map<string, number>();

  constructor(header: JsonObject) {
    this.header = header;
  }

  take(line: Line): void {
    const { record } = line;
    if (record.$rewindTo !== undefined) this.#rewind(record.$rewindTo);
    else if (isObject(record.$set) || record.sessionId !== undefined) {
      const given = isObject(record.$set) ? record.$set : record;
      this.header.summary = given.summary ?? this.header.summary;
      for (const key of ['startTime', 'kind']) this.header[key] ??= given[key];
      if (Array.isArray(given.messages))
        this.snapshot = asObjects(given.messages).map((message, index) => ({
          id: asText(message.id) || `@${index}`,
          message,
          first: line,
          line,
        }));
    } else if (typeof record.id === 'string' || /\.json$/.test(line.slot)) this.#takeMessage(line);
    else if (record.$patch === undefined) this.unknownRecords++;
  }

  #takeMessage(line: Line): void {
    const id = asText(line.record.id) || `@${line.index}`;
    const known = this.#live.get(id);
    if (known) return void Object.assign(known, { message: line.record, line });
    const count = this.#counts.get(id) ?? 0;
    const message = { id: count > 0 ? `${id}.${count}` : id, message: line.record, first: line, line };
    this.#counts.set(id, count + 1);
    this.#live.set(id, message);
    this.shown.push(message);
  }

  #rewind(id: unknown): void {
    // A snapshot gives old messages new ids. One of those stands for the last message that says the same.
    const renamed = this.snapshot.find(({ message }) => message.id === id)?.message;
    const order = [...this.#live];
    const target =
      this.#live.get(id) ?? order.findLast(([, { message }]) => renamed && wordsOf(message) === wordsOf(renamed))?.[1];
    if (target) {
      for (const [key] of order.slice(order.findIndex(([, one]) => one === target))) this.#live.delete(key);
      this.shown.splice(this.shown.indexOf(target), 0, { kind: 'branch', takenBack: true });
      this.shown.push({ kind: 'rejoin' });
    }
    this.rewoundAt = this.shown.length || -1;
  }
}

const timeOf = (item: Message | BranchMark | undefined): number =>
  (item && 'message' in item && asTime(item.message.timestamp)) || 0;

export function read({ parts, facts }: Kept, start?: Start): Transcript | undefined {
  const replay = new Replay({ ...start?.state });
  // Resuming a document writes lines beside it, which come after it by their name.
  for (const part of start ? [start.part] : parts) for (const line of part.lines(start?.index)) replay.take(line);
  const { header, rewoundAt } = replay;
  const shown = replay.shown.length > 0 ? replay.shown : replay.snapshot;
  // A message that is written again keeps its time, which is how one from before the start is known.
  const since = timeOf(shown[0]);
  if (start && (rewoundAt !== 0 || shown.some((item, index) => index > 0 && timeOf(item) <= since))) return undefined;
  const parentId = asText(facts.parentId);
  const by = parentId || header.kind === 'subagent' ? 'parent-agent' : 'user';
  const slot = parts.at(-1)?.slot;
  return {
    createdAt: asTime(header.startTime),
    title: asText(header.summary),
    cwd: asText(facts.cwd),
    parent: parentId ? { id: parentId, relation: 'subagent' } : undefined,
    slot,
    unknownRecords: () => replay.unknownRecords,
    *entries(): Generator<Entry> {
      const unanswered = new Set<string>();
      let last: JsonObject | undefined;
      for (const [index, item] of shown.entries()) {
        if ('kind' in item) {
          last = undefined;
          yield item;
          continue;
        }
        const { id, message, first, line } = item;
        const isMessage = message.type === 'user' || message.type === 'gemini';
        const mayStart =
          isMessage && shown === replay.shown && index >= rewoundAt && first.slot === slot && unanswered.size === 0;
        if (mayStart && !id.includes('.')) yield { kind: 'record', id, line: first, state: header };
        yield { kind: 'record', id, line };
        yield* entriesIn(message, by, unanswered);
        if (isMessage) last = message;
      }
      if (last?.type === 'gemini' && asObjects(last.toolCalls).length === 0 && wordsOf(last))
        yield { kind: 'end', time: undefined, reason: 'completed' };
    },
  };
}
