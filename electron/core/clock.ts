export interface Clock {
  now(): number;
  /** The device's IANA zone. */
  zone(): string;
  /** Returns a function that cancels the timer. */
  setTimer(delay: number, wake: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  zone: () => new Intl.DateTimeFormat().resolvedOptions().timeZone,
  setTimer: (delay, wake) => {
    const timer = setTimeout(wake, delay);
    return () => clearTimeout(timer);
  },
};
