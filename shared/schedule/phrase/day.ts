import { casual } from 'chrono-node/en';
import { Temporal } from 'temporal-polyfill';
import { worded } from '../../locales/wording.ts';
import { WEEKDAY_NAMES } from '../names.ts';
import { invalidRule } from '../rule.ts';
import { dayInWords, weekdayInWords } from '../wording.ts';
import { type DayChoice, firstSuchDate, takeMonthAndDay, takeNumericDate, takeYear } from './date.ts';
import { COUNTED_WEEKDAY, takeDayOfMonth } from './day-of-month.ts';
import { MONTH, WEEKDAY, weekdayNumber } from './english.ts';
import { notUnderstood, type Phrase, type Reading } from './phrase.ts';

type PlainDate = Temporal.PlainDate;

const FRIDAY = 5;
const SATURDAY = 6;
const SUNDAY = 7;

function takeDate(phrase: Phrase, reading: Reading, today: PlainDate, earliest: PlainDate): DayChoice | undefined {
  const fields = phrase.has(COUNTED_WEEKDAY)
    ? undefined
    : (takeNumericDate(phrase, reading, earliest) ?? takeMonthAndDay(phrase));
  if (!fields) return takeDayOfMonth(phrase, today);
  const year = fields.year ?? takeYear(phrase, today);
  return (from) => firstSuchDate({ ...fields, year }, from);
}

function workingDaysAfter(today: PlainDate, count: number): PlainDate {
  // A weekend counts as the Friday before it.
  const sinceMonday = Math.min(today.dayOfWeek, FRIDAY) - 1 + count;
  return today.add({ days: 1 - today.dayOfWeek + 7 * Math.floor(sinceMonday / 5) + (sinceMonday % 5) });
}

/** A day that is named by its place in this week or a later one. */
function dayOfWeek(text: string, reading: Reading, today: PlainDate): DayChoice | undefined {
  const inWeek = (which: string | undefined, weekday: number): PlainDate =>
    today.add({ days: 7 * ({ next: 1, 'after next': 2 }[which ?? ''] ?? 0) + weekday - today.dayOfWeek });
  const [, named, afterNext] = /\b(this|next) week\b|\bweek (after next)\b/.exec(text) ?? [];
  const which = named ?? afterNext;
  const rest = text.replace(/\b(this|next) week\b|\bweek after next\b/, '').trim();

  const [weekend, itsWeek = which] = /^(?:(this|next) )?weekend$/.exec(rest) ?? [];
  if (weekend) {
    // Once Saturday's time has passed, the weekend still has its Sunday.
    const saturday = inWeek(itsWeek, SATURDAY);
    return (from) => (Temporal.PlainDate.compare(from, saturday) > 0 ? inWeek(itsWeek, SUNDAY) : saturday);
  }
  if (rest === (which ? 'end' : 'end week')) {
    reading.notes.push(worded('times.endWeekRead'));
    return () => inWeek(which, FRIDAY);
  }
  if (which && new RegExp(`^${WEEKDAY}$`).test(rest)) return () => inWeek(which, weekdayNumber(rest));
  return afterNext && !rest ? () => inWeek(which, today.dayOfWeek) : undefined;
}

/** "Yesterday", "Friday", "next Monday": the text must be one such expression, which chrono reads. */
function casualDay(typed: string, from: PlainDate): PlainDate {
  // Noon, so that no clock change in the machine's own zone can move the day.
  const reference = new Date(from.year, from.month - 1, from.day, 12);
  // chrono does not know every short form, such as "tues".
  const text = typed.replace(
    new RegExp(`\\b${WEEKDAY}\\b`),
    (name) => WEEKDAY_NAMES[weekdayNumber(name) - 1]?.toLowerCase() ?? name,
  );
  const [result] = casual.parse(text, reference, { forwardDate: !/\b(last|past)\b/.test(text) });
  const rest = result ? text.replace(result.text, ' ').trim() : text;
  if (!result || rest) throw notUnderstood(rest);
  const { start, end } = result;
  // chrono has its own idea of these, which can be a week out.
  const namesDay = (start.isCertain('day') || start.isCertain('weekday')) && !/week(day|end)/.test(text);
  if (end || !namesDay || start.isCertain('hour') || start.isCertain('timezoneOffset')) throw notUnderstood(text);
  return new Temporal.PlainDate(Number(start.get('year')), Number(start.get('month')), Number(start.get('day')));
}

function relativeDay(text: string, reading: Reading, today: PlainDate): DayChoice {
  // The commonest days by far, and chrono takes 60 ms to get ready.
  if (text === 'today' || text === 'tomorrow') return () => today.add({ days: text === 'today' ? 0 : 1 });
  const [, near, named] =
    new RegExp(`^(?=.*\\b(today|tomorrow)\\b)(?=.*\\b(${WEEKDAY})\\b)\\w+ \\w+$`).exec(text) ?? [];
  if (named) return () => requireWeekday(today.add({ days: near === 'today' ? 0 : 1 }), named);
  const workingDays = /^([1-9]\d{0,3}) weekday ahead$/.exec(text)?.[1];
  if (workingDays) return () => workingDaysAfter(today, Number(workingDays));
  const [, count, name] = new RegExp(`^([1-9]\\d?) (${WEEKDAY}) ahead$`).exec(text) ?? [];
  if (name)
    return () => today.add({ days: ((weekdayNumber(name) - today.dayOfWeek + 6) % 7) + 1, weeks: Number(count) - 1 });
  if (/^next (month|year)$/.test(text)) return () => today.add({ months: text === 'next month' ? 1 : 12 });
  const rolls = new RegExp(`^(this )?${WEEKDAY}$`).test(text);
  return dayOfWeek(text, reading, today) ?? ((from) => casualDay(text, rolls ? from : today));
}

/** Takes the rest of the phrase as a day, which will be looked for from `earliest`. Gives nothing if no words are left. */
export function takeDay(
  phrase: Phrase,
  reading: Reading,
  today: PlainDate,
  earliest: PlainDate,
): DayChoice | undefined {
  phrase.take(`(?:next|this|coming)(?= \\d+/\\d| ${MONTH} \\d)`);
  const dated = takeDate(phrase, reading, today, earliest);
  if (!dated)
    return phrase.rest ? relativeDay(phrase.rest.replace(/\b(this )?coming /, ''), reading, today) : undefined;
  const [name] = phrase.take(WEEKDAY) ?? [];
  phrase.finish();
  return (from) => (name ? requireWeekday(dated(from), name) : dated(from));
}

export function requireWeekday(date: PlainDate, name: string): PlainDate {
  if (weekdayNumber(name) === date.dayOfWeek) return date;
  throw invalidRule(
    worded('times.wrongWeekday', {
      date: dayInWords(date.toString()),
      weekday: weekdayInWords(date.dayOfWeek),
      weekday2: weekdayInWords(weekdayNumber(name)),
    }),
  );
}
