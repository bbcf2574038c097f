import { worded } from '../../locales/wording.ts';
import { timeOfDay } from '../names.ts';
import { invalidRule } from '../rule.ts';
import type { Phrase, Reading } from './phrase.ts';

export const DAY_SECONDS = 86_400;
export const END_OF_DAY = 'end of (?:the )?day|eod';
const PART = 'morning|afternoon|evening|night';
const USUAL_HOURS: Record<string, number> = { morning: 9, afternoon: 15, evening: 19, night: 21 };

const AT = '(?:at |@ ?)';
const NUMBERS = '\\d{1,2}(?:[:.]\\d\\d(?::\\d\\d)?)?';
const NOT_A_DATE = '(?![-\\d]| (?:times|days?|weeks?|months?|hours?|minutes?)\\b)';
/** A time on the clock, or a part of the day. */
export const TIME_WORDS = [
  `(?:${AT}?12 )?midnight`,
  `${AT}?${NUMBERS}(?: ?[ap]m?|(?: o'?clock)? (?:(?:in the|at) (?:${PART}|noon)|in the midnight)| noon| o'?clock)`,
  `${AT}?\\d{1,2}:\\d\\d(?::\\d\\d)?h?`,
  `${AT}${NUMBERS}${NOT_A_DATE}`,
  `(?:in the )?(?:${PART}|noon|midday)s?`,
  END_OF_DAY,
].join('|');

/** One time of day: a clock, a part of the day, or both, as in "every evening at 6". */
interface Mention {
  clock?: string;
  part?: string;
  /** Follows a date such as 2027-03-05, so it is on the 24-hour clock. */
  iso?: boolean;
}

function markerOf(clock: string): string | undefined {
  const [, letter, part] = /\d ?([ap])m?$|\d.* (\w*(?:morning|noon|evening|night))$/.exec(clock) ?? [];
  return letter ? `${letter}m` : part;
}

/** 24 or more is after that day has ended, as twelve or one "at night" is. */
function hourWithin(hour: number, marker: string | undefined): number {
  if (marker === 'am' || marker === 'morning') return hour % 12;
  if (marker === 'noon') return hour < 6 ? hour + 12 : hour;
  const smallHoursEnd = { evening: 4, night: 5, midnight: 7 }[marker ?? ''] ?? 0;
  if (hour <= 12 && hour % 12 < smallHoursEnd) return (hour % 12) + 24;
  return marker && hour < 12 ? hour + 12 : hour;
}

const NOT_IN: Record<string, `times.not${'Morning' | 'Afternoon' | 'Evening' | 'Night'}`> = {
  morning: 'times.notMorning',
  afternoon: 'times.notAfternoon',
  evening: 'times.notEvening',
  night: 'times.notNight',
};

function secondsOf(clock: string, part: string | undefined): number {
  const [hour = 0, minute = 0, second = 0] = (clock.match(/\d+/g) ?? []).map(Number);
  const marker = markerOf(clock) ?? part;
  const early = marker === 'am' || marker === 'morning';
  const refuse = (key: (typeof NOT_IN)[string] | 'times.notTimeDay'): Error =>
    invalidRule(worded(key, { text: clock.replace(/^at /, '') }));
  if (
    hour * 3600 + minute * 60 + second > DAY_SECONDS ||
    minute > 59 ||
    second > 59 ||
    (early && hour > 12) ||
    (marker === 'pm' && hour === 0)
  ) {
    throw refuse('times.notTimeDay');
  }
  const thatNight = early && (part === 'night' || part === 'evening') && hour % 12 < 7;
  if (part && !thatNight && early !== (part === 'morning')) throw refuse(NOT_IN[part] ?? 'times.notTimeDay');
  return (hourWithin(hour, marker) + (thatNight ? 24 : 0)) * 3600 + minute * 60 + second;
}

function isBareHour(clock: string): boolean {
  return !markerOf(clock) && /^\D*([1-9]|1[0-2])(?!\d)/.test(clock);
}

function readMention({ clock, part, iso }: Mention, reading: Reading): number {
  if (!clock) return (USUAL_HOURS[part as string] as number) * 3600;
  if (/(?<!in the )midnight/.test(clock)) return DAY_SECONDS;
  if (/^\D*(noon|midday)/.test(clock)) return 12 * 3600;
  if (!/\d/.test(clock)) {
    reading.notes.push(worded('times.endDayRead'));
    return 17 * 3600;
  }
  const time = secondsOf(clock, part);
  if (!part && !iso && isBareHour(clock) && time < 12 * 3600) {
    if (reading.asSpoken && time < 7 * 3600) {
      reading.notes.push(worded('times.readAsAfternoon', { time: timeOfDay(time + 12 * 3600) }));
      return time + 12 * 3600;
    }
    const key = time < 6 * 3600 ? 'times.morningAfternoonAdd' : 'times.morningEveningAdd';
    reading.notes.push(worded(key, { time: timeOfDay(time) }));
  }
  return time;
}

function takeMentions(phrase: Phrase): Mention[] {
  const mentions: Mention[] = [];
  let end = 0;
  for (const { 0: text, index, input } of phrase.takeEach(TIME_WORDS)) {
    const gap = input.slice(end, index);
    end = index + text.length;
    const part = new RegExp(`^(?:in the )?(${PART})`).exec(text)?.[1];
    const said = part ? { part } : { clock: text, iso: /\d{4}-\d\d-\d\d $/.test(gap) && text.includes(':') };
    const last = mentions.at(-1);
    const apart = /^,? (and|&) |(and|&|, every)( every)? $/.test(gap);
    if (last && !apart && !(part ? last.part : last.clock)) Object.assign(last, said);
    else mentions.push(said);
  }
  return mentions;
}

/** Fills in what a list says only once: "morning and evening at 8", "evening at 8 and 10". */
function completed(mentions: Mention[]): Mention[] {
  const done: Mention[] = [];
  for (const [index, mention] of mentions.entries()) {
    const { clock, part } = mention;
    const before = done.at(-1);
    const after = mentions[index + 1];
    const nextHour = after?.clock?.replace(/ in the \w+$/, '');
    const sharesHour = !clock && nextHour && isBareHour(nextHour) && (after?.part || nextHour !== after?.clock);
    const earlier = before?.clock && /\d/.test(before.clock) ? before.clock : undefined;
    const running =
      earlier &&
      (before?.part ??
        markerOf(earlier)
          ?.replace(/^[ap]m$/, '')
          .replace(/^mid/, ''));
    const continues =
      running && !part && clock && isBareHour(clock) && secondsOf(clock, running) > secondsOf(earlier, before?.part);
    done.push({ ...mention, ...(sharesHour && { clock: nextHour }), ...(continues && { part: running }) });
  }
  return done;
}

/**
 * Takes every time of day, as seconds after midnight; a day or more means that night, after midnight.
 * A part of the day with no hour stands for a usual one.
 */
export function takeClocks(phrase: Phrase, reading: Reading): number[] {
  const times = completed(takeMentions(phrase)).map((mention) => readMention(mention, reading));
  return [...new Set(times)].sort((left, right) => left - right);
}
