import { timeOfDay } from '../names.ts';
import { invalidRule } from '../rule.ts';
import type { Phrase, Reading } from './phrase.ts';

const DAY_SECONDS = 86_400;
const PART = 'morning|afternoon|evening|night|noon';
const USUAL_HOURS: Record<string, number> = { morning: 9, afternoon: 15, evening: 19, night: 21, noon: 12 };

const NUMBERS = '(\\d{1,2})(?:[:.](\\d\\d)(?::(\\d\\d))?)?';
const MERIDIEM = `(?: ?(am|pm|a|p)|(?: o'?clock)? (?:in the|at) (${PART})| (noon))`;
const NOT_A_DATE = '(?![-\\d]| (?:times|days?|weeks?|months?|hours?|minutes?)\\b)';
const CLOCK_FORMS = [
  `(?:at |@ ?)?${NUMBERS}${MERIDIEM}`,
  `(?:at |@ ?)?${NUMBERS} o'?clock`,
  '(?:at |@ ?)?(\\d{1,2}):(\\d\\d)(?::(\\d\\d))?h?',
  `(?:at |@ ?)${NUMBERS}h?${NOT_A_DATE}`,
];

function hourWithin(hour: number, marker: string | undefined): number {
  if (marker === 'am' || marker === 'a' || marker === 'morning') return hour === 12 ? 0 : hour;
  if (marker === 'noon') return hour < 6 ? hour + 12 : hour;
  // Twelve or one "at night" is after that day has ended.
  if (marker === 'night' && hour < 5) return hour + 24;
  if ((marker === 'night' || marker === 'evening') && hour % 12 === 0) return 24;
  return marker && hour < 12 ? hour + 12 : hour;
}

function readClock(
  [text = '', hours, minutes, seconds, meridiem, part, noon]: string[],
  context: string | undefined,
  reading: Reading,
): number {
  const [hour, minute, second] = [hours, minutes ?? 0, seconds ?? 0].map(Number) as [number, number, number];
  const marker = meridiem ?? part ?? noon ?? context;
  const early = marker === 'am' || marker === 'a' || marker === 'morning';
  if (
    hour * 3600 + minute * 60 + second > DAY_SECONDS ||
    minute > 59 ||
    second > 59 ||
    (early && hour > 12) ||
    (meridiem?.startsWith('p') && hour === 0)
  ) {
    throw invalidRule(`"${text.replace(/^at /, '')}" is not a time of day.`);
  }
  const time = hourWithin(hour, marker) * 3600 + minute * 60 + second;
  if (!marker && hour >= 1 && hour <= 6 && hours?.length === 1) {
    reading.notes.push(`This is ${timeOfDay(time)} in the morning. For the afternoon, add "pm".`);
  }
  return time;
}

/** "half past 3" and the like, as the digits that the other forms read. */
export function spellOutClock(text: string): string {
  return text
    .replace(
      /\b(?:at )?(?:a )?(half|quarter|5|10|20|25)(?: minutes)? (past|to) (\d{1,2})\b(?![:.]\d)|\b(?:at )?(?:a )?(half|quarter) (past|to) (\d{1,2})(?=[ap]m)/g,
      (whole, ...groups: (string | undefined)[]) => {
        const [amount, direction, hour] = groups.slice(0, 6).filter(Boolean) as [string, string, string];
        const minutes = { half: 30, quarter: 15 }[amount] ?? Number(amount);
        if (direction === 'past') return `at ${hour}:${String(minutes).padStart(2, '0')}`;
        // Before twelve, am and pm swap over; that is left unread rather than guessed.
        return hour === '12' || /\b(from|between)\b/.test(text)
          ? whole
          : `at ${(Number(hour) + 11) % 12 || 12}:${60 - minutes}`;
      },
    )
    .replace(
      /\b(at \d{1,2}(?:, \d{1,2})*),? and (\d{1,2})\b(?![:.]\d|st|nd|rd|th| times| ?[ap]m)/g,
      (_, list: string, last) => `${list.replaceAll(', ', ' at ')} at ${last}`,
    );
}

/**
 * Takes every time of day, as seconds after midnight; a day or more means that night, after midnight.
 * A part of the day with no hour stands for a usual one.
 */
export function takeClocks(phrase: Phrase, reading: Reading): number[] {
  const matches = CLOCK_FORMS.flatMap((form) => phrase.takeAll(form));
  const times = phrase.takeAll('(?:12 )?midnight').map(() => DAY_SECONDS);
  const parts = phrase
    .takeAll(`(?:in the )?(${PART}|midday)s?`)
    .map(([, part]) => (part === 'midday' ? 'noon' : (part as string)));
  const context = matches.length + times.length > 0 ? parts.find((part) => part !== 'noon') : undefined;
  const alone = parts.filter((part) => part !== context).map((part) => (USUAL_HOURS[part] as number) * 3600);
  return [...new Set([...times, ...alone, ...matches.map((match) => readClock(match, context, reading))])].sort(
    (left, right) => left - right,
  );
}
