import { toIso } from '../../../../shared/instants.ts';
import { pick } from '../../../../shared/json.ts';
import { stringAt, textOf } from '../../../../shared/session/content.ts';
import { messageIn, type SessionEvent } from '../../../../shared/session/events.ts';
import { isReminderMessage } from '../../../../shared/session/reminder-message.ts';

/** So that it reads as it was typed, whatever marks it holds. */
export function literal(text: string): string {
  return text
    .replace(/[\\`*_[\]<>&|~#!$]/g, '\\$&')
    .replace(/^(\s*\d*)([-+=.)])/gm, '$1\\$2')
    .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
    .replace(/(?<=\S)\r?\n(?=[^\r\n])/g, '  \n');
}

function fenced(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** A reply keeps its formatting, but not raw HTML or images that would load, and leaves no fence open. */
function tamed(markdown: string): string {
  let fence = '';
  const lines = markdown.split(/\r\n|\r|\n/).map((line) => {
    const [, mark = '', rest = ''] = /^(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
    if (fence) {
      if (line.trim().startsWith(fence) && /^ {0,3}(`+|~+)\s*$/.test(line)) fence = '';
      return line;
    }
    if (mark && !rest.includes('`')) fence = mark;
    return fence
      ? line
      : line.replace(/\\.|(?<!`)`[^`]+`(?!`)|(<(?=[a-z/!?])|!(?=\[))/gi, (match, live) => (live ? `\\${live}` : match));
  });
  return [...lines, ...(fence ? [fence] : [])].join('\n');
}

function replyBlock(block: unknown): string {
  const type = stringAt(block, 'type');
  if (type === 'text') return tamed(stringAt(block, 'text'));
  if (type === 'reasoning') return `*Reasoning:*\n\n${fenced(stringAt(block, 'text'))}`;
  return type === 'tool-call'
    ? `*Called ${literal(stringAt(block, 'name'))}:*\n\n${fenced(stringAt(block, 'arguments'))}`
    : '';
}

/** The part of the document that an event makes, if any. */
export function asMarkdown(event: SessionEvent): string {
  const ending = event.type === 'turn/end' ? stringAt(event.data, 'reason', 'kind') : '';
  if (ending)
    return ending === 'completed'
      ? ''
      : `*The turn ended: ${literal(stringAt(event.data, 'reason', 'error', 'message') || ending)}*\n\n`;
  const message = event.surfaceOp === 'append' && messageIn(event);
  if (!message) return '';
  const { content, source } = message;
  const text = textOf(content, '\n\n');
  const time = Math.abs(event.time) < 2.5e14 ? ` · ${toIso(event.time).slice(0, 16).replace('T', ' ')} UTC` : '';
  const attached = content
    .filter((block) => pick(block, 'attachment'))
    .map((block) => `*Attached: ${literal(stringAt(block, 'attachment', 'name') || stringAt(block, 'type'))}*`);
  let parts = [`*${source.kind === 'tool' ? 'Result' : 'Added context'}:*`, fenced(text)];
  if (source.kind === 'model') parts = [`## Assistant${time}`, ...content.map(replyBlock)];
  else if (source.kind === 'user' || isReminderMessage(message))
    parts = [`## ${source.kind === 'user' ? 'You' : 'Reminder'}${time}`, literal(text)];
  return `${[...parts, ...attached].filter(Boolean).join('\n\n')}\n\n`;
}
