import type { ReplySoFar, TurnResult } from '../../../shared/agent/work.ts';
import { asMessage, hasCode, toFailure, wordsOf } from '../../../shared/errors.ts';
import { DAY, SECOND } from '../../../shared/instants.ts';
import { MOST_STEPS } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { CancelCause } from '../../../shared/session/events.ts';
import { setAlarm } from '../base/clock.ts';
import { isRefusal } from '../persistence/refusal.ts';
import type { AgentContext } from './context.ts';
import type { Pending } from './inbox-rows.ts';
import { needsNoAnswer, wantsAnAnswer } from './inboxes.ts';
import { MOST_ATTEMPTS, type Runner, runnerFor } from './runner.ts';
import { setWorkAside } from './set-aside.ts';
import { turnBookkeeping } from './turn-bookkeeping.ts';

const MOST_RUNS_AT_ONCE = 2;
const REST_AFTER_A_FAULT = 5 * SECOND;

type Job =
  | { kind: 'append-notes' }
  | { kind: 'turn'; promptId?: string | undefined; attemptsMade?: number; wasCutOff?: boolean; runId: string | null };

interface Active {
  job: Job;
  stop: AbortController;
  done: Promise<void>;
  reply?: ReplySoFar | undefined;
}

export interface DispatchListener {
  changed(sessionId: string): void;
  turnEnded(sessionId: string, result: TurnResult, claimedIds: string[]): void;
  failed(sessionId: string, error: unknown): void;
}

/** Decides which sessions get a turn, and when. The stored inboxes and retries are the truth; it holds only live turns. */
export class Dispatcher {
  readonly #context: AgentContext;
  readonly #listener: DispatchListener;
  readonly #active = new Map<string, Active>();
  /** An owner with its timers off works only in the sessions that a caller asked for. */
  readonly #invited = new Set<string>();
  readonly #restingUntil = new Map<string, number>();
  /** Why each session's work last failed. It is tried again and again, and the user is told once. */
  readonly #faults = new Map<string, string>();
  #mode: 'on-request' | 'all' | 'closed' = 'on-request';
  #unreadable = false;
  #wakeAt = Number.POSITIVE_INFINITY;
  #cancelAlarm: (() => void) | undefined;

  constructor(context: AgentContext, listener: DispatchListener) {
    this.#context = context;
    this.#listener = listener;
  }

