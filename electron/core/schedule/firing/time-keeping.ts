import { DAY, HOUR, MINUTE, toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isSingle, waitsForDone } from '../../../../shared/schedule/rule.ts';
import { FEW } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import type { TimeBasis } from '../../base/settings.ts';
import type { ScheduleContext } from '../context.ts';
import {
  armedAfter,
  followingUsualHour,
  nextUnsettled,
  occurrencesFor,
  warnedUpToNow,
  withNextTime,
} from './arming.ts';
import { saveReminder, withExtraRings } from './saving.ts';

/** Smaller steps back are ordinary corrections, and hold nothing up for long. */
const CLOCK_SET_BACK = MINUTE;
/** A wrong zone or a correction repeats nothing. After a longer step back, the clock may have been days ahead. */
const REPEATS_NOTHING = 12 * HOUR;
/** A clock that shows a time this long before a reminder was made is taken to be behind, and the reminder is left alone. */
const PLAINLY_BEHIND = 400 * DAY;
const NOTE_THE_CLOCK_EVERY = HOUR;

/** Works stored next times out again if the device's zone, the zone data or the user's hours have changed, or the clock has gone back. */
export async function recomputeStaleTimes(context: ScheduleContext): Promise<void> {
  const { queue, rows, clock } = context;
  if (zoneChanged(context)) await queue.inTurns((transaction) => followZone(context, transaction));
  const now = clock.now();
  const armedAhead = rows.idsArmedAfter(now + CLOCK_SET_BACK, toIso(now + PLAINLY_BEHIND));
  if (armedAhead.length > 0)
    await queue.forEach(armedAhead, (transaction, id) => followClockBack(context, transaction, id));
}

/** Remembers what the clock shows, so that a step back can be measured, also across a restart. For the timer alone. */
export async function noteTheClock({ clock, settings, queue }: ScheduleContext): Promise<void> {
  if (Math.abs(clock.now() - (settings.get('clockLastSeen') ?? 0)) < NOTE_THE_CLOCK_EVERY) return;
  await queue.change(() => settings.set('clockLastSeen', clock.now()));
}

function presentBasis({ zones, settings }: ScheduleContext): TimeBasis {
  const { name, source } = zones.device();
  const { usualHour, quietHours } = settings.preferences();
  return { zone: name, source, data: process.versions.tz ?? '', hours: JSON.stringify([usualHour, quietHours]) };
}

function zoneChanged(context: ScheduleContext): boolean {
  return !jsonEqual(context.settings.get('timesWorkedOutWith'), presentBasis(context));
}

function* followZone(context: ScheduleContext, transaction: Transaction): Generator<void> {
  const basis = presentBasis(context);
  context.settings.set('timesWorkedOutWith', { ...basis, unfinished: true });
  for (const [index, id] of context.rows.activeIds().entries()) {
    if (index % FEW === FEW - 1) yield;
    const reminder = context.rows.find(id);
    if (reminder?.damaged !== false || reminder.status !== 'active') continue;
    // Attempted alone, so that a rule whose zone the new data lacks holds up no other.
    transaction.attempt(() => {
      const followed = reminder.nextAt === null ? reminder : followingUsualHour(context, reminder);
      const keepsItsTime = isSingle(reminder.rule) && followed === reminder;
      const moved = withExtraRings(context, keepsItsTime ? reminder : withNextTime(context, followed));
      if (!jsonEqual(moved, reminder)) saveReminder(context, transaction, moved);
    });
  }
  // If it has changed again meanwhile, the next waking starts afresh.
  const isStill = jsonEqual(basis, presentBasis(context));
  context.settings.set('timesWorkedOutWith', isStill ? basis : { ...basis, unfinished: true });
  transaction.afterCommit(() => context.notices.publish({ type: 'zone.changed', zone: context.zones.device() }));
}

function needsRewinding({ armedAt, createdAt }: ValidReminder, now: number): boolean {
  return Date.parse(armedAt) > now + CLOCK_SET_BACK && Date.parse(createdAt) < now + PLAINLY_BEHIND;
}

function followClockBack(context: ScheduleContext, transaction: Transaction, id: string): void {
  const reminder = context.rows.find(id);
  if (reminder?.damaged === false && needsRewinding(reminder, context.clock.now()))
    saveReminder(context, transaction, rewind(context, reminder));
}

/** For a change that arms a reminder anew: that would hide from the next waking that the clock has gone back. */
export function afterClockBack(context: ScheduleContext, reminder: ValidReminder): ValidReminder {
  return needsRewinding(reminder, context.clock.now()) ? rewind(context, reminder) : reminder;
}

/** Paused, archived or ended early: setting the clock back must not arm it. */
function isSwitchedOff(context: ScheduleContext, reminder: ValidReminder): boolean {
  if (reminder.status === 'paused' || context.sessions.archivedAncestor(reminder.sessionId)) return true;
  return reminder.status === 'ended' && (waitsForDone(reminder.rule) || nextUnsettled(context, reminder) !== undefined);
}

/** What was only recorded as missed lies ahead again. After a long step back, so does what was delivered. */
function rewind(context: ScheduleContext, reminder: ValidReminder): ValidReminder {
  const now = context.clock.now();
  const occurrences = occurrencesFor(context, reminder);
  const staysOff = isSwitchedOff(context, reminder);
  const stepBack = Math.max(Date.parse(reminder.armedAt), context.settings.get('clockLastSeen') ?? 0) - now;
  const reopened = stepBack > REPEATS_NOTHING ? context.history.reopenAfter(reminder.id, now) : [];
  let owedAfter = reopened.reduce((earliest, at) => Math.min(earliest, at - 1), now);
  for (const run of context.history.takeMissedAfter(reminder.id, now)) {
    const count = occurrences.countBetween(run.scheduledAt, now + 1);
    // Missed occurrences that are still in the past become due again, so the latest is delivered late.
    if (!staysOff) owedAfter = Math.min(owedAfter, run.scheduledAt - 1);
    else if (count > 0) context.history.record({ ...run, count, lastAt: occurrences.upTo(now) ?? run.scheduledAt });
  }
  const armed = armedAfter(
    context,
    stepBack > REPEATS_NOTHING ? warnedUpToNow(context, reminder) : reminder,
    owedAfter,
  );
  return staysOff ? { ...reminder, armedAt: toIso(now) } : armed;
}
