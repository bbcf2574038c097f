import { MINUTE, toIsoOrNull } from '../../../shared/instants.ts';
import { jsonEqual } from '../../../shared/json.ts';
import type { Reminder, SoundReminder } from '../../../shared/schedule/reminder.ts';
import type { Transaction } from '../queue.ts';
import { armedAfter, nextUnsettled, occurrencesFor } from './arming.ts';
import type { ScheduleContext } from './context.ts';

/** Smaller steps back are ordinary corrections, and hold nothing up for long. */
const CLOCK_SET_BACK = MINUTE;

function isSound(reminder: Reminder): reminder is SoundReminder {
  return !reminder.damaged;
}

/** Works stored next times out again if the device's zone or the zone data has changed, or the clock has gone back. */
export async function keepTimesTrue(context: ScheduleContext): Promise<void> {
  if (zoneChanged(context)) await context.queue.change((transaction) => followZone(context, transaction));
  if (armedInTheFuture(context).length > 0)
    await context.queue.change((transaction) => followClockBack(context, transaction));
}

function presentBasis({ zones }: ScheduleContext): { zone: string; source: string; data: string } {
  const { name, source } = zones.device();
  return { zone: name, source, data: process.versions.tz ?? '' };
}

function zoneChanged(context: ScheduleContext): boolean {
  return !jsonEqual(context.settings.get('timesWorkedOutWith'), presentBasis(context));
}

function followZone(context: ScheduleContext, transaction: Transaction): void {
  context.settings.set('timesWorkedOutWith', presentBasis(context));
  const changed: Reminder[] = [];
  for (const reminder of context.rows.list({}).filter(isSound)) {
    if (reminder.rule.kind === 'once') continue;
    // Attempted alone, so that a rule whose zone the new data lacks holds up no other.
    transaction.attempt(() => {
      const nextAt = toIsoOrNull(nextUnsettled(context, reminder));
      if (nextAt === reminder.nextAt) return;
      const moved: SoundReminder = { ...reminder, nextAt, status: nextAt === null ? 'ended' : 'active' };
      context.rows.save(moved);
      changed.push(moved);
    });
  }
  if (changed.length > 0) context.announce(transaction, changed);
  transaction.afterCommit(() => context.notices.publish({ type: 'zone.changed', zone: context.zones.device() }));
}

function armedInTheFuture({ rows, clock }: ScheduleContext): SoundReminder[] {
  return rows.armedAfter(clock.now() + CLOCK_SET_BACK).filter(isSound);
}

function followClockBack(context: ScheduleContext, transaction: Transaction): void {
  const changed = armedInTheFuture(context).map((reminder) => {
    const rewound = rewind(context, reminder);
    context.rows.save(rewound);
    return rewound;
  });
  context.announce(transaction, changed);
}

/** For a change that arms a reminder anew: that would hide from the next waking that the clock has gone back. */
export function afterClockBack(context: ScheduleContext, reminder: SoundReminder): SoundReminder {
  return Date.parse(reminder.armedAt) > context.clock.now() + CLOCK_SET_BACK ? rewind(context, reminder) : reminder;
}

/** What was delivered stays delivered. What was only recorded as missed lies ahead again, and will fire. */
function rewind(context: ScheduleContext, reminder: SoundReminder): SoundReminder {
  const now = context.clock.now();
  const occurrences = occurrencesFor(context, reminder);
  const staysOff = reminder.status === 'paused' || context.sessions.require(reminder.sessionId).archivedAt !== null;
  let owedAfter = now;
  for (const run of context.history.takeMissedAfter(reminder.id, now)) {
    const count = occurrences.countBetween(run.scheduledAt, now + 1);
    // Its part that is truly past is owed like any other, so the latest of it is delivered late.
    if (!staysOff) owedAfter = Math.min(owedAfter, run.scheduledAt - 1);
    else if (count > 0) context.history.record({ ...run, count, lastAt: occurrences.upTo(now) ?? run.scheduledAt });
  }
  const armed = armedAfter(context, reminder, owedAfter);
  return staysOff ? { ...reminder, armedAt: armed.armedAt } : armed;
}
