import { create } from 'zustand';
import type { Reminder } from '../../shared/schedule/reminder.ts';
import { call } from '../api.ts';

interface RemindersState {
  byId: ReadonlyMap<string, Reminder>;
  /** Soonest first. */
  bySession: ReadonlyMap<string, Reminder[]>;
}

/** For display only. What the archive dialog names comes from the core's refusal, never from here. */
export const useReminders = create<RemindersState>(() => ({ byId: new Map(), bySession: new Map() }));

const NONE: Reminder[] = [];

export function soonestFirst(left: Reminder, right: Reminder): number {
  if (left.nextAt === right.nextAt) return left.title < right.title ? -1 : 1;
  return (left.nextAt ?? 'never') < (right.nextAt ?? 'never') ? -1 : 1;
}

export async function loadReminders(): Promise<void> {
  applyReminderChanges(await call('reminder.list', { all: true }), []);
}

export function applyReminderChanges(changed: Reminder[], removed: string[]): void {
  const before = useReminders.getState();
  const byId = new Map(before.byId);
  for (const reminder of changed) byId.set(reminder.id, reminder);
  for (const id of removed) byId.delete(id);
  const touched = new Set(
    [...changed, ...[...changed.map(({ id }) => id), ...removed].map((id) => before.byId.get(id))].map(
      (reminder) => reminder?.sessionId,
    ),
  );
  const regrouped = Map.groupBy(
    byId.values().filter(({ sessionId }) => touched.has(sessionId)),
    ({ sessionId }) => sessionId,
  );
  const bySession = new Map(before.bySession);
  for (const sessionId of touched)
    if (sessionId) bySession.set(sessionId, regrouped.get(sessionId)?.sort(soonestFirst) ?? NONE);
  useReminders.setState({ byId, bySession });
}

export function useRemindersOf(sessionId: string): Reminder[] {
  return useReminders((state) => state.bySession.get(sessionId) ?? NONE);
}
