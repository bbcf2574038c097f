import { timeOfDay, WORKING_DAYS } from './names.ts';
import { numbersIn, WEEKDAY_CODES } from './rrule-parts.ts';
import type { CalendarRule, RecurrenceRule, RepeatingRule, Rule, WaitRule } from './rule.ts';
import { amountsIn, mayFallShort, RRULE_UNITS, spelledOut, UNITS, type Unit } from './wording-parts.ts';
import { cronInChinese } from './wording-zh-cron.ts';

const UNIT_NAMES: Record<string, string> = {
  second: '秒',
  minute: '分钟',
  hour: '小时',
  day: '天',
  week: '周',
  month: '个月',
  year: '年',
};

function inUnits(seconds: number, units: readonly Unit[]): string[] {
  return amountsIn(seconds, units).map(([amount, unit]) => `${amount} ${UNIT_NAMES[unit]}`);
}

export function durationInChinese(seconds: number, most: number = UNITS.length): string {
  return inUnits(seconds, UNITS).slice(0, most).join(' ') || '0 秒';
}

export function ruleInChinese(rule: Exclude<Rule, WaitRule>, zone?: string): string {
  if (rule.kind === 'once') return '仅一次';
  if (rule.kind === 'someday') return '无时间';
  if (rule.kind === 'after-done') {
    const months = rule.months > 0 ? [`${rule.months} 个月`] : [];
    const wait = [...months, ...inUnits(rule.days * 86_400 + rule.seconds, UNITS)].join(' ');
    return `完成后 ${wait}${rule.time === undefined ? '' : `的 ${timeOfDay(rule.time)}`}`;
  }
  if (rule.kind === 'dates') return rule.at.length > 0 ? `在 ${rule.at.length} 个指定日期` : '已取消';
  const { count, until, except = [], lead } = rule;
  const leadSeconds = lead ? lead.days * 86_400 + lead.seconds : 0;
  return [
    pattern(rule),
    leadSeconds !== 0 && `${leadSeconds > 0 ? '提前' : '推后'} ${durationInChinese(Math.abs(leadSeconds))}`,
    count ? `共 ${count} 次` : until && `直到${date(until, zone)}`,
    except.length > 0 && `有 ${except.length} 个例外`,
  ]
    .filter(Boolean)
    .join('，');
}

function pattern(rule: RepeatingRule): string {
  switch (rule.kind) {
    case 'interval':
      // Never in days, as in English: 每 24 小时 drifts across a clock change, and 每天 does not.
      return `每 ${inUnits(rule.seconds, UNITS.slice(1)).join(' ')}`.replace(/^每 1 (\S+)$/, '每$1');
    case 'calendar':
      return calendar(rule);
    case 'cron':
      return cronInChinese(rule.expression);
    case 'rrule':
      return recurrence(rule);
  }
}

function date(moment: string, zone?: string): string {
  const isInstant = moment.endsWith('Z');
  const day = new Date(isInstant ? moment : moment.slice(0, 10));
  return day.toLocaleDateString('zh-CN', { dateStyle: 'long', timeZone: isInstant ? zone : 'UTC' });
}

function list(words: (string | number)[]): string {
  return words.join('、');
}

function every(amount: number, unit: string): string {
  return amount === 1 ? `每${UNIT_NAMES[unit]?.replace('个', '')}` : `每 ${amount} ${UNIT_NAMES[unit]}`;
}

/** `measure` is the word that is counted: 第2个, 最后一天, 倒数第3周. */
function position(number: number, measure: string): string {
  if (number === -1) return `最后一${measure}`;
  return `${number < 0 ? '倒数' : ''}第${Math.abs(number)}${measure}`;
}

function positions(numbers: string | undefined, measure: string): string {
  return list(numbersIn(numbers).map((number) => position(number, measure)));
}

function weekday(day: number): string {
  return `周${'一二三四五六日'[day - 1]}`;
}

function monthDaysInWords(days: number[]): string {
  return list(days.map((day) => (day < 0 ? position(day, '天') : `${day}日`)));
}

