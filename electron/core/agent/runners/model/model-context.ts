import { MINUTE } from '../../../../../shared/instants.ts';
import { describeInstant } from '../../../../../shared/schedule/wording.ts';
import { pictureIdsIn } from '../../../../../shared/session/attachments.ts';
import { stringAt, textOf } from '../../../../../shared/session/content.ts';
import type { Message } from '../../../../../shared/session/events.ts';
import { type PendingKind, pendingKindOf } from '../../../../../shared/session/pending-kind.ts';
import { isReminderMessage, NOTHING_TO_REPORT } from '../../../../../shared/session/reminder-message.ts';
import type { SeqRange } from '../../../../../shared/session/revisions.ts';

/** One message of the model's context. */
export interface Entry {
  seq: number;
  time: number;
  tokens: number;
  /** Let go of once it is left out, or lies further back than any model could read. */
  message: Message | undefined;
  /** For a summary: the events that it stands for. */
  covers?: SeqRange;
  /** For a summary of messages that have since been changed or hidden. */
  isOutdated?: true;
  /** It is hidden, or is part of an old run that had nothing to report. */
  leftOut?: true;
  /** The zone in which this message's time was first sent to a model. */
  zone?: string;
}

/** The time travels with each message and not here, so that a server can reuse its cache of the earlier turns. */
const SYSTEM_PROMPT = `You are the assistant in Dogear, an app where the user keeps sessions of notes and chats, \
and where reminders land in a session when they are due.

Each message from the user ends with the time at which it was sent, and the zone. Dogear adds that; do not imitate it.

When the user wants a reminder, or wants you to do something later, use the schedule tools. Pass the time in words, \
such as "in 8 minutes" or "every Monday 9am": Dogear does the arithmetic. Report the time that the tool returns.

A message marked as a scheduled message was set earlier; the user has not just typed it, and may be away. Do what it \
asks. Your reply is shown to them as a notification. If it asks you to check something and there is nothing to \
report, reply with exactly ${NOTHING_TO_REPORT}. Older checks that had nothing to report are left out of the conversation.

Reply in the user's language. Markdown is shown formatted. Tools that earlier turns used may no longer exist.`;

export function systemPrompt(instructions: string): string {
  return instructions.trim()
    ? `${SYSTEM_PROMPT}\n\nThe user's standing instructions:\n${instructions.trim()}`
    : SYSTEM_PROMPT;
}

const STALE_AFTER = 2 * MINUTE;
/** The most that `forModel` adds to a message of each kind, and that a provider's format adds to any. */
const FRAME_TOKENS: Record<PendingKind, number> = { prompt: 25, note: 45, run: 70, notice: 15, context: 0 };
const ENVELOPE_TOKENS = 5;
const PICTURE_TOKENS = 1600;

/** Errs on the high side: about three bytes a token holds for code and for Chinese, and overcounts English. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** All that is sent for a message, the signatures of its reasoning included. */
export function tokensOf(message: Message): number {
  const sent = JSON.stringify([message.content, message.source.replayState, message.source.nudge]);
  return (
    estimateTokens(sent) +
    pictureIdsIn(message.content).length * PICTURE_TOKENS +
    FRAME_TOKENS[pendingKindOf(message)] +
    ENVELOPE_TOKENS
  );
}

function framed(message: Message, before: string, after: string): Message {
  const block = (text: string): object[] => (text ? [{ type: 'text', text: `[${text}]` }] : []);
  return { ...message, content: [...block(before), ...message.content, ...block(after)] };
}

function forModel(message: Message, time: number, zone: string): Message {
  const at = (): string => describeInstant(time, zone);
  switch (pendingKindOf(message)) {
    case 'prompt':
      return framed(message, '', `Sent ${at()}`);
    case 'note':
      return framed(message, 'A note that the user wrote for themselves', `Written ${at()}`);
    case 'run': {
      const due = describeInstant(Date.parse(stringAt(message.source, 'reminder', 'scheduledAt')) || time, zone);
      return framed(
        message,
        `Scheduled message, set earlier and not typed just now. It was due ${due}`,
        `Started ${at()}`,
      );
    }
    default:
      return isReminderMessage(message) ? framed(message, 'A reminder that was shown to the user', '') : message;
  }
}

/** What a request has that is not in the log. The reply to it keeps this, so that later requests begin in the same way. */
export interface Additions {
  /** The zone of the times of those messages that are sent for the first time. */
  zone: string;
  nudge?: string;
}

/** Some servers refuse a request that ends with the model's own words, and after a wait the model needs the time. */
export function additionsAfter(last: Entry | undefined, now: number, zone: string): Additions {
  if (!last || (last.message?.role !== 'assistant' && now - last.time < STALE_AFTER)) return { zone };
  return { zone, nudge: `The reply was interrupted. Go on with it. It is now ${describeInstant(now, zone)}` };
}

function nudging(text: string | undefined): Message[] {
  return text ? [framed({ id: 'go-on', role: 'user', content: [], source: { kind: 'plugin' } }, text, '')] : [];
}

/** The messages of a request, derived from the log. */
export function modelMessages(entries: Entry[], additions: Additions): Message[] {
  const logged = entries.flatMap(({ message, time, zone = additions.zone }) =>
    message ? [...nudging(stringAt(message.source, 'nudge')), forModel(message, time, zone)] : [],
  );
  return [...logged, ...nudging(additions.nudge)];
}

const SPEAKERS: Record<string, string> = { user: 'User', model: 'Assistant', tool: 'Tool result' };

/** A message as a line of a script. */
export function asText({ source, content }: Message): string {
  const calls = content.filter((block) => stringAt(block, 'type') === 'tool-call');
  const lines = [
    textOf(content, '\n'),
    ...calls.map((call) => `(${stringAt(call, 'name')} ${stringAt(call, 'arguments')})`),
  ];
  return `${SPEAKERS[source.kind] ?? 'Context'}: ${lines.join('\n')}`;
}
