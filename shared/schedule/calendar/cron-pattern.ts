import { Cron } from 'croner';
import { DAY, HOUR, MINUTE, SECOND } from '../../instants.ts';
import type { CronRule } from '../rule.ts';
import { type DayPattern, sharedDays } from './day-pattern.ts';
import { remembered } from './remembered.ts';
import { dayOf, parseWall } from './wall-time.ts';

/** Over wall times, since croner's own handling of clock changes differs from ours. With no callback it sets no timer. */
export function wallCron(expression: string): Cron {
  return new Cron(expression, { utcOffset: 0, mode: '5-part', sloppyRanges: true });
}

const fieldValues = new Map<string, number[]>();
const dayCrons = new Map<string, Cron>();

/** The values of one field: the runs of a pattern within `span`, counted in `unit`. */
function valuesOf(expression: string, unit: number, span: number): number[] {
  return remembered(fieldValues, `${expression} ${unit}`, () => {
    const runs = wallCron(expression).nextRuns(span / unit, new Date(DAY - SECOND));
    return runs.map((run) => (run.getTime() - DAY) / unit).filter((value) => value * unit < span);
  });
}

export function cronTimes(expression: string): number[] {
  const [minute, hour] = expression.split(' ');
  const minutes = valuesOf(`${minute} * * * *`, MINUTE, HOUR);
  return valuesOf(`0 ${hour} * * *`, HOUR, DAY).flatMap((hours) => minutes.map((past) => hours * 3600 + past * 60));
}

export function cronPattern({ expression, start }: CronRule): DayPattern {
  const [, hour, monthDay, month, weekday = ''] = expression.split(' ');
  const dayFields = `0 0 ${monthDay} ${month} ${weekday}`;
  const days = remembered(dayCrons, dayFields, wallCron);
  const times = cronTimes(expression);
  const firstDay = dayOf(parseWall(start));
  const asDay = (run: Date | null | undefined): number | undefined =>
    run && dayOf(run.getTime()) >= firstDay ? dayOf(run.getTime()) : undefined;
  return {
    firstDay,
    dayFrom: sharedDays(dayFields, firstDay, (day) => asDay(days.nextRun(new Date(day * DAY - SECOND)))),
    dayUpTo: (day) => asDay(days.previousRuns(1, new Date(day * DAY + HOUR))[0]),
    timesOn: () => times,
    period: monthDay === '*' && month === '*' && !/[#L]/.test(weekday) ? 7 : undefined,
    everyPass: hour === '*',
  };
}
