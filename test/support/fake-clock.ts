/** A wall clock and timers that, as on a real machine, can move apart. */
export class FakeClock {
  #wall;
  #elapsed = 0;
  timers = new Set();
  deviceZone;

  constructor(instant, zone = 'Europe/Berlin') {
    this.#wall = Date.parse(instant);
    this.deviceZone = zone;
  }

  now = () => this.#wall;
  zone = () => this.deviceZone;

  setTimer(delay, wake) {
    const timer = { delay, at: this.#elapsed + delay, wake };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Sleep, or a changed clock: the wall moves and the timers do not. */
  jumpTo(instant) {
    this.#wall = Date.parse(instant);
  }

  async pass(milliseconds, settle) {
    const end = this.#elapsed + milliseconds;
    for (let wakes = 0; ; wakes++) {
      const [timer] = [...this.timers].sort((left, right) => left.at - right.at);
      const stop = timer && timer.at <= end ? timer.at : end;
      if (stop > this.#elapsed) wakes = 0;
      if (wakes > 1000) throw new Error('The timer is spinning');
      this.#wall += stop - this.#elapsed;
      this.#elapsed = stop;
      if (!timer || timer.at > end) return;
      this.timers.delete(timer);
      timer.wake();
      await settle();
    }
  }
}
