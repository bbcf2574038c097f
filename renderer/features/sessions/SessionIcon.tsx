import { List, MessageSquare, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { DAY } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { type AgentActivity, isAtWork } from '../../../shared/session/activity.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { ActivityIcon } from '../activity/ActivityIcon.tsx';

/** The state, while it is worth a mark. An error of last month is not. */
export function presentActivity({ activity }: SessionSummary): AgentActivity | undefined {
  if (!activity || activity.state === 'finished') return undefined;
  return isAtWork(activity) || Date.now() - Date.parse(activity.resetsAt ?? activity.since) < DAY
    ? activity
    : undefined;
}

/** What a session is doing, or else what kind it is. */
export function SessionIcon({ session }: { session: SessionSummary }): ReactNode {
  const activity = presentActivity(session);
  if (activity) return <ActivityIcon activity={activity} agent={session.source?.kind ?? null} />;
  if (session.layout === 'list') return <List />;
  const isPinned = session.pinnedAt !== null && !session.archived;
  return isPinned ? <Pin role="img" aria-hidden={false} aria-label={t('sessions.pinned')} /> : <MessageSquare />;
}
