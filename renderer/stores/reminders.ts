import { create } from 'zustand';
import { byPlace, isSessionSnooze, type Reminder } from '../../shared/schedule/reminder.ts';
import type { ReminderView } from '../../shared/schedule/view.ts';
import { type MapView, viewOf } from './map-view.ts';

/** `time` is `at` as a number, and infinite if there is none. */
export type TimedView = ReminderView & { time: number };

interface RemindersState {
  byId: MapView<Reminder>;
  /** The rows on screen, as the core says they are. */
  views: MapView<TimedView>;
  /** The same, earliest first. */
  ordered: readonly TimedView[];
  /** Each session's row that rings first. */
  nextIn: MapView<Reminder>;
  /** How many of each session's rows are still to be done. */
  openIn: MapView<number>;
  /** The snoozed sessions. */
  snoozedIds: ReadonlySet<string>;
}

/** For display only. What the archive dialog names comes from the core's refusal, never from here. */
export const useReminders = create<RemindersState>(() => ({
  byId: new Map(),
  views: new Map(),
  ordered: [],
  nextIn: new Map(),
  openIn: new Map(),
  snoozedIds: new Set(),
}));

interface Changes {
  removed?: string[];
  views?: ReminderView[];
}

const byId = new Map<string, Reminder>();
const views = new Map<string, TimedView>();
const nextIn = new Map<string, Reminder>();
const openIn = new Map<string, number>();
/** The ids of each session's stored rows, and of the reminders that quote its messages. */
const idsIn = new Map<string, Set<string>>();
const idsAbout = new Map<string, Set<string>>();
/** The rows that have changed, each as `ordered` still has it. */
let unshown = new Map<string, TimedView | undefined>();
const changedSessions = new Set<string>();
/** Up to this many rows are put in their places one by one. */
const FEW = 50;
const listeners = new Set<(ids: string[]) => void>();

export function earliestFirst(left: ReminderView, right: ReminderView): number {
  return left.order < right.order ? -1 : 1;
}

export function timed<View extends ReminderView>(view: View): View & { time: number } {
  return { ...view, time: view.at === null ? Number.POSITIVE_INFINITY : Date.parse(view.at) };
}

function listUnder(index: Map<string, Set<string>>, sessionId: string, id: string): void {
  index.set(sessionId, (index.get(sessionId) ?? new Set()).add(id));
}

function store(id: string, reminder: Reminder | undefined): void {
  const before = byId.get(id);
  if (before) {
    idsIn.get(before.sessionId)?.delete(id);
    changedSessions.add(before.sessionId);
  }
  if (!reminder) return void byId.delete(id);
  byId.set(id, reminder);
  listUnder(idsIn, reminder.sessionId, id);
  changedSessions.add(reminder.sessionId);
  if (reminder.quote) listUnder(idsAbout, reminder.quote.sessionId, id);
}

function show(id: string, view: TimedView | undefined): void {
  if (!unshown.has(id) && (view || views.has(id))) unshown.set(id, views.get(id));
  if (view) views.set(id, view);
  else views.delete(id);
}

/** Takes changes in without showing them yet. */
export function keepReminders({ removed = [], views: shown = [] }: Changes): void {
  for (const id of removed) {
    store(id, undefined);
    show(id, undefined);
  }

  for (const view of shown) {
    store(view.reminder.id, view.reminder);
    show(view.reminder.id, timed(view));
  }
}

