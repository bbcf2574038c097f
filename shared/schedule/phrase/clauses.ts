import { DAY, HOUR, SECOND, toIso } from '../../instants.ts';
import { worded } from '../../locales/wording.ts';
import { dateOf, dayOfDate, formatDay, formatWall, instantOfWall, inZone } from '../calendar/wall-time.ts';
import { occurrencesOf, withCount } from '../occurrences.ts';
import { invalidRule, type RepeatingRule } from '../rule.ts';
import { dayInWords } from '../wording.ts';
import { DURATION, readDuration } from './duration.ts';
import { MONTH, WEEKDAY } from './english.ts';
import { type Moment, readMoment, todayFor } from './moment.ts';
import { notUnderstood, type Reading } from './phrase.ts';

/** "Every 15 minutes from 10:00", said at five past, means this morning's ten o'clock. */
const RECENT_START = 2 * HOUR;
/** "Starting Feb 1", said on 10 February, means the one that has just been. */
const RECENT_START_DAYS = 60;
const FAR_START_DAYS = 183;
const NAMES_MONTH = new RegExp(`\\b${MONTH}\\b|\\d/\\d|\\d\\.\\d+\\.`);
const FIRST_DAYS: Record<string, string> = { week: 'monday', month: '1st', year: 'jan 1' };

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
  const [core = '', ...pieces] = (counted ? text.replace(counted[0], '') : text)
    .replace(new RegExp(`\\bfrom (?=${WEEKDAY} (?:to|through) ${WEEKDAY}\\b)`), '')
    .replace(/\b(from .+?) to /, '$1 until ')
    .split(new RegExp(`\\b(${words})\\b`));
  const clauses: Clauses = { core: core.replace(/[, ]+$/, ''), ...(counted && { count: Number(counted[1]) }) };
  for (let index = 0; index < pieces.length; index += 2) {
    const word = pieces[index] as string;
    const [name] = CLAUSE_WORDS.find(([, pattern]) =>
      new RegExp(`^(?:${pattern})$`).test(word),
    ) as (typeof CLAUSE_WORDS)[0];
    // The rule may go on after a clause: "from Monday, every day at 9", "daily for 2 weeks at 8am".
    const piece = pieces[index + 1] as string;
    const length = name === 'lasting' ? new RegExp(`^ ${DURATION}`).exec(piece)?.[0] : undefined;
    const body = length ?? (piece.split(/\bevery\b/)[0] as string);
    if (clauses[name] !== undefined || body.trim() === '') throw notUnderstood(`${word}${body}`.trim());
    clauses[name] = body.trim();
    clauses.core = `${clauses.core} ${piece.slice(body.length)}`.trim();
  }
  return clauses;
}

export function readStart({ start }: Clauses, reading: Reading): Moment | undefined {
  if (start === undefined || start === 'now') return undefined;
  if (!NAMES_MONTH.test(start)) {
    const text = start.replace(
      /^(?:this|next) (week|month|year)(?=,?$|,? at | \d+(?::| ?[ap]m))/,
      (period, unit: string) => `${FIRST_DAYS[unit]} ${period}`,
    );
    return readMoment(text, reading, reading.now - (/\d:|[ap]m\b/.test(start) ? RECENT_START : 15 * HOUR));
  }
  const today = todayFor(reading);
  const moment = readMoment(start, reading, reading.now, today.subtract({ days: RECENT_START_DAYS }));
  const daysAhead = Number(moment.day) - dayOfDate(today);
  if (!/\d{4}/.test(start) && (daysAhead < 0 || daysAhead > FAR_START_DAYS)) {
    reading.notes.push(worded('times.startsAnotherYear', { date: dayInWords(formatDay(Number(moment.day))) }));
  }
  return moment;
}

/** Gives a rule the end that its clauses ask for, counted from its start. */
export function withEnd(rule: RepeatingRule, clauses: Clauses, reading: Reading): RepeatingRule {
  const { until, lasting, count } = clauses;
  const ends = [until, lasting, count].filter((end) => end !== undefined);
  if (ends.length === 0) return rule;
  if (ends.length > 1) throw invalidRule(worded('times.twoEndingsGive'));
  const zone = reading.zone();
  const today = dayOfDate(todayFor(reading));
  const firstDay = readStart(clauses, reading)?.day ?? today;
  if (until !== undefined) {
    const earliest = dateOf(NAMES_MONTH.test(until) ? firstDay : Math.max(firstDay, today));
    const notBefore = reading.now - (/\d:|[ap]m\b/.test(until) ? 0 : 15 * HOUR);
    const { at, day, time } = readMoment(until, reading, notBefore, earliest);
    return {
      ...rule,
      until: day !== undefined && time === undefined ? formatWall((day + 1) * DAY - SECOND) : toIso(at),
    };
  }
  const countsAfter = firstDay < today ? instantOfWall(firstDay * DAY, zone) - 1 : reading.now;
  if (lasting === undefined) return withCount(rule, count as number, countsAfter, zone);
  if (!new RegExp(`^${DURATION}$`).test(lasting)) throw notUnderstood(`for ${lasting}`);
  // In "every day at 7am for 10 minutes", that is how long the thing takes.
  const { months, days } = readDuration(lasting);
  if (rule.kind === 'calendar' && rule.times.length === 1 && months + days === 0) throw notUnderstood(`for ${lasting}`);
  const first = occurrencesOf(rule, zone).after(countsAfter) ?? reading.now;
  return { ...rule, until: toIso(inZone(first, zone).add(readDuration(lasting)).epochMilliseconds - SECOND) };
}
