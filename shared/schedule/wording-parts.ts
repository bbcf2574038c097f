import { numbersIn, type RruleParts, splitRrule, WEEKDAY_CODES } from './rrule-parts.ts';
import type { RecurrenceRule } from './rule.ts';

// What there is to say about a rule, in whichever language it is then said.

export const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;
export const RRULE_UNITS: Record<string, string> = {
  MINUTELY: 'minute',
  HOURLY: 'hour',
  DAILY: 'day',
  WEEKLY: 'week',
  MONTHLY: 'month',
  YEARLY: 'year',
};
export type Unit = (typeof UNITS)[number];

/** Largest first, without the units of which there are none. */
export function amountsIn(seconds: number, units: readonly Unit[]): [number, Unit[0]][] {
  let rest = Math.round(seconds);
  return units.flatMap(([unit, size]): [number, Unit[0]][] => {
    const amount = Math.floor(rest / size);
    rest -= amount * size;
    return amount > 0 ? [[amount, unit]] : [];
  });
}

export function mayFallShort(monthDays: number[], months: number[] | undefined): boolean {
  const shortestMonth = !months || months.includes(2) ? 28 : 31;
  return monthDays.some((day) => day > shortestMonth);
}

/** An RRULE with the day and the times that it leaves to its start filled in. */
export function spelledOut({ rrule, start }: RecurrenceRule): {
  parts: RruleParts;
  withinDay: boolean;
  times: number[];
} {
  const parts = splitRrule(rrule);
  const { FREQ, BYDAY, BYMONTHDAY, BYYEARDAY, BYWEEKNO, BYHOUR, BYMINUTE, BYSECOND } = parts;
  const first = new Date(`${start}Z`);
  if (!(BYDAY || BYMONTHDAY || BYYEARDAY || BYWEEKNO)) {
    if (FREQ === 'WEEKLY') parts.BYDAY = WEEKDAY_CODES[(first.getUTCDay() + 6) % 7];
    if (FREQ === 'MONTHLY' || FREQ === 'YEARLY') parts.BYMONTHDAY = String(first.getUTCDate());
    if (FREQ === 'YEARLY') parts.BYMONTH ||= String(first.getUTCMonth() + 1);
  }
  const orFirst = (values: string | undefined, value: number): number[] => (values ? numbersIn(values) : [value]);
  const times = orFirst(BYHOUR, first.getUTCHours())
    .flatMap((hour) => orFirst(BYMINUTE, first.getUTCMinutes()).map((minute) => hour * 3600 + minute * 60))
    .map((time) => time + Number(BYSECOND ?? first.getUTCSeconds()))
    .sort((left, right) => left - right);
  return { parts, withinDay: FREQ === 'HOURLY' || FREQ === 'MINUTELY', times };
}
