import { create } from 'zustand';
import type { SessionSummary } from '../../shared/session/summary.ts';
import { call } from '../api.ts';

export type SessionShelf = 'open' | 'archived';

interface SessionsState {
  loaded: boolean;
  waitingFor?: 'app' | 'serve' | 'command';
  byId: ReadonlyMap<string, SessionSummary>;
  shelf: SessionShelf;
  selectedId: string | null;
}

export const useSessions = create<SessionsState>(() => ({
  loaded: false,
  byId: new Map(),
  shelf: 'open',
  selectedId: null,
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

/** Opens a session, and turns the list to the shelf that it is on. */
export function selectSession(id: string | null): void {
  const session = id === null ? undefined : findSession(id);
  useSessions.setState({ selectedId: id, ...(session && { shelf: session.archived ? 'archived' : 'open' }) });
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
