import type { JsonObject } from '../../../../shared/json.ts';
import { type Block, type ContextLabel, type Entry, textIn as joinedText } from '../../transcripts/transcript.ts';
import {
  asJsonText,
  asObject,
  asObjects,
  asText,
  imageBlock,
  inTag,
  parsed,
  textBlocks,
} from '../../transcripts/values.ts';

const INJECTED: [RegExp, ContextLabel][] = [
  [/^(<user_instructions>|# AGENTS\.md instructions|<skill>)/, 'instructions'],
  [/^<(environment_context|turn_aborted|recommended_plugins)>/, 'context'],
  [/^<subagent_notification>/, 'notification'],
];
const REQUEST_HEADING = /^## My request(?: for Codex)?:[ \t]*$/m;
const BUILT_IN_CALLS = /^(local_shell|web_search|tool_search|image_generation)_call$/;
const NOT_CONVERSATION = /^(ghost_snapshot|compaction\w*|context_compaction)$/;

export function contentOf(parts: unknown): Block[] {
  if (typeof parts === 'string') return textBlocks(parts);
  return asObjects(parts).flatMap((part): Block | Block[] => {
    if (part.image_url !== undefined) return imageBlock(part.image_url);
    return /^(<image\b[^\n]*>|<\/image>)$/.test(asText(part.text)) ? [] : textBlocks(asText(part.text));
  });
}

export function textIn(content: Block[]): string {
  return joinedText(content).trim();
}

/** The words of a prompt as the screen showed them, if the event is one. */
export function promptInEvent(event: JsonObject): string | undefined {
  if (event.type === 'user_message')
    return event.kind === undefined || event.kind === 'plain' ? asText(event.message) : undefined;
  const item = asObject(event.item);
  return event.type === 'item_completed' && item.type === 'UserMessage' ? textIn(contentOf(item.content)) : undefined;
}

/** Set if Codex itself wrote this message in the user's name. */
export function injectedAs(text: string): ContextLabel | undefined {
  return INJECTED.find(([opening]) => opening.test(text))?.[1];
}

export function* shellEscape(text: string, time: number | undefined): Generator<Entry> {
  yield { kind: 'command', time, text: `!${(inTag(text, 'command') ?? '').trim()}` };
  yield { kind: 'context', time, label: 'command-output', content: textBlocks((inTag(text, 'result') ?? '').trim()) };
}

/** The editor and the app put their context in front of what was typed. */
export function* promptEntries(
  whole: string,
  images: Block[],
  prompt: { time: number | undefined; by: 'user' | 'parent-agent'; midTurn: boolean },
): Generator<Entry> {
  const heading = REQUEST_HEADING.exec(whole);
  const text = whole.slice(heading ? heading.index + heading[0].length : 0).trim();
  if (heading)
    yield { kind: 'context', time: prompt.time, label: 'context', content: textBlocks(whole.slice(0, heading.index)) };
  const isScheduled = /^(<heartbeat>|Automation:[^\n]*\nAutomation ID:)/.test(text);
  yield {
    kind: 'prompt',
    ...prompt,
    ...(isScheduled && { by: 'automation' }),
    content: [...textBlocks(text), ...images],
  };
}

function resultOf(item: JsonObject, time: number | undefined): Entry {
  const id = asText(item.call_id) || asText(item.id);
  const given = item.output ?? item.tools;
  if (typeof given !== 'string') {
    const content = contentOf(Array.isArray(given) ? given : asObject(given).content);
    return {
      kind: 'result',
      time,
      id,
      content: content.length > 0 ? content : textBlocks(asJsonText(given ?? '')),
      failed: false,
    };
  }
  const wrapped = given.startsWith('{') ? parsed(given) : {};
  const text = typeof wrapped.output === 'string' ? wrapped.output : given;
  const exitCode =
    asObject(wrapped.metadata).exit_code ??
    /^(?:Exit code:|Process exited with code) (\d+)/m.exec(text.slice(0, 300))?.[1];
  const failed = (typeof exitCode === 'number' || typeof exitCode === 'string') && Number(exitCode) !== 0;
  return { kind: 'result', time, id, content: textBlocks(text), failed, subagent: asText(wrapped.agent_id) };
}

/** All but the messages in the user's name. Undefined for an item of an unknown type. */
export function modelEntries(item: JsonObject, time: number | undefined, model: string): Entry[] | undefined {
  const type = asText(item.type);
  if (type === 'message')
    return asObjects(item.content).map(({ text }): Entry => ({ kind: 'text', time, model, text: asText(text) }));
  if (type === 'reasoning') {
    const text = [...asObjects(item.summary), ...asObjects(item.content)].map((part) => asText(part.text)).join('\n\n');
    return [{ kind: 'reasoning', time, model, text }];
  }
  if (type.endsWith('_output')) return [resultOf(item, time)];
  if (type !== 'function_call' && type !== 'custom_tool_call' && !BUILT_IN_CALLS.test(type))
    return NOT_CONVERSATION.test(type) ? [] : undefined;

  const id = asText(item.call_id) || asText(item.id) || `${type}-${time}`;
  const name = asText(item.name) || type.replace(/_call$/, '');
  const given = item.arguments ?? item.input ?? item.action ?? { prompt: item.revised_prompt };
  const call: Entry = { kind: 'call', time, model, id, name, arguments: asJsonText(given) };
  // These two run on the server, and have no item for their result.
  if (type === 'web_search_call') return [call, { kind: 'result', time, id, content: [], failed: false }];
  if (type !== 'image_generation_call') return [call];
  return [call, { kind: 'result', time, id, content: [imageBlock(item.result)], failed: false }];
}
