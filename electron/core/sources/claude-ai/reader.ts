import type { JsonObject } from '../../../../shared/json.ts';
import { readExport } from '../../transcripts/export-archive.ts';
import type { Block, Entry, Read, Transcript, TranscriptFile } from '../../transcripts/transcript.ts';
import { asJsonText, asObjects, asText, asTime, branchTo, textBlocks } from '../../transcripts/values.ts';

/** Later exports have blocks, and repeat their words as one text. */
function blocksOf(message: JsonObject): JsonObject[] {
  const blocks = asObjects(message.content);
  return blocks.length > 0 ? blocks : [{ type: 'text', text: message.text }];
}

function* promptEntries(message: JsonObject, time: number | undefined): Generator<Entry> {
  const blocks = blocksOf(message);
  const attachments = asObjects(message.attachments);
  const names = new Set(
    [...attachments, ...asObjects(message.files)].map(({ file_name }) => asText(file_name) || 'file'),
  );
  const typed = blocks.flatMap(({ type, text }) =>
    type === 'text' || type === 'voice_note' ? textBlocks(asText(text)) : [],
  );
  yield {
    kind: 'prompt',
    time,
    by: 'user',
    content: [...typed, ...[...names].map((name): Block => ({ type: 'file', name }))],
  };
  for (const { extracted_content } of attachments)
    yield { kind: 'context', time, label: 'attachment', content: textBlocks(asText(extracted_content)) };
  for (const { type, prompt } of blocks)
    if (type === 'injected_prompt_block')
      yield { kind: 'context', time, label: 'context', content: textBlocks(asText(prompt)) };
}

function* replyEntries(message: JsonObject, time: number | undefined): Generator<Entry> {
  const model = 'claude';
  let callId = '';
  for (const [index, block] of blocksOf(message).entries()) {
    if (block.type === 'text') yield { kind: 'text', time, model, text: asText(block.text) };
    if (block.type === 'thinking') yield { kind: 'reasoning', time, model, text: asText(block.thinking) };
    if (block.type === 'tool_use') {
      callId = asText(block.id) || `${asText(message.uuid)}-${index}`;
      yield { kind: 'call', time, model, id: callId, name: asText(block.name), arguments: asJsonText(block.input) };
    }
    if (block.type !== 'tool_result') continue;
    const texts =
      typeof block.content === 'string'
        ? [block.content]
        : asObjects(block.content).map(({ text, title, url }) => asText(text) || `${asText(title)} ${asText(url)}`);
    yield {
      kind: 'result',
      time,
      id: asText(block.tool_use_id) || callId,
      content: texts.flatMap(textBlocks),
      failed: block.is_error === true,
    };
  }
}

/** The list can be out of order, and a prompt can have the same time as its reply. */
function liveMessages(conversation: JsonObject): JsonObject[] {
  const timeOf = ({ created_at }: JsonObject): number => asTime(created_at) ?? 0;
  const all = asObjects(conversation.chat_messages);
  const messages = all.every(timeOf)
    ? all.sort(
        (left, right) =>
          timeOf(left) - timeOf(right) || Number(right.sender === 'human') - Number(left.sender === 'human'),
      )
    : all;
  if (!messages.every(({ parent_message_uuid }) => parent_message_uuid)) return messages;
  const byId = new Map(messages.map((message) => [message.uuid, message]));
  const parents = new Set(messages.map(({ parent_message_uuid }) => parent_message_uuid));
  return branchTo(
    messages.findLast(({ uuid }) => !parents.has(uuid)),
    ({ parent_message_uuid }) => byId.get(parent_message_uuid),
  );
}

function transcriptOf(conversation: JsonObject): Transcript | undefined {
  const id = asText(conversation.uuid);
  const messages = liveMessages(conversation);
  const says = (message: JsonObject): boolean =>
    blocksOf(message).some(({ type, text }) => type !== 'text' || asText(text).trim() !== '');
  if (!id || !messages.some(says)) return undefined;
  const last = messages.at(-1) as JsonObject;
  const revisedAt = Math.max(asTime(conversation.updated_at) ?? 0, asTime(last.created_at) ?? 0);
  return {
    id,
    createdAt: asTime(conversation.created_at),
    revisedAt,
    stamp: `${revisedAt} ${messages.length} ${asText(last.uuid)}`,
    title: asText(conversation.name),
    *entries() {
      for (const message of messages)
        yield* (message.sender === 'human' ? promptEntries : replyEntries)(message, asTime(message.created_at));
      yield { kind: 'end', time: undefined, reason: 'completed' };
    },
  };
}

export function readClaudeAi({ path }: TranscriptFile): AsyncIterable<Read> {
  return readExport(path, transcriptOf);
}
