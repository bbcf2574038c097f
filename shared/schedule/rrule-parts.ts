import type { CalendarRule } from './rule.ts';

export const WEEKDAY_CODES = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];
const FREQUENCIES = { day: 'DAILY', week: 'WEEKLY', month: 'MONTHLY', year: 'YEARLY' };

export type RruleParts = Partial<Record<string, string>>;

export function splitRrule(rrule: string): RruleParts {
  return Object.fromEntries(rrule.split(';').map((part) => part.split('=')));
}

export function joinRrule(parts: RruleParts): string {
  return Object.entries(parts)
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    .join(';');
}

export function numbersIn(list: string | undefined): number[] {
  return list ? list.split(',').map(Number) : [];
}

/** RRULEs whose days, taken together, are those of a calendar rule. */
export function dayRrules({
  unit,
  every,
  weekdays = [],
  nth,
  monthDays = [],
  months = [],
}: CalendarRule): RruleParts[] {
  const common = { FREQ: FREQUENCIES[unit], INTERVAL: every > 1 ? String(every) : '', BYMONTH: months.join() };
  const days = weekdays.map((weekday) => WEEKDAY_CODES[weekday - 1]).join();
  if (nth !== undefined) {
    return [
      weekdays.length === 1 ? { ...common, BYDAY: nth + days } : { ...common, BYDAY: days, BYSETPOS: String(nth) },
    ];
  }
  // An RRULE passes over a month that lacks the day. The last of the 28th to that day is the nearest there is.
  const clamped: number[] = monthDays.filter((day) => day === 29 || day === 30);
  const plain = new Set(monthDays.filter((day) => !clamped.includes(day)).map((day) => (day === 31 ? -1 : day)));
  return [
    ...(plain.size > 0 || clamped.length === 0 ? [{ ...common, BYDAY: days, BYMONTHDAY: [...plain].join() }] : []),
    ...clamped.flatMap((day) =>
      (months.length > 0 ? months : ['']).map((month) => ({
        ...common,
        BYMONTH: String(month),
        BYMONTHDAY: day === 29 ? '28,29' : '28,29,30',
        BYSETPOS: '-1',
      })),
    ),
  ];
}
