// Which stretches of a sentence are times. The phrase reader takes much that is no time among other words, such as
// "2 weeks" in "2 weeks of leave", so a stretch must also begin and end as a time does.
import { hasCode } from '../../errors.ts';
import type { MessageKey } from '../../locales/wording.ts';
import { type ParseContext, type ParsedRule, parseRule } from '../parse-rule.ts';
import { MONTH, WEEKDAY } from '../phrase/english.ts';
import { HOLIDAY, NAMED_HOUR } from '../phrase/named-times.ts';
import { ADVERB, NUMBER_WORD, PART_OF_DAY, plainText, type Span, TAKES_NUMBER, UNIT, type Word } from './words.ts';

const MOST_WORDS = 24;
/** So that a long line of numbers cannot hold up the core. What is not reached is left over, and asked about. */
const MOST_STRETCHES_READ = 200;

export interface Piece {
  span: Span;
  text: string;
  /** It may describe the word after it, as in "Monday meeting" or "weekly report". */
  mayDescribe: boolean;
  /** It more likely does, as in "tomorrow's agenda", "the Sunday Times", "the 8:15 train" or 下周的汇报. */
  likelyDescribes?: boolean;
}

const NO_TIME_AT_ALL: MessageKey[] = [
  'times.notUnderstood',
  'times.notUnderstoodPart',
  'times.notUnderstoodCron',
  'times.notLengthTime',
  'times.cronTakesFive',
  'times.notValidCron',
];

/** 'wrong' is a time that is well formed and cannot be, such as one in the past. Reading a part of it would set another. */
export function tryReading(text: string, context: ParseContext): ParsedRule | 'wrong' | undefined {
  try {
    const read = parseRule(text, context);
    // Whether such words wait for the agent depends on those around them.
    return read.rule.kind === 'wait' ? undefined : read;
  } catch (error) {
    if (!hasCode(error, 'schedule/invalid-rule')) throw error;
    return NO_TIME_AT_ALL.includes(error.wording.key) || error.wording.key.startsWith('waits.') ? undefined : 'wrong';
  }
}

const is = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);
const NUMBER = `(?:\\d+|${NUMBER_WORD}(?:-${NUMBER_WORD})?)`;
const PREPOSITION = '(?:at|on|in|by|for)';

/** After a time, these go on with the sentence. Any other word may be what a number counts. */
const GOES_ON = is(
  'about|with|to|for|in|on|at|and|or|but|so|if|then|please|from|by|near|before|after|re|regarding|i|we|you|the|a|an|my|our|is|there|that|because|remind|nag|warn|#.*',
);
const CANNOT_END = is(
  `${PREPOSITION}|the|of|an?|and|to|from|after|before|until|till|this|coming|every!?|each|other|about|around|[-–@&]`,
);
const CANNOT_BEGIN = new RegExp(
  `^(?:(?:and|of|to|[-–&])\\b|24/7|50/50|coming (?!${WEEKDAY}|week|month)|${PREPOSITION} (?:${PREPOSITION} )|on (?:today|tonight|tom|tmr|around|about)|(?:\\w+ )?(?:the|an?) (?:\\d+(?::\\d\\d ?| ?(?=[ap]m))(?:[ap]m)?(?: |$)|weekend$(?<=an? weekend))|(?:\\w+ )?the (?:${PREPOSITION} |${ADVERB}|${WEEKDAY}$))`,
);
const HAS_LENGTH = new RegExp(
  `(?:\\b(?!(?:twenty|thirty)[ -]second\\b)(?:${NUMBER}|an?|half) ?${UNIT}|\\d[hmdws]|\\dh\\d\\dm)\\b`,
);
const SAYS_FROM_WHEN =
  /\b(?:in|within|after|every|each|from|later|hence|past|to|before|next|starting|daily|at \d+h|per|times|once|twice)\b|^\+/;
