import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { DAY } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { WARNING } from '../../../shared/schedule/reminder.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { isFinished } from '../../stores/reminders.ts';
import { useSettings, useZone } from '../../stores/settings.ts';
import { Time } from '../../ui/Time.tsx';
import { dateIn, dateInWords } from '../../ui/time-words.ts';
import { askWhen, mayPostpone } from './actions.ts';
import { useToday } from './open-rows.ts';

const COUNTED_DAYS = 7;

/** "Deadline in 5 days", "Deadline 26 Feb" */
export function deadlineInWords(deadline: string): string {
  const today = dateIn(Date.now(), useSettings.getState().zone.name);
  const days = (Date.parse(deadline) - Date.parse(today)) / DAY;
  if (days === 0) return t('reminders.deadlineToday');
  if (days < 0) return t('reminders.deadlinePassed', { count: -days });
  if (days <= COUNTED_DAYS) return t('reminders.deadlineIn', { count: days });
  const year = deadline.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric';
  return t('reminders.deadlineOn', { day: dateInWords(deadline, { day: 'numeric', month: 'short', year }) });
}

/** The right end of a row: its deadline, and its time, which is also the button that changes it. */
export function RowTime({ row, underItsDay }: { row: ListedReminder; underItsDay: boolean }): ReactNode {
  const { reminder, state, at, allDay, occurrenceId, delivery } = row;
  const { deadline, title } = reminder;
  const today = useToday();
  const zone = useZone();
  const hasDay = underItsDay && occurrenceId !== WARNING;
  const isLate =
    state === 'due' &&
    occurrenceId !== WARNING &&
    !row.isResult &&
    at !== null &&
    (!allDay || dateIn(Date.parse(at), zone) < today);
  // The deadline's own ring is no time of the reminder's.
  const hasTime = at !== null && !(hasDay && allDay) && !(delivery?.isDeadline && state === 'due' && deadline);
  const time = hasTime && <Time at={at} zone={reminder.zone} only={hasDay ? 'clock' : allDay ? 'day' : undefined} />;
  const button = mayPostpone(row) && (
    <button
      type="button"
      className="row-time"
      tabIndex={-1}
      data-late={isLate || undefined}
      data-empty={!hasTime || undefined}
      title={hasTime ? undefined : `${t('when.label')} (W)`}
      aria-label={hasTime ? undefined : t('when.named', { title })}
      onClick={({ currentTarget }) => askWhen([row], currentTarget)}
    >
      {time || <CalendarDays />}
    </button>
  );
  return (
    <>
      {!hasTime && button}
      {deadline && !isFinished(row) && (
        <span className="row-time row-deadline" data-late={deadline <= today || undefined}>
          <span className="one-line">{deadlineInWords(deadline)}</span>
        </span>
      )}
      {hasTime && (button || <span className="row-time">{time}</span>)}
    </>
  );
}
