import type { SessionWork } from '../../../shared/agent/work.ts';
import type { Transaction } from '../base/queue.ts';
import { TurnWatcher } from '../transcripts/latest-turn.ts';
import type { ActivityContext } from './context.ts';
import type { Tracker } from './tracker.ts';

/** Many short runs in a row then share a commit. */
const GATHER_MILLISECONDS = 20;
/** Only notes and deliveries that waited for a turn follow its end. */
const LAST_EVENTS = 50;

/** Keeps the state of the sessions in which Dogear itself runs a turn. */
export class OwnTurns {
  readonly #context: ActivityContext;
  readonly #tracker: Tracker;
  /** Those with a turn under way, and whether a reminder started it. */
  readonly #running = new Map<string, boolean>();
  readonly #changed = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(context: ActivityContext, tracker: Tracker) {
    this.#context = context;
    this.#tracker = tracker;
  }

  hear({ sessionId, running, runs }: SessionWork): void {
    if (!running && !this.#running.has(sessionId)) return;
    if (running) this.#running.set(sessionId, this.#running.get(sessionId) === true || runs.length > 0);
    this.#changed.add(sessionId);
    this.#timer ??= setTimeout(() => this.flush().catch(() => {}), GATHER_MILLISECONDS).unref();
  }

  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const ids = [...this.#changed];
    this.#changed.clear();
    if (ids.length > 0) await this.#context.queue.forEach(ids, (transaction, id) => this.#update(transaction, id));
  }

  #update(transaction: Transaction, sessionId: string): void {
    const { logs, rows, sessions, ownTurnIn } = this.#context;
    const cause = this.#running.get(sessionId) ? 'own-run' : 'own-turn';
    if (ownTurnIn(sessionId)) return void this.#tracker.update(transaction, sessionId, 'own-turn');
    this.#running.delete(sessionId);
    if (!sessions.find(sessionId)) return;
    const { events } = logs.readFrom(sessionId, Math.max(0, logs.extent(sessionId).length - LAST_EVENTS));
    const last = events.findLast(({ type }) => type === 'turn/start' || type === 'turn/end');
    const watcher = new TurnWatcher(rows.find(sessionId)?.turn);
    if (last?.type === 'turn/end') for (const type of ['turn/start', 'turn/end']) watcher.observe({ ...last, type });
    this.#tracker.update(transaction, sessionId, cause, { turn: watcher.turn });
  }
}
