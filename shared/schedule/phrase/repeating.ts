import { DAY, HOUR, SECOND, toIso } from '../../instants.ts';
import {
  dateOf,
  dayOf,
  dayOfDate,
  formatDay,
  formatWall,
  instantOfWall,
  inZone,
  wallAt,
} from '../calendar/wall-time.ts';
import { occurrencesOf, withCount } from '../occurrences.ts';
import {
  type CalendarRule,
  DEFAULT_TIME,
  invalidRule,
  LAST_INSTANT,
  type RepeatingRule,
  SHORTEST_INTERVAL_SECONDS,
  tooFrequent,
} from '../rule.ts';
import { type CalendarDays, REPEAT_WORDS, takeCalendarDays, takeWeekdays } from './calendar-days.ts';
import { takeClocks } from './clock.ts';
import { DURATION, readDuration } from './duration.ts';
import { WEEKDAY } from './english.ts';
import { type Moment, readMoment, todayFor } from './moment.ts';
import { notUnderstood, Phrase, type Reading } from './phrase.ts';

const DAY_SECONDS = 86_400;
/** "Every 15 minutes from 10:00", said at five past, means this morning's ten o'clock. */
const RECENT_START = 2 * HOUR;
const CLOCK = '(?:at )?(?:\\d{1,2}(?::\\d\\d)?(?: ?[ap]m| in the [a-z]+)?|noon|midnight)';

export function repeats(text: string): boolean {
  return new Phrase(text).has(REPEAT_WORDS);
}

export interface Clauses {
  core: string;
  start?: string;
  until?: string;
  lasting?: string;
  except?: string;
  count?: number;
}

const CLAUSE_WORDS: [keyof Omit<Clauses, 'core' | 'count'>, string][] = [
  ['start', '(?:starting|beginning)(?: from)?|from'],
  ['until', `until|till|til|ending|(?<!${WEEKDAY} )through`],
  ['lasting', 'for'],
  ['except', 'except(?: for)?|but not'],
];

/** Separates "from …", "until …", "for …", "except …" and "5 times" from the rule that they bound. */
export function splitClauses(text: string): Clauses {
  const counted = /,? (?:for )?(\d+) (?:times|occurrences)\b(?! (?:an?|1|per)\b)/.exec(text);
  const words = CLAUSE_WORDS.map(([, pattern]) => pattern).join('|');
  const [core = '', ...pieces] = (counted ? text.replace(counted[0], '') : text).split(new RegExp(`\\b(${words})\\b`));
  const clauses: Clauses = { core: core.replace(/[, ]+$/, ''), ...(counted && { count: Number(counted[1]) }) };
  for (let index = 0; index < pieces.length; index += 2) {
    const word = pieces[index] as string;
    const [name] = CLAUSE_WORDS.find(([, pattern]) =>
      new RegExp(`^(?:${pattern})$`).test(word),
    ) as (typeof CLAUSE_WORDS)[0];
    // A clause may come first: "from Monday, every day at 9".
    const [body = '', more = ''] = (pieces[index + 1] as string).split(/(?=\bevery\b)/);
    if (clauses[name] !== undefined || body.trim() === '') throw notUnderstood(`${word}${body}`.trim());
    clauses[name] = body.trim();
    clauses.core = `${clauses.core} ${more}`.trim();
  }
  return clauses;
}

export function readStart({ start }: Clauses, reading: Reading): Moment | undefined {
  if (start === undefined || start === 'now') return undefined;
  return readMoment(start, reading, reading.now - (/\d:|[ap]m\b/.test(start) ? RECENT_START : 15 * HOUR));
}

/** Gives a rule the end that its clauses ask for. */
export function withEnd(rule: RepeatingRule, { until, lasting, count }: Clauses, reading: Reading): RepeatingRule {
  if ([until, lasting, count].filter((end) => end !== undefined).length > 1) {
    throw invalidRule('That has two endings. Give an end date or a number of times.');
  }
  if (count !== undefined) return withCount(rule, count, reading.now, reading.zone());
  if (until !== undefined) {
    const { at, day, time } = readMoment(until, reading, reading.now - (/\d:|[ap]m\b/.test(until) ? 0 : 15 * HOUR));
    return {
      ...rule,
      until: day !== undefined && time === undefined ? formatWall((day + 1) * DAY - SECOND) : toIso(at),
    };
  }
  if (lasting === undefined) return rule;
  if (!new RegExp(`^${DURATION}$`).test(lasting)) throw notUnderstood(`for ${lasting}`);
  const first = occurrencesOf(rule, reading.zone()).after(reading.now) ?? reading.now;
  return { ...rule, until: toIso(inZone(first, reading.zone()).add(readDuration(lasting)).epochMilliseconds - SECOND) };
}

