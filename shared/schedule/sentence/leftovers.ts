// Words that look like part of a time, and were not taken as one. Saving past them could put a reminder on the wrong day.
import { MONTH } from '../phrase/english.ts';
import { BLANK } from './requests.ts';
import { NUMBER_WORD, PART_OF_DAY, type Span, spansOf, TAKES_NUMBER, UNIT, ZONE_LETTERS } from './words.ts';

/** Stands for the time that was taken, in the text that is looked through. */
export const TAKEN = '\u2063';

const DAY_NAME = '(?:mon|tues|wednes|thurs|fri|satur|sun)days?|tue|tues|thu|thurs|fri';
const NUMBER = `(?:\\d+|${NUMBER_WORD})`;
const HOLIDAY =
  "christmas|xmas|easter|thanksgiving|halloween|new year|valentine'?s?|\\w+(?:s'|'s) day|(?:labou?r|memorial|boxing|independence) day";

/** These would change any time. */
const ANYWHERE = [
  `\\bevery!|\\bhalf ${NUMBER}\\b|(?<![\\w$.-]|\\d{3} )0\\d[0-5]\\d\\b(?![ -]?\\d)|\\b\\d{1,2}\\.\\d{1,2}\\.(?!\\d)|\\b(?:sat|sun|wed|mon) (?:\\d|[ap]m\\b)`,
  `\\bweek(?:end)? (?:of|in) ${MONTH}\\b|\\bwithin the ${UNIT}\\b`,
  '\\b(?:nag|warn) me\\b|\\bmorning (?:and|&) (?:evening|night)\\b',
  `\\b(?:${DAY_NAME}|today|tonight|tomorrow|yesterday|noon|midnight|o'?clock|(?<!\\ba )weekends?|weekdays?|everyday)\\b`,
  '(?<![\\w:$/.-])\\d{1,2}(?::\\d\\d\\b|(?:[:.]\\d\\d)?(?: ?[-–] ?\\d{1,2})? ?(?:[ap]\\.?m)+\\b)',
  `\\b(?:from|between) ${NUMBER} (?:to|and|till|until) ${NUMBER}\\b|\\bthe next (?:${NUMBER}|few) ${UNIT}\\b|\\b(?:in|by|until) 20\\d\\d\\b|\\bbi-?monthly\\b|\\b\\dx (?:an?|per) ${UNIT}|\\btwice daily`,
  `\\b(?:every|each) (?:other )?(?:${NUMBER} )?(?:${UNIT}|${PART_OF_DAY})\\b`,
  `\\b(?:next|last|this) (?:${UNIT}|${MONTH}|${PART_OF_DAY})\\b|\\b(?:twice|\\w+ times) (?:an?|per) ${UNIT}`,
  `\\b(?:in|within) (?:${NUMBER}|an?|a few|several) ${UNIT}\\b|(?:\\d+ )?\\b${UNIT} (?:ago|later|from|before|after)\\b`,
  `\\b${MONTH}(?:\\.? |\\.)\\d+|\\b\\d+(?:st|nd|rd|th)? (?:of )?${MONTH}\\b(?<!may)|\\b(?:in|by|before|during|until|early|mid|late)[ -]${MONTH}\\b|\\b${MONTH} (?:to|until|through) ${MONTH}\\b`,
  `\\b(?:at(?: like)?|around|by) ${NUMBER}\\b(?![%/]|[.,]\\d{3}| \\w+ (?:street|st|road|rd|lane|avenue|ave|drive|close)\\b)(?<!look at \\w+)(?<!at one|at first|by one|\\d{5})|\\b(?:on|by|before) (?:the )?\\d[\\d./-]*(?:st|nd|rd|th)?(?=$|[\\s,.!?])`,
  '(?<![\\w/.-])\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}(?![\\w/-])',
  `\\b(?:on|by|at|before|after|until|next) (?:${HOLIDAY})`,
  '[今明后昨]天|[今明]晚|(?:周|星期|礼拜)[一二三四五六日天末]|[\\d二两三四五六七八九十]+点|每[天日周月年晚]|[\\d一二三四五六七八九十]+月[\\d一二三四五六七八九十]+|[下上本这]个?(?:周|星期|礼拜|月)|(?:分钟|小时|天|周|月|年)[以之]?[后前]|[今明后]年|\\d+月|[正腊]月|初[一二三四五六七八九十]|[月年][初底末]|春节|中秋|国庆|元旦|除夕|端午|清明|元宵|七夕|(?:[过等待]一?|一)会(?![议员计])|[过几]几?天后|过几天|一天[两三\\d]次',
];

