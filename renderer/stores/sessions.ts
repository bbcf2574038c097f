import { create } from 'zustand';
import { byPlace } from '../../shared/schedule/reminder.ts';
import { archivedAncestor } from '../../shared/session/delegation.ts';
import type { SessionFilter } from '../../shared/session/filter.ts';
import { byRecency, type SessionSummary } from '../../shared/session/summary.ts';
import { type MapView, viewOf } from './map-view.ts';

export type SessionShelf = 'open' | 'snoozed' | 'archived';
/** `inbox` is shown until there is an Inbox to open. */
export type Page = 'inbox' | 'today' | 'upcoming' | 'anytime' | 'logbook' | 'sessions' | 'search' | 'tidy' | 'settings';

/** A burst of changes, as in an import, redraws the list this often at most. */
const SHOW_EVERY = 80;

/** With `words`, the view lands on them: on their first place in the message, or on the one after `skip` others. */
export interface Revealing {
  /** The keys act on that message next. */
  takesFocus?: true;
  seq: number;
  words?: string | undefined;
  skip?: number;
}

interface SessionsState {
  /** The top of the list is here; `complete` says that all sessions and reminders are. */
  loaded: boolean;
  complete: boolean;
  waitingFor?: 'app' | 'serve' | 'command';
  byId: MapView<SessionSummary>;
  shelf: SessionShelf;
  /** A page that takes the place of the open session. */
  page: Page | null;
  /** Where the window goes back to when the open session is archived or deleted. */
  lastPage: Page;
  selectedId: string | null;
  /** The open list shows its notes and history in place of its rows. */
  showsHistory: boolean;
  /** The key of the reminder's row that is open in place. */
  openRow: string | null;
  /** The sessions chosen together, when there are several. */
  chosenIds: ReadonlySet<string>;
  /** The sessions whose forks and delegated sessions are on show. */
  expandedIds: ReadonlySet<string>;
  /** A message of the open session to bring into view. */
  revealing: Revealing | null;
  /** The projects whose groups are closed. Empty stands for no project. */
  collapsedProjects: string[];
  filter: SessionFilter;
  query: string;
  /** The day or the stretch to which All sessions and a search are narrowed, as it was typed. */
  typedDays: string;
  /** The session to which a search is narrowed, to list all of its matches. */
  searchedId: string | null;
  /** In a window too narrow for both, whether the list covers the rest. */
  listShown: boolean;
}

/** False when the page is loaded again, for another language or after a fault. */
export const isLaunch = sessionStorage.getItem('loaded') === null;
sessionStorage.setItem('loaded', '');

export const useSessions = create<SessionsState>(() => ({
  loaded: false,
  complete: false,
  byId: new Map(),
  shelf: 'open',
  page: null,
  lastPage: 'today',
  showsHistory: false,
  openRow: null,
  selectedId: null,
  chosenIds: new Set(),
  expandedIds: new Set(),
  revealing: null,
  collapsedProjects: [],
  filter: {},
  query: '',
  typedDays: '',
  searchedId: null,
  listShown: false,
  ...JSON.parse(localStorage.getItem('place') ?? '{}'),
}));

// The window opens where it was left.
useSessions.subscribe((state, before) => {
  const place = ['shelf', 'page', 'selectedId', 'collapsedProjects'] as const;
  if (place.some((key) => state[key] !== before[key])) localStorage.setItem('place', JSON.stringify(state, [...place]));
  if (before.query && !state.query) useSessions.setState({ searchedId: null });
  const { page, selectedId, lastPage, loaded, complete, byId, query } = state;
  if (page && page !== lastPage && page !== 'search' && page !== 'settings') useSessions.setState({ lastPage: page });
  const isGone = selectedId === null || (complete && !findSession(selectedId));
  const isNowhere = page ? page === 'search' && !query : loaded && isGone && byId.size > 0;
  if (isNowhere) useSessions.setState({ page: lastPage, selectedId: null });
});

let latest = new Map<string, SessionSummary>();
let unshown = false;
let pause: ReturnType<typeof setTimeout> | undefined;

/** Brings the list up to date at once. */
export function showKeptSessions(): void {
  if (!unshown) return;
  unshown = false;
  useSessions.setState({ byId: viewOf(latest) });
}

function showSoon(): void {
  if (pause || !unshown) return;
  pause = setTimeout(() => {
    pause = undefined;
    showSoon();
  }, SHOW_EVERY);
  showKeptSessions();
}

/** Takes sessions in without showing them yet. */
export function keepSessions(sessions: SessionSummary[]): void {
  for (const session of sessions) latest.set(session.id, session);
  unshown = true;
}

/** In the window, a delegated session counts as archived while one that delegated it is. Its `archivedAt` stays null. */
export function applySessionChanges(sessions: SessionSummary[]): void {
  keepSessions(sessions);
  for (const session of latest.values()) {
    if (!session.delegated) continue;
    const archived = archivedAncestor(session.id, findSession) !== undefined;
    if (archived !== session.archived) latest.set(session.id, { ...session, archived });
  }
  showSoon();
}

export function forgetSessions(ids: string[]): void {
  for (const id of ids) latest.delete(id);
  useSessions.setState(({ chosenIds, selectedId }) => ({
    chosenIds: chosenIds.difference(new Set(ids)),
    selectedId: findSession(selectedId) ? selectedId : null,
  }));
  unshown = true;
  showSoon();
}

export function findSession(id: string | null): SessionSummary | undefined {
  return id === null ? undefined : latest.get(id);
}

/** The session, then its parent, and so on. */
export function lineageOf(session: SessionSummary | undefined): SessionSummary[] {
  const lineage: SessionSummary[] = [];
  for (let next = session; next && !lineage.includes(next); next = findSession(next.parentId)) lineage.push(next);
  return lineage;
}

export function selectedSession(): SessionSummary | undefined {
  return findSession(useSessions.getState().selectedId);
}

/** What a command acts on: the sessions chosen together, or else the open one. */
export function targetSessions(): SessionSummary[] {
  const { chosenIds, selectedId } = useSessions.getState();
  return (chosenIds.size > 0 ? [...chosenIds] : [selectedId]).flatMap((id) => findSession(id) ?? []);
}

export function useSelectedSession(): SessionSummary | undefined {
  return useSessions(({ byId, selectedId }) => (selectedId === null ? undefined : byId.get(selectedId)));
}

/** In the list's order, which later changes barely disturb, so that sorting again is quick. */
export function showSessionsNow(sessions: SessionSummary[], progress: { loaded: true } | { complete: true }): void {
  applySessionChanges(sessions);
  latest = new Map([...latest.values()].sort(byRecency).map((session) => [session.id, session]));
  unshown = false;
  useSessions.setState({ byId: viewOf(latest), ...progress });
}

export function findInbox(sessions: MapView<SessionSummary> = latest): SessionSummary | undefined {
  return sessions.values().find(({ isInbox, archived }) => isInbox && !archived);
}

/** The open lists, in the order that the user has given them, with the Inbox first. */
export function listsIn(sessions: MapView<SessionSummary>): SessionSummary[] {
  return [...sessions.values().filter(({ layout, archived }) => layout === 'list' && !archived)].sort(
    (left, right) => Number(right.isInbox ?? false) - Number(left.isInbox ?? false) || byPlace(left, right),
  );
}
