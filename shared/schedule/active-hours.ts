import { dayAt, instantAt, secondsOfDay } from './day-rules.ts';
import type { ActiveHours } from './reminder.ts';
import type { Occurrences } from './rule.ts';

/** A rule that misses the hours this many times running is taken never to meet them. */
const MOST_MISSES = 800;

/** The latest stretch of active hours that starts at or before `instant`, and the start of the next. */
function stretchAt(instant: number, hours: ActiveHours, zone: string): { start: number; end: number; next: number } {
  const from = secondsOfDay(hours.from);
  const until = secondsOfDay(hours.until);
  const at = (day: number, time: number): number => instantAt(day, time, zone);
  const today = dayAt(instant, zone);
  const day = at(today, from) <= instant ? today : today - 1;
  return { start: at(day, from), end: at(until > from ? day : day + 1, until), next: at(day + 1, from) };
}

export function isActiveAt(instant: number, hours: ActiveHours, zone: string): boolean {
  return instant < stretchAt(instant, hours, zone).end;
}

/** `instant`, or the end of these hours if it falls in them. */
export function outsideHours(instant: number, hours: ActiveHours, zone: string): number {
  return Math.max(instant, stretchAt(instant, hours, zone).end);
}

/** The occurrences within the hours, so that the next time shown is one that fires. */
export function withinHours(all: Occurrences, hours: ActiveHours, zone: string): Occurrences {
  const search = (
    first: number | undefined,
    onward: (stretch: { end: number; next: number }) => number | undefined,
  ) => {
    for (let found = first, misses = 0; found !== undefined && misses < MOST_MISSES; misses++) {
      const stretch = stretchAt(found, hours, zone);
      if (found < stretch.end) return found;
      found = onward(stretch);
    }
    return undefined;
  };
  return {
    after: (instant) => search(all.after(instant), ({ next }) => all.after(next - 1)),
    upTo: (instant) => search(all.upTo(instant), ({ end }) => all.upTo(end - 1)),
    countBetween(from, to) {
      let count = 0;
      for (let cursor = from; cursor < to; ) {
        const { end, next } = stretchAt(cursor, hours, zone);
        if (cursor < end) count += all.countBetween(cursor, Math.min(end, to));
        cursor = next;
      }
      return count;
    },
  };
}
