import { spend } from './budget.ts';
import { remembered } from './remembered.ts';

/** A wall-clock rule, free of zones: on which days it fires, and at what times on each. */
export interface DayPattern {
  firstDay: number;
  dayFrom(day: number): number | undefined;
  dayUpTo(day: number): number | undefined;
  /** Seconds after midnight, ascending, on a day that the pattern has. */
  timesOn(day: number): number[];
  /** After its first day, it repeats exactly every so many days. */
  period?: number | undefined;
  /** It fires whenever the clock shows one of its times, so twice in a repeated hour. */
  everyPass?: boolean;
}

const nextDays = new Map<string, Map<number, number | undefined>>();

/** Shares the answers among the rules that have the same `key`: those with the same days, once they have begun. */
export function sharedDays(key: string, firstDay: number, dayFrom: DayPattern['dayFrom']): DayPattern['dayFrom'] {
  const known = remembered(nextDays, key, () => new Map<number, number | undefined>());
  const ask = (day: number): number | undefined => {
    spend();
    return dayFrom(day);
  };
  return (day) => remembered(known, Math.max(day, firstDay), ask);
}

/** How many times it fires on the days `[from, to)`. A pattern with a period is walked for one period at most. */
export function countOnDays(pattern: DayPattern, from: number, to: number): number {
  const walk = (start: number, end: number): number => {
    let total = 0;
    for (let day = pattern.dayFrom(start); day !== undefined && day < end; day = pattern.dayFrom(day + 1)) {
      total += pattern.timesOn(day).length;
    }
    return total;
  };
  const { period = Number.POSITIVE_INFINITY } = pattern;
  const steady = Math.max(from, pattern.firstDay + 1);
  const periods = Math.floor((to - steady) / period);
  if (periods < 2) return walk(from, to);
  return walk(from, steady) + periods * walk(steady, steady + period) + walk(steady + periods * period, to);
}
