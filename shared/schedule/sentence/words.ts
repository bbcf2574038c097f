// A sentence as words, each known by whether it could be part of a time. What the words mean is for the phrase reader.
import { DONE } from '../phrase/after-done.ts';
import { MONTH, NUMBER_WORDS, WEEKDAY } from '../phrase/english.ts';
import { GIVES_CLOCK, HOLIDAY, NAMED_HOUR } from '../phrase/named-times.ts';
import { respelled } from '../phrase/spelling.ts';

/** From, and up to. */
export type Span = [number, number];

export interface Word {
  /** In lower case and spelt out, without the punctuation around it. A Chinese character is a word. */
  text: string;
  from: number;
  to: number;
  mayBeTime: boolean;
  /** What stands between it and the next word: a comma is a pause, and a full stop ends a time. */
  after: 'nothing' | 'pause' | 'stop';
}

export const UNIT =
  '(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|wk|fortnight|month|mo|year|yr|weekday|weekend|quarter)s?';
export const PART_OF_DAY = '(?:morning|afternoon|evening|night)';
export const ADVERB = '(?:hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annually)';
export const NUMBER_WORD = `(?:${NUMBER_WORDS.join('|')})`;

/** A number after one of these belongs to it: "chapter 3", "a table for 4". */
export const TAKES_NUMBER =
  '(?:chapter|ch|page|p|part|section|unit|module|lesson|lecture|exercise|question|problem|step|level|stage|phase|round|episode|ep|season|series|volume|vol|book|issue|ticket|bug|pr|order|invoice|form|version|draft|sprint|week|day|year|grade|class|room|flat|floor|gate|terminal|platform|table|desk|bed|bay|box|bin|bus|route|line|number|no|size|item|task|team|group|pay|buy|get|for|to|of|and)s?';

const NAMES = `${WEEKDAY}|${MONTH}|${UNIT}|${PART_OF_DAY}s?|${ADVERB}|${NUMBER_WORD}
  |today|tonight|tomorrow|weeknights?|biweekly|midweek|yesterday|everyday|noon|midday|midnight|midmorning|midafternoon|lunchtime|eod
  |half|couple|pair|thousand|oh?|noonish|o'?clock|[ap]\\.?m?|m|h|ish|mid`;
/** These mean nothing alone, and join the others. */
const JOINING = `at|on|in|by|for|the|of|an?|and|to|from|past|after|before|until|till|til|through|thru|between|except|within
  |this|next|last|coming|upcoming|following|current|every!?|each|other|starting|beginning|start|ending|end|now|later|hence|right
  |around|about|like|approximately|roughly|exactly|sharp|early|late|less|than|times?|once|twice|per|same|business|working|work|lunch
  |middle|alternate|during|throughout|rest`;
const DIGITS = `[@+]?\\d[\\d:.,+]*(?:[tz\\d:.+]*|h\\d*m?|[dwms]|st|nd|rd|th|[ap]\\.?m?|${UNIT})?(?:ish)?'?|${MONTH}\\.?\\d+(?:st|nd|rd|th)?|\\d+${MONTH}`;
const TIME_WORD = new RegExp(`^(?:${NAMES}|${JOINING}|${DIGITS}|[-–@&])$`.replace(/\s/g, ''));
const CHINESE_TIME =
  /[零〇一二两兩三四五六七八九十百廿卅半刻点點时時分秒钟鐘头小天日号號周週星期礼禮拜月年季度末底今明后後昨大前下上中午早晚凌晨清傍夜里深正每隔逢个個这這本第最工作从從自起开開始到至直为止截共次重复完成做之以过過再的在于和及与约約概左右差不多整候听聽朝晏昼晝儿内初旬份]/;
export const ZONE_LETTERS = '(?:utc|gmt)(?:[+-][\\d:]+)?|[ecmp][sd]?t|bst|[cew]es?t|[ijk]st|ae[sd]t|nz[sd]t';
/** Stretches whose words are a time's only there: "after I last did", and the zone in "3pm Pacific time". */
const TIME_IN_CONTEXT = new RegExp(
  `${HOLIDAY}|\\bover(?= the w\\w*nd\\b)|\\bclose of (?:business|play)\\b|(?<=\\b(?:${WEEKDAY}|tomorrow|this) )eve\\b|\\bafter ${DONE}\\b|(?<=(?:\\d|[ap]\\.?m\\.?|noon|midnight) )(?:(?:in )?[a-z]+/[\\w/+-]+|(?:${ZONE_LETTERS})\\b)`,
  'gi',
);
const QUOTED = /"[^"]*"|“[^”]*”|《[^》]*》|「[^」]*」|`[^`]*`|(?<!\w)'[^']+'(?!\w)/g;
const WORD = /\p{Script=Han}|[^\s\p{Script=Han}，。！？；、（）]+/gu;
const ABBREVIATED = new RegExp(`^(?:${WEEKDAY}|${MONTH}|[\\d:]*[ap](?:\\.m)?)$`);

export function spansOf(pattern: RegExp, line: string): Span[] {
  return [...line.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length]);
}

export function overlaps([from, to]: Span, spans: Span[]): boolean {
  return spans.some(([start, end]) => start < to && from < end);
}

/** What stands in quotes is never a time. */
export function quotedIn(line: string): Span[] {
  return spansOf(QUOTED, line);
}

export function plainText(typed: string): string {
  return respelled(typed.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace('’', "'"));
}

function couldBeTime(text: string): boolean {
  if (CHINESE_TIME.test(text) || TIME_WORD.test(text)) return true;
  const parts = text.replace(/'s?$/, '').split(/[-/ ]/);
  return (
    parts.every((part) => TIME_WORD.test(part)) && !parts.every((part) => /^(?:on|in|by|to|at|end|for|an?)$/.test(part))
  );
}

/** No word that `kept` covers may be a time. */
export function wordsOf(line: string, kept: Span[]): Word[] {
  // With an hour in figures, "after lunch" is part of the task.
  const namedHours = GIVES_CLOCK.test(line) ? [] : spansOf(new RegExp(NAMED_HOUR, 'gi'), line);
  const inContext = [...spansOf(TIME_IN_CONTEXT, line), ...namedHours];
  const spans = spansOf(WORD, line).flatMap(([start, end]): Span[] => {
    const [, opening = '', core = ''] = /^([([]*)(every!|.*?)[,.!?;:：)\]]*$/isu.exec(line.slice(start, end)) ?? [];
    return core ? [[start + opening.length, start + opening.length + core.length]] : [];
  });
  return spans.map(([from, to], index): Word => {
    const text = plainText(line.slice(from, to));
    const gap = line.slice(to, spans[index + 1]?.[0]).trim();
    const isStop = gap !== '' && !/^[,，、]$/.test(gap) && !(/^\.,?$/.test(gap) && ABBREVIATED.test(text));
    const isPrice = /[$€£¥#]\s*$/.test(line.slice(Math.max(0, from - 2), from));
    return {
      text,
      from,
      to,
      mayBeTime: !isPrice && !overlaps([from, to], kept) && (couldBeTime(text) || overlaps([from, to], inContext)),
      after: isStop || index === spans.length - 1 ? 'stop' : gap === '' ? 'nothing' : 'pause',
    };
  });
}
