import type { ReactNode } from 'react';
import { DAY } from '../../../shared/instants.ts';
import { useZone } from '../../stores/settings.ts';
import { useNow } from '../../ui/Time.tsx';
import { dateIn, dateInWords, dayInWords, endOfDay, startOfDay } from '../../ui/time-words.ts';
import { heading, type ListItem } from '../reminder-list/list-items.tsx';

/** "Tomorrow · Friday 5 March" */
function DayName({ date }: { date: string }): ReactNode {
  const now = useNow();
  const zone = useZone();
  const today = dateIn(now, zone);
  const days = (Date.parse(date) - Date.parse(today)) / DAY;
  const year = date.slice(0, 5) === today.slice(0, 5) ? undefined : 'numeric';
  const full = dateInWords(date, { weekday: 'long', day: 'numeric', month: 'long', year });
  if (Math.abs(days) > 1) return full;
  const near = days === 0 ? now : days > 0 ? endOfDay(now, zone) : startOfDay(now, zone) - 1;
  return (
    <>
      {dayInWords(near, now, zone)} <span className="muted">{full}</span>
    </>
  );
}

/** Puts a heading before each day's rows, which must be in order of time, either way. */
export function withDayHeadings(
  rows: (ListItem & { time: number })[],
  zone: string,
  tools?: (date: string) => ReactNode,
): ListItem[] {
  const items: ListItem[] = [];
  let start = 0;
  let end = 0;
  for (const row of rows) {
    if (row.time < start || row.time >= end) {
      start = startOfDay(row.time, zone);
      end = endOfDay(row.time, zone);
      const date = dateIn(row.time, zone);
      items.push(heading(date, <DayName date={date} />, tools?.(date)));
    }
    items.push(row);
  }
  return items;
}
