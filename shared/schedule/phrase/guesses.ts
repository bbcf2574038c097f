// Words that are no time as they stand, or could be two, with the times that they may mean. The user picks one.
import { MONTH, WEEKDAY } from './english.ts';
import { HOLIDAY } from './named-times.ts';

const DAY = `(?:today|tonight|tomorrow|this \\w+|${WEEKDAY})`;
const COUNT = '(3rd|4th|third|fourth)';

const GUESSES: [pattern: string, ...meanings: string[]][] = [
  [`(?:\\b(?:in|by|during|before|late|next|this) |^)(${MONTH})\\b(?! \\d)`, 'on 1 $1', 'on the last day of $1'],
  [`(?:\\b(?:for|in) )?(${HOLIDAY})$`, 'on $1', 'before $1'],
  ['\\bin (?:a few|several) (?:minute|min)s\\b|\\bin a (?:bit|while)\\b', 'in 5 minutes', 'in 30 minutes'],
  ['\\bin (?:a few|several) (hour|day|week|month)s\\b', 'in 2 $1s', 'in 3 $1s'],
  ['(?<!\\d \\w+ )\\blater(?: on)?(?: today)?\\b(?! th)', 'in 3 hours', 'this evening'],
  ['\\b(?:some ?time |later )?this (week|month|year)\\b', 'tomorrow', 'at the end of this $1'],
  ['\\b(\\d+ (?:day|week|month|year)s?) later\\b', 'in $1'],
  ['\\bfor (\\w+ (?:minute|min|hour|hr)s?)\\b', 'in $1'],
  [`\\bevery ${COUNT} (${WEEKDAY})\\b`, 'every $1 week on $2', 'on the $1 $2 of every month'],
  ['\\bafter school\\b', 'at 3:30pm', 'at 5pm'],
  ['放学[之以]?后', '下午4点', '下午6点'],
  ['(?<!every )\\bmorning (?:and|&) (evening|night)\\b', 'every morning and $1'],
  ['\\b(?:right )?now$', 'today'],
  ['\\bwithin the (hour|day|week|month)\\b', 'in 1 $1'],
  ['\\bafter (?=\\d\\d?(?::\\d\\d)?(?: ?[ap]m)?(?: |$))', 'at '],
  ['\\bbi-?monthly\\b', 'every 2 months', 'on the 1st and 15th of every month'],
  ['\\b(?:twice|2 times|2x) (?:a day|per day|daily)\\b', 'every day at 9am and 9pm'],
  ['\\b(?:(?:3|three) times|3x) (?:a day|per day|daily)\\b', 'every day at 8am, 2pm and 8pm'],
  ['\\b(?:twice|2 times|2x) (?:a|per) week\\b', 'every Monday and Thursday'],
  ['\\b(?:(?:3|three) times|3x) (?:a|per) week\\b', 'every Monday, Wednesday and Friday'],
  ['(?<!at )\\b(\\d)h([0-5]\\d)\\b', 'at $1:$2', 'in $1h $2m'],
  ['(?:\\bon |\\bat )?(?<![\\w.])(\\d\\d?)\\.(\\d\\d?)\\b(?!\\.\\d)', 'at $1:$2', 'on $1/$2'],
  [`(?<!at |[\\w:./-])(?!20[2-9]\\d)(\\d\\d?|[012]\\d[0-5]\\d)(?= (?:on )?${DAY}\\b|$)`, 'at $1'],
  // The weekday and the date disagree.
  [`\\b(${WEEKDAY}),? (?:the )?(\\d\\d?(?:st|nd|rd|th)? ${MONTH}|${MONTH} \\d\\d?(?:st|nd|rd|th)?)\\b`, '$1', '$2'],
  [`(?:\\bon )?\\b(${WEEKDAY}),? (?:the )?(\\d\\d?(?:st|nd|rd|th))\\b(?! ${MONTH})`, 'on $1', 'on the $2'],
  ['[每一]天(?:两|2)次', '每天上午9点和晚上9点'],
  ['[每一]天(?:三|3)次', '每天上午8点和下午2点和晚上8点'],
  ['(?:过?一会|[等待]一?会)儿?', '10分钟后', '30分钟后'],
  ['过几天|几天后', '2天后', '3天后'],
  ['[这本]个?(?:周|星期|礼拜)内?(?![一二三四五六日天末])', '明天', '本周五'],
];

/** `text` with its unclear words said in each way that they may be meant. Not all of them need be times. */
export function guessesAt(text: string): string[] {
  return GUESSES.flatMap(([source, ...meanings]) => {
    const pattern = new RegExp(source, 'i');
    return pattern.test(text) ? meanings.map((meaning) => text.replace(pattern, meaning)) : [];
  });
}
