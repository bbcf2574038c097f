import { hasCode } from '../../errors.ts';
import { worded } from '../../locales/wording.ts';
import { invalidRule } from '../rule.ts';
import type { Reading } from './phrase.ts';

const COUNT = '[\\d一二两兩三四五六七八九十]';
const CHINESE_PERIOD = '[个個]?(?:小[时時]|分[钟鐘]|[天日周週月年]|星期|[礼禮]拜)';

/** Phrases of which a part reads well by itself, as some other time. */
const MISLEADING: [RegExp, 'times.doesNotSay' | 'times.needsRruleSuch' | 'times.couldTimeDay'][] = [
  [
    new RegExp(
      `\\b(?:twice|\\w+ times) (?:an? |per )(?:hour|day|week|month|year)|[每一1]${COUNT}*${CHINESE_PERIOD}(?:重复|提醒)? ?(?![一二三四五六]?[一1]次)${COUNT}+ ?次`,
    ),
    'times.doesNotSay',
  ],
  [/\b(?:\d+(?:st|nd|rd|th)|second|third|fourth|fifth)(?:[ -]to)?[ -]last\b/, 'times.needsRruleSuch'],
  [/^[5-9]h\d\d$|(?<=\d ?(?:day|week|month)s? )\d\d?h\d\d\b/, 'times.couldTimeDay'],
];

export function refuseMisleading(typed: string, { asSpoken }: Reading): void {
  // Scripts have always had "3h18" as a delay.
  if (asSpoken && /^[1-4]h\d\d$/.test(typed)) throw invalidRule(worded('times.couldTimeDay', { text: typed }));
  for (const [pattern, key] of MISLEADING) {
    const [part] = pattern.exec(typed) ?? [];
    if (part) throw invalidRule(worded(key, { text: part }));
  }
}

function asTyped(part: string, typed: string): string {
  if (part.split(' ').every((word) => typed.includes(word))) return part;
  const chinese = part.match(/\p{Script=Han}+/gu) ?? [];
  return chinese.length > 0 && chinese.every((run) => typed.includes(run)) ? chinese.join(' ') : typed;
}

/** The readers see a rewritten phrase. What a refusal quotes is put back into words that were typed. */
export function inOwnWords<Result>(typed: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!hasCode(error, 'schedule/invalid-rule')) throw error;
    const { key, values } = error.wording;
    if (typeof values?.text !== 'string') throw error;
    throw invalidRule({ key, values: { ...values, text: asTyped(values.text, typed) } });
  }
}
