import type { Database } from 'better-sqlite3';
import { messageOf, toFailure } from '../../../../shared/errors.ts';
import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import { stringAt } from '../../../../shared/session/content.ts';
import type { ImportReport } from '../../../../shared/transfer.ts';
import type { Transaction } from '../../queue.ts';
import type { ScheduleContext } from '../../schedule/context.ts';
import type { Reminders } from '../../schedule/reminders.ts';
import { homeOf, type Marks, marksIn, readStorage, storagePath } from '../dsh/home.ts';
import type { SessionMarks } from './landing.ts';
import type { Outcome } from './log-facts.ts';

interface Home extends Marks {
  /** By session; under '' those that start a new session each time. */
  tasks: Map<string, unknown[]>;
}

/** What a dsh home keeps beside its logs: archive marks, pins and reminders. A fault here costs no session. */
export class SideFiles {
  readonly #db: Database;
  readonly #context: ScheduleContext;
  readonly #report: ImportReport;
  readonly #homes = new Map<string, Home>();
  readonly #sessionIds = new Set<string>();

  constructor(db: Database, context: ScheduleContext, report: ImportReport) {
    this.#db = db;
    this.#context = context;
    this.#report = report;
  }

  marksFor(path: string, sourceId: string): SessionMarks {
    const { archived, pinned } = this.#home(homeOf(path));
    return { archived: archived.has(sourceId), pinRank: pinned.indexOf(sourceId) };
  }

  /** Gives the work to do in the transaction that lands the session. */
  async remindersFor(
    path: string,
    sourceId: string,
    { sessionId, reminders }: Outcome,
  ): Promise<(transaction: Transaction) => void> {
    const home = homeOf(path);
    const tasks = this.#home(home).tasks.get(sourceId) ?? [];
    this.#home(home).tasks.delete(sourceId);
    this.#sessionIds.add(sessionId);
    const adopt = await this.#adopter(tasks.length + reminders.length);
    return (transaction) => {
      for (const record of reminders) adopt(transaction, path, sessionId, { record });
      for (const task of tasks) adopt(transaction, storagePath(home, 'schedule'), sessionId, task);
    };
  }

  /** When a whole home is imported, a reminder whose session did not come gets a session of its own. */
  async adoptHomeless(paths: string[]): Promise<void> {
    const failedIds = new Set(this.#report.failed.map(({ sessionId }) => sessionId));
    for (const [home, { tasks }] of this.#homes) {
      const left = [...tasks].flatMap(([id, group]) =>
        failedIds.has(id) || this.#context.sessions.find(id) ? [] : group,
      );
      if (!paths.includes(home) || left.length === 0) continue;
      const adopt = await this.#adopter(left.length);
      await this.#context.queue.change((transaction) => {
        for (const task of left) adopt(transaction, storagePath(home, 'schedule'), undefined, task);
      });
    }
  }

  async arm(reminders: Reminders): Promise<void> {
    for (const reminder of reminders.list({ all: true })) {
      const here =
        this.#sessionIds.has(reminder.sessionId) &&
        this.#context.sessions.find(reminder.sessionId)?.archivedAt === null;
      if (here && !reminder.damaged && reminder.awaitsReview) await reminders.resume(reminder.id);
    }
  }

  async #adopter(
    count: number,
  ): Promise<(transaction: Transaction, path: string, sessionId: string | undefined, task: unknown) => void> {
    if (count === 0) return () => {};
    const reminders = new (await import('../dsh/reminders.ts')).DshReminders(this.#db, this.#context);
    return (transaction, path, sessionId, task) => {
      const failure = transaction.attempt(() => {
        const added = reminders.adopt(transaction, sessionId, task);
        if (added) this.#sessionIds.add(added);
        if (added) transaction.afterCommit(() => this.#report.reminders++);
      });
      if (!failure) return;
      const name = stringAt(task, 'record', 'title') || stringAt(task, 'record', 'id');
      const message = `The reminder "${name}" in ${path} was not imported: ${messageOf(failure.error)}`;
      this.#report.failed.push({ path, code: toFailure(failure.error).code, message });
    };
  }

  #home(home: string): Home {
    const read = (unit: 'workspace' | 'schedule'): JsonObject => {
      try {
        return readStorage(home, unit);
      } catch (error) {
        this.#report.failed.push({ path: storagePath(home, unit), ...toFailure(error) });
        return {};
      }
    };
    const known = this.#homes.get(home);
    if (known) return known;
    const tasks = pick(read('schedule'), 'tables', 'tasks');
    const sessionOf = (task: unknown): string => stringAt(task, 'sessionId') || stringAt(task, 'target', 'sessionId');
    const found = {
      ...marksIn(read('workspace')),
      tasks: Map.groupBy(Object.values(isObject(tasks) ? tasks : {}), sessionOf),
    };
    this.#homes.set(home, found);
    return found;
  }
}
