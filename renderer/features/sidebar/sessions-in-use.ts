import { byRecency, type SessionSummary } from '../../../shared/session/summary.ts';
import { presentActivity } from '../sessions/SessionIcon.tsx';

const MOST_RECENT = 7;
const MOST_ACTIVE = 20;

/** Quicker than sorting all sessions at each change. */
function keepIfRecent(recent: SessionSummary[], session: SessionSummary): void {
  const last = recent[MOST_RECENT - 1];
  if (last && byRecency(last, session) < 0) return;
  recent.push(session);
  recent.sort(byRecency).splice(MOST_RECENT);
}

/**
 * What the sidebar shows of the sessions that are no lists: the pinned, and then the active and the recent. Each part is
 * in an order that activity does not change, so that no line jumps.
 */
export function sessionsInUse(
  sessions: Iterable<SessionSummary>,
  isSnoozed: (id: string) => boolean,
  hasWork: (id: string) => boolean,
): SessionSummary[] {
  const pinned: SessionSummary[] = [];
  const active: SessionSummary[] = [];
  const others: SessionSummary[] = [];
  for (const session of sessions) {
    const { id, archived, layout, pinnedAt, delegated, unread, source } = session;
    if (archived || layout === 'list' || isSnoozed(id)) continue;
    if (pinnedAt !== null) pinned.push(session);
    else if (hasWork(id) || (!delegated && ((unread && !source) || presentActivity(session)))) active.push(session);
    else if (!delegated) keepIfRecent(others, session);
  }
  const latest = (some: SessionSummary[], most: number): SessionSummary[] => some.sort(byRecency).slice(0, most);
  const newestFirst = (time: 'createdAt' | 'pinnedAt') => (left: SessionSummary, right: SessionSummary) =>
    `${left[time]} ${left.id}` < `${right[time]} ${right.id}` ? 1 : -1;
  const inUse = new Set([...latest(active, MOST_ACTIVE), ...latest([...active, ...others], MOST_RECENT)]);
  return [...pinned.sort(newestFirst('pinnedAt')).reverse(), ...[...inUse].sort(newestFirst('createdAt'))];
}
