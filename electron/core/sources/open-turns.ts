import { MINUTE } from '../../../shared/instants.ts';
import type { TurnEndReason } from '../../../shared/session/events.ts';
import { IDLE_TURN_CLOSES_AFTER } from '../activity/state.ts';
import type { Inboxes } from '../agent/inboxes.ts';
import { type Clock, setAlarm } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { closingEvents } from '../transcripts/closing.ts';
import type { SessionRow, SessionRows } from '../workspace/session-rows.ts';

const TRY_AGAIN_AFTER = MINUTE;

interface Dependencies {
  clock: Clock;
  queue: ChangeQueue;
  notices: NoticeBoard;
  logs: PersistenceCoordinator;
  sessions: SessionRows;
  inboxes: Inboxes;
}

/** The turns that are still open in the agents that they came from. What is posted meanwhile waits, as during Dogear's own. */
export class OpenTurns {
  readonly #deps: Dependencies;
  #cancelAlarm: (() => void) | undefined;
  #isTiming = false;

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
  }

  /** Closes the turn in Dogear's copy. Unless Dogear has had a turn of its own since, it is open again when the agent adds to it. */
  close(transaction: Transaction, sessionId: string, reason?: TurnEndReason): void {
    const { logs, sessions, notices } = this.#deps;
    const row = sessions.find(sessionId);
    if (!row?.sourceKind || row.sourceTurnAt === null) return;
    // A dsh log is stored as it is, and its format says how an open turn is read.
    const { openTurnAt } = logs.extent(sessionId);
    if (row.sourceKind !== 'dsh' && openTurnAt !== null)
      logs.append(sessionId, closingEvents(logs.readFrom(sessionId, openTurnAt).events, reason));
    this.save(transaction, { ...row, sourceTurnAt: null }, true);
    transaction.afterCommit(() => notices.publish({ type: 'log.appended', sessionId }));
  }

  /** Saves a row whose turn may have opened, moved or ended. */
  save(transaction: Transaction, row: SessionRow, isBetweenSteps: boolean): void {
    const { sessions, inboxes } = this.#deps;
    sessions.save(transaction, row);
    if (inboxes.front(row.id).length > 0) {
      if (isBetweenSteps) inboxes.appendHeldNotes(transaction, row.id);
      // A run may have waited for the turn to end.
      if (row.sourceTurnAt === null) transaction.afterCommit(() => inboxes.onChange(row.id));
    }
    if (row.sourceTurnAt !== null) transaction.afterCommit(() => this.#setAlarm());
  }

  async closeIdle(): Promise<void> {
    const { sessions, queue, clock } = this.#deps;
    // One that seems far ahead was seen under a clock that was wrong.
    const idle = (): SessionRow[] =>
      sessions
        .withSourceTurn()
        .filter(({ sourceTurnAt }) => Math.abs(clock.now() - (sourceTurnAt ?? 0)) >= IDLE_TURN_CLOSES_AFTER);
    if (idle().length === 0) return;
    await queue.change((transaction) => {
      for (const row of idle()) {
        // A damaged log cannot be closed, and is running no more for that.
        if (transaction.attempt(() => this.close(transaction, row.id)))
          sessions.save(transaction, { ...row, sourceTurnAt: null });
      }
    });
  }

  start(): void {
    this.#isTiming = true;
    this.#setAlarm();
  }

  stop(): void {
    this.#isTiming = false;
    this.#cancelAlarm?.();
  }

  #setAlarm(notBefore = 0): void {
    const { sessions, clock } = this.#deps;
    this.#cancelAlarm?.();
    const [earliest] = this.#isTiming ? sessions.withSourceTurn() : [];
    if (!earliest) return;
    const at = Math.min(earliest.sourceTurnAt ?? 0, clock.now()) + IDLE_TURN_CLOSES_AFTER;
    this.#cancelAlarm = setAlarm(clock, Math.max(at, notBefore), () => {
      const again = (): void => this.#setAlarm(clock.now() + TRY_AGAIN_AFTER);
      this.closeIdle()
        .then(again, again)
        .catch(() => {});
    });
  }
}
