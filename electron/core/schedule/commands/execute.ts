// Carries out what `decide` gives: the one way in which a reminder or an occurrence is stored.

import { randomUUID } from 'node:crypto';
import { DogearError, hasCode, wordsOf } from '../../../../shared/errors.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Actor } from '../../../../shared/schedule/reminder.ts';
import { isProposed, type Reminder, WARNING } from '../../../../shared/schedule/reminder.ts';
import { reminderMessage } from '../../../../shared/session/reminder-message.ts';
import type { Transaction } from '../../base/queue.ts';
import { isRefusal } from '../../persistence/refusal.ts';
import type { ScheduleContext } from '../context.ts';
import type { Decision, Surroundings } from '../model/change.ts';
import { isArmedAhead } from '../model/clocks.ts';
import { type Command, decide } from '../model/decide.ts';
import type { Posted } from '../model/deliver.ts';
import { type Essentials, newReminder } from '../model/edit.ts';
import { dueIn, type Stored, timeInId } from '../model/occurrence.ts';
import { type Difference, differenceOf, isEmpty } from '../model/revert.ts';
import { deliveriesOf } from '../model/view.ts';
import { load } from '../store/loading.ts';
import { sessionFactsFor } from './session-facts.ts';

interface Options {
  /** The instant at which the command's words were read, so that "in 1 second" is not past by the time it is armed. */
  now?: number | undefined;
  /** Occurrences from this time on are read too. */
  since?: number | undefined;
  /** `removed`: only its occurrences are stored, and nobody is told. */
  row?: 'new' | 'removed';
  /** The user is told of what anyone else proposes. */
  by?: Actor | undefined;
}

function answererOf(
  { agent }: ScheduleContext,
  { action, wakesAgent, inNewSession, sessionId }: Reminder,
): Surroundings['answerer'] {
  if (action !== 'ask') return null;
  if (wakesAgent && !inNewSession && agent.isAgents(sessionId)) return 'agent';
  return agent.hasModel() ? 'model' : null;
}

/** As far as its surroundings depend on that. */
function asChangedBy(command: Command, reminder: Reminder): Reminder {
  if (command.type === 'edit') return { ...reminder, ...command.fields };
  if (command.type === 'move') return { ...reminder, sessionId: command.sessionId };
  return command.type === 'postpone' && command.to.kind === 'wait' ? { ...reminder, rule: command.to } : reminder;
}

function inputsFor(
  context: ScheduleContext,
  reminder: Reminder,
  command: Command,
  { now, since = Infinity, row }: Options,
) {
  const { zones, sessions, settings, occurrences } = context;
  const circumstances = { ...zones.circumstances(), ...(now !== undefined && { now }) };
  const named = 'occurrenceId' in command ? timeInId(command.occurrenceId ?? '') : Number.NaN;
  const wanted = {
    since: Number.isNaN(named) ? since : named,
    withLastDone: command.type === 'reopen' || command.type === 'sync',
  };
  const coming = asChangedBy(command, reminder);
  const surroundings: Surroundings = {
    answerer: answererOf(context, coming),
    isArchived: sessions.archivedAncestor(coming.sessionId) !== undefined,
    session: sessionFactsFor(context, coming),
    clockLastSeen: isArmedAhead(reminder, circumstances.now) ? (settings.get('clockLastSeen') ?? 0) : 0,
  };
  const stored = row === 'new' ? { reminder, occurrences: [] } : load(occurrences, reminder, circumstances, wanted);
  return { stored, known: { ...circumstances, ...surroundings } };
}

/** What a command would do. Nothing is stored. */
export function tryOut(context: ScheduleContext, reminder: Reminder, command: Command, now?: number): Decision {
  const { stored, known } = inputsFor(context, reminder, command, { now });
  return decide(stored, command, known);
}

/** Appends a card to the reminder's session, or queues it for the model if it asks. */
function post(
  { conversations, lists, sessions, agent }: ScheduleContext,
  transaction: Transaction,
  reminder: Reminder,
  { occurrenceId, card }: Decision['posts'][number],
): Posted {
  const sessionId =
    card.asks && reminder.inNewSession ? conversations.create(transaction, reminder.title).id : reminder.sessionId;
  if (sessionId !== reminder.sessionId) lists.suggestLayout(transaction, sessionId, 'conversation');
  const message = reminderMessage(randomUUID(), reminder.id, card);
  let messageSeq: number | null = null;
  const failure = transaction.attempt(() => {
    sessions.requireOpen(sessionId);
    messageSeq = card.asks
      ? agent.ask(transaction, sessionId, message)
      : conversations.post(transaction, sessionId, message);
  });
  // A log that is refused will not mend by waiting. Anything else may, so the occurrence stays owed.
  if (failure && !isRefusal(failure.error) && !hasCode(failure.error, 'log/invalid-append')) throw failure.error;
  return {
    occurrenceId,
    messageId: message.id,
    sessionId,
    messageSeq,
    problem: failure ? wordsOf(failure.error) : null,
  };
}

