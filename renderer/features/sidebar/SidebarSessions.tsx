import { Ellipsis } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { titleOf } from '../../i18n.ts';
import { projectLabel } from '../../stores/projects.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useWork } from '../../stores/work.ts';
import { showContextMenu } from '../../ui/ActionMenu.tsx';
import { sessionActions } from '../sessions/actions.ts';
import { goToPage, goToSession } from '../sessions/go-to-page.ts';
import { SessionIcon } from '../sessions/SessionIcon.tsx';
import { SidebarEntry } from './SidebarEntry.tsx';
import { sessionsInUse } from './sessions-in-use.ts';

export function SidebarSessions(): ReactNode {
  const { byId, selectedId, page, shelf, complete } = useSessions();
  const snoozedIds = useReminders((state) => state.snoozedIds);
  const work = useWork((state) => state.bySession);
  const shown = useMemo(
    () =>
      sessionsInUse(
        byId.values(),
        (id) => snoozedIds.has(id),
        (id) => work.has(id),
      ),
    [byId, snoozedIds, work],
  );
  const count = useMemo(
    () => byId.values().reduce((sum, { id, archived }) => sum + Number(!archived && !snoozedIds.has(id)), 0),
    [byId, snoozedIds],
  );
  return (
    <section className="nav-group" aria-label={t('sessions.heading')}>
      {shown.length > 0 && <h2 className="row section-heading nav-heading">{t('sessions.heading')}</h2>}
      {shown.map((session) => (
        <SidebarEntry
          key={session.id}
          icon={<SessionIcon session={session} />}
          label={titleOf(session)}
          aside={
            session.unread ? (
              <span className="unread-dot" role="img" aria-label={t('sessions.unread')} />
            ) : (
              session.project && projectLabel(session.project)
            )
          }
          isCurrent={session.id === selectedId}
          data-session={session.id}
          data-unread={session.unread || undefined}
          onOpen={() => goToSession(session.id)}
          onContextMenu={() => showContextMenu(sessionActions([session]))}
        />
      ))}
      {(byId.size > 0 || page === 'sessions') && (
        <SidebarEntry
          icon={<Ellipsis />}
          label={t('sessions.all')}
          aside={complete && count}
          isCurrent={(page === 'sessions' && shelf !== 'archived') || page === 'tidy'}
          onOpen={() => goToPage('sessions')}
        />
      )}
    </section>
  );
}
