import type { RootContent } from 'mdast';
import { toIso } from '../../../../shared/instants.ts';
import { pick } from '../../../../shared/json.ts';
import { shownContent, stringAt, textOf } from '../../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../../shared/session/events.ts';
import { isReminderMessage, reminderCardsIn, reportsNothing } from '../../../../shared/session/reminder-message.ts';
import { code, formatted, heading, literal, remark, write } from './markdown-nodes.ts';

function replyBlock(block: unknown): RootContent[] {
  const [type, text] = [stringAt(block, 'type'), stringAt(block, 'text')];
  if (type === 'text') return reportsNothing(text) ? [remark('Nothing to report.')] : formatted(text);
  if (type === 'reasoning') return [remark('Reasoning:'), code(text)];
  return type === 'tool-call' ? [remark(`Called ${stringAt(block, 'name')}:`), code(stringAt(block, 'arguments'))] : [];
}

function bodyOf(message: Message, time: number): RootContent[] {
  const { content, source } = message;
  const speaker = (name: string): RootContent =>
    heading(2, Math.abs(time) < 2.5e14 ? `${name} · ${toIso(time).slice(0, 16).replace('T', ' ')} UTC` : name);
  if (source.kind === 'model') return [speaker('Assistant'), ...shownContent(message).flatMap(replyBlock)];
  if (source.plugin === 'command') return [speaker('You'), code(textOf(content))];
  if (source.kind === 'user') return [speaker('You'), ...literal(textOf(content, '\n\n'))];
  if (isReminderMessage(message))
    return reminderCardsIn(message).flatMap(({ title, text }) => [
      speaker('Reminder'),
      ...literal(title),
      ...literal(text),
    ]);
  return [remark(source.kind === 'tool' ? 'Result:' : 'Added context:'), code(textOf(content, '\n\n'))];
}

export function titleAsMarkdown(title: string): string {
  return write([heading(1, title)]);
}

/** The part of the document that an event makes, if any. */
export function asMarkdown(event: SessionEvent): string {
  const ending = event.type === 'turn/end' ? stringAt(event.data, 'reason', 'kind') : '';
  if (ending && ending !== 'completed')
    return write([remark(`The turn ended: ${stringAt(event.data, 'reason', 'error', 'message') || ending}`)]);
  const message = event.surfaceOp === 'append' && messageIn(event);
  if (!message) return '';
  const attached = message.content
    .filter((block) => pick(block, 'attachment'))
    .map((block) => remark(`Attached: ${stringAt(block, 'attachment', 'name') || stringAt(block, 'type')}`));
  return write([...bodyOf(message, event.time), ...attached]);
}
