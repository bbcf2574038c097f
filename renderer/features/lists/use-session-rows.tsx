// A session's reminders as the items of a list: on a list's page, and above a conversation.
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { byPlace, type Reminder } from '../../../shared/schedule/reminder.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { isFinished, rowsIn, useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { offerRestore } from '../archive/actions.ts';
import { type Stopped, useStoppedReminders } from '../archive/use-stopped-reminders.ts';
import { heading, type ListItem, section } from '../reminder-list/list-items.tsx';
import { act } from '../reminders/actions.ts';

const NONE: ListedReminder[] = [];

export interface SessionRows {
  open: ListedReminder[];
  /** Latest first. Empty while they are folded away. */
  finished: ListedReminder[];
  doneCount: number;
  /** What archiving stopped, under headings that offer it back. */
  stopped: ListItem[];
  stoppedCount: number;
  /** Shows or hides the finished ones. Nothing if there are none. */
  fold: ReactNode;
}

function stoppedRows(reminders: Reminder[]): ListedReminder[] {
  return reminders
    .toSorted(byPlace)
    .map((reminder) => ({ reminder, state: 'paused', at: null, allDay: false, order: '', acts: [], readOnly: true }));
}

function stoppedItems(
  { id, archived }: Pick<SessionSummary, 'id' | 'archived'>,
  { latest, earlier }: Stopped,
): ListItem[] {
  const button = (run: () => void): ReactNode =>
    !archived && (
      <Button look="link" onPress={run}>
        {t('reminders.bringBack')}
      </Button>
    );
  const bringBackEarlier = (): void =>
    orReport(act(earlier, { type: 'bringBack' }, (what) => t('reminders.broughtBack', { what })));
  return [
    ...section(
      heading(
        'stopped',
        t('reminders.stoppedByArchive'),
        button(() => offerRestore([id])),
      ),
      stoppedRows(latest),
    ),
    ...section(heading('earlier', t('reminders.stoppedEarlier'), button(bringBackEarlier)), stoppedRows(earlier)),
  ];
}

/** With no session, there are no rows. */
export function useSessionRows(session: SessionSummary | undefined): SessionRows {
  const { id = '', archived = false } = session ?? {};
  const ordered = useReminders((state) => state.ordered);
  const stopped = useStoppedReminders(id);
  const [showsFinished, setShowsFinished] = useState(false);
  const openRow = useSessions((state) => state.openRow);
  // biome-ignore lint/correctness/useExhaustiveDependencies: any change of a row may be one of these
  const { open = NONE, finished = NONE } = useMemo(() => {
    // A session's snooze that is over is no reminder of its own.
    const rows = rowsIn(id).filter((row) => !(row.reminder.wakesSession && isFinished(row)));
    return Object.groupBy<'open' | 'finished', ListedReminder>(
      archived ? rows.map((row) => ({ ...row, readOnly: true })) : rows,
      (row) => (isFinished(row) ? 'finished' : 'open'),
    );
  }, [ordered, id, archived]);
  // One that was found by a search is shown although it is done.
  useEffect(() => {
    const view = useReminders.getState().views.get(openRow ?? '');
    if (view && isFinished(view)) setShowsFinished(true);
  }, [openRow]);
  return {
    open,
    finished: useMemo(
      () => (showsFinished ? finished.toSorted((left, right) => (left.order < right.order ? 1 : -1)) : NONE),
      [finished, showsFinished],
    ),
    doneCount: finished.filter(({ state }) => state === 'done').length,
    stopped: useMemo(() => stoppedItems({ id, archived }, stopped), [id, archived, stopped]),
    stoppedCount: stopped.latest.length,
    fold: finished.length > 0 && (
      <Button look="link" aria-expanded={showsFinished} onPress={() => setShowsFinished(!showsFinished)}>
        {t(showsFinished ? 'lists.hideDone' : 'lists.showDone', { count: finished.length })}
      </Button>
    ),
  };
}
