import type { Code, RootContent } from 'mdast';
import { toIso } from '../../../../shared/instants.ts';
import { pick } from '../../../../shared/json.ts';
import { fileIn, typedTextOf } from '../../../../shared/session/attachments.ts';
import { isBoilerplate, originOf, withoutBoilerplate } from '../../../../shared/session/boilerplate.ts';
import { shownContent, stringAt, textOf, viaOf } from '../../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../../shared/session/events.ts';
import { isReminderMessage, reminderCardsIn, reportsNothing } from '../../../../shared/session/reminder-message.ts';
import { VIA_NAMES } from '../../../../shared/session/summary.ts';
import { describeCall } from '../../../../shared/session/tool-call.ts';
import { maskAndCount } from '../../base/secrets.ts';
import { code, formatted, heading, literal, picture, remark, write } from './markdown-nodes.ts';

/** Blocks with an attachment, also those in a tool's result. */
function attachedIn(content: unknown): unknown[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((block) => (pick(block, 'attachment') ? [block] : attachedIn(pick(block, 'content'))));
}

/** Writes a session's events as the parts of one document. Keys are masked before any text is read as Markdown. */
export class MarkdownDocument {
  /** How many keys have been masked so far. */
  masked = 0;
  #branch: number | undefined;
  readonly #savePicture: (id: string) => string | undefined;

  /** `savePicture` gives the picture's address, if Dogear has it. */
  constructor(savePicture: (id: string) => string | undefined) {
    this.#savePicture = savePicture;
  }

  title(title: string): string {
    return write([heading(1, this.#mask(title))]);
  }

  /** The part that an event makes, if any. Where a branch begins or ends, it says so first. */
  part(event: SessionEvent, branch: { number: number | undefined; isTakenBack: boolean } | undefined): string {
    const text = this.#partOf(event);
    if (!text || branch?.number === this.#branch) return text;
    this.#branch = branch?.number;
    const name = !branch ? 'The main line' : branch.isTakenBack ? 'Taken back' : 'Another branch';
    return write([{ type: 'thematicBreak' }, heading(2, name)]) + text;
  }

  #partOf(event: SessionEvent): string {
    const ending = event.type === 'turn/end' ? stringAt(event.data, 'reason', 'kind') : '';
    if (ending && ending !== 'completed')
      return write([
        remark(`The turn ended: ${this.#mask(stringAt(event.data, 'reason', 'error', 'message')) || ending}`),
      ]);
    const message = event.surfaceOp === 'append' && messageIn(event);
    if (!message || isBoilerplate(originOf(message))) return '';
    return write([
      ...this.#body(message, event.time),
      ...attachedIn(message.content).map((block) => this.#attached(block)),
    ]);
  }

  #mask(text: string): string {
    const { masked, count } = maskAndCount(text);
    this.masked += count;
    return masked;
  }

  #code(text: string): Code {
    return code(this.#mask(text));
  }

  #attached(block: unknown): RootContent {
    const name = stringAt(block, 'attachment', 'name') || stringAt(block, 'type');
    const address = this.#savePicture(stringAt(block, 'attachment', 'attachmentId'));
    return address ? picture(address, name) : remark(`Attached: ${name}`);
  }

  #replyBlock(block: unknown): RootContent[] {
    const type = stringAt(block, 'type');
    const text = stringAt(block, 'text');
    if (type === 'text') return reportsNothing(text) ? [remark('Nothing to report.')] : formatted(this.#mask(text));
    if (type === 'reasoning') return [remark('Reasoning:'), this.#code(text)];
    if (type !== 'tool-call') return [];
    const { sections } = describeCall(stringAt(block, 'name'), stringAt(block, 'arguments'));
    const fields = sections.flatMap((section) => (section.type === 'field' ? `${section.name}: ${section.text}` : []));
    const blocks = sections.flatMap((section) =>
      section.type === 'field'
        ? []
        : { ...this.#code(section.text), lang: section.type === 'diff' ? 'diff' : section.language },
    );
    return [
      remark(`Called ${stringAt(block, 'name')}:`),
      ...blocks,
      ...(fields.length > 0 ? [this.#code(fields.join('\n'))] : []),
    ];
  }

  #body(message: Message, time: number): RootContent[] {
    const { content, source } = message;
    const speaker = (name: string): RootContent =>
      heading(2, Math.abs(time) < 2.5e14 ? `${name} · ${toIso(time).slice(0, 16).replace('T', ' ')} UTC` : name);
    if (source.kind === 'model')
      return [speaker('Assistant'), ...shownContent(message).flatMap((block) => this.#replyBlock(block))];
    if (source.plugin === 'command') return [speaker('You'), this.#code(textOf(content))];
    if (source.kind === 'user') {
      const typed = this.#mask(typedTextOf(content));
      const files = content
        .flatMap((block) => fileIn(block) ?? [])
        .flatMap(({ name, text }) => [remark(`Attached: ${name}`), this.#code(text)]);
      return [speaker('You'), ...(source.note === true ? formatted(typed, true) : literal(typed)), ...files];
    }
    const via = viaOf(message);
    if (via) return [speaker(VIA_NAMES[via]), ...literal(this.#mask(textOf(content, '\n\n')))];
    if (isReminderMessage(message))
      return reminderCardsIn(message).flatMap(({ title, text, quote }) => [
        speaker('Reminder'),
        ...literal(this.#mask(title)),
        ...literal(this.#mask(text)),
        ...(quote ? [{ type: 'blockquote', children: literal(this.#mask(quote.text)) } as RootContent] : []),
      ]);
    const output = withoutBoilerplate(textOf(content, '\n\n'));
    return [remark(source.kind === 'tool' ? 'Result:' : 'Added context:'), this.#code(output)];
  }
}