function dueIds(stored: Stored): string[] {
  return [...dueIn(stored).map(({ id }) => id), ...(stored.reminder.warning?.state === 'due' ? [WARNING] : [])];
}

function notify(context: ScheduleContext, transaction: Transaction, before: Stored, after: Decision): void {
  const { outbox, notices, conversations } = context;
  const stillDue = dueIds(after);
  const wanted = after.notifications.filter(({ occurrenceId }) => stillDue.includes(occurrenceId));
  // A reminder has one notification at a time, and an occurrence matters more than a warning.
  const chosen = wanted.findLast(({ occurrenceId }) => occurrenceId !== WARNING) ?? wanted[0];
  const delivery = chosen && deliveriesOf(after).find(({ occurrenceId }) => occurrenceId === chosen.occurrenceId);
  if (!delivery) {
    if (dueIds(before).some((id) => !stillDue.includes(id)))
      transaction.afterCommit(() => notices.publish({ type: 'due.cleared', reminderId: after.reminder.id }));
    return;
  }
  // A run's result has no card that would mark its session.
  const isResult = after.occurrences.some(({ id, run }) => id === delivery.occurrenceId && run);
  if (isResult && delivery.again !== 'nag' && context.sessions.find(delivery.sessionId))
    conversations.markUnread(transaction, delivery.sessionId);
  outbox.owe(delivery, chosen.held ? 'held' : 'owed');
  if (!chosen.held) transaction.afterCommit(() => notices.publish({ type: 'reminder.delivered', delivery }));
}

/** In the caller's transaction. Gives what changed. */
export function execute(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: Reminder,
  command: Command,
  options: Options = {},
): Difference {
  const { stored, known } = inputsFor(context, reminder, command, options);
  let decision = decide(stored, command, known);
  if (known.isArchived && decision.reminder.status === 'active' && reminder.status !== 'active' && !options.row)
    context.sessions.requireArmable(decision.reminder.sessionId);
  for (const card of decision.posts) {
    const posted = post(context, transaction, decision.reminder, card);
    const next = decide(decision, { type: 'posted', posted }, known);
    decision = { ...next, notifications: [...decision.notifications, ...next.notifications] };
  }

  const difference = differenceOf(stored, decision);
  context.occurrences.write(reminder.id, difference.occurrences, known.now);
  if (options.row === 'removed' || (isEmpty(difference) && options.row !== 'new')) return difference;
  if (options.row === 'new' || !jsonEqual(reminder, decision.reminder)) context.rows.save(decision.reminder);
  context.announce(transaction, [reminder.id]);
  notify(context, transaction, stored, decision);
  const { reminder: after } = decision;
  if (options.by && isProposed(after) && (command.type === 'create' || !isProposed(reminder)))
    transaction.afterCommit(() => context.notices.publish({ type: 'reminder.proposed', reminder: after }));
  return difference;
}

export function notFound(id: string): DogearError {
  return new DogearError('schedule/not-found', worded('reminders.noReminderId', { id }));
}

export function requireReminder({ rows }: ScheduleContext, id: string): Reminder {
  const reminder = rows.find(id);
  if (!reminder) throw notFound(id);
  return reminder;
}

export function requireRevision({ revision, title }: Reminder, seen: number | undefined): void {
  if (seen !== undefined && seen !== revision)
    throw new DogearError('schedule/stale', worded('reminders.changedElsewhereEdit', { title }));
}

/** Stores a reminder that was read at `now`. */
export function create(
  context: ScheduleContext,
  transaction: Transaction,
  essentials: Omit<Essentials, 'id'> & { id?: string },
  { now, by }: { now: number; by?: Actor | undefined },
  command: Command = { type: 'create' },
): Reminder {
  const { lists } = context;
  if (!essentials.wakesSession)
    lists.suggestLayout(transaction, essentials.sessionId, essentials.action === 'ask' ? 'conversation' : 'list');
  const reminder = newReminder(
    { id: `reminder-${randomUUID()}`, place: essentials.place ?? (lists.places.atEnd()[0] as string), ...essentials },
    { ...context.zones.circumstances(), now },
  );
  return execute(context, transaction, reminder, command, { now, by, row: 'new' }).after;
}

/** A session with nothing due in it any more has been seen to. */
export function markSeen(
  { rows, sessions, conversations }: ScheduleContext,
  transaction: Transaction,
  sessionId: string,
): void {
  if (sessions.find(sessionId)?.unread && !rows.isAnyDueIn(sessionId)) conversations.markRead(transaction, sessionId);
}
