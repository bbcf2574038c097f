// Moving the time at which an occurrence rings. Moved onto or past later ones, it becomes one with the last of them.

import { asMessage } from '../../../../shared/errors.ts';
import { toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { isAllDay, isSingle } from '../../../../shared/schedule/rule.ts';
import { ahead, type Change, forget, giveUp, giveUpOwn, keep, keepPart } from './change.ts';
import { byRingTime, isOwn, type Occurrence } from './occurrence.ts';

const KEPT_SNOOZES = 50;
const JOINED = worded('reminders.joinedLater');

export interface NewTime {
  at: number;
  allDay: boolean;
}

/** Takes apart what was joined to an occurrence that has not come yet. Gives the one that was put off in the first place. */
export function unjoin(change: Change, last: Occurrence): Occurrence {
  const { now } = change;
  const [first, ...others] = change.occurrences
    .filter(({ joinedTo }) => joinedTo === last.id)
    .sort((left, right) => left.scheduledAt - right.scheduledAt);
  if (first?.count !== 1 || last.outcome || last.scheduledAt <= now) return last;
  for (const one of [first, ...others]) {
    delete one.joinedTo;
    if (one !== first && one.ringsAt === one.scheduledAt) {
      forget(change, one);
      keepPart(change, one, -Infinity, now);
    } else if (one === first || one.ringsAt > now) {
      one.state = 'ahead';
      delete one.reason;
      if (!one.ring) delete one.outcome;
    }
  }
  forget(change, last);
  return first;
}

function skipInto(change: Change, occurrence: Occurrence): void {
  if (occurrence.outcome) Object.assign(occurrence, { state: 'skipped', reason: asMessage(JOINED) });
  else giveUp(change, occurrence, 'skipped', JOINED);
}

/** Gives the occurrence that rings at `to`: this one, or the last that it passes. */
function joinPassed(change: Change, occurrence: Occurrence, to: number): Occurrence {
  // A result is only shown again, so putting it off must not hold up the next run.
  if (occurrence.run || isSingle(change.reminder.rule)) return occurrence;
  const from = occurrence.ring ? -Infinity : Math.min(occurrence.ringsAt, to - 1);
  const coming = ahead(change);
  const moved = coming.moved.filter((one) => one !== occurrence && !one.run && one.ringsAt > from && one.ringsAt <= to);
  const own = (coming.ownAfter(from) ?? Infinity) <= to ? coming.ownUpTo(to) : undefined;
  const last = [...moved, ...(own === undefined ? [] : [coming.ownAt(own)])].sort(byRingTime).at(-1);
  if (!last || last === occurrence) return occurrence;

  delete keep(change, last).secondRing;
  const earlier = [occurrence, ...moved.filter((one) => one !== last)];
  for (const one of earlier) skipInto(change, one);
  earlier.push(...giveUpOwn(change, from, to, 'skipped', JOINED));
  const ids = new Set(earlier.map(({ id }) => id));
  last.joined = earlier.reduce((sum, { count, joined = 0 }) => sum + count + joined, last.joined ?? 0);
  for (const one of change.occurrences.filter(({ id, joinedTo }) => ids.has(id) || ids.has(joinedTo ?? ''))) {
    one.joinedTo = last.id;
    if (one.joined) one.ringsAt = one.scheduledAt;
    delete one.joined;
  }
  return last;
}

/** Has it ring at another time, and gives the occurrence that then does. The rule stays as it is. */
export function moveTo(
  change: Change,
  given: Occurrence,
  { at, allDay }: NewTime,
  movedAt: number = change.now,
): Occurrence {
  const occurrence = keep(change, at < given.scheduledAt ? unjoin(change, given) : given);
  if (occurrence.state !== 'due') delete occurrence.secondRing;
  occurrence.state = 'ahead';
  const last = joinPassed(change, occurrence, at);
  Object.assign(last, { state: 'ahead', ringsAt: at, allDay, movedAt });
  const isBackInPlace = isOwn(last) && !last.outcome && !last.joined && at === last.scheduledAt && at > change.now;
  if (isBackInPlace && allDay === isAllDay(change.reminder.rule)) forget(change, last);
  return last;
}

/** For one that has rung: its history says until when. */
export function noteSnooze(occurrence: Occurrence, until: number): void {
  delete occurrence.doneAt;
  occurrence.snoozes = [...(occurrence.snoozes ?? []), { until: toIso(until) }].slice(-KEPT_SNOOZES);
}