  start(): void {
    if (this.#mode === 'on-request') this.#mode = 'all';
    this.drive();
  }

  invite(sessionId: string): void {
    this.#invited.add(sessionId);
    this.#faults.delete(sessionId);
    this.#restingUntil.delete(sessionId);
    this.drive();
  }

  isBusy(sessionId: string): boolean {
    return this.#active.has(sessionId);
  }

  busySessions(): string[] {
    return [...this.#active.keys()];
  }

  /** The turn that has been neither ended nor told to stop. */
  turnIn(sessionId: string): { promptId: string | undefined; reply: ReplySoFar | undefined } | undefined {
    const active = this.#active.get(sessionId);
    if (active?.job.kind !== 'turn' || active.stop.signal.aborted) return undefined;
    return { promptId: active.job.promptId, reply: active.reply };
  }

  cancel(sessionId: string, cause: CancelCause): void {
    const active = this.#active.get(sessionId);
    active?.stop.abort(cause);
    // An outside agent may take seconds to end, and the user should see at once that Stop was heard.
    if (active && cause.kind === 'user') this.#listener.changed(sessionId);
  }

  async settled(sessionId: string): Promise<void> {
    while (this.#active.has(sessionId)) await this.#active.get(sessionId)?.done;
  }

  async close(): Promise<void> {
    this.#mode = 'closed';
    this.#cancelAlarm?.();
    for (const sessionId of this.#active.keys()) this.cancel(sessionId, { kind: 'disposed' });
    await Promise.all([...this.#active.values()].map(({ done }) => done));
  }

  /** With `changed`, the other sessions are looked at only while there is room for another run. */
  drive(changed?: string): void {
    if (this.#mode === 'closed') return;
    try {
      this.#startJobs(this.#unreadable ? undefined : changed);
      this.#unreadable = false;
    } catch (error) {
      // Timers and finished turns call this, with nobody to catch a store that cannot be read.
      const { clock, notices } = this.#context;
      const failure = { ...toFailure(error), ...asMessage(worded('models.turnFailed', { cause: wordsOf(error) })) };
      if (!this.#unreadable) notices.publish({ type: 'problem', failure });
      this.#unreadable = true;
      this.#cancelAlarm?.();
      this.#cancelAlarm = clock.setTimer(REST_AFTER_A_FAULT, () => this.drive());
    }
  }

  *#sessionsToLookAt(changed: string | undefined): Generator<string> {
    const { inboxes, retries } = this.#context;
    if (this.#mode !== 'all') return yield* this.#invited;
    if (changed !== undefined) yield changed;
    const hasRoom = (): boolean => changed === undefined || this.#sessionsWithRuns().length < MOST_RUNS_AT_ONCE;
    for (const sessionId of hasRoom() ? new Set([...retries.sessions(), ...inboxes.sessions()]) : [])
      if (hasRoom()) yield sessionId;
  }

  #startJobs(changed: string | undefined): void {
    const { retries, approvals, runs, clock } = this.#context;
    let wakeAt = changed === undefined ? Number.POSITIVE_INFINITY : this.#wakeAt;
    for (const sessionId of this.#sessionsToLookAt(changed)) {
      if (this.#active.has(sessionId)) continue;
      // No wait is longer than a day, so one that seems so was set by a clock that was wrong.
      const waits = [retries.of(sessionId)?.at ?? 0, this.#restingUntil.get(sessionId) ?? 0];
      const notBefore = Math.max(0, ...waits.filter((at) => at <= clock.now() + DAY));
      const job = notBefore <= clock.now() && this.#nextJob(sessionId);
      if (job) this.#take(sessionId, job);
      else if (notBefore > clock.now()) wakeAt = Math.min(wakeAt, notBefore);
    }
    this.#wakeAt = wakeAt;
    this.#cancelAlarm?.();
    if (this.#mode === 'all' && Number.isFinite(wakeAt))
      this.#cancelAlarm = setAlarm(clock, wakeAt, () => this.drive());
    // If this write fails, the next drive tries again.
    if (this.#sessionsWithRuns().every((sessionId) => approvals.of(sessionId)))
      runs.releaseHeldNotifications().catch(() => {});
  }

  #sessionsWithRuns(): string[] {
    return [...this.#active].flatMap(([sessionId, { job }]) => (job.kind === 'turn' && job.runId ? sessionId : []));
  }

  /** Those that waited for a limit to reset go one after another, or they would use it up together. */
  #hasItsTurn(runId: string): boolean {
    const followsReset = (id: string | null): boolean => Boolean(id && this.#context.runs.planOf(id)?.followsReset);
    const isTaken = [...this.#active.values()].some(({ job }) => job.kind === 'turn' && followsReset(job.runId));
    return !isTaken || !followsReset(runId);
  }

  #nextJob(sessionId: string): Job | undefined {
    const { inboxes, retries, logs } = this.#context;
    const pending = inboxes.front(sessionId, retries.of(sessionId)?.runId);
    if (!logs.isOpenInSource(sessionId))
      return pending.some(needsNoAnswer) ? { kind: 'append-notes' } : this.#nextTurn(sessionId, pending);
    // A turn that is open in the session's own agent gives way only to a person who is waiting.
    const isAsked =
      pending.some(({ kind, held }) => kind === 'prompt' && !held) || retries.of(sessionId)?.runId === null;
    const job = this.#nextTurn(sessionId, pending);
    return job && (isAsked || this.#runnerFor(sessionId, job.runId).watchesSource) ? job : undefined;
  }

  #runnerFor(sessionId: string, runId: string | null): Runner {
    const { runners, runs } = this.#context;
    return runnerFor(runners, sessionId, runId ? runs.planOf(runId) : undefined);
  }

  #nextTurn(sessionId: string, pending: readonly Pending[]): Extract<Job, { kind: 'turn' }> | undefined {
    const { retries } = this.#context;
    const mayRun = this.#sessionsWithRuns().length < MOST_RUNS_AT_ONCE;
    const retry = retries.of(sessionId);
    if (retry) {
      const { attemptsMade, runId, reason } = retry;
      const promptId = pending.find(({ message }) => message.id === runId)?.message.id;
      return mayRun || !runId || pending.some(({ kind, held }) => kind === 'prompt' && !held)
        ? { kind: 'turn', promptId, attemptsMade, runId, wasCutOff: reason === null }
        : undefined;
    }
    const ready = pending.filter(
      (entry) => wantsAnAnswer(entry) && (entry.kind !== 'run' || (mayRun && this.#hasItsTurn(entry.message.id))),
    );
    // Steering that missed its turn gets one first, or it would join the next scheduled run.
    const next = ready.find(({ target }) => target === 'next-step') ?? ready[0];
    return next && { kind: 'turn', promptId: next.message.id, runId: next.kind === 'run' ? next.message.id : null };
  }

  #take(sessionId: string, job: Job): void {
    const active: Active = { job, stop: new AbortController(), done: Promise.resolve() };
    this.#active.set(sessionId, active);
    this.#restingUntil.delete(sessionId);
    active.done = this.#work(sessionId, active)
      .then(
        () => void this.#faults.delete(sessionId),
        (error: unknown) => this.#recover(sessionId, error),
      )
      .finally(() => {
        this.#active.delete(sessionId);
        this.#listener.changed(sessionId);
        this.drive(sessionId);
      });
    this.#listener.changed(sessionId);
  }

  async #work(sessionId: string, active: Active): Promise<void> {
    const context = this.#context;
    const { queue, inboxes, retries, runs, approvals, notices } = context;
    const { job } = active;
    const { signal } = active.stop;
    if (job.kind === 'append-notes')
      return queue.change((transaction) => inboxes.appendHeldNotes(transaction, sessionId));
    const { runId } = job;
    if (runId && job.wasCutOff && (job.attemptsMade ?? 0) >= MOST_ATTEMPTS) {
      return queue.change((transaction) => {
        retries.set(transaction, sessionId, undefined);
        runs.cancel(transaction, runId, worded('reminders.dogearStoppedDuring'));
      });
    }
    const accounts = turnBookkeeping(context, sessionId, runId, signal);
    await this.#runnerFor(sessionId, runId).runTurn(sessionId, {
      wasCutOff: job.wasCutOff,
      promptId: job.promptId,
      attemptsMade: job.attemptsMade,
      scheduled: runId !== null,
      maxSteps: (runId && runs.planOf(runId)?.maxSteps) || MOST_STEPS,
      signal,
      askApproval: (request, until) =>
        approvals.ask(sessionId, request, until ? AbortSignal.any([signal, until]) : signal),
      observer: {
        ...accounts,
        ended: (transaction, result, claimedIds) => {
          accounts.ended(transaction, result, claimedIds);
          transaction.afterCommit(() => this.#listener.turnEnded(sessionId, result, claimedIds));
        },
        replyGrew: (seq, parts) => {
          const reply = { sessionId, seq, parts };
          active.reply = parts.length > 0 ? reply : undefined;
          notices.publish({ type: 'reply.grew', reply });
        },
      },
    });
  }

  /** A store that cannot be written may mend. A log that is refused will not, so its work is set aside. */
  async #recover(sessionId: string, error: unknown): Promise<void> {
    const { queue, inboxes, notices, clock } = this.#context;
    this.#restingUntil.set(sessionId, clock.now() + REST_AFTER_A_FAULT);
    notices.publish({ type: 'reply.grew', reply: { sessionId, seq: 0, parts: [] } });
    notices.publish({ type: 'log.appended', sessionId });
    const { message, wording } = asMessage(worded('models.turnFailed', { cause: wordsOf(error) }));
    if (![...this.#faults.values()].includes(message))
      notices.publish({ type: 'problem', failure: { ...toFailure(error), message, wording } });
    this.#faults.set(sessionId, message);
    this.#listener.failed(sessionId, error);
    if (!isRefusal(error) && !hasCode(error, 'session/not-resumable', 'log/invalid-append')) return;
    const setAside = queue.change((transaction) =>
      setWorkAside(this.#context, transaction, sessionId, inboxes.of(sessionId), wordsOf(error)),
    );
    await setAside.catch(() => {});
  }
}
