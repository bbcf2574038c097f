import { DAY, toIso } from '../../instants.ts';
import { worded } from '../../locales/wording.ts';
import { dateOf, dayOf, dayOfDate, formatDay, instantOfWall, wallAt } from '../calendar/wall-time.ts';
import type { Kept } from '../kept-parts.ts';
import { occurrencesOf } from '../occurrences.ts';
import { type CalendarRule, invalidRule, isSingle, LAST_INSTANT, type RepeatingRule } from '../rule.ts';
import { type CalendarDays, REPEAT_WORDS, takeCalendarDays, takeWeekdays } from './calendar-days.ts';
import { readStart, splitClauses, withEnd } from './clauses.ts';
import { DAY_SECONDS, TIME_WORDS, takeClocks } from './clock.ts';
import { MONTH, WEEKDAY } from './english.ts';
import { firstInstant, HOURS, takeStep, timesWithin } from './interval.ts';
import { readMoment, todayFor } from './moment.ts';
import { notUnderstood, Phrase, type Reading, wholeWords } from './phrase.ts';

const SEVERAL_WEEKDAYS = `${WEEKDAY}(?:[ ,/&-]|and|to|through|thru)+${WEEKDAY}(?:/${WEEKDAY})*`;
const DAY_WORDS = new RegExp(`\\b(?:${WEEKDAY}|week(?:day|end)s?|\\d+(?:st|nd|rd|th)|last|${MONTH})\\b`);
const BARE_STEP = /\b(?:every (?:(?:\d+|other) (?:day|week|month|year)s?|day|week|month)|daily|weekly|monthly)\b/;
const NAMES_DATE = new RegExp(
  `\\b\\d{1,2}(?:st|nd|rd|th)? (?:of )?${MONTH}\\b|\\b${MONTH} \\d{1,2}(?:st|nd|rd|th)?\\b(?!:| ?[ap]m)|\\d{4}-\\d\\d-\\d\\d`,
);
export const NO_END = /(?:^|,? )(?:forever|with no end)\b/;
const NAMES_NIGHT = /\b(nights?|nightly|evenings?|in the midnight)\b/;

export function repeats(text: string): boolean {
  return new Phrase(text).has(`${REPEAT_WORDS}|${SEVERAL_WEEKDAYS}`);
}

/** As "Mon 9am, Wed 10am" does. A rule has one set of times for all of its days. */
function pairsDaysWithTimes(text: string): boolean {
  const [first, ...later] = text.split(wholeWords(TIME_WORDS)).map((between) => DAY_WORDS.test(between));
  return (first ? later : later.slice(0, -1)).includes(true);
}

/** A time "that night" belongs to the next day of the week. Plain midnight starts the day named, as in cron. */
function settleMidnight(
  days: CalendarDays,
  times: number[],
  text: string,
): Pick<CalendarRule, keyof CalendarDays | 'times'> {
  const settled = {
    ...days,
    times: [...new Set(times.map((time) => time % DAY_SECONDS))].sort((left, right) => left - right),
  };
  const nextDay = times.filter((time) => time >= DAY_SECONDS);
  if (nextDay.length === 0 || days.unit === 'day' || !NAMES_NIGHT.test(text)) return settled;
  if (days.unit !== 'week' || nextDay.length < times.length) {
    throw invalidRule(worded('times.timeAfterMidnight'));
  }
  return { ...settled, weekdays: days.weekdays?.map((day) => (day % 7) + 1).sort() };
}

/** "Every 2 weeks" counts from the first day that fits, so that it does not begin with a week off. */
function anchored(
  pattern: Omit<CalendarRule, 'kind' | 'start'>,
  from: number | undefined,
  reading: Reading,
): CalendarRule {
  const zone = reading.zone();
  const rule: CalendarRule = { kind: 'calendar', ...pattern, start: formatDay(from ?? dayOfDate(todayFor(reading))) };
  const after = from === undefined ? reading.now : instantOfWall(from * DAY, zone) - 1;
  const first = occurrencesOf({ ...rule, every: 1 }, zone).after(after);
  return first === undefined ? rule : { ...rule, start: formatDay(dayOf(wallAt(first, zone))) };
}

function without(days: CalendarDays, except: string | undefined, reading: Reading): [CalendarDays, number[]] {
  if (except === undefined) return [days, []];
  const phrase = new Phrase(except);
  const times = takeClocks(phrase, reading);
  const left = takeWeekdays(phrase);
  phrase.finish();
  const weekdays = (days.weekdays ?? [1, 2, 3, 4, 5, 6, 7]).filter((day) => !left.includes(day));
  const fits = days.unit === 'week' || (days.unit === 'day' && days.every === 1);
  if (!fits || left.length === 0 || weekdays.length === 0) throw notUnderstood(`except ${except}`);
  return [{ ...days, unit: 'week', weekdays }, times];
}

