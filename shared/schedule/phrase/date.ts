import { Temporal } from 'temporal-polyfill';
import { worded } from '../../locales/wording.ts';
import { invalidRule } from '../rule.ts';
import { dayInWords } from '../wording.ts';
import { MONTH, monthNumber } from './english.ts';
import type { Phrase, Reading } from './phrase.ts';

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
  if (!date) throw invalidRule(worded('times.notRealDate', { text }));
  return date;
}

function monthComesFirst(locale: string): boolean {
  const order = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return order.indexOf('month') < order.indexOf('day');
}

/** A date in digits. Where day and month could be either way round, the locale decides and a note says how. */
export function takeNumericDate(phrase: Phrase, reading: Reading, today: PlainDate): DateFields | undefined {
  const yearFirst =
    phrase.take('(\\d{4})([-/.])(\\d{1,2})\\2(\\d{1,2})') ?? phrase.take('(20\\d\\d)()(\\d\\d)(\\d\\d)');
  if (yearFirst) {
    const [text = '', year, , month, day] = yearFirst;
    return { year: Number(year), month: Number(month), day: Number(day), text };
  }
  const match =
    phrase.take('(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4}|\\d\\d)') ??
    phrase.take('(\\d{1,2})(/|\\.(?=\\d+\\.))(\\d{1,2})\\.?');
  if (!match) return undefined;
  const [text = '', left, separator, right, digits] = match;
  const first = Number(left);
  const second = Number(right);
  const year = digits ? Number(digits.padStart(4, '20')) : undefined;
  // Nobody writes the month first with dots.
  const monthFirst = second > 12 || (first <= 12 && separator !== '.' && monthComesFirst(reading.locale));
  const fields = monthFirst ? { year, month: first, day: second, text } : { year, month: second, day: first, text };
  if (first <= 12 && second <= 12 && first !== second) {
    reading.notes.push(worded('times.isReadAs', { text, date: dayInWords(firstSuchDate(fields, today).toString()) }));
  }
  return fields;
}

export function takeMonthAndDay(phrase: Phrase): DateFields | undefined {
  const day = '(\\d{1,2})(?:st|nd|rd|th)?';
  const year = '(?:\\.?,?[ /-](\\d{4}))?';
  // With the month as a word, any order is plain: "2027/Sep/23", "23-2027-Sep".
  const [joined = ''] = phrase.take(`(?=[\\w/-]*\\d{4})(?=[\\w/-]*${MONTH})\\w+([/-])\\w+\\1\\w+`) ?? [];
  if (joined) {
    const [digits, name, number] = [/\d{4}/, /[a-z]{3,}/, /\b\d\d?(?!\d)/].map((part) => part.exec(joined)?.[0] ?? '');
    return { year: Number(digits), month: monthNumber(name as string), day: Number(number), text: joined };
  }
  const dayFirst = phrase.take(`${day}\\.?[ /-]?(?:of )?(${MONTH})${year}`);
  const monthFirst = dayFirst ? undefined : phrase.take(`(${MONTH})\\.?[ /-]?(?:the )?${day}${year}`);
  const [text, first = '', second = '', digits] = dayFirst ?? monthFirst ?? [];
  if (!text) return undefined;
  const [dayText, monthText] = dayFirst ? [first, second] : [second, first];
  return { year: digits ? Number(digits) : undefined, month: monthNumber(monthText), day: Number(dayText), text };
}

export function takeYear(phrase: Phrase, today: PlainDate): number | undefined {
  const which = phrase.take('(this|next) year')?.[1];
  return which ? today.year + (which === 'next' ? 1 : 0) : undefined;
}
