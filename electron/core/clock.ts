import { systemZone } from './system-zone.ts';

export interface Clock {
  now(): number;
  /** What the system says its zone is, at this moment. It may say nonsense, or nothing. */
  zone(): string | undefined;
  /** Returns a function that cancels the timer. */
  setTimer(delay: number, wake: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  zone: () => systemZone(),
  setTimer: (delay, wake) => {
    const timer = setTimeout(wake, delay);
    return () => clearTimeout(timer);
  },
};
