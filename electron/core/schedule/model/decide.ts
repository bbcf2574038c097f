// The one function that decides what becomes of a reminder. It touches neither the store nor a clock.

import { DogearError } from '../../../../shared/errors.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Press } from '../../../../shared/phone.ts';
import { commandToAllow, type Reminder } from '../../../../shared/schedule/reminder.ts';
import { type Change, type Decision, missOwed, refresh, type Surroundings, wrongStatus } from './change.ts';
import type { Circumstances } from './circumstances.ts';
import { followClockBack, followSettings, isArmedAhead } from './clocks.ts';
import { deliverOwed, type Posted, runNow, takePosted } from './deliver.ts';
import { dismiss, finish, finishForGood, reopen, skip } from './done.ts';
import { create, edit } from './edit.ts';
import type { Stored } from './occurrence.ts';
import { type AtOrigin, endAtOrigin, followOrigin, importNew } from './origin.ts';
import { type Postponement, postpone } from './postpone.ts';
import { takePress } from './press.ts';
import { type Difference, revert } from './revert.ts';
import { approve } from './review.ts';
import { type RunNews, takeRunNews } from './runs.ts';
import { holdForReview, moveToSession, pause, REMOVED_FIRST, restore, resume } from './switches.ts';
import { type SyncNews, takeSyncNews } from './synced.ts';
import type { SessionNews } from './waiting.ts';
import {
  allowCommand,
  type CommandResult,
  followSession,
  giveUpIfOverdue,
  requireAwaitable,
  settleWaiting,
  takeResult,
} from './waiting.ts';

/** What a person or a program asks for. */
export type UserCommand =
  | { type: 'create' | 'dismiss' | 'pause' | 'resume' | 'runNow' | 'decline' | 'finishForGood' | 'allowCommand' }
  | { type: 'confirmTime' }
  | { type: 'approve'; wakesAgent: boolean }
  | { type: 'done'; occurrenceId?: string | undefined; next?: boolean | undefined }
  | { type: 'skip'; occurrenceId?: string | undefined }
  | { type: 'reopen'; occurrenceId?: string | undefined; ifDone?: boolean | undefined }
  | ({ type: 'postpone' } & Postponement)
  | { type: 'edit'; fields: Partial<Reminder> }
  | { type: 'move'; sessionId: string; place: string }
  /** No edit: the revision stays, and one from outside goes on following its origin. */
  | { type: 'arrange'; fields: Partial<Pick<Reminder, 'flagged' | 'place' | 'placeInToday'>> }
  | { type: 'revert'; difference: Difference }
  | { type: 'press'; press: Press };

/** What time, the agent, an import or the archive brings. */
type Event =
  | { type: 'deliver' | 'clockWentBack' | 'remove' }
  | { type: 'holdForReview'; wasStopped: boolean }
  | { type: 'posted'; posted: Posted }
  | ({ type: 'hear' } & SessionNews)
  | { type: 'checked'; result: CommandResult }
  | { type: 'run'; runId: string; news: RunNews }
  | { type: 'restore'; byUser: boolean }
  | { type: 'followSettings'; deviceZoneBefore: string | undefined }
  | { type: 'import' | 'followOrigin'; origin: AtOrigin }
  | { type: 'sync'; news: SyncNews }
  | { type: 'endAtOrigin'; isCalledOff: boolean };

export type Command = UserCommand | Event;

type Steps = { [Type in Command['type']]: (change: Change, command: Command & { type: Type }) => void };

/** A command that the user will not have run leaves a to-do. */
function decline(change: Change): void {
  const { proposed, action, allowed, title } = change.reminder;
  // Too late: it would go on running, while the user thought that it had been denied.
  if (!proposed && !commandToAllow(change.reminder) && (action === 'ask' || allowed))
    throw new DogearError('schedule/wrong-status', worded('activity.approvedAlready', { title }));
  delete change.reminder.proposed;
  if (commandToAllow(change.reminder)) edit(change, { rule: { kind: 'someday' }, action: 'notify', wakesAgent: false });
}

const STEPS: Steps = {
  create,
  done: (change, { occurrenceId, next = false }) => finish(change, occurrenceId, next),
  skip: (change, { occurrenceId }) => skip(change, occurrenceId),
  reopen: (change, { occurrenceId, ifDone }) => {
    if (!reopen(change, occurrenceId) && !ifDone) throw wrongStatus(change.reminder, 'reminders.notDone');
  },
  finishForGood,
  approve: ({ reminder }, { wakesAgent }) => approve(reminder, wakesAgent),
  decline,
  allowCommand,
  hear: followSession,
  checked: (change, { result }) => takeResult(change, result),
  dismiss,
  postpone,
  edit: (change, { fields }) => edit(change, fields),
  move: (change, { sessionId, place }) => moveToSession(change, sessionId, place),
  arrange: ({ reminder }, { fields }) => Object.assign(reminder, fields),
  confirmTime: ({ reminder }) => delete reminder.toCheck,
  pause,
  resume,
  runNow,
  revert: (change, { difference }) => revert(change, difference),
  press: (change, { press }) => takePress(change, press),
  deliver: (change) => {
    followSession(change);
    giveUpIfOverdue(change);
    deliverOwed(change);
  },
  posted: (change, { posted }) => takePosted(change, posted),
  run: (change, { runId, news }) => takeRunNews(change, runId, news),
  remove: (change) => missOwed(change, REMOVED_FIRST),
  restore: (change, { byUser }) => restore(change, byUser),
  holdForReview: (change, { wasStopped }) => holdForReview(change, wasStopped),
  followSettings: (change, { deviceZoneBefore }) => followSettings(change, deviceZoneBefore),
  // Every decision begins with this.
  clockWentBack: () => {},
  import: (change, { origin }) => importNew(change, origin),
  followOrigin: (change, { origin }) => followOrigin(change, origin),
  sync: (change, { news }) => takeSyncNews(change, news),
  endAtOrigin: (change, { isCalledOff }) => endAtOrigin(change, isCalledOff),
};

/** Gives what is to be stored, and leaves what it is given as it is. */
export function decide(stored: Stored, command: Command, circumstances: Circumstances & Surroundings): Decision {
  if (stored.reminder.damaged)
    throw new DogearError('schedule/damaged', worded('reminders.damagedDeleteAdd', { title: stored.reminder.title }));
  const change: Change = {
    ...circumstances,
    reminder: { ...stored.reminder },
    occurrences: stored.occurrences.map((occurrence) => ({ ...occurrence })),
    posts: [],
    notifications: [],
  };
  // Before any command, since arming the reminder anew would hide that the clock has gone back.
  if (isArmedAhead(change.reminder, change.now)) followClockBack(change);
  const outcome = (STEPS[command.type] as (change: Change, command: Command) => unknown)(change, command);
  // A removed reminder is kept as it stood, for undo.
  if (command.type !== 'remove' && outcome !== 'unchanged') {
    const isRetimed = command.type === 'edit' || command.type === 'postpone';
    const isChanged = (field: keyof Reminder): boolean => change.reminder[field] !== stored.reminder[field];
    if (['create', 'move'].includes(command.type) || (isRetimed && (isChanged('rule') || isChanged('unlessResumed'))))
      requireAwaitable(change);
    if (command.type === 'postpone' || (isRetimed && (isChanged('rule') || isChanged('deadline'))))
      delete change.reminder.toCheck;
    settleWaiting(change);
    refresh(change);
  }
  const { reminder, occurrences, posts, notifications } = change;
  return { reminder, occurrences, posts, notifications };
}
