import ICAL from 'ical.js';
import type { Repeats } from '../../../shared/schedule/rule.ts';

/** Calendar days, and then seconds as they pass. The two differ across a clock change. */
export type Length = NonNullable<Repeats['lead']>;
/** A length before an entry's start. */
export type Lead = Length;

export const NO_LENGTH: Length = { days: 0, seconds: 0 };

const DURATION = /^[+-]?P(?=.*\d)(\d+W)?(\d+D)?T?(\d+H)?(\d+M)?(\d+S)?$/;
const LONGEST_SECONDS = 100 * 366 * 86_400;

export function inSeconds({ days, seconds }: Length): number {
  return days * 86_400 + seconds;
}

export function minus(left: Length, right: Length): Length {
  return { days: left.days - right.days, seconds: left.seconds - right.seconds };
}

/** Nothing if the text is no duration. */
export function parseDuration(text: string): Length | undefined {
  const tidy = text.toUpperCase().replace(/\s/g, '');
  if (!DURATION.test(tidy)) return undefined;
  const { weeks, days, hours, minutes, seconds, isNegative } = ICAL.Duration.fromString(tidy);
  const length = { days: weeks * 7 + days, seconds: hours * 3600 + minutes * 60 + seconds };
  if (inSeconds(length) > LONGEST_SECONDS) return undefined;
  return isNegative ? minus(NO_LENGTH, length) : length;
}
