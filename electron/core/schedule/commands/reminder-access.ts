import { randomUUID } from 'node:crypto';
import { DogearError } from '../../../../shared/errors.ts';
import { toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { ScheduleContext } from '../context.ts';
import { armedAfter } from '../firing/arming.ts';

export type Essentials = Pick<ValidReminder, 'sessionId' | 'title' | 'rule' | 'zone'> & Partial<ValidReminder>;

export function notFound(id: string): DogearError {
  return new DogearError('schedule/not-found', worded('reminders.noReminderId', { id }));
}

type StatusFault =
  `reminders.${'endedNothingPause' | 'endedGiveNew' | 'pausedNothingSkip' | 'endedNothingSkip' | 'stillRunning' | 'notBeenDue' | 'nothingToPostpone' | 'noTimeToSkip' | 'noTimeToFinish' | 'notDone'}`;

export function wrongStatus({ title }: Reminder, key: StatusFault): DogearError {
  return new DogearError('schedule/wrong-status', worded(key, { title }));
}

export function requireReminder({ rows }: ScheduleContext, id: string): Reminder {
  const reminder = rows.find(id);
  if (!reminder) throw notFound(id);
  return reminder;
}

export function requireValid(context: ScheduleContext, id: string): ValidReminder {
  const reminder = requireReminder(context, id);
  if (!reminder.damaged) return reminder;
  throw new DogearError('schedule/damaged', worded('reminders.damagedDeleteAdd', { title: reminder.title }));
}

/** `now` is the instant at which its rule was read, so that "in 1 second" is not past by the time it is armed. */
export function newReminder(context: ScheduleContext, essentials: Essentials, now: number): ValidReminder {
  const reminder: ValidReminder = {
    id: `reminder-${randomUUID()}`,
    status: 'active',
    nextAt: null,
    text: '',
    action: 'notify',
    lateLimitSeconds: null,
    needsNewTime: false,
    armedAt: toIso(now),
    armedIn: context.zones.of(essentials),
    createdAt: toIso(now),
    revision: 0,
    damaged: false,
    ...essentials,
  };
  return armedAfter(context, reminder, now);
}

/** For a snooze or a postponement, the reminder that it belongs to. */
export function requireShown(context: ScheduleContext, id: string): ValidReminder {
  const reminder = requireValid(context, id);
  return context.rows.parentOf(reminder) ?? reminder;
}
