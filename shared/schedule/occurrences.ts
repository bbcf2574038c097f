import { DAY, HOUR, SECOND, toIso } from '../instants.ts';
import { worded } from '../locales/wording.ts';
import { adjusted } from './calendar/adjustments.ts';
import { requireBudget } from './calendar/budget.ts';
import { cronPattern } from './calendar/cron-pattern.ts';
import { calendarPattern, rrulePattern } from './calendar/rrule-pattern.ts';
import { formatWall, instantOfWall, wallAt } from './calendar/wall-time.ts';
import { zonedPattern } from './calendar/zoned-pattern.ts';
import {
  followsWallClock,
  invalidRule,
  LARGEST_COUNT,
  LAST_INSTANT,
  type Occurrences,
  type RepeatingRule,
  type Rule,
} from './rule.ts';

export function occurrencesOf(rule: Rule, zone: string): Occurrences {
  switch (rule.kind) {
    case 'someday':
    case 'wait':
      return listed([]);
    case 'once':
    case 'after-done':
      return listed([Date.parse(rule.at)]);
    case 'dates':
      return listed(rule.at.map(Date.parse));
    case 'interval':
      return adjusted(evenlySpaced(Date.parse(rule.start), rule.seconds * SECOND), rule, zone);
    case 'calendar':
      return adjusted(zonedPattern(calendarPattern(rule), zone), rule, zone);
    case 'cron':
      return adjusted(zonedPattern(cronPattern(rule), zone), rule, zone);
    case 'rrule':
      return adjusted(zonedPattern(rrulePattern(rule), zone), rule, zone);
  }
}

function listed(instants: number[]): Occurrences {
  return {
    after: (instant) => instants.find((at) => at > instant),
    upTo: (instant) => instants.findLast((at) => at <= instant),
    countBetween: (from, to) => instants.filter((at) => at >= from && at < to).length,
  };
}

function evenlySpaced(start: number, period: number): Occurrences {
  const countUpTo = (instant: number): number => Math.max(0, Math.floor((instant - start) / period) + 1);
  return {
    after: (instant) => {
      const next = start + countUpTo(instant) * period;
      return next <= LAST_INSTANT ? next : undefined;
    },
    upTo: (instant) => (instant < start ? undefined : start + (countUpTo(instant) - 1) * period),
    countBetween: (from, to) => Math.max(0, countUpTo(to - 1) - countUpTo(from - 1)),
  };
}

export function firstOccurrences(occurrences: Pick<Occurrences, 'after'>, after: number, count: number): number[] {
  const instants: number[] = [];
  while (instants.length < count) {
    const next = occurrences.after(instants.at(-1) ?? after);
    if (next === undefined) break;
    instants.push(next);
  }
  return instants;
}

/** Counting a year looks at its clock changes, which costs as much as this many steps. */
const WORTH_COUNTING_A_YEAR = 40;

/** The last, if there are fewer. Where a year, a day or an hour holds several, they are counted together. */
function nthAfter(occurrences: Occurrences, after: number, count: number): number | undefined {
  let [last, left]: [number | undefined, number] = [undefined, count];
  let spans = [366 * DAY, DAY, HOUR];
  let shortestGap = Number.POSITIVE_INFINITY;
  for (let next = occurrences.after(after); next !== undefined && left > 0; next = occurrences.after(last)) {
    const gap: number = next - (last ?? Number.NEGATIVE_INFINITY);
    last = next;
    left = left - 1;
    shortestGap = Math.min(shortestGap, gap);
    const span = spans.find((one) => one >= 10 * gap && one <= left * shortestGap);
    if (span === undefined) continue;
    const within = occurrences.countBetween(next + 1, next + span + 1);
    const isSparse = span > DAY && within < WORTH_COUNTING_A_YEAR;
    if (within > left || isSparse) spans = spans.filter((one) => one < span);
    if (within <= left) {
      last = occurrences.upTo(next + span) ?? next;
      left = left - within;
    }
  }
  return last;
}

/** Ends a rule with the `count`th occurrence later than `after`, so that nothing has to count them again. */
export function withCount<Kind extends RepeatingRule>(rule: Kind, count: number, after: number, zone: string): Kind {
  if (count < 1 || count > LARGEST_COUNT) {
    throw invalidRule(worded('times.countRange', { n: LARGEST_COUNT.toLocaleString('en') }));
  }
  if (followsWallClock(rule)) requireBudget(count);
  const last = nthAfter(occurrencesOf(rule, zone), after, count);
  if (last === undefined) return rule;
  // A wall time stays right when the device's zone changes, unless it is the second pass of a repeated hour.
  const wall = wallAt(last, zone);
  const asWall = followsWallClock(rule) && instantOfWall(wall, zone) === last;
  return { ...rule, count, until: asWall ? formatWall(wall) : toIso(last) };
}
