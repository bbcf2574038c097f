// Reads the days that someone looks back on: "Tuesday" is the one that has been, where a reminder's is the one to come.
import { Temporal } from 'temporal-polyfill';
import type { DogearError } from '../../errors.ts';
import { DAY, toIso } from '../../instants.ts';
import { worded } from '../../locales/wording.ts';
import type { Days } from '../../search.ts';
import { dayOfDate, instantOfWall, inZone } from '../calendar/wall-time.ts';
import { invalidRule } from '../rule.ts';
import { fromChinese } from './chinese.ts';
import { firstSuchDate, takeMonthAndDay, takeNumericDate } from './date.ts';
import { requireWeekday } from './day.ts';
import { applyRewrites, MONTH, monthNumber, plainEnglish, type Rewrite, WEEKDAY, weekdayNumber } from './english.ts';
import { Phrase, type Reading } from './phrase.ts';

type PlainDate = Temporal.PlainDate;
type Stretch = [first: PlainDate, last: PlainDate];
type Context = Pick<Reading, 'now' | 'locale' | 'zone'>;

const { compare } = Temporal.PlainDate;
const UNIT = '(day|week|month|year)s?';
const RANGE =
  /^(?:from |between |从)?(.+?)(?: (?:to|until|till|through|and|-) | ?(?:\.\.|[–—~到至]) ?|(?<=[a-z]|(?:^| )\d\d?)-(?=[a-z]+$|\d\d?(?: |$)))(.+)$/;

function chineseFor(year: number): Rewrite[] {
  return [
    [/[前去今]年/g, (word = '') => `${year - '今去前'.indexOf(word.charAt(0))}年`],
    [/^(\d{4})年$/, '$1'],
    [/大?前天/, (word = '') => `${word.length} days ago`],
    [/昨晚/, '昨天'],
    [/上个?周末/, 'last weekend'],
    [
      /(上上?)个?(?:周|星期|礼拜)([一二三四五六日天]?)/,
      (_, up = '', day = '') => `${up.length} weeks ago${day && `周${day}`}`,
    ],
    [/(上上?)个?月/, (_, up = '') => `${up.length} months ago`],
    [/^(?:最近|过去|近)的?/, 'past '],
    [/(?<=[天周期月年])[之以]?前$/, 'ago'],
    // The reader of Chinese knows a month only with a day.
    [/^(\d{4}年)?([\d一二三四五六七八九十]+)月份?$/, 'month $1$2月1日'],
  ];
}

const ENGLISH: Rewrite[] = [
  [/^(?:on|in|during) |\bthe (?!\d)|,/g, ''],
  [/^day before yesterday$/, '2 days ago'],
  [/^(?:today|this (?:morning|afternoon|evening)|tonight)$/, '0 days ago'],
  [/^(?:yesterday(?: \w+)?|last night)$/, '1 day ago'],
  [/\b(this|last|previous) (week|month|year)\b/, (_, which, unit = '') => `${which === 'this' ? 0 : 1} ${unit} ago`],
  [new RegExp(`^this (?=${WEEKDAY}$)`), '0 week ago '],
  [new RegExp(`^(${WEEKDAY}) (\\d+ weeks? ago)$`), '$2 $1'],
];

function whole(unit: string, day: PlainDate): Stretch {
  const before = { day: 0, week: day.dayOfWeek - 1, month: day.day - 1, year: day.dayOfYear - 1 }[unit] ?? 0;
  const first = day.subtract({ days: before });
  return [first, first.add({ [`${unit}s`]: 1 }).subtract({ days: 1 })];
}

function latestWeekday(weekday: number, notAfter: PlainDate): PlainDate {
  return notAfter.subtract({ days: (notAfter.dayOfWeek - weekday + 7) % 7 });
}

function countedBack(text: string, today: PlainDate): Stretch | undefined {
  const [, count = '1', span] = new RegExp(`^(?:last|past) (?:([1-9]\\d{0,3}) )?${UNIT}$`).exec(text) ?? [];
  if (span) return [today.subtract({ [`${span}s`]: Number(count) }).add({ days: 1 }), today];
  const [, back, unit, weekday] =
    new RegExp(`^(\\d{1,3}) ${UNIT} ago(?:(?<=weeks? ago) (${WEEKDAY}))?$`).exec(text) ?? [];
  if (!unit) return undefined;
  const stretch = whole(unit, today.subtract({ [`${unit}s`]: Number(back) }));
  return weekday ? whole('day', latestWeekday(weekdayNumber(weekday), stretch[1])) : stretch;
}

