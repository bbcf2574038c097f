import { titleOf } from '../../i18n.ts';
import './agenda.css';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { selectSession } from '../../stores/navigation.ts';
import { useSessions } from '../../stores/sessions.ts';

export function SessionLink({
  sessionId,
  messageSeq = null,
}: {
  sessionId: string;
  messageSeq?: number | null;
}): ReactNode {
  const session = useSessions((state) => state.byId.get(sessionId));
  return (
    session && (
      <button type="button" className="row small session-link" onClick={() => selectSession(sessionId, messageSeq)}>
        <MessagesSquare />
        <span className="one-line">{titleOf(session)}</span>
      </button>
    )
  );
}