function monthsInWords(months: number[] = []): string {
  return list(months.map((month) => `${month}月`));
}

function timesInWords(times: number[]): string {
  const words = times.map(timeOfDay);
  return words.length > 6 ? `${list(words.slice(0, 2))}，依此类推至 ${words.at(-1)}` : list(words);
}

/** From the largest unit to the smallest, as a Chinese date runs: 每年3月5日, 每 2 周的周一. */
function days(amount: number, unit: string, months: number[] | undefined, within: string): string {
  const named = monthsInWords(months);
  const base = every(amount, unit);
  if (named && unit !== 'year' && !(unit === 'month' && amount === 1)) {
    return `${days(amount, unit, undefined, within)}（仅限${named}）`;
  }
  if (named) {
    const joint = within && (months?.length !== 1 || !/^\d/.test(within)) ? '的' : '';
    return `${amount === 1 ? '每年' : `${base}的`}${named}${joint}${within}`;
  }
  if (!within) return base;
  if (amount === 1 && within.startsWith('周') && (unit === 'week' || unit === 'day')) return `每${within}`;
  return `${base}${amount === 1 && unit === 'month' && !within.startsWith('周') ? '' : '的'}${within}`;
}

function calendar({ unit, every: amount, times, weekdays, nth, monthDays, months }: CalendarRule): string {
  const at = timesInWords(times);
  if (weekdays) {
    const working = weekdays.join() === WORKING_DAYS.join();
    if (working && !nth && amount === 1) return `每个工作日 ${at}`;
    const names = working ? '工作日' : list(weekdays.map(weekday));
    return `${days(amount, unit, months, nth ? position(nth, '个') + names : names)} ${at}`;
  }
  const shorter = monthDays && mayFallShort(monthDays, months) ? '（当月没有这一天则为月末）' : '';
  return `${days(amount, unit, months, monthDaysInWords(monthDays ?? []))}${shorter} ${at}`;
}

function recurrence(rule: RecurrenceRule): string {
  const { parts, withinDay, times } = spelledOut(rule);
  const { FREQ = '', BYDAY, BYMONTHDAY, BYYEARDAY, BYWEEKNO, BYMONTH, BYHOUR, BYMINUTE, BYSETPOS } = parts;
  const amount = Number(parts.INTERVAL ?? 1);
  const unit = RRULE_UNITS[FREQ] as string;
  const months = BYMONTH ? numbersIn(BYMONTH) : undefined;
  const dayName = (code: string): string =>
    (code.length > 2 ? position(Number(code.slice(0, -2)), '个') : '') +
    weekday(WEEKDAY_CODES.indexOf(code.slice(-2)) + 1);
  // A yearly rule that names no month has its days of the month in all twelve.
  const ofEachMonth = unit !== 'month' && !months ? '每月' : '';
  const [first = '', ...also] = [
    positions(BYWEEKNO, '周'),
    BYYEARDAY && `${unit === 'year' ? '' : '每年'}${positions(BYYEARDAY, '天')}`,
    BYMONTHDAY && ofEachMonth + monthDaysInWords(numbersIn(BYMONTHDAY)),
    BYDAY && list(BYDAY.split(',').map(dayName)),
  ].filter((words): words is string => Boolean(words));
  const which = first + also.map((words) => `（须为${words}）`).join('');
  const only = BYSETPOS ? `（只取其中${positions(BYSETPOS, '个')}）` : '';
  if (!withinDay) return `${days(amount, unit, months, which)} ${timesInWords(times)}${only}`;
  const limits = [
    [monthsInWords(months), which].filter(Boolean).join('的'),
    BYHOUR && (BYMINUTE ? timesInWords(times) : `${list(numbersIn(BYHOUR))}点`),
    !BYHOUR && BYMINUTE && `每小时第${list(numbersIn(BYMINUTE))}分`,
  ].filter(Boolean);
  return `${every(amount, unit)}${limits.length > 0 ? `，仅限${limits.join('的')}` : ''}${only}`;
}
