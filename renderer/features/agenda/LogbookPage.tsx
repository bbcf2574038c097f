import { BookCheck } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { bareReminder } from '../../../shared/schedule/reminder.ts';
import { type LogbookEntry, occurrenceRow } from '../../../shared/schedule/view.ts';
import { useCall } from '../../queries.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { timed, useReminders } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { Page } from '../../ui/Page.tsx';
import { hint } from '../reminder-list/list-items.tsx';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { withDayHeadings } from './day-headings.tsx';
import './agenda.css';

const PAGE = 300;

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
  const entries = useCall('agenda.logbook', { limit }, { keepsLast: true });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows show their reminders as they now are
  const items = useMemo(
    () =>
      entries?.length === 0
        ? [hint(t('logbook.none'), t('logbook.noneHint'))]
        : withDayHeadings((entries ?? []).map(rowOf), zone),
    [entries, zone, views],
  );
  return (
    <Page icon={BookCheck} title={t('logbook.heading')}>
      {entries && (
        <ReminderList
          startsIn="rows"
          label={t('logbook.heading')}
          items={items}
          hasDay={() => true}
          onEndReached={() => entries.length === limit && setLimit(limit * 2)}
        />
      )}
    </Page>
  );
}