function namedDate(text: string, context: Context, today: PlainDate, notAfter: PlainDate): Stretch | undefined {
  const phrase = new Phrase(text);
  const back = phrase.take('([01]) year ago')?.[1];
  const isLast = phrase.take('^last') !== undefined;
  const isMonth = phrase.take('^month') !== undefined;
  const reading = { ...context, usualTime: 0, asSpoken: true, notes: [] };
  const date = takeNumericDate(phrase, reading, today) ?? takeMonthAndDay(phrase);
  const [, name, digits, isoYear, isoMonth] = date
    ? []
    : (phrase.take(`(${MONTH})(?: (\\d{4}))?|(\\d{4})-(\\d\\d?)`) ?? []);
  const [weekday] = (date && phrase.take(WEEKDAY)) ?? [];
  if (phrase.rest || !(date || name || isoMonth)) return undefined;
  const year = date?.year ?? (back ? today.year - Number(back) : Number(digits ?? isoYear) || undefined);
  const fields = date ?? { month: name ? monthNumber(name) : Number(isoMonth), day: 1, text };
  const latest = isLast ? notAfter.subtract(date ? { days: 1 } : { days: notAfter.day }) : notAfter;
  let day = firstSuchDate({ ...fields, year }, latest);
  // Eight years reach a 29 February.
  for (let years = 1; !year && years <= 8 && compare(day, latest) > 0; years++)
    day = firstSuchDate(fields, latest.subtract({ years }));
  return whole(date && !isMonth ? 'day' : 'month', weekday ? requireWeekday(day, weekday) : day);
}

/** Words that leave the week or the year open mean the latest up to `notAfter`, which is given the length of that period. */
function readOne(
  typed: string,
  context: Context,
  today: PlainDate,
  notAfter: (period: Temporal.DurationLike) => PlainDate = () => today,
): Stretch | undefined {
  const spoken = plainEnglish(fromChinese(applyRewrites(typed, chineseFor(today.year))));
  const text = applyRewrites(spoken, ENGLISH).trim();
  if (/^(19|20)\d\d$/.test(text)) return whole('year', new Temporal.PlainDate(Number(text), 1, 1));
  const [, isLast, name] = new RegExp(`^(last |past )?(${WEEKDAY}|weekend)$`).exec(text.replace(/^this /, '')) ?? [];
  if (name === 'weekend') {
    const saturday = latestWeekday(6, today.subtract({ days: isLast ? 2 : 0 }));
    return [saturday, saturday.add({ days: 1 })];
  }
  if (name)
    return whole(
      'day',
      latestWeekday(weekdayNumber(name), isLast ? today.subtract({ days: 1 }) : notAfter({ weeks: 1 })),
    );
  const number = Number(/^(?:the )?(\d\d?)(?:st|nd|rd|th)$/.exec(text)?.[1]);
  if (number >= 1 && number <= 31) {
    let day = notAfter({ months: 1 });
    while (day.day !== number) day = day.subtract({ days: 1 });
    return [day, day];
  }
  return countedBack(text, today) ?? namedDate(text, context, today, notAfter({ years: 1 }));
}

function readRange(text: string, context: Context, today: PlainDate): Stretch | undefined {
  // In "1 to 5 March", a bare number is a day of the other end's month.
  const [left, right] = (RANGE.exec(text)?.slice(1) ?? []).map((end) => end.trim().replace(/^\d\d?$/, '$&th'));
  const start = left && readOne(left, context, today);
  if (!start || !right) return undefined;
  const isBare = /^\d+(st|nd|rd|th)$/.test(left);
  const end = readOne(right, context, today, (period) =>
    isBare && !/^\d+(st|nd|rd|th)$/.test(right) ? today : start[0].add(period).subtract({ days: 1 }),
  );
  if (!end) return undefined;
  const [first] =
    isBare || compare(start[0], end[1]) > 0 ? (readOne(left, context, today, () => end[1]) ?? start) : start;
  return compare(first, end[1]) <= 0 ? [first, end[1]] : undefined;
}

function unreadable(text: string): DogearError {
  return invalidRule(worded('search.notDays', { text }));
}

export function readPastDays(typed: string, context: Context): Days {
  const zone = context.zone();
  const today = inZone(context.now, zone).toPlainDate();
  const text = typed.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  const read = (words: string): Stretch | undefined =>
    readOne(words, context, today) ?? readRange(words, context, today);
  const days = (first: PlainDate | undefined, last: PlainDate | undefined): Days => {
    const startOf = (day: number): string => toIso(instantOfWall(day * DAY, zone));
    return {
      first: first?.toString() ?? null,
      last: last?.toString() ?? null,
      ...(first && { from: startOf(dayOfDate(first)) }),
      ...(last && { to: startOf(dayOfDate(last) + 1) }),
    };
  };
  const stretch = read(text);
  if (stretch) return days(...stretch);
  const english = text
    .replace(/^[自从]*(.+?)(?:以来|至今|起)$/, 'since $1')
    .replace(/^(.+?)[之以]([前后])$/, (_, day: string, side: string) => `${side === '前' ? 'before' : 'after'} ${day}`);
  const [, side, words = ''] = /^(since|from|after|before|until) (.+)$/.exec(english) ?? [];
  const [first, last] = readOne(words, context, today) ?? [];
  if (!first || !last) throw unreadable(typed.trim());
  if (side === 'before' || side === 'until')
    return days(undefined, side === 'until' ? last : first.subtract({ days: 1 }));
  return days(side === 'after' ? last.add({ days: 1 }) : first, undefined);
}
