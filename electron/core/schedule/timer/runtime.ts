import { failureOf, wordsOf } from '../../../../shared/errors.ts';
import { SECOND } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { LONGEST_WAIT } from '../../base/clock.ts';
import { FEW, LONGEST_TURN } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import { execute } from '../commands/execute.ts';
import type { ScheduleContext } from '../context.ts';
import { catchUpFor } from '../waits/hearing.ts';
import { noteTheClock, recomputeStaleTimes } from './time-keeping.ts';

const RETRY_AFTER = 5 * SECOND;
const MOST_PER_TRANSACTION = 50;

function dependsOnSession({ rule, waiting, unlessResumed }: Reminder): boolean {
  if (rule.kind !== 'wait') return unlessResumed === true;
  return rule.for === 'limit' || (rule.for === 'agent' && waiting !== undefined);
}

/** The one timer. It is only a hint: on waking, the rows and the wall clock decide what is due. */
export class ScheduleRuntime {
  readonly #context: ScheduleContext;
  #running = false;
  #busy = false;
  #cancelTimer: (() => void) | undefined;
  /** Due reminders whose delivery could not be written. They wait for a retry, and hold up no other. */
  readonly #failing = new Set<string>();
  #lastProblem: string | undefined;
  #recomputing: Promise<void> | undefined;

  constructor(context: ScheduleContext) {
    this.#context = context;
  }

  start(): void {
    this.#running = true;
    this.redrive();
  }

  stop(): void {
    this.#running = false;
    this.#cancelTimer?.();
  }

  redrive(): void {
    if (this.#running && !this.#busy) this.#sleep(0);
  }

  /** One after another, or two callers would each go through every reminder. */
  async recomputeStaleTimes(): Promise<void> {
    while (this.#recomputing) await this.#recomputing.catch(() => {});
    this.#recomputing = recomputeStaleTimes(this.#context).finally(() => {
      this.#recomputing = undefined;
    });
    await this.#recomputing;
  }

  #sleep(delay: number): void {
    this.#cancelTimer?.();
    this.#cancelTimer = this.#context.clock.setTimer(delay, () => void this.#wake());
  }

  async #wake(): Promise<void> {
    this.#busy = true;
    let delay = RETRY_AFTER;
    try {
      await this.recomputeStaleTimes();
      const due = this.#running ? this.#due() : [];
      if (due.some(dependsOnSession)) await catchUpFor(this.#context, due.filter(dependsOnSession));
      if (this.#running && due.length > 0)
        await this.#context.queue.change((transaction) => this.#settleDue(transaction));
      // Only used to measure a later step back of the clock, so failing to store it is not reported.
      if (this.#running) await noteTheClock(this.#context).catch(() => {});
      if (this.#running) delay = this.#nextDelay();
    } catch (error) {
      this.#report(error);
    }
    this.#busy = false;
    if (this.#running) this.#sleep(delay);
  }

  #due(): Reminder[] {
    const { rows, clock } = this.#context;
    const now = clock.now();
    const most = MOST_PER_TRANSACTION + this.#failing.size;
    return [...rows.due(now, most), ...rows.extraDue(now, most)].filter(({ id }) => !this.#failing.has(id));
  }

  #nextDelay(): number {
    const now = this.#context.clock.now();
    if (this.#due().length > 0) return 0;
    const longest = this.#failing.size > 0 ? RETRY_AFTER : LONGEST_WAIT;
    if (this.#failing.size === 0) this.#lastProblem = undefined;
    this.#failing.clear();
    return Math.min(longest, this.#context.rows.firstDueAfter(now) - now);
  }

  /** Selects again inside the slot: an archive or a delete may have been ahead in the queue. */
  #settleDue(transaction: Transaction): void {
    const { rows, announce } = this.#context;
    const end = performance.now() + LONGEST_TURN;
    for (const [index, reminder] of [...new Map(this.#due().map((row) => [row.id, row])).values()].entries()) {
      if (index >= FEW && performance.now() > end) return;
      const { id } = reminder;
      const failure = transaction.attempt(() => {
        if (!reminder.damaged) return void execute(this.#context, transaction, reminder, { type: 'deliver' });
        rows.setAside(id);
        announce(transaction, [id]);
      });
      if (!failure) continue;
      this.#failing.add(id);
      this.#report(failure.error);
    }
  }

  #report(error: unknown): void {
    const failure = failureOf('store/unwritable', worded('reminders.deliveryUnsaved', { cause: wordsOf(error) }));
    if (failure.message === this.#lastProblem) return;
    this.#lastProblem = failure.message;
    this.#context.notices.publish({ type: 'problem', failure });
  }
}
