import { HOUR, MINUTE, SECOND } from '../../instants.ts';
import { type Wording, worded } from '../../locales/wording.ts';
import { wallAt } from '../calendar/wall-time.ts';
import { timeOfDay } from '../names.ts';
import { invalidRule, SHORTEST_INTERVAL_SECONDS, tooFrequent } from '../rule.ts';
import { DAY_SECONDS, takeClocks } from './clock.ts';
import { DURATION, readDuration } from './duration.ts';
import { notUnderstood, Phrase, type Reading } from './phrase.ts';

const CLOCK = '(?:at )?(?:\\d{1,2}(?::\\d\\d)?(?: ?[ap]m| in the [a-z]+)?|noon|midnight)';
// Without "from", something must show that these are hours: "every 2-3 hours" has none.
const SHOWS_HOURS = '(?<![\\w/:.-])(?=at |\\d+(?::| ?[ap]m)|\\d+ ?(?:to|-) ?\\d+(?::| ?[ap]m))';

/** "From 9 to 5", "9am-5pm": the hours of the day that an interval keeps to. */
export const HOURS = new RegExp(
  `\\bbetween (${CLOCK}) and (${CLOCK})(?![\\d/])|(?:\\b(?:from|between) |${SHOWS_HOURS})(${CLOCK}) ?(?:to|-) ?(${CLOCK})(?![\\d/])`,
);

/** A meeting "from 2 to 3pm" is reminded of at its start. An interval keeps to such hours, and is left alone. */
export function startOfHours(text: string): string {
  const [whole, ...ends] = HOURS.exec(text) ?? [];
  const [from = '', to = ''] = ends.filter(Boolean).map((end) => end.replace(/^at /, ''));
  if (!whole || takeStep(new Phrase(text))) return text;
  const [half] = /[ap]m$| in the \w+$/.exec(to) ?? [];
  const isSameHalf = /\d$/.test(from) && Number.parseInt(from, 10) % 12 < Number.parseInt(to, 10) % 12;
  return text.replace(whole, `at ${from}${half && isSameHalf ? half : ''}`);
}

export interface Step {
  seconds: number;
  /** The minute past the hour that it keeps to. */
  minute?: number | undefined;
}

export function takeStep(phrase: Phrase): Step | undefined {
  const short = '(?:hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)';
  const [text, other, unit = 'hour'] = phrase.take(`hourly|every (other )?(${short})`) ?? [];
  const amount = text
    ? `${other ? 2 : 1} ${unit}`
    : phrase.take(`every (?=\\d[\\d.]* ?${short}\\b|\\d+\\.\\d|\\d+h\\d)(${DURATION})`)?.[1];
  if (!amount) return undefined;
  const duration = readDuration(amount);
  if (duration.months > 0) throw notUnderstood(amount);
  const seconds = duration.days * DAY_SECONDS + duration.seconds;
  if (seconds < SHORTEST_INTERVAL_SECONDS) throw tooFrequent();
  const past = seconds % 3600 === 0 ? phrase.take('on the hour|at :([0-5]\\d)') : undefined;
  return { seconds, minute: past && Number(past[1] ?? 0) };
}

/** How long after the wall time `wall` the step's minute next comes. */
function untilMinute({ minute }: Step, wall: number): number {
  return minute === undefined ? 0 : (minute * MINUTE - (wall % HOUR) + HOUR) % HOUR;
}

export function firstInstant(step: Step, start: number | undefined, reading: Reading): number {
  if (step.minute === undefined) return start ?? reading.now + step.seconds * SECOND;
  const earliest = start ?? reading.now + 1;
  return earliest + untilMinute(step, wallAt(earliest, reading.zone()));
}

function readHours([from, to]: string[], reading: Reading): [first: number, last: number] {
  if (!from || !to) return [0, DAY_SECONDS];
  const read = (text: string, notes: Wording[]): number =>
    takeClocks(new Phrase(`at ${text.replace(/^at /, '')}`), { ...reading, notes })[0] as number;
  const first = read(from, reading.notes) % DAY_SECONDS;
  const doubts: Wording[] = [];
  const said = read(to, doubts);
  // In "9 to 5", the five can only be the afternoon's.
  const last = said <= first && doubts.length > 0 ? said + DAY_SECONDS / 2 : said;
  if (last <= first) throw invalidRule(worded('times.mustLaterDay', { text: to, time: timeOfDay(first) }));
  if (last === said) reading.notes.push(...doubts);
  return [first, last];
}

export function timesWithin(hours: string[], step: Step, reading: Reading): number[] {
  const [from, to] = readHours(hours, reading);
  if (to > DAY_SECONDS) throw invalidRule(worded('times.nextDayAdd', { text: hours[1] as string }));
  const first = from + untilMinute(step, from * SECOND) / SECOND;
  const count = Math.floor((Math.min(to, DAY_SECONDS - 1) - first) / step.seconds) + 1;
  if (count < 1) throw notUnderstood(hours.join(' to '));
  return Array.from({ length: count }, (_, index) => first + index * step.seconds);
}
