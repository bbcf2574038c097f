import { randomUUID } from 'node:crypto';
import { DogearError } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/instants.ts';
import type { Reminder, SoundReminder } from '../../../shared/schedule/reminder.ts';
import type { Transaction } from '../queue.ts';
import { armedAfter } from './arming.ts';
import type { ScheduleContext } from './context.ts';

export type Essentials = Pick<SoundReminder, 'sessionId' | 'title' | 'rule' | 'zone'> & Partial<SoundReminder>;

export function notFound(id: string): DogearError {
  return new DogearError('schedule/not-found', `There is no reminder with the id "${id}".`);
}

export function wrongStatus({ title }: Reminder, fault: string): DogearError {
  return new DogearError('schedule/wrong-status', `"${title}" ${fault}.`);
}

export function requireReminder({ rows }: ScheduleContext, id: string): Reminder {
  const reminder = rows.find(id);
  if (!reminder) throw notFound(id);
  return reminder;
}

export function requireSound(context: ScheduleContext, id: string): SoundReminder {
  const reminder = requireReminder(context, id);
  if (!reminder.damaged) return reminder;
  throw new DogearError('schedule/damaged', `"${reminder.title}" is damaged. Delete it, and add it again.`);
}

/** `now` is the instant at which its rule was read, so that "in 1 second" is not past by the time it is armed. */
export function newReminder(context: ScheduleContext, essentials: Essentials, now: number): SoundReminder {
  const reminder: SoundReminder = {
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

export function saveReminder(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: SoundReminder,
): SoundReminder {
  context.rows.save(reminder);
  context.announce(transaction, [reminder]);
  return reminder;
}

export function snoozesOf({ rows }: ScheduleContext, { id, sessionId }: Reminder): SoundReminder[] {
  return rows
    .list({ sessionId, all: true })
    .filter((other): other is SoundReminder => !other.damaged && other.snoozeOf === id);
}
