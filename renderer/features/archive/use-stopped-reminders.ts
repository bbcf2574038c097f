import { useMemo } from 'react';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { useCall } from '../../queries.ts';

/** What the latest archive stopped, and what those before it did. */
export interface Stopped {
  latest: Reminder[];
  earlier: Reminder[];
}

export function useStoppedReminders(sessionId: string): Stopped {
  const options = { enabled: sessionId !== '', isQuiet: true };
  const latest = useCall('reminder.listStopped', { sessionId, earlier: false }, options);
  const earlier = useCall('reminder.listStopped', { sessionId, earlier: true }, options);
  return useMemo(() => ({ latest: latest ?? [], earlier: earlier ?? [] }), [latest, earlier]);
}
