import { SECOND } from '../../../../shared/instants.ts';
import { commandToAllow, type Reminder } from '../../../../shared/schedule/reminder.ts';
import { USUAL_EVERY_SECONDS } from '../../../../shared/schedule/waits.ts';
import { setAlarm } from '../../base/clock.ts';
import { execute } from '../commands/execute.ts';
import type { ScheduleContext } from '../context.ts';

const MOST_AT_ONCE = 2;

interface Job {
  id: string;
  command: string;
  sessionId: string;
  /** A result is for this one spell of waiting, and for no later one. */
  key: string;
  dueAt: number;
}

/** Runs the commands that reminders wait for. The rows are the truth; with none, it has no timer. */
export class Checker {
  readonly #context: ScheduleContext;
  readonly #running = new Map<string, { key: string; stop: AbortController; done: Promise<void> }>();
  /** Also when a result could not be stored, or the reminder was edited, a command keeps to its pace. */
  readonly #startedAt = new Map<string, number>();
  #isOn = false;
  #cancelAlarm: (() => void) | undefined;

  constructor(context: ScheduleContext) {
    this.#context = context;
  }

  start(): void {
    this.#isOn = true;
    this.redrive();
  }

  async stop(): Promise<void> {
    this.#isOn = false;
    this.#cancelAlarm?.();
    for (const { stop } of this.#running.values()) stop.abort();
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  /** For when reminders have changed: ends what is no longer wanted, and starts what is due. */
  redrive(): void {
    try {
      if (this.#isOn) this.#drive();
    } catch {
      // A store that cannot be read is reported by the schedule's own timer.
    }
  }

  #drive(): void {
    const { rows, clock } = this.#context;
    const jobs = rows.conditional().flatMap((reminder) => this.#jobOf(reminder) ?? []);
    for (const { key, stop } of this.#running.values()) if (!jobs.some((job) => job.key === key)) stop.abort();
    this.#cancelAlarm?.();
    const idle = jobs.filter(({ id }) => !this.#running.has(id)).sort((left, right) => left.dueAt - right.dueAt);
    for (const job of idle) {
      if (this.#running.size >= MOST_AT_ONCE) return;
      if (job.dueAt > clock.now()) {
        this.#cancelAlarm = setAlarm(clock, job.dueAt, () => this.redrive());
        return;
      }
      this.#take(job);
    }
  }

  #jobOf(reminder: Reminder | undefined): Job | undefined {
    const { sessions, clock, settings } = this.#context;
    if (reminder?.rule.kind !== 'wait' || reminder.status !== 'active') return undefined;
    const { id, sessionId, rule, waiting, allowed } = reminder;
    const { command, everySeconds = USUAL_EVERY_SECONDS } = rule;
    const mayRun = !commandToAllow(reminder) && allowed?.restoreMark === (settings.get('restoreMark') ?? '');
    if (!command || !waiting || !mayRun || sessions.archivedAncestor(sessionId)) return undefined;
    const lastAt = Math.max(Date.parse(waiting.lastCheck?.at ?? '') || 0, this.#startedAt.get(`${id} ${command}`) ?? 0);
    // One that seems to lie ahead was seen under a clock that was wrong.
    const dueAt = lastAt > clock.now() ? 0 : lastAt + everySeconds * SECOND;
    return { id, command, sessionId, key: JSON.stringify([id, command, sessionId, waiting.since]), dueAt };
  }

  #take(job: Job): void {
    const stop = new AbortController();
    this.#startedAt.set(`${job.id} ${job.command}`, this.#context.clock.now());
    const done = this.#check(job, stop.signal)
      .catch(() => {})
      .finally(() => {
        this.#running.delete(job.id);
        this.redrive();
      });
    this.#running.set(job.id, { key: job.key, stop, done });
  }

  async #check({ id, command, sessionId, key }: Job, signal: AbortSignal): Promise<void> {
    const context = this.#context;
    const { host, queue, rows } = context;
    const { runCommand } = await import('./run-command.ts');
    const result = await runCommand(host, command, commandFolder(context, sessionId), signal);
    if (signal.aborted) return;
    await queue.change((transaction) => {
      const reminder = rows.find(id);
      if (reminder && this.#jobOf(reminder)?.key === key)
        execute(context, transaction, reminder, { type: 'checked', result });
    });
  }
}

/** A session that has no folder, such as a list, runs its commands in the user's home folder. */
export function commandFolder({ sessions, host }: ScheduleContext, sessionId: string): string {
  return sessions.require(sessionId).cwd ?? host.home ?? '';
}
