import type { RootContent } from 'mdast';
import { toIso } from '../../../../shared/instants.ts';
import { pick } from '../../../../shared/json.ts';
import { fileIn, typedTextOf } from '../../../../shared/session/attachments.ts';
import { shownContent, stringAt, textOf } from '../../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../../shared/session/events.ts';
import { isReminderMessage, reminderCardsIn, reportsNothing } from '../../../../shared/session/reminder-message.ts';
import { describeCall } from '../../../../shared/session/tool-call.ts';
import { code, formatted, heading, literal, remark, write } from './markdown-nodes.ts';

function replyBlock(block: unknown): RootContent[] {
  const [type, text] = [stringAt(block, 'type'), stringAt(block, 'text')];
  if (type === 'text') return reportsNothing(text) ? [remark('Nothing to report.')] : formatted(text);
  if (type === 'reasoning') return [remark('Reasoning:'), code(text)];
  if (type !== 'tool-call') return [];
  const { sections } = describeCall(stringAt(block, 'name'), stringAt(block, 'arguments'));
  const fields = sections.flatMap((section) => (section.type === 'field' ? `${section.name}: ${section.text}` : []));
  const blocks = sections.flatMap((section) =>
    section.type === 'field'
      ? []
      : { ...code(section.text), lang: section.type === 'diff' ? 'diff' : section.language },
  );
  return [
    remark(`Called ${stringAt(block, 'name')}:`),
    ...blocks,
    ...(fields.length > 0 ? [code(fields.join('\n'))] : []),
  ];
}

function bodyOf(message: Message, time: number): RootContent[] {
  const { content, source } = message;
  const speaker = (name: string): RootContent =>
    heading(2, Math.abs(time) < 2.5e14 ? `${name} · ${toIso(time).slice(0, 16).replace('T', ' ')} UTC` : name);
  if (source.kind === 'model') return [speaker('Assistant'), ...shownContent(message).flatMap(replyBlock)];
  if (source.plugin === 'command') return [speaker('You'), code(textOf(content))];
  if (source.kind === 'user') {
    const typed = typedTextOf(content);
    const files = content
      .flatMap((block) => fileIn(block) ?? [])
      .flatMap(({ name, text }) => [remark(`Attached: ${name}`), code(text)]);
    return [speaker('You'), ...(source.note === true ? formatted(typed, true) : literal(typed)), ...files];
  }
  if (isReminderMessage(message))
    return reminderCardsIn(message).flatMap(({ title, text, quote }) => [
      speaker('Reminder'),
      ...literal(title),
      ...literal(text),
      ...(quote ? [{ type: 'blockquote' as const, children: literal(quote.text) }] : []),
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
