import { casual } from 'chrono-node/en';
import { Temporal } from 'temporal-polyfill';
import { SECOND, toIso } from '../instants.ts';
import { invalidRule, LAST_INSTANT, type Rule, SHORTEST_INTERVAL_SECONDS } from './rule.ts';

const UNIT_SECONDS: [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/, 1],
  [/^(m|mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(d|days?)$/, 86_400],
  [/^(w|weeks?)$/, 604_800],
];

function parseSeconds(text: string): number | undefined {
  let total = 0;
  const rest = text.replace(/(\d+(?:\.\d+)?|an?\b)\s*([a-z]+)(?:\s*(?:,|and)?\s*)/g, (whole, amount, unit) => {
    const size = UNIT_SECONDS.find(([pattern]) => pattern.test(unit))?.[1];
    if (!size) return whole;
    total += (Number(amount) || (amount.startsWith('a') ? 1 : 0)) * size;
    return '';
  });
  return rest === '' && text !== '' ? Math.round(total) : undefined;
}

function instant(at: number): string {
  if (!(at <= LAST_INSTANT)) throw invalidRule('That is past the year 9999.');
  return toIso(at);
}

export function parseRule(input: string, now: number, zone: string): Rule {
  const text = input.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
  const delay = parseSeconds(text.replace(/^(in|after) /, ''));
  if (delay !== undefined) return { kind: 'once', at: instant(now + delay * SECOND) };

  const period = /^every (.+)$/.exec(text)?.[1];
  const seconds = period ? (parseSeconds(period) ?? parseSeconds(`1 ${period}`)) : undefined;
  if (seconds !== undefined) {
    if (seconds < SHORTEST_INTERVAL_SECONDS) throw invalidRule('A reminder can repeat every 60 seconds at most.');
    return { kind: 'interval', start: instant(now + seconds * SECOND), seconds };
  }
  try {
    return { kind: 'once', at: instant(parseMoment(text, now, zone)) };
  } catch (error) {
    throw error instanceof RangeError ? invalidRule(`"${input}" is not a real date and time.`) : error;
  }
}

function parseMoment(text: string, now: number, zone: string): number {
  if (/^\d{4}-\d\d-\d\d[t ]\d\d:\d\d/.test(text)) {
    if (/(z|[+-]\d\d:?\d\d)$/.test(text)) return Temporal.Instant.from(text).epochMilliseconds;
    return Temporal.PlainDateTime.from(text).toZonedDateTime(zone).epochMilliseconds;
  }
  const wall = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone);
  const reference = { instant: new Date(now), timezone: wall.offsetNanoseconds / 6e10 };
  const [match] = casual.parse(text, reference, { forwardDate: true });
  const rest = match ? text.replace(match.text, '').trim() : text;
  if (!match || match.end || rest) {
    throw invalidRule(`"${rest || text}" was not understood. Try "in 20 minutes", "tomorrow 9am" or "every 2 hours".`);
  }
  if (match.start.isCertain('timezoneOffset')) return match.date().getTime();
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = (
    ['year', 'month', 'day', 'hour', 'minute'] as const
  ).map((field) => match.start.get(field) ?? 0);
  return Temporal.PlainDateTime.from({ year, month, day, hour, minute }).toZonedDateTime(zone).epochMilliseconds;
}
