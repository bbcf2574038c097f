import type { JsonObject } from '../../../../shared/json.ts';
import { laidOut, startsIn, type TreeNode } from '../../transcripts/branches.ts';
import type { Format } from '../../transcripts/format.ts';
import { firstRecordOf } from '../../transcripts/json-lines.ts';
import type { Block, Entry, Kept, Line, Part, Start, Transcript } from '../../transcripts/transcript.ts';
import { asJsonText, asObject, asObjects, asText, asTime, imageBlock, textBlocks } from '../../transcripts/values.ts';

const BOOKKEEPING = /^(session|session_info|model_change|thinking_level_change|label|custom)$/;
const ENDINGS: Record<string, 'completed' | 'aborted' | 'error'> = {
  stop: 'completed',
  length: 'completed',
  aborted: 'aborted',
  error: 'error',
};

function contentOf(content: unknown): Block[] {
  if (typeof content === 'string') return textBlocks(content);
  return asObjects(content).flatMap((block) =>
    block.type === 'image' ? imageBlock(block.data) : textBlocks(asText(block.text)),
  );
}

/** A skill's command is stored as the skill's whole text, and then whatever was typed after it. */
function* promptEntries(content: Block[], time: number | undefined): Generator<Entry> {
  const [first, ...rest] = content;
  const text = first?.type === 'text' ? first.text.trim() : '';
  const name = /^<skill name="([^"]*)"/.exec(text)?.[1];
  const end = name === undefined ? -1 : text.indexOf('</skill>');
  if (end < 0) return yield { kind: 'prompt', time, by: 'user', content };
  const typed = [...textBlocks(text.slice(end + '</skill>'.length).trim()), ...rest];
  if (typed.length === 0) yield { kind: 'command', time, text: `/skill:${name}` };
  yield { kind: 'context', time, label: 'instructions', content: textBlocks(text.slice(text.indexOf('>') + 1, end)) };
  yield { kind: 'prompt', time, by: 'user', content: typed };
}

function* messageEntries(message: JsonObject, time: number | undefined): Generator<Entry> {
  const { role, content } = message;
  const model = asText(message.model);
  if (role === 'user') yield* promptEntries(contentOf(content), time);
  else if (role === 'toolResult')
    yield {
      kind: 'result',
      time,
      id: asText(message.toolCallId),
      content: contentOf(content),
      failed: message.isError === true,
    };
  else if (role === 'bashExecution') {
    yield { kind: 'command', time, text: `!${asText(message.command)}` };
    yield { kind: 'context', time, label: 'command-output', content: textBlocks(asText(message.output)) };
  } else if (role !== 'assistant') yield { kind: 'context', time, label: 'context', content: contentOf(content) };
  else {
    for (const block of typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content)) {
      if (block.type === 'text') yield { kind: 'text', time, model, text: asText(block.text) };
      if (block.type === 'thinking') yield { kind: 'reasoning', time, model, text: asText(block.thinking) };
      if (block.type === 'toolCall')
        yield {
          kind: 'call',
          time,
          model,
          id: asText(block.id),
          name: asText(block.name),
          arguments: asJsonText(block.arguments),
        };
    }
    const stop = asText(message.stopReason);
    const reason = Object.hasOwn(ENDINGS, stop) && ENDINGS[stop];
    if (reason) yield { kind: 'end', time, reason, message: asText(message.errorMessage) };
  }
}

function entriesIn(record: JsonObject): Iterable<Entry> | undefined {
  const { type } = record;
  const time = asTime(record.timestamp);
  if (type === 'message') return messageEntries(asObject(record.message), time);
  if (type === 'custom_message')
    return [{ kind: 'context', time, label: 'context', content: contentOf(record.content) }];
  if (type === 'compaction' || type === 'branch_summary')
    return [{ kind: 'context', time, label: 'summary', content: textBlocks(asText(record.summary)) }];
  return BOOKKEEPING.test(asText(type)) ? [] : undefined;
}

const ID_IN_NAME = /_([^_\\/]+)\.jsonl$/;

/** The main line runs back from the last entry. The first version has no ids, and no branches. */
function read({ parts }: Kept, start?: Start): Transcript | undefined {
  const part = start?.part ?? (parts[0] as Part);
  const found = { header: undefined as JsonObject | undefined, title: asText(start?.state.title), unknown: 0 };
  const nodes: (TreeNode & { index: number; name: string })[] = [];
  const counts = new Map<string, number>();
  for (const { record, index } of part.lines(start?.index)) {
    if (record.type === 'session_info') found.title = asText(record.name);
    if (record.type === 'session') found.header ??= record;
    if (record.type === 'session') continue;
    const id = asText(record.id);
    const time = asTime(record.timestamp) ?? 0;
    const parent = id ? asText(record.parentId) : (nodes.at(-1)?.id ?? '');
    if (start && nodes.length > 0 && (!id || parent !== nodes.at(-1)?.id)) return undefined;
    // pi gives ids to an old file's entries when it opens it, so a message is named by its time.
    const count = counts.set(`${time}`, (counts.get(`${time}`) ?? 0) + 1).get(`${time}`) as number;
    nodes.push({ id: id || `@${index}`, parent, time, mayPart: id !== '', index, name: `${time}.${count}` });
  }
  const line = laidOut(nodes, { leaf: nodes.at(-1)?.id });
  const starts = startsIn(line, ({ index }) => index);
  const { header = {}, title } = found;
  const createdAt = asTime(header.timestamp);
  // A fork names its parent's file, whose name ends in the id.
  const parentId = ID_IN_NAME.exec(asText(header.parentSession ?? header.branchedFrom).slice(-300))?.[1];
  if (start && nodes.some(({ time }) => time < (nodes[0]?.time ?? 0))) return undefined;
  return {
    createdAt,
    title,
    cwd: asText(header.cwd),
    parent: parentId ? { id: parentId, relation: 'fork' } : undefined,
    unknownRecords: () => found.unknown,
    *entries() {
      found.unknown = 0;
      let newest = 0;
      for (const node of line) {
        if ('kind' in node) {
          yield node;
          continue;
        }
        const at = part.at(node.index) as Line;
        const mayStart = starts.has(node) && node.mayPart && node.time > newest;
        newest = Math.max(newest, node.time);
        yield { kind: 'record', id: node.name, line: at, state: mayStart ? { title } : undefined };
        const entries = entriesIn(at.record);
        if (!entries) found.unknown++;
        for (const entry of entries ?? [])
          yield parentId && node.time < (createdAt ?? 0) ? ({ ...entry, inherited: true } as Entry) : entry;
      }
    },
  };
}

export const piFormat: Format = {
  *find({ path, name, knownId }) {
    const header = firstRecordOf(path);
    const id = header.type === 'session' ? asText(header.id) : knownId;
    if (id) yield { id, gather: (original) => original.takeLines({ slot: 'session', name, path }) };
  },
  keyOf: ({ type, id }) => (asText(id) ? `${type === 'session'} ${id}` : undefined),
  timeOf: ({ timestamp }) => asTime(timestamp),
  read,
};
