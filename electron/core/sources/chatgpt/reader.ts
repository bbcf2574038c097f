import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import { LARGEST_IMAGE_BYTES } from '../../../../shared/limits.ts';
import { contentsOf, type ExportArchive, type ExportFile, readExport } from '../../transcripts/export-archive.ts';
import type { Block, Entry, Read, Transcript, TranscriptFile } from '../../transcripts/transcript.ts';
import { asObject, asObjects, asText, asTime, branchTo, textBlocks } from '../../transcripts/values.ts';

const ASSET_ID = /^file[-_][A-Za-z0-9]+/;

type Images = Map<string, Buffer>;

const assetsByArchive = new WeakMap<ExportArchive, Map<string, ExportFile>>();

function assetIdOf(part: unknown): string {
  return pick(part, 'content_type') === 'image_asset_pointer'
    ? asText(pick(part, 'asset_pointer')).replace(/^[\w-]+:\/\//, '')
    : '';
}

function partsOf(message: JsonObject): unknown[] {
  const parts = pick(message, 'content', 'parts');
  return Array.isArray(parts) ? parts : [];
}

/** An image's file is the one whose name starts with its id. Many are absent. */
async function imagesOf(messages: JsonObject[], archive: ExportArchive): Promise<Images> {
  const images: Images = new Map();
  for (const id of new Set(messages.flatMap(partsOf).map(assetIdOf).filter(Boolean))) {
    const assets =
      assetsByArchive.get(archive) ??
      new Map(archive.otherFiles().map((file) => [ASSET_ID.exec(file.name)?.[0] ?? '', file]));
    assetsByArchive.set(archive, assets);
    const isUsual = ASSET_ID.exec(id)?.[0] === id;
    const file = isUsual ? assets.get(id) : archive.otherFiles().find(({ name }) => name.startsWith(id));
    try {
      if (file && file.bytes <= LARGEST_IMAGE_BYTES) images.set(id, await contentsOf(file));
    } catch {
      // It is named, like one that is absent.
    }
  }
  return images;
}

function contentOf(message: JsonObject, images: Images): Block[] {
  const content = asObject(message.content);
  const thoughts = asObjects(content.thoughts).map(({ summary, content: words }) =>
    `${asText(summary)}\n${asText(words)}`.trim(),
  );
  const words = [content.text, content.result, content.content, ...thoughts].map(asText).filter(Boolean).join('\n\n');
  const parts = partsOf(message).flatMap((part): Block | Block[] => {
    const id = assetIdOf(part);
    const bytes = images.get(id);
    if (id) return bytes ? { type: 'image', bytes } : { type: 'file', name: 'image' };
    return textBlocks(asText(isObject(part) ? part.text : part));
  });
  return [...textBlocks(words), ...parts];
}

function textIn(content: Block[]): string {
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

function* entriesOf(messages: JsonObject[], images: Images): Generator<Entry> {
  let result: Extract<Entry, { kind: 'result' }> | undefined;
  let callId = '';
  for (const [index, message] of messages.entries()) {
    const [role, type] = [pick(message, 'author', 'role'), asText(pick(message, 'content', 'content_type'))];
    const [time, model] = [asTime(message.create_time), asText(pick(message, 'metadata', 'model_slug'))];
    const content = contentOf(message, images);
    // A call can have several results, which follow it.
    if (role === 'tool' && callId) {
      result ??= { kind: 'result', time, id: callId, content: [], failed: false };
      result.content.push(...content);
      continue;
    }
    if (role === 'system' || pick(message, 'metadata', 'is_visually_hidden_from_conversation') === true) continue;
    if (result) yield result;
    [result, callId] = [undefined, ''];
    const pictures = content
      .filter((block) => block.type !== 'text')
      .map((block): Entry => ({ kind: 'picture', time, model, block }));
    if (role === 'user' && (type === 'text' || type === 'multimodal_text')) {
      const files = asObjects(pick(message, 'metadata', 'attachments')).filter(
        ({ mime_type }) => !asText(mime_type).startsWith('image/'),
      );
      const named = files.map(({ name }): Block => ({ type: 'file', name: asText(name) || 'file' }));
      yield { kind: 'prompt', time, by: 'user', content: [...content, ...named] };
    } else if (role === 'tool')
      yield* [
        { kind: 'context', time, label: 'context', content: textBlocks(textIn(content)) },
        ...pictures,
      ] as Entry[];
    else if (role !== 'assistant' || type === 'model_editable_context') continue;
    else if (asText(message.recipient) && message.recipient !== 'all') {
      callId = asText(message.id) || `call-${index}`;
      yield { kind: 'call', time, model, id: callId, name: asText(message.recipient), arguments: textIn(content) };
    } else
      yield* [
        { kind: /^(thoughts|reasoning_recap)$/.test(type) ? 'reasoning' : 'text', time, model, text: textIn(content) },
        ...pictures,
      ] as Entry[];
  }
  if (result) yield result;
  yield { kind: 'end', time: undefined, reason: 'completed' };
}

/** Edits and regenerated replies are siblings. The branch that was on screen runs back from the current node. */
function liveMessages({ mapping, current_node }: JsonObject): JsonObject[] {
  const nodes = new Map(Object.entries(asObject(mapping)).map(([id, node]) => [id, asObject(node)]));
  const parents = new Set(nodes.values().map(({ parent }) => parent));
  const timeOf = (node: JsonObject | undefined): number => asTime(pick(node, 'message', 'create_time')) ?? 0;
  let newestLeaf: JsonObject | undefined;
  for (const [id, node] of nodes) if (!parents.has(id) && timeOf(node) >= timeOf(newestLeaf)) newestLeaf = node;
  const branch = branchTo(nodes.get(asText(current_node)) ?? newestLeaf, ({ parent }) => nodes.get(asText(parent)));
  return asObjects(branch.map(({ message }) => message));
}

function transcriptOf(conversation: JsonObject, archive: ExportArchive): Transcript | undefined {
  const id = asText(conversation.conversation_id) || asText(conversation.id);
  const messages = liveMessages(conversation);
  if (!id || messages.length === 0) return undefined;
  const revisedAt = messages.reduce(
    (latest, message) => Math.max(latest, asTime(message.create_time) ?? 0),
    asTime(conversation.update_time) ?? 0,
  );
  let images: Images = new Map();
  return {
    id,
    createdAt: asTime(conversation.create_time),
    revisedAt,
    stamp: `${revisedAt} ${messages.length} ${asText(messages.at(-1)?.id)}`,
    title: asText(conversation.title),
    archived: conversation.is_archived === true,
    prepare: async () => {
      images = await imagesOf(messages, archive);
    },
    entries: () => entriesOf(messages, images),
  };
}

export function readChatGpt({ path }: TranscriptFile): AsyncIterable<Read> {
  return readExport(path, transcriptOf);
}
