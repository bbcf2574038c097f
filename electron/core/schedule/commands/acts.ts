// The one set of commands, for the window, the command line, the tools and notifications.

import type { ArgsOf } from '../../../../shared/api/calls.ts';
import type { Act } from '../../../../shared/api/schedule-calls.ts';
import { DogearError, toFailure } from '../../../../shared/errors.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Actor, Reminder } from '../../../../shared/schedule/reminder.ts';
import type { ActResult, ActTarget } from '../../../../shared/schedule/view.ts';
import { FEW } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import type { UserCommand } from '../model/decide.ts';
import { tooLateToUndo } from '../model/revert.ts';
import { requireMayChange, requireReviewed } from '../model/review.ts';
import { OverBudget, type Reader } from '../time-reader.ts';
import { viewOfOne } from '../views/rows.ts';
import { type DraftRule, draftEdit, draftRule } from './drafting.ts';
import { execute, markSeen, notFound, requireRevision } from './execute.ts';
import { deleteReminder } from './removal.ts';
import { bringBackStep, changedStep, type Step, takeBack, UndoLog } from './undo.ts';
import { requireSoundWait } from './wait-options.ts';

/** An archived session can only be read, and most of these could make a reminder ring. */
const ARMING = new Set<Act['type']>(['edit', 'resume', 'runNow', 'postpone', 'reopen', 'flag', 'place', 'approve']);

interface Job {
  context: ScheduleContext;
  transaction: Transaction;
  by: Actor | undefined;
  /** The session of the agent that acts. */
  from: string | undefined;
  /** Loaded if an act has words. */
  reader: Reader | undefined;
  /** The times that the words of postponements gave, so that they are not read for each reminder. */
  times: Map<Act, DraftRule>;
  /** For each act that moves rows: the new place of each reminder, in the order of the targets. */
  places: Map<Act, Map<string, string>>;
}

function placesFor({ rows, lists }: ScheduleContext, acts: Act[], targets: ActTarget[]): Job['places'] {
  const placesOf = (act: Act): string[] => {
    if (act.type !== 'place') return lists.places.atEnd(targets.length);
    const [above, below] = [act.above, act.below].map((id) => {
      const neighbour = id === undefined ? undefined : rows.find(id);
      return (act.among === 'today' && neighbour?.placeInToday) || neighbour?.place;
    });
    return lists.places.between(above, below, targets.length);
  };
  const moves = acts.filter(({ type }) => type === 'move' || type === 'place');
  return new Map(
    moves.map((act) => [act, new Map(placesOf(act).map((place, index) => [targets[index]?.id as string, place]))]),
  );
}

function commandFor(
  { context, transaction, reader, times, places, by }: Job,
  reminder: Reminder,
  { occurrenceId }: ActTarget,
  act: Exclude<Act, { type: 'delete' | 'bringBack' }>,
): { command: UserCommand; now?: number } {
  if (act.type === 'postpone') {
    const { rule: to, now } = times.get(act) as DraftRule;
    requireSoundWait(to);
    return { command: { type: 'postpone', occurrenceId, to, isSnooze: act.isSnooze, dropsHour: act.dropsHour }, now };
  }
  const place = places.get(act)?.get(reminder.id) as string;
  if (act.type === 'flag') return { command: { type: 'arrange', fields: { flagged: act.flagged } } };
  if (act.type === 'confirmTime') return { command: { type: 'confirmTime' } };
  if (act.type === 'place') {
    // Until now its place in the list has stood for that in Today too.
    const { placeInToday = reminder.place } = reminder;
    return {
      command: { type: 'arrange', fields: act.among === 'today' ? { placeInToday: place } : { place, placeInToday } },
    };
  }
  if (act.type === 'move') {
    context.lists.suggestLayout(transaction, act.sessionId, reminder.action === 'ask' ? 'conversation' : 'list');
    return { command: { ...act, place } };
  }
  if ('revision' in act) requireRevision(reminder, act.revision);
  if (act.type === 'approve') {
    if (by) throw new DogearError('api/forbidden', worded('activity.agentMayNot'));
    return { command: { type: 'approve', wakesAgent: context.agent.isAgents(reminder.sessionId) } };
  }
  if (act.type !== 'edit') return { command: { ...act, occurrenceId } as UserCommand };
  const { fields, draft } = draftEdit(context, reader as Reader, reminder, act, by);
  return { command: { type: 'edit', fields }, now: draft.now };
}