const STARTS_WITH_SHORT_LENGTH = /^for (?:\S+ ){0,3}?[\d.]*(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|[hm])\b/;
const BARE_NUMBER_AT_END = new RegExp(
  `(?<!${MONTH}\\.?,? (?:the )?(?:\\d+\\w*,? )?)(?<![\\w:-])(?:${NUMBER}(?:st|nd|rd|th)?|\\d+[./-]\\d+)$`,
);
const BARE_ORDINAL = new RegExp(
  `^(?:${NUMBER}(?:st|nd|rd|th)?|(?:(?:at|in|for) )?the ${NUMBER_WORD}|(?:at|in) the \\d+\\w*|\\d+\\.\\d+|about \\d+|around \\d{3,}|for \\d+)$`,
);
const PART_WITH_HOUR = new RegExp(`^(?:morning|afternoon) (?:at )?(?:\\d|${NUMBER_WORD}\\b)`);
/** "A table for 2 at 7pm", "tickets for 3 tomorrow". */
const BEGINS_WITH_AMOUNT = new RegExp(
  `^(?:for ${NUMBER},? (?:at|on|to(?:day|night|morrow)|this|next|every|${WEEKDAY})\\b|${NUMBER} (?:at|on)\\b)`,
);
const DAY_FOLLOWS = `,? (?:on )?(?:to(?:day|night|morrow)|this|next|every|${WEEKDAY}\\b(?! from now| later| time| of| in))\\b`;
/** A number cannot belong to one of these. */
const TAKES_NO_NUMBER = is('me|him|her|them|us|back|home|up|out|is|be');
/** After another word, as in "read chapter 3 tonight", it is no hour unless the user says so. */
const BEGINS_WITH_NUMBER = new RegExp(`^(?!0\\d{3})${NUMBER}${DAY_FOLLOWS}`);
const BEGINS_WITH_FIGURES = new RegExp(`^\\d+[.-]\\d+${DAY_FOLLOWS}`);
const HAS_FIGURES = /(?<!(?:at|@) ?|[\d.])(?:\d+\.\d\d|[12]\d\d[05])(?![\d.]| ?[ap]\.?m)/;
const ABOUT_MONEY = /\b(?:pay|paid|owes?|transfer|send|refund|charge|lend|deposit|withdraw|venmo|paypal)\b/i;
/** "Christmas" alone, or after "for", is as often what the task is about. */
const HOLIDAY_AS_SUBJECT = new RegExp(`(?:\\bfor |(?<!before|until|deadline) (?!.* (?:day|eve)$))(?:${HOLIDAY})$`);
const ENDS_WITH_NAME = new RegExp(`(?:${HOLIDAY}|${NAMED_HOUR})$`);
/** Capitals where a time would have none: "28 Days Later", "USA Today". */
const IN_A_NAME = /\b\p{Lu}\w+ (?:Today|Tonight|Tomorrow|Later)$/u;
const DETERMINER = is('the|a|an|that|one|my|our|your|his|her|their|some');
const NAMES_A_DAY = is(`[a-z]+(?: ${PART_OF_DAY})?`);
const CLOCK_ALONE = is("\\d+(?:[:.]\\d\\d)? ?(?:[ap]m|o'?clock)?");
const SHORT_WEEKDAY = is('sat|sun|wed|mon');
const PHRASAL = is('(?:stop|drop|swing|come|pop|pass) by');

