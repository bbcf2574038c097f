import { type JsonObject, pick } from '../../../../shared/json.ts';
import type { Block, Entry } from '../../transcripts/transcript.ts';
import { asJsonText, asObject, asObjects, asText, asTime, imageBlock, textBlocks } from '../../transcripts/values.ts';

const STREAMS_FOR_AT_MOST = 30 * 60_000;

/** A message of any era, in the shape of 1.x. */
export interface StoredMessage {
  id: string;
  info: JsonObject;
  parts: JsonObject[];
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

function resultOf(id: string, state: JsonObject, time: number | undefined): Entry {
  const failed = state.status === 'error';
  const said = failed ? (pick(state, 'error', 'message') ?? state.error) : state.output;
  const content = [
    ...textBlocks(said === undefined ? '' : asJsonText(said)),
    ...asObjects(state.content).flatMap((part) =>
      part.type === 'text' ? textBlocks(asText(part.text)) : fileBlock(part),
    ),
    ...asObjects(state.attachments).map(fileBlock),
  ];
  const subagent = asText(pick(state, 'metadata', 'sessionId') ?? pick(state, 'metadata', 'sessionID'));
  return { kind: 'result', time: asTime(pick(state, 'time', 'end')) ?? time, id, content, failed, subagent };
}

function* replyEntries(
  { id: messageId, info, parts }: StoredMessage,
  time: number | undefined,
  isStreaming: boolean,
): Generator<Entry> {
  const model = asText(info.modelID) || asText(pick(info, 'model', 'id'));
  const results: Entry[] = [];
  for (const [index, part] of parts.entries()) {
    const state = asObject(part.state);
    const isUnfinished =
      part.type === 'tool'
        ? /^(pending|streaming)$/.test(asText(state.status))
        : index === parts.length - 1 && !pick(part, 'time', 'end') && !pick(part, 'time', 'completed');
    // Rows change in place as they stream, and what is stored here never changes.
    if (isStreaming && isUnfinished) break;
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
    if (state.status === 'completed' || state.status === 'error') results.push(resultOf(id, state, time));
  }
  yield* results;
  const ended = asTime(pick(info, 'time', 'completed'));
  const error = asObject(info.error);
  if (info.error) {
    const reason = /abort/i.test(asText(error.name) + asText(error.type)) ? 'aborted' : 'error';
    yield { kind: 'end', time: ended, reason, message: asText(pick(error, 'data', 'message') ?? error.message) };
  } else if (info.finish && !/^(tool-calls|unknown)$/.test(asText(info.finish)) && !isStreaming)
    yield { kind: 'end', time: ended, reason: 'completed' };
}

/** Undo only marks a message. It and all after it are gone from the conversation. */
export function* entriesOf(
  all: Iterable<StoredMessage>,
  revertedAt: string,
  by: 'user' | 'parent-agent',
): Generator<Entry> {
  for (const message of all) {
    if (message.id === revertedAt) return;
    const { info } = message;
    const time = asTime(pick(info, 'time', 'created'));
    const isStreaming = !pick(info, 'time', 'completed') && Date.now() - (time ?? 0) < STREAMS_FOR_AT_MOST;
    if (info.role === 'user') yield* userEntries(message, by, time);
    else if (info.role === 'assistant') yield* replyEntries(message, time, isStreaming);
    else if (info.role === 'shell') {
      yield { kind: 'command', time, text: `!${asText(info.command)}` };
      yield {
        kind: 'context',
        time,
        label: 'command-output',
        content: textBlocks(asText(pick(info, 'output', 'output') ?? info.output)),
      };
    } else {
      const label = info.role === 'compaction' ? 'summary' : 'context';
      yield { kind: 'context', time, label, content: textBlocks(asText(info.summary) || asText(info.text)) };
    }
  }
}
