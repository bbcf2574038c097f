import { pick } from '../../../../shared/json.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { ScheduleContext } from '../context.ts';
import type { SessionFacts } from '../model/circumstances.ts';

const PAGE_EVENTS = 200;

/** Reads back only as far as `since`. A log that cannot be read says nothing, so the reminder rings. */
function lastTypedAt({ logs }: ScheduleContext, sessionId: string, since: number): number | undefined {
  try {
    for (let to = logs.extent(sessionId).length; to > 0; to -= PAGE_EVENTS) {
      const later = logs
        .readFrom(sessionId, Math.max(0, to - PAGE_EVENTS), to)
        .events.filter(({ time }) => time > since);
      const typed = later.findLast(
        ({ type, data, surfaceOp }) =>
          type === 'user/message' && surfaceOp === 'append' && pick(data, 'source', 'kind') === 'user',
      );
      if (typed || later.length === 0) return typed?.time;
    }
  } catch {}
  return undefined;
}

/** Undefined for a reminder that does not depend on its session, which then costs nothing. */
export function sessionFactsFor(
  context: ScheduleContext,
  { rule, sessionId, unlessResumed, quietSince }: Reminder,
): SessionFacts | undefined {
  if (rule.kind !== 'wait' && !unlessResumed) return undefined;
  const { turns, settings } = context;
  return {
    isWatched: turns.isWatched(sessionId),
    isInbox: Boolean(context.sessions.find(sessionId)?.isInbox),
    latestTurn: turns.latestIn(sessionId),
    typedAt: quietSince === undefined ? undefined : lastTypedAt(context, sessionId, Date.parse(quietSince)),
    restoreMark: settings.get('restoreMark') ?? '',
  };
}
