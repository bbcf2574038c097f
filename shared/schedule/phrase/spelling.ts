// Shorthand and slips of the keys, as the words that were meant.
import { MONTH_NAMES, WEEKDAY_NAMES } from '../names.ts';

const SHORTHAND: Record<string, string> = {
  tomorrow: 'tmr tmrw tmw tmro tmoro tmrow tomo tomoz tomm tomorow 2moro 2morrow 2mrw',
  today: 'tdy todya',
  tonight: 'tonite 2nite 2night',
  night: 'nite',
  midnight: 'midnite',
  morning: 'morn mornin morining moring',
  afternoon: 'arvo',
  evening: 'evenin evning',
  next: 'nxt',
  every: 'evry evey',
  before: 'b4',
  minutes: 'mintues minuts mintes',
  week: 'wk',
  weeks: 'wks',
  weekend: 'wknd wkend',
  weekdays: 'wkdays m-f',
  month: 'mth',
  months: 'mos mths',
  'mon/wed/fri': 'mwf m/w/f',
  eod: 'cob eob',
  'end of the week': 'eow',
  'end of the month': 'eom',
  'end of the year': 'eoy',
};
const MEANT = new Map(
  Object.entries(SHORTHAND).flatMap(([meant, forms]) => forms.split(' ').map((form) => [form, meant] as const)),
);

/** Short names are left out: one slip turns "march" into "match". */
const NAMES = [...WEEKDAY_NAMES, ...MONTH_NAMES, 'tomorrow', 'tonight', 'afternoon']
  .map((name) => name.toLowerCase())
  .filter((name) => name.length > 5);
const REAL_WORDS = /^(?:sundae|sundry|frida|augusta|augusto|auguste)s?$/;

/** Whether so many letters that are wrong, missing, added or swapped explain the difference. */
function isWithin(slips: number, typed: string, name: string): boolean {
  if (typed === name) return true;
  if (Math.abs(typed.length - name.length) > slips) return false;
  if (typed[0] === name[0]) return isWithin(slips, typed.slice(1), name.slice(1));
  if (slips === 0) return false;
  const isSwapped = typed[0] === name[1] && typed[1] === name[0];
  const skips = [[1, 1], [1, 0], [0, 1], ...(isSwapped ? [[2, 2]] : [])];
  return skips.some(([ofTyped, ofName]) => isWithin(slips - 1, typed.slice(ofTyped), name.slice(ofName)));
}

function wordMeant(word: string): string {
  const short = MEANT.get(word);
  if (short) return short;
  const [, singular = '', plural = ''] = /^([a-z]+?)(s?)$/.exec(word) ?? [];
  if (singular.length < 5 || NAMES.includes(singular) || REAL_WORDS.test(word)) return word;
  // Only the longest names are far enough from other words to allow two slips.
  const within = (slips: number, among: string[]): string | undefined =>
    among.find((name) => name[0] === singular[0] && isWithin(slips, singular, name));
  const name = within(1, NAMES) ?? within(2, ['wednesday', 'tomorrow', 'february']);
  return name ? name + plural : word;
}

/** `text` is in lower case. */
export function respelled(text: string): string {
  return text
    .replace(/(?<!\b(?:in|every|for|after|a) )\b2day\b/g, 'today')
    .replace(/\bm-f\b|\bm\/w\/f\b|[a-z\d]+/g, wordMeant);
}