function perform(job: Job, target: ActTarget, act: Act): Step | undefined {
  const { context, transaction, by } = job;
  const { id } = target;
  const reminder = act.type === 'bringBack' ? context.rows.findRemoved(id) : context.rows.find(id);
  if (!reminder) {
    // Its session may have been archived while the user typed.
    const removed = act.type === 'edit' && context.rows.findRemoved(id);
    if (removed) context.sessions.requireArmable(removed.sessionId);
    throw notFound(id);
  }
  if (act.type === 'done' && reminder.wakesAgent && reminder.sessionId === job.from)
    return changedStep(execute(context, transaction, reminder, { type: 'finishForGood' }));
  if (act.type === 'bringBack' && by === 'agent' && (reminder.action === 'ask' || reminder.allowed))
    throw new DogearError('api/forbidden', worded('activity.agentMayNot'));
  if (act.type === 'resume' || act.type === 'bringBack') requireReviewed(reminder, by);
  else if (act.type !== 'pause' && act.type !== 'delete') requireMayChange(reminder, by);

  if (act.type === 'bringBack') return bringBackStep(context, transaction, reminder);
  if (act.type === 'delete') {
    deleteReminder(context, transaction, reminder);
    return { id, type: 'removed' };
  }
  if (act.type === 'move' || ARMING.has(act.type))
    context.sessions.requireArmable(act.type === 'move' ? act.sessionId : reminder.sessionId);
  const { command, now } = commandFor(job, reminder, target, act);
  return changedStep(execute(context, transaction, reminder, command, { now, by }));
}

export class Acts {
  readonly #context: ScheduleContext;
  readonly #undoLog = new UndoLog();

  constructor(context: ScheduleContext) {
    this.#context = context;
  }

  act({ targets, acts, undoKey, by, from }: ArgsOf<'reminder.act'>): Promise<ActResult> {
    const context = this.#context;
    const postponements = acts.filter((act) => act.type === 'postpone');
    const hasWords = postponements.length > 0 || acts.some(({ type }) => type === 'edit');
    return context.timeReader.run((loadReader) => {
      let reader: Reader | undefined;
      const load = async (): Promise<void> => {
        if (hasWords) reader = await loadReader();
      };
      let places: Job['places'] | undefined;
      return this.#inTurns(targets, undoKey, load, (transaction) => {
        const times = new Map<Act, DraftRule>(
          postponements.map((act) => [act, draftRule(context, reader as Reader, act)]),
        );
        places ??= placesFor(context, acts, targets);
        const job = { context, transaction, by, from, reader, times, places };
        return (target) => acts.map((act) => perform(job, target, act));
      });
    });
  }

  /** The undoing is kept under the same key, so undoing that again is a redo. */
  async undo(undoKey: string): Promise<ActResult> {
    const steps = this.#undoLog.take(undoKey);
    if (!steps) throw tooLateToUndo();
    const byReminder = [...Map.groupBy(steps.reverse(), ({ id }) => id)].map(([id, own]) => ({ id, own }));
    return this.#inTurns(byReminder, undoKey, undefined, (transaction) => {
      return ({ own }) => own.map((step) => takeBack(this.#context, transaction, step));
    });
  }

  /**
   * All that is done to one reminder is stored together or not at all, and one that fails holds up no other. A few
   * reminders are one transaction; thousands take the queue in turns, so that no delivery waits long.
   */
  async #inTurns<Item extends { id: string }>(
    items: Item[],
    undoKey: string | undefined,
    load: (() => Promise<void>) | undefined,
    prepare: (transaction: Transaction) => (item: Item) => (Step | undefined)[],
  ): Promise<ActResult> {
    const context = this.#context;
    const changed = new Set<string>();
    const seenTo = new Set<string>();
    let failure: { error: unknown } | undefined;
    const keep = (step: Step): void => {
      changed.add(step.id);
      if (undoKey !== undefined) this.#undoLog.add(undoKey, step);
    };

    // Occurrences are stored by their reminder's id, so in that order a turn writes few pages.
    const sorted =
      items.length > FEW ? items.toSorted((left, right) => (left.id < right.id ? -1 : +(left.id > right.id))) : items;

    function* turns(transaction: Transaction): Generator<void> {
      for (let start = 0; start < items.length; start += FEW) {
        if (start > 0) yield;
        const work = prepare(transaction);
        for (const item of sorted.slice(start, start + FEW)) {
          const fault = transaction.attempt(() => {
            for (const step of work(item).filter((one) => one !== undefined)) {
              transaction.afterCommit(() => keep(step));
              const before = step.type === 'changed' ? step.difference.before : context.rows.findRemoved(step.id);
              if (before?.dueAt) seenTo.add(before.sessionId);
            }
          });
          if (fault?.error instanceof OverBudget) throw fault.error;
          failure ??= fault;
        }
      }
      // Once, at the end, since each look goes through all of a session's reminders.
      for (const [index, sessionId] of [...seenTo].entries()) {
        if (index >= FEW) yield;
        markSeen(context, transaction, sessionId);
      }
    }
    await context.queue.inTurns(turns, load);

    if (failure && changed.size === 0) throw failure.error;
    const { id } = items.find((item) => changed.has(item.id)) ?? (items[0] as Item);
    const first = context.rows.find(id) ?? context.rows.findRemoved(id);
    if (!first) throw notFound(id);
    return {
      changed: changed.size,
      first: viewOfOne(context, first),
      failure: failure ? toFailure(failure.error) : null,
    };
  }
}
