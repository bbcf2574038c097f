import { toIso } from '../../../shared/instants.ts';
import { MOST_EXTRAS_AHEAD, type Ringing, type SoonestRingings } from '../../../shared/phone.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../shared/schedule/rule.ts';
import type { RemindersPort } from '../outbox/phone/index.ts';
import { execute, markSeen } from './commands/execute.ts';
import type { ScheduleContext } from './context.ts';
import type { Circumstances } from './model/circumstances.ts';
import { ringingsOf } from './model/ringings.ts';
import { isSyncable } from './model/standing.ts';
import { load } from './store/loading.ts';

const MOST_REMINDERS_READ = 300;

function isOffPhone({ settings, isSynced }: ScheduleContext, reminder: Reminder): boolean {
  if (reminder.offPhone) return true;
  return isSynced(reminder.sessionId) && isSyncable(reminder) && settings.preferences().ntfyForSynced === false;
}

function ringingsFor(
  context: ScheduleContext,
  reminder: Reminder | undefined,
  circumstances: Circumstances,
  until: (frequent: boolean) => number,
): Ringing[] {
  const { sessions, occurrences } = context;
  if (
    !reminder ||
    reminder.damaged ||
    isOffPhone(context, reminder) ||
    sessions.find(reminder.sessionId)?.archivedAt !== null
  )
    return [];
  return ringingsOf(load(occurrences, reminder, circumstances), circumstances, until);
}

/** At least the first `most` ordinary rings, and as many frequent ones. After `knownUntil` there may be others. */
function soonestRingings(context: ScheduleContext, until: number, most: number): SoonestRingings {
  const circumstances = context.zones.circumstances();
  const due = context.rows.due(until, MOST_REMINDERS_READ);
  const extra = context.rows.extraDue(until, MOST_REMINDERS_READ);
  const lastRead = [due, extra].flatMap((read) => {
    const last = read[MOST_REMINDERS_READ - 1];
    return last
      ? Date.parse(
          (read === extra ? (last.nagAt ?? last.warnAt ?? last.deadlineAt ?? last.waiting?.givesUpAt) : last.nextAt) ??
            toIso(0),
        )
      : [];
  });

  const ringings: Ringing[] = [];
  const soonest = { ordinary: [] as number[], frequent: [] as number[] };
  const timesOf = (frequent: boolean): number[] => soonest[frequent ? 'frequent' : 'ordinary'];
  const cutOffAt: number[] = [];
  for (const reminder of new Map([...due, ...extra].map((row) => [row.id, row])).values()) {
    const { rule, nextAt, nagAt, warnAt, deadlineAt } = reminder;
    const isOrdinary = isSingle(rule) || (rule.kind === 'calendar' && rule.times.length === 1);
    // Reading its occurrences is the cost, and it could only add rings after those that are kept.
    if (
      isOrdinary &&
      !nagAt &&
      !warnAt &&
      !deadlineAt &&
      Date.parse(nextAt ?? '') >= (soonest.ordinary[most - 1] ?? Infinity)
    )
      continue;
    const own = ringingsFor(context, reminder, circumstances, (frequent) => timesOf(frequent)[most - 1] ?? until);
    const frequent = own[0]?.frequent ?? false;
    const coming = own.filter(({ kind, at }) => kind !== 'nag' && at > circumstances.now);
    ringings.push(...own);
    for (const kind of frequent ? ['due', 'warning'] : [])
      cutOffAt.push(coming.filter((one) => one.kind === kind)[MOST_EXTRAS_AHEAD]?.at ?? until);
    timesOf(frequent).push(...coming.map(({ at }) => at));
    timesOf(frequent)
      .sort((left, right) => left - right)
      .splice(most);
  }
  const ordinary = Math.min(until, soonest.ordinary[most - 1] ?? until, ...lastRead);
  const all = Math.min(ordinary, soonest.frequent[most - 1] ?? until, ...cutOffAt);
  return { ringings, knownUntil: { all, ordinary } };
}

export function remindersForPhone(context: ScheduleContext): RemindersPort {
  const { rows, zones } = context;
  return {
    soonest: (until, most) => soonestRingings(context, until, most),
    ringingsOf: (id, until) => ringingsFor(context, rows.find(id), zones.circumstances(), () => until),
    isOffPhone: (id) => {
      const reminder = rows.find(id);
      return reminder !== undefined && isOffPhone(context, reminder);
    },
    titleOf: (id) => (rows.find(id) ?? rows.findRemoved(id))?.title,
    takePress: (transaction, press) => {
      const reminder = rows.find(press.reminderId);
      if (!reminder || reminder.damaged) return;
      execute(context, transaction, reminder, { type: 'press', press }, { since: press.of });
      markSeen(context, transaction, reminder.sessionId);
    },
  };
}
