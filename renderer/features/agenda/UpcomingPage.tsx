import { Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { create } from 'zustand';
import { t } from '../../../shared/locales/window/index.ts';
import { comingRow } from '../../../shared/schedule/view.ts';
import { useOpenRows } from '../../stores/open-rows.ts';
import { earliestFirst, type TimedView, timed } from '../../stores/reminders.ts';
import { useZone } from '../../stores/settings.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Page } from '../../ui/Page.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { dateInWords } from '../../ui/time-words.ts';
import { ReviewButton } from '../import/ReviewDialog.tsx';
import { heading, ReminderList, section } from '../reminders/ReminderList.tsx';
import { AddButton, addOn } from './AddButton.tsx';
import { withDayHeadings } from './day-headings.tsx';
import { EmptyList } from './EmptyList.tsx';
import { MonthCalendar } from './MonthCalendar.tsx';
import './agenda.css';

const LAYOUTS = ['list', 'month', 'someday'] as const;

const useLayout = create<(typeof LAYOUTS)[number]>(() => 'list');

function isAhead({ state, next }: TimedView): boolean {
  return state === 'due' ? next !== undefined : state !== 'done' && state !== 'ended' && state !== 'running';
}

function hasNoTime({ state }: TimedView): boolean {
  return state === 'someday';
}

function addButtonFor(date: string): ReactNode {
  const day = dateInWords(date, { day: 'numeric', month: 'long' });
  return <IconButton icon={Plus} label={t('agenda.addOn', { day })} onPress={() => addOn(date)} />;
}

function Days(): ReactNode {
  const [rows, zone] = [useOpenRows(isAhead), useZone()];
  const items = useMemo(() => {
    const {
      someday = [],
      paused = [],
      coming = [],
    } = Object.groupBy(rows, ({ state }) => (state === 'someday' || state === 'paused' ? state : 'coming'));
    return [
      ...withDayHeadings(
        coming.map((row) => (row.next ? timed(comingRow(row)) : row)).sort(earliestFirst),
        zone,
        addButtonFor,
      ),
      ...section(heading('someday', t('agenda.someday')), someday),
      ...section(heading('paused', t('agenda.off')), paused),
    ];
  }, [rows, zone]);
  if (items.length === 0) return <EmptyList title={t('agenda.none')} hint={t('agenda.noneHint')} onAdd={addOn} />;
  return (
    <ReminderList autoFocus label={t('agenda.heading')} items={items} hasDay={({ at }) => at !== null} onAdd={addOn} />
  );
}

function ToDos(): ReactNode {
  const rows = useOpenRows(hasNoTime);
  if (rows.length === 0) return <EmptyList title={t('agenda.noToDos')} hint={t('agenda.noToDosHint')} onAdd={addOn} />;
  return <ReminderList autoFocus label={t('agenda.someday')} items={rows} onAdd={addOn} />;
}

export function UpcomingPage(): ReactNode {
  const layout = useLayout();
  const tools = (
    <>
      <ReviewButton />
      <Switch
        label={t('agenda.layout')}
        value={layout}
        options={LAYOUTS.map((name) => [name, t(`agenda.${name}`)])}
        onChange={(chosen) => useLayout.setState(chosen, true)}
      />
      <AddButton />
    </>
  );
  return (
    <Page title={t('agenda.heading')} tools={tools}>
      {layout === 'month' ? (
        <MonthCalendar />
      ) : (
        <div className="list-page">{layout === 'list' ? <Days /> : <ToDos />}</div>
      )}
    </Page>
  );
}
