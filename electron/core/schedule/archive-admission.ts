import { isSessionSnooze, type Reminder, type ScheduleItem } from '../../../shared/schedule/reminder.ts';
import type { ActivityFamily } from '../../../shared/workspace.ts';
import type { ArchiveStep, RestoreStep, WorkspaceEvents } from '../workspace/workspace-events.ts';
import type { ScheduleContext } from './context.ts';
import { recordUndelivered, removeReminder, restoreRemoved } from './firing/removal.ts';

/** The schedule as a provider. It answers from the stored rows alone, so a cold session is like any other. */
export function archiveAdmission(context: ScheduleContext, events: WorkspaceEvents): Disposable {
  const effect = new DisposableStack();
  effect.use(
    events.on('workspace/session-activity', (sessionId, next) => [
      ...asFamily(context.rows.list({ sessionId })),
      ...next(),
    ]),
  );
  effect.use(events.on('workspace/session-stop', (step) => stop(context, step)));
  effect.use(events.on('workspace/session-restore', (step) => restore(context, step)));
  effect.use(
    events.on('workspace/session-delete', (transaction, sessionId) => {
      context.history.forgetSession(sessionId);
      context.rings.forgetSession(sessionId);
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
      zone: reminder.damaged ? null : reminder.zone,
      ...(isSessionSnooze(reminder) && { wakesSession: true }),
      ...(!reminder.damaged && reminder.snoozeOf && { snoozeOf: reminder.snoozeOf }),
      ...(!reminder.damaged && reminder.nagAt && { nagAt: reminder.nagAt }),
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
    for (const overdue of rows.overdueIn(sessionId, now)) recordUndelivered(context, overdue, now);
    removed = rows.removeActive(sessionId, now, round);
  });
  let firstFailure: { error: unknown } | undefined;
  // Then every row is tried by itself, since one left armed would still fire.
  for (const reminder of togetherFailed ? rows.list({ sessionId }) : []) {
    const failure = transaction.attempt(() => removeReminder(context, reminder, now, round));
    if (!failure) removed.push(reminder.id);
    firstFailure ??= failure;
  }
  if (removed.length > 0) announce(transaction, removed);
  if (firstFailure) throw firstFailure.error;
}

function restore(context: ScheduleContext, { sessionId, round, transaction, byUser }: RestoreStep): ActivityFamily[] {
  const copies = context.rows.stoppedBy(sessionId, round);
  const isChild = (copy: Reminder): number => Number(!copy.damaged && copy.snoozeOf !== undefined);
  const parentsFirst = copies.toSorted((left, right) => isChild(left) - isChild(right));
  return asFamily(parentsFirst.map((copy) => restoreRemoved(context, transaction, copy, byUser)));
}
