import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import { SourceFile } from '../../persistence/backends/jsonl/source-file.ts';
import { JsonLines, readDocument } from '../../transcripts/json-lines.ts';
import type { Block, Damage, Entry, Transcript, TranscriptFile } from '../../transcripts/transcript.ts';
import { asJsonText, asObject, asObjects, asText, asTime, imageBlock, textBlocks } from '../../transcripts/values.ts';

const SHELL_ESCAPE =
  /^I ran the following shell command:\s*```\w*\n([\s\S]*?)\n```\s*(?:This produced the following result:\s*)?/;
const LONGEST_PATH_BYTES = 8192;

interface Recording {
  header: JsonObject;
  messages: JsonObject[];
  revisedAt: number;
  damage?: Damage;
}

function latestIn(messages: JsonObject[]): number {
  return messages.reduce((latest, { timestamp }) => Math.max(latest, asTime(timestamp) ?? 0), 0);
}

/** Snapshots and patches change what the model sees. What the person saw is in the lines of single messages. */
function replay(path: string): Recording {
  using lines = new JsonLines(path);
  const header: JsonObject = {};
  const messages = new Map<unknown, JsonObject>();
  let [snapshot, hasMessageLines, revisedAt] = [[] as JsonObject[], false, 0];
  for (const { record } of lines) {
    revisedAt = Math.max(revisedAt, asTime(record.timestamp) ?? 0);
    if (record.$rewindTo !== undefined) {
      // A snapshot gives old messages new ids. One of those stands for the first message that says the same.
      const renamed = snapshot.find(({ id }) => id === record.$rewindTo);
      const says = (message: JsonObject): string => textIn(partsOf(message.content));
      const target =
        messages.get(record.$rewindTo) ??
        [...messages.values()].findLast((message) => renamed && says(message) === says(renamed));
      const order = [...messages.values()];
      for (const { id } of target ? order.slice(order.indexOf(target)) : []) messages.delete(id);
    } else if (isObject(record.$set) || record.sessionId !== undefined) {
      const { messages: all, sessionId, ...rest } = isObject(record.$set) ? record.$set : record;
      Object.assign(header, {
        summary: rest.summary ?? header.summary,
        lastUpdated: rest.lastUpdated ?? header.lastUpdated,
      });
      for (const [key, value] of Object.entries({
        sessionId,
        startTime: rest.startTime,
        projectHash: rest.projectHash,
        kind: rest.kind,
      }))
        header[key] ??= value;
      if (Array.isArray(all)) snapshot = asObjects(all);
    } else if (typeof record.id === 'string') {
      messages.set(record.id, record);
      hasMessageLines = true;
    } else if (record.$patch === undefined) lines.damage.unknownRecords++;
  }
  return { header, messages: hasMessageLines ? [...messages.values()] : snapshot, revisedAt, damage: lines.damage };
}

function recordingIn(path: string): Recording {
  if (!/\.json$/i.test(path)) return replay(path);
  const header = readDocument(path);
  const messages = asObjects(header.messages);
  return { header, messages, revisedAt: latestIn(messages) };
}

function partsOf(content: unknown): JsonObject[] {
  return (Array.isArray(content) ? content : [content]).map((part) =>
    typeof part === 'string' ? { text: part } : asObject(part),
  );
}

function textIn(parts: JsonObject[]): string {
  return parts
    .flatMap(({ text, thought }) => (thought ? [] : asText(text) || []))
    .join('\n')
    .trim();
}

function imagesIn(parts: JsonObject[]): Block[] {
  return parts.flatMap(({ inlineData }) =>
    isObject(inlineData) ? imageBlock(inlineData.data, asText(inlineData.mimeType)) : [],
  );
}

function resultOf(id: string, parts: JsonObject[], time: number | undefined, failed: boolean): Entry {
  const response = parts.map((part) => pick(part, 'functionResponse', 'response')).find(isObject);
  const text = response ? asJsonText(response.output ?? response.error ?? response) : textIn(parts);
  return {
    kind: 'result',
    time,
    id,
    content: [...textBlocks(text), ...imagesIn(parts)],
    failed: failed || response?.error !== undefined,
  };
}