function takeIntervalSeconds(phrase: Phrase): number | undefined {
  if (phrase.take('hourly')) return 3600;
  const short = '(?:hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)';
  const [text, other, unit] = phrase.take(`every (other )?(${short})`) ?? [];
  const amount = text
    ? `${other ? 2 : 1} ${unit}`
    : phrase.take(`every (?=\\d[\\d.]* ?${short}\\b|\\d+\\.\\d|\\d+h\\d)(${DURATION})`)?.[1];
  if (!amount) return undefined;
  const { months, days, seconds } = readDuration(amount);
  if (months > 0) throw notUnderstood(amount);
  if (days * DAY_SECONDS + seconds < SHORTEST_INTERVAL_SECONDS) throw tooFrequent();
  return days * DAY_SECONDS + seconds;
}

function timesWithin([from, to]: string[], step: number, reading: Reading): number[] {
  const [first = 0, end = DAY_SECONDS] = [from, to].map((text) =>
    text ? takeClocks(new Phrase(`at ${text.replace(/^at /, '')}`), reading)[0] : undefined,
  );
  const last = Math.min(end, DAY_SECONDS - 1);
  if (last <= first % DAY_SECONDS)
    throw invalidRule(`"${to}" must be later in the day than "${from}". Add "pm" if it is.`);
  const start = first % DAY_SECONDS;
  return Array.from({ length: Math.floor((last - start) / step) + 1 }, (_, index) => start + index * step);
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
  if (nextDay.length === 0 || days.unit === 'day' || !/\b(night|evening)\b/.test(text)) return settled;
  if (days.unit !== 'week' || nextDay.length < times.length) {
    throw invalidRule(
      'A time after midnight belongs to the next day. Name that day, and write the time as 0:00 or 1am.',
    );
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

export function readRepeating(text: string, reading: Reading): RepeatingRule {
  const hours = new RegExp(
    `\\b(?:from|between) (${CLOCK}) ?(?:to|and|-) ?(${CLOCK})(?![\\d/])|(at ${CLOCK}) to (at ${CLOCK})`,
  ).exec(text);
  const clauses = splitClauses(hours ? text.replace(hours[0], ' ') : text);
  const phrase = new Phrase(clauses.core.replace(/\bnightly\b/, 'daily night'));
  const start = readStart(clauses, reading);
  const step = takeIntervalSeconds(phrase);
  const limitedToDays = phrase.has(`${WEEKDAY}|week(?:day|end)s?`) || clauses.except !== undefined;
  if (hours && step === undefined) throw notUnderstood(hours[0]);

  if (step !== undefined && !hours && !limitedToDays) {
    phrase.finish();
    const first = start?.at ?? reading.now + step * SECOND;
    if (first > LAST_INSTANT) throw invalidRule('That is past the year 9999.');
    return withEnd({ kind: 'interval', start: toIso(first), seconds: step }, clauses, reading);
  }
  const said =
    step === undefined
      ? takeClocks(phrase, reading)
      : timesWithin(hours?.slice(1).filter(Boolean) ?? [], step, reading);
  const firstDay = start?.day ?? (start && dayOf(wallAt(start.at, reading.zone())));
  const before = phrase.rest;
  const named = takeCalendarDays(phrase, reading, firstDay === undefined ? todayFor(reading) : dateOf(firstDay));
  const namesNothing =
    before === phrase.rest &&
    step === undefined &&
    !/\b(morning|afternoon|evening|night|noon|midnight)s?\b/.test(clauses.core);
  phrase.takeAll('every');
  phrase.finish();
  if (namesNothing) throw notUnderstood(clauses.core);

  const [days, saidLater] = without(named, clauses.except, reading);
  const given = [...said, ...saidLater];
  if (given.length > 0 && start?.time !== undefined && !given.includes(start.time))
    throw notUnderstood(clauses.start as string);
  // In "every day until Friday at 8am", the only time of day is the reminder's own.
  const endTime =
    given.length === 0 && clauses.until ? readMoment(clauses.until, { ...reading, notes: [] }).time : undefined;
  const times = given.length > 0 ? given : [start?.time ?? endTime ?? DEFAULT_TIME];
  return withEnd(anchored(settleMidnight(days, times, text), firstDay, reading), clauses, reading);
}
