import { HOUR, toIso, toIsoOrNull } from '../../../../shared/instants.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { withinHours } from '../../../../shared/schedule/active-hours.ts';
import { formatDay, instantOfWall, wallAt } from '../../../../shared/schedule/calendar/wall-time.ts';
import { atUsualTime, dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../../shared/schedule/occurrences.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { LAST_INSTANT, type Occurrences, waitsForDone } from '../../../../shared/schedule/rule.ts';
import type { ScheduleContext } from '../context.ts';
import { reviewed } from '../review.ts';

export const AWAY = worded('reminders.away');

export function occurrencesFor({ zones }: ScheduleContext, reminder: ValidReminder): Occurrences {
  const zone = zones.of(reminder);
  const all = occurrencesOf(reminder.rule, zone);
  return reminder.activeHours ? withinHours(all, reminder.activeHours, zone) : all;
}

/** The first occurrence since the reminder was armed that is not settled. None from before it was made, whatever the clock says. */
export function nextUnsettled(context: ScheduleContext, reminder: ValidReminder, notBefore = 0): number | undefined {
  const { id, armedIn } = reminder;
  const zone = context.zones.of(reminder);
  const occurrences = occurrencesFor(context, reminder);
  // After a flight west, the nine o'clock that has fired comes round again. A frequent rule just keeps going.
  const settledBeforeTravel = (instant: number): boolean =>
    zone !== armedIn &&
    context.history.isSettled(id, instantOfWall(wallAt(instant, zone), armedIn)) &&
    (occurrences.after(instant) ?? Number.POSITIVE_INFINITY) - instant >= 4 * HOUR;

  let next = occurrences.after(Math.max(Date.parse(reminder.armedAt), Date.parse(reminder.createdAt), notBefore - 1));
  while (next !== undefined && (context.history.isSettled(id, next) || settledBeforeTravel(next)))
    next = occurrences.after(next);
  return next;
}

/** Moves a reminder on to its first occurrence later than `instant`, and ends it if there is none. */
export function armedAfter(context: ScheduleContext, reminder: ValidReminder, instant: number): ValidReminder {
  const armed = {
    ...reviewed(reminder),
    armedAt: toIso(instant),
    armedIn: context.zones.of(reminder),
    needsNewTime: false,
  };
  return withNextTime(context, armed);
}

export function withNextTime(context: ScheduleContext, reminder: ValidReminder): ValidReminder {
  const nextAt = toIsoOrNull(nextUnsettled(context, reminder));
  return { ...reminder, nextAt, status: nextAt !== null || waitsForDone(reminder.rule) ? 'active' : 'ended' };
}

/** No warning is owed for a time that passed before now. */
export function warnedUpToNow({ clock }: ScheduleContext, reminder: ValidReminder): ValidReminder {
  return reminder.warnSeconds ? { ...reminder, warnedUpTo: toIso(clock.now()) } : reminder;
}

/** For a reminder that was off. Nothing that passed meanwhile is caught up; a one-off then waits for a new time. */
export function switchedOn(context: ScheduleContext, reminder: ValidReminder): ValidReminder {
  const armed = armedAfter(context, warnedUpToNow(context, followingUsualHour(context, reminder)), context.clock.now());
  return armed.nextAt === null && reminder.rule.kind === 'once'
    ? { ...armed, status: 'paused', needsNewTime: true }
    : armed;
}

/** Records the occurrences from the reminder's next time up to `last` as one missed run. Returns how many. */
export function recordMissed(context: ScheduleContext, reminder: ValidReminder, last: number, reason: Wording): number {
  const { id } = reminder;
  let first: number | undefined = Date.parse(reminder.nextAt ?? '');
  if (!(first <= last)) return 0;
  const occurrences = occurrencesFor(context, reminder);
  context.history.closeReopened(id, first, last);
  while (first !== undefined && first <= last && context.history.has(id, first)) first = occurrences.after(first);
  if (first === undefined || first > last) return 0;
  const count = 1 + occurrences.countBetween(first + 1, last + 1) - context.history.countWithin(id, first, last);
  if (count <= 0) return 0;
  const lastAt = Math.max(first, occurrences.upTo(last) ?? first);
  const run = { scheduledAt: first, lastAt, count, recordedAt: context.clock.now(), reason };
  context.history.record({ ...run, reminderId: reminder.id, outcome: 'missed' });
  return count;
}

/** Settles its next time, or the latest one if it is overdue, without delivering it. */
export function skipNext(
  context: ScheduleContext,
  reminder: ValidReminder,
  now: number,
  reason: Wording,
): { skipped: ValidReminder; scheduledAt: number } {
  const next = Date.parse(reminder.nextAt as string);
  const scheduledAt = next > now ? next : Math.max(next, occurrencesFor(context, reminder).upTo(now) ?? next);
  recordMissed(context, reminder, scheduledAt - 1, AWAY);
  if (!context.history.isSettled(reminder.id, scheduledAt)) {
    context.history.record({ reminderId: reminder.id, scheduledAt, recordedAt: now, outcome: 'skipped', reason });
  }
  return { skipped: armedAfter(context, reminder, now), scheduledAt };
}

/** After a change of the usual hour or of the zone. A day that has rung does not ring again, and a skipped one stays skipped. */
export function followingUsualHour(context: ScheduleContext, reminder: ValidReminder): ValidReminder {
  const { history, zones } = context;
  const present = zones.present(reminder);
  const rule = atUsualTime(reminder.rule, present);
  if (rule === reminder.rule) return reminder;
  if (rule.kind !== 'calendar' && rule.kind !== 'rrule') return { ...reminder, rule };
  const { now, zone, usualTime } = present;
  const today = dayAt(now, zone);
  let hasRungToday = false;
  for (const record of history.within(reminder.id, instantAt(today, 0, zone), LAST_INSTANT)) {
    const moved = instantAt(dayAt(record.scheduledAt, zone), usualTime, zone);
    if (record.byHand || history.has(reminder.id, moved)) continue;
    hasRungToday ||= record.outcome !== 'skipped';
    if (record.outcome === 'skipped') history.move(reminder.id, record.scheduledAt, moved);
  }
  const start = hasRungToday && occurrencesOf(rule, zone).after(instantAt(today + 1, 0, zone) - 1);
  const hour = rule.start.slice('YYYY-MM-DD'.length);
  return { ...reminder, rule: start ? { ...rule, start: formatDay(dayAt(start, zone)) + hour } : rule };
}
