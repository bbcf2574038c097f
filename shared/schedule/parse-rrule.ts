import { DAY, MINUTE, SECOND, toIso } from '../instants.ts';
import { worded } from '../locales/wording.ts';
import { formatWall, instantOfWall, parseWall, wallAt } from './calendar/wall-time.ts';
import { withCount } from './occurrences.ts';
import type { Reading } from './phrase/phrase.ts';
import { joinRrule, type RruleParts } from './rrule-parts.ts';
import { invalidRule, type RepeatingRule, SHORTEST_INTERVAL_SECONDS, tooFrequent } from './rule.ts';
import { requireZone } from './zones.ts';

const STEP_SECONDS: Partial<Record<string, number>> = { SECONDLY: 1, MINUTELY: 60, HOURLY: 3600 };
const WEEKDAY = '(MO|TU|WE|TH|FR|SA|SU)';

function eachWithin(least: number, most: number): (value: string) => boolean {
  const allowed = (number: number): boolean => number >= least && number <= most && (least >= 0 || number !== 0);
  return (value) => value.split(',').every((item) => /^[+-]?\d+$/.test(item) && allowed(Number(item)));
}

/** The library passes over a part or a value that it does not know, which would change the rule's meaning unseen. */
const PART_CHECKS = new Map<string, (value: string) => boolean>([
  ['FREQ', (value) => /^(SECOND|MINUTE|HOUR|DAI|WEEK|MONTH|YEAR)LY$/.test(value)],
  ['INTERVAL', (value) => /^0*[1-9]\d{0,6}$/.test(value)],
  ['COUNT', (value) => /^\d+$/.test(value)],
  ['UNTIL', (value) => /^\d{8}(T\d{6}Z?)?$/.test(value)],
  ['WKST', (value) => new RegExp(`^${WEEKDAY}$`).test(value)],
  [
    'BYDAY',
    (value) => value.split(',').every((day) => new RegExp(`^([+-]?([1-9]|[1-4]\\d|5[0-3]))?${WEEKDAY}$`).test(day)),
  ],
  ['BYSECOND', eachWithin(0, 59)],
  ['BYMINUTE', eachWithin(0, 59)],
  ['BYHOUR', eachWithin(0, 23)],
  ['BYMONTH', eachWithin(1, 12)],
  ['BYMONTHDAY', eachWithin(-31, 31)],
  ['BYYEARDAY', eachWithin(-366, 366)],
  ['BYWEEKNO', eachWithin(-53, 53)],
  ['BYSETPOS', eachWithin(-366, 366)],
]);

function checkedParts(text: string): RruleParts {
  const parts: RruleParts = {};
  for (const part of text.toUpperCase().replace(/\s/g, '').split(';').filter(Boolean)) {
    const [name = '', value = '', extra] = part.split('=');
    if (extra !== undefined || name in parts || !PART_CHECKS.get(name)?.(value)) {
      throw invalidRule(worded('times.notUnderstoodPart', { text: part }));
    }
    parts[name] = value;
  }
  const { FREQ, COUNT, UNTIL, BYDAY = '', BYSECOND = '', BYWEEKNO } = parts;
  if (!FREQ) throw invalidRule(worded('times.rruleNeedsFreq'));
  if (COUNT && UNTIL) throw invalidRule(worded('times.countAndUntil'));
  if (/\d/.test(BYDAY) && FREQ !== 'MONTHLY' && FREQ !== 'YEARLY') {
    throw invalidRule(worded('times.needsFreqMonthly', { text: `BYDAY=${BYDAY}` }));
  }
  if (BYWEEKNO && FREQ !== 'YEARLY')
    throw invalidRule(worded('times.needsFreqYearly', { text: `BYWEEKNO=${BYWEEKNO}` }));
  if (BYSECOND.includes(',')) throw tooFrequent();
  return parts;
}

/** An iCalendar date or date and time, as rules store them: a day, a wall time, or an instant. */
export function parseCalendarMoment(text: string): string {
  const match = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(Z?))?$/.exec(text.trim().toUpperCase());
  const [, year, month, day, hour, minute, second = '00', utc] = match ?? [];
  const moment = `${year}-${month}-${day}${hour ? `T${hour}:${minute}:${second}` : ''}`;
  const wall = parseWall(moment);
  if (Number.isNaN(wall) || !formatWall(wall).startsWith(moment))
    throw invalidRule(worded('times.notRealDate', { text }));
  return utc ? toIso(wall) : moment;
}

