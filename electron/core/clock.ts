import { systemZone } from './system-zone.ts';

export interface Clock {
  now(): number;
  /** What the system says its zone is, at this moment. It may say nonsense, or nothing. */
  zone(): string | undefined;
  /** Returns a function that cancels the timer. */
  setTimer(delay: number, wake: () => void): () => void;
}

/** Timers stand still during sleep and know nothing of a changed clock, so none is trusted for longer. */
export const LONGEST_WAIT = 30_000;

/** Wakes once the wall clock has reached `instant`. Returns a function that cancels it. */
export function setAlarm(clock: Clock, instant: number, wake: () => void): () => void {
  const arm = (): (() => void) =>
    clock.setTimer(Math.max(0, Math.min(instant - clock.now(), LONGEST_WAIT)), () => {
      if (clock.now() >= instant) wake();
      else cancel = arm();
    });
  let cancel = arm();
  return () => cancel();
}

export const systemClock: Clock = {
  now: () => Date.now(),
  zone: () => systemZone(),
  setTimer: (delay, wake) => {
    const timer = setTimeout(wake, delay);
    return () => clearTimeout(timer);
  },
};
