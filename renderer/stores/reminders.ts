import { create } from 'zustand';
import { isSessionSnooze, type Reminder } from '../../shared/schedule/reminder.ts';
import type { ReminderView } from '../../shared/schedule/view.ts';
import { type MapView, viewOf } from './map-view.ts';

/** `time` is `at` as a number, and infinite if there is none. */
export type TimedView = ReminderView & { time: number };

interface RemindersState {
  /** The stored rows, snoozes included. */
  byId: MapView<Reminder>;
  /** The rows on screen, as the core says they are. */
  views: MapView<TimedView>;
  /** The same, earliest first. */
  ordered: readonly TimedView[];
  /** Each session's row that rings first. */
  nextIn: ReadonlyMap<string, Reminder>;
  /** The snoozed sessions. */
  snoozedIds: ReadonlySet<string>;
}

/** For display only. What the archive dialog names comes from the core's refusal, never from here. */
export const useReminders = create<RemindersState>(() => ({
  byId: new Map(),
  views: new Map(),
  ordered: [],
  nextIn: new Map(),
  snoozedIds: new Set(),
}));

interface Changes {
  changed?: Reminder[];
  removed?: string[];
  views?: ReminderView[];
}

const byId = new Map<string, Reminder>();
const views = new Map<string, TimedView>();
let unshown = new Set<string>();
const listeners = new Set<(ids: string[]) => void>();

export function earliestFirst(left: TimedView, right: TimedView): number {
  if (left.time !== right.time) return left.time < right.time ? -1 : 1;
  const [one, other] = [left.reminder, right.reminder];
  if (!one.damaged && !other.damaged && one.createdAt !== other.createdAt)
    return one.createdAt < other.createdAt ? -1 : 1;
  return one.id < other.id ? -1 : 1;
}

/** Takes changes in without showing them yet. */
export function keepReminders({ changed = [], removed = [], views: shown = [] }: Changes): void {
  for (const id of removed) {
    byId.delete(id);
    if (views.delete(id)) unshown.add(id);
  }
  for (const reminder of changed) byId.set(reminder.id, reminder);
  for (const view of shown) {
    views.set(view.reminder.id, { ...view, time: view.at === null ? Number.POSITIVE_INFINITY : Date.parse(view.at) });
    byId.set(view.reminder.id, view.reminder);
    unshown.add(view.reminder.id);
  }
}

/** Puts each of a few rows in its place, which costs far less than sorting all again. */
function withRows(ordered: readonly TimedView[], ids: ReadonlySet<string>): TimedView[] {
  const kept = ordered.filter(({ reminder }) => !ids.has(reminder.id));
  const added = [...ids].flatMap((id) => views.get(id) ?? []).sort(earliestFirst);
  const merged: TimedView[] = [];
  let next = 0;
  for (const row of kept) {
    while (next < added.length && earliestFirst(added[next] as TimedView, row) < 0)
      merged.push(added[next++] as TimedView);
    merged.push(row);
  }
  return merged.concat(added.slice(next));
}

export function applyReminderChanges(changes: Changes): void {
  keepReminders(changes);
  const ids = unshown;
  unshown = new Set();
  const nextIn = new Map<string, Reminder>();
  const snoozedIds = new Set<string>();
  for (const reminder of byId.values()) {
    const { sessionId, nextAt } = reminder;
    if (nextAt === null) continue;
    if (nextAt < (nextIn.get(sessionId)?.nextAt ?? 'never')) nextIn.set(sessionId, reminder);
    if (isSessionSnooze(reminder)) snoozedIds.add(sessionId);
  }
  const shown = useReminders.getState();
  useReminders.setState({
    byId: viewOf(byId),
    views: viewOf(views),
    ordered: withRows(shown.ordered, ids),
    nextIn,
    // The whole list is laid out again when this one changes.
    snoozedIds: shown.snoozedIds.symmetricDifference(snoozedIds).size === 0 ? shown.snoozedIds : snoozedIds,
  });
  if (ids.size > 0) for (const listener of listeners) listener([...ids]);
}

/** Hears which rows on screen have changed, for a view that asks the core about only those. */
export function onRemindersChanged(listener: (ids: string[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function snoozeOfSession(sessionId: string): Reminder | undefined {
  if (!useReminders.getState().snoozedIds.has(sessionId)) return undefined;
  return byId.values().find((reminder) => reminder.sessionId === sessionId && isSessionSnooze(reminder));
}
