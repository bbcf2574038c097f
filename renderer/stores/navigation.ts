import type { Quote } from '../../shared/quote.ts';
import type { CardName } from '../../shared/session/reminder-message.ts';
import { call } from '../api.ts';
import { useReminders } from './reminders.ts';
import {
  findInbox,
  findSession,
  lineageOf,
  type Page,
  type Revealing,
  type SessionShelf,
  showKeptSessions,
  useSessions,
} from './sessions.ts';

/** Opens a session. A list that is opened at a message shows its history. */
export function selectSession(id: string | null, at: Revealing | number | null = null): void {
  const { expandedIds } = useSessions.getState();
  const session = findSession(id);
  showKeptSessions();
  const parents = lineageOf(session)
    .slice(1)
    .map((parent) => parent.id);
  useSessions.setState({
    selectedId: id,
    page: null,
    chosenIds: new Set(),
    listShown: false,
    openRow: null,
    showsHistory: at !== null,
    revealing: typeof at === 'number' ? { seq: at } : at,
    ...(parents.length > 0 && { expandedIds: new Set([...expandedIds, ...parents]) }),
  });
}

/** Opens its row: where the user is if it shows there, and otherwise in its own list or session. */
export function showReminder(id: string, showsHere = false): void {
  const reminder = useReminders.getState().byId.get(id);
  if (reminder && !showsHere) selectSession(reminder.sessionId);
  useSessions.setState({ openRow: id });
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
  const reminder = useReminders.getState().byId.get(card?.id ?? '');
  if (reminder?.action === 'notify' && findSession(reminder.sessionId)?.layout === 'list') showReminder(reminder.id);
  else if (seq === null) selectSession(sessionId);
  else showMessage(sessionId, { seq }, { card });
}

/** Says whether the quote's session is still there. */
export function showQuoted({ sessionId, seq, messageId, text }: Quote): boolean {
  if (findSession(sessionId))
    showMessage(sessionId, { seq, takesFocus: true, words: /[^\n…]{1,200}/.exec(text)?.[0] }, { messageId });
  return findSession(sessionId) !== undefined;
}

export function showPage(page: Page, shelf: SessionShelf = 'open'): void {
  const inbox = page === 'inbox' && findInbox();
  useSessions.setState({
    ...(inbox ? { page: null, selectedId: inbox.id } : { page, selectedId: null }),
    ...(page !== 'search' && { query: '' }),
    shelf,
    chosenIds: new Set(),
    revealing: null,
    openRow: null,
    showsHistory: false,
    listShown: false,
  });
}

/** Where the user was before typing a search. */
let beforeSearch: string | null = null;

/** Shows the results of `query`. With none, it goes back. */
export function showSearch(query: string): void {
  const { page, selectedId, shelf, listShown } = useSessions.getState();
  if (page !== 'search') beforeSearch = selectedId;
  if (query)
    useSessions.setState({
      query,
      page: 'search',
      selectedId: null,
      openRow: null,
      chosenIds: new Set(),
      shelf: page ? shelf : 'open',
    });
  else if (page === 'search' && findSession(beforeSearch))
    useSessions.setState({ query, page: null, selectedId: beforeSearch, listShown });
  else useSessions.setState({ query });
}
