import { useAgentSchedules } from './use-agent-schedules.tsx';
import './agenda.css';
import { CalendarDays, Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { create } from 'zustand';
import { t } from '../../../shared/locales/window/index.ts';
import { comingRow } from '../../../shared/schedule/view.ts';
import { earliestFirst, type TimedView, timed } from '../../stores/reminders.ts';
import { useZone } from '../../stores/settings.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Page } from '../../ui/Page.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { dateInWords, startOfDate } from '../../ui/time-words.ts';
import { ReviewButton } from '../import/ReviewDialog.tsx';
import { ADD_LINE, heading, hint, keyOf, section } from '../reminder-list/list-items.tsx';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { useOpenRows } from '../reminders/open-rows.ts';
import { AddLine } from '../typing/AddLine.tsx';
import { startTyping } from '../typing/start-typing.ts';
import { withDayHeadings } from './day-headings.tsx';
import { MonthCalendar } from './MonthCalendar.tsx';

const LAYOUTS = ['list', 'month'] as const;

const useLayout = create<(typeof LAYOUTS)[number]>(() => 'list');

function isAhead({ state, next, reminder }: TimedView): boolean {
  if (state === 'someday') return reminder.deadlineAt !== undefined;
  return state === 'due' ? next !== undefined : state !== 'done' && state !== 'ended' && state !== 'running';
}

/** A repeat that is due stands at its next time, and a to-do on the day of its deadline. */
function asComing(row: TimedView, zone: string): TimedView {
  if (row.next) return timed(comingRow(row));
  const { deadline, deadlineAt } = row.reminder;
  return row.state === 'someday' && deadline
    ? { ...row, order: `${deadlineAt}${row.order}`, time: startOfDate(deadline, zone) }
    : row;
}

function Days(): ReactNode {
  const rows = useOpenRows(isAhead);
  const zone = useZone();
  const tasks = useAgentSchedules();
  /** The day under which the line for adding stands. With none, it is at the top. */
  const [day, setDay] = useState<string>();
  const items = useMemo(() => {
    const addButtonFor = (date: string): ReactNode => (
      <IconButton
        icon={Plus}
        label={t('agenda.addOn', { day: dateInWords(date, { day: 'numeric', month: 'long' }) })}
        onPress={() => {
          setDay(date);
          startTyping();
        }}
      />
    );
    const {
      paused = [],
      waiting = [],
      coming = [],
    } = Object.groupBy(rows, ({ state }) => (state === 'paused' || state === 'waiting' ? state : 'coming'));
    const days = withDayHeadings(coming.map((row) => asComing(row, zone)).sort(earliestFirst), zone, addButtonFor);
    const at = day === undefined ? 0 : days.findIndex((item) => keyOf(item) === day) + 1;
    const line = (
      <AddLine
        day={at > 0 ? day : undefined}
        placeholder={at > 0 ? undefined : t('form.addExample')}
        showsHere={() => false}
        onLeave={() => setDay(undefined)}
      />
    );
    return [
      ...(at === 0 ? [{ key: ADD_LINE, content: line }] : []),
      ...section(heading('waiting', t('waits.heading')), waiting),
      ...section(heading('tasks', t('needs.schedules')), tasks),
      ...(at === 0 ? days : days.toSpliced(at, 0, { key: ADD_LINE, content: line })),
      ...section(heading('paused', t('agenda.off')), paused),
      ...(rows.length + tasks.length === 0 ? [hint(t('agenda.none'), t('agenda.noneHint'))] : []),
    ];
  }, [rows, tasks, zone, day]);
  return <ReminderList startsIn="rows" label={t('agenda.heading')} items={items} hasDay={({ at }) => at !== null} />;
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
    </>
  );
  return (
    <Page icon={CalendarDays} title={t('agenda.heading')} tools={tools} isWide={layout === 'month'}>
      {layout === 'month' ? <MonthCalendar /> : <Days />}
    </Page>
  );
}
