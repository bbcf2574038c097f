import { KEPT_UNDOS } from '../../../../shared/limits.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { type Difference, isEmpty, tooLateToUndo } from '../model/revert.ts';
import { execute } from './execute.ts';
import { bringBack, deleteReminder } from './removal.ts';

/** What one act did to one reminder. */
export type Step = { id: string } & (
  | { type: 'changed'; difference: Difference }
  | { type: 'removed' }
  /** From the archive of that round, or from the user's deleting it. */
  | { type: 'broughtBack'; archiveRound: number | null }
);

export function changedStep(difference: Difference): Step | undefined {
  return isEmpty(difference) ? undefined : { id: difference.after.id, type: 'changed', difference };
}

export function bringBackStep(context: ScheduleContext, transaction: Transaction, copy: Reminder): Step {
  const archiveRound = context.rows.archiveRoundOf(copy.id) ?? null;
  context.sessions.requireArmable(copy.sessionId);
  bringBack(context, transaction, copy);
  return { id: copy.id, type: 'broughtBack', archiveRound };
}

/** Gives the step that would do it again. */
export function takeBack(context: ScheduleContext, transaction: Transaction, step: Step): Step | undefined {
  const { rows, sessions } = context;
  const reminder = step.type === 'removed' ? rows.findRemoved(step.id) : rows.find(step.id);
  if (!reminder) throw tooLateToUndo();
  if (step.type === 'removed') return bringBackStep(context, transaction, reminder);
  if (step.type === 'broughtBack') {
    deleteReminder(context, transaction, reminder, step.archiveRound);
    return { id: step.id, type: 'removed' };
  }
  const { difference } = step;
  for (const sessionId of new Set([reminder.sessionId, difference.before.sessionId]))
    sessions.requireArmable(sessionId);
  const since = Math.min(
    ...difference.occurrences.map(({ before, after }) => (before ?? after)?.scheduledAt ?? Infinity),
  );
  return changedStep(execute(context, transaction, reminder, { type: 'revert', difference }, { since }));
}

/** The latest acts, by the keys that their callers gave them. They are kept in memory, as long as a window's undo is. */
export class UndoLog {
  readonly #acts = new Map<string, Step[]>();

  add(key: string, step: Step): void {
    const steps = this.#acts.get(key) ?? [];
    steps.push(step);
    this.#acts.set(key, steps);
    if (this.#acts.size > KEPT_UNDOS) this.#acts.delete(this.#acts.keys().next().value as string);
  }

  take(key: string): Step[] | undefined {
    const steps = this.#acts.get(key);
    this.#acts.delete(key);
    return steps;
  }
}