/** With no days named, a repeat takes them from the day that it had. A daily one that was a repeat already starts today. */
function keptDays(days: CalendarDays, { rule, day }: Kept): { days: CalendarDays; from: number | undefined } {
  if (rule.kind !== 'calendar' || rule.unit !== days.unit)
    return { days, from: days.unit !== 'day' || isSingle(rule) ? day : undefined };
  const { weekdays, nth, monthDays, months } = rule;
  const own = Object.entries({ weekdays, nth, monthDays, months }).filter(([, value]) => value !== undefined);
  return { days: { unit: days.unit, every: days.every, ...Object.fromEntries(own) }, from: day };
}

/** In "20 March 15:00 every 6 months", the date is the first time. */
function withDateAsStart(text: string): string {
  const [step] = BARE_STEP.exec(text) ?? [];
  const rest = step && text.replace(step, ' ').replace(/^[ ,]+|[ ,]+$/g, '');
  return rest && NAMES_DATE.test(rest) && splitClauses(text).core === text
    ? `${step} starting ${rest.replace(/^on /, '')}`
    : text;
}

/** It keeps the last day that it had, unless the words give another end, or none. */
export function readRepeating(text: string, reading: Reading): RepeatingRule {
  const rule = readPattern(withDateAsStart(text.replace(NO_END, '')), reading);
  const until = reading.kept?.until;
  return until && !rule.until && !NO_END.test(text) ? { ...rule, until } : rule;
}

function readPattern(text: string, reading: Reading): RepeatingRule {
  const hours = HOURS.exec(text);
  const clauses = splitClauses(hours ? text.replace(hours[0], ' ') : text);
  const phrase = new Phrase(clauses.core.replace(/\bnightly\b/, 'daily night'));
  const start = readStart(clauses, reading);
  const step = takeStep(phrase);
  const limitedToDays = phrase.has(`${WEEKDAY}|week(?:day|end)s?`) || clauses.except !== undefined;
  if (hours && step === undefined) throw notUnderstood(hours[0]);

  if (step !== undefined && !hours && !limitedToDays) {
    phrase.finish();
    const first = firstInstant(step, start?.at, reading);
    if (first > LAST_INSTANT) throw invalidRule(worded('times.pastYear9999'));
    return withEnd({ kind: 'interval', start: toIso(first), seconds: step.seconds }, clauses, reading);
  }
  const said =
    step === undefined
      ? takeClocks(phrase, reading)
      : timesWithin(hours?.slice(1).filter(Boolean) ?? [], step, reading);
  const firstDay = start?.day ?? (start && dayOf(wallAt(start.at, reading.zone())));
  const before = phrase.rest;
  const keepsDay =
    firstDay === undefined && !DAY_WORDS.test(clauses.core) && clauses.except === undefined ? reading.kept : undefined;
  const dayGiven = firstDay ?? keepsDay?.day;
  const taken = takeCalendarDays(phrase, reading, dayGiven === undefined ? todayFor(reading) : dateOf(dayGiven));
  const { days: named, from: keptDay } = keepsDay ? keptDays(taken, keepsDay) : { days: taken, from: undefined };
  const namesNothing =
    before === phrase.rest &&
    step === undefined &&
    !/\b(morning|afternoon|evening|night|noon|midnight)s?\b/.test(clauses.core);
  phrase.takeAll('every');
  phrase.finish();
  if (namesNothing) throw notUnderstood(clauses.core);

  const [days, saidLater] = without(named, clauses.except, reading);
  if ((said.length > 0 && saidLater.length > 0) || (said.length > 1 && !step && pairsDaysWithTimes(clauses.core))) {
    throw invalidRule(worded('times.timesDifferByDay', { text }));
  }
  const given = [...said, ...saidLater];
  if (given.length > 0 && start?.time !== undefined && !given.includes(start.time))
    throw notUnderstood(clauses.start as string);
  // In "every day until Friday at 8am", the only time of day is the reminder's own.
  const endTime =
    given.length === 0 && clauses.until ? readMoment(clauses.until, { ...reading, notes: [] }).time : undefined;
  const inClause = start?.time ?? endTime;
  const known = given.length > 0 ? given : inClause === undefined ? (reading.kept?.times ?? []) : [inClause];
  const allDay = known.length === 0;
  const times = allDay ? [reading.usualTime] : known;
  const startsNextDay = NAMES_NIGHT.test(text) && times.every((time) => time >= DAY_SECONDS);
  // "Every 6 months" names no day, so it counts from today even if today's time has passed.
  const countsFromToday = days.unit !== 'day' && days.every > 1 && !DAY_WORDS.test(clauses.core);
  const today = countsFromToday ? dayOfDate(todayFor(reading)) : undefined;
  const from = firstDay === undefined ? (keptDay ?? today) : firstDay + Number(startsNextDay);
  const pattern = { ...settleMidnight(days, times, text), ...(allDay && { allDay }) };
  return withEnd(anchored(pattern, from, reading), clauses, reading);
}
