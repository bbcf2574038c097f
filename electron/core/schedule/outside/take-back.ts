// Takes back an import, and forgets it, so that the file can be imported afresh.
import type { Transaction } from '../../base/queue.ts';
import { deleteReminder } from '../commands/removal.ts';
import { takeBack } from '../commands/undo.ts';
import type { ScheduleContext } from '../context.ts';
import type { ImportRecord } from './origin.ts';
import type { TakenRows } from './taken-rows.ts';

export type TakeBackImport = (
  transaction: Transaction,
  record: ImportRecord,
) => Generator<undefined, { removed: number; keptIn: string[] }>;

/** A reminder that the user has edited, done or archived since stays. Gives the session of each of those. */
export function* takeBackImport(
  context: ScheduleContext,
  taken: TakenRows,
  transaction: Transaction,
  { added, changes, restamped }: ImportRecord,
): ReturnType<TakeBackImport> {
  const { rows, sessions, occurrences } = context;
  const outcome = { removed: 0, keptIn: [] as string[] };
  for (const step of changes.toReversed()) {
    // One that has changed too much since is left as it is.
    transaction.attempt(() => takeBack(context, transaction, step));
    yield;
  }
  for (const row of restamped) taken.save.run(row);
  for (const [id, kind, key] of added) {
    const live = rows.find(id);
    const reminder = live ?? rows.findRemoved(id);
    const isArchived = reminder && sessions.archivedAncestor(reminder.sessionId);
    if (reminder && (isArchived || occurrences.wasEverDone(id) || (live && live.revision > 0))) {
      outcome.keptIn.push(reminder.sessionId);
      continue;
    }
    if (live) {
      deleteReminder(context, transaction, live);
      outcome.removed++;
    }
    if (taken.one.get(kind, key)?.reminderId === id) taken.forget.run(kind, key);
    yield;
  }
  return outcome;
}
