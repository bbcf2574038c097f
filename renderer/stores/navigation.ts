import { fitsFilter } from '../../shared/session/filter.ts';
import { findSession, lineageOf, type Page, type SessionShelf, showKeptSessions, useSessions } from './sessions.ts';

/** Opens a session, and turns the list to where it is. */
export function selectSession(id: string | null, seq: number | null = null, listShown = false): void {
  const { shelf, query, expandedIds, filter } = useSessions.getState();
  const session = findSession(id);
  showKeptSessions();
  const parents = lineageOf(session)
    .slice(1)
    .map((parent) => parent.id);
  useSessions.setState({
    selectedId: id,
    page: null,
    chosenIds: new Set(),
    listShown,
    revealing: seq === null ? null : { seq },
    ...(parents.length > 0 && { expandedIds: new Set([...expandedIds, ...parents]) }),
    ...(session && !query && !fitsFilter(session, filter) && { filter: {} }),
    ...(session && !query && { shelf: session.archived ? 'archived' : shelf === 'archived' ? 'open' : shelf }),
  });
}

export function showPage(page: Page): void {
  useSessions.setState({
    page,
    shelf: 'open',
    selectedId: null,
    chosenIds: new Set(),
    revealing: null,
    listShown: false,
  });
}

export function showShelf(shelf: SessionShelf): void {
  useSessions.setState({ shelf, page: null, chosenIds: new Set(), query: '', listShown: true });
}
