import { parseDate } from '@internationalized/date';
import { dateFormat } from '../../shared/date-formats.ts';
import { DAY } from '../../shared/instants.ts';
import { t } from '../../shared/locales/window/index.ts';
import { locale } from '../i18n.ts';

/** Across the turn of a year, a day this near is known better by its weekday. */
const NEAR_DAYS = 31;

function format(instant: number, options: Intl.DateTimeFormatOptions, tag: string = locale): string {
  return dateFormat(tag, options).format(instant);
}

/** "2027-02-15" */
export function dateIn(instant: number, timeZone: string): string {
  return format(instant, { timeZone }, 'sv-SE');
}

/** Words for a date such as "2027-02-15", which has no zone. */
export function dateInWords(date: string, options: Intl.DateTimeFormatOptions): string {
  return format(Date.parse(date), { ...options, timeZone: 'UTC' });
}

/** "Tomorrow", "Fri 5 Mar" */
export function dayInWords(instant: number, now: number, timeZone: string): string {
  const date = dateIn(instant, timeZone);
  const today = dateIn(now, timeZone);
  const days = (Date.parse(date) - Date.parse(today)) / DAY;
  if (days === 0) return t('common.today');
  if (Math.abs(days) === 1) return t(days > 0 ? 'common.tomorrow' : 'common.yesterday');
  const needsNoYear = date.slice(0, 5) === today.slice(0, 5) || Math.abs(days) <= NEAR_DAYS;
  return format(instant, {
    day: 'numeric',
    month: 'short',
    timeZone,
    ...(needsNoYear ? { weekday: 'short' } : { year: 'numeric' }),
  });
}

export function clockTime(instant: number, timeZone: string): string {
  return format(instant, { timeStyle: 'short', timeZone });
}

/** The instant at which the day after `instant`'s begins. */
export function endOfDay(instant: number, timeZone: string): number {
  return parseDate(dateIn(instant, timeZone)).add({ days: 1 }).toDate(timeZone).getTime();
}

export function startOfDate(date: string, timeZone: string): number {
  return parseDate(date).toDate(timeZone).getTime();
}

export function startOfDay(instant: number, timeZone: string): number {
  return startOfDate(dateIn(instant, timeZone), timeZone);
}

/** "Tomorrow, 09:00" */
export function momentInWords(instant: number, now: number, zone: string): string {
  return t('common.dayAndTime', { day: dayInWords(instant, now, zone), time: clockTime(instant, zone) });
}
