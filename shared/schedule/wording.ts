import cronstrue from 'cronstrue';
import { dateFormat } from '../date-formats.ts';
import type { Language } from '../locales/language.ts';
import { inEachLanguage } from '../locales/wording.ts';
import { MONTH_NAMES, ordinal, timeOfDay, WEEKDAY_NAMES, WORKING_DAYS } from './names.ts';
import { numbersIn, WEEKDAY_CODES } from './rrule-parts.ts';
import type { CalendarRule, RecurrenceRule, RepeatingRule, Rule } from './rule.ts';
import { describeWait } from './waits.ts';
import { amountsIn, mayFallShort, RRULE_UNITS, spelledOut, UNITS, type Unit } from './wording-parts.ts';
import { durationInChinese, ruleInChinese } from './wording-zh.ts';

function inUnits(seconds: number, units: readonly Unit[]): string[] {
  return amountsIn(seconds, units).map(([amount, unit]) => `${amount} ${unit}${amount === 1 ? '' : 's'}`);
}

/** "2 hours 12 minutes". With `most`, only that many of the largest units. */
export function describeDuration(seconds: number, most: number = UNITS.length, language: Language = 'en'): string {
  if (language === 'zh') return durationInChinese(seconds, most);
  return inUnits(seconds, UNITS).slice(0, most).join(' ') || '0 seconds';
}

/** In full, with nothing left to guess: "Monday, 15 February 2027 at 09:00:00 (Europe/Berlin)". */
export function describeInstant(instant: number, zone: string, locale = 'en-GB'): string {
  const format = dateFormat(locale, { dateStyle: 'full', timeStyle: 'medium', timeZone: zone });
  return `${format.format(instant)} (${zone})`;
}

/** "15 February 2027", from an instant, a wall time or a day. */
export function describeDate(moment: string, zone?: string): string {
  const isInstant = moment.endsWith('Z');
  const date = new Date(isInstant ? moment : moment.slice(0, 10));
  return date.toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: isInstant ? zone : 'UTC' });
}

// These four are values for messages.

export function durationInWords(seconds: number, most?: number): Record<Language, string> {
  return inEachLanguage((language) => describeDuration(seconds, most, language));
}

export function dayInWords(day: string): Record<Language, string> {
  const zh = dateFormat('zh-CN', { dateStyle: 'long', timeZone: 'UTC' }).format(new Date(day));
  return { en: describeDate(day), zh };
}

/** Monday is 1. */
export function weekdayInWords(day: number): Record<Language, string> {
  return { en: WEEKDAY_NAMES[day - 1] as string, zh: `星期${'一二三四五六日'[day - 1]}` };
}

export function instantInWords(instant: number, zone: string): Record<Language, string> {
  const zh = dateFormat('zh-CN', { dateStyle: 'full', timeStyle: 'medium', timeZone: zone }).format(instant);
  return { en: describeInstant(instant, zone), zh: `${zh}（${zone}）` };
}