/** `start` is a wall time in `zone`. A COUNT includes it, unless `countAfter` is given. */
export function buildRecurrence(text: string, start: number, zone: string, countAfter?: number): RepeatingRule {
  const { COUNT, UNTIL, ...parts } = checkedParts(text);
  const first = instantOfWall(start, zone);
  const seconds = (STEP_SECONDS[parts.FREQ as string] ?? 0) * Number(parts.INTERVAL ?? 1);
  const filtered = Object.keys(parts).some((name) => name.startsWith('BY'));
  if (parts.FREQ === 'SECONDLY' && (filtered || seconds < SHORTEST_INTERVAL_SECONDS)) throw tooFrequent();

  const rule: RepeatingRule =
    seconds > 0 && !filtered
      ? { kind: 'interval', start: toIso(first), seconds }
      : { kind: 'rrule', rrule: joinRrule(parts), start: formatWall(start) };
  if (COUNT) return withCount(rule, Number(COUNT), countAfter ?? first - 1, zone);
  if (!UNTIL) return rule;
  const until = parseCalendarMoment(UNTIL);
  return { ...rule, until: until.includes('T') ? until : formatWall(parseWall(until) + DAY - SECOND) };
}

export function looksLikeRrule(text: string): boolean {
  return /^(dtstart|rrule)\s*[:;]|\bfreq\s*=/i.test(text);
}

function zoneIn(parameters: string): string | undefined {
  const name = /TZID="?([^;"]+)/i.exec(parameters)?.[1];
  return name && requireZone(name);
}

/** `RRULE:…`, with optional DTSTART and EXDATE lines. The zone is DTSTART's, if it has one. */
export function parseRrule(
  text: string,
  { now, zone: zoneOf, usualTime }: Pick<Reading, 'now' | 'zone' | 'usualTime'>,
): { rule: RepeatingRule; zone?: string } {
  const lines = text
    .replaceAll('\\n', '\n')
    .trim()
    .split(/\s+(?=(?:DTSTART|RRULE|EXDATE|RDATE|EXRULE)\s*[:;])|\s*\n\s*/i)
    .map((line) => {
      const [, name = 'RRULE', parameters = '', value = line] = /^([A-Z]+)\s*(;[^:]*)?:(.*)$/is.exec(line) ?? [];
      return { name: name.toUpperCase(), parameters, value: value.trim() };
    });
  const {
    DTSTART: starts = [],
    RRULE: rules = [],
    EXDATE: exdates = [],
    ...others
  } = Object.groupBy(lines, ({ name }) => name);
  const unexpected = Object.keys(others)[0] ?? (starts[1] ?? rules[1])?.name.concat(' twice');
  if (unexpected) throw invalidRule(worded('times.cannotUsedHere', { text: unexpected }));
  if (!rules[0]) throw invalidRule(worded('times.dtstartNeedsRrule'));

  const given = starts[0] && parseCalendarMoment(starts[0].value);
  const ownZone = given?.endsWith('Z') ? 'UTC' : zoneIn(starts[0]?.parameters ?? '');
  const zone = ownZone ?? zoneOf();
  let rule: RepeatingRule;
  if (given) {
    const start = parseWall(given.slice(0, 19)) + (given.includes('T') ? 0 : usualTime * SECOND);
    rule = buildRecurrence(rules[0].value, start, zone);
  } else {
    // Starting from the present minute, "BYHOUR=9" would mean nine and whatever minutes it is now.
    const onTheHour = /BYHOUR/i.test(rules[0].value) && !/BYMINUTE|MINUTELY/i.test(rules[0].value) ? ';BYMINUTE=0' : '';
    rule = buildRecurrence(rules[0].value + onTheHour, Math.floor(wallAt(now, zone) / MINUTE) * MINUTE, zone, now);
  }
  const except = exdates.flatMap(({ parameters, value }) =>
    value.split(',').map((date) => exceptionIn(parseCalendarMoment(date), zoneIn(parameters), zone)),
  );
  return { rule: except.length > 0 ? { ...rule, except } : rule, ...(ownZone && { zone: ownZone }) };
}

/** A wall time in another zone than the rule's has to be stored as an instant. */
export function exceptionIn(moment: string, itsZone: string | undefined, ruleZone: string | null): string {
  const foreign = itsZone !== undefined && itsZone !== ruleZone && /T[\d:]+$/.test(moment);
  return foreign ? toIso(instantOfWall(parseWall(moment), itsZone)) : moment;
}
