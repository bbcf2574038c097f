import type { Rule } from './rule.ts';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

/** "2 hours 12 minutes". With `most`, only that many of the largest units. */
export function describeDuration(seconds: number, most: number = UNITS.length): string {
  const words: string[] = [];
  let rest = Math.round(seconds);
  for (const [unit, size] of UNITS) {
    const amount = Math.floor(rest / size);
    rest -= amount * size;
    if (amount > 0) words.push(`${amount} ${unit}${amount === 1 ? '' : 's'}`);
  }
  return words.slice(0, most).join(' ') || '0 seconds';
}

export function describeRule(rule: Rule): string {
  if (rule.kind === 'once') return 'Once';
  return `Every ${describeDuration(rule.seconds).replace(/^1 (\w+)$/, '$1')}`;
}

/** In full, with nothing left to guess: "Monday, 15 February 2027 at 09:00:00 (Europe/Berlin)". */
export function describeInstant(instant: number, zone: string, locale = 'en-GB'): string {
  const format = new Intl.DateTimeFormat(locale, { dateStyle: 'full', timeStyle: 'medium', timeZone: zone });
  return `${format.format(instant)} (${zone})`;
}
