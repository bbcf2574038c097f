import { cronTimes, wallCron } from '../../../shared/schedule/calendar/cron-pattern.ts';
import { remembered } from '../../../shared/schedule/calendar/remembered.ts';
import { dayRrules, joinRrule, type RruleParts, WEEKDAY_CODES } from '../../../shared/schedule/rrule-parts.ts';
import type { CronRule, RepeatingRule } from '../../../shared/schedule/rule.ts';

/** RRULE can only say "each of these hours at each of these minutes". */
function timeParts(times: number[]): RruleParts | undefined {
  if (times.length === 1) return {};
  const hours = new Set(times.map((time) => Math.floor(time / 3600)));
  const minutes = new Set(times.map((time) => (time % 3600) / 60));
  const fits = hours.size * minutes.size === times.length && [...minutes].every(Number.isInteger);
  return fits ? { BYHOUR: [...hours].join(), BYMINUTE: [...minutes].join() } : undefined;
}

/** The values that a cron field allows, found by asking croner about a stretch that has each once. */
function fieldValues(pattern: string, from: string, to: string, read: (run: Date) => number): number[] {
  const runs = wallCron(pattern).nextRuns(31, new Date(from));
  return runs.filter((run) => run < new Date(to)).map(read);
}

const knownDayParts = new Map<string, RruleParts | undefined>();

/** Remembered, since the cron library is slow to give a field's values. */
function cronDayParts({ expression }: CronRule): RruleParts | undefined {
  return remembered(knownDayParts, expression.replace(/^\S+ \S+/, '0 0'), dayPartsOf);
}

function dayPartsOf(expression: string): RruleParts | undefined {
  const [, , monthDay = '', month, weekday = ''] = expression.split(' ');
  const months = fieldValues(`0 0 1 ${month} *`, '2000-12-31', '2002-01-01', (run) => run.getUTCMonth() + 1);
  const common = { BYMONTH: month === '*' ? '' : months.join() };
  const weekdayCode = (run: Date): string => WEEKDAY_CODES[(run.getUTCDay() + 6) % 7] as string;
  if (weekday !== '*' && monthDay !== '*') return undefined;
  if (weekday === '*') {
    if (monthDay === 'L') return { FREQ: 'MONTHLY', ...common, BYMONTHDAY: '-1' };
    if (/[LW]/.test(monthDay)) return undefined;
    const days = fieldValues(`0 0 ${monthDay} * *`, '2000-12-31', '2001-02-01', (run) => run.getUTCDate());
    return monthDay === '*' ? { FREQ: 'DAILY', ...common } : { FREQ: 'MONTHLY', ...common, BYMONTHDAY: days.join() };
  }
  const [, day, nth] = /^(\w+?)(?:#(\d)|L)$/.exec(weekday) ?? [];
  if (!day && /[#L]/.test(weekday)) return undefined;
  const codes = [
    ...new Set(
      wallCron(`0 0 * * ${day ?? weekday}`)
        .nextRuns(7)
        .map(weekdayCode),
    ),
  ].join();
  return day
    ? { FREQ: 'MONTHLY', ...common, BYDAY: `${nth ?? -1}${codes}` }
    : { FREQ: 'WEEKLY', ...common, BYDAY: codes };
}

/** The rule as one RRULE whose DTSTART is one of its occurrences, if there is such a thing. */
export function asRrule(rule: RepeatingRule): string | undefined {
  if (rule.kind === 'rrule') return rule.rrule;
  if (rule.kind === 'interval') {
    const [FREQ, size] = (
      [
        ['HOURLY', 3600],
        ['MINUTELY', 60],
      ] as const
    ).find(([, unit]) => rule.seconds % unit === 0) ?? ['SECONDLY', 1];
    return joinRrule({ FREQ, INTERVAL: String(rule.seconds / size) });
  }
  const times = rule.kind === 'cron' ? cronTimes(rule.expression) : rule.times;
  const [days, more] = rule.kind === 'cron' ? [cronDayParts(rule)] : dayRrules(rule);
  const time = timeParts(times);
  if (!days || more || !time || (days.BYSETPOS && times.length > 1)) return undefined;
  return joinRrule({ ...days, ...time });
}
