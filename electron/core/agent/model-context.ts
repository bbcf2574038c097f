import { pendingKindOf } from '../../../shared/agent/work.ts';
import { MINUTE } from '../../../shared/instants.ts';
import { describeInstant } from '../../../shared/schedule/wording.ts';
import { stringAt } from '../../../shared/session/content.ts';
import type { Message } from '../../../shared/session/events.ts';
import { isReminderMessage, NOTHING_TO_REPORT } from '../../../shared/session/reminder-message.ts';
import type { Entry } from './log-state.ts';

/** The time travels with each message and not here, so that a server can reuse its cache of the earlier turns. */
export const SYSTEM_PROMPT = `You are the assistant in Dogear, an app where the user keeps sessions of notes and chats, \
and where reminders land in a session when they are due.

Each message from the user ends with the time at which it was sent, and the zone. Dogear adds that; do not imitate it.

When the user wants a reminder, or wants you to do something later, use the schedule tools. Pass the time in words, \
such as "in 8 minutes" or "every Monday 9am": Dogear does the arithmetic. Report the time that the tool returns.

A message marked as a scheduled message was set earlier; the user has not just typed it, and may be away. Do what it \
asks. Your reply is shown to them as a notification. If it asks you to check something and there is nothing to \
report, reply with exactly ${NOTHING_TO_REPORT}.

Reply in the user's language. Markdown is shown formatted. Tools that earlier turns used may no longer exist.`;

const STALE_AFTER = 2 * MINUTE;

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

/** The messages of a request, derived from the log. */
export function modelMessages(entries: Entry[], now: number, zone: string): Message[] {
  const messages = entries.flatMap(({ message, time }) => (message ? forModel(message, time, zone) : []));
  const last = entries.at(-1);
  // Some servers refuse a request that ends with the model's own words.
  const endsWithReply = last?.message?.role === 'assistant';
  if (!last || (!endsWithReply && now - last.time < STALE_AFTER)) return messages;
  const nudge: Message = { id: 'go-on', role: 'user', content: [], source: { kind: 'plugin' } };
  return [
    ...messages,
    framed(nudge, `The reply was interrupted. Go on with it. It is now ${describeInstant(now, zone)}`, ''),
  ];
}
