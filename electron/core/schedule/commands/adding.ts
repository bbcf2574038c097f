// New reminders, from a request or a session's snooze.

import { requireTitle } from '../../../../shared/api/arguments.ts';
import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { LONGEST_REMINDER_TITLE } from '../../../../shared/limits.ts';
import { asQuote, type Quote, titleFrom } from '../../../../shared/quote.ts';
import { isSessionSnooze, type Reminder } from '../../../../shared/schedule/reminder.ts';
import { shownContent } from '../../../../shared/session/content.ts';
import { partsOf } from '../../../../shared/session/transcript.ts';
import { excerpt } from '../../../../shared/text.ts';
import type { Transact, Transaction } from '../../base/queue.ts';
import { maskSecrets } from '../../base/secrets.ts';
import { type SessionRow, titleOf } from '../../workspace/session-rows.ts';
import type { ScheduleContext } from '../context.ts';
import { requireFittingOptions } from '../model/edit.ts';
import { requireOneTimeAhead } from '../model/postpone.ts';
import type { Reader } from '../time-reader.ts';
import { deadlineIn, draftRule, fixedZone, NO_TIME, optionsIn, whomToAsk } from './drafting.ts';
import { create } from './execute.ts';
import { deleteReminder } from './removal.ts';
import { withWaiting } from './wait-options.ts';

export async function aboutMessage(
  { messages }: ScheduleContext,
  {
    sessionId = '',
    messageId,
    messageSeq,
    quote,
  }: Pick<ArgsOf<'reminder.add'>, 'sessionId' | 'messageId' | 'messageSeq' | 'quote'>,
): Promise<{ messageId: string; quote: Quote } | undefined> {
  if (messageId === undefined) return undefined;
  const { seq, message } = await messages.find({ sessionId, messageId, messageSeq });
  const { wordsAsShown } = await import('../../../../shared/session/shown-text.ts');
  const isMarkdown = message.source.kind === 'model' || message.source.note === true;
  const text = quote?.trim() || wordsAsShown(partsOf(shownContent(message)), isMarkdown);
  return { messageId, quote: { sessionId, seq, messageId, text: asQuote(text) } };
}

/** It takes its slot of the queue at once, so an archive that is asked for afterwards finds the new row. */
export function inOneSlot<Result>(
  context: ScheduleContext,
  task: (transact: Transact, reader: Reader) => Result | Promise<Result>,
): Promise<Result> {
  return context.timeReader.run((loadReader) =>
    context.queue.run(async (transact) => task(transact, await loadReader())),
  );
}

/** Reads a request's words, and gives what stores it. With no session it goes to the Inbox. */
export function prepareAdding(
  context: ScheduleContext,
  reader: Reader,
  request: ArgsOf<'reminder.add'> & { title: string },
  more: Partial<Reminder> = {},
): (transaction: Transaction) => Reminder {
  const { sessionId, title, text = '', ask, wakesAgent, flagged = false } = request;
  const details = {
    ...more,
    title,
    text,
    flagged,
    ...optionsIn(reader, request),
    ...deadlineIn(context, reader, request),
  };
  const zone = fixedZone(request.zone);
  const draft = draftRule(context, reader, request, NO_TIME, zone);
  const essentials = { ...details, rule: draft.rule, ...withWaiting(reader, draft, request), zone: draft.zone ?? zone };
  requireFittingOptions({ deadline: null, ...essentials }, essentials);
  return (transaction) => {
    const { id } =
      sessionId === undefined ? context.lists.inbox(transaction) : context.sessions.requireArmable(sessionId);
    const asked =
      (ask || wakesAgent) &&
      (request.by === 'agent' ? { proposed: 'wake' as const } : whomToAsk(context, id, wakesAgent));
    return create(context, transaction, { ...essentials, ...asked, sessionId: id }, { now: draft.now, by: request.by });
  };
}

export function add(context: ScheduleContext, request: ArgsOf<'reminder.add'>): Promise<Reminder> {
  return inOneSlot(context, async (transact, reader) => {
    const about = await aboutMessage(context, request);
    const title =
      request.title ?? requireTitle(titleFrom(maskSecrets(about?.quote.text ?? '')), LONGEST_REMINDER_TITLE);
    if (request.sessionId !== undefined) context.sessions.requireArmable(request.sessionId);
    return transact(prepareAdding(context, reader, { ...request, title }, about));
  });
}

/** Takes a session out of the list until a one-off brings it back. A new snooze replaces the old, and keeps its note unless another is given. */
export function snoozeSession(
  context: ScheduleContext,
  { sessionId, note, ...words }: ArgsOf<'session.snooze'>,
): Promise<Reminder> {
  return inOneSlot(context, (transact, reader) =>
    transact((transaction) => {
      const title = snoozeTitle(context.sessions.requireArmable(sessionId));
      const { rule: read, now } = draftRule(context, reader, words);
      const rule = requireOneTimeAhead({ ...context.zones.circumstances(), now }, read);
      const earlier = context.rows.list({ sessionId }).filter(isSessionSnooze);
      for (const replaced of earlier) deleteReminder(context, transaction, replaced);
      const text = note ?? earlier[0]?.text ?? '';
      return create(context, transaction, { sessionId, title, text, rule, zone: null, wakesSession: true }, { now });
    }),
  );
}

export function snoozeTitle(session: SessionRow): string {
  return excerpt(titleOf(session), LONGEST_REMINDER_TITLE);
}
