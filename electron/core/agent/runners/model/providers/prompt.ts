import type {
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  LanguageModelV4ToolResultPart,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { PresetName } from '../../../../../../shared/agent/models.ts';
import { isObject, pick } from '../../../../../../shared/json.ts';
import { stringAt } from '../../../../../../shared/session/content.ts';
import type { Message } from '../../../../../../shared/session/events.ts';
import { SOURCE_NAMES } from '../../../../../../shared/sources.ts';
import { shortened } from '../../../../../../shared/text.ts';
import type { ModelRequest, Picture } from '../model-route.ts';
import type { ThinkingBinding } from './thinking-binding.ts';

export interface Target {
  provider: PresetName;
  model: string;
  contextWindow: number;
}

type ReplyPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

/** The share of the context that the results of one step may fill. */
const RESULTS_SHARE = 0.3;
const FARTHEST_RESULT = 500;

export function safeName(name: string): string {
  return name.replace(/[^a-zA-Z0-9_-]/g, '_').slice(0, 64) || '_';
}

function asText(content: unknown): string {
  const texts = (Array.isArray(content) ? content : []).map((block) => {
    const type = stringAt(block, 'type');
    if (type === 'tool-result') return asText(pick(block, 'content'));
    if (type === 'text' || !isObject(pick(block, 'attachment'))) return stringAt(block, 'text');
    return `[An attachment that you cannot see: ${stringAt(block, 'attachment', 'name') || type}]`;
  });
  return texts.filter(Boolean).join('\n\n').toWellFormed();
}

function parsedArguments(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/**
 * DeepSeek refuses a request with tools unless it gets its reasoning back. Anthropic and OpenAI take only their own,
 * signed. Other servers want it within a round of tool calls, and some refuse the field elsewhere.
 */
function sendsReasoning({ provider, model }: Target, message: Message, signed: boolean): boolean {
  if (provider === 'anthropic' || provider === 'openai') return signed;
  if (provider === 'deepseek' || /deepseek/i.test(model)) return true;
  return message.source.model === model && message.content.some((block) => pick(block, 'type') === 'tool-call');
}

function replyParts(message: Message, target: Target, callIdFor: (logged: string) => string): ReplyPart[] {
  const own = message.source.provider === target.provider && message.source.model === target.model;
  const replay = own ? pick(message.source, 'replayState', 'blocks') : undefined;
  return message.content.flatMap((block, index): ReplyPart | [] => {
    const providerOptions: SharedV4ProviderOptions | undefined = (Array.isArray(replay) && replay[index]) || undefined;
    const type = stringAt(block, 'type');
    const text = stringAt(block, 'text').toWellFormed();
    if (type === 'text') return text.trim() ? { type, text, providerOptions } : [];
    if (type === 'reasoning')
      return sendsReasoning(target, message, Boolean(providerOptions)) ? { type, text, providerOptions } : [];
    if (type !== 'tool-call') return [];
    const call = { toolCallId: callIdFor(stringAt(block, 'id')), toolName: safeName(stringAt(block, 'name')) };
    return { type, ...call, input: parsedArguments(stringAt(block, 'arguments')), providerOptions };
  });
}

/** A call's result. In another agent's log it can follow later replies, but never another call with the same id. */
function resultOf(messages: Message[], index: number, callId: string | undefined): Message | undefined {
  const makesCall = (block: unknown): boolean => pick(block, 'type') === 'tool-call' && pick(block, 'id') === callId;
  for (let next = index + 1; next < Math.min(messages.length, index + FARTHEST_RESULT); next++) {
    const message = messages[next] as Message;
    if (message.source.kind === 'tool' && message.source.callId === callId) return message;
    if (message.role === 'assistant' && message.content.some(makesCall)) break;
  }
  return undefined;
}

function outputOf(result: Message | undefined, longest: number): LanguageModelV4ToolResultPart['output'] {
  if (!result) return { type: 'error-text', value: 'No result was recorded.' };
  const value = shortened(asText(result.content), longest) || '(No output)';
  return { type: pick(result.content[0], 'isError') === true ? 'error-text' : 'text', value };
}

/** Old logs may leave a call unanswered, repeat an id, or steer between a call and its result. Servers accept none of that. */
export function toPrompt(
  { system, messages, pictures }: ModelRequest,
  target: Target,
  binding?: ThinkingBinding,
): LanguageModelV4Prompt {
  const prompt: LanguageModelV4Prompt = [{ role: 'system', content: system }];
  const loggedIds = new Map<string, string>();
  const callIdFor = (logged: string): string => {
    const id =
      safeName(logged).length > 40 || loggedIds.has(safeName(logged))
        ? `call_dogear_${loggedIds.size}`
        : safeName(logged);
    loggedIds.set(id, logged);
    return id;
  };
  const addUserText = (text: string): void => {
    const last = prompt.at(-1);
    // The chat templates of many local models insist that the two sides take turns.
    const mustAlternate = target.provider === 'lmstudio' || target.provider === 'llamacpp';
    if (mustAlternate && last?.role === 'user' && last.content[0]?.type === 'text')
      last.content[0].text += `\n\n${text}`;
    else prompt.push({ role: 'user', content: [{ type: 'text', text }] });
  };

  for (const [index, message] of messages.entries()) {
    if (message.role === 'user') {
      if (message.source.kind === 'tool') continue;
      const pictureOf = (block: unknown): Picture | undefined =>
        pictures?.get(stringAt(block, 'attachment', 'attachmentId'));
      const text = asText(message.content.filter((block) => !pictureOf(block)));
      if (text.trim()) addUserText(text);
      const last = prompt.at(-1);
      for (const { mediaType, base64 } of message.content.flatMap((block) => pictureOf(block) ?? []))
        if (last?.role === 'user') last.content.push({ type: 'file', mediaType, data: { type: 'data', data: base64 } });
      continue;
    }
    const mayThink = binding?.holds(message, index, prompt) ?? true;
    const content = replyParts(message, target, callIdFor).filter(({ type }) => mayThink || type !== 'reasoning');
    if (content.every(({ type }) => type === 'reasoning')) continue;
    if (prompt.length === 1) addUserText('[The conversation begins]');
    // Another agent's reply can be stored in several messages, and servers want the two sides to take turns.
    const last = prompt.at(-1);
    if (last?.role === 'assistant' && Object.hasOwn(SOURCE_NAMES, String(message.source.provider)))
      last.content.push(...content);
    else prompt.push({ role: 'assistant', content });
    const calls = content.filter((part) => part.type === 'tool-call');
    if (calls.length === 0) continue;

    const longest = (target.contextWindow * RESULTS_SHARE * 3) / calls.length;
    prompt.push({
      role: 'tool',
      content: calls.map(({ toolCallId, toolName }) => {
        const result = resultOf(messages, index, loggedIds.get(toolCallId));
        return { type: 'tool-result', toolCallId, toolName, output: outputOf(result, longest) };
      }),
    });
  }
  return prompt;
}
