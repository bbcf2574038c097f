import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import { LARGEST_IMAGE_BYTES } from '../../../../shared/limits.ts';
import { laidOut, parentsFirst, type TreeNode } from '../../transcripts/branches.ts';
import {
  contentsOf,
  type ExportArchive,
  type ExportFile,
  exportName,
  readExport,
} from '../../transcripts/export-archive.ts';
import type { Format, Gathering, Sighting } from '../../transcripts/format.ts';
import {
  type Block,
  type BranchMark,
  type Entry,
  type Kept,
  type Line,
  type Part,
  type Transcript,
  textIn,
} from '../../transcripts/transcript.ts';
import { asObject, asObjects, asText, asTime, textBlocks } from '../../transcripts/values.ts';

const ASSET_ID = /^file[-_][A-Za-z0-9]+/;

/** The first record is the conversation without its nodes. */
type Node = TreeNode & { line: Line; message: JsonObject | undefined };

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
async function gatherImages(original: Gathering, messages: JsonObject[], archive: ExportArchive): Promise<void> {
  for (const id of new Set(messages.flatMap(partsOf).map(assetIdOf).filter(Boolean))) {
    const assets =
      assetsByArchive.get(archive) ??
      new Map(archive.otherFiles().map((file) => [ASSET_ID.exec(file.name)?.[0] ?? '', file]));
    assetsByArchive.set(archive, assets);
    const isUsual = ASSET_ID.exec(id)?.[0] === id;
    const file = isUsual ? assets.get(id) : archive.otherFiles().find(({ name }) => name.startsWith(id));
    if (!file || file.bytes > LARGEST_IMAGE_BYTES || !original.lacksSideFile(file.name, `${file.bytes}`)) continue;
    // One that cannot be read is named, like one that is absent.
    const bytes = await contentsOf(file).catch(() => undefined);
    if (bytes) original.takeSideFile(file.name, `${file.bytes}`, bytes);
  }
}

function contentOf(message: JsonObject, original: Kept): Block[] {
  const content = asObject(message.content);
  const thoughts = asObjects(content.thoughts).map(({ summary, content: words }) =>
    `${asText(summary)}\n${asText(words)}`.trim(),
  );
  const words = [content.text, content.result, content.content, ...thoughts].map(asText).filter(Boolean).join('\n\n');
  const parts = partsOf(message).flatMap((part): Block | Block[] => {
    const id = assetIdOf(part);
    const bytes = id && original.sideFile(original.sideFileNames.find((name) => name.startsWith(id)) ?? '');
    if (id) return bytes ? { type: 'image', bytes } : { type: 'file', name: 'image' };
    return textBlocks(asText(isObject(part) ? part.text : part));
  });
  return [...textBlocks(words), ...parts];
}

function* entriesOf(line: (Node | BranchMark)[], original: Kept): Generator<Entry> {
  let result: Extract<Entry, { kind: 'result' }> | undefined;
  let callId = '';
  for (const node of line) {
    if ('kind' in node) {
      if (result) yield result;
      result = undefined;
      callId = '';
      if (node.kind === 'rejoin') yield { kind: 'end', time: undefined, reason: 'completed' };
      yield node;
      continue;
    }
    const { message } = node;
    if (!message) continue;
    const mark = { kind: 'record', id: node.id, line: node.line } as const;
    const role = pick(message, 'author', 'role');
    const type = asText(pick(message, 'content', 'content_type'));
    const time = asTime(message.create_time);
    const model = asText(pick(message, 'metadata', 'model_slug'));
    const content = contentOf(message, original);
    // A call can have several results, which follow it.
    if (role === 'tool' && callId) {
      if (!result) yield mark;
      result ??= { kind: 'result', time, id: callId, content: [], failed: false };
      result.content.push(...content);
      continue;
    }
    if (role === 'system' || pick(message, 'metadata', 'is_visually_hidden_from_conversation') === true) continue;
    if (result) yield result;
    result = undefined;
    callId = '';
    yield mark;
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
        { kind: 'context', time, label: 'tool-output', content: textBlocks(textIn(content)) },
        ...pictures,
      ] as Entry[];
    else if (role !== 'assistant' || type === 'model_editable_context') continue;
    else if (asText(message.recipient) && message.recipient !== 'all') {
      callId = asText(message.id) || `call-${node.id}`;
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

function takenApart(part: Part): { head: JsonObject; nodes: Node[] } {
  const all = part.lines().toArray();
  const nodes = all.flatMap((line): Node | [] => {
    const { key, node } = line.record;
    if (!isObject(node)) return [];
    const message = isObject(node.message) ? node.message : undefined;
    const time = asTime(message?.create_time) ?? 0;
    return { id: asText(key), parent: asText(node.parent), time, mayPart: true, line, message };
  });
  return { head: asObject(all.find(({ record }) => record.head)?.record.head), nodes };
}

/** Edits and regenerated replies are siblings. The branch that was on screen runs back from the current node. */
function read(original: Kept): Transcript | undefined {
  const { head, nodes } = takenApart(original.parts[0] as Part);
  if (!nodes.some(({ message }) => message)) return undefined;
  const leaf = nodes.find(({ id }) => id === head.current_node)?.id;
  return {
    createdAt: asTime(head.create_time),
    title: asText(head.title),
    archived: head.is_archived === true,
    entries: () => entriesOf(laidOut(parentsFirst(nodes), { leaf }), original),
  };
}

function sightingOf(path: string, { mapping, ...head }: JsonObject, archive: ExportArchive): Sighting | undefined {
  const id = asText(head.conversation_id) || asText(head.id);
  const nodes = Object.entries(asObject(mapping));
  const messages = asObjects(nodes.map(([, node]) => pick(node, 'message')));
  if (!id || messages.length === 0) return undefined;
  const changedAt = messages.reduce(
    (latest, one) => Math.max(latest, asTime(one.create_time) ?? 0),
    asTime(head.update_time) ?? 0,
  );
  return {
    id,
    title: asText(head.title),
    gather(original) {
      const records = [{ head }, ...nodes.map(([key, node]) => ({ key, node }))];
      original.takeRecords({ slot: 'conversation', name: exportName(id), path }, records, changedAt);
      return gatherImages(original, messages, archive);
    },
  };
}

export const chatGptFormat: Format = {
  find: ({ path }) => readExport(path, (conversation, archive) => sightingOf(path, conversation, archive)),
  keyOf: ({ key }) => (key === undefined ? 'head' : `node ${asText(key)}`),
  timeOf: (record) => asTime(pick(record, 'node', 'message', 'create_time')),
  read,
  filesOf(part) {
    const { head, nodes } = takenApart(part);
    const mapping = Object.fromEntries(nodes.map(({ id, line }) => [id, line.record.node]));
    return [[part.name, [{ ...head, mapping }]]];
  },
};
