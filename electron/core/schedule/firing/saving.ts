import { DAY, HOUR, SECOND, toIso } from '../../../../shared/instants.ts';
import { outsideHours } from '../../../../shared/schedule/active-hours.ts';
import { withLead } from '../../../../shared/schedule/calendar/adjustments.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { waitsForDone } from '../../../../shared/schedule/rule.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { nextUnsettled } from './arming.ts';

const DAY_SECONDS = DAY / SECOND;

export function outsideQuietHours({ settings, zones }: ScheduleContext, instant: number): number {
  const { quietHours } = settings.preferences();
  return quietHours ? outsideHours(instant, quietHours, zones.device().name) : instant;
}

function nextNag(context: ScheduleContext, reminder: ValidReminder): number | undefined {
  const { id, nagSeconds, sessionId, armedAt, rule, status } = reminder;
  const ring = nagSeconds ? context.rings.find(id) : undefined;
  if (!nagSeconds || ring?.state !== 'due' || ring.kind === 'warning') return undefined;
  if ((rule.kind === 'someday' && status === 'ended') || context.sessions.archivedAncestor(sessionId)) return undefined;
  const since = Math.max(Math.min(ring.deliveredAt, context.clock.now()), Date.parse(armedAt));
  return outsideQuietHours(context, since + nagSeconds * SECOND);
}

/** The first warning that is still owed, and the occurrence that it is for. */
export function nextWarning(context: ScheduleContext, reminder: ValidReminder): { at: number; of: number } | undefined {
  const { warnSeconds, nextAt, warnedUpTo = reminder.createdAt } = reminder;
  if (!warnSeconds || nextAt === null) return undefined;
  const lead = { days: Math.floor(warnSeconds / DAY_SECONDS), seconds: warnSeconds % DAY_SECONDS };
  const slackForClockChange = lead.days > 0 ? 2 * HOUR : 0;
  let of = nextUnsettled(context, reminder, Date.parse(warnedUpTo) + warnSeconds * SECOND - slackForClockChange);
  for (; of !== undefined; of = nextUnsettled(context, reminder, of + 1)) {
    const at = withLead(of, lead, context.zones.of(reminder));
    if (at > Date.parse(warnedUpTo)) return { at, of };
  }
  return undefined;
}

/** Whatever can still ring is an active row, so that archive admission finds it. */
export function withExtraRings(context: ScheduleContext, given: ValidReminder): ValidReminder {
  if (!(given.nagSeconds || given.warnSeconds || given.nagAt || given.warnAt)) return given;
  const { nagAt: _, warnAt: __, ...reminder } = given;
  if (reminder.status === 'paused') return reminder;
  const [nagAt, warning] = [nextNag(context, reminder), nextWarning(context, reminder)];
  const isOver = reminder.nextAt === null && (reminder.status === 'ended' || !waitsForDone(reminder.rule));
  return {
    ...reminder,
    status: isOver && nagAt === undefined ? 'ended' : 'active',
    ...(nagAt !== undefined && { nagAt: toIso(nagAt) }),
    ...(warning && { warnAt: toIso(warning.at) }),
  };
}

/** The one way to store a reminder. Change its ring and its history first, since its nag and warning follow from them. */
export function saveReminder(context: ScheduleContext, transaction: Transaction, given: ValidReminder): ValidReminder {
  const reminder = withExtraRings(context, given);
  context.rows.save(reminder);
  context.announce(transaction, [reminder.id]);
  return reminder;
}

/** Its next nag is counted from now. Times that it still owes stay owed. */
export function nagFromNow({ clock }: ScheduleContext, reminder: ValidReminder): ValidReminder {
  const now = clock.now();
  const owesNothing = reminder.nextAt === null || Date.parse(reminder.nextAt) > now;
  const isLater = now > Date.parse(reminder.armedAt);
  return reminder.nagSeconds && owesNothing && isLater ? { ...reminder, armedAt: toIso(now) } : reminder;
}
