import { DogearError } from '../../../../../shared/errors.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { LogState, MOST_TOKENS_KEPT } from './log-state.ts';
import type { LoopDependencies } from './turn.ts';

/** Loads a log for new turns, and marks where the earlier history ends. */
async function resume(dependencies: LoopDependencies, sessionId: string): Promise<LogState> {
  const { queue, journal, inboxes } = dependencies;
  const state = new LogState(dependencies, sessionId);
  await state.catchUp();
  await queue.run(async (transact) => {
    await state.repair(transact);
    const { pending } = state.inbox;
    if (typeof pending === 'string') {
      const message = worded('models.notResumable', { cause: state.inbox.fault ?? pending });
      throw new DogearError('session/not-resumable', message);
    }
    transact((transaction) => {
      const marked = state.lastType === 'session/end-seed';
      journal(transaction, sessionId, marked ? [] : [{ type: 'session/end-seed', data: {} }]);
      inboxes.follow(transaction, sessionId, pending);
    });
  });
  return state;
}

/** The sessions used last, as many as fit, so that a conversation does not read its whole log for every turn. */
export class ResumedSessions {
  readonly #dependencies: LoopDependencies;
  readonly #sessions = new Map<string, { resuming: Promise<LogState>; state?: LogState }>();

  constructor(dependencies: LoopDependencies) {
    this.#dependencies = dependencies;
  }

  async get(sessionId: string): Promise<LogState> {
    const session = this.#sessions.get(sessionId) ?? { resuming: resume(this.#dependencies, sessionId) };
    this.#sessions.delete(sessionId);
    this.#sessions.set(sessionId, session);
    try {
      session.state = await session.resuming;
    } catch (error) {
      this.forget(sessionId);
      throw error;
    }
    this.#makeRoom(sessionId);
    return session.state;
  }

  forget(sessionId: string): void {
    this.#sessions.delete(sessionId);
  }

  #makeRoom(wantedId: string): void {
    let weight = 0;
    for (const [id, { state }] of [...this.#sessions].reverse()) {
      weight += state?.weight ?? 0;
      const isInUse = !state || id === wantedId || this.#dependencies.logs.isRunning(id);
      if (weight > 2 * MOST_TOKENS_KEPT && !isInUse) this.forget(id);
    }
  }
}
