import type { Database } from 'better-sqlite3';
import type { SessionWork, TurnResult } from '../../../../shared/agent/work.ts';
import { MOST_STEPS, USUAL_STEPS_OF_A_RUN } from '../../../../shared/limits.ts';
import { inEnglish, type Words, worded } from '../../../../shared/locales/wording.ts';
import { isLate, type Run, type ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isQuiet } from '../../../../shared/session/reminder-message.ts';

import type { Clock } from '../../base/clock.ts';
import type { ChangeQueue, Transaction } from '../../base/queue.ts';
import type { Conversations } from '../../workspace/conversations.ts';
import type { History } from './history.ts';
import { newRing, type Ring, type Rings } from './rings.ts';

const LONGEST_RESULT_SHOWN = 2000;
const STOPPED = worded('reminders.stoppedByYou');

interface Dependencies {
  clock: Clock;
  queue: ChangeQueue;
  conversations: Conversations;
  history: History;
  rings: Rings;
  /** Tells the user. With `held`, the notification waits for those of the other late runs. */
  showResult(transaction: Transaction, ring: Ring, held: boolean): void;
}

interface Details extends Omit<Run, 'state'> {
  title: string;
  text: string;
  missed: number;
  deliveredAt: number;
  maxSteps: number;
  wakesAgent?: boolean;
}

interface Row {
  id: string;
  reminderId: string;
  scheduledAt: number;
  state: Run['state'];
  details: string;
}

type StoredRun = Omit<Row, 'details'> & Details;

const SELECT = 'SELECT id, reminder_id AS reminderId, scheduled_at AS scheduledAt, state, details FROM runs';
const UNFINISHED = `${SELECT} WHERE state IN ('waiting', 'running')`;

function prepare(db: Database) {
  return {
    one: db.prepare<[string], Row>(`${SELECT} WHERE id = ?`),
    at: db.prepare<[string, number], Row>(`${SELECT} WHERE reminder_id = ? AND scheduled_at = ?`),
    unfinishedIn: db.prepare<[string], Row>(
      `${UNFINISHED} AND iif(json_valid(details), details ->> 'sessionId', NULL) = ?`,
    ),
    unfinishedOf: db.prepare<[string], Row>(`${UNFINISHED} AND reminder_id = ?`),
    count: db
      .prepare<[string, number, number], number>(
        'SELECT count(*) FROM runs WHERE reminder_id = ? AND scheduled_at >= ? AND scheduled_at < ?',
      )
      .pluck(),
    save: db.prepare<[Row]>(
      `INSERT INTO runs (id, reminder_id, scheduled_at, state, details) VALUES (@id, @reminderId, @scheduledAt, @state, @details)
       ON CONFLICT (id) DO UPDATE SET state = @state, details = @details`,
    ),
  };
}

function decode({ details, ...row }: Row): StoredRun {
  return { ...row, ...JSON.parse(details) };
}

function problemOf({ reasonKind, failure, reply }: TurnResult): Words | null {
  if (reasonKind === 'max-tokens' && !reply) return worded('models.modelReachedLength');
  if (reasonKind === 'completed' || reasonKind === 'max-tokens') return null;
  if (reasonKind === 'aborted') return STOPPED;
  return failure?.wording ?? failure?.message ?? worded('reminders.sessionOneDelegated');
}

/** What became of the model's work on each occurrence. The user hears of a run when it ends, not when it is queued. */
export class Runs {
  readonly #sql: ReturnType<typeof prepare>;
  readonly #deps: Dependencies;

  constructor(db: Database, dependencies: Dependencies) {
    this.#sql = prepare(db);
    this.#deps = dependencies;
  }

  add(
    id: string,
    reminder: ValidReminder,
    delivery: { scheduledAt: number; missed: number; messageSeq: number; wakesAgent: boolean },
  ): void {
    const { sessionId, title, text } = reminder;
    const maxSteps = reminder.maxSteps ?? (delivery.wakesAgent ? MOST_STEPS : USUAL_STEPS_OF_A_RUN);
    const deliveredAt = this.#deps.clock.now();
    const fresh = { state: 'waiting', quiet: false, inputTokens: 0, outputTokens: 0, problem: null } as const;
    this.#save({ ...fresh, ...delivery, id, reminderId: reminder.id, sessionId, title, text, maxSteps, deliveredAt });
  }

