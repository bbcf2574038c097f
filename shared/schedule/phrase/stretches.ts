// Stretches of days, such as "from April to October" and "next week", as the start and end that a repeat takes.
import { REPEAT_WORDS } from './calendar-days.ts';
import { applyRewrites, MONTH, monthNumber, type Rewrite } from './english.ts';
import { todayFor } from './moment.ts';
import type { Reading } from './phrase.ts';

const DAY = '(\\d{1,2})(?:st|nd|rd|th)?';
const TO = '(?: ?- ?| (?:to|until|till|through|thru) )';
/** A month with no day after it. An hour may follow. */
const WHOLE_MONTH = `(${MONTH})\\b(?!\\.?,? ?(?:the )?\\d+(?![\\d:]| ?[ap]m))`;
const COUNTS_IN_MONTH = /\b(?:\d+(?:st|nd|rd|th)|last|year|yearly|annually)\b/;

const DATES: Rewrite[] = [
  [
    new RegExp(`(?:\\bfrom |\\bon |^|(?<=[a-z] ))(?:the )?${DAY}${TO}(?:the )?${DAY} (?:of )?(${MONTH})\\b`),
    'from $1 $3 to $2 $3',
  ],
  [new RegExp(`(?:\\bfrom |\\bon )?\\b(${MONTH}) ${DAY}${TO}${DAY}(?=$| at )`), 'from $2 $1 to $3 $1'],
];
const BETWEEN_DATES = new RegExp(
  `^(?:from )?(${DAY} ${MONTH}|${MONTH} ${DAY}) (?:to|-|until) (?:${DAY} ${MONTH}|${MONTH} ${DAY})\\b`,
);

const PERIODS: Rewrite[] = [
  [/\bthis week\b/, 'until sunday this week'],
  [/\bnext week\b/, 'starting monday next week until sunday next week'],
  [/\bthis month\b/, 'until last day of this month'],
  [/\bnext month\b/, 'starting 1st next month until last day of next month'],
];

function startOfMonth(name: string, reading: Reading): string {
  const { year, month } = todayFor(reading);
  return `starting 1 ${name} ${year + Number(monthNumber(name) < month)}`;
}

/** Said between those months, it has begun already. */
function season(first: string, last: string, reading: Reading): string {
  const monthsInto = (month: number): number => (month - monthNumber(first) + 12) % 12;
  const hasBegun = monthsInto(todayFor(reading).month) <= monthsInto(monthNumber(last));
  return `${hasBegun ? '' : startOfMonth(first, reading)} until last day of ${last}`;
}

export function withStretches(typed: string, reading: Reading): string {
  const text = applyRewrites(typed, DATES);
  const bounds: Rewrite[] = [
    [new RegExp(`\\b(?:until|till|til|through) ${WHOLE_MONTH}`), 'until last day of $1'],
    [
      new RegExp(`\\b(?:starting|beginning|from)(?: in| from)? ${WHOLE_MONTH}`),
      (_, name = '') => startOfMonth(name, reading),
    ],
  ];
  // A trip "from 3 to 10 April" is reminded of on its first day.
  if (!new RegExp(`\\b(?:${REPEAT_WORDS})\\b`).test(text))
    return /^(?:until|till|starting)\b/.test(text) ? applyRewrites(text, bounds) : text.replace(BETWEEN_DATES, '$1');
  return applyRewrites(text, [
    [
      new RegExp(
        `(?:\\b(?:from|between) |(?<!\\d |\\d[a-z]{2} |of )\\b)(${MONTH})(?:${TO}| and (?<=between.*))${WHOLE_MONTH}`,
      ),
      (_, first = '', last = '') => season(first, last, reading),
    ],
    [
      new RegExp(`(?<!starting |beginning )\\b(?:in|during|throughout) ${WHOLE_MONTH}`),
      (whole = '', name = '') => (COUNTS_IN_MONTH.test(text) ? whole : season(name, name, reading)),
    ],
    ...bounds,
    [/\bfor the next (?=\d)/, 'for '],
    [/\bfor the next (?=week|month|year)/, 'for 1 '],
    [/\bfor the rest of (?:the|this) /, 'this '],
    ...(/\b(?:starting|beginning|from|until|till|through)\b/.test(text) ? [] : PERIODS),
  ])
    .replace(/ +/g, ' ')
    .trim();
}
