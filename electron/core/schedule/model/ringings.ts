// Each single ring of a reminder, nags and warnings included, for a channel that takes them ahead of time.

import { DAY } from '../../../../shared/instants.ts';
import { MOST_EXTRAS_AHEAD, type Ringing } from '../../../../shared/phone.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../../shared/schedule/rule.ts';
import type { Circumstances } from './circumstances.ts';
import { type LookAhead, lookAhead, nagAfter, warningAfter } from './look-ahead.ts';
import { dueIn, newOccurrence, type Occurrence, type Stored } from './occurrence.ts';
import { isAnswerable } from './press.ts';

const MOST_A_DAY = 6;
const NAGS_AHEAD = 3;

type Moment = Pick<Ringing, 'kind' | 'at' | 'of' | 'dueAt'> & Partial<Ringing>;

function isFrequent({ rule }: Reminder, coming: LookAhead): boolean {
  const first = isSingle(rule) ? undefined : coming.ownAfter();
  let at = first;
  for (let count = 0; count < MOST_A_DAY && at !== undefined && at < Number(first) + DAY; count++)
    at = coming.ownAfter(at);
  return at !== undefined && at < Number(first) + DAY;
}

/** Of those that are overdue, only the latest will ring. */
function comingUpTo(coming: LookAhead, now: number, until: number, most: number): Occurrence[] {
  const overdue = coming.moved.filter(({ ringsAt }) => ringsAt <= now).map(({ ringsAt }) => ringsAt);
  if ((coming.ownAfter() ?? Infinity) <= now) overdue.push(coming.ownUpTo(now) as number);
  const found = overdue.length > 0 ? [coming.at(Math.max(...overdue))] : [];
  for (let at = coming.after(now); at !== undefined && at <= until && found.length < most; at = coming.after(at))
    found.push(coming.at(at));
  return found;
}

function momentOf({ ring, run, ringsAt, scheduledAt }: Occurrence): Moment {
  const times = { at: ringsAt, dueAt: ringsAt, of: scheduledAt };
  if (!run || !ring) return { kind: 'due', ...times };
  return { kind: ring.problem ? 'failure' : 'result', ...times, text: ring.problem?.message ?? ring.result ?? '' };
}

function warningMoment(at: number, of: number): Moment {
  return { kind: 'warning', at, of, dueAt: of, name: `warning ${of}` };
}

function warningsUpTo(
  reminder: Reminder,
  coming: LookAhead,
  circumstances: Circumstances,
  until: number,
  most: number,
): Moment[] {
  const found: Moment[] = [];
  const { warning } = reminder;
  if (warning) {
    const moment = {
      ...warningMoment(Date.parse(warning.ringsAt), Date.parse(warning.of)),
      hasRung: warning.state === 'due',
    };
    found.push(warning.again || !moment.hasRung ? { ...moment, name: `ring ${moment.at}` } : moment);
  }
  let next = warningAfter(reminder, coming, circumstances);
  for (
    ;
    next && next.at <= until && found.length < most;
    next = warningAfter(reminder, coming, circumstances, Math.max(next.at, circumstances.now))
  )
    found.push(warningMoment(next.at, next.of));
  return found;
}

function nagsAfter(reminder: Reminder, circumstances: Circumstances, ring: Moment, before: number): Moment[] {
  const nags: Moment[] = [];
  let at = ring.hasRung ? Date.parse(reminder.nagFrom ?? '') : ring.at;
  while (!Number.isNaN(at) && nags.length < NAGS_AHEAD) {
    at = nagAfter(reminder, ring.dueAt, at, circumstances);
    if (at >= before) break;
    nags.push({ kind: 'nag', at, of: ring.of, dueAt: ring.dueAt, name: `nag ${at}` });
  }
  return nags;
}

/** Those that have rung and are still due, and those to come up to the time that `until` gives. */
export function ringingsOf(
  stored: Stored,
  circumstances: Circumstances,
  until: (frequent: boolean) => number,
): Ringing[] {
  const { reminder } = stored;
  const { id: reminderId, sessionId, title, action } = reminder;
  const coming = lookAhead(stored, circumstances);
  const frequent = isFrequent(reminder, coming);
  const end = until(frequent);
  // Beside those that are handed over: one that is overdue, and one that tells where the cover ends.
  const most = frequent ? MOST_EXTRAS_AHEAD + 2 : Infinity;
  const ahead = comingUpTo(coming, circumstances.now, end, most);
  const firstNew = ahead.find(({ ring }) => !ring)?.ringsAt ?? Infinity;
  // A run needs this machine, so only its result rings. A snooze gives way to a new ring that comes before it.
  const willRing = ahead.filter(({ ring, ringsAt }) => (action === 'ask' ? ring : !ring || ringsAt < firstNew));
  const due = dueIn(stored).at(-1);
  const rings = [...(due ? [{ ...momentOf(due), hasRung: true }] : []), ...willRing.map(momentOf)];
  if (reminder.deadlineAt) rings.push(momentOf(newOccurrence(Date.parse(reminder.deadlineAt), true)));
  const nags = rings.flatMap((one) =>
    nagsAfter(reminder, circumstances, one, ahead.find(({ ringsAt }) => ringsAt > one.at)?.ringsAt ?? end + 1),
  );

  const common = { reminderId, sessionId, title, text: action === 'ask' ? '' : reminder.text, frequent };
  return [...rings, ...nags, ...warningsUpTo(reminder, coming, circumstances, end, most)]
    .filter(({ at, hasRung }) => hasRung || at <= end)
    .sort((left, right) => left.at - right.at || Number(right.kind === 'warning') - Number(left.kind === 'warning'))
    .map((moment) => ({
      ...common,
      name: `ring ${moment.at}`,
      hasRung: false,
      answerable: moment.kind !== 'warning' && isAnswerable(reminder),
      ...moment,
    }));
}