/** These would change the time that they stand next to. */
const BESIDE = [
  `(?<=${TAKEN} )\\((?:${ZONE_LETTERS})\\)`,
  `(?<!${BLANK} )\\bto(?= ${TAKEN})|(?<=${TAKEN},? )\\d{1,2}(?:-\\d{1,2}\\b| till?\\b)`,
  `\\b(?:good|black|easter|ash|palm|shrove|cyber|mothering|bank holiday)(?= ${TAKEN})`,
  `(?<!for )\\b(?:a|${NUMBER}) (?:week|fortnight)s?(?= ${TAKEN})`,
  `\\b(?:before|after|until|till|from|starting|beginning|since|between|last|next|every|each|except|not|past|or|than|any|twenty|thirty|through|early|late|mid|end of|start of|${UNIT} of)(?= (?:the )?${TAKEN})`,
  `(?<=${TAKEN},? )(?:\\d+[./]\\d+|\\d+(?:st|nd|rd|th)(?! [a-z])|ago|onwards?|next|week|(?:to|or|until|till|-|–) ${NUMBER}|and \\d+(?:st|nd|rd|th)?(?=\\W*$)|(?:\\w+ ){1,2}time|eastern|pacific|central|mountain|or|except|until)\\b`,
  `(?<=${TAKEN})(?:[以之]?前(?![往去台])|[到至][\\d一二三四五六七八九十下周]|[\\d一二两三四五六七八九十]+次)|(?<=${TAKEN} )(?!一次)[\\d一二两三四五六七八九十]+次|(?:农历|阴历|[上每]个?)(?=${TAKEN})`,
];

/** These would give an hour to a time that has none. */
const WITH_NO_HOUR = [
  `(?<!\\b${TAKES_NUMBER}\\.? |[$€£] )(?<![\\w$€£#:./-])(?:(?:1[0-2]|[1-9]|(?:1\\d|2[0-3])(?:00|15|30|45))(?=,? ${TAKEN})|[012]?\\d\\.(?:00|15|30|45)\\b(?! ?(?:kg|g|l|m|%)\\b))`,
  `\\blater(?= ${TAKEN})|(?<=${TAKEN},? )(?:[012]?\\d[0-5]\\d(?=\\W*$)|[ap]m\\b)`,
  '\\b(?:at|after|before|around) (?:breakfast|lunch|dinner|supper|bed ?time|dawn|dusk|sunrise|sunset)\\b|\\bfirst thing\\b(?!s)|\\bafter school\\b(?! club)|放学[之以]?后|[早午晚]饭[前后]',
];

/** With no time at all, a sentence with these is more likely misread than a to-do. */
const WITH_NO_TIME = [
  `\\b(?:${HOLIDAY})(?: day| eve)?(?=\\W*$)|\\blater(?: on)?(?=\\W*$)|\\bin a (?:bit|while)\\b|\\b(?:the|on) (?:\\d+(?:st|nd|rd|th)|day)\\b(?! (?:floor|grade|edition|draft|chapter|birthday|anniversary))|\\b(?:morning|afternoon|evening|now|in \\d+|\\d\\d-\\d\\d|(?<![$€£] ?)\\d\\d?\\.[0-5][05])(?=\\W*$)|\\b(?:hourly|daily|weekly|monthly|yearly)\\b`,
  `(?<![\\w/.-])(?![123]/[2348] [a-z])\\d{1,2}/\\d{1,2}(?![\\w/])|(?:\\b(?:for|after) |${BLANK} ?)(?:the )?${NUMBER}(?: ${NUMBER})?(?: ${UNIT})?(?=\\W*$)|[上下中]午|[早晚]上|\\d+[日号](?![线楼门房床馆厅口电])`,
];

// Each is compiled by itself. Joined into one, they take the engine over a tenth of a second at the first sentence.
const compiled = (sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gi'));
const anywhere = compiled(ANYWHERE);
const beside = compiled(BESIDE);
const withNoHour = compiled(WITH_NO_HOUR);
const LEFTOVERS = {
  hour: [...anywhere, ...beside],
  day: [...anywhere, ...beside, ...withNoHour],
  nothing: [...anywhere, ...withNoHour, ...compiled(WITH_NO_TIME)],
};

/** `rest` is the line, with the time written as `TAKEN`, and what is to stay in the title blanked out. */
export function leftoversIn(rest: string, found: keyof typeof LEFTOVERS): Span[] {
  const spans = LEFTOVERS[found].flatMap((pattern) => spansOf(pattern, rest)).sort(([one], [other]) => one - other);
  const apart: Span[] = [];
  for (const span of spans) if (span[0] >= (apart.at(-1)?.[1] ?? 0)) apart.push(span);
  return apart;
}
