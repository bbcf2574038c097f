import { type CalendarDate, parseDate, startOfMonth, startOfWeek } from '@internationalized/date';
import { t } from 'i18next';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Calendar, CalendarCell, CalendarGrid, Heading, VisuallyHidden } from 'react-aria-components';
import type { AgendaDay } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { locale } from '../../i18n.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { useNow } from '../../ui/Time.tsx';
import { clockTime, dateIn, dateInWords } from '../../ui/time-words.ts';
import { SessionLink } from './SessionLink.tsx';

const SHOWN_IN_A_CELL = 2;
const DAYS_IN_SIX_WEEKS = 42;

function useAgendaDays(from: string): Map<string, AgendaDay> {
  const [days, setDays] = useState(new Map<string, AgendaDay>());
  const [reminders, zone] = [useReminders((state) => state.byId), useZone()];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of reminders or zone is the reason to ask again
  useEffect(() => {
    let current = true;
    const reading = call('agenda.days', { from, days: DAYS_IN_SIX_WEEKS });
    orReport(reading.then((found) => current && setDays(new Map(found.map((day) => [day.date, day])))));
    return () => {
      current = false;
    };
  }, [from, reminders, zone]);
  return days;
}

/** A label would hide the day's reminders from a screen reader, so the date joins them as text. */
function namedByContent({ 'aria-label': date, children, ...rest }: ComponentProps<'div'>): ReactElement {
  return (
    <div {...rest}>
      <VisuallyHidden>{date}</VisuallyHidden>
      {children}
    </div>
  );
}

function DayCell({ date, day }: { date: CalendarDate; day: AgendaDay | undefined }): ReactNode {
  const reminders = useReminders((state) => state.byId);
  const hidden = (day?.total ?? 0) - SHOWN_IN_A_CELL;
  return (
    <>
      <span className="day-number" aria-hidden>
        {date.day}
      </span>
      {day?.entries.slice(0, SHOWN_IN_A_CELL).map(({ reminderId }) => (
        <span key={reminderId} className="one-line day-entry">
          {reminders.get(reminderId)?.title}
        </span>
      ))}
      {hidden > 0 && <span className="muted one-line">{t('agenda.more', { count: hidden })}</span>}
    </>
  );
}

function DayList({ date, day }: { date: string; day: AgendaDay | undefined }): ReactNode {
  const [reminders, zone] = [useReminders((state) => state.byId), useZone()];
  const { entries = [], total = 0 } = day ?? {};
  const heading = dateInWords(date, { weekday: 'long', day: 'numeric', month: 'long' });
  return (
    <section className="day-list" aria-label={heading} aria-live="polite">
      <h2>{heading}</h2>
      {total === 0 && <p className="muted">{t('agenda.emptyDay')}</p>}
      <ul className="plain-list">
        {entries.map(({ reminderId, at, times }) => (
          <li key={reminderId}>
            <p className="muted small">
              {clockTime(Date.parse(at), zone)}
              {times > 1 && ` · ${t('agenda.times', { count: times })}`}
            </p>
            <p className="user-text card-title">{reminders.get(reminderId)?.title}</p>
            <SessionLink sessionId={reminders.get(reminderId)?.sessionId ?? ''} />
          </li>
        ))}
      </ul>
      {total > entries.length && <p className="muted">{t('agenda.more', { count: total - entries.length })}</p>}
    </section>
  );
}

export function MonthCalendar(): ReactNode {
  const today = dateIn(useNow(), useZone());
  const [chosen, setChosen] = useState(() => parseDate(today));
  const days = useAgendaDays(startOfWeek(startOfMonth(chosen), locale).toString());
  return (
    <div className="month-layout">
      <Calendar
        className="month"
        aria-label={t('agenda.month')}
        value={chosen}
        focusedValue={chosen}
        onFocusChange={setChosen}
      >
        <div className="row month-bar">
          <Heading className="grow" level={2} />
          <Button slot={null} look="quiet" onPress={() => setChosen(parseDate(today))}>
            {t('agenda.today')}
          </Button>
          <IconButton slot="previous" icon={ChevronLeft} label={t('agenda.previous')} />
          <IconButton slot="next" icon={ChevronRight} label={t('agenda.next')} />
        </div>
        <CalendarGrid weekdayStyle="short">
          {(date) => (
            <CalendarCell
              date={date}
              className={date.toString() === today ? 'day today' : 'day'}
              render={namedByContent}
            >
              <DayCell date={date} day={days.get(date.toString())} />
            </CalendarCell>
          )}
        </CalendarGrid>
      </Calendar>
      <DayList date={chosen.toString()} day={days.get(chosen.toString())} />
    </div>
  );
}
