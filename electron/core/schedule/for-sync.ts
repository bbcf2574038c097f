// What syncing may see of reminders, and do to them.

import { DAY } from '../../../shared/instants.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import type { Transaction } from '../base/queue.ts';
import { create, execute, markSeen, requireReminder } from './commands/execute.ts';
import { bringBack, deleteReminder } from './commands/removal.ts';
import type { ScheduleContext } from './context.ts';
import type { Command } from './model/decide.ts';
import { isSyncable, type Standing, standingOf } from './model/standing.ts';
import type { SyncNews } from './model/synced.ts';
import { load } from './store/loading.ts';

export interface Seen extends Standing {
  reminder: Reminder;
  isSyncable: boolean;
  /** `stopped` is by an archive, which deletes nothing on the server. */
  removed: 'deleted' | 'stopped' | undefined;
}

export interface RemindersForSync {
  allIn(sessionId: string): Reminder[];
  sessionOf(id: string): string | undefined;
  /** Occurrences from `since` on are read too. Nothing for one that is unknown. */
  see(id: string, since?: string): Seen | undefined;
  /** As a to-do at the end of its list. */
  add(transaction: Transaction, id: string, sessionId: string, title: string): void;
  take(transaction: Transaction, id: string, news: SyncNews): void;
  arrange(transaction: Transaction, id: string, fields: Partial<Pick<Reminder, 'flagged' | 'place'>>): void;
  move(transaction: Transaction, id: string, sessionId: string): void;
  remove(transaction: Transaction, id: string): void;
  bringBack(transaction: Transaction, id: string): void;
}

/** A day begins up to a day before its date does in UTC. */
function startOf(moment: string | null | undefined): number {
  return moment ? Date.parse(moment) - DAY : Infinity;
}

export function remindersForSync(context: ScheduleContext): RemindersForSync {
  const { rows, occurrences, zones, lists, clock } = context;
  const run = (transaction: Transaction, id: string, command: Command, since?: number): void => {
    const reminder = requireReminder(context, id);
    execute(context, transaction, reminder, command, { since });
    if (reminder.dueAt) markSeen(context, transaction, reminder.sessionId);
  };
  return {
    allIn: (sessionId) => rows.list({ sessionId, all: true }),
    sessionOf: (id) => rows.find(id)?.sessionId,
    see(id, since) {
      const present = rows.find(id);
      const reminder = present ?? rows.findRemoved(id);
      if (!reminder) return undefined;
      const circumstances = zones.circumstances();
      const stored = load(occurrences, reminder, circumstances, { since: startOf(since) });
      const removed = present ? undefined : rows.archiveRoundOf(id) === null ? 'deleted' : 'stopped';
      return { ...standingOf(stored, circumstances), reminder, isSyncable: isSyncable(reminder), removed };
    },
    add: (transaction, id, sessionId, title) =>
      void create(
        context,
        transaction,
        { id, sessionId, title, rule: { kind: 'someday' }, zone: null },
        { now: clock.now() },
      ),
    take: (transaction, id, news) =>
      run(transaction, id, { type: 'sync', news }, startOf('key' in news ? news.key : null)),
    arrange: (transaction, id, fields) => run(transaction, id, { type: 'arrange', fields }),
    move: (transaction, id, sessionId) =>
      run(transaction, id, { type: 'move', sessionId, place: lists.places.atEnd()[0] as string }),
    remove(transaction, id) {
      const reminder = requireReminder(context, id);
      deleteReminder(context, transaction, reminder);
      markSeen(context, transaction, reminder.sessionId);
    },
    bringBack: (transaction, id) => void bringBack(context, transaction, rows.findRemoved(id) as Reminder, false),
  };
}
