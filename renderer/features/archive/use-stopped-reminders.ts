import { useEffect, useState } from 'react';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';

/** What the session's latest archive stopped. Every archive and restore brings a new `session`, and so a new read. */
export function useStoppedReminders(session: SessionSummary): Reminder[] {
  const [stopped, setStopped] = useState<Reminder[]>([]);
  useEffect(() => orReport(call('reminder.listStopped', { sessionId: session.id }).then(setStopped)), [session]);
  return stopped;
}
