// Gives a task's time as a rule. Unlike a time that is typed here, it may have passed.
import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { dayOf, formatDay, parseWall, wallAt } from '../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt, type Present } from '../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { buildRecurrence } from '../../../shared/schedule/parse-rrule.ts';
import type { ParsedRule } from '../../../shared/schedule/parse-rule.ts';
import { MONTH } from '../../../shared/schedule/phrase/english.ts';
import { isAllDay, type OnceRule, type Rule } from '../../../shared/schedule/rule.ts';
import { tryReading } from '../../../shared/schedule/sentence/pieces.ts';
import type { Draft } from '../schedule/index.ts';
import type { Time } from './task.ts';

export interface Setting extends Present {
  locale: string;
}

export interface Timing extends Pick<Draft, 'overdue' | 'putOff' | 'dueToday'> {
  rule: Rule;
  zone: string | null;
  /** Set if the rule rests on a guess, or leaves out something that these words say. */
  guessed?: string;
}

const NAMES_DATE = new RegExp(
  `\\d\\W*(?:\\w\\w (?:of )?)?${MONTH}\\b|\\b${MONTH}\\W*\\d|\\d/\\d|\\d\\.\\d+\\.|\\d月`,
  'i',
);
const NAMES_YEAR = /(?<![\d:])(?:19|20)\d\d(?![\d:])|\d[/.]\d\d?[/.]\d\d\b/;
/** Todoist's backups leave out the day on which these started. */
const REPEATS_ON_NO_DAY =
  /^(?:every (?:other |\d+ )?(?:week|month|year)s?|weekly|monthly|yearly|annually)(?: at .*)?$/i;
const LONG_AGO = Date.UTC(1971, 0, 1);

function onDay(day: string, { zone, usualTime }: Present): OnceRule {
  return { kind: 'once', at: toIso(instantAt(dayOf(parseWall(day)), usualTime, zone)), day };
}

/** Nothing if the words cannot be read. A file never sets what waits or runs a command. */
function ofWords(written: string, language: string, given: string | undefined, setting: Setting): Timing | undefined {
  // A spreadsheet saves "15 Mar 2027" as "15-Mar-27".
  const words = written.replace(/^(\d\d?)-([a-z]{3})-(\d\d)\b/i, '$1 $2 20$3');
  if (!/^(en|zh|$)/i.test(language) && !/^\d{4}-\d\d-\d\d[\dT :]*$/.test(words)) return undefined;
  const read = (now: number, zone: string): ParsedRule | undefined => {
    const parsed = tryReading(words, { ...setting, now, zone, asSpoken: true });
    return typeof parsed === 'object' && !parsed.unlessResumed ? parsed : undefined;
  };
  const inZone = (zone: string): Timing | undefined => {
    const ahead = read(setting.now, zone);
    const today = dayAt(setting.now, zone);
    const timing = (parsed: ParsedRule | undefined, isGuess: boolean): Timing | undefined =>
      parsed && {
        rule: parsed.rule,
        zone: parsed.zone ?? (zone === setting.zone ? null : zone),
        ...(isGuess && { guessed: words }),
      };
    if (ahead && ahead.rule.kind !== 'once') {
      const isGuess = REPEATS_ON_NO_DAY.test(words);
      const midnight = instantAt(today, 0, zone);
      const fromToday = !isGuess && isAllDay(ahead.rule) ? read(midnight, zone) : undefined;
      const dueToday = fromToday && (occurrencesOf(fromToday.rule, zone).after(midnight) ?? Infinity) <= setting.now;
      return dueToday ? { ...(timing(fromToday, false) as Timing), dueToday } : timing(ahead, isGuess);
    }
    const hasNoYear = NAMES_DATE.test(words) && !NAMES_YEAR.test(words) && !/year|年/i.test(words);
    const newYear = dayOf(parseWall(`${formatDay(today).slice(0, 4)}-01-01`));
    const since = hasNoYear
      ? instantAt(newYear, 0, zone)
      : NAMES_YEAR.test(words)
        ? LONG_AGO
        : instantAt(today, 0, zone);
    const passed = ahead && !hasNoYear ? ahead : read(since, zone);
    return passed?.rule.kind === 'once' ? timing(passed, hasNoYear) : undefined;
  };
  const here = inZone(setting.zone);
  // A day with no hour follows the device.
  return here && given && given !== setting.zone && !isAllDay(here.rule) ? inZone(given) : here;
}

function ofInstant(
  { at, day, rrule }: Extract<Time, { at: number }>,
  given: string | undefined,
  setting: Setting,
): Timing {
  const own = (!day && given) || setting.zone;
  const zone = own === setting.zone ? null : own;
  const once: OnceRule = day ? onDay(day, setting) : { kind: 'once', at: toIso(at) };
  if (!rrule) return { rule: once, zone };
  const first = Date.parse(once.at);
  try {
    // TickTick's own parts say which days to skip, in ways that the standard has no words for.
    const parts = rrule
      .replace(/^RRULE:/i, '')
      .split(';')
      .filter((part) => part && !/^TT_/i.test(part));
    const made = buildRecurrence(parts.join(';'), wallAt(first, own), own);
    const rule: Rule = day && made.kind === 'rrule' ? { ...made, allDay: true } : made;
    if (occurrencesOf(rule, own).after(setting.now) === undefined) return { rule: once, zone };
    const pending = { at: first, allDay: day !== undefined };
    const isOffRule = occurrencesOf(rule, own).after(first - 1) !== first;
    const next = first <= setting.now ? { overdue: pending } : isOffRule && { putOff: pending };
    return { rule, zone, ...next, ...(/TT_(?!TIMES)/i.test(rrule) && { guessed: rrule }) };
  } catch {
    return { rule: once, zone, guessed: rrule };
  }
}

export function timingOf(time: Time, zone: string | undefined, setting: Setting): Timing | undefined {
  return 'words' in time ? ofWords(time.words, time.language ?? '', zone, setting) : ofInstant(time, zone, setting);
}

/** Seconds before a time, as an alarm keeps them. Whole days stay days, so that they keep their hour across a clock change. */
export function leadOf(seconds: number): { days: number; seconds: number } {
  const days = Math.max(0, Math.floor((seconds * SECOND) / DAY));
  return { days, seconds: seconds - (days * DAY) / SECOND };
}
