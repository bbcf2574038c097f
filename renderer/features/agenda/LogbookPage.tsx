import { BookCheck } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { bareReminder } from '../../../shared/schedule/reminder.ts';
import { type LogbookEntry, occurrenceRow } from '../../../shared/schedule/view.ts';
import { useCall } from '../../queries.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { timed, useReminders } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { Page } from '../../ui/Page.tsx';
import { hint } from '../reminder-list/list-items.tsx';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { DaysField } from '../sessions/DaysField.tsx';
import { useDays, useWorked } from '../sessions/use-days.ts';
import { withDayHeadings } from './day-headings.tsx';
import { workedRows } from './worked-rows.tsx';
import './agenda.css';

const PAGE = 300;
/** A session is listed for each quarter of an hour in which it was worked on. */
const QUARTERS_TO_A_ROW = 5;

function rowOf({
  reminderId: id,
  occurrenceId,
  title,
  sessionId,
  doneAt,
}: LogbookEntry): ListedReminder & { time: number } {
  const view = useReminders.getState().views.get(id);
  // Of one that was deleted, or that an archive stopped, the window knows no more than the entry says.
  const known = view ?? {
    reminder: bareReminder({ id, title, sessionId, status: 'ended' }),
    state: 'done',
    at: null,
    allDay: false,
    order: '',
    acts: [],
  };
  const readOnly = !view || findSession(sessionId)?.archived;
  return timed({ ...occurrenceRow(known, occurrenceId, 'done', doneAt), allDay: false, isOccurrence: true, readOnly });
}

export function LogbookPage(): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const views = useReminders((state) => state.views);
  const zone = useZone();
  const byId = useSessions((state) => state.byId);
  const [typed, setTyped] = useState('');
  const read = useDays(typed);
  const entries = useCall('agenda.logbook', { ...read.stretch, limit }, { keepsLast: true });
  const worked = useWorked({ ...read.stretch, limit: limit * QUARTERS_TO_A_ROW });
  const work = worked?.work;
  // Where one of the two lists was cut off, the days before that would seem to have nothing of its kind.
  const knownSince = Math.max(
    Date.parse(entries?.[limit - 1]?.doneAt ?? '') || -Infinity,
    work?.[limit * QUARTERS_TO_A_ROW - 1]?.at ?? -Infinity,
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows show their reminders and sessions as they now are
  const items = useMemo(() => {
    const rows = [...(entries ?? []).map(rowOf), ...workedRows(work ?? [], zone)].filter(
      ({ time }) => time >= knownSince,
    );
    if (rows.length > 0 || !worked?.complete)
      return withDayHeadings(
        rows.sort((left, right) => right.time - left.time),
        zone,
      );
    return [
      read.days
        ? hint(t('logbook.noneThen'), t('logbook.noneThenHint'))
        : hint(t('logbook.none'), t('logbook.noneHint')),
    ];
  }, [entries, worked, zone, views, byId]);
  return (
    <Page icon={BookCheck} title={t('logbook.heading')}>
      <div className="row page-column filter-bar">
        <DaysField typed={typed} read={read} onChange={setTyped} />
      </div>
      {entries && (
        <ReminderList
          startsIn="rows"
          label={t('logbook.heading')}
          items={items}
          hasDay={() => true}
          onEndReached={() => knownSince > -Infinity && setLimit(limit * 2)}
        />
      )}
    </Page>
  );
}
