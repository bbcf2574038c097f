// Done and Snooze from the phone. They may arrive days later, and count as of when they were pressed.

import { asMessage } from '../../../../shared/errors.ts';
import { toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { PHONE_SNOOZE, type Press } from '../../../../shared/phone.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { type Change, takeOutOfStretch } from './change.ts';
import { deliverOwed } from './deliver.ts';
import { findOpen, settle } from './done.ts';
import { ruleTimes } from './look-ahead.ts';
import { moveTo, noteSnooze } from './move.ts';
import { awaitsAnswer, type Occurrence } from './occurrence.ts';

/** Done would arm its next run, and a button on the phone must never start a model run. */
export function isAnswerable({ action, rule }: Reminder): boolean {
  return action !== 'ask' || rule.kind !== 'after-done';
}

/** For one that a later occurrence has overtaken. One in a stretch of missed ones gets a record of its own. */
function findEarlier(change: Change, of: number): Occurrence | undefined {
  const record = change.occurrences.find(({ scheduledAt, lastAt }) => scheduledAt <= of && of <= lastAt);
  if (!record || (record.state !== 'missed' && record.state !== 'failed')) return undefined;
  if (record.count > 1) {
    if (ruleTimes(change.reminder, change).after(of - 1) !== of) return undefined;
    takeOutOfStretch(change, record, of);
    return findEarlier(change, of);
  }
  const rang = { outcome: 'delivered', reason: asMessage(worded('phone.rangThere')), recordedAt: record.ringsAt };
  return Object.assign(record, record.outcome === 'missed' && rang);
}

/** It settles the occurrence that its message was about, and no other. */
export function takePress(change: Change, { button, of, at: pressedAt }: Press): void {
  const { reminder, now } = change;
  if (!isAnswerable(reminder) || change.isArchived) return;
  // The phone may have rung while this machine was off, and be heard from before the timer has caught up.
  if (reminder.action !== 'ask') deliverOwed(change);
  const open =
    change.occurrences.find((one) => one.scheduledAt === of && awaitsAnswer(one)) ?? findOpen(change, toIso(of));
  const at = Math.min(now, Math.max(pressedAt, Math.min(of, open?.ringsAt ?? of)));

  if (button === 'done') {
    const occurrence = open ?? findEarlier(change, of);
    if (occurrence) settle(change, occurrence, 'done', at);
  } else if (open?.ring && (open.movedAt ?? 0) <= at && reminder.status !== 'paused') {
    const until = pressedAt + PHONE_SNOOZE;
    noteSnooze(open, until);
    moveTo(change, open, { at: until, allDay: false }, at);
  }
}
