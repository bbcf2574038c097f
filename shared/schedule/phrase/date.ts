import { casual } from 'chrono-node/en';
import { Temporal } from 'temporal-polyfill';
import { WEEKDAY_NAMES } from '../names.ts';
import { invalidRule } from '../rule.ts';
import { describeDate } from '../wording.ts';
import { MONTH, monthNumber, ORDINAL, WEEKDAY, weekdayNumber } from './english.ts';
import { notUnderstood, type Phrase, type Reading } from './phrase.ts';

type PlainDate = Temporal.PlainDate;

/** Gives the day meant, if it is no earlier than `from`. One that names its year or says "today" ignores `from`. */
export type DayChoice = (from: PlainDate) => PlainDate;

interface DateFields {
  year?: number | undefined;
  month: number;
  day: number;
  text: string;
}

function dateOrNothing(year: number, month: number, day: number): PlainDate | undefined {
  try {
    return Temporal.PlainDate.from({ year, month, day }, { overflow: 'reject' });
  } catch {
    return undefined;
  }
}

export function firstSuchDate({ year, month, day, text }: DateFields, from: PlainDate): PlainDate {
  // Eight years reach the next 29 February.
  const years = year === undefined ? Array.from({ length: 9 }, (_, ahead) => from.year + ahead) : [year];
  const dates = years.flatMap((candidate) => dateOrNothing(candidate, month, day) ?? []);
  const date =
    year === undefined ? dates.find((candidate) => Temporal.PlainDate.compare(candidate, from) >= 0) : dates[0];
  if (!date) throw invalidRule(`"${text}" is not a real date.`);
  return date;
}

function monthComesFirst(locale: string): boolean {
  const order = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return order.indexOf('month') < order.indexOf('day');
}

/** A date in digits. Where day and month could be either way round, the locale decides and a note says how. */
export function takeNumericDate(phrase: Phrase, reading: Reading, today: PlainDate): DateFields | undefined {
  const yearFirst = phrase.take('(\\d{4})([-/.])(\\d{1,2})\\2(\\d{1,2})');
  if (yearFirst) {
    const [text = '', year, , month, day] = yearFirst;
    return { year: Number(year), month: Number(month), day: Number(day), text };
  }
  const match =
    phrase.take('(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4}|\\d\\d)') ??
    phrase.take('(\\d{1,2})(/|\\.(?=\\d+\\.))(\\d{1,2})\\.?');
  if (!match) return undefined;
  const [text = '', left, separator, right, digits] = match;
  const [first, second] = [Number(left), Number(right)];
  const year = digits ? Number(digits.padStart(4, '20')) : undefined;
  // Nobody writes the month first with dots.
  const monthFirst = second > 12 || (first <= 12 && separator !== '.' && monthComesFirst(reading.locale));
  const fields = monthFirst ? { year, month: first, day: second, text } : { year, month: second, day: first, text };
  if (first <= 12 && second <= 12 && first !== second) {
    reading.notes.push(`${text} is read as ${describeDate(firstSuchDate(fields, today).toString())}.`);
  }
  return fields;
}

export function takeMonthAndDay(phrase: Phrase): DateFields | undefined {
  const day = '(\\d{1,2})(?:st|nd|rd|th)?';
  const year = '(?:\\.?,?[ -](\\d{4}))?';
  const dayFirst = phrase.take(`${day}\\.?[ -]?(?:of )?(${MONTH})${year}`);
  const monthFirst = dayFirst ? undefined : phrase.take(`(${MONTH})\\.? ?(?:the )?${day}${year}`);
  const [text, first = '', second = '', digits] = dayFirst ?? monthFirst ?? [];
  if (!text) return undefined;
  const [dayText, monthText] = dayFirst ? [first, second] : [second, first];
  return { year: digits ? Number(digits) : undefined, month: monthNumber(monthText), day: Number(dayText), text };
}

function takeCalendarDate(phrase: Phrase, reading: Reading, today: PlainDate): DayChoice | undefined {
  const fields = takeNumericDate(phrase, reading, today) ?? takeMonthAndDay(phrase);
  if (fields) {
    const which = fields.year === undefined ? phrase.take('(this|next) year')?.[1] : undefined;
    const year = which ? today.year + (which === 'next' ? 1 : 0) : fields.year;
    return (from) => firstSuchDate({ ...fields, year }, from);
  }
  const [text, digits] = phrase.take('last day|end(?= of (?:the |this |next )?month)') ?? phrase.take(ORDINAL) ?? [];
  if (!text) return undefined;
  const which = phrase.take('(this |next )?month')?.[1];
  return (from) => {
    const months = which
      ? [today.add({ months: which === 'next ' ? 1 : 0 })]
      : [0, 1, 2].map((ahead) => from.add({ months: ahead }));
    const dates = months.flatMap(
      ({ year, month, daysInMonth }) => dateOrNothing(year, month, Number(digits ?? daysInMonth)) ?? [],
    );
    const date = dates.find((candidate) => which || Temporal.PlainDate.compare(candidate, from) >= 0);
    if (!date) throw invalidRule(`"${text}" is not a day of that month.`);
    return date;
  };
}

/** "Tomorrow", "Friday", "next Monday": whatever is left must be one such expression, which chrono reads. */
function takeRelativeDay(phrase: Phrase): DayChoice | undefined {
  const text = phrase.rest.replace(/\b(this )?coming /, '');
  if (!text) return undefined;
  return (from) => {
    // Noon, so that no clock change in the machine's own zone can move the day.
    const reference = new Date(from.year, from.month - 1, from.day, 12);
    const [result] = casual.parse(text, reference, { forwardDate: true });
    const rest = result ? text.replace(result.text, ' ').trim() : text;
    if (!result || rest) throw notUnderstood(rest);
    const { start, end } = result;
    const namesDay = start.isCertain('day') || start.isCertain('weekday') || /^next (month|year)$/.test(text);
    if (end || !namesDay || start.isCertain('hour') || start.isCertain('timezoneOffset')) throw notUnderstood(text);
    return new Temporal.PlainDate(Number(start.get('year')), Number(start.get('month')), Number(start.get('day')));
  };
}

/** Takes the rest of the phrase as a day. Gives nothing if no words are left. */
export function takeDay(phrase: Phrase, reading: Reading, today: PlainDate): DayChoice | undefined {
  const dated = takeCalendarDate(phrase, reading, today);
  const week =
    dated || !phrase.has(`${WEEKDAY}|week after next`) ? undefined : phrase.take('(this|next) week|week after next');
  if (!dated && !week) {
    const rolls = new RegExp(`^(this |coming |this coming )?(${WEEKDAY}|weekend)$`).test(phrase.rest);
    const relative = takeRelativeDay(phrase);
    return relative && ((from) => relative(rolls ? from : today));
  }
  const [name] = phrase.take(WEEKDAY) ?? [];
  phrase.finish();
  const weekday = name ? weekdayNumber(name) : undefined;
  if (!dated) {
    const weeks = { this: 0, next: 1 }[week?.[1] ?? ''] ?? 2;
    return () => today.add({ days: 7 * weeks + (weekday ?? today.dayOfWeek) - today.dayOfWeek });
  }
  return (from) => {
    const date = dated(from);
    if (weekday === undefined || weekday === date.dayOfWeek) return date;
    throw invalidRule(`${describeDate(date.toString())} is a ${WEEKDAY_NAMES[date.dayOfWeek - 1]}, not "${name}".`);
  };
}
