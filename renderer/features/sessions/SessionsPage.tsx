import { useDays, useWorked } from './use-days.ts';
import './sessions.css';
import { Archive, Ellipsis, MessagesSquare, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { fitsFilter } from '../../../shared/session/filter.ts';
import { locale } from '../../i18n.ts';
import { showPage } from '../../stores/navigation.ts';
import { useReminders } from '../../stores/reminders.ts';
import { targetSessions, useSessions } from '../../stores/sessions.ts';
import { changeSettings, useSettings, useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Page } from '../../ui/Page.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { importActions } from '../import/ImportBar.tsx';
import { useToday } from '../reminders/open-rows.ts';
import { sessionActions } from './actions.ts';
import { Choice, FilterBar } from './FilterBar.tsx';
import { goToPage } from './go-to-page.ts';
import { listRows, shelve } from './list-rows.ts';
import { SessionList } from './SessionList.tsx';

function ChosenBar(): ReactNode {
  const { chosenIds } = useSessions();
  if (chosenIds.size === 0) return null;
  const { archive = [], others = [] } = Object.groupBy(sessionActions(targetSessions()), ({ id }) =>
    id === 'archive' ? id : 'others',
  );
  return (
    <div className="row wrap selection-bar">
      <output className="grow">{t('sessions.chosenCount', { count: chosenIds.size })}</output>
      {archive.map(({ id, label, run }) => (
        <Button key={id} look="primary" onPress={run}>
          {label}
        </Button>
      ))}
      <ActionMenu actions={others}>
        <Button>{t('form.more')}</Button>
      </ActionMenu>
      <IconButton
        icon={X}
        label={t('reminders.clearChoice')}
        onPress={() => useSessions.setState({ chosenIds: new Set() })}
      />
    </div>
  );
}

/** All sessions, the snoozed ones, or the archive. */
export function SessionsPage(): ReactNode {
  const { byId, shelf, complete, expandedIds, collapsedProjects, filter, typedDays } = useSessions();
  const read = useDays(typedDays);
  const worked = useWorked({ ...read.stretch, perSession: true }, read.days !== undefined);
  const work = read.days && worked?.work;
  const zone = useZone();
  const today = useToday();
  const snoozedIds = useReminders((state) => state.snoozedIds);
  const grouping = useSettings((state) => state.settings.grouping);
  const shelves = useMemo(() => shelve(byId, snoozedIds), [byId, snoozedIds]);
  const fitting = useMemo(() => {
    const workedOn = work && new Set(work.map(({ sessionId }) => sessionId));
    return (
      shelves[shelf]?.filter((session) => fitsFilter(session, filter) && (workedOn?.has(session.id) ?? true)) ?? []
    );
  }, [shelves, shelf, filter, work]);
  const rows = useMemo(
    () => listRows(fitting, { grouping, expandedIds, collapsedProjects, today, zone }),
    [fitting, grouping, expandedIds, collapsedProjects, today, zone],
  );
  const isArchive = shelf === 'archived';
  const title = t(isArchive ? 'sessions.archive' : 'sessions.all');
  const tools = !isArchive && (
    <>
      <Button look="quiet" onPress={() => goToPage('tidy')}>
        {t('tidy.heading')}
      </Button>
      <ActionMenu actions={importActions}>
        <IconButton icon={Ellipsis} label={t('import.action')} />
      </ActionMenu>
    </>
  );
  return (
    <Page
      icon={isArchive ? Archive : MessagesSquare}
      title={title}
      aside={complete && fitting.length.toLocaleString(locale)}
      tools={tools}
    >
      <FilterBar days={read}>
        {!isArchive && (shelves.snoozed || shelf === 'snoozed') && (
          <Switch
            label={t('sessions.views')}
            value={shelf}
            options={(['open', 'snoozed'] as const).map((name) => [name, t(`sessions.shelves.${name}`)])}
            onChange={(chosen) => showPage('sessions', chosen)}
          />
        )}
        <Choice
          label={t('sessions.grouping')}
          value={grouping === 'project' ? grouping : ''}
          options={[
            ['', t('sessions.groupBy.recency')],
            ['project', t('sessions.groupBy.project')],
          ]}
          onChange={(chosen) => orReport(changeSettings({ grouping: chosen ? 'project' : 'recency' }))}
        />
      </FilterBar>
      {rows.length > 0 ? (
        <SessionList key={shelf} rows={rows} label={title} />
      ) : (
        <p className="muted page-column sessions-hint">
          {work && !worked?.complete
            ? t('search.indexing')
            : complete && t(shelves[shelf] ? 'filters.none' : `sessions.none.${shelf}`)}
        </p>
      )}
      <ChosenBar />
    </Page>
  );
}
