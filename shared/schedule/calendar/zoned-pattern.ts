import { DAY } from '../../instants.ts';
import { LAST_INSTANT, type Occurrences } from '../rule.ts';
import { countOnDays, type DayPattern } from './day-pattern.ts';
import { clockChanges, dayOf, instantsOfDay, wallAt } from './wall-time.ts';

/** A clock change can carry a time into the next day, so every answer looks at the neighbouring days too. */
export function zonedPattern(pattern: DayPattern, zone: string): Occurrences {
  const { firstDay } = pattern;
  const instantsOn = (day: number): number[] => instantsOfDay(day, pattern.timesOn(day), zone, pattern.everyPass);
  const localDay = (instant: number): number => dayOf(wallAt(instant, zone));

  const after = (instant: number): number | undefined => {
    let best: number | undefined;
    let lastDay = dayOf(LAST_INSTANT);
    for (let day = pattern.dayFrom(localDay(instant) - 1); day !== undefined && day <= lastDay; ) {
      const found = instantsOn(day).find((candidate) => candidate > instant);
      if (found !== undefined && best === undefined) lastDay = day + 1;
      if (found !== undefined) best = Math.min(found, best ?? found);
      day = day < lastDay ? pattern.dayFrom(day + 1) : undefined;
    }
    return best;
  };

  const upTo = (instant: number): number | undefined => {
    let best: number | undefined;
    let earliestDay = firstDay;
    for (let day = pattern.dayUpTo(localDay(instant) + 1); day !== undefined && day >= earliestDay; ) {
      const found = instantsOn(day).findLast((candidate) => candidate <= instant);
      if (found !== undefined && best === undefined) earliestDay = Math.max(day - 1, firstDay);
      if (found !== undefined) best = Math.max(found, best ?? found);
      day = day > earliestDay ? pattern.dayUpTo(day - 1) : undefined;
    }
    return best;
  };

  /** Days are counted in bulk; only those near an end or a clock change are resolved into instants. */
  const countBetween = (from: number, to: number): number => {
    if (from >= to) return 0;
    const changes = to - from > 2 * DAY ? [...clockChanges(from, to, zone)].map(({ at }) => at) : [];
    const special = new Set([from, to, ...changes].flatMap((at) => [-1, 0, 1].map((step) => localDay(at) + step)));
    let bulk = countOnDays(pattern, localDay(from) - 1, localDay(to) + 2);
    const exact = new Set<number>();
    for (const day of special) {
      if (pattern.dayFrom(day) !== day) continue;
      bulk -= pattern.timesOn(day).length;
      for (const instant of instantsOn(day)) if (instant >= from && instant < to) exact.add(instant);
    }
    return bulk + exact.size;
  };

  return { after, upTo, countBetween };
}
