import { create } from 'zustand';
import type { SessionSummary } from '../../shared/session/summary.ts';
import { call } from '../api.ts';

export type SessionShelf = 'open' | 'archived';
export type Page = 'due' | 'agenda' | 'settings';

interface SessionsState {
  loaded: boolean;
  waitingFor?: 'app' | 'serve' | 'command';
  byId: ReadonlyMap<string, SessionSummary>;
  shelf: SessionShelf;
  /** A page that takes the place of the open session. */
  page: Page | null;
  selectedId: string | null;
  /** A message of the open session to bring into view. */
  revealing: { seq: number } | null;
}

export const useSessions = create<SessionsState>(() => ({
  loaded: false,
  byId: new Map(),
  shelf: 'open',
  page: null,
  selectedId: null,
  revealing: null,
}));

export async function loadSessions(): Promise<void> {
  applySessionChanges(await call('session.list', {}));
  useSessions.setState({ loaded: true });
}

export function applySessionChanges(sessions: SessionSummary[]): void {
  const byId = new Map(useSessions.getState().byId);
  for (const session of sessions) byId.set(session.id, session);
  useSessions.setState({ byId });
}

export function forgetSessions(ids: string[]): void {
  const byId = new Map(useSessions.getState().byId);
  for (const id of ids) byId.delete(id);
  useSessions.setState({ byId });
}

/** Opens a session, and turns the list to the shelf that it is on. */
export function selectSession(id: string | null, seq: number | null = null): void {
  const session = id === null ? undefined : findSession(id);
  useSessions.setState({
    selectedId: id,
    page: null,
    revealing: seq === null ? null : { seq },
    ...(session && { shelf: session.archived ? 'archived' : 'open' }),
  });
}

export function showPage(page: Page): void {
  useSessions.setState({ page, selectedId: null, revealing: null });
}

export function findSession(id: string): SessionSummary | undefined {
  return useSessions.getState().byId.get(id);
}

function selectedIn({ byId, selectedId }: SessionsState): SessionSummary | undefined {
  return selectedId === null ? undefined : byId.get(selectedId);
}

export function selectedSession(): SessionSummary | undefined {
  return selectedIn(useSessions.getState());
}

export function useSelectedSession(): SessionSummary | undefined {
  return useSessions(selectedIn);
}
