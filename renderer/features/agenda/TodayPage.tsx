import { Star } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { byPlace } from '../../../shared/schedule/reminder.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useSettings, useZone } from '../../stores/settings.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { markWhenShown } from '../../ui/once-drawn.ts';
import { Page } from '../../ui/Page.tsx';
import { dateInWords, endOfDay, startOfDate } from '../../ui/time-words.ts';
import { CopyPrompt } from '../activity/CopyPrompt.tsx';
import { ADD_LINE, heading, hint, section } from '../reminder-list/list-items.tsx';
import type { Ordering } from '../reminder-list/ordering.ts';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { useToday, useTodayRows } from '../reminders/open-rows.ts';
import { LateMarkdown } from '../transcript/LateMarkdown.tsx';
import { AddLine } from '../typing/AddLine.tsx';
import { groupOf } from './today-groups.ts';
import { useNeedsYou, useRetries } from './use-needs-you.tsx';
import './agenda.css';

function resultOf({ isResult, state, delivery, reminder }: ListedReminder): ReactNode {
  if (state !== 'due' || !delivery || !(isResult || (reminder.wakesAgent && delivery.problem))) return null;
  return (
    <div className="run-result reply">
      {isResult && <LateMarkdown text={delivery.text} />}
      <CopyPrompt reminder={reminder} delivery={delivery} />
    </div>
  );
}

function inTodaysOrder({ reminder: left }: ListedReminder, { reminder: right }: ListedReminder): number {
  return byPlace(
    { id: left.id, place: left.placeInToday ?? left.place },
    { id: right.id, place: right.placeInToday ?? right.place },
  );
}

export function TodayPage(): ReactNode {
  const zone = useZone();
  const today = useToday();
  const start = startOfDate(today, zone);
  const end = endOfDay(start, zone);
  const rows = useTodayRows();
  const needs = useNeedsYou();
  const retries = useRetries();
  useEffect(() => markWhenShown('today'), []);
  const complete = useSessions((state) => state.complete);
  const notShown = useSettings(({ status }) => Boolean(status.notification?.failure));

  const items = useMemo(() => {
    const {
      overdue = [],
      noHour = [],
      timed = [],
      results = [],
      warnings = [],
    } = Object.groupBy(rows, (row) => groupOf(row, start, end));
    const catchUp = (
      <Button look="link" isDisabled={!complete} onPress={() => openDialog({ kind: 'catch-up' })}>
        {t('catchUp.action')}
      </Button>
    );
    const line = <AddLine day={today} showsHere={({ nextAt, dueAt }) => Date.parse(dueAt ?? nextAt ?? '') < end} />;
    const isEmpty = rows.length + needs.length + retries.length === 0;
    return [
      ...section(heading('needs', t('needs.heading')), needs),
      ...section(heading('overdue', t('today.overdue'), catchUp), overdue),
      ...section(heading('results', t('today.results')), results),
      ...(isEmpty ? [] : [heading('noHour', t('today.noHour'))]),
      ...noHour.sort(inTodaysOrder),
      { key: ADD_LINE, content: line },
      ...section(heading('timed', t('today.timed')), timed),
      ...section(heading('retries', t('today.retries')), retries),
      ...section(heading('warnings', t('today.warnings')), warnings),
      ...(isEmpty ? [hint(t('today.none'), t('today.noneHint'))] : []),
    ];
  }, [rows, needs, retries, today, start, end, complete]);
  const ordering: Ordering = {
    among: 'today',
    groupOf: (row) => (groupOf(row, start, end) === 'noHour' ? 'noHour' : undefined),
    actToJoin: () => ({ type: 'postpone', when: 'today', dropsHour: true }),
  };
  return (
    <Page
      icon={Star}
      title={t('today.heading')}
      aside={dateInWords(today, { weekday: 'long', day: 'numeric', month: 'long' })}
    >
      {notShown && <Alert error>{t('today.notShown')}</Alert>}
      <ReminderList
        startsIn="rows"
        label={t('today.heading')}
        items={items}
        ordering={ordering}
        hasDay={({ at }) => at !== null && Date.parse(at) >= start && Date.parse(at) < end}
        below={resultOf}
      />
    </Page>
  );
}
