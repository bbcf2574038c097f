import type { SessionWork, TurnResult } from '../../../../shared/agent/work.ts';
import type { Words } from '../../../../shared/locales/wording.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import type { StoredRun } from '../model/occurrence.ts';
import type { RunNews } from '../model/runs.ts';
import { deliveriesAmong } from '../views/rows.ts';
import { execute } from './execute.ts';

/** How the agent says what becomes of the turns that reminders start. */
export function runsOf(context: ScheduleContext) {
  const { rows, occurrences, outbox, queue, notices } = context;

  /** A run that is under way goes on when its reminder is deleted, and its history still says how it ended. */
  const take = (transaction: Transaction, runId: string, news: RunNews): void => {
    const found = occurrences.withRun(runId);
    const live = found && rows.find(found.reminderId);
    const reminder = found && (live ?? rows.findRemoved(found.reminderId));
    if (!reminder || reminder.damaged) return;
    const options = { since: found.occurrence.scheduledAt, ...(!live && { row: 'removed' as const }) };
    const turn = live && news.state === 'finished' ? context.turns.latestIn(reminder.sessionId) : undefined;
    const limit = typeof turn === 'object' && { limit: turn };
    execute(context, transaction, reminder, { type: 'run', runId, news: { ...news, ...limit } }, options);
  };

  return {
    planOf: (runId: string): StoredRun | undefined => occurrences.withRun(runId)?.occurrence.run,
    unfinishedIn: (sessionId: string): SessionWork['runs'] => occurrences.runningIn(sessionId),
    mark: (transaction: Transaction, runId: string, state: 'waiting' | 'running', spent?: TurnResult): void =>
      take(transaction, runId, { state, spent }),
    finish: (transaction: Transaction, runId: string, spent: TurnResult): void =>
      take(transaction, runId, { state: 'finished', spent }),
    cancel: (transaction: Transaction, runId: string, problem?: Words): void =>
      take(transaction, runId, { state: 'cancelled', problem }),

    async releaseHeldNotifications(): Promise<void> {
      if (!outbox.hasHeld()) return;
      await queue.change((transaction) => {
        for (const [delivery] of deliveriesAmong(context, [...outbox.releaseHeld()]))
          if (delivery) transaction.afterCommit(() => notices.publish({ type: 'reminder.delivered', delivery }));
      });
    },
  };
}
