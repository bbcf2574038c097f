import { type CalendarDate, parseDate, startOfMonth } from '@internationalized/date';
import { ChevronLeft, ChevronRight, Repeat, Target } from 'lucide-react';
import { type ComponentProps, type ReactElement, type ReactNode, useMemo, useState, useSyncExternalStore } from 'react';
import { Calendar, CalendarCell, CalendarGrid, Heading, VisuallyHidden } from 'react-aria-components';
import { t } from '../../../shared/locales/window/index.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { useNow } from '../../ui/Time.tsx';
import { dateIn, dateInWords } from '../../ui/time-words.ts';
import { ADD_LINE, heading, section } from '../reminder-list/list-items.tsx';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { mayPostpone, postpone } from '../reminders/actions.ts';
import { startDrag, useRowDrop } from '../reminders/dragging.ts';
import { AddLine } from '../typing/AddLine.tsx';
import { startTyping } from '../typing/start-typing.ts';
import { type Day, oneOffsFirst, rowOf, useMonth } from './use-month.ts';

const LINES_IN_A_CELL = { roomy: 4, compact: 2 };
const NARROW = matchMedia('(width < 960px)');

function onNarrowing(listener: () => void): () => void {
  NARROW.addEventListener('change', listener);
  return () => NARROW.removeEventListener('change', listener);
}

function useLayout(): keyof typeof LINES_IN_A_CELL {
  return useSyncExternalStore(onNarrowing, () => (NARROW.matches ? 'compact' : 'roomy'));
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

function DayCell({ date, day, isPast }: { date: CalendarDate; day: Day | undefined; isPast: boolean }): ReactNode {
  const drop = useRowDrop(
    (row) => !isPast && mayPostpone(row),
    (rows) => orReport(postpone(rows, date.toString())),
  );
  const { special = [], frequent = [] } = day ?? {};
  const room = LINES_IN_A_CELL[useLayout()] - Number(frequent.length > 0);
  const shown = special.toSorted(oneOffsFirst).slice(0, room).flatMap(rowOf);

  return (
    // biome-ignore-start lint/a11y/noStaticElementInteractions: the day's list does all of this by keyboard
    <div className="day-content" {...drop} onDoubleClick={() => isPast || startTyping()}>
      <span className="row day-top">
        <span className="day-number" aria-hidden>
          {date.day}
        </span>
        {special.length > shown.length && (
          <span className="muted one-line">{t('agenda.more', { count: special.length - shown.length })}</span>
        )}
      </span>
      {shown.map((row) => (
        <span
          key={`${row.reminder.id} ${row.at}`}
          className="one-line day-entry"
          data-state={row.state}
          // Putting off never moves a deadline.
          draggable={row.isOccurrence && mayPostpone(row)}
          // The cell would take the press as its own, and no drag would begin.
          onPointerDown={(event) => event.stopPropagation()}
          onMouseDown={(event) => event.stopPropagation()}
          onDragStart={(event) => startDrag(event, [row])}
        >
          {row.reminder.deadline === date.toString() && <Target aria-label={t('editor.deadline')} role="img" />}
          {row.reminder.title}
        </span>
      ))}
      {frequent.length > 0 && (
        <span className="muted one-line day-repeats">
          <Repeat />
          {t('agenda.repeats', { count: new Set(frequent.map(({ id }) => id)).size })}
        </span>
      )}
    </div>
    // biome-ignore-end lint/a11y/noStaticElementInteractions: as above
  );
}

function DayList({ date, day, isPast }: { date: string; day: Day | undefined; isPast: boolean }): ReactNode {
  const title = dateInWords(date, { weekday: 'long', day: 'numeric', month: 'long' });
  const items = useMemo(() => {
    const [special = [], frequent = []] = [day?.special, day?.frequent].map((entries) =>
      entries?.toSorted(oneOffsFirst).flatMap(rowOf),
    );
    const line = isPast ? [] : [{ key: ADD_LINE, content: <AddLine day={date} showsHere={() => false} /> }];
    return [...special, ...line, ...section(heading('frequent', t('agenda.frequent')), frequent)];
  }, [day, date, isPast]);
  return (
    <section className="day-list" aria-label={title}>
      <div className="row">
        <h2 className="grow" aria-live="polite">
          {title}
        </h2>
      </div>
      {day && items.length === 0 && <p className="muted">{t('agenda.emptyDay')}</p>}
      {items.length > 0 && (
        <ReminderList key={date} label={title} items={items} hasDay={(row) => row.isOccurrence === true} hidesLists />
      )}
    </section>
  );
}

export function MonthCalendar(): ReactNode {
  const today = dateIn(useNow(), useZone());
  const [chosen, setChosen] = useState(() => parseDate(today));
  const days = useMonth(startOfMonth(chosen));
  return (
    <div className={`month-layout ${useLayout()}`} aria-busy={!days}>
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
            {t('agenda.thisMonth')}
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
              <DayCell
                date={date}
                day={date.month === chosen.month ? days?.[date.day - 1] : undefined}
                isPast={date.toString() < today}
              />
            </CalendarCell>
          )}
        </CalendarGrid>
      </Calendar>
      <DayList date={chosen.toString()} day={days?.[chosen.day - 1]} isPast={chosen.toString() < today} />
    </div>
  );
}
