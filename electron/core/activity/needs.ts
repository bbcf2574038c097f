import type { Need } from '../../../shared/session/activity.ts';
import { summarize, titleOf } from '../workspace/session-rows.ts';
import type { ActivityContext } from './context.ts';

/** The rows of Needs you, the one that has stood longest first. `rangAt` is set once the user has been told of one. */
export function needsNow({ rows, sessions, settings }: ActivityContext): { need: Need; rangAt: number | undefined }[] {
  const watched = [...rows.watched().keys()];
  const quietAgents = watched.length > 0 ? settings.preferences().quietAgents : [];
  return watched
    .flatMap((sessionId) => {
      const { need, key } = rows.find(sessionId) ?? {};
      const row = need && !need.isDismissed && sessions.find(sessionId);
      const activity = row && summarize(row).activity;
      if (!row || !activity || row.archivedAt !== null) return [];
      // An approval of Dogear's own is denied if nobody answers it, so it is never left out.
      if (row.sourceKind && quietAgents.includes(row.sourceKind) && !key?.startsWith('own')) return [];
      return { need: { sessionId, title: titleOf(row), agent: row.sourceKind, ...activity }, rangAt: need.rangAt };
    })
    .sort((left, right) => Date.parse(left.need.since) - Date.parse(right.need.since));
}

export function workingNow({ rows, sessions }: ActivityContext): Need[] {
  return [...rows.watched().keys()].flatMap((sessionId) => {
    const row = sessions.find(sessionId);
    const activity = row && !row.delegated && row.archivedAt === null && summarize(row).activity;
    return row && activity && activity.state === 'working'
      ? { sessionId, title: titleOf(row), agent: row.sourceKind, ...activity }
      : [];
  });
}