function* userEntries(message: JsonObject, by: 'user' | 'parent-agent', unanswered: Set<string>): Generator<Entry> {
  const time = asTime(message.timestamp);
  const parts = partsOf(message.content);
  const responses = parts.filter(({ functionResponse }) => functionResponse);
  for (const part of responses) {
    const id = asText(pick(part, 'functionResponse', 'id'));
    if (unanswered.delete(id)) yield resultOf(id, [part], time, false);
  }
  if (responses.length > 0) return;
  const isAdded = ({ text }: JsonObject): boolean => /^\s*<(session|hook)_context>/.test(asText(text));
  yield { kind: 'context', time, label: 'context', content: textBlocks(textIn(parts.filter(isAdded))) };
  const text = textIn(partsOf(message.displayContent ?? message.content).filter((part) => !isAdded(part)));
  const shell = SHELL_ESCAPE.exec(text);
  if (!shell) return yield { kind: 'prompt', time, by, content: [...textBlocks(text), ...imagesIn(parts)] };
  yield { kind: 'command', time, text: `!${shell[1]}` };
  yield {
    kind: 'context',
    time,
    label: 'command-output',
    content: textBlocks(text.slice(shell[0].length).replace(/^```\n|\n```$/g, '')),
  };
}

function* replyEntries(message: JsonObject, unanswered: Set<string>): Generator<Entry> {
  const [time, model] = [asTime(message.timestamp), asText(message.model)];
  const thoughts = asObjects(message.thoughts).map(({ subject, description }) =>
    `${asText(subject)}\n${asText(description)}`.trim(),
  );
  yield { kind: 'reasoning', time, model, text: thoughts.join('\n\n') };
  const parts = partsOf(message.content);
  yield { kind: 'text', time, model, text: textIn(parts) };
  for (const block of imagesIn(parts)) yield { kind: 'picture', time, model, block };
  const calls = asObjects(message.toolCalls);
  for (const { id, name, args } of calls)
    yield { kind: 'call', time, model, id: asText(id), name: asText(name), arguments: asJsonText(args) };
  for (const { id, result, status, timestamp, agentId } of calls) {
    if (!result) unanswered.add(asText(id));
    else
      yield {
        ...resultOf(asText(id), partsOf(result), asTime(timestamp), status === 'error'),
        ...(asText(agentId) && { subagent: asText(agentId) }),
      };
  }
}

function* entriesOf(messages: JsonObject[], by: 'user' | 'parent-agent'): Generator<Entry> {
  const unanswered = new Set<string>();
  for (const message of messages) {
    const time = asTime(message.timestamp);
    if (message.type === 'user') yield* userEntries(message, by, unanswered);
    if (message.type === 'gemini') yield* replyEntries(message, unanswered);
    if (message.type === 'error')
      yield { kind: 'end', time, reason: 'error', message: textIn(partsOf(message.content)) };
    if (message.type === 'info' && /^Request cancelled/.test(textIn(partsOf(message.content))))
      yield { kind: 'end', time, reason: 'aborted' };
  }
  const last = messages.findLast(({ type }) => type === 'user' || type === 'gemini');
  if (last?.type === 'gemini' && asObjects(last.toolCalls).length === 0 && textIn(partsOf(last.content)))
    yield { kind: 'end', time: undefined, reason: 'completed' };
}

/** Newer folders name their project. An older one is named by a hash of it, which the list of projects may match. */
function projectOf(folder: string, projectHash: unknown): string | undefined {
  try {
    if (existsSync(join(folder, '.project_root'))) {
      using file = new SourceFile(join(folder, '.project_root'));
      return file.bytes(0, LONGEST_PATH_BYTES).toString().trim();
    }
    const { projects } = readDocument(join(folder, '..', '..', 'projects.json'));
    return Object.entries(asObject(projects)).find(
      ([path, name]) => name === basename(folder) || hash('sha256', path) === projectHash,
    )?.[0];
  } catch {
    return undefined;
  }
}

export function* readGeminiCli({ path, inFolder }: TranscriptFile): Generator<Transcript> {
  // Resuming a document writes lines beside it, which take over.
  if (inFolder && path.endsWith('.json') && existsSync(`${path}l`)) return;
  const { header, messages, revisedAt, damage } = recordingIn(path);
  const id = asText(header.sessionId);
  if (!id) return;
  const isNested = basename(dirname(dirname(path))) === 'chats';
  const chats = isNested ? dirname(dirname(path)) : dirname(path);
  yield {
    id,
    createdAt: asTime(header.startTime),
    revisedAt: Math.max(revisedAt, asTime(header.lastUpdated) ?? 0),
    title: asText(header.summary),
    cwd: basename(chats) === 'chats' ? projectOf(dirname(chats), header.projectHash) : undefined,
    parent: isNested ? { id: basename(dirname(path)), relation: 'subagent' } : undefined,
    damage,
    entries: () => entriesOf(messages, isNested || header.kind === 'subagent' ? 'parent-agent' : 'user'),
  };
}
