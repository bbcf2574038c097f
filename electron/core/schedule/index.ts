// The schedule's only door, but for the list of its tasks. Nothing outside this folder imports another of its files, or touches its tables.

import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { scheduleCalls } from '../../../shared/api/schedule-calls.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import type { Delivery, Reminder } from '../../../shared/schedule/reminder.ts';
import type { ReminderChange } from '../../../shared/session/transcript.ts';
import type { DeviceZone } from '../../../shared/settings.ts';
import type { Feature } from '../base/feature.ts';
import type { Transaction } from '../base/queue.ts';
import type { Outbox } from '../outbox/index.ts';
import type { RemindersPort } from '../outbox/phone/index.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { archiveAdmission } from './archive-admission.ts';
import { holdPassedRuns } from './commands/after-restore.ts';
import { takePress } from './commands/presses.ts';
import { bringBackWithReply, removeWithReply } from './commands/reply-reminders.ts';
import type { ScheduleContext } from './context.ts';
import { showResult } from './firing/delivery.ts';
import { ScheduleRuntime } from './firing/runtime.ts';
import { scheduleHandlers } from './handlers.ts';
import { importReminders } from './outside/import-reminders.ts';
import type { ImportReminders } from './outside/origin.ts';
import { TakenRows } from './outside/taken-rows.ts';
import { History } from './rows/history.ts';
import { ReminderRows } from './rows/reminder-rows.ts';
import { Rings } from './rows/rings.ts';
import { Runs } from './rows/runs.ts';
import { announcer } from './views/announcer.ts';
import { ringingsOf, soonestRingings } from './views/ringings.ts';
import { Zones } from './zones.ts';

export { readApart } from './commands/slow-words.ts';
export type { AgentPort } from './context.ts';
export type { Draft, ImportOutcome, ImportReminders, Inventory } from './outside/origin.ts';
export { withDamagedHistory } from './rows/occurrence-row.ts';
export { reminderText, searchableReminders } from './rows/reading.ts';
export { storedReminders } from './rows/reminder-rows.ts';
export { withDamagedRing } from './rows/rings.ts';

interface Dependencies
  extends Pick<
    ScheduleContext,
    'clock' | 'queue' | 'notices' | 'sessions' | 'conversations' | 'messages' | 'settings' | 'agent'
  > {
  db: Database;
  workspaceEvents: WorkspaceEvents;
  outbox: Outbox;
}

export interface Schedule extends Feature<typeof scheduleCalls> {
  start(): void;
  stop(): void;
  /** One effect: disposing it withdraws all of the provider's listeners together. */
  archiveAdmission(): Disposable;
  importReminders: ImportReminders;
  /** The timer does this at each waking. An owner with no timer does it once, so that the times it shows are true. */
  recomputeStaleTimes(): Promise<void>;
  /** Read as they are needed. */
  list(filter: ArgsOf<'reminder.list'>): Iterable<Reminder>;
  stillDue(reminderIds: string[]): Delivery[];
  forPhone: RemindersPort;
  deviceZone(): DeviceZone;
  /** Now, the device's zone, and the usual hour. */
  present(): Present;
  /** For the agent, when a reply leaves the conversation or comes back. Each gives the titles of the reminders that follow it. */
  replyReminders: Record<
    'remove' | 'bringBack',
    (transaction: Transaction, sessionId: string, changes: ReminderChange[]) => string[]
  >;
  /** For the agent, to say how the turns that reminders started are going. */
  runs: Pick<Runs, 'planOf' | 'unfinishedIn' | 'mark' | 'finish' | 'cancel' | 'releaseHeldNotifications'>;
}

export function openSchedule({ db, workspaceEvents, outbox, ...given }: Dependencies): Schedule {
  const { clock, queue, notices, settings, conversations } = given;
  const history = new History(db);
  const rings = new Rings(db, notices, outbox);
  const context: ScheduleContext = {
    ...given,
    history,
    rings,
    rows: new ReminderRows(db),
    runs: new Runs(db, {
      clock,
      queue,
      conversations,
      history,
      rings,
      showResult: (...result) => showResult(context, ...result),
    }),
    zones: new Zones(clock, settings),
    announce: announcer(
      () => context,
      () => runtime.redrive(),
    ),
  };
  const runtime = new ScheduleRuntime(context);
  let taken: TakenRows | undefined;
  return {
    handlers: scheduleHandlers(context),
    afterRestore: (transaction) => holdPassedRuns(context, transaction),
    recover: () => runtime.recomputeStaleTimes(),
    start: () => runtime.start(),
    wake: () => runtime.redrive(),
    stop: () => runtime.stop(),
    archiveAdmission: () => archiveAdmission(context, workspaceEvents),
    importReminders: (transaction, origin, drafts) => {
      taken ??= new TakenRows(db);
      return importReminders({ context, taken, transaction, origin }, drafts);
    },
    recomputeStaleTimes: () => runtime.recomputeStaleTimes(),
    list: (filter) => context.rows.each(filter),
    stillDue: (reminderIds) => [...rings.dueAmong(reminderIds)],
    forPhone: {
      soonest: (until, most) => soonestRingings(context, until, most),
      ringingsOf: (id, until) => ringingsOf(context, id, until),
      isOffPhone: (id) => {
        const reminder = context.rows.find(id);
        return reminder?.damaged === false && reminder.offPhone === true;
      },
      takePress: (transaction, press) => takePress(context, transaction, press),
    },
    deviceZone: () => context.zones.device(),
    present: () => context.zones.present({ zone: null }),
    replyReminders: {
      remove: (...reply) => removeWithReply(context, ...reply),
      bringBack: (...reply) => bringBackWithReply(context, ...reply),
    },
    runs: context.runs,
  };
}