function beginsAsTime(text: string, before: Word | undefined, first: Word, followsRequest: boolean): boolean {
  const isJoined = before?.after === 'nothing';
  if (CANNOT_BEGIN.test(text) || BARE_ORDINAL.test(text) || BEGINS_WITH_AMOUNT.test(text)) return false;
  if (isJoined && before.text === 'a' && /^weekend$/.test(text)) return false;
  if (isJoined && PHRASAL.test(`${before.text} ${first.text}`)) return false;
  if (isJoined && DETERMINER.test(before.text) && SHORT_WEEKDAY.test(text)) return false;
  // "Movie night tomorrow", but "afternoon at 7".
  if (is(PART_OF_DAY).test(first.text) && !PART_WITH_HOUR.test(text)) return false;
  if (is(`(?:for |in )?(?:${HOLIDAY})`).test(text) && HOLIDAY_AS_SUBJECT.test(`${before?.text} ${text}`)) return false;
  if (isJoined && !TAKES_NO_NUMBER.test(before.text) && BEGINS_WITH_NUMBER.test(text)) return false;
  if (isJoined && is(TAKES_NUMBER).test(before.text) && BEGINS_WITH_FIGURES.test(text)) return false;
  // "28 Days Later" is a film. A delay is mostly said with "in".
  if (isJoined && /^(?:watch|see|read|stream)$/.test(before.text) && /^\d.* later$/.test(text)) return false;
  if (followsRequest || ENDS_WITH_NAME.test(text)) return true;
  return !(HAS_LENGTH.test(text) && (!SAYS_FROM_WHEN.test(text) || STARTS_WITH_SHORT_LENGTH.test(text)));
}

function endsAsTime(text: string, last: Word, next: Word | undefined, startsSentence: boolean): boolean {
  if (CANNOT_END.test(last.text) && !/\d a$|day after$/.test(text)) return false;
  if (!next || GOES_ON.test(next.text)) return true;
  // "After school club", "the Christmas Eve service"; but "after lunch call Bo".
  if (ENDS_WITH_NAME.test(text)) return startsSentence;
  if (/^in \d+$/.test(text)) return false;
  // "Tomorrow 2 invoices", "the 5th Wave", "sun cream"; but "tomorrow at 4 call Bo".
  if (BARE_NUMBER_AT_END.test(text)) return startsSentence && /\b(?:at \S+|on the \d+[a-z]+|on \d+\/\d+)$/.test(text);
  return !SHORT_WEEKDAY.test(text);
}

function isChineseTime(text: string, before: Word | undefined, next: Word | undefined): boolean {
  const following = next?.text ?? '';
  // In 买圣诞节礼物 the holiday says what to buy.
  const isInside = before?.after === 'nothing' && before.text !== '我' && following !== '';
  if (is(HOLIDAY).test(text) && (isInside || /[礼的放假]/.test(following)) && !/[前后]/.test(following)) return false;
  if (/[前内初中]$/.test(text) && /[往去台进面科衣容存中学文心秋考介]/.test(following) && !ENDS_WITH_NAME.test(text))
    return false;
  if (text.length < 2 || /^[的和及与到至]|[的在于和及与到至从约开]$|^约(?!\d)/.test(text)) return false;
  // 一点 is also "a little"; 一 begins 一起, and a number may count what follows it.
  if (/(?:^|[早晚])一点$/.test(text) || (/[\d一二两三四五六七八九十]$/.test(text) && !/[点:周期拜月/-].*$/.test(text)))
    return false;
  if (
    (text.endsWith('一') && /[起下些定样直]/.test(following) && !/[周期拜]一$/.test(text)) ||
    (/[\d一二两三四五六七八九十]$/.test(text) && /[个位件本份只张条]/.test(following))
  )
    return false;
  if (/^[\d一二两三四五六七八九十]+点$/.test(text) && /[建要意想]/.test(following)) return false;
  if (/点 ?[\d一二两三四五六七八九十]+$/.test(text) && /[次遍片粒颗杯楼层号路人年]/.test(following)) return false;
  if (text.endsWith('号') && /[线楼门房床馆厅口]/.test(following)) return false;
  return !/^(?:大约|大概)?[\d一二两三四五六七八九十半百]+个?半?(?:秒|分|小时|钟头|天|周|星期|礼拜|月|年)钟?(?!.*[后後日号底末内初中到至])/.test(
    text,
  );
}

