// What the model's reminder tools and those of `dogear mcp` have in common. Both work through the api, as the window does.

import { z } from 'zod';
import { LONGEST_REMINDER_TITLE } from '../limits.ts';
import { type Actor, commandToAllow, type Reminder } from '../schedule/reminder.ts';
import { describeDuration, describeInstant, describeRule } from '../schedule/wording.ts';
import { title } from './arguments.ts';
import type { Caller } from './rpc.ts';
import type { Act } from './schedule-calls.ts';

export const reminderFields = {
  id: z.string().min(1).describe('As given when it was created or listed'),
  when: z
    .string()
    .describe(
      'In words, so that Dogear does the arithmetic: "in 20 minutes", "tomorrow 5pm", "every weekday 9am". A day alone ("Friday") rings at the user’s usual hour; "someday" is a to-do that never rings; "3 days after done" counts from each Done. Also an ISO date and time, cron or RRULE. With no time known: "when finished" (this session’s turn), "when the limit resets", or "when `COMMAND` passes", which polls at no cost once the user has allowed it. A time may end in "unless resumed", to be skipped if the user has typed in the session by then.',
    ),
  title: title(LONGEST_REMINDER_TITLE).describe(`A few words, up to ${LONGEST_REMINDER_TITLE} characters`),
};

export const extraRingFields = {
  nag: z
    .string()
    .optional()
    .describe('Such as "10m": ring again this often until the user marks it done. "none" for no nagging.'),
  warn: z.string().optional().describe('Such as "7d": also ring this long before each time. "none" for no warning.'),
};

/** As the api takes them. */
export function withExtraRings<Given extends { nag?: string | undefined; warn?: string | undefined }>({
  nag,
  warn,
  ...rest
}: Given) {
  const orNull = (length: string): string | null => (length === 'none' ? null : length);
  return { ...rest, ...(nag !== undefined && { nag: orNull(nag) }), ...(warn !== undefined && { warn: orNull(warn) }) };
}

/** What a tool that changes a reminder takes, beside fields of its own. */
export const changeFields = {
  id: reminderFields.id,
  when: reminderFields.when.optional(),
  title: reminderFields.title.optional(),
  paused: z.boolean().optional(),
  done: z
    .boolean()
    .optional()
    .describe('True marks it done: what has rung, or a reminder with one time. False takes the latest Done back.'),
};

export interface DescribedReminder extends Pick<Reminder, 'id' | 'sessionId' | 'title'> {
  status: Reminder['status'] | 'damaged';
  text?: string;
  rule?: string;
  nextAt?: string | null;
  next?: string | null;
  messageId?: string;
  quote?: string;
  asksModel?: true;
  wake?: string;
  command?: string;
  givesUpAt?: string;
  unlessResumed?: true;
  nagsEvery?: string;
  warnsAhead?: string;
}

export function describeForAgent(reminder: Reminder, deviceZone: string): DescribedReminder {
  const { id, sessionId, title, status, nextAt } = reminder;
  if (reminder.damaged) return { id, sessionId, title, status: 'damaged' };
  const zone = reminder.zone ?? deviceZone;
  const next = nextAt && describeInstant(Date.parse(nextAt), zone);
  const rule = describeRule(reminder.rule, zone);
  const asks = reminder.action === 'ask' && { asksModel: true as const };
  const nags = reminder.nagSeconds ? { nagsEvery: describeDuration(reminder.nagSeconds) } : {};
  const warns = reminder.warnSeconds ? { warnsAhead: describeDuration(reminder.warnSeconds) } : {};
  const about = reminder.quote && { messageId: reminder.messageId, quote: reminder.quote.text };
  return {
    id,
    sessionId,
    title,
    text: reminder.text,
    status,
    rule,
    nextAt,
    next,
    ...about,
    ...asks,
    ...(reminder.proposed && { wake: 'Proposed. Until the user approves it in Dogear, it only reminds the user.' }),
    ...(commandToAllow(reminder) && { command: 'Proposed. It does not run until the user allows it in Dogear.' }),
    ...(reminder.waiting && { givesUpAt: reminder.waiting.givesUpAt }),
    ...(reminder.unlessResumed && { unlessResumed: true }),
    ...nags,
    ...warns,
  };
}

export async function deviceZoneOf(call: Caller): Promise<string> {
  return (await call('settings.get', {})).zone.name;
}

type Change = Omit<Extract<Act, { type: 'edit' }>, 'type'> & {
  id: string;
  paused?: boolean | undefined;
  done?: boolean | undefined;
  sessionId?: string | undefined;
  /** The caller's own session. */
  from?: string | undefined;
};

/** Edits, moves, pauses, resumes or finishes, doing only what is given: all of it, or nothing. */
export async function changeReminder(
  call: Caller,
  by: Actor,
  { id, paused, done, sessionId, from, locale, ...edit }: Change,
): Promise<Reminder> {
  const acts: Act[] = [];
  if (Object.keys(edit).length > 0) acts.push({ type: 'edit', ...edit, locale });
  if (sessionId !== undefined) acts.push({ type: 'move', sessionId });
  if (paused !== undefined) acts.push({ type: paused ? 'pause' : 'resume' });
  if (done !== undefined) acts.push(done ? { type: 'done' } : { type: 'reopen', ifDone: true });
  return (await call('reminder.act', { targets: [{ id }], acts, by, from })).first.reminder;
}
