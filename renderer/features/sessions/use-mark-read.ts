import { useEffect } from 'react';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';

/** A session stays unread while nobody is looking at the window, or what is new in it is out of view. */
export function useMarkRead(session: SessionSummary | undefined, isInView: boolean): void {
  // On each change of the session, since it can be read and unread again between two drawings.
  useEffect(() => {
    if (!session?.unread || !isInView) return;
    const markRead = (): void => orReport(call('session.markRead', { sessionId: session.id }));
    if (document.hasFocus()) markRead();
    window.addEventListener('focus', markRead);
    return () => window.removeEventListener('focus', markRead);
  }, [session, isInView]);
}
