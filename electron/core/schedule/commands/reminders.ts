import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { KEPT_HISTORY } from '../../../../shared/limits.ts';
import type { Actor, Occurrence, Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { ReminderView } from '../../../../shared/schedule/view.ts';
import { gatherWithPauses } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { asRestored, deleteReminder } from '../firing/removal.ts';
import { requireMayChange } from '../review.ts';
import { viewOf } from '../views/view.ts';
import { markSeen } from './acts.ts';
import { finish, finishComing, reopen, skip } from './done.ts';
import { postpone, snooze, snoozeSession } from './postpone.ts';
import { deviceZone, runWithTime } from './reading-times.ts';
import { notFound, requireReminder, requireShown, requireValid } from './reminder-access.ts';
import { bringBack, move, pause, resume, runNow } from './switches.ts';

type Command<Result> = (context: ScheduleContext, transaction: Transaction, reminder: ValidReminder) => Result;

/** The calls that read or change one reminder. Every change goes through the queue. */
export class Reminders {
  readonly #context: ScheduleContext;

  constructor(context: ScheduleContext) {
    this.#context = context;
  }

  get(id: string): Reminder {
    return requireReminder(this.#context, id);
  }

  view(id: string): ReminderView {
    const reminder = this.get(id);
    return viewOf(this.#context, this.#context.rows.parentOf(reminder) ?? reminder);
  }

  list(filter: ArgsOf<'reminder.list'>): Promise<Reminder[]> {
    if (filter.sessionId !== undefined) this.#context.sessions.require(filter.sessionId);
    return gatherWithPauses(this.#context.rows.each(filter));
  }

  upcoming(most: number): Reminder[] {
    return this.#context.rows.due(Number.MAX_SAFE_INTEGER, most).filter(({ damaged }) => !damaged);
  }

  /** What an archive stopped and no undo has brought back, each with the next time that it would have. */
  listStopped({ sessionId, earlier }: ArgsOf<'reminder.listStopped'>): Reminder[] {
    const { rows, sessions } = this.#context;
    return [sessions.require(sessionId), ...sessions.delegatedBy(sessionId)]
      .flatMap(({ id, archiveRound }) =>
        earlier ? rows.stoppedBefore(id, archiveRound) : rows.stoppedBy(id, archiveRound),
      )
      .map((copy) => {
        const back = asRestored(this.#context, copy);
        return copy.damaged || back.damaged ? copy : { ...copy, nextAt: back.nextAt, needsNewTime: back.needsNewTime };
      });
  }

  history({ id, before, limit = KEPT_HISTORY }: ArgsOf<'reminder.history'>): Occurrence[] {
    const { rows, history, runs } = this.#context;
    if (!rows.find(id) && rows.removedAt(id) === undefined) throw notFound(id);
    return history.page(id, before === undefined ? Number.MAX_SAFE_INTEGER : Date.parse(before), limit).map((entry) => {
      const run = runs.at(id, Date.parse(entry.scheduledAt));
      return run ? { ...entry, run } : entry;
    });
  }

  pause(id: string): Promise<Reminder> {
    return this.#onRow(id, pause);
  }

  resume(id: string, by?: Actor): Promise<Reminder> {
    return this.#onRow(id, (...given) => resume(...given, by));
  }

  skip(id: string): Promise<Reminder> {
    return this.#onRow(id, skip);
  }

  runNow(id: string): Promise<Reminder> {
    return this.#onShown(id, runNow);
  }

  move(id: string, sessionId: string, by?: Actor): Promise<Reminder> {
    return this.#onShown(id, (...given) => move(...given, sessionId, by));
  }

  done({ id, next, by }: ArgsOf<'reminder.done'>): Promise<Reminder> {
    const context = this.#context;
    return context.queue.change((transaction) => {
      const given = this.get(id);
      // Done sets when an "after done" runs next.
      if (!given.damaged) requireMayChange(requireShown(context, id), by);
      if (given.damaged) context.rings.remove(transaction, id);
      else (next ? finishComing : finish)(context, transaction, requireShown(context, id));
      markSeen(context, transaction, given.sessionId);
      return context.rows.find(id) ?? given;
    });
  }

  reopen(id: string, by?: Actor): Promise<Reminder> {
    return this.#onShown(id, (context, transaction, reminder) => {
      requireMayChange(reminder, by);
      return reopen(context, transaction, reminder);
    });
  }

  async snooze(request: ArgsOf<'reminder.snooze'>): Promise<Reminder> {
    return this.#putOff(request, snooze);
  }

  async postpone(request: ArgsOf<'reminder.postpone'>): Promise<ReminderView> {
    return this.view((await this.#putOff(request, postpone)).id);
  }

  snoozeSession({ sessionId, note, ...words }: ArgsOf<'session.snooze'>): Promise<Reminder> {
    const context = this.#context;
    return runWithTime(context, words, deviceZone, (transact, readTime) =>
      transact((transaction) => snoozeSession(context, transaction, { sessionId, note }, readTime())),
    );
  }

  delete(id: string): Promise<Reminder> {
    return this.#context.queue.change((transaction) => deleteReminder(this.#context, transaction, this.get(id)));
  }

  undelete(id: string): Promise<Reminder> {
    return this.#context.queue.change((transaction) => bringBack(this.#context, transaction, id, false));
  }

  #putOff({ id, ...words }: ArgsOf<'reminder.snooze'>, command: typeof snooze): Promise<ValidReminder> {
    const context = this.#context;
    return runWithTime(context, words, deviceZone, (transact, readTime) =>
      transact((transaction) => {
        const result = command(context, transaction, requireShown(context, id), readTime());
        markSeen(context, transaction, result.sessionId);
        return result;
      }),
    );
  }

  /** On the stored row with this id, even if it is a snooze. */
  #onRow(id: string, command: Command<ValidReminder>): Promise<Reminder> {
    const context = this.#context;
    return context.queue.change((transaction) => command(context, transaction, requireValid(context, id)));
  }

  #onShown(id: string, command: Command<ValidReminder>): Promise<Reminder> {
    const context = this.#context;
    return context.queue.change((transaction) => command(context, transaction, requireShown(context, id)));
  }
}
