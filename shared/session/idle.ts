import { DAY, toIso } from '../instants.ts';
import { MOST_SESSIONS_AT_ONCE } from '../limits.ts';
import type { Reminder } from '../schedule/reminder.ts';
import { isAtWork } from './activity.ts';
import { byRecency, type SessionSummary } from './summary.ts';

/** What tidying proposes, longest idle first. `busyIds` are the sessions in which the model has work. */
export function idleSessions(
  sessions: Pick<ReadonlyMap<string, SessionSummary>, 'get' | 'values'>,
  reminders: Iterable<Reminder>,
  busyIds: Iterable<string>,
  days: number,
): SessionSummary[] {
  const since = toIso(Math.max(0, Date.now() - days * DAY));
  const delegator = ({ delegated, parentId }: SessionSummary): SessionSummary | undefined =>
    delegated ? sessions.get(parentId ?? '') : undefined;
  const needed = new Set(busyIds);
  for (const reminder of reminders) {
    if (reminder.status === 'active' || reminder.awaitsReview || reminder.dueAt) needed.add(reminder.sessionId);
  }
  const open = [...sessions.values()].filter(({ archived }) => !archived);
  for (const { id, updatedAt, pinnedAt, unread, source, activity, agentSchedules } of open) {
    // A followed agent's turn leaves its session unread, though the user has most likely read it in the terminal.
    const isUnread = unread && !(source && activity?.state === 'finished' && activity.since >= updatedAt);
    if (updatedAt > since || pinnedAt || isUnread || isAtWork(activity) || agentSchedules.length > 0) needed.add(id);
  }
  // The parents of a session in use are not idle, since archiving one would archive it too.
  for (const id of needed) {
    const session = sessions.get(id);
    needed.add((session && delegator(session))?.id ?? id);
  }
  return open
    .filter((session) => !needed.has(session.id) && !delegator(session))
    .sort((left, right) => byRecency(right, left))
    .slice(0, MOST_SESSIONS_AT_ONCE);
}
