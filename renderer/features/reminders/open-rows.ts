import { parseDate } from '@internationalized/date';
import { useCallback, useMemo } from 'react';
import { DEADLINE_NOTICE_DAYS, rowInToday } from '../../../shared/schedule/view.ts';
import { rowsWhere, type TimedView, useReminders } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { useNow } from '../../ui/Time.tsx';
import { dateIn, startOfDate } from '../../ui/time-words.ts';

/** The rows that pass `keep`, earliest first, but for those of archived sessions. `keep` must be stable, and judge by the row alone. */
export function useOpenRows(keep: (row: TimedView) => boolean): TimedView[] {
  const rows = useReminders(useMemo(() => rowsWhere(keep), [keep]));
  const sessions = useSessions((state) => state.byId);
  // biome-ignore lint/correctness/useExhaustiveDependencies: archiving a session changes the answer
  return useMemo(() => rows.filter((row) => !findSession(row.reminder.sessionId)?.archived), [rows, sessions]);
}

export function isDue({ state, warning }: TimedView): boolean {
  return state === 'due' || warning !== undefined;
}

/** "2027-02-15" */
export function useToday(): string {
  const zone = useZone();
  return useNow((now) => dateIn(now, zone));
}

/** What Today shows, earliest first. */
export function useTodayRows(): TimedView[] {
  const today = useToday();
  const zone = useZone();
  const bounds = useMemo(() => {
    const after = (days: number): string => parseDate(today).add({ days }).toString();
    return { end: startOfDate(after(1), zone), lastDeadline: after(DEADLINE_NOTICE_DAYS) };
  }, [today, zone]);
  const rows = useOpenRows(
    useCallback(
      // The first test is the quick one, and most rows fail it.
      (row: TimedView) =>
        (row.time < bounds.end || isDue(row) || row.reminder.deadline !== null) &&
        rowInToday(row, bounds) !== undefined,
      [bounds],
    ),
  );
  return useMemo(() => rows.map((row) => rowInToday(row, bounds) as TimedView), [rows, bounds]);
}
