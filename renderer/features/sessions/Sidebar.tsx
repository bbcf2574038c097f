import './sessions.css';
import { t } from 'i18next';
import { Archive, Bell, CalendarDays, type LucideIcon, MessagesSquare, Settings, SquarePen } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { byRecency } from '../../../shared/session/summary.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useDue } from '../../stores/due.ts';
import { type SessionShelf, showPage, useSessions } from '../../stores/sessions.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { ImportBar } from '../import/ImportBar.tsx';
import { SessionList } from './SessionList.tsx';

interface NavProps {
  icon: LucideIcon;
  label: string;
}

function NavButton(props: NavProps & { current: boolean; onClick(): void; children?: ReactNode }): ReactNode {
  return (
    <button type="button" className="nav-item" aria-pressed={props.current} onClick={props.onClick}>
      <props.icon />
      <span className="grow">{props.label}</span>
      {props.children}
    </button>
  );
}

function ShelfButton({ shelf, count, ...rest }: NavProps & { shelf: SessionShelf; count: number }): ReactNode {
  const current = useSessions((state) => state.shelf === shelf && state.page === null);
  return (
    <NavButton {...rest} current={current} onClick={() => useSessions.setState({ shelf, page: null })}>
      {count > 0 && <span className="muted small">{count.toLocaleString()}</span>}
    </NavButton>
  );
}

export function Sidebar(): ReactNode {
  const { byId, shelf, loaded, page } = useSessions();
  const dueCount = useDue((state) => state.items.length);
  const { open = [], archived = [] } = useMemo(
    () => Object.groupBy([...byId.values()].sort(byRecency), (session) => (session.archived ? 'archived' : 'open')),
    [byId],
  );
  const sessions = shelf === 'open' ? open : archived;
  return (
    <nav className="sidebar" aria-label={t('sessions.views')}>
      <div className="row sidebar-bar">
        <Logo size={20} />
        <span className="grow brand">Dogear</span>
        <IconButton icon={SquarePen} label={t('sessions.new')} onPress={() => openDialog({ kind: 'session-title' })} />
      </div>
      <div className="nav-group">
        <NavButton icon={Bell} label={t('due.heading')} current={page === 'due'} onClick={() => showPage('due')}>
          {dueCount > 0 && <span className="badge">{dueCount.toLocaleString()}</span>}
        </NavButton>
        <NavButton
          icon={CalendarDays}
          label={t('agenda.heading')}
          current={page === 'agenda'}
          onClick={() => showPage('agenda')}
        />
      </div>
      <div className="nav-group">
        <ShelfButton shelf="open" icon={MessagesSquare} label={t('sessions.heading')} count={open.length} />
        <ShelfButton shelf="archived" icon={Archive} label={t('sessions.archived')} count={archived.length} />
      </div>
      {sessions.length > 0 ? (
        <SessionList
          key={shelf}
          sessions={sessions}
          label={t(shelf === 'open' ? 'sessions.heading' : 'sessions.archived')}
        />
      ) : (
        <p className="muted grow sidebar-hint">
          {loaded && t(shelf === 'open' ? 'sessions.none' : 'sessions.noneArchived')}
        </p>
      )}
      <div className="row sidebar-foot">
        <ImportBar />
        <IconButton icon={Settings} label={t('settings.heading')} onPress={() => showPage('settings')} />
      </div>
    </nav>
  );
}
