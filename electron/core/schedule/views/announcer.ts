import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { viewsOf } from './rows.ts';

/** Gathers what a commit changed, and tells observers once, before the caller hears back. */
export function announcer(context: () => ScheduleContext, afterwards: () => void): ScheduleContext['announce'] {
  let pending = new Set<string>();
  const publish = (): void => {
    const { rows, notices } = context();
    const ids = [...pending];
    pending = new Set();
    const changed = [...rows.among(ids)];
    const removed = [...new Set(ids).difference(new Set(changed.map(({ id }) => id)))];
    notices.publish({ type: 'reminders.changed', views: viewsOf(context(), changed), removed });
    afterwards();
  };
  return (transaction: Transaction, ids: string[]) =>
    transaction.afterCommit(() => {
      if (pending.size === 0 && ids.length > 0) queueMicrotask(publish);
      for (const id of ids) pending.add(id);
    });
}
