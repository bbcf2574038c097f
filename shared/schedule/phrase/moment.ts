import type { Temporal } from 'temporal-polyfill';
import { DAY, SECOND } from '../../instants.ts';
import { worded } from '../../locales/wording.ts';
import { dayOfDate, instantOfWall, inZone } from '../calendar/wall-time.ts';
import { invalidRule } from '../rule.ts';
import { DAY_SECONDS, END_OF_DAY, takeClocks } from './clock.ts';
import type { DayChoice } from './date.ts';
import { requireWeekday, takeDay } from './day.ts';
import { DURATION, readDuration } from './duration.ts';
import { MONTH, WEEKDAY } from './english.ts';
import { notUnderstood, Phrase, type Reading } from './phrase.ts';

export interface Moment {
  at: number;
  /** What the phrase itself said: a day, a time of day, or both. A pure delay says neither. */
  day?: number | undefined;
  time?: number | undefined;
  /** It named a day, and its hour is the usual one. */
  allDay?: boolean;
}

export function todayFor(reading: Reading): Temporal.PlainDate {
  return inZone(reading.now, reading.zone()).toPlainDate();
}

/** In "Saturday, 3 days from now" the weekday only says again which day it is. With whole weeks, it says which day of them. */
function checkedWeekday(
  phrase: Phrase,
  today: Temporal.PlainDate,
  span: { months: number; days: number },
): DayChoice | undefined {
  const [name] = new RegExp(`^${WEEKDAY}$`).exec(phrase.rest) ?? [];
  if (!name || (span.months === 0 && span.days % 7 === 0)) return undefined;
  requireWeekday(today.add(span), name);
  return () => today;
}

/** Once nine in the morning has passed, "today at 9" is the evening's. */
export function withHourAhead(text: string, reading: Reading): string {
  const [, hour, minutes = '0'] =
    /^(?=.*\btoday\b)(?:today )?(?:at )?([7-9]|1[01])(?::(\d\d))?(?: today)?$/.exec(text) ?? [];
  if (!hour || !reading.asSpoken) return text;
  const present = inZone(reading.now, reading.zone());
  return Number(hour) * 60 + Number(minutes) <= present.hour * 60 + present.minute
    ? `today ${hour}:${minutes.padStart(2, '0')}pm`
    : text;
}

/**
 * One point in time. What it leaves open is filled in to give the first such time after `notBefore`,
 * looking from today or from `earliest`. An `earliest` that has passed allows a time that has too.
 */
export function readMoment(
  text: string,
  reading: Reading,
  notBefore: number = reading.now,
  earliest?: Temporal.PlainDate,
): Moment {
  const phrase = new Phrase(
    text
      .replace(/\btonight\b/, 'today night')
      .replace(/\bthis (morning|afternoon|evening|noon)\b/, 'today $1')
      .replace(new RegExp(`^(?:at )?(?:the )?(?:${END_OF_DAY})$`), 'today $&'),
  );
  if (phrase.has(`at ${DURATION}`)) throw notUnderstood(text);
  const [shiftWords = '', shift] =
    phrase.take(`(?:in |after |\\+ ?)?(${DURATION})(?:'s?)?(?: time)?(?: from now| later| from| after| before)?`) ?? [];
  const duration = shift ? readDuration(shift) : { months: 0, days: 0, seconds: 0 };
  const isBefore = shiftWords.endsWith('before');
  const [time, another] = takeClocks(phrase, reading);
  const isDate = /\d|\b(?:last|end)\b/.test(phrase.rest);
  const namesMonth = phrase.has(`${MONTH}|\\d+/[\\d/]+`);
  // "A year from Christmas" could count from the last one or the next.
  const isYearUnclear = duration.months >= 12 && namesMonth && !phrase.has('\\d{4}');
  if (isYearUnclear || (isBefore && phrase.rest === '')) throw notUnderstood(text);
  if (another !== undefined) throw invalidRule(worded('times.twoTimesDay', { text }));
  if (duration.seconds > 0 && time !== undefined && phrase.rest === '') throw notUnderstood(text);
  if (shift && duration.months + duration.days === 0 && time === undefined && phrase.rest === '') {
    return { at: reading.now + duration.seconds * SECOND };
  }

  const zone = reading.zone();
  const today = todayFor(reading);
  const afterMidnight = time !== undefined && time >= DAY_SECONDS && !shift;
  // "Tonight at 2", said at half past one, is the night that began yesterday.
  if (afterMidnight && !earliest && phrase.rest === 'today') phrase.take('today');
  const from = earliest ?? today;
  const sign = isBefore ? -1 : 1;
  const span = { months: sign * duration.months, days: sign * duration.days };
  const isFromNow = shift && !/(?:from|after|before)$/.test(shiftWords);
  const choice = (isFromNow && checkedWeekday(phrase, today, span)) || takeDay(phrase, reading, today, from);
  if (!choice && time === undefined) {
    if (!shift) throw notUnderstood(text);
    const later = inZone(reading.now, zone).add(span);
    return { at: later.epochMilliseconds + duration.seconds * SECOND, day: dayOfDate(later.toPlainDate()) };
  }

  const on = (start: Temporal.PlainDate): Moment => {
    const day = dayOfDate((choice ? choice(start) : start).add(span));
    return {
      at: instantOfWall(day * DAY + (time ?? reading.usualTime) * SECOND, zone),
      day,
      time,
      allDay: time === undefined,
    };
  };
  const first = on(shift && !choice ? today : from);
  if (duration.seconds > 0) throw notUnderstood(shift as string);
  const thisNight = afterMidnight && from.equals(today) ? on(today.subtract({ days: 1 })) : undefined;
  // Today's date means today. With an hour that has passed, it is a slip, and no plan for next year.
  const isToday = first.day === dayOfDate(today) && isDate && (time === undefined || namesMonth);
  const settled = first.at > notBefore || shift || isToday || dayOfDate(from) < dayOfDate(today);
  const moment = thisNight && thisNight.at > reading.now ? thisNight : settled ? first : on(from.add({ days: 1 }));
  return choice || shift ? moment : { at: moment.at, time };
}
