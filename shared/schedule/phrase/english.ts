import { MONTH_NAMES, ordinal, WEEKDAY_NAMES } from '../names.ts';

export const WEEKDAY =
  '(?:mon(?:day)?|tue(?:s|sday)?|wed(?:s|nesday)?|thu(?:r|rs|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)s?';
export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
export const ORDINAL = '(\\d{1,2})(?:st|nd|rd|th)';

function numberOf(names: string[], word: string): number {
  return names.findIndex((name) => name.slice(0, 3).toLowerCase() === word.slice(0, 3)) + 1;
}

export function weekdayNumber(word: string): number {
  return numberOf(WEEKDAY_NAMES, word);
}

export function monthNumber(word: string): number {
  return numberOf(MONTH_NAMES, word);
}

const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );
const TO_NINE = UNITS.slice(1, 10).join('|');
const SPOKEN_MINUTES = `(?:${TENS.slice(0, 4).join('|')})(?:[ -](?:${TO_NINE}))?|${UNITS.slice(10).join('|')}|(?:oh|o|zero)[ -](?:${TO_NINE})`;
const SPOKEN_CLOCK = `(${UNITS.slice(1).join('|')})[ -](${SPOKEN_MINUTES})`;
export const NUMBER_WORDS = [...UNITS, ...TENS, ...ORDINALS, 'thirtieth'];
const TIME_UNIT = '(?:second|sec|minute|min|hour|hr|day|week|month|year)';

/** Holds digits and a number word apart until the word has become digits too. Typed ones are removed beforehand. */
const GLUE = '\u200b';

const SHORT_PARTS: Record<string, string> = { am: 'morning', pm: 'afternoon', eve: 'evening' };

export type Rewrite = [RegExp, string | ((...groups: string[]) => string)];

