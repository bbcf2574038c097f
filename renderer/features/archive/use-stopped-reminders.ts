import { useEffect, useState } from 'react';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { useReminders } from '../../stores/reminders.ts';
import { orReport } from '../../stores/toasts.ts';
import type { Stopped } from '../reminders/ReminderPanel.tsx';

/** Every archive and restore brings a new `session`, and bringing back a new number of rows. Each makes a new read. */
export function useStoppedReminders(session: SessionSummary): Stopped {
  const [stopped, setStopped] = useState<Stopped>({ latest: [], earlier: [] });
  const rowCount = useReminders((state) => state.byId.size);
  // biome-ignore lint/correctness/useExhaustiveDependencies: as said above
  useEffect(() => {
    const lists = [false, true].map((earlier) => call('reminder.listStopped', { sessionId: session.id, earlier }));
    orReport(Promise.all(lists).then(([latest = [], earlier = []]) => setStopped({ latest, earlier })));
  }, [session, rowCount]);
  return stopped;
}
