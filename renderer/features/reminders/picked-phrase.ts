import { MONTH_NAMES, ordinal, WEEKDAY_NAMES } from '../../../shared/schedule/names.ts';
import type { CalendarUnit } from '../../../shared/schedule/rule.ts';

export const REPEAT_UNITS = {
  never: undefined,
  day: 'day',
  weekday: undefined,
  week: 'week',
  monthDay: 'month',
  monthWeekday: 'month',
  monthEnd: 'month',
  year: 'year',
} satisfies Record<string, CalendarUnit | undefined>;

export interface Picked {
  date: string;
  time: string;
  repeat: keyof typeof REPEAT_UNITS;
  every: string;
  ending: 'never' | 'date' | 'count';
  endDate: string;
  count: string;
}

/** The controls write into the time field, so that there is one way in and it is always on show. */
export function phraseFor({ date, time, repeat, every, ending, endDate, count }: Picked): string {
  if (repeat === 'never') return `${date} ${time}`;
  const day = new Date(date);
  const weekday = WEEKDAY_NAMES[(day.getUTCDay() + 6) % 7];
  const week = Math.ceil(day.getUTCDate() / 7);
  const unit = REPEAT_UNITS[repeat];
  const period = unit && every !== '1' ? `${every} ${unit}s` : (unit ?? 'weekday');
  const on = {
    day: '',
    weekday: '',
    week: ` on ${weekday}`,
    monthDay: ` on the ${ordinal(day.getUTCDate())}`,
    monthWeekday: ` on the ${week === 5 ? 'last' : ordinal(week)} ${weekday}`,
    monthEnd: ' on the last day',
    year: ` on ${day.getUTCDate()} ${MONTH_NAMES[day.getUTCMonth()]}`,
  }[repeat];
  const end = { never: '', date: ` until ${endDate}`, count: `, ${count} times` }[ending];
  return `every ${period}${on} at ${time} from ${date}${end}`;
}
