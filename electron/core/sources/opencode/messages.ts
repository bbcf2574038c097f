import { type JsonObject, pick } from '../../../../shared/json.ts';
import { withSpilled } from '../../transcripts/side-files.ts';
import type { Block, Entry, Kept, Line } from '../../transcripts/transcript.ts';
import { asJsonText, asObject, asObjects, asText, asTime, imageBlock, textBlocks } from '../../transcripts/values.ts';

const SPILLED = /Full output saved to: .*/;

/** A message of any era, in the shape of 1.x. */
export interface StoredMessage {
  id: string;
  info: JsonObject;
  parts: JsonObject[];
  line: Line;
  /** The record of each part that is one. */
  partLines: Map<JsonObject, Line>;
}

function fileBlock(file: JsonObject): Block {
  const name = asText(file.filename) || asText(file.name) || asText(file.mime) || 'file';
  return asText(file.mime).startsWith('image/')
    ? imageBlock(file.url ?? file.data ?? file.uri, name)
    : { type: 'file', name };
}

function* userEntries(
  { parts }: StoredMessage,
  by: 'user' | 'parent-agent',
  time: number | undefined,
): Generator<Entry> {
  const isAdded = ({ synthetic, ignored }: JsonObject): boolean => synthetic === true || ignored === true;
  const texts = parts.filter(({ type }) => type === 'text');
  const wordsOf = (some: JsonObject[]): Block[] => some.flatMap(({ text }) => textBlocks(asText(text)));
  const files = parts.filter(({ type }) => type === 'file').map(fileBlock);
  yield { kind: 'prompt', time, by, content: [...wordsOf(texts.filter((part) => !isAdded(part))), ...files] };
  yield { kind: 'context', time, label: 'context', content: wordsOf(texts.filter(isAdded)) };
}

function resultOf(id: string, state: JsonObject, time: number | undefined, original: Kept): Entry {
  const failed = state.status === 'error';
  const said = failed ? (pick(state, 'error', 'message') ?? state.error) : state.output;
  const content = [
    ...withSpilled(textBlocks(said === undefined ? '' : asJsonText(said)), original, 'tool-output', SPILLED),
    ...asObjects(state.content).flatMap((part) =>
      part.type === 'text' ? textBlocks(asText(part.text)) : fileBlock(part),
    ),
    ...asObjects(state.attachments).map(fileBlock),
  ];
  const subagent = asText(pick(state, 'metadata', 'sessionId') ?? pick(state, 'metadata', 'sessionID'));
  return { kind: 'result', time: asTime(pick(state, 'time', 'end')) ?? time, id, content, failed, subagent };
}

function* replyEntries(
  { id: messageId, info, parts, line, partLines }: StoredMessage,
  time: number | undefined,
  original: Kept,
): Generator<Entry> {
  const model = asText(info.modelID) || asText(pick(info, 'model', 'id'));
  const results: Entry[] = [];
  for (const [index, part] of parts.entries()) {
    const state = asObject(part.state);
    const mark = {
      kind: 'record',
      id: `${messageId}.${asText(partLines.get(part)?.record.id) || index}`,
      line: partLines.get(part) ?? line,
    } as const;
    yield mark;
    if (part.type === 'text' && (info.summary === true || part.synthetic === true || part.ignored === true))
      yield {
        kind: 'context',
        time,
        label: info.summary === true ? 'summary' : 'context',
        content: textBlocks(asText(part.text)),
      };
    else if (part.type === 'text' || (part.type === 'reasoning' && info.summary !== true))
      yield { kind: part.type, time, model, text: asText(part.text) };
    if (part.type !== 'tool') continue;
    const id = asText(part.callID) || asText(part.id) || `${messageId}-${index}`;
    yield {
      kind: 'call',
      time,
      model,
      id,
      name: asText(part.tool) || asText(part.name),
      arguments: asJsonText(state.input),
    };
    if (state.status === 'completed' || state.status === 'error')
      results.push(mark, resultOf(id, state, time, original));
  }
  yield* results;
  const ended = asTime(pick(info, 'time', 'completed'));
  const error = asObject(info.error);
  if (info.error) {
    const reason = /abort/i.test(asText(error.name) + asText(error.type)) ? 'aborted' : 'error';
    yield { kind: 'end', time: ended, reason, message: asText(pick(error, 'data', 'message') ?? error.message) };
  } else if (info.finish && !/^(tool-calls|unknown)$/.test(asText(info.finish)))
    yield { kind: 'end', time: ended, reason: 'completed' };
}

export function* entriesIn(message: StoredMessage, by: 'user' | 'parent-agent', original: Kept): Generator<Entry> {
  const { id, info, line, partLines } = message;
  const time = asTime(pick(info, 'time', 'created'));
  yield { kind: 'record', id, line, more: [...partLines.values()] };
  if (info.role === 'user') yield* userEntries(message, by, time);
  else if (info.role === 'assistant') yield* replyEntries(message, time, original);
  else if (info.role === 'shell') {
    yield { kind: 'command', time, text: `!${asText(info.command)}` };
    const output = asText(pick(info, 'output', 'output') ?? info.output);
    yield { kind: 'context', time, label: 'command-output', content: textBlocks(output) };
  } else {
    const label = info.role === 'compaction' ? 'summary' : 'context';
    yield { kind: 'context', time, label, content: textBlocks(asText(info.summary) || asText(info.text)) };
  }
}
