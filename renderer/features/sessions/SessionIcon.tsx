import { Hand, List, LoaderCircle, MessageSquare, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { useWorkIn } from '../../stores/work.ts';

/** What a session is doing, or else what kind it is. */
export function SessionIcon({ session }: { session: SessionSummary }): ReactNode {
  const work = useWorkIn(session.id);
  const named = (label: string) => ({ role: 'img', 'aria-hidden': false, 'aria-label': label });
  if (work?.approval) return <Hand className="is-waiting" {...named(t('work.approval'))} />;
  if (work?.running) return <LoaderCircle className="spinning" {...named(t('work.running'))} />;
  if (session.runningInSource && session.source)
    return (
      <LoaderCircle
        className="spinning"
        {...named(t('sources.running', { name: SOURCE_NAMES[session.source.kind] }))}
      />
    );
  if (session.layout === 'list') return <List />;
  return session.pinnedAt !== null && !session.archived ? <Pin {...named(t('sessions.pinned'))} /> : <MessageSquare />;
}
