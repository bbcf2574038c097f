import type { CoreCall, Handlers } from '../../../shared/api/calls.ts';
import type { Transaction } from './queue.ts';

/** What each part of the core gives to `core.ts`. `Calls` is its table of calls in `shared/api`. */
export interface Feature<Calls = unknown> {
  /** Their arguments arrive checked. */
  handlers: Handlers<keyof Calls & CoreCall>;
  /** The store has just come from a backup. What it still has to do may have been done since, and must not be done twice. */
  afterRestore?(transaction: Transaction): void;
  /** Clears up after a process that was killed, or a time in which nothing ran. Called once, before any call. */
  recover?(): Promise<void>;
  /** Starts its timers. Only the app and `serve` do. */
  start?(): void;
  /** The machine has slept, so its timers must look at the clock again. */
  wake?(): void;
  /** Ends its timers, and the work that callers may be waiting on. It may be called twice. */
  stop?(): unknown;
}
