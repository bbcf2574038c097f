import { applyRewrites, MONTH, type Rewrite, WEEKDAY } from './english.ts';

// A number after a plain weekday could be its date, as in "Friday 13".
const BARE_HOUR = `\\b(today|tonight|tomorrow|morning|afternoon|evening|night|daily|weekdays|every (?:day|weekday|${WEEKDAY})) (\\d{1,2})$`;
const NAMES_DAY = new RegExp(
  `\\b(?:to(?:day|night|morrow)|daily|every|week(?:day|end)s?|${WEEKDAY}|${MONTH}|\\d+(?:st|nd|rd|th))\\b|\\d/\\d`,
);
const AFTER_DAY = `(?<=\\b(?:to(?:day|night|morrow)|\\d+(?:st|nd|rd|th)|daily|every day|hour(?:ly|s)?|minutes|week(?:day|end)s?|${WEEKDAY}),? )`;
const PART_OF_A_DAY = `tonight|(?:this|tomorrow|${WEEKDAY}) (?:morning|afternoon|evening|night)`;
const ROUGHLY = '(?:at )?(?:(?<=at )like|around|about|approx(?:imately|\\.)?|roughly|circa|exactly|precisely)(?: at)?';
const CLOCK_FOLLOWS =
  "(?=\\d{1,2}(?:[:.]\\d\\d| ?[ap]m?\\b| o'clock| (?:past|to) )|noon|midnight|(?:a )?(?:half|quarter) )";
const FRACTIONS: Record<string, number> = { half: 30, quarter: 15, '3 quarters': 45 };
const PAST_OR_TO =
  /\b(?:at )?(?:a )?(half|quarter|3 quarters|\d\d?)( min(?:ute)?s?)? (past|after|to|before|till|til) (?:at )?(?:(noon|midnight)|(\d{1,2})(?::(\d\d)|h)?(?: ?([ap]m))?)(?![\w:.])/g;

function onTheClock(_: string, hour = '', minutes = '00'): string {
  return `${hour.padStart(2, '0')}:${minutes}`;
}

/** With no day beside them, such figures could be anything. */
function besideDay(whole = '', hour = '', minutes = '', _at = '', text = ''): string {
  return NAMES_DAY.test(text) ? `${hour}:${minutes}` : whole;
}

function pastOrTo(whole: string, ...groups: string[]): string {
  const [amount = '', unit, direction = '', named, hour = '12', past = '0', marker = '', , text = ''] = groups;
  const minutes = FRACTIONS[amount] ?? Number(amount);
  // "9 to 5" is a stretch of hours, and "5 after 3" is nothing.
  const isPlain =
    amount in FRACTIONS || unit || direction === 'past' || (direction === 'to' && [5, 10, 20, 25].includes(minutes));
  if (!isPlain || minutes > 59 || (direction !== 'past' && /\b(from|between)\b/.test(text))) return whole;
  const halfOfDay = named ? { noon: 'pm', midnight: 'am' }[named] : marker;
  const base = halfOfDay ? (Number(hour) % 12) + (halfOfDay === 'pm' ? 12 : 0) : Number(hour);
  const total = base * 60 + Number(past) + (/past|after/.test(direction) ? minutes : -minutes);
  const hours = Math.floor((total + 1440) / 60) % 24;
  const rest = String((total + 1440) % 60).padStart(2, '0');
  if (halfOfDay) return `at ${hours % 12 || 12}:${rest}${hours < 12 ? 'am' : 'pm'}`;
  // "A quarter to seven" is as much the morning's as "seven" is.
  if (Number(hour) > 6 && hours <= 6) return `at 0${hours}:${rest}`;
  // With no am or pm, "ten to twelve at night" would be left to a guess.
  return Number(hour) === 12 && hours === 11 && /night|morning/.test(text) ? whole : `at ${hours || 12}:${rest}`;
}

