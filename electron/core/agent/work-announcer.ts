import type { SessionWork } from '../../../shared/agent/work.ts';
import type { AgentContext } from './context.ts';

const LONG_QUEUE = 20;
const PAUSE_MILLISECONDS = 300;

/** Tells of a session's work. Each notice lists the whole queue, so the changes to a long one are told together. */
export class WorkAnnouncer {
  readonly #notices: AgentContext['notices'];
  readonly #workIn: (sessionId: string) => SessionWork;
  readonly #pauses = new Map<string, { timer: NodeJS.Timeout; hasChanged: boolean }>();

  constructor(notices: AgentContext['notices'], workIn: (sessionId: string) => SessionWork) {
    this.#notices = notices;
    this.#workIn = workIn;
  }

  announce(sessionId: string): void {
    const pause = this.#pauses.get(sessionId);
    if (pause) {
      pause.hasChanged = true;
      return;
    }
    const work = this.#workIn(sessionId);
    if (work.queued.length > LONG_QUEUE) {
      const timer = setTimeout(() => this.#endPause(sessionId), PAUSE_MILLISECONDS).unref();
      this.#pauses.set(sessionId, { timer, hasChanged: false });
    }
    this.#notices.publish({ type: 'work.changed', work });
  }

  close(): void {
    for (const { timer } of this.#pauses.values()) clearTimeout(timer);
  }

  #endPause(sessionId: string): void {
    const hasChanged = this.#pauses.get(sessionId)?.hasChanged;
    this.#pauses.delete(sessionId);
    try {
      if (hasChanged) this.announce(sessionId);
    } catch (error) {
      console.error('Telling of a queue failed:', error);
    }
  }
}
