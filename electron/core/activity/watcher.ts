import { SECOND } from '../../../shared/instants.ts';
import type { ActivityContext } from './context.ts';
import type { Tracker } from './tracker.ts';

const LOOK_EVERY = { often: SECOND, seldom: 30 * SECOND };

/**
 * Looks again at the sessions whose state can change while their logs stand still: a process ends or asks for
 * permission, a task leaves its file, or time passes. It polls, since nothing tells of a process that was killed.
 */
export class Watcher {
  readonly #context: ActivityContext;
  readonly #tracker: Tracker;
  #isRunning = false;
  #timer: { delay: number; cancel(): void } | undefined;

  constructor(context: ActivityContext, tracker: Tracker) {
    this.#context = context;
    this.#tracker = tracker;
  }

  async lookNow(): Promise<void> {
    const { rows, sessions, queue } = this.#context;
    const watched = rows.watched();
    const stale = [...new Set([...watched.keys(), ...this.#tracker.files.namedSessions()])].filter((id) => {
      const row = sessions.find(id);
      return row && this.#tracker.isStale(row, watched.get(id));
    });
    if (stale.length > 0)
      await queue.forEach(stale, (transaction, id) => this.#tracker.update(transaction, id, 'news'));
  }

  start(): void {
    this.#isRunning = true;
    this.setTimer();
  }

  stop(): void {
    this.#isRunning = false;
    this.#timer?.cancel();
    this.#timer = undefined;
  }

  /** For when what is watched may have changed. With nothing to watch, there is no timer. */
  setTimer(): void {
    if (!this.#isRunning || this.#timer?.delay === LOOK_EVERY.often) return;
    const { rows, clock, settings } = this.#context;
    const watches = [...rows.watched().values()];
    if (watches.length === 0 && !settings.get('followedFolders')?.length) return;
    const delay = LOOK_EVERY[watches.includes('often') ? 'often' : 'seldom'];
    if (this.#timer?.delay === delay) return;
    this.#timer?.cancel();
    const cancel = clock.setTimer(delay, () => {
      this.#timer = undefined;
      // A store that cannot be written is reported by whatever the user does next.
      this.lookNow()
        .finally(() => this.setTimer())
        .catch(() => {});
    });
    this.#timer = { delay, cancel };
  }
}
