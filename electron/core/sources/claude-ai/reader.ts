import type { JsonObject } from '../../../../shared/json.ts';
import { laidOut, parentsFirst } from '../../transcripts/branches.ts';
import { exportName, readExport } from '../../transcripts/export-archive.ts';
import type { Format, Sighting } from '../../transcripts/format.ts';
import type { Block, Entry, Kept, Line, Part, Transcript } from '../../transcripts/transcript.ts';
import { asJsonText, asObject, asObjects, asText, asTime, textBlocks } from '../../transcripts/values.ts';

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

function timeOf({ created_at }: JsonObject): number {
  return asTime(created_at) ?? 0;
}

function says(message: JsonObject): boolean {
  return blocksOf(message).some(({ type, text }) => type !== 'text' || asText(text).trim() !== '');
}

/** The first record is the conversation without its messages. */
function takenApart(part: Part): { head: JsonObject; messages: Line[] } {
  const all = part.lines().toArray();
  return {
    head: asObject(all.find(({ record }) => record.head)?.record.head),
    messages: all.filter(({ record }) => !record.head),
  };
}

function read({ parts }: Kept): Transcript | undefined {
  const { head, messages } = takenApart(parts[0] as Part);
  // The list can be out of order, and a prompt can have the same time as its reply.
  if (messages.every(({ record }) => timeOf(record)))
    messages.sort(
      ({ record: left }, { record: right }) =>
        timeOf(left) - timeOf(right) || Number(right.sender === 'human') - Number(left.sender === 'human'),
    );
  const ids = new Set(messages.map(({ record }) => record.uuid));
  const isTree = messages.every(({ record }) => record.parent_message_uuid);
  const nodes = messages.map((line) => {
    const { uuid, parent_message_uuid: parent } = line.record;
    const id = asText(uuid) || `@${line.index}`;
    const isRoot = !ids.has(parent) && /^0{8}-/.test(asText(parent));
    return { id, parent: isRoot || !isTree ? '' : asText(parent), time: timeOf(line.record), mayPart: isTree, line };
  });
  return {
    createdAt: asTime(head.created_at),
    title: asText(head.name),
    *entries() {
      const ended = { kind: 'end', time: undefined, reason: 'completed' } as const;
      for (const node of laidOut(parentsFirst(nodes))) {
        if ('kind' in node) yield* node.kind === 'rejoin' ? [ended, node] : [node];
        else {
          const { record } = node.line;
          yield { kind: 'record', id: node.id, line: node.line };
          yield* (record.sender === 'human' ? promptEntries : replyEntries)(record, asTime(record.created_at));
        }
      }
      yield ended;
    },
  };
}

function sightingOf(path: string, { chat_messages, ...head }: JsonObject): Sighting | undefined {
  const id = asText(head.uuid);
  const messages = asObjects(chat_messages);
  if (!id || !messages.some(says)) return undefined;
  const changedAt = messages.reduce((latest, one) => Math.max(latest, timeOf(one)), asTime(head.updated_at) ?? 0);
  const place = { slot: 'conversation', name: exportName(id), path };
  return {
    id,
    title: asText(head.name),
    gather: (original) => original.takeRecords(place, [{ head }, ...messages], changedAt),
  };
}

export const claudeAiFormat: Format = {
  find: ({ path }) => readExport(path, (conversation) => sightingOf(path, conversation)),
  keyOf: ({ head, uuid }) => (head ? 'head' : asText(uuid) ? `message ${uuid}` : undefined),
  timeOf: (record) => timeOf(record) || undefined,
  read,
  filesOf(part) {
    const { head, messages } = takenApart(part);
    return [[part.name, [{ ...head, chat_messages: messages.map(({ record }) => record) }]]];
  },
};
