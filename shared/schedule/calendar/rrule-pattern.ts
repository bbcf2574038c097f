import { RRuleTemporal } from 'rrule-temporal';
import { DAY, SECOND } from '../../instants.ts';
import { dayRrules, joinRrule, type RruleParts, splitRrule } from '../rrule-parts.ts';
import type { CalendarRule, RecurrenceRule } from '../rule.ts';
import { hasBudget, spend } from './budget.ts';
import { type DayPattern, sharedDays } from './day-pattern.ts';
import { dayOf, formatWall, parseWall } from './wall-time.ts';

const MINUTES_A_DAY = 1440;
/** The library's own steps for one question. */
const MOST_STEPS = { withinBudget: 200, otherwise: 15_000 };

/** The library skips a time that falls in a clock change's gap, so it is given wall times dressed as UTC. */
function recurrence(parts: RruleParts, start: number): RRuleTemporal {
  const dtstart = formatWall(start).replace(/[-:]/g, '');
  const maxIterations = MOST_STEPS[hasBudget() ? 'withinBudget' : 'otherwise'];
  return new RRuleTemporal({ rruleString: `DTSTART:${dtstart}Z\nRRULE:${joinRrule(parts)}`, maxIterations });
}

/** A search that gives up within a budget has only shown that it needs more. */
function searching<Found>(search: () => Found): Found {
  try {
    return search();
  } catch (error) {
    if (hasBudget()) spend(true);
    throw error;
  }
}

function dayFound(search: () => { epochMilliseconds: number } | null): number[] {
  try {
    const found = searching(search);
    return found ? [dayOf(found.epochMilliseconds)] : [];
  } catch (error) {
    // This is how the library says that a rule has no further occurrence: it gives up, or runs off the calendar.
    if (error instanceof Error && /^(Maximum|Out-of-bounds)/.test(error.message)) return [];
    throw error;
  }
}

function daysOf(key: string, firstDay: number, build: () => RRuleTemporal[]): Pick<DayPattern, 'dayFrom' | 'dayUpTo'> {
  let built: RRuleTemporal[] | undefined;
  const rules = (): RRuleTemporal[] => {
    built ??= build();
    return built;
  };
  const nearest = (choose: typeof Math.min, days: number[]): number | undefined =>
    days.length > 0 ? choose(...days) : undefined;
  return {
    dayFrom: sharedDays(key, firstDay, (day) =>
      nearest(
        Math.min,
        rules().flatMap((rule) => dayFound(() => rule.next(new Date(day * DAY), true))),
      ),
    ),
    dayUpTo: (day) =>
      nearest(
        Math.max,
        rules().flatMap((rule) => dayFound(() => rule.previous(new Date((day + 1) * DAY)))),
      ),
  };
}

export function calendarPattern(rule: CalendarRule): DayPattern {
  const start = parseWall(rule.start);
  const days = dayRrules(rule);
  const { unit, every, weekdays, monthDays, months } = rule;
  const namesItsDays = unit === 'day' || ((weekdays ?? monthDays) && (unit !== 'year' || months));
  const key = `${days.map(joinRrule)} ${every === 1 && namesItsDays ? '' : rule.start}`;
  return {
    ...daysOf(key, dayOf(start), () => days.map((parts) => recurrence(parts, start))),
    firstDay: dayOf(start),
    timesOn: () => rule.times,
    period: rule.unit === 'day' || rule.unit === 'week' ? 7 * rule.every : undefined,
  };
}

function commonFactor(left: number, right: number): number {
  return right === 0 ? left : commonFactor(right, left % right);
}

export function rrulePattern(rule: RecurrenceRule): DayPattern {
  const parts = splitRrule(rule.rrule);
  const start = parseWall(rule.start);
  const firstDay = dayOf(start);
  const source = recurrence(parts, start);
  const interval = Number(parts.INTERVAL ?? 1);
  const stepMinutes = { MINUTELY: interval, HOURLY: 60 * interval }[parts.FREQ as string];
  // The times of day come round again after this many days, so each set of them is worked out once.
  const timesCycle = stepMinutes ? stepMinutes / commonFactor(stepMinutes, MINUTES_A_DAY) : 1;
  const timesVary = parts.BYSETPOS !== undefined && stepMinutes === undefined;
  const byDate = ['BYMONTH', 'BYMONTHDAY', 'BYYEARDAY', 'BYWEEKNO'].some((name) => parts[name]);
  const periodic = !byDate && parts.FREQ !== 'MONTHLY' && parts.FREQ !== 'YEARLY';
  const known = new Map<number, number[]>();

  const timesOn = (day: number): number[] => {
    const key = day === firstDay || timesVary ? -1 - (day - firstDay) : (day - firstDay) % timesCycle;
    const times =
      known.get(key) ??
      searching(() => source.between(new Date(day * DAY), new Date((day + 1) * DAY - 1), true)).map(
        ({ epochMilliseconds }) => (epochMilliseconds - day * DAY) / SECOND,
      );
    known.set(key, times);
    return times;
  };
  return {
    ...daysOf(`${rule.rrule} ${rule.start}`, firstDay, () => [source]),
    firstDay,
    timesOn,
    period: periodic ? 7 * (stepMinutes ? timesCycle : interval) : undefined,
  };
}
