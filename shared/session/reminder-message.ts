import { isInt, isObject, pick } from '../json.ts';
import type { Quote } from '../quote.ts';
import { stringAt, textOf } from './content.ts';
import type { Message } from './events.ts';

/** A reminder's id, and the time that its rule gave. */
export interface CardName {
  id: string;
  scheduledAt: string;
}

export interface ReminderCard {
  title: string;
  text: string;
  scheduledAt: string | null;
  /** Earlier occurrences that this delivery stands in for. */
  missed: number;
  /** What did not happen as asked, if anything. */
  problem?: string;
  /** It is for the model, and starts a turn. */
  asks?: true;
  /** It is for the agent that the session came from. */
  wakesAgent?: true;
  /** It comes ahead of the occurrence at `scheduledAt`. */
  warning?: true;
  quote?: Quote | undefined;
  /** The occurrence that it is about, if Dogear delivered it. A snooze's card names the one that was snoozed. */
  of?: CardName;
}

/** A scheduled run answers with this alone when it has nothing to say. */
export const NOTHING_TO_REPORT = 'NOTHING_TO_REPORT';

/** How the words begin that Dogear sends to an agent after a reminder's prompt. */
export const SCHEDULED_FRAME = '[A scheduled message from Dogear, set earlier and due';

export function reportsNothing(reply: string): boolean {
  return reply.replace(/^[\s*`"']+|[\s*`"'.。]+$/g, '') === NOTHING_TO_REPORT;
}

/** Whether a run that ended with this reply has nothing to tell the user. */
export function isQuiet(reply: string): boolean {
  return reply.trim() === '' || reportsNothing(reply);
}

export function reminderMessage(id: string, reminderId: string, card: ReminderCard): Message {
  const { text, ...facts } = card;
  const { title, quote } = facts;
  const quoted = quote
    ? [{ type: 'text', text: `\n\nThis is about the message:\n${quote.text.replace(/^/gm, '> ')}` }]
    : [];
  return {
    id,
    role: 'user',
    content: [{ type: 'text', text: text ? `${title}\n\n${text}` : title }, ...quoted],
    source: { kind: 'plugin', plugin: 'schedule', reminder: { id: reminderId, ...facts } },
  };
}

export function isReminderMessage({ source }: Message): boolean {
  return source.kind === 'plugin' && source.plugin === 'schedule';
}

export function reminderCardsIn(message: Message): ReminderCard[] {
  const { reminder } = message.source;
  const quote = quoteIn(pick(reminder, 'quote'));
  const body = textOf(quote ? message.content.slice(0, 1) : message.content, '\n');
  if (!isObject(reminder)) return dshCards(body) ?? [{ title: '', text: body, scheduledAt: null, missed: 0 }];
  const title = stringAt(reminder, 'title');
  const occurrence = isObject(reminder.of) ? reminder.of : reminder;
  const of = { id: stringAt(occurrence, 'id'), scheduledAt: stringAt(occurrence, 'scheduledAt') };
  return [
    {
      title,
      text: body.startsWith(title) ? body.slice(title.length).replace(/^\n\n/, '') : body,
      scheduledAt: instantOrNull(stringAt(reminder, 'scheduledAt')),
      missed: isInt(reminder.missed, 0) ? reminder.missed : 0,
      ...(typeof reminder.problem === 'string' && { problem: reminder.problem }),
      ...(quote && { quote }),
      ...(reminder.asks === true && { asks: true }),
      ...(reminder.wakesAgent === true && { wakesAgent: true }),
      ...(reminder.warning === true && { warning: true }),
      ...(of.id !== '' && instantOrNull(of.scheduledAt) !== null && { of }),
    },
  ];
}

function quoteIn(value: unknown): Quote | undefined {
  const sessionId = stringAt(value, 'sessionId');
  const seq = pick(value, 'seq');
  const text = stringAt(value, 'text');
  const messageId = stringAt(value, 'messageId');
  return isInt(seq, 0) ? { sessionId, seq, text, ...(messageId && { messageId }) } : undefined;
}

/** dsh wraps what the user wrote in instructions for its model, as `key: value` lines. */
function dshCards(body: string): ReminderCard[] | undefined {
  const line = (key: string): string | undefined => new RegExp(`^${key}: (.*)$`, 'm').exec(body)?.[1];
  try {
    const batch = line('reminders_json');
    const entries: unknown[] = batch
      ? JSON.parse(batch)
      : [{ reminder_prompt: JSON.parse(line('reminder_prompt_json') ?? ''), occurrence_at: line('occurrence_at') }];
    const cards = entries.map((entry) => ({
      title: '',
      text: stringAt(entry, 'reminder_prompt'),
      scheduledAt: instantOrNull(stringAt(entry, 'occurrence_at')),
      missed: 0,
    }));
    return cards.length > 0 && cards.every((card) => card.text) ? cards : undefined;
  } catch {
    return undefined;
  }
}

function instantOrNull(text: string): string | null {
  return Number.isNaN(Date.parse(text)) ? null : text;
}
