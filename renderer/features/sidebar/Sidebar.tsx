import { isProposed } from '../../../shared/schedule/reminder.ts';
import { useCall } from '../../queries.ts';
import './sidebar.css';
import { Archive, BookCheck, CalendarDays, Inbox, Layers, type LucideIcon, Plus, Settings, Star } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { type TimedView, useReminders } from '../../stores/reminders.ts';
import { findInbox, type Page, useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { markWhenShown } from '../../ui/once-drawn.ts';
import { ImportProgress, importActions } from '../import/ImportBar.tsx';
import { PhoneNote } from '../phone/PhoneNote.tsx';
import { allows, mayPostpone, moveToSession, moveToToday, postpone, remindersOf } from '../reminders/actions.ts';
import { useRowDrop } from '../reminders/dragging.ts';
import { useOpenRows, useTodayRows } from '../reminders/open-rows.ts';
import { SearchField } from '../search/SearchField.tsx';
import { goToPage } from '../sessions/go-to-page.ts';
import { newSession } from '../sessions/new-session.ts';
import { newReminder } from '../typing/new-reminder.ts';
import { SidebarEntry } from './SidebarEntry.tsx';
import { SidebarLists } from './SidebarLists.tsx';
import { SidebarSessions } from './SidebarSessions.tsx';

function PageEntry({
  page,
  icon: Icon,
  ...rest
}: {
  page: Page;
  icon: LucideIcon;
  label: string;
  aside?: ReactNode;
}): ReactNode {
  const isCurrent = useSessions((state) => state.page === page);
  return <SidebarEntry {...rest} icon={<Icon />} isCurrent={isCurrent} onOpen={() => goToPage(page)} />;
}

function InboxEntry(): ReactNode {
  const byId = useSessions((state) => state.byId);
  const inbox = useMemo(() => findInbox(byId), [byId]);
  const isCurrent = useSessions(({ page, selectedId }) => page === 'inbox' || selectedId === inbox?.id);
  const count = useReminders(({ openIn }) => openIn.get(inbox?.id ?? ''));
  const complete = useSessions((state) => state.complete);
  const drop = useRowDrop(
    (row) => allows(row, 'move') && row.reminder.sessionId !== inbox?.id,
    (rows) => orReport(call('session.inbox', {}).then((session) => moveToSession(remindersOf(rows, 'move'), session))),
  );
  return (
    <SidebarEntry
      {...drop}
      icon={<Inbox />}
      label={inbox ? titleOf(inbox) : t('lists.inbox')}
      aside={complete && count}
      isCurrent={isCurrent}
      onOpen={() => goToPage('inbox')}
    />
  );
}

function isProposal({ reminder }: TimedView): boolean {
  return isProposed(reminder);
}

function TodayEntry(): ReactNode {
  const needs = useCall('needs.list', {}, { isQuiet: true }) ?? [];
  const count = useTodayRows().length + needs.length + useOpenRows(isProposal).length;
  const drop = useRowDrop(mayPostpone, (rows) => orReport(moveToToday(rows)));
  return <PageEntry {...drop} page="today" icon={Star} label={t('today.heading')} aside={count} />;
}

function AnytimeEntry(): ReactNode {
  const drop = useRowDrop(
    (row) => mayPostpone(row) && row.reminder.rule.kind === 'once',
    (rows) => orReport(postpone(rows, 'someday')),
  );
  return <PageEntry {...drop} page="anytime" icon={Layers} label={t('anytime.heading')} />;
}

function ArchiveEntry(): ReactNode {
  const isCurrent = useSessions(({ page, shelf }) => page === 'sessions' && shelf === 'archived');
  return (
    <SidebarEntry
      icon={<Archive />}
      label={t('sessions.archive')}
      isCurrent={isCurrent}
      onOpen={() => goToPage('sessions', 'archived')}
    />
  );
}

function moveAmongEntries(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const entries = [...event.currentTarget.querySelectorAll<HTMLElement>('.nav-item')];
  const at = entries.indexOf(event.target as HTMLElement);
  if (!step || at < 0 || event.altKey) return;
  event.preventDefault();
  entries[at + step]?.focus();
}

export function Sidebar(): ReactNode {
  const loaded = useSessions((state) => state.loaded);
  useEffect(() => {
    if (loaded) markWhenShown('usable');
  }, [loaded]);
  const newActions = () => [
    { label: t('lists.newReminder'), run: () => newReminder() },
    { label: t('commands.newList'), run: () => openDialog({ kind: 'session-title' }) },
    { label: t('commands.newSession'), run: newSession },
    ...importActions(),
  ];
  return (
    <nav className="sidebar" aria-label={t('sessions.views')} onKeyDown={moveAmongEntries}>
      <SearchField />
      <div className="sidebar-entries">
        <div className="nav-group">
          <InboxEntry />
          <TodayEntry />
          <PageEntry page="upcoming" icon={CalendarDays} label={t('agenda.heading')} />
          <AnytimeEntry />
          <PageEntry page="logbook" icon={BookCheck} label={t('logbook.heading')} />
          <ArchiveEntry />
        </div>
        <SidebarLists />
        <SidebarSessions />
      </div>
      <PhoneNote />
      <ImportProgress />
      <div className="row sidebar-foot">
        <ActionMenu actions={newActions}>
          <Button look="quiet" icon={Plus}>
            {t('common.new')}
          </Button>
        </ActionMenu>
        <IconButton icon={Settings} label={t('settings.heading')} onPress={() => goToPage('settings')} />
      </div>
    </nav>
  );
}
