import { selectSession, showPage } from '../../stores/navigation.ts';
import { findSession, type Page, useSessions } from '../../stores/sessions.ts';
import { startTyping } from './start-typing.ts';

const PAGES_WITH_A_LINE: (Page | null)[] = ['inbox', 'today', 'upcoming', 'anytime'];

/** Takes the keys to the line of that session or of the view on screen, or else to the Inbox's. */
export function newReminder(sessionId: string | null = useSessions.getState().selectedId, text?: string): void {
  const { page, selectedId } = useSessions.getState();
  const session = findSession(sessionId);
  if (session && !session.archived) {
    if (session.id !== selectedId || session.layout === 'list') selectSession(session.id);
  } else if (!PAGES_WITH_A_LINE.includes(page)) showPage('inbox');
  startTyping(text);
}