const REWRITES: Rewrite[] = [
  [
    new RegExp(
      `\\b${ROUGHLY} (?=\\d|noon|midnight|midday|half |(?:a )?quarter )(?![\\d.]+ ?(?:sec|min|h|day|week|month|year))`,
      'g',
    ),
    'at ',
  ],
  [/(?:\bat )?\b(\d{1,4}(?::\d\d)?|noon)( ?[ap]m)?[ -]?ish\b/g, 'at $1$2'],
  [/ (?:sharp|or so|on the dot|exactly)\b/g, ''],
  [new RegExp(`\\b(?:for|by) ${CLOCK_FOLLOWS}`, 'g'), 'at '],
  [/\bby (?=\d{1,2} (?:on |to(?:day|night|morrow)))/g, 'at '],
  [/\b(?:before|by|no later than) (?=\d{1,2}(?::\d\d| ?[ap]m\b|$)|noon|midday|midnight)/g, 'at '],
  [/(?:^|(?<=\w ))by (?=eod|(?:the )?end of)|^by /, ''],
  [/(?: o'clock| in the) ([ap]m)\b/g, ' $1'],
  [
    /\b(?:early|late) (?=morning|afternoon|evening|night)(?=.*\d)|(?<=\d.*)\b(?:early|late) (?=morning|afternoon|evening|night)/g,
    '',
  ],
  [/\bin (?=morning|afternoon|evening)/g, 'in the '],
  [/\bmidmorning\b/g, 'at 10am'],
  [/\bmidafternoon\b/g, 'at 3pm'],
  [
    /\b(?:at )?lunch ?time (?:at )?(\d{1,2}(?::\d\d)?)(?: o'clock)?|(?:\bat )?\b(\d{1,2}(?::\d\d)?)(?: o'clock)? (?:at )?lunch ?time\b/g,
    'at $1$2 in the noon',
  ],
  [/\blunch ?time\b/g, 'noon'],
  [/\b(\d{1,2}) o'clock (?:at )?midnight\b/g, 'at $1 in the midnight'],
  // With no colon: "at 1900", "340pm", "at 3 15 pm". Beside a month, 2030 is as likely a year.
  [
    new RegExp(
      `(?<=\\bat )(?![1-6] \\d\\d$)(?!(?<=${MONTH}\\b.*)20\\d\\d)(\\d{1,2}) ?([0-5]\\d)\\b(?![-/.:]\\d| (?:times|past|to|min|${MONTH}))`,
      'g',
    ),
    '$1:$2',
  ],
  [/(?<![\d:.])(\d{1,2})([0-5]\d)(?= ?[ap]m\b)/g, '$1:$2'],
  // "Thursdays 4.30" and "tomorrow 1400", but not what may be a date or a year, as 4.10 and 2030 may.
  [
    /(?<![\w:./-]|\b(?:in|every|for|after) )([01]?\d|2[0-3])\.(00|15|[2-5][05])(?![\w.]| (?:sec|min|h|day|week|month|year))/g,
    besideDay,
  ],
  [
    /(?<![\w:./-])(?!20[1-9]\d)([01]\d|2[0-3])([0-5][05])(?:h|hrs)?(?![\w:./-]| (?:sec|min|hour|day|week|month|year|times))/g,
    besideDay,
  ],
  [new RegExp(`${AFTER_DAY}([01]?\\d) ?(?:-|to|till?) ?([01]?\\d)(?![\\w:./-]| ?[ap]m| ${MONTH})`), 'from $1 to $2'],
  [
    new RegExp(`^(\\d\\d?) ?(?:-|till?) ?(\\d\\d?)(?= (?:on )?(?:to(?:day|night|morrow)|${WEEKDAY})\\b)`),
    'from $1 to $2',
  ],
  [/\b(\d{1,2}) ?h ?(\d\d)(?= ?[ap]m\b)/g, '$1:$2'],
  // "14h30" is a time of day unless the words around it make it a length. "14h" is a length unless they make it a time.
  [/(?<=(?:\b(?:at|from|starting|until|till|to|\d{4},?) |@ ?))(\d{1,2})h(\d\d)?\b(?! from now| later)/g, onTheClock],
  [
    /(?<!^|\b(?:in|after|every|for|days? and) |\+ ?)\b(\d{1,2})h(\d\d)\b(?! from now| later)|^(\d{1,2})h(\d\d)(?= (?!from now|later))/g,
    (whole = '', hour, minutes, leadingHour, leadingMinutes) =>
      onTheClock(whole, hour ?? leadingHour, minutes ?? leadingMinutes),
  ],
  [/^(0\d|1\d|2[0-3])h(\d\d)$/, onTheClock],
  [/\b(\d+)h(\d\d)\b/g, '$1h $2m'],

  [PAST_OR_TO, pastOrTo],
  [
    /\b(at \d{1,2}(?:, \d{1,2})*),? and (\d{1,2})\b(?![:.]\d|st|nd|rd|th| times| ?[ap]m)/g,
    (_, list = '', last = '') => `${list.replaceAll(', ', ' and at ')} and at ${last}`,
  ],
  [new RegExp(`^(?:at )?(\\d{1,2}),? (?=${PART_OF_A_DAY})`), 'at $1 '],
  [new RegExp(BARE_HOUR), '$1 at $2'],
  // A day of the month with no "th": "the 27", "20 of next month", "Friday 23 at 4".
  [
    new RegExp(
      `(?<=^the |^on |^on the |^(?:on )?${WEEKDAY},? (?:the )?)(\\d{1,2})(?=$| at )|^(\\d{1,2})(?= of (?!${MONTH})| at \\d)`,
      'g',
    ),
    '$1$2th',
  ],
  [/(?<=\d(?:st|nd|rd|th)) day (?=of|in)|(?<=last day )in /g, (words = '') => (words === 'in ' ? 'of ' : ' ')],
];

/** A script that says these has more likely made a mistake. */
const SPOKEN: Rewrite[] = [
  [/\bhalf (\d{1,2})\b(?! ?(?:hour|day|week|month))/g, 'half past $1'],
  [new RegExp(`(?<=\\b${WEEKDAY},? )(1[0-2]|[1-9])$`), 'at $1'],
  [/^in (\d?[05])$/, 'in $1 minutes'],
  [/^([01]?\d|2[0-3])\.(00|15|30|45)$|^(0\d)([0-5]\d)$/, '$1$3:$2$4'],
];

/** "half past 3", "around 1900" and the like, as the digits that the clock reader knows. */
export function spellOutClock(text: string, asSpoken: boolean): string {
  return applyRewrites(text, asSpoken ? [...SPOKEN, ...REWRITES] : REWRITES);
}
