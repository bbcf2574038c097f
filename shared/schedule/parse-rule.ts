import { Temporal } from 'temporal-polyfill';
import { HOUR, toIso } from '../instants.ts';
import { type Wording, worded } from '../locales/wording.ts';
import { dayOfDate, formatDay, instantOfWall, offsetAt, parseWall } from './calendar/wall-time.ts';
import { onDay } from './day-rules.ts';
import { keptOf, withKeptParts } from './kept-parts.ts';
import { occurrencesOf } from './occurrences.ts';
import { looksLikeCron, parseCron } from './parse-cron.ts';
import { looksLikeRrule, parseRrule } from './parse-rrule.ts';
import { readAfterDone } from './phrase/after-done.ts';
import { readAmendment } from './phrase/amendment.ts';
import { fromChinese } from './phrase/chinese.ts';
import { readStart, splitClauses, withEnd } from './phrase/clauses.ts';
import { spellOutClock } from './phrase/clock-words.ts';
import { DURATION, readDuration } from './phrase/duration.ts';
import { plainEnglish } from './phrase/english.ts';
import { startOfHours } from './phrase/interval.ts';
import { readMoment, todayFor, withHourAhead } from './phrase/moment.ts';
import { withoutNamedTimes } from './phrase/named-times.ts';
import { notUnderstood, type Reading } from './phrase/phrase.ts';
import { inOwnWords, refuseMisleading } from './phrase/refusals.ts';
import { readRepeating, repeats } from './phrase/repeating.ts';
import { respelled } from './phrase/spelling.ts';
import { withStretches } from './phrase/stretches.ts';
import { findWait, UNLESS_RESUMED } from './phrase/waiting.ts';
import { takeZone } from './phrase/zone-words.ts';
import { DEFAULT_TIME, invalidRule, isDueAtOnce, LAST_INSTANT, type Rule, waitsForDone } from './rule.ts';
import { OTHER_WAIT } from './waits.ts';
import { describeRule, instantInWords } from './wording.ts';

export interface ParseContext {
  now: number;
  /** Undefined when the device's zone is not known. Only what needs no zone can then be read. */
  zone: string | undefined;
  locale: string;
  /** Seconds after midnight, for a day with no hour. */
  usualTime?: number | undefined;
  /** For sentences and the window: a bare hour from 1 to 6 is the afternoon. Scripts keep the 24-hour clock. */
  asSpoken?: boolean | undefined;
  /** The rule that the words change. They keep the parts of it that they do not name. */
  base?: Rule | undefined;
}

export interface ParsedRule {
  rule: Rule;
  /** A zone that the text itself names. */
  zone?: string | undefined;
  /** How something that could be read two ways was read. */
  notes: Wording[];
  unlessResumed?: true;
}

