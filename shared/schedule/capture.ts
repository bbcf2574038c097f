import { hasCode } from '../errors.ts';
import { type MessageKey, worded } from '../locales/wording.ts';
import { type ParseContext, type ParsedRule, parseRule } from './parse-rule.ts';
import { endsInBareHour } from './phrase/clock-words.ts';
import { plainEnglish } from './phrase/english.ts';
import { DEFAULT_TIME, invalidRule } from './rule.ts';
import { partsOf } from './rule-parts.ts';

const MOST_PIECES = 30;
const ANY_DAY = '2999-01-15';

const NO_TIME_AT_ALL: MessageKey[] = [
  'times.notUnderstood',
  'times.notUnderstoodPart',
  'times.notUnderstoodCron',
  'times.notLengthTime',
  'times.cronTakesFive',
  'times.notValidCron',
];

export interface SplitLine {
  title: string;
  /** Empty if the line has no time. */
  when: string;
  /** Where the words of the time stand in the line: from, and up to. */
  marks: [number, number][];
  /** If the words name one moment: the day, the hour or both that they say, for changing only those. */
  said?: { date?: string; time?: string };
}

/**
 * Splits "call the bank tomorrow 10am" into a title and a time. The time may come first, last, or partly both.
 * Words that are part of one of `notTime` stay in the title.
 */
export function splitLine(input: string, context: ParseContext, notTime: string[] = []): SplitLine {
  const text = input.replace(/\b(please )?remind me\b|请?提醒我/i, ' ').trim();
  // Chinese has no spaces, so each of its characters is a piece.
  const pieces = text.match(/\p{Script=Han}\s*|[^\s\p{Script=Han}]+\s*/gu) ?? [];
  let wrongTime: unknown;
  const reads = (when: string): boolean => {
    try {
      parseRule(when, context);
      return true;
    } catch (error) {
      if (!hasCode(error, 'schedule/invalid-rule')) throw error;
      if (!NO_TIME_AT_ALL.includes(error.wording.key)) wrongTime ??= error;
      // A time that is well formed but wrong must be reported. Reading a part of it would set some other time.
      return wrongTime === error;
    }
  };
  const longest = (take: (count: number) => string[], most: number): number => {
    wrongTime = undefined;
    for (let count = Math.min(most, MOST_PIECES); count > 0; count--) {
      const words = take(count).join('');
      if (reads(words)) return notTime.some((kept) => kept.includes(words.trim())) ? 0 : count;
    }
    return 0;
  };

  const tail = longest((count) => pieces.slice(-count), pieces.length);
  const leading = longest((count) => pieces.slice(0, count), pieces.length - tail);
  // In "tomorrow 2 invoices", the number belongs to the title.
  const head = leading - Number(endsInBareHour(plainEnglish(pieces.slice(0, leading).join('').toLowerCase())));
  if (head + tail === 0) return { title: text === input.trim() ? text : tidyTitle(text), when: '', marks: [] };
  const [start, end] = [pieces.slice(0, head).join(''), pieces.slice(pieces.length - tail).join('')];
  // In "weekly report tomorrow", the first word only looks like a time.
  const headIsTime =
    tail === 0 ||
    (head > 0 &&
      !/^(daily|weekly|monthly|quarterly|yearly|morning|evening|night)\b/i.test(start) &&
      reads(`${start} ${end}`));
  const title = pieces.slice(headIsTime ? head : 0, pieces.length - tail).join('');
  const first = headIsTime ? start.trim() : '';
  const marks: SplitLine['marks'] = [
    [input.indexOf(first), input.indexOf(first) + first.length],
    [input.lastIndexOf(end), input.lastIndexOf(end) + end.length],
  ];
  const when = `${first} ${end}`.trim();
  return {
    title: tidyTitle(title),
    when,
    ...saidIn(when, context),
    marks: marks.filter(([from, to]) => from >= 0 && to > from),
  };
}

function ruleIn(words: string, context: ParseContext): ParsedRule | undefined {
  try {
    return parseRule(words, context);
  } catch (error) {
    if (hasCode(error, 'schedule/invalid-rule')) return undefined;
    throw error;
  }
}

function saidIn(when: string, context: ParseContext): Pick<SplitLine, 'said'> {
  const { rule, zone: ownZone } = ruleIn(when, context) ?? {};
  const { now, zone, usualTime = DEFAULT_TIME } = context;
  if (rule?.kind !== 'once' || ownZone || !zone) return {};
  const { date, time } = partsOf(rule, { now, zone, usualTime });
  // An hour alone reads the same with any day added to it.
  const withDay = ruleIn(`${ANY_DAY} ${when}`, context)?.rule;
  const isHourAlone = withDay?.kind === 'once' && partsOf(withDay, { now, zone, usualTime }).date === ANY_DAY;
  return { said: { ...(date && !isHourAlone && { date }), ...(time && { time }) } };
}

function tidyTitle(words: string): string {
  return words.replace(/^[\s,，:：]*(to |about )?|[\s,，]+$/gi, '');
}

/** With `someday`, a sentence with no time is a to-do. Otherwise it is refused. */
export function splitCapture(input: string, context: ParseContext, someday = false): { title: string; when: string } {
  const { title, when } = splitLine(input, context);
  if (!when && !someday) throw invalidRule(worded('times.addTimeSuch'));
  return { title, when: when || 'someday' };
}
