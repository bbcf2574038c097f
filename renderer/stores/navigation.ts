import type { Quote } from '../../shared/quote.ts';
import { fitsFilter } from '../../shared/session/filter.ts';
import type { CardName } from '../../shared/session/reminder-message.ts';
import { call } from '../api.ts';
import {
  findSession,
  lineageOf,
  type Page,
  type Revealing,
  type SessionShelf,
  showKeptSessions,
  useSessions,
} from './sessions.ts';

/** Opens a session, and turns the list to where it is. */
export function selectSession(id: string | null, at: Revealing | number | null = null, listShown = false): void {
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
    revealing: typeof at === 'number' ? { seq: at } : at,
    ...(parents.length > 0 && { expandedIds: new Set([...expandedIds, ...parents]) }),
    ...(session && !query && !fitsFilter(session, filter) && { filter: {} }),
    ...(session && !query && { shelf: session.archived ? 'archived' : shelf === 'archived' ? 'open' : shelf }),
  });
}

/** For a place that was noted earlier. In another agent's session, the message may have moved since. */
export function showMessage(
  sessionId: string,
  at: Revealing,
  name: { messageId?: string | undefined; card?: CardName | undefined },
): void {
  if (!findSession(sessionId)?.source || !(name.messageId ?? name.card)) selectSession(sessionId, at);
  else
    void call('session.locate', { sessionId, seq: at.seq, ...name })
      .catch(() => at.seq)
      .then((seq) => selectSession(sessionId, { ...at, seq }));
}

export function showCard(sessionId: string, seq: number | null, card: CardName | undefined): void {
  if (seq === null) selectSession(sessionId);
  else showMessage(sessionId, { seq }, { card });
}

/** Says whether the quote's session is still there. */
export function showQuoted({ sessionId, seq, messageId, text }: Quote): boolean {
  if (findSession(sessionId))
    showMessage(sessionId, { seq, takesFocus: true, words: /[^\n…]{1,200}/.exec(text)?.[0] }, { messageId });
  return findSession(sessionId) !== undefined;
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
