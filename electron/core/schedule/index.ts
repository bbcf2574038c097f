// The schedule's only door, but for the list of its tasks. Nothing outside this folder imports another of its files, or touches its tables.

import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { scheduleCalls } from '../../../shared/api/schedule-calls.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import type { Delivery, Reminder } from '../../../shared/schedule/reminder.ts';
import type { ReminderChange } from '../../../shared/session/transcript.ts';
import type { DeviceZone } from '../../../shared/settings.ts';
import type { Feature } from '../base/feature.ts';
import type { Transaction } from '../base/queue.ts';
import type { RemindersPort } from '../outbox/phone/index.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { archiveAdmission } from './archive-admission.ts';
import { snoozeTitle } from './commands/adding.ts';
import { execute } from './commands/execute.ts';
import { bringBackWithReply, removeWithReply } from './commands/reply-reminders.ts';
import { runsOf } from './commands/runs.ts';
import type { ScheduleContext } from './context.ts';
import { remindersForPhone } from './for-phone.ts';
import { type RemindersForSync, remindersForSync } from './for-sync.ts';
import { scheduleHandlers } from './handlers.ts';
import { presentFor } from './model/circumstances.ts';
import type { Stop } from './model/waiting.ts';
import { importReminders } from './outside/import-reminders.ts';
import type { ImportReminders } from './outside/origin.ts';
import { type TakeBackImport, takeBackImport } from './outside/take-back.ts';
import { prepareTakenRows, type TakenRows } from './outside/taken-rows.ts';
import { OccurrenceRows } from './store/occurrence-rows.ts';
import { ReminderRows } from './store/reminder-rows.ts';
import { TimeReader } from './time-reader.ts';
import { ScheduleRuntime } from './timer/runtime.ts';
import { type Outlook, outlookOf } from './views/agenda.ts';
import { announcer } from './views/announcer.ts';
import { deliveriesAmong } from './views/rows.ts';
import { Checker } from './waits/checker.ts';
import { hear } from './waits/hearing.ts';
import { Zones } from './zones.ts';

export type { AgentPort } from './context.ts';
export type { RemindersForSync, Seen } from './for-sync.ts';
export type { SessionFacts } from './model/circumstances.ts';
export { isSyncable, momentOf, type Slot, spanOf } from './model/standing.ts';
export type { Repeat, SyncNews } from './model/synced.ts';
export type { Stop } from './model/waiting.ts';
export type { Draft, ImportOutcome, ImportRecord, ImportReminders, Inventory } from './outside/origin.ts';
export { withDamagedHistory } from './store/occurrence-rows.ts';
export { IDS_OF_STOPPED, reminderText, searchableReminders } from './store/reading.ts';
export { storedReminders } from './store/reminder-rows.ts';
export { readApart } from './time-reader.ts';
export type { Outlook } from './views/agenda.ts';

interface Dependencies
  extends Pick<
    ScheduleContext,
    | 'clock'
    | 'queue'
    | 'notices'
    | 'sessions'
    | 'conversations'
    | 'lists'
    | 'messages'
    | 'settings'
    | 'agent'
    | 'outbox'
    | 'turns'
    | 'isSynced'
    | 'host'
    | 'logs'
  > {
  db: Database;
  workspaceEvents: WorkspaceEvents;
}

export interface Schedule extends Feature<typeof scheduleCalls>, Pick<ScheduleContext, 'announce'> {
  start(): void;
  stop(): Promise<unknown>;
  /** One effect: disposing it withdraws all of the provider's listeners together. */
  archiveAdmission(): Disposable;
  importReminders: ImportReminders;
  takeBackImport: TakeBackImport;
  /** The timer does this at each waking. An owner with no timer does it once, so that the times it shows are true. */
  recomputeStaleTimes(): Promise<void>;
  /** Read as they are needed. */
  list(filter: ArgsOf<'reminder.list'>): Iterable<Reminder>;
  stillDue(reminderIds: string[]): Delivery[];
  outlookOf(reminder: Reminder): Outlook;
  forPhone: RemindersPort;
  forSync: RemindersForSync;
  /** For the reminders that wait for something in that session. */
  hear(transaction: Transaction, sessionId: string, stop: Stop | undefined): void;
  deviceZone(): DeviceZone;
  /** Now, the device's zone, and the usual hour. */
  present(): Present;
  /** For the agent, when a reply leaves the conversation or comes back. Each gives the titles of the reminders that follow it. */
  replyReminders: Record<
    'remove' | 'bringBack',
    (transaction: Transaction, sessionId: string, changes: ReminderChange[]) => string[]
  >;
  /** For the agent, to say how the turns that reminders started are going. */
  runs: ReturnType<typeof runsOf>;
}

export function openSchedule({ db, workspaceEvents, ...given }: Dependencies): Schedule {
  const { clock, settings, sessions } = given;
  const context: ScheduleContext = {
    ...given,
    rows: new ReminderRows(db, (sessionId) => {
      const session = sessions.find(sessionId);
      return session && snoozeTitle(session);
    }),
    occurrences: new OccurrenceRows(db),
    timeReader: new TimeReader(),
    zones: new Zones(clock, settings),
    announce: announcer(
      () => context,
      () => {
        runtime.redrive();
        checker.redrive();
      },
    ),
  };
  const runtime = new ScheduleRuntime(context);
  const checker = new Checker(context);
  let taken: TakenRows | undefined;
  workspaceEvents.on('workspace/session-typed', (transaction, sessionId) => {
    hear(context, transaction, sessionId, { typedAt: clock.now() });
  });

  return {
    handlers: scheduleHandlers(context),
    announce: context.announce,
    afterRestore: (transaction) => {
      settings.set('restoreMark', randomUUID());
      for (const reminder of context.rows.conditional()) execute(context, transaction, reminder, { type: 'hear' });
      const stopped = new Set(settings.get('stoppedBeforeRestore'));
      for (const reminder of [...context.rows.each({})].filter(({ action }) => action === 'ask'))
        execute(context, transaction, reminder, { type: 'holdForReview', wasStopped: stopped.has(reminder.id) });
      settings.set('stoppedBeforeRestore', []);
    },
    recover: () => runtime.recomputeStaleTimes(),
    start: () => {
      runtime.start();
      checker.start();
    },
    hear: (transaction, sessionId, stop) => hear(context, transaction, sessionId, { stop }),
    wake: () => runtime.redrive(),
    stop: () => {
      runtime.stop();
      return Promise.all([checker.stop(), context.timeReader.finished()]);
    },
    archiveAdmission: () => archiveAdmission(context, workspaceEvents),
    importReminders: (transaction, origin, drafts) => {
      taken ??= prepareTakenRows(db);
      return importReminders({ context, taken, transaction, origin }, drafts);
    },
    takeBackImport: (transaction, record) => takeBackImport(context, prepareTakenRows(db), transaction, record),
    recomputeStaleTimes: () => runtime.recomputeStaleTimes(),
    list: (filter) => context.rows.each(filter),
    stillDue: (reminderIds) => [...deliveriesAmong(context, reminderIds)].flat(),
    outlookOf: (reminder) => outlookOf(context, reminder),
    forPhone: remindersForPhone(context),
    forSync: remindersForSync(context),
    deviceZone: () => context.zones.device(),
    present: () => presentFor({ zone: null }, context.zones.circumstances()),
    replyReminders: {
      remove: (...reply) => removeWithReply(context, ...reply),
      bringBack: (...reply) => bringBackWithReply(context, ...reply),
    },
    runs: runsOf(context),
  };
}