/** Longest first, from left to right. `requestEnd` is where "remind me" ends, after which "for 15 minutes" is a delay. */
export function piecesIn(line: string, words: Word[], context: ParseContext, requestEnd: number | undefined): Piece[] {
  let stretchesRead = 0;
  const pieceOf = (start: number, end: number): Piece | undefined => {
    const first = words[start] as Word;
    const last = words[end] as Word;
    const next = last.after === 'nothing' ? words[end + 1] : undefined;
    const typed = line.slice(first.from, last.to);
    const plain = plainText(typed);
    const followsRequest =
      /^(?:timer|alarm)$/.test(words[start - 1]?.text ?? '') ||
      (requestEnd !== undefined && first.from >= requestEnd && line.slice(requestEnd, first.from).trim() === '');
    const fits = /\p{Script=Han}/u.test(plain)
      ? isChineseTime(plain, words[start - 1], next)
      : beginsAsTime(
          plain,
          words[start - 1],
          first,
          followsRequest && /^for /.test(plain) && (!next || GOES_ON.test(next.text)),
        ) &&
        endsAsTime(
          plain,
          last,
          /\p{Script=Han}/u.test(next?.text ?? '') ? undefined : next,
          start === 0 || followsRequest,
        );
    const isName = start > 0 && IN_A_NAME.test(line.slice(start > 1 ? words[start - 1]?.from : first.from, last.to));
    const isAmount = ABOUT_MONEY.test(line) && HAS_FIGURES.test(plain) && !new RegExp(`${MONTH}|/`).test(plain);
    if (!fits || isName || isAmount || ++stretchesRead > MOST_STRETCHES_READ) return undefined;
    // These lead up to a time in a sentence, and are no part of one alone.
    const text = plain.replace(
      /^for (?!.*\b(?:every|daily)\b)|^(?:on|at) (?=every|each|this|next|the (?:eod|end))|(?<=[a-z]{3})'s(?! time)/g,
      '',
    );
    const read = [...new Set([plain, text])].find((candidate) => tryReading(candidate, context) !== undefined);
    if (read === undefined) return undefined;
    const before = words[start - 1]?.after === 'nothing' ? words[start - 1] : undefined;
    const isBeforeNoun = next !== undefined && !GOES_ON.test(next.text) && NAMES_A_DAY.test(plain);
    const isInName =
      before !== undefined &&
      (DETERMINER.test(before.text) ||
        before.text === 'about' ||
        (/^\p{Lu}/u.test(typed) && /^\p{Lu}\p{Ll}/u.test(line.slice(next?.from ?? line.length))));
    const namesItsNoun =
      before !== undefined &&
      next !== undefined &&
      ((DETERMINER.test(before.text) && CLOCK_ALONE.test(plain) && !GOES_ON.test(next.text)) ||
        (/[订买]/.test(before.text) && !/[点:]/.test(plain)) ||
        (next.text === '的' && !/[我在于]/.test(before.text) && !/[点:]/.test(plain)));
    const likelyDescribes = namesItsNoun || (next !== undefined && plain.endsWith("'s")) || (isBeforeNoun && isInName);
    return {
      span: [first.from, last.to],
      text: read === plain ? typed : text,
      mayDescribe: isBeforeNoun || likelyDescribes,
      likelyDescribes,
    };
  };

  const pieces: Piece[] = [];
  for (let start = 0; start < words.length; start++) {
    let end = start - 1;
    while (words[end + 1]?.mayBeTime && end + 1 - start < MOST_WORDS && (end < start || words[end]?.after !== 'stop'))
      end++;
    for (; end >= start; end--) {
      const piece = pieceOf(start, end);
      if (!piece) continue;
      pieces.push(piece);
      start = end;
      break;
    }
  }
  return pieces;
}

/** "Write the weekly report". At the start of a line, as in "daily standup", it may ask for a repeat. */
export function isAdjective(piece: Piece): boolean {
  return isAdverb(piece) && piece.mayDescribe && piece.span[0] > 0;
}

export function isAdverb({ text }: Piece): boolean {
  return is(ADVERB).test(text.toLowerCase());
}
