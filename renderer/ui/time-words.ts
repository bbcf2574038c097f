import { t } from 'i18next';
import { DAY } from '../../shared/instants.ts';

function calendarDay(date: Date): number {
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;
}

export function daysFrom(now: number, instant: number): number {
  return calendarDay(new Date(instant)) - calendarDay(new Date(now));
}

export function dayInWords(instant: number, now: number): string {
  const days = daysFrom(now, instant);
  if (days === 0) return t('common.today');
  if (Math.abs(days) === 1) return t(days > 0 ? 'common.tomorrow' : 'common.yesterday');
  const date = new Date(instant);
  const sameYear = date.getFullYear() === new Date(now).getFullYear();
  return date.toLocaleDateString(undefined, {
    day: 'numeric',
    month: 'short',
    ...(sameYear ? { weekday: 'short' } : { year: 'numeric' }),
  });
}

export function clockTime(instant: number): string {
  return new Date(instant).toLocaleTimeString(undefined, { timeStyle: 'short' });
}

/** "Tomorrow, 09:00" */
export function momentInWords(instant: number, now: number): string {
  return t('common.dayAndTime', { day: dayInWords(instant, now), time: clockTime(instant) });
}

export function deviceZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
