import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { type ListedReminder, openDialog } from '../../stores/dialogs.ts';
import { rowsIn, type TimedView, useReminders } from '../../stores/reminders.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { useNow } from '../../ui/Time.tsx';
import { dateIn } from '../../ui/time-words.ts';
import { act } from './actions.ts';
import { heading, ReminderList, section } from './ReminderList.tsx';
import type { ListItem } from './use-row-selection.ts';

/** What the latest archive stopped, and what those before it did. */
export interface Stopped {
  latest: Reminder[];
  earlier: Reminder[];
}

/** A session's snooze that is over is no reminder of its own. */
export function useRowsOf(sessionId: string): TimedView[] {
  const ordered = useReminders((state) => state.ordered);
  // biome-ignore lint/correctness/useExhaustiveDependencies: any change of a row may be one of these
  return useMemo(
    () =>
      rowsIn(sessionId).filter(
        ({ reminder, state }) => !reminder.wakesSession || (state !== 'done' && state !== 'ended'),
      ),
    [ordered, sessionId],
  );
}

function stoppedRows(reminders: Reminder[]): ListedReminder[] {
  return reminders.map((reminder) => ({
    reminder,
    state: 'paused',
    at: null,
    allDay: false,
    order: '',
    acts: [],
    readOnly: true,
  }));
}

interface Props {
  session: SessionSummary;
  rows: TimedView[];
  stopped: Stopped;
  onBringBack(): void;
}

export function ReminderPanel({ session, rows, stopped, onBringBack }: Props): ReactNode {
  const [showsFinished, setShowsFinished] = useState(false);

  const zone = useZone();
  const today = dateIn(useNow(), zone);
  const { archived } = session;

  const items = useMemo((): ListItem[] => {
    const isFinished = ({ state }: ListedReminder): boolean => state === 'done' || state === 'ended';
    const shown: ListedReminder[] = archived ? rows.map((row) => ({ ...row, readOnly: true })) : rows;
    const finished = shown.filter(isFinished).reverse();
    const bringBack = (run: () => void): ReactNode =>
      !archived && (
        <Button look="chip" onPress={run}>
          {t('reminders.bringBack')}
        </Button>
      );
    const earlier = stoppedRows(stopped.earlier);
    const bringBackEarlier = (): void =>
      orReport(
        act(
          earlier.map(({ reminder }) => reminder),
          { type: 'bringBack' },
          (what) => t('reminders.broughtBack', { what }),
        ),
      );
    const fold = (
      <button
        type="button"
        className="row list-fold"
        aria-expanded={showsFinished}
        onClick={() => setShowsFinished(!showsFinished)}
      >
        {showsFinished ? <ChevronDown /> : <ChevronRight />}
        {t('reminders.finished', { count: finished.length })}
      </button>
    );
    return [
      ...shown.filter((row) => !isFinished(row)),
      ...section(
        heading('stopped', t('reminders.stoppedByArchive'), bringBack(onBringBack)),
        stoppedRows(stopped.latest),
      ),
      ...section(heading('earlier', t('reminders.stoppedEarlier'), bringBack(bringBackEarlier)), earlier),
      ...(finished.length > 0 ? [{ key: 'finished', content: fold }] : []),
      ...(showsFinished ? finished : []),
    ];
  }, [rows, stopped, archived, showsFinished, onBringBack]);

  return (
    <section className="reminder-panel" aria-label={t('reminders.heading')}>
      <div className="row panel-bar">
        <h2 className="grow">{t('reminders.heading')}</h2>
      </div>
      <ReminderList
        label={t('reminders.ofSession')}
        items={items}
        inSession
        hasDay={({ at, allDay }) => at !== null && !allDay && dateIn(Date.parse(at), zone) === today}
        onAdd={archived ? undefined : () => openDialog({ kind: 'reminder', sessionId: session.id })}
      />
    </section>
  );
}
