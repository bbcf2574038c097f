import { useMemo } from 'react';
import { type TimedView, useReminders } from './reminders.ts';
import { findSession, useSessions } from './sessions.ts';

/** The rows that pass `keep`, earliest first, but for those of archived sessions. `keep` must be stable. */
export function useOpenRows(keep: (row: TimedView) => boolean): TimedView[] {
  const ordered = useReminders((state) => state.ordered);
  const sessions = useSessions((state) => state.byId);
  // biome-ignore lint/correctness/useExhaustiveDependencies: archiving a session changes the answer
  return useMemo(
    () => ordered.filter((row) => keep(row) && !findSession(row.reminder.sessionId)?.archived),
    [ordered, sessions, keep],
  );
}

export function isDue({ state, warning }: TimedView): boolean {
  return state === 'due' || warning !== undefined;
}
