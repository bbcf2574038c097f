// How the reminders that depend on a session hear what happens in it.

import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../../shared/instants.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import { execute } from '../commands/execute.ts';
import type { ScheduleContext } from '../context.ts';
import type { SessionNews } from '../model/waiting.ts';

/** Other deliveries wait meanwhile. */
const LONGEST_CATCHING_UP = 3 * SECOND;

/** In the transaction that stores the news. */
export function hear(context: ScheduleContext, transaction: Transaction, sessionId: string, news: SessionNews): void {
  for (const reminder of context.rows.conditional(sessionId))
    execute(context, transaction, reminder, { type: 'hear', ...news });
}

/** After a time in which Dogear was off, the timer would come before following, and decide on an old copy. */
export async function catchUpFor({ turns }: ScheduleContext, due: Reminder[]): Promise<void> {
  await Promise.race([
    Promise.allSettled([...new Set(due.map(({ sessionId }) => sessionId))].map(turns.catchUp)),
    sleep(LONGEST_CATCHING_UP, undefined, { ref: false }),
  ]);
}
