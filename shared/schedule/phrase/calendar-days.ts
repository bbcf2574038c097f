import type { Temporal } from 'temporal-polyfill';
import { worded } from '../../locales/wording.ts';
import { WORKING_DAYS } from '../names.ts';
import { type CalendarRule, type CalendarUnit, invalidRule } from '../rule.ts';
import { firstSuchDate, takeMonthAndDay, takeNumericDate } from './date.ts';
import { MONTH, monthNumber, ORDINAL, WEEKDAY, weekdayNumber } from './english.ts';
import { notUnderstood, type Phrase, type Reading } from './phrase.ts';

export type CalendarDays = Pick<CalendarRule, 'unit' | 'every' | 'weekdays' | 'nth' | 'monthDays' | 'months'>;

const ADVERBS: Record<string, [CalendarUnit, number]> = {
  daily: ['day', 1],
  nightly: ['day', 1],
  weekly: ['week', 1],
  fortnightly: ['week', 2],
  monthly: ['month', 1],
  quarterly: ['month', 3],
  yearly: ['year', 1],
  annually: ['year', 1],
};
export const REPEAT_WORDS = `every|hourly|weekdays|weekends|${Object.keys(ADVERBS).join('|')}|(?:mon|tues|wednes|thurs|fri|satur|sun)days|(?:morning|afternoon|evening|night)s`;

function ascending(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((left, right) => (left < 0 ? 99 : left) - (right < 0 ? 99 : right));
}

function takePeriod(phrase: Phrase): [CalendarUnit, number] | undefined {
  const [adverb] = phrase.take(Object.keys(ADVERBS).join('|')) ?? [];
  if (adverb) return ADVERBS[adverb];
  if (phrase.take('(?<=every )other(?= weekend)')) return ['week', 2];
  if (phrase.take('every quarter')) return ['month', 3];
  const [text, amount = '1', unit] =
    phrase.take('every (?:(other|\\d+)(?:st|nd|rd|th)? ?)?(day|week|month|year)s?(?! of)') ?? [];
  if (!text) return phrase.take('(?:of )?the month|of month') ? ['month', 1] : undefined;
  const every = amount === 'other' ? 2 : Number(amount);
  if (every < 1 || every > 1000) throw notUnderstood(text);
  return [unit as CalendarUnit, every];
}

export function takeWeekdays(phrase: Phrase): number[] {
  const ranges = phrase
    .takeAll(`(${WEEKDAY}) ?(?:to|-|through|thru) ?(${WEEKDAY})`)
    .flatMap(([, from = '', to = '']) => {
      const first = weekdayNumber(from);
      const last = weekdayNumber(to);
      return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => ((first + step - 1) % 7) + 1);
    });
  const lists = phrase
    .takeAll(`${WEEKDAY}(?:/${WEEKDAY})*`)
    .flatMap(([text = '']) => text.split('/').map(weekdayNumber));
  const groups = phrase.takeAll('week(day|end)s?').flatMap(([, kind]) => (kind === 'day' ? WORKING_DAYS : [6, 7]));
  return ascending([...ranges, ...lists, ...groups]);
}

/** "the last Friday of the month", and "every other Monday", which looks like it. */
function takeCountedWeekday(phrase: Phrase, period: [CalendarUnit, number] | undefined): CalendarDays | undefined {
  const [text, count = '', name = ''] =
    phrase.take(`(other|last|\\d+)(?:st|nd|rd|th)? (${WEEKDAY}|weekday)s?(?= |$|,)`) ?? [];
  if (!text) return undefined;
  const weekdays = name === 'weekday' ? WORKING_DAYS : [weekdayNumber(name)];
  const month = phrase.take(`(?:in )?(${MONTH})`)?.[1];
  // "Every 2 weekdays" is not the second one of the month.
  if (name === 'weekday' && /^\d+ /.test(text)) throw notUnderstood(text);
  const nth = count === 'last' ? -1 : Number(count);
  if (!period && !month && name !== 'weekday' && (count === 'other' || nth === 2 || /^\d+ /.test(text))) {
    return {
      unit: 'week',
      every: count === 'other' ? 2 : Math.max(1, nth),
      weekdays: ascending([...weekdays, ...takeWeekdays(phrase)]),
    };
  }
  if (!period && !month && nth > 2) {
    throw invalidRule(worded('times.couldMeanEvery', { text, count: nth, day: name, text2: text }));
  }
  const [unit, every] = period ?? [month ? 'year' : 'month', 1];
  if (!(nth === -1 || (nth >= 1 && nth <= 5)) || unit !== (month ? 'year' : 'month')) throw notUnderstood(text);
  return { unit, every, weekdays, nth, ...(month && { months: [monthNumber(month)] }) };
}

function takeMonthDays(phrase: Phrase): number[] {
  const last = phrase.takeAll('last day|last|end').map(() => -1);
  const numbered = [...phrase.takeAll(`${ORDINAL}(?: day)?`), ...phrase.takeAll('day (\\d{1,2})')];
  const impossible = numbered.find(([, day]) => Number(day) < 1 || Number(day) > 31);
  if (impossible) throw invalidRule(worded('times.noMonth', { text: impossible[0] as string }));
  return ascending([...last, ...numbered.map(([, day]) => Number(day))]);
}

function takeDays(phrase: Phrase, reading: Reading, first: Temporal.PlainDate): CalendarDays {
  const period = takePeriod(phrase);
  const counted = takeCountedWeekday(phrase, period);
  if (counted) return counted;
  const [unit, every = 1] = period ?? [];

  const date =
    !unit || unit === 'year' ? (takeMonthAndDay(phrase) ?? takeNumericDate(phrase, reading, first)) : undefined;
  if (date) {
    if (date.year) throw notUnderstood(String(date.year));
    firstSuchDate(date, first);
    return { unit: 'year', every, months: [date.month], monthDays: [date.day] };
  }
  if (unit === 'year') {
    const month = phrase.has('last day|end') ? phrase.take(MONTH)?.[0] : undefined;
    if (month) return { unit, every, months: [monthNumber(month)], monthDays: takeMonthDays(phrase) };
    return { unit, every, months: [first.month], monthDays: [first.day] };
  }

  const monthDays = !unit || unit === 'month' ? takeMonthDays(phrase) : [];
  if (unit === 'month' || monthDays.length > 0) {
    return { unit: 'month', every, monthDays: monthDays.length > 0 ? monthDays : [first.day] };
  }
  if (unit === 'day' && every > 1) return { unit, every };
  const weekdays = takeWeekdays(phrase);
  if (weekdays.length > 0) return { unit: 'week', every, weekdays };
  return unit === 'week' ? { unit, every, weekdays: [first.dayOfWeek] } : { unit: 'day', every };
}

/** Takes the days on which a phrase repeats. What it leaves unsaid comes from `first`, the day it starts. */
export function takeCalendarDays(phrase: Phrase, reading: Reading, first: Temporal.PlainDate): CalendarDays {
  // A quarter's first or last days are the calendar's; "quarterly on the 5th" just keeps three months apart.
  const ofQuarter = phrase.has('every quarter|quarterly') && phrase.has(`last|end|1st|${ORDINAL} .*of every quarter`);
  const text = phrase.rest;
  const days = takeDays(phrase, reading, first);
  if (!ofQuarter) return days;
  const positions = days.nth ? [days.nth] : (days.monthDays ?? []);
  const closing = positions.includes(-1);
  if (closing && positions.length > 1) throw notUnderstood(text);
  return { ...days, unit: days.nth ? 'month' : 'year', every: 1, months: closing ? [3, 6, 9, 12] : [1, 4, 7, 10] };
}
