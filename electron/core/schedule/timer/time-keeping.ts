import { HOUR, toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { FEW } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import type { TimeBasis } from '../../base/settings.ts';
import { execute } from '../commands/execute.ts';
import type { ScheduleContext } from '../context.ts';
import { CLOCK_SET_BACK, isArmedAhead, PLAINLY_BEHIND } from '../model/clocks.ts';

const NOTE_THE_CLOCK_EVERY = HOUR;

/** Works stored times out again if the device's zone, the zone data or the user's hours have changed, or the clock has gone back. */
export async function recomputeStaleTimes(context: ScheduleContext): Promise<void> {
  const { queue, rows, clock, settings } = context;
  if (!jsonEqual(settings.get('timesWorkedOutWith'), presentBasis(context)))
    await queue.inTurns((transaction) => followBasis(context, transaction));
  const now = clock.now();
  const armedAhead = rows.idsArmedAfter(now + CLOCK_SET_BACK, toIso(now + PLAINLY_BEHIND));
  if (armedAhead.length === 0) return;
  await queue.forEach(armedAhead, (transaction, id) => {
    const reminder = rows.find(id);
    if (reminder && isArmedAhead(reminder, clock.now()))
      execute(context, transaction, reminder, { type: 'clockWentBack' });
  });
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

function* followBasis(context: ScheduleContext, transaction: Transaction): Generator<void> {
  const { settings, rows } = context;
  const basis = presentBasis(context);
  const before = settings.get('timesWorkedOutWith');
  const command = { type: 'followSettings', deviceZoneBefore: before?.unfinished ? undefined : before?.zone } as const;
  settings.set('timesWorkedOutWith', { ...basis, unfinished: true });
  for (const [index, id] of rows.activeIds('as-stored').entries()) {
    if (index % FEW === FEW - 1) yield;
    const reminder = rows.find(id);
    // Attempted alone, so that a damaged row, or a rule whose zone the new data lacks, holds up no other.
    if (reminder?.status === 'active') transaction.attempt(() => execute(context, transaction, reminder, command));
  }
  // If it has changed again meanwhile, the next waking starts afresh.
  const isStill = jsonEqual(basis, presentBasis(context));
  settings.set('timesWorkedOutWith', isStill ? basis : { ...basis, unfinished: true });
  transaction.afterCommit(() => context.notices.publish({ type: 'zone.changed', zone: context.zones.device() }));
}
