import type { Reminder, ScheduleItem } from '../../../shared/schedule/reminder.ts';
import type { ActivityFamily } from '../../../shared/workspace.ts';
import type { ArchiveStep, RestoreStep, WorkspaceEvents } from '../workspace/workspace-events.ts';
import { bringBack, recordUndelivered, removeRow } from './commands/removal.ts';
import type { ScheduleContext } from './context.ts';

/** The schedule as a provider. It answers from the stored rows alone, so a cold session is like any other. */
export function archiveAdmission(context: ScheduleContext, events: WorkspaceEvents): Disposable {
  const effect = new DisposableStack();
  effect.use(
    events.on('workspace/session-activity', (sessionId, next) => [
      ...asFamily(context.rows.list({ sessionId })),
      ...next(),
    ]),
  );
  effect.use(events.on('workspace/session-unfinished', (sessionId) => context.rows.isAnyDueIn(sessionId)));
  // First, since a one-off is active only while it runs: with its run stopped, there would be no row to keep for undo.
  effect.use(events.on('workspace/session-stop', (step) => stop(context, step), { first: true }));
  effect.use(events.on('workspace/session-restore', (step) => restore(context, step)));
  effect.use(
    events.on('workspace/session-delete', (transaction, sessionId) => {
      context.occurrences.forgetSession(sessionId);
      context.announce(
        transaction,
        context.rows.list({ sessionId, all: true }).map(({ id }) => id),
      );
    }),
  );
  return effect;
}

function asFamily(reminders: Reminder[]): ActivityFamily[] {
  const items = reminders.map(
    (reminder): ScheduleItem => ({
      id: reminder.id,
      label: reminder.title,
      nextAt: reminder.nextAt,
      rule: reminder.damaged ? null : reminder.rule,
      zone: reminder.zone,
      ...(reminder.wakesSession && { wakesSession: true }),
      ...(reminder.nagAt && { nagAt: reminder.nagAt }),
      ...(reminder.needsNewTime && { needsNewTime: true }),
    }),
  );
  return items.length > 0 ? [{ kind: 'schedule', items }] : [];
}

/** Deletes directly: the public delete would wait for the queue slot that this already runs in. */
function stop(context: ScheduleContext, { sessionId, round, transaction }: ArchiveStep): undefined {
  const { rows, clock, announce } = context;
  const now = clock.now();
  let removed: string[] = [];
  const togetherFailed = transaction.attempt(() => {
    for (const overdue of rows.overdueIn(sessionId, now)) recordUndelivered(context, transaction, overdue);
    removed = rows.removeActive(sessionId, now, round);
  });
  let firstFailure: { error: unknown } | undefined;
  // Then every row is tried by itself, since one left armed would still fire.
  for (const reminder of togetherFailed ? rows.list({ sessionId }) : []) {
    const failure = transaction.attempt(() => removeRow(context, transaction, reminder, round));
    if (!failure) removed.push(reminder.id);
    firstFailure ??= failure;
  }
  if (removed.length > 0) announce(transaction, removed);
  if (firstFailure) throw firstFailure.error;
}

function restore(context: ScheduleContext, { sessionId, round, transaction, byUser }: RestoreStep): ActivityFamily[] {
  return asFamily(
    context.rows.stoppedBy(sessionId, round).map((copy) => bringBack(context, transaction, copy, byUser)),
  );
}
