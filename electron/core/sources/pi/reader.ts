import type { JsonObject } from '../../../../shared/json.ts';
import { JsonLines } from '../../transcripts/json-lines.ts';
import type { Block, Entry, Transcript, TranscriptFile } from '../../transcripts/transcript.ts';
import {
  asJsonText,
  asObject,
  asObjects,
  asText,
  asTime,
  branchTo,
  imageBlock,
  textBlocks,
} from '../../transcripts/values.ts';

const BOOKKEEPING = /^(session|session_info|model_change|thinking_level_change|label|custom)$/;
const ENDINGS: Record<string, 'completed' | 'aborted' | 'error'> = {
  stop: 'completed',
  length: 'completed',
  aborted: 'aborted',
  error: 'error',
};

/** What a later reading needs of the lines before its cursor. */
type State = { id: string; leaf: string };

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

/** The live branch runs back from the last entry. The first version has no ids, and no branches. */
function survey(lines: JsonLines, earlierLeaf: string) {
  const found = { header: {} as JsonObject, title: '', revisedAt: 0, leaf: earlierLeaf, isLinear: true };
  const parents = new Map<string, string>();
  for (const { record } of lines) {
    found.revisedAt = Math.max(found.revisedAt, asTime(record.timestamp) ?? 0);
    if (record.type === 'session_info') found.title = asText(record.name);
    if (record.type === 'session') found.header = found.header.id ? found.header : record;
    if (record.type === 'session' || !asText(record.id)) continue;
    // The parent of an entry after a bad line is lost, so the entry before stands in for it.
    const isLost =
      lines.damage.badLines + lines.damage.longLines > 0 && record.parentId && !parents.has(asText(record.parentId));
    const parent = isLost && !earlierLeaf ? found.leaf : asText(record.parentId);
    found.isLinear &&= parent === found.leaf;
    found.leaf = asText(record.id);
    parents.set(found.leaf, parent);
  }
  return { ...found, live: new Set(branchTo(found.leaf, (id) => parents.get(id))) };
}

export function* readPi({ path, cursor }: TranscriptFile): Generator<Transcript> {
  using lines = new JsonLines(path);
  let earlier = lines.skipTo(cursor) ? (cursor?.state as State) : undefined;
  let found = survey(lines, earlier?.leaf ?? '');
  if (earlier && !found.isLinear) {
    lines.skipTo(undefined);
    [earlier, found] = [undefined, survey(lines, '')];
  }
  const { header, title, revisedAt, leaf, live } = found;
  const id = earlier?.id ?? asText(header.id);
  if (!id) return;
  const createdAt = asTime(header.timestamp);
  // A fork names its parent's file, whose name ends in the id.
  const parentId = /_([^_\\/]+)\.jsonl$/.exec(asText(header.parentSession ?? header.branchedFrom).slice(-300))?.[1];
  yield {
    id,
    isContinuation: earlier !== undefined,
    createdAt,
    revisedAt,
    title,
    cwd: asText(header.cwd),
    parent: parentId ? { id: parentId, relation: 'fork' } : undefined,
    damage: lines.damage,
    cursor: () => lines.cursor({ id, leaf } satisfies State),
    *entries() {
      for (const { record } of lines) {
        if (asText(record.id) && !live.has(asText(record.id))) continue;
        const entries = entriesIn(record);
        if (!entries) lines.damage.unknownRecords++;
        for (const entry of entries ?? [])
          yield parentId && (entry.time ?? 0) < (createdAt ?? 0) ? { ...entry, inherited: true } : entry;
      }
    },
  };
}
