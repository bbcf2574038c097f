import './sessions.css';
import { t } from 'i18next';
import { Archive, FileInput, type LucideIcon, MessagesSquare, SquarePen } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { byRecency } from '../../../shared/session/summary.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { type SessionShelf, useSessions } from '../../stores/sessions.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { importLogs, useImporting } from '../import/actions.ts';
import { SessionList } from './SessionList.tsx';

interface ShelfProps {
  shelf: SessionShelf;
  icon: LucideIcon;
  label: string;
  count: number;
}

function ShelfButton({ shelf, icon: Icon, label, count }: ShelfProps): ReactNode {
  const current = useSessions((state) => state.shelf === shelf);
  return (
    <button type="button" className="nav-item" aria-pressed={current} onClick={() => useSessions.setState({ shelf })}>
      <Icon />
      <span className="grow">{label}</span>
      {count > 0 && <span className="muted small">{count.toLocaleString()}</span>}
    </button>
  );
}

export function Sidebar(): ReactNode {
  const { byId, shelf, loaded } = useSessions();
  const importing = useImporting();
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
      <div className="sidebar-foot">
        <Button look="quiet" icon={FileInput} isDisabled={importing} onPress={() => importLogs(false)}>
          {t(importing ? 'import.working' : 'import.action')}
        </Button>
      </div>
    </nav>
  );
}