/** `zone` is only for an end date that is stored as an instant. */
export function describeRule(rule: Rule, zone?: string, language: Language = 'en'): string {
  if (rule.kind === 'wait') return describeWait(rule, language);
  if (language === 'zh') return ruleInChinese(rule, zone);
  if (rule.kind === 'once') return 'Once';
  if (rule.kind === 'someday') return 'No time';
  if (rule.kind === 'after-done') {
    const months = rule.months > 0 ? [`${rule.months} month${rule.months === 1 ? '' : 's'}`] : [];
    const wait = [...months, ...inUnits(rule.days * 86_400 + rule.seconds, UNITS)].join(' ');
    return `${wait} after done${rule.time === undefined ? '' : ` at ${timeOfDay(rule.time)}`}`;
  }
  if (rule.kind === 'dates') return rule.at.length > 0 ? `On ${rule.at.length} set dates` : 'Cancelled';
  const { count, until, except = [], lead } = rule;
  const leadSeconds = lead ? lead.days * 86_400 + lead.seconds : 0;
  return [
    describePattern(rule),
    leadSeconds !== 0 && `${describeDuration(Math.abs(leadSeconds))} ${leadSeconds > 0 ? 'before' : 'after'}`,
    count ? `${count} time${count === 1 ? '' : 's'}` : until && `until ${describeDate(until, zone)}`,
    except.length > 0 && `with ${except.length} exception${except.length === 1 ? '' : 's'}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function describePattern(rule: RepeatingRule): string {
  switch (rule.kind) {
    case 'interval':
      // Never in days: "every 24 hours" drifts across a clock change, and "every day" does not.
      return `Every ${inUnits(rule.seconds, UNITS.slice(1))
        .join(' ')
        .replace(/^1 (\w+)$/, '$1')}`;
    case 'calendar':
      return describeCalendar(rule);
    case 'cron':
      return describeCron(rule.expression);
    case 'rrule':
      return describeRrule(rule);
  }
}

function list(words: (string | number | undefined)[]): string {
  return new Intl.ListFormat('en-GB').format(words.map(String));
}

function every(amount: number, unit: string): string {
  return amount === 1 ? `Every ${unit}` : `Every ${amount} ${unit}s`;
}

function position(number: number): string {
  if (number === -1) return 'last';
  return number < 0 ? `${ordinal(-number)} last` : ordinal(number);
}

function weekdaysInWords(weekdays: number[]): string {
  return weekdays.join() === WORKING_DAYS.join() ? 'weekday' : list(weekdays.map((day) => WEEKDAY_NAMES[day - 1]));
}

function monthDaysInWords(days: number[]): string {
  return `the ${list(days.map((day) => (day < 0 ? `${position(day)} day` : ordinal(day))))}`;
}

function monthsInWords(months: number[]): string {
  return list(months.map((month) => MONTH_NAMES[month - 1]));
}

function timesInWords(times: number[]): string {
  const words = times.map(timeOfDay);
  return words.length > 6 ? `${words.slice(0, 2).join(', ')} and so on to ${words.at(-1)}` : list(words);
}

function describeCalendar({ unit, every: amount, times, weekdays, nth, monthDays, months }: CalendarRule): string {
  const at = `at ${timesInWords(times)}`;
  const base = every(amount, unit);
  const month = months ? ` of ${monthsInWords(months)}` : '';
  if (weekdays && nth) return `${base} on the ${position(nth)} ${weekdaysInWords(weekdays)}${month} ${at}`;
  if (weekdays && amount === 1) return `Every ${weekdaysInWords(weekdays)} ${at}`;
  if (weekdays) return `${base} on ${weekdaysInWords(weekdays).replace(/^weekday$/, 'weekdays')} ${at}`;
  if (!monthDays) return `${base} ${at}`;
  const shorter = mayFallShort(monthDays, months) ? ' (or the last day of a shorter month)' : '';
  return `${base} on ${monthDaysInWords(monthDays)}${month}${shorter} ${at}`;
}

function describeCron(expression: string): string {
  const words = (fields: string): string => cronstrue.toString(fields, { use24HourTimeFormat: true });
  const [minute, hour, monthDay, month, weekday] = expression.split(' ');
  if (monthDay === '*' || weekday === '*') return words(expression);
  // With both day fields set, either is enough, where the library would say "and".
  const clause = (days: string): string => words(`0 0 ${days}`).replace(/^At 00:00,? ?(only )?/, '') || 'every day';
  const either = `${clause(`* * ${weekday}`)} or ${clause(`${monthDay} * *`)}`;
  const months = month === '*' ? '' : `, ${words(`0 0 * ${month} *`).replace(/^At 00:00, /, '')}`;
  return `${words(`${minute} ${hour} * * *`)}, ${either}${months}`;
}

function describeRrule(rule: RecurrenceRule): string {
  const { parts, withinDay, times } = spelledOut(rule);
  const { FREQ = '', BYDAY, BYMONTHDAY, BYYEARDAY, BYWEEKNO, BYMONTH, BYHOUR, BYMINUTE, BYSETPOS } = parts;
  const isOfEveryWeek =
    /YEARLY|MONTHLY/.test(FREQ) && !/\d/.test(BYDAY ?? '') && !(BYMONTHDAY || BYYEARDAY || BYWEEKNO || BYSETPOS);
  const dayName = (code: string): string => {
    const name = WEEKDAY_NAMES[WEEKDAY_CODES.indexOf(code.slice(-2))] as string;
    return code.length > 2 ? `the ${position(Number(code.slice(0, -2)))} ${name}` : name;
  };

  return [
    every(Number(parts.INTERVAL ?? 1), RRULE_UNITS[FREQ] as string),
    BYDAY && `on ${isOfEveryWeek ? 'every ' : ''}${list(BYDAY.split(',').map(dayName))}`,
    BYMONTHDAY && `${BYDAY ? 'if it is' : 'on'} ${monthDaysInWords(numbersIn(BYMONTHDAY))}`,
    // A yearly rule that names no month has its days in all twelve.
    BYMONTHDAY && FREQ === 'YEARLY' && !BYMONTH && !BYYEARDAY && !BYWEEKNO && 'of every month',
    BYYEARDAY && `on the ${list(numbersIn(BYYEARDAY).map(position))} day of the year`,
    BYWEEKNO && `in the ${list(numbersIn(BYWEEKNO).map(position))} week`,
    BYMONTH && `${BYMONTHDAY ? 'of' : 'in'} ${monthsInWords(numbersIn(BYMONTH))}`,
    withinDay && BYHOUR && `in the hours ${list(numbersIn(BYHOUR))}`,
    withinDay && BYMINUTE && `at ${list(numbersIn(BYMINUTE))} past`,
    !withinDay && `at ${timesInWords(times)}`,
    BYSETPOS && `(only the ${list(numbersIn(BYSETPOS).map(position))} of these)`,
  ]
    .filter(Boolean)
    .join(' ');
}
