import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { DogearError, toFailure } from '../../../../shared/errors.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { ActResult, ActTarget } from '../../../../shared/schedule/view.ts';
import { FEW } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { deleteReminder } from '../firing/removal.ts';
import { viewOf } from '../views/view.ts';
import { finishComing, finishRing, reopen, skip } from './done.ts';
import { type NewTime, postpone } from './postpone.ts';
import { deviceZone, readerOfTime } from './reading-times.ts';
import { requireReminder, requireShown } from './reminder-access.ts';
import { bringBack, move, pause, resume } from './switches.ts';
import { changeBy, type UndoLog, undoChange } from './undo.ts';

type Act = ArgsOf<'reminder.act'>['act'];

/** A session with nothing due in it any more has been seen to. */
export function markSeen(
  { rings, sessions, conversations }: ScheduleContext,
  transaction: Transaction,
  sessionId: string,
): void {
  if (sessions.find(sessionId)?.unread && !rings.isAnyDueIn(sessionId)) conversations.markRead(transaction, sessionId);
}

function perform(
  context: ScheduleContext,
  transaction: Transaction,
  target: ActTarget,
  act: Act,
  time?: NewTime,
): unknown {
  if (act.type === 'bringBack') return bringBack(context, transaction, target.id, true);
  if (act.type === 'delete') return deleteReminder(context, transaction, requireReminder(context, target.id));
  const reminder = requireShown(context, target.id);
  const at = target.at === undefined ? undefined : Date.parse(target.at);
  const hasMovedOn = (): boolean => at !== undefined && at !== Date.parse(viewOf(context, reminder).at ?? '');
  switch (act.type) {
    case 'done':
      if (hasMovedOn() || viewOf(context, reminder).state === 'done') return undefined;
      return finishRing(context, transaction, reminder) ?? finishComing(context, transaction, reminder);
    case 'reopen':
      return reopen(context, transaction, reminder, at);
    case 'skip':
      return hasMovedOn() ? undefined : skip(context, transaction, reminder);
    case 'postpone':
      return postpone(context, transaction, reminder, time as NewTime, at);
    case 'move':
      return move(context, transaction, reminder, act.sessionId);
    case 'pause':
      return pause(context, transaction, reminder);
    case 'resume':
      return resume(context, transaction, reminder);
  }
}

/** Acts on any number of reminders, and their undoing. They take the queue in turns, so that no delivery waits long. */
export class Acts {
  readonly #context: ScheduleContext;
  readonly #undoLog: UndoLog;

  constructor(context: ScheduleContext, undoLog: UndoLog) {
    this.#context = context;
    this.#undoLog = undoLog;
  }

  async act({ targets, act, undoKey }: ArgsOf<'reminder.act'>): Promise<ActResult> {
    const context = this.#context;
    const readTime = act.type === 'postpone' ? await readerOfTime(context, act, deviceZone) : undefined;
    const seenTo = new Set<string>();
    const result = await this.#inTurns(targets, (transaction, some, attempt) => {
      const time = readTime?.();
      for (const target of some) {
        attempt(target.id, () => {
          const change = changeBy(context, target.id, () => perform(context, transaction, target, act, time));
          this.#undoLog.add(transaction, undoKey, change);
          if (change?.before.row && change.before.ring?.state === 'due') seenTo.add(change.before.row.sessionId);
          return change !== undefined;
        });
      }
      if (some.at(-1) !== targets.at(-1)) return;
      // Once, at the end, since each look goes through all of a session's reminders.
      if (seenTo.size <= FEW) for (const sessionId of seenTo) markSeen(context, transaction, sessionId);
    });
    if (seenTo.size > FEW)
      await context.queue.forEach([...seenTo], (transaction, id) => markSeen(context, transaction, id));
    return result;
  }

  /** The undoing is kept under the same key, so undoing that again is a redo. */
  async undo(undoKey: string): Promise<ActResult> {
    const tooLate = new DogearError('schedule/stale', worded('reminders.tooLateToUndo'));
    const changes = this.#undoLog.take(undoKey);
    if (!changes) throw tooLate;
    return this.#inTurns(changes.reverse(), (transaction, some, attempt) => {
      for (const change of some) {
        attempt(change.id, () => {
          const undoing = changeBy(this.#context, change.id, () => {
            if (!undoChange(this.#context, transaction, change)) throw tooLate;
          });
          this.#undoLog.add(transaction, undoKey, undoing);
          return true;
        });
      }
    });
  }

  /** One that fails holds up no other. If none could be changed, the first failure is thrown. */
  async #inTurns<Item>(
    items: Item[],
    work: (transaction: Transaction, some: Item[], attempt: (id: string, change: () => boolean) => void) => void,
  ): Promise<ActResult> {
    const changed: string[] = [];
    let failure: { error: unknown } | undefined;
    await this.#context.queue.inTurns(function* (transaction) {
      for (let start = 0; start < items.length; start += FEW) {
        if (start > 0) yield;
        work(transaction, items.slice(start, start + FEW), (id, change) => {
          const fault = transaction.attempt(() => change() && transaction.afterCommit(() => changed.push(id)));
          failure ??= fault;
        });
      }
    });
    if (failure && changed.length === 0) throw failure.error;
    const first = this.#context.rows.find(changed[0] ?? '');
    return {
      changed: changed.length,
      first: first ? viewOf(this.#context, first) : null,
      failure: failure ? toFailure(failure.error) : null,
    };
  }
}