/** Where the row is, or belongs. */
function placeOf(ordered: readonly TimedView[], row: TimedView): number {
  let low = 0;
  let high = ordered.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ordered[middle] !== row && earliestFirst(ordered[middle] as TimedView, row) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function withRows(ordered: readonly TimedView[], gone: TimedView[], added: TimedView[]): readonly TimedView[] {
  if (gone.length + added.length === 0) return ordered;
  if (Math.max(gone.length, added.length) > FEW) {
    const leaving = new Set(gone);
    return ordered
      .filter((row) => !leaving.has(row))
      .concat(added)
      .sort(earliestFirst);
  }
  const rows = ordered.slice();
  for (const row of gone) rows.splice(placeOf(rows, row), 1);
  for (const row of added) rows.splice(placeOf(rows, row), 0, row);
  return rows;
}

/** How `ordered` came about. */
let lastStep: { from: readonly TimedView[]; gone: TimedView[]; added: TimedView[] } = { from: [], gone: [], added: [] };

/** A selector for the rows that pass `keep`, earliest first. After a change, it looks only at the rows that changed. */
export function rowsWhere(keep: (row: TimedView) => boolean): (state: RemindersState) => readonly TimedView[] {
  let seen: readonly TimedView[] | undefined;
  let rows: readonly TimedView[] = [];
  return ({ ordered }) => {
    if (ordered === seen) return rows;
    const { from, gone, added } = lastStep;
    rows = from === seen ? withRows(rows, gone.filter(keep), added.filter(keep)) : ordered.filter(keep);
    seen = ordered;
    return rows;
  };
}

function storedIn(sessionId: string): Reminder[] {
  return [...(idsIn.get(sessionId) ?? [])].map((id) => byId.get(id) as Reminder);
}

export function applyReminderChanges(changes: Changes): void {
  keepReminders(changes);
  const changed = unshown;
  unshown = new Map();
  const shown = useReminders.getState();
  const switched = new Set<string>();
  for (const sessionId of changedSessions) {
    const stored = storedIn(sessionId);
    nextIn.delete(sessionId);
    for (const reminder of stored)
      if (reminder.nextAt !== null && reminder.nextAt < (nextIn.get(sessionId)?.nextAt ?? 'never'))
        nextIn.set(sessionId, reminder);
    openIn.set(
      sessionId,
      stored.filter(({ id, wakesSession }) => !wakesSession && !isFinished(views.get(id) as TimedView)).length,
    );
    const isSnoozed = stored.some(isSessionSnooze);
    if (isSnoozed !== shown.snoozedIds.has(sessionId)) switched.add(sessionId);
  }
  changedSessions.clear();
  const gone = [...changed.values()].filter((row) => row !== undefined);
  const added = [...changed.keys()].flatMap((id) => views.get(id) ?? []);
  lastStep = { from: shown.ordered, gone, added };
  useReminders.setState({
    byId: viewOf(byId),
    views: viewOf(views),
    ordered: withRows(shown.ordered, gone, added),
    nextIn: viewOf(nextIn),
    openIn: viewOf(openIn),
    // The whole list is laid out again when this one changes.
    snoozedIds: switched.size === 0 ? shown.snoozedIds : shown.snoozedIds.symmetricDifference(switched),
  });
  if (changed.size > 0) for (const listener of listeners) listener([...changed.keys()]);
}

export function isFinished({ state }: ReminderView): boolean {
  return state === 'done' || state === 'ended';
}

/** In their list's own order. */
export function rowsIn(sessionId: string): TimedView[] {
  const sorted = storedIn(sessionId).sort(byPlace);
  // Kept in this order, since sorting what is nearly sorted is quick.
  idsIn.set(sessionId, new Set(sorted.map(({ id }) => id)));
  return sorted.map(({ id }) => views.get(id) as TimedView);
}

/** A reminder about this message that is not over. */
export function useReminderAbout(sessionId: string, messageId: string | undefined): TimedView | undefined {
  const isAbout = ({ reminder, state }: TimedView): boolean =>
    messageId !== undefined && reminder.quote?.messageId === messageId && state !== 'done' && state !== 'ended';
  return useReminders(() => [...(idsAbout.get(sessionId) ?? [])].flatMap((id) => views.get(id) ?? []).find(isAbout));
}

/** Hears which rows on screen have changed, for a view that asks the core about only those. */
export function onRemindersChanged(listener: (ids: string[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function snoozeOfSession(sessionId: string): Reminder | undefined {
  if (!useReminders.getState().snoozedIds.has(sessionId)) return undefined;
  return storedIn(sessionId).find(isSessionSnooze);
}
