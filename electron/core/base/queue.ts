import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import { FEW, LONGEST_TURN } from './pausing.ts';
import { UnderWay } from './under-way.ts';

/** SQLite would commit at the first `await`, so work inside a transaction may not return a promise. */
export type Synchronous<T> = T extends PromiseLike<unknown> ? never : T;

export interface Transaction {
  /** Runs once the transaction has committed, and never if it does not. */
  afterCommit(action: () => void): void;
  /** Runs `work` so that its failure undoes only its own writes. Returns that failure, if any. */
  attempt<T>(work: () => Synchronous<T>): { error: unknown } | undefined;
}

export type Transact = <T>(work: (transaction: Transaction) => Synchronous<T>) => T;

/** The one queue for changes: a task has the store to itself from its start to its end. */
export class ChangeQueue {
  readonly #db: Database;
  readonly #atomically: <T>(work: () => T) => T;
  readonly #slot = new AsyncLocalStorage<{ held: boolean }>();
  readonly #bulkChanges = new UnderWay();
  readonly #inTurn = oneAtATime();

  constructor(db: Database) {
    this.#db = db;
    this.#atomically = db.transaction((work: () => unknown) => work()).immediate as <T>(work: () => T) => T;
  }

  /** Takes a slot for one transaction. */
  change<T>(work: (transaction: Transaction) => Synchronous<T>): Promise<T> {
    return this.run((transact) => transact<T>(work));
  }

  /** For what must be stored before the core is used at all. Nothing can be in the queue yet. */
  atOpening(work: (transaction: Transaction) => void): void {
    this.#transact(work);
  }

  /**
   * For a change of any size. At a `yield`, once it has had its turn, what it has done commits and others go first.
   * So it must be sound to stop there, and what was read before may have changed. An error undoes only the latest turn.
   * `prepare` is awaited in the first slot, so the change keeps its place in the queue.
   */
  inTurns<T>(work: (transaction: Transaction) => Generator<void, T>, prepare?: () => Promise<void>): Promise<T> {
    let current: Transaction;
    const steps = work({
      afterCommit: (action) => current.afterCommit(action),
      attempt: (part) => current.attempt(part),
    });
    const turn = (transaction: Transaction): IteratorResult<void, T> => {
      current = transaction;
      const end = performance.now() + LONGEST_TURN;
      let step = steps.next();
      while (!step.done && performance.now() < end) step = steps.next();
      return step;
    };
    const takeTurns = async (): Promise<T> => {
      let step = await this.run(async (transact) => {
        await prepare?.();
        return transact<IteratorResult<void, T>>(turn);
      });
      while (!step.done) {
        await letOthersRun();
        step = await this.change<IteratorResult<void, T>>(turn);
      }
      return step.value;
    };
    return this.#bulkChanges.add(takeTurns());
  }

  /** The same work on each item. A few are one transaction, however slow the machine. */
  forEach<Item, Result>(items: Item[], work: (transaction: Transaction, item: Item) => Result): Promise<Result[]> {
    return this.inTurns(function* (transaction) {
      const results: Result[] = [];
      for (const item of items) {
        if (results.length > 0 && results.length % FEW === 0) yield;
        results.push(work(transaction, item));
      }
      return results;
    });
  }

  /** Takes a slot for a task that has to wait for something before it writes. */
  run<T>(task: (transact: Transact) => T | Promise<T>): Promise<T> {
    if (this.#slot.getStore()?.held) {
      throw new Error('A change tried to enter the queue from inside it, and would have waited for itself.');
    }
    return this.#inTurn(async () => {
      const slot = { held: true };
      try {
        return await this.#slot.run(slot, () => task((work) => this.#transact(work)));
      } finally {
        slot.held = false;
      }
    });
  }

  /** Resolves once everything enqueued so far has ended. */
  async drain(): Promise<void> {
    await Promise.all([this.#inTurn.ended(), this.#bulkChanges.ended()]);
  }

  #transact<T>(work: (transaction: Transaction) => T): T {
    const actions: (() => void)[] = [];
    let fatal: { error: unknown } | undefined;
    const attempt = (part: () => unknown): { error: unknown } | undefined => {
      if (fatal) throw fatal.error;
      const kept = actions.length;
      try {
        this.#atomically(part);
        return undefined;
      } catch (error) {
        actions.length = kept;
        if (this.#db.inTransaction) return { error };
        // A full disk or an I/O error rolls back everything. Going on would commit the rest piece by piece.
        fatal ??= { error };
        throw fatal.error;
      }
    };
    const result = this.#atomically(() => {
      const value = work({ attempt, afterCommit: (action) => void actions.push(action) });
      if (fatal) throw fatal.error;
      return value;
    });
    for (const action of actions) {
      try {
        this.#slot.exit(action);
      } catch (error) {
        console.error('An action after a commit failed:', error);
      }
    }
    return result;
  }
}
