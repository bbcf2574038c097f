import { changeSettings } from '../../stores/settings.ts';
import './sessions.css';
import {
  AlarmClock,
  Archive,
  BookCheck,
  CalendarDays,
  Ellipsis,
  type LucideIcon,
  MessagesSquare,
  Settings,
  SquarePen,
  Star,
} from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { fitsFilter } from '../../../shared/session/filter.ts';
import { locale } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { showShelf } from '../../stores/navigation.ts';
import { isDue, useOpenRows } from '../../stores/open-rows.ts';
import { useReminders } from '../../stores/reminders.ts';
import { type Page, type SessionShelf, useSessions } from '../../stores/sessions.ts';
import { useSettings, useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { useWork } from '../../stores/work.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { useNow } from '../../ui/Time.tsx';
import { dateIn } from '../../ui/time-words.ts';
import { ImportBar } from '../import/ImportBar.tsx';
import { PhoneNote } from '../phone/PhoneNote.tsx';
import { SearchField, SearchResults } from '../search/Search.tsx';
import { FilterBar } from './FilterBar.tsx';
import { goToPage } from './go-to-page.ts';
import { listRows, shelve } from './list-rows.ts';
import { newSession } from './new-session.ts';
import { SessionList } from './SessionList.tsx';

const SHELF_ICONS: Record<SessionShelf, LucideIcon> = { open: MessagesSquare, snoozed: AlarmClock, archived: Archive };

function NavButton(props: {
  icon: LucideIcon;
  label: string;
  current: boolean;
  onClick(): void;
  children?: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="nav-item" aria-pressed={props.current} onClick={props.onClick}>
      <props.icon />
      <span className="grow">{props.label}</span>
      {props.children}
    </button>
  );
}

/** Apart from the sidebar, so that a reminder's change does not draw the whole list again. */
function DueBadge(): ReactNode {
  const approvals = useWork(({ bySession }) => [...bySession.values()].filter(({ approval }) => approval).length);
  const count = useOpenRows(isDue).length + approvals;
  return count > 0 && <span className="badge">{count.toLocaleString(locale)}</span>;
}

function ListMenu(): ReactNode {
  const other = useSettings(({ settings }) => (settings.grouping === 'project' ? 'recency' : 'project'));
  const actions = [
    { label: t(`sessions.groupBy.${other}`), run: () => orReport(changeSettings({ grouping: other })) },
    { label: t('commands.tidy'), run: () => goToPage('tidy') },
    { label: t('commands.palette'), run: () => openDialog({ kind: 'palette' }) },
    { label: t('commands.shortcuts'), run: () => openDialog({ kind: 'shortcuts' }) },
  ];
  return (
    <ActionMenu actions={actions}>
      <IconButton icon={Ellipsis} label={t('sessions.listMenu')} />
    </ActionMenu>
  );
}

export function Sidebar(): ReactNode {
  const { byId, shelf, loaded, complete, page, query, expandedIds, collapsedProjects, filter } = useSessions();
  const zone = useZone();
  const today = useNow((now) => dateIn(now, zone));
  const snoozedIds = useReminders((state) => state.snoozedIds);
  const grouping = useSettings((state) => state.settings.grouping);
  const shelves = useMemo(() => shelve(byId, snoozedIds), [byId, snoozedIds]);
  const rows = useMemo(() => {
    const fitting = shelves[shelf]?.filter((session) => fitsFilter(session, filter));
    return listRows(fitting ?? [], { grouping, expandedIds, collapsedProjects, today, zone });
  }, [shelves, shelf, filter, grouping, expandedIds, collapsedProjects, today, zone]);
  const pageButton = (name: Page, icon: LucideIcon, label: string, badge?: ReactNode): ReactNode => (
    <NavButton icon={icon} label={label} current={page === name} onClick={() => goToPage(name)}>
      {badge}
    </NavButton>
  );

  let list = (
    <p className="muted grow sidebar-hint">
      {complete && t(shelves[shelf] ? 'filters.none' : `sessions.none.${shelf}`)}
    </p>
  );
  if (query.trim()) list = <SearchResults />;
  else if (loaded && rows.length > 0)
    list = <SessionList key={shelf} rows={rows} label={t(`sessions.shelves.${shelf}`)} />;
  return (
    <nav className="sidebar" aria-label={t('sessions.views')}>
      <div className="row sidebar-bar">
        <Logo size={20} />
        <span className="grow brand">Dogear</span>
        <ListMenu />
        <IconButton icon={SquarePen} label={t('sessions.new')} onPress={newSession} />
      </div>
      <SearchField />
      <div className="nav-group">
        {pageButton('today', Star, t('today.heading'), <DueBadge />)}
        {pageButton('upcoming', CalendarDays, t('agenda.heading'))}
        {pageButton('logbook', BookCheck, t('logbook.heading'))}
        {(['open', 'snoozed', 'archived'] as const).map(
          (name) =>
            (name !== 'snoozed' || shelves.snoozed || shelf === name) && (
              <NavButton
                key={name}
                icon={SHELF_ICONS[name]}
                label={t(`sessions.shelves.${name}`)}
                current={shelf === name && page === null}
                onClick={() => showShelf(name)}
              >
                <span className="muted small">{complete && shelves[name]?.length.toLocaleString(locale)}</span>
              </NavButton>
            ),
        )}
      </div>
      <FilterBar />
      {list}
      <PhoneNote />
      <div className="row sidebar-foot">
        <ImportBar />
        <IconButton icon={Settings} label={t('settings.heading')} onPress={() => goToPage('settings')} />
      </div>
    </nav>
  );
}
