import { MINUTE, SECOND } from '../../../shared/instants.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import type { Clock } from '../base/clock.ts';

const AFTER_A_CHANGE = SECOND;
const BETWEEN_LOOKS = MINUTE;
const LONGEST_HOLD = 3 * SECOND;

/** Decides when a pass is made. Passes, and whatever else talks to the server, go one at a time. */
export class SyncRuntime {
  readonly inTurn = oneAtATime();
  readonly #clock: Clock;
  readonly #pass: (password?: string) => Promise<void>;
  readonly #stopping = new AbortController();
  #isStarted = false;
  #timer: { delay: number; cancel(): void } | undefined;

  constructor(clock: Clock, pass: (password?: string) => Promise<void>) {
    this.#clock = clock;
    this.#pass = pass;
  }

  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  start(): void {
    this.#isStarted = true;
  }

  soon(): void {
    this.#arm(AFTER_A_CHANGE);
  }

  later(): void {
    this.#arm(BETWEEN_LOOKS);
  }

  now(password?: string): Promise<void> {
    return this.inTurn(async () => {
      this.#disarm();
      if (!this.signal.aborted) await this.#pass(password);
    });
  }

  /** Calls `next` once, after a pass or after a few seconds, whichever is sooner. */
  afterBriefPass(next: () => void): void {
    let isWaiting = true;
    const goOn = (): void => {
      cancel();
      if (isWaiting && !this.signal.aborted) next();
      isWaiting = false;
    };
    const cancel = this.#clock.setTimer(LONGEST_HOLD, goOn);
    this.now().then(goOn, goOn);
  }

  stop(): Promise<void> {
    this.#isStarted = false;
    this.#disarm();
    this.#stopping.abort();
    return this.inTurn(async () => {});
  }

  #arm(delay: number): void {
    if (!this.#isStarted || (this.#timer && this.#timer.delay <= delay)) return;
    this.#disarm();
    // A fault is shown on its list, so a pass fails only if the store cannot be written.
    this.#timer = { delay, cancel: this.#clock.setTimer(delay, () => void this.now().catch(() => this.later())) };
  }

  #disarm(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
  }
}