const REWRITES: Rewrite[] = [
  [/[’`]/g, "'"],
  [/[–—~]/g, '-'],
  [/(?<=[a-z]{2})(?=\d)/g, ' '],
  [/(?<![a-z])\.?([ap])(?:\. ?| )m\b\.?|(?<=\d)\.([ap])m\b/g, '$1$2m'],
  [/(?<=\d) ([/-]) (?=\d\d?$)/g, '/'],
  [/\bmid[ -](night|day|morning|afternoon)\b/g, 'mid$1'],
  [/\bo'? ?clock\b/g, "o'clock"],
  [/\bupcoming\b/g, 'coming'],
  [/\bhence\b|\bfrom right now\b/g, 'from now'],
  [/\b(?:the )?(?:current|present) (?=week|month|year)/g, 'this '],
  [/\b(?:the )?following (?=week|month|year)/g, 'next '],
  [/\bthis day\b/g, 'today'],
  [/\bthis night\b/g, 'tonight'],
  [/\b(?:some ?time|any ?time|at some point) (?=[a-z])|\blater (?=tonight|this (?:afternoon|evening))/g, ''],
  [/\b(?:over|during) the weekend\b/g, 'the weekend'],
  [/\bclose of (?:business|play)\b|\bend of (?:the )?(?:business|work(?:ing)?) ?day\b/g, 'eod'],
  [
    /(?:\bat )?(?:the )?\bend of (?:each|every) (day|week)\b/g,
    (_, unit) => (unit === 'day' ? 'every day eod' : 'every friday'),
  ],
  [/\bmid[ -]?week\b/g, 'wednesday'],
  [/\bmonth[ -]end\b/g, 'end of the month'],
  [/\byear[ -]end\b/g, 'end of the year'],
  [
    new RegExp(
      `\\b(?:(?:start|beginning) of|(?:in )?early) (?=(?:the |this |next |each |every )?month|${MONTH}\\b)`,
      'g',
    ),
    '1st of ',
  ],
  [
    new RegExp(`\\b(?:middle of |(?:in )?mid[ -])(?=(?:the |this |next |each |every )?month|${MONTH}\\b)`, 'g'),
    '15th of ',
  ],
  [/\b(?:(?:start|beginning) of|early) (?=next week)/g, 'monday '],
  [/\b(?:middle of |mid[ -])(?=next week)/g, 'wednesday '],
  [/\b(?:start|beginning) of next year\b/g, 'january 1st next year'],
  [new RegExp(`^(${WEEKDAY}|today|tomorrow) week\\b(?! after)`), '1 week from $1'],
  // Among other words, these three are more often a name or a word of their own.
  [/\btom\b/g, 'tomorrow'],
  [/\btod\b/g, 'today'],
  [/^ev\b/, 'every'],
  [/^due (?:by |on )?/, ''],
  [
    new RegExp(`(?<=\\b(?:${WEEKDAY}|tomorrow|today|this) )(?:eve|[ap]m)\\b`, 'g'),
    (word = '') => SHORT_PARTS[word] ?? word,
  ],
  [/\b(?:every )?week ?nights?\b/g, 'weekdays night'],
  [/\b(?:on )?alternate\b|\bevery alternate\b/g, 'every other'],
  [/\bbi-?weekly\b/g, 'fortnightly'],
  [new RegExp(`\\bevery (${MONTH})$`), 'every $1 1st'],
  [/\beveryday\b/g, 'every day'],
  [/\beach\b/g, 'every'],
  [/\b(working|business|work|week) ?day(s?)\b(?! after)/g, 'weekday$2'],
  [/\b(?:the )?day after tomorrow\b/g, '1 day after tomorrow'],
  [/(?:\bthe |^)(day|week) (after(?! next)|before(?! yesterday| last))\b/g, '1 $1 $2'],
  [/\b(?:at )?(?:this|(?:the )?same) time tomorrow\b|\btomorrow (?:at )?(?:this|(?:the )?same) time\b/g, 'in 1 day'],
  [/\b(?:at )?(?:this|(?:the )?same) time next (week|month|year)\b/g, 'in 1 $1'],
  [
    /\bend of (?:the |(this |next |every ))?year\b/g,
    (_, which = '') => `last day of december ${which && `${which}year`}`,
  ],
  [
    /\btwo thousand(?: and)? ((?:\w+ty)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?|\w+teen)\b/g,
    `20${GLUE}$1`,
  ],
  [
    new RegExp(
      `(?<!${MONTH} |(?:${TENS.join('|')})[ -])\\b${SPOKEN_CLOCK}\\b(?![ -](?:${ORDINALS.join('|')}))(?! ${TIME_UNIT}s?\\b)`,
      'g',
    ),
    '$1:$2',
  ],
  [/:(?:oh|o|zero)[ -]/g, `:0${GLUE}`],
  [
    new RegExp(`\\b(twenty|thirty)[ -](${ORDINALS.slice(0, 9).join('|')})\\b|\\bthirtieth\\b`, 'g'),
    (_, tens, unit = '') => ordinal((tens === 'twenty' ? 20 : 30) + ORDINALS.indexOf(unit) + 1),
  ],
  [
    new RegExp(`\\b(${TENS.join('|')})(?:[ -](${UNITS.slice(1, 10).join('|')}))?\\b`, 'g'),
    (_, tens = '', unit = 'zero') => String(20 + 10 * TENS.indexOf(tens) + UNITS.indexOf(unit)),
  ],
  [new RegExp(`\\b(${UNITS.join('|')})\\b`, 'g'), (word = '') => String(UNITS.indexOf(word))],
  // "second" is a unit of time after an amount, and an ordinal anywhere else.
  [
    new RegExp(`\\b(?!second$|(?<=\\d |\\ba )second)(${ORDINALS.join('|')})\\b`, 'g'),
    (word = '') => ordinal(ORDINALS.indexOf(word) + 1),
  ],
  [new RegExp(GLUE, 'g'), ''],
  [/\b(?:a )?(?:couple|pair)(?: of)?\b/g, '2'],
  [/\b(?:3[ -]quarters|3\/4)(?: of)?(?: an)? ?(?:hour|hr|h)\b/g, '45 minutes'],
  [/\b1\/([24])(?: of)?(?: an)? ?(?:hour|hr|h)\b/g, (_, parts) => `${60 / Number(parts)} minutes`],
  [/\band an half\b/g, 'and a half'],
  [/(?<=^in \d+ ?(?:hour|hr)s? [1-5]\d)$/, ' minutes'],
  [/(?<=\bin \d+)'/g, ' minutes'],
  [/\bwithin\b|\bin (?:less than|about|around|roughly|approximately|under)(?= )/g, 'in'],
  [/^today (?=in \d|in an? )/, ''],

  [/\b(?:a )?fortnight\b/g, '2 weeks'],
  [/\bhalf a year\b/g, '6 months'],
  [/\b(?:a )?half(?: an? |[ -])hour\b/g, '30 minutes'],
  [/\b(?:a )?quarter(?: of an)? hour\b/g, '15 minutes'],
  [/\bhalf a day\b/g, '12 hours'],
  [/\bonce (?:an?|per|every) (hour|day|week|month|year)\b/g, 'every $1'],
  [/\bonce (?=every|daily|weekly|monthly)/g, ''],
  // With both hours given, "twice" adds nothing.
  [/\btwice (?:a day|daily)(?= at [^,]+ and )/g, 'daily'],
  [new RegExp(`\\ban? (?=${TIME_UNIT}\\b)`, 'g'), '1 '],
  [new RegExp(`\\b(\\d+) (${TIME_UNIT})s? and a half\\b`, 'g'), '$1.5 $2s'],
  [/\b(\d+) and a half\b/g, '$1.5'],
  // Todoist's "every!" counts from Done. With named days, as in "every! Monday", there is nothing to count.
  [
    new RegExp(`\\bevery ?! ?(?:(other) |([\\d.]+) ?)?(${TIME_UNIT}s?|yrs?|mo|[hdw])\\b`, 'g'),
    (_, other, count = other ? '2' : '1', unit = '') => `${count} ${unit} after done`,
  ],
  [/\bevery ?!/g, 'every '],
  [
    new RegExp(`\\b(?:in (\\d+) (${WEEKDAY})(?: time)?|(\\d+) (${WEEKDAY}) (?:from now|later))\\b`, 'g'),
    (_, count, day = '', later, laterDay = '') => `${count ?? later} ${(day || laterDay).slice(0, 3)} ahead`,
  ],
  [new RegExp(`\\b(?:the )?(${WEEKDAY}) after next\\b`, 'g'), (_, day = '') => `2 ${day.slice(0, 3)} ahead`],
  [/\bnext weekday\b/g, '1 weekday ahead'],
  [/\b(?:in|after) +(\d+) +weekdays?\b|\b(\d+) weekdays? (?:from now|later)\b/g, '$1$2 weekday ahead'],
];

export function applyRewrites(text: string, rewrites: Rewrite[]): string {
  return rewrites.reduce((current, [pattern, by]) => current.replace(pattern, by as string), text);
}

/** Brings the many ways of saying a thing to the one that the readers know. */
export function plainEnglish(text: string): string {
  return applyRewrites(text, REWRITES).replace(/\s+/g, ' ').trim();
}
