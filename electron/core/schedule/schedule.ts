import type { Database } from 'better-sqlite3';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { archiveAdmission } from './archive-admission.ts';
import { Attention } from './attention.ts';
import type { ScheduleContext } from './context.ts';
import { DueList } from './due-list.ts';
import { Editing } from './editing.ts';
import { History } from './history.ts';
import { ReminderRows } from './reminder-rows.ts';
import { Reminders } from './reminders.ts';
import { Runs } from './runs.ts';
import { ScheduleRuntime } from './runtime.ts';
import { keepTimesTrue } from './time-keeping.ts';
import { Zones } from './zones.ts';

type Surroundings = Pick<
  ScheduleContext,
  'clock' | 'queue' | 'notices' | 'sessions' | 'conversations' | 'settings' | 'model'
>;

/** Puts the schedule's parts together. */
export class Schedule {
  readonly context: ScheduleContext;
  readonly reminders: Reminders;
  readonly editing: Editing;
  readonly attention: Attention;
  readonly runtime: ScheduleRuntime;
  readonly #workspaceEvents: WorkspaceEvents;

  constructor(db: Database, workspaceEvents: WorkspaceEvents, surroundings: Surroundings) {
    const { clock, notices, settings } = surroundings;
    this.#workspaceEvents = workspaceEvents;
    const records = { ...surroundings, history: new History(db), due: new DueList(db, notices) };
    this.context = {
      ...records,
      rows: new ReminderRows(db),
      runs: new Runs(db, records),
      zones: new Zones(clock, settings),
      announce: (transaction, changed, removed = []) =>
        transaction.afterCommit(() => {
          notices.publish({ type: 'reminders.changed', changed, removed });
          this.runtime.redrive();
        }),
    };
    this.reminders = new Reminders(this.context);
    this.editing = new Editing(this.context);
    this.attention = new Attention(this.context);
    this.runtime = new ScheduleRuntime(this.context);
  }

  /** One effect: disposing it withdraws all of the provider's listeners together. */
  archiveAdmission(): Disposable {
    return archiveAdmission(this.context, this.#workspaceEvents);
  }

  /** The timer does this at each waking. An owner with no timer does it once, so that the times it shows are true. */
  keepTimesTrue(): Promise<void> {
    return keepTimesTrue(this.context);
  }
}
