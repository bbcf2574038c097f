import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { bareReminder } from '../../../shared/schedule/reminder.ts';
import { type LogbookEntry, occurrenceRow } from '../../../shared/schedule/view.ts';
import { call } from '../../api.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { timed, useReminders } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Page } from '../../ui/Page.tsx';
import { ReminderList } from '../reminders/ReminderList.tsx';
import { AddButton, addOn } from './AddButton.tsx';
import { withDayHeadings } from './day-headings.tsx';
import { EmptyList } from './EmptyList.tsx';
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
  const [entries, setEntries] = useState<LogbookEntry[]>();
  const [limit, setLimit] = useState(PAGE);
  const [views, zone] = [useReminders((state) => state.views), useZone()];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of reminders is the reason to ask again
  useEffect(() => {
    // A long answer can be overtaken by a later, shorter one.
    let isLatest = true;
    orReport(call('agenda.logbook', { limit }).then((answer) => isLatest && setEntries(answer)));
    return () => {
      isLatest = false;
    };
  }, [limit, views]);
  const items = useMemo(() => withDayHeadings((entries ?? []).map(rowOf), zone), [entries, zone]);
  return (
    <Page title={t('logbook.heading')} tools={<AddButton />}>
      <div className="list-page">
        {entries?.length === 0 && <EmptyList title={t('logbook.none')} hint={t('logbook.noneHint')} onAdd={addOn} />}
        {items.length > 0 && (
          <ReminderList
            autoFocus
            label={t('logbook.heading')}
            items={items}
            hasDay={() => true}
            onAdd={addOn}
            onEndReached={() => entries?.length === limit && setLimit(limit * 2)}
          />
        )}
      </div>
    </Page>
  );
}
