type PreStep = (step: { sessionId: string }) => 'blocked' | undefined;

/** `agent/pre-step` is asked before every step, and again before every request in it. */
export class AgentEvents {
  readonly #preStep = new Set<PreStep>();

  on(_name: 'agent/pre-step', listener: PreStep): Disposable {
    this.#preStep.add(listener);
    return { [Symbol.dispose]: () => void this.#preStep.delete(listener) };
  }

  blocks(sessionId: string): boolean {
    return [...this.#preStep].some((listener) => listener({ sessionId }) === 'blocked');
  }
}