  at(reminderId: string, scheduledAt: number): Run | undefined {
    const row = this.#sql.at.get(reminderId, scheduledAt);
    if (!row) return undefined;
    const { state, quiet, inputTokens, outputTokens, problem, sessionId, messageSeq } = decode(row);
    return { state, quiet, inputTokens, outputTokens, problem, sessionId, messageSeq };
  }

  unfinishedOf(reminderId: string): { id: string; sessionId: string }[] {
    return this.#sql.unfinishedOf.all(reminderId).map(decode);
  }

  countBetween(reminderId: string, from: number, to: number): number {
    return this.#sql.count.get(reminderId, from, to) ?? 0;
  }

  planOf(runId: string): { maxSteps: number; wakesAgent: boolean } | undefined {
    const run = this.#find(runId);
    return run && { maxSteps: run.maxSteps, wakesAgent: run.wakesAgent ?? false };
  }

  unfinishedIn(sessionId: string): SessionWork['runs'] {
    return this.#sql.unfinishedIn
      .all(sessionId)
      .map(({ reminderId, state }) => ({ reminderId, state: state === 'running' ? state : 'waiting' }));
  }

  mark(_transaction: Transaction, runId: string, state: 'waiting' | 'running', spent?: TurnResult): void {
    const run = this.#find(runId, spent);
    if (run) this.#settle({ ...run, state }, null);
  }

  finish(transaction: Transaction, runId: string, result: TurnResult): void {
    const run = this.#find(runId, result);
    if (!run) return;
    const problem = problemOf(result);
    const quiet = problem === null && isQuiet(result.reply);
    this.#settle({ ...run, state: problem ? 'failed' : 'done', quiet }, problem);
    if (!quiet && problem !== STOPPED) this.#tell(transaction, run, problem ? null : result.reply, problem);
  }

  cancel(transaction: Transaction, runId: string, problem?: Words): void {
    const run = this.#find(runId);
    if (run?.state !== 'waiting' && run?.state !== 'running') return;
    this.#settle({ ...run, state: 'failed' }, problem ?? STOPPED);
    if (problem) this.#tell(transaction, run, null, problem);
  }

  async releaseHeldNotifications(): Promise<void> {
    const { rings, queue } = this.#deps;
    if (rings.hasHeld()) await queue.change((transaction) => rings.releaseHeld(transaction));
  }

  #tell(transaction: Transaction, run: StoredRun, reply: string | null, problem: Words | null): void {
    const { reminderId, sessionId, messageSeq, missed, scheduledAt, deliveredAt } = run;
    this.#deps.conversations.markUnread(transaction, sessionId);
    const result = reply?.slice(0, LONGEST_RESULT_SHOWN).toWellFormed() ?? null;
    const facts = { reminderId, sessionId, messageSeq, missed, scheduledAt, deliveredAt, result };
    this.#deps.showResult(
      transaction,
      newRing({ ...facts, kind: 'result' }, problem),
      isLate(scheduledAt, deliveredAt),
    );
  }

  #find(runId: string, spent?: TurnResult): StoredRun | undefined {
    const row = this.#sql.one.get(runId);
    const run = row && decode(row);
    if (!run || !spent) return run;
    return {
      ...run,
      inputTokens: run.inputTokens + spent.inputTokens,
      outputTokens: run.outputTokens + spent.outputTokens,
    };
  }

  /** The occurrence follows its run, so that history never says "delivered" of a run that failed. */
  #settle(run: StoredRun, problem: Words | null): void {
    this.#save({ ...run, problem: problem && inEnglish(problem) });
    this.#deps.history.amend(run.reminderId, run.scheduledAt, problem ? 'failed' : 'delivered', problem);
  }

  #save({ id, reminderId, scheduledAt, state, ...details }: StoredRun): void {
    this.#sql.save.run({ id, reminderId, scheduledAt, state, details: JSON.stringify(details) });
  }
}
