import { pick } from '../json.ts';
import { excerpt } from '../text.ts';
import type { Message, SessionEvent } from './events.ts';
import { type MessageSummary, VIAS, type Via } from './summary.ts';

export function stringAt(value: unknown, ...path: string[]): string {
  const found = pick(value, ...path);
  return typeof found === 'string' ? found : '';
}

/** The text blocks joined, looking inside tool results. */
export function textOf(content: unknown, separator = ''): string {
  if (!Array.isArray(content)) return '';
  return content
    .map((block) => {
      const type = pick(block, 'type');
      if (type === 'tool-result') return textOf(pick(block, 'content'), separator);
      return type === 'text' ? stringAt(block, 'text') : '';
    })
    .filter(Boolean)
    .join(separator);
}

/** Only by such a name can a password be told from any other word, and masked. */
const MAY_NAME_A_SECRET = /pass|pwd|secret|token|key$|credential/i;

/** The values in a tool call's arguments, without their names, quotes and escapes. */
export function argumentsAsText(json: string): string {
  const stringsIn = (value: unknown, name = ''): string[] => {
    if (typeof value === 'string') return [MAY_NAME_A_SECRET.test(name) ? `${name}="${value}"` : value];
    return Object.entries(value ?? {}).flatMap(([inner, item]) => stringsIn(item, Array.isArray(value) ? name : inner));
  };
  try {
    return stringsIn(JSON.parse(json)).join(' ');
  } catch {
    return json;
  }
}

/** ChatGPT's citations point into results that an export does not keep in a form to link to. */
const CITATION = /【[^】\n]{0,200}†[^】\n]{0,200}】|\ue200[^\ue201]{0,2000}\ue201/g;

/** A name that ChatGPT would have made a link of is kept. */
function withoutCitations(text: string): string {
  return text.replace(CITATION, (mark) => /^\ue200entity\ue202\["[^"]*",\s*"([^"]*)"/.exec(mark)?.[1] ?? '');
}

export function shownContent({ content, source }: Message): unknown[] {
  if (source.provider !== 'chatgpt') return content;
  return content.map((block) =>
    pick(block, 'type') === 'text' ? { type: 'text', text: withoutCitations(stringAt(block, 'text')) } : block,
  );
}

export function viaOf({ source }: Message): Via | undefined {
  return VIAS.find((known) => known === pick(source, 'plugin'));
}

export function summarizeMessage(message: Message): MessageSummary {
  const via = viaOf(message);
  return {
    id: message.id,
    role: stringAt(message, 'role'),
    sourceKind: stringAt(message, 'source', 'kind'),
    ...(via && { via }),
    text: textOf(message.content),
  };
}

export function titleIn(event: SessionEvent): string | undefined {
  const title = event.type === 'session/title' ? pick(event.data, 'title') : undefined;
  return typeof title === 'string' ? title : undefined;
}

export const PREVIEW_LENGTH = 80;

/** The start of what a person typed, if the event is that. */
export function previewOf(event: SessionEvent): string {
  const typed = event.type === 'user/message' && pick(event.data, 'source', 'kind') === 'user';
  return typed ? excerpt(textOf(pick(event.data, 'content'), ' '), PREVIEW_LENGTH) : '';
}

/** All the tokens that a request read and wrote, cached ones included. */
export function tokensIn(usage: unknown): { input: number; output: number } {
  const count = (key: string): number => Number(pick(usage, key)) || 0;
  return {
    input: count('inputTokens') + count('cacheReadTokens') + count('cacheWriteTokens'),
    output: count('outputTokens'),
  };
}
