import type { Database } from 'better-sqlite3';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { archiveAdmission } from './archive-admission.ts';
import type { ScheduleContext } from './context.ts';
import { History } from './history.ts';
import { ReminderRows } from './reminder-rows.ts';
import { Reminders } from './reminders.ts';
import { ScheduleRuntime } from './runtime.ts';

type Surroundings = Pick<ScheduleContext, 'clock' | 'queue' | 'notices' | 'sessions' | 'conversations'>;

/** Puts the schedule's parts together. */
export class Schedule {
  readonly reminders: Reminders;
  readonly runtime: ScheduleRuntime;
  readonly #context: ScheduleContext;
  readonly #workspaceEvents: WorkspaceEvents;

  constructor(db: Database, workspaceEvents: WorkspaceEvents, surroundings: Surroundings) {
    this.#workspaceEvents = workspaceEvents;
    this.#context = {
      ...surroundings,
      rows: new ReminderRows(db),
      history: new History(db),
      announce: (transaction, changed, removed = []) =>
        transaction.afterCommit(() => {
          surroundings.notices.publish({ type: 'reminders.changed', changed, removed });
          this.runtime.redrive();
        }),
    };
    this.reminders = new Reminders(this.#context);
    this.runtime = new ScheduleRuntime(this.#context);
  }

  /** One effect: disposing it withdraws all of the provider's listeners together. */
  archiveAdmission(): Disposable {
    return archiveAdmission(this.#context, this.#workspaceEvents);
  }
}