const ISO = /^(\d{4}-\d\d-\d\d)[t ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(z|[+-]\d\d(?::?\d\d)?)?$/;
const COMPACT_ISO = /^(\d{8})t(\d{4}(?:\d\d)?)(z|[+-]\d\d(?::?\d\d)?)?$/;

const SOMEDAY = /^(?:some ?day|no time|no date|有空(?:的时候|时|再)?|改天再?|某天|无时间|不定时间)$/;

function tidy(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .trim();
}

function plainWords(text: string, asSpoken = false): string {
  const named = withoutNamedTimes(respelled(text.toLowerCase().replace(/\s+/g, ' ').trim()));
  return spellOutClock(plainEnglish(fromChinese(named)), asSpoken);
}

function once(at: number): Omit<ParsedRule, 'notes'> {
  if (!(at <= LAST_INSTANT)) throw invalidRule(worded('times.pastYear9999'));
  return { rule: { kind: 'once', at: toIso(at) } };
}

function readIso([text = '', date, time, offset]: string[], reading: Reading): Omit<ParsedRule, 'notes'> {
  try {
    if (offset) return once(Temporal.Instant.from(`${date}T${time}${offset}`).epochMilliseconds);
    const wall = parseWall(Temporal.PlainDateTime.from(`${date}T${time}`).toString({ smallestUnit: 'millisecond' }));
    return once(instantOfWall(wall, reading.zone()));
  } catch (error) {
    throw error instanceof RangeError ? invalidRule(worded('times.notRealDateTime', { text })) : error;
  }
}

function readText(text: string, reading: Reading): Omit<ParsedRule, 'notes'> {
  const lower = text.toLowerCase().replace(/\s+/g, ' ').trim();
  if (SOMEDAY.test(lower)) return { rule: { kind: 'someday' } };
  const iso = ISO.exec(lower) ?? COMPACT_ISO.exec(lower);
  if (iso) return readIso(iso, reading);
  if (looksLikeCron(lower)) {
    const clauses = splitClauses(lower);
    if (clauses.except) throw notUnderstood(`except ${clauses.except}`);
    const firstDay = readStart(clauses, reading)?.day ?? dayOfDate(todayFor(reading));
    return { rule: withEnd(parseCron(clauses.core, formatDay(firstDay)), clauses, reading) };
  }
  refuseMisleading(lower, reading);
  return inOwnWords(lower, () => {
    const plain = plainWords(lower.replace(/(\d{4}-\d\d-\d\d)t(?=\d)/g, '$1 '), reading.asSpoken);
    const words = startOfHours(withStretches(plain, reading));
    const afterDone = readAfterDone(words, reading);
    if (afterDone) return { rule: afterDone };
    if (repeats(words)) return { rule: readRepeating(words, reading) };
    const amended = readAmendment(words, reading);
    if (amended) return { rule: amended };
    const moment = readMoment(withHourAhead(words, reading), reading);
    const { at, day, allDay } = moment;
    const partly = reading.kept && withKeptParts(moment, reading.kept, { ...reading, zone: reading.zone() });
    if (partly) return { rule: partly };
    const exact = once(at);
    return allDay ? { rule: onDay(day as number, { ...reading, zone: reading.zone() }) } : exact;
  });
}

/** Reads whatever the time field takes. It refuses what it only half understands, and what will never fire. */
export function parseRule(input: string, context: ParseContext): ParsedRule {
  const { now, zone: usualZone, locale, usualTime = DEFAULT_TIME, asSpoken = false } = context;
  // Before tidying, since a command is taken letter for letter.
  const wait = findWait(input.trim());
  if (wait && wait.span[1] - wait.span[0] === input.trim().length) return { rule: wait.rule, notes: [] };
  if (UNLESS_RESUMED.test(input)) {
    const rest = input.replace(UNLESS_RESUMED, '').trim();
    const timed = rest === '' ? undefined : parseRule(rest, context);
    if (!timed || waitsForDone(timed.rule)) throw invalidRule(worded('waits.unlessNeedsTime'));
    return { ...timed, unlessResumed: true };
  }
  const text = tidy(input);
  if (/^(?:when|unless|as soon as)\b/i.test(text) && OTHER_WAIT.test(text))
    throw invalidRule(worded('waits.somethingElse', { text }));
  if (text === '') throw invalidRule(worded('times.sayWhenExample'));
  const named = looksLikeRrule(text) ? undefined : takeZone(text, usualZone, now);
  const zone = (): string => {
    const known = named?.zone ?? usualZone;
    if (known) return known;
    throw invalidRule(worded('times.devicesTimeZone'));
  };
  const notes: Wording[] = [];
  const kept = context.base && usualZone ? keptOf(context.base, { now, zone: usualZone, usualTime }) : undefined;
  const reading = { now, zone, locale, usualTime, asSpoken, notes, kept };
  const read = looksLikeRrule(text) ? parseRrule(text, reading) : readText(named?.rest ?? text, reading);
  const parsed: ParsedRule = {
    zone: named?.zone,
    ...read,
    notes: [...new Map(notes.map((note) => [JSON.stringify(note), note])).values()],
  };

  requireTimeAhead(parsed.rule, parsed.zone ?? usualZone ?? 'UTC', now, text);
  const { rule } = parsed;
  if (named?.claim && rule.kind === 'once' && offsetAt(Date.parse(rule.at), named.zone) !== named.claim.hours * HOUR) {
    throw invalidRule(worded('times.notForceDay', { text: named.claim.text, zone: named.zone }));
  }
  return parsed;
}

/** `text` is how the user gave it. */
export function requireTimeAhead(rule: Rule, zone: string, now: number, text: string): void {
  if (waitsForDone(rule) || isDueAtOnce(rule, now)) return;
  const occurrences = occurrencesOf(rule, zone);
  if (occurrences.after(now) !== undefined) return;
  if (occurrences.upTo(now) === undefined)
    throw invalidRule(worded('times.neverFires', { rule: describeRule(rule, zone) }));
  const date = instantInWords(now, zone);
  throw invalidRule(
    rule.kind === 'once' ? worded('times.pastNow', { text, date }) : worded('times.lastTimeRule', { date }),
  );
}

/** A length of time such as "30m" or "2 hours", in seconds. */
export function parseSeconds(input: string): number {
  const text = plainWords(tidy(input)).replace(/^in /, '');
  const duration = new RegExp(`^${DURATION}$`).test(text) ? readDuration(text) : undefined;
  if (!duration || duration.months > 0) throw invalidRule(worded('times.notLengthTime', { text: input }));
  return duration.days * 86_400 + duration.seconds;
}
