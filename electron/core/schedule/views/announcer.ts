import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { viewsFor } from './view.ts';

/** Gathers what a commit changed, and tells observers once, before the caller hears back. */
export function announcer(context: () => ScheduleContext, afterwards: () => void): ScheduleContext['announce'] {
  let pending = new Set<string>();
  const publish = (): void => {
    const { rows, notices } = context();
    const found = [...pending].map((id) => ({ id, row: rows.find(id) }));
    pending = new Set();
    const changed = found.flatMap(({ row }) => row ?? []);
    const removed = found.flatMap(({ id, row }) => (row ? [] : id));
    const bereft = removed.length > 0 ? rows.parentsOfRemoved(removed).flatMap((id) => rows.find(id) ?? []) : [];
    notices.publish({
      type: 'reminders.changed',
      changed,
      removed,
      views: viewsFor(context(), [...changed, ...bereft]),
    });
    afterwards();
  };
  return (transaction: Transaction, ids: string[]) =>
    transaction.afterCommit(() => {
      if (pending.size === 0 && ids.length > 0) queueMicrotask(publish);
      for (const id of ids) pending.add(id);
    });
}
