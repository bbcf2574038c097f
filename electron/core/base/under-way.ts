/** Work that has begun and not yet ended, so that closing can wait for it. */
export class UnderWay {
  readonly #pending = new Set<Promise<void>>();

  get isEmpty(): boolean {
    return this.#pending.size === 0;
  }

  add<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): void => void this.#pending.delete(ended);
    const ended = work.then(forget, forget);
    this.#pending.add(ended);
    return work;
  }

  /** Resolves once all that has been added so far has ended. It never rejects. */
  async ended(): Promise<void> {
    await Promise.all(this.#pending);
  }
}
