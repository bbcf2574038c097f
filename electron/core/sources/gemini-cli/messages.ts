import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import type { Block, Entry } from '../../transcripts/transcript.ts';
import { asJsonText, asObject, asObjects, asText, asTime, imageBlock, textBlocks } from '../../transcripts/values.ts';

const SHELL_ESCAPE =
  /^I ran the following shell command:\s*```\w*\n([\s\S]*?)\n```\s*(?:This produced the following result:\s*)?/;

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
  const time = asTime(message.timestamp);
  const model = asText(message.model);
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

export function wordsOf(message: JsonObject): string {
  return textIn(partsOf(message.content));
}

/** `unanswered` has the calls whose results are still to come. */
export function* entriesIn(
  message: JsonObject,
  by: 'user' | 'parent-agent',
  unanswered: Set<string>,
): Generator<Entry> {
  const time = asTime(message.timestamp);
  if (message.type === 'user') yield* userEntries(message, by, unanswered);
  if (message.type === 'gemini') yield* replyEntries(message, unanswered);
  if (message.type === 'error') yield { kind: 'end', time, reason: 'error', message: wordsOf(message) };
  if (message.type === 'info' && /^Request cancelled/.test(wordsOf(message)))
    yield { kind: 'end', time, reason: 'aborted' };
}
