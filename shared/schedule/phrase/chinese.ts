import { worded } from '../../locales/wording.ts';
import { MONTH_NAMES, ordinal, WEEKDAY_NAMES } from '../names.ts';
import { invalidRule } from '../rule.ts';
import { applyRewrites, type Rewrite } from './english.ts';

const DIGITS = '零一二三四五六七八九';
const SIMPLIFIED: Record<string, string> = Object.fromEntries(
  '週周 點点 後后 個个 時时 鐘钟 號号 兩两 禮礼 從从 開开 過过 這这 與与 〇零 約约 聽听 晝昼 準准'
    .split(' ')
    .map((pair) => [...pair]),
);
const UNITS: Record<string, string> = {
  秒: 'seconds',
  分: 'minutes',
  小时: 'hours',
  钟头: 'hours',
  天: 'days',
  日: 'days',
  周: 'weeks',
  月: 'months',
  年: 'years',
};
const PARTS_OF_DAY: Record<string, string> = {
  凌晨: 'morning',
  清晨: 'morning',
  早上: 'morning',
  早晨: 'morning',
  上午: 'morning',
  中午: 'noon',
  正午: 'noon',
  下午: 'afternoon',
  傍晚: 'evening',
  晚上: 'evening',
  夜里: 'night',
  半夜: 'midnight',
  深夜: 'night',
  午夜: 'midnight',
};
/** With an hour after them, these words cover more of the early morning than they do alone. */
const PARTS_WITH_HOUR: Record<string, string> = { ...PARTS_OF_DAY, 晚上: 'night', 夜里: 'midnight', 深夜: 'midnight' };
const CANTONESE: Record<string, string> = {
  听日: '明天',
  听朝: '明早',
  听晚: '明晚',
  后日: '后天',
  晏昼: '下午',
  上昼: '上午',
  下昼: '下午',
  朝早: '早上',
  今朝: '今早',
  夜晚: '晚上',
  廿: '二十',
  卅: '三十',
};
const NUMERAL = '[零一二两三四五六七八九十百]';
const AMOUNT = `(?:\\d|${NUMERAL})+`;
const PART_OF_DAY = Object.keys(PARTS_OF_DAY).join('|');
const UNIT = '(小时|钟头|秒|分|天|周|月|年)钟?';

function numeral(text: string): string {
  const digit = (character: string): number => (character === '两' ? 2 : DIGITS.indexOf(character));
  if (!/[十百]/.test(text)) return [...text].map(digit).join('');
  let total = 0;
  let pending = 0;
  for (const character of text) {
    const scale = { 十: 10, 百: 100 }[character];
    total += scale ? (pending || 1) * scale : 0;
    pending = scale ? 0 : digit(character);
  }
  return String(total + pending);
}

function weekday(character: string): string {
  const number = /[日天]/.test(character) ? 7 : Number(character) || DIGITS.indexOf(character);
  return ` ${WEEKDAY_NAMES[number - 1]?.toLowerCase()} `;
}

function clock(_: string, part = '', hour = '', rest = ''): string {
  const named = { 半: '30', '1刻': '15', '3刻': '45' }[rest];
  const [minute = '0', second] = named ? [named] : (rest.match(/\d+/g) ?? []);
  const time = [hour, minute.padStart(2, '0'), second?.padStart(2, '0')].filter(Boolean).join(':');
  const within = hour === '12' && /上午|早/.test(part) ? 'noon' : PARTS_WITH_HOUR[part];
  return ` at ${rest ? time : hour}${within ? ` in the ${within}` : ''} `;
}

/** Two digits side by side, as in 两三天, are "two or three" and not twenty-three. */
function exactNumeral(text: string, at = '0', whole = ''): string {
  const after = whole.slice(Number(at) + text.length);
  if (!/[一二两三四五六七八九]{2}/.test(text) || (text.length === 4 && after.startsWith('年'))) return numeral(text);
  const [unit] = new RegExp(`^(?:[点号]|个?${UNIT}[之以]?后)`).exec(after) ?? [];
  if (unit) throw invalidRule(worded('times.notExactTime', { text: text + unit }));
  return text;
}

/** 三点差十分 and 差一刻三点, as the minutes past the hour before. */
function minutesTo(whole: string, ...groups: string[]): string {
  const [hour, amount, quarters] = groups[0] ? groups : [groups[5], groups[3], groups[4]];
  const [hours = 0, minutes = 0] = [hour?.slice(0, -1), amount].map(
    (text = '') => Number(text) || Number(numeral(text)),
  );
  // Before one and twelve, the part of the day would change too.
  return hours % 12 < 2 ? whole : `${hours - 1}点${60 - minutes * (quarters ? 15 : 1)}分`;
}

function monthName(month: string): string {
  return MONTH_NAMES[Number(month) - 1]?.toLowerCase() ?? `${month}月`;
}

const REWRITES: Rewrite[] = [
  [/./gu, (character = '') => SIMPLIFIED[character] ?? character],
  [
    /(?<=\p{Script=Han}) | (?=\p{Script=Han})/gu,
    (space = '', at = '0', text = '') =>
      /\d/.test(text[Number(at) + 1] ?? '') && /[一二三四五六日天]/.test(text[Number(at) - 1] ?? '') ? space : '',
  ],
  [/大约|大概|差不多|左右|准时|的时候|^约/g, ''],
  [/([今明后])儿个?/g, '$1天'],
  [/(?<=[今明]天)之?内$/, ''],
  [/(?<=分钟|小时|[天周月])[之以]?内$/, '后'],
  [/(?<=[点分半])[之以]?前$/, ''],
  [new RegExp(`^(.+?)的?前(${AMOUNT}个?(?:天|周|星期|礼拜|月))`), '$2 before $1'],
  [new RegExp(`(${AMOUNT}点)差(${AMOUNT})(?:分钟?|(刻))|差(${AMOUNT})(?:分钟?|(刻))(${AMOUNT}点)`), minutesTo],
  [/早晚(?=.+点)/, '早上和晚上'],
  [/(?<=月)份/g, ''],
  [/(?<=月)的?月?初|(?<=月)中旬?(?!午)/g, (word = '') => (word.endsWith('初') ? '1号' : '15号')],
  [/^月(?=\d+号)/, ''],
  // Cantonese, which counts minutes in fives.
  [/(?<=昼.+点)(?=[一二三四五六七八九]$)/, '踏'],
  [/今个|呢个|今(?=礼拜|星期)/g, '这个'],
  [/听[日朝晚]|后日|晏昼|[上下]昼|朝早|今朝|夜晚|廿|卅/g, (word = '') => CANTONESE[word] ?? word],
  [
    /点(?:[踏搭](.{1,2})$|(.{1,2}?)个字)/g,
    (_, step = '', count = '') => `点${5 * Number(Number(step || count) || numeral(step || count))}分`,
  ],
  [/(?<![今明每周期拜])一早(?!上)/g, '早上'],
  [/个?(星期|礼拜)/g, '周'],
  [/(?<=小时|分钟)[,、]?从(?=.+[点时:].*[到至])/, ' from '],
  [
    new RegExp(`(?:每次)?(?:完成|做完)[之以]?后[再过]*((?:[\\d.半]|${NUMERAL})+个?半?${UNIT})[之以]?后?`),
    '$1 after done ',
  ],
  [/(?<!共)一次|(?<=[下这上每])个(?=[周月])/g, ''],
  [/(今|明|每)晚上?/g, '$1天晚上'],
  [/(今|明|每)早[上晨]?/g, '$1天早上'],
  [/(今|明|每)夜里?/g, '$1天夜里'],
  [new RegExp(`(?<!傍)[早晚](?=(?:\\d|${NUMERAL})+[点时:])`, 'g'), '$&上'],
  [/(?:晚上|夜里|半夜|深夜)的?(?:凌晨|半夜|午夜)/g, '半夜'],
  [/天天/g, '每天'],
  [/每逢/g, '每'],
  [/(?:([今明每]|\d{4})年?)?年[底末]/g, (_, year = '今') => `${year}年12月底`],
  [/(?<![个\d一二两三四五六七八九十])半个?月/g, '15天'],
  [/每隔?半年/g, '每6个月'],
  [/每一?个?季度?的?季?(?:度?([底末]))?/g, (_, end) => ` every quarter ${end ? 'last day ' : ''}`],
  [/下一?个?工作日/g, ' next weekday '],
  [/月的?月(?=[底末])/g, '月'],
  [
    /(.+?)(?:起|开始)(?=.)/,
    (whole = '', start = '') => (/每/.test(start) ? whole : `从${start.replace(/^[从自]/, '')}开始`),
  ],
  [/^(从.+?开始)[,、]?(每.+)$/, '$2$1'],
  [/[从自](.+?)(?:起|开始)/g, ' starting $1 '],
  [/(?:直到|截止到?|截至)|[到至](?=.+为止)/g, ' until '],
  [/为止/g, ' '],
  [/连续|持续|为期/g, ' for '],
  [/隔周(?=[一二三四五六日天](?![点时]))/g, '隔周周'],
  [/隔周|每隔[一1]周/g, '每2周 '],
  [/隔天|每隔[一1]天/g, '每2天'],
  [/^每(每)|每(?=每)|(?<=每)隔/g, '$1'],
  [/第([一二三四五1-5])个?(?=周|工作日)/g, (_, nth = '') => ` ${ordinal(Number(nth) || Number(numeral(nth)))} `],
  [/最后[一1]天|(?<=[月本])[底末]/g, ' last day '],
  [/最后[一1]个?(?=周|工作日)/g, ' last '],
  [/下下周/g, ' week after next 周'],
  [/下周/g, ' next week 周'],
  [/[这本]周/g, ' this week 周'],
  [
    /周([一二三四五六1-6])[到至-]周?([一二三四五六日天1-7])/g,
    (_, from = '', to = '') => `${weekday(from)}to${weekday(to)}`,
  ],
  // In "周一三五八点" the last numeral is the hour, and in "周三十点" the weekday has only the first.
  [
    /周([一二三四五六日天]|[1-7](?![\d点时:]))((?:[、,和及与]?[一二三四五六日](?![点时十月]))*)/g,
    (_, first = '', more = '') => [first, ...(more.match(/[一二三四五六日]/g) ?? [])].map(weekday).join(''),
  ],
  [/周末/g, ' weekend '],
  [/(?<=week |next )周/g, ''],
  [new RegExp(`${NUMERAL}+`, 'g'), exactNumeral],
  [/(\d+)个?工作日[之以]?后/g, ' in $1 weekdays '],
  [/个?工作日/g, ' weekdays '],
  [/(\d(?:st|nd|rd|th)|last) +([a-z]+day)s? /g, '$1 $2 of '],
  [/(?<![\d:点时])\d{1,2}(?=(?:[、,和]\d{1,2})+[号日])/g, '$&号'],
  [/(\d+)个半|(\d+)(?=[天年]半)/g, (_, count = '', whole = '') => `${count || whole}.5个`],
  [/(?<=\.5个[天年])半/g, ''],
  [/半个?(?=小时|钟头|天|年)/g, '0.5个'],
  [/(?<!点)(\d)刻钟/g, (_, quarters = '') => `${15 * Number(quarters)}分钟`],
  [
    new RegExp(
      `(${PART_OF_DAY})?(\\d{1,2})(?:[点时]钟?整?|(?=:\\d\\d))(半|[13]刻|:\\d\\d(?::\\d\\d)?|\\d{1,2}分?(?:\\d{1,2}秒)?)?`,
      'g',
    ),
    clock,
  ],
  [new RegExp(PART_OF_DAY, 'g'), (part = '') => ` ${PARTS_OF_DAY[part]} `],
  [/大后天/g, ' 2 days after tomorrow '],
  [/后天/g, ' 1 days after tomorrow '],
  [/明[天日]/g, ' tomorrow '],
  [/今[天日]/g, ' today '],
  [/昨[天日]/g, ' yesterday '],
  [/下月/g, ' next month '],
  [/[这本]月?(?= last day)|[这本]月/g, ' this month '],
  [/(?<=^|before )月(?= last day)/g, ' this month '],
  [
    /从?(\d{1,2})月[到至](\d{1,2})月(?!\d)/g,
    (_, first = '', last = '') => ` from ${monthName(first)} to ${monthName(last)} `,
  ],
  [/(\d{4})年(\d{1,2})月(\d{1,2})[日号]?/g, ' $1-$2-$3 '],
  [
    /(今年|明年|\d{4}年)?(\d{1,2})月(?:(\d{1,2})[日号]?|的?(?= (?:\d|last)))/g,
    (_, year = '', month = '', day = '') =>
      ` ${monthName(month)} ${day} ${{ 今年: 'this year', 明年: 'next year' }[year] ?? year.slice(0, 4)} `,
  ],
  [/(?:[,、]?(?:总?共|重复)|[,、])(\d+)次/g, ' $1 times '],
  [
    new RegExp(`每([\\d.]*)个?(?:${UNIT}|(日))`, 'g'),
    (_, count = '', unit = '', day = '') => ` every ${count} ${UNITS[unit || day]} `,
  ],
  [/每个?/g, ' every '],
  // A 0 between two lengths goes with the next number. If it could go with either, each would double the search.
  [new RegExp(`(?:再?过)?((?:[\\d.]+个?${UNIT}[零又]?)+)[之以]?后|再?过(?=\\d)`, 'g'), ' in $1 '],
  [new RegExp(`([\\d.]+)个?${UNIT}`, 'g'), (_, count = '', unit = '') => ` ${count} ${UNITS[unit]} `],
  [/(\d{1,2})[日号]/g, (_, day = '') => ` ${ordinal(Number(day))} `],
  [/[和及与、]/g, ' and '],
  [/(?<= )[到至](?= at )/g, ' to '],
  [/[的在于]/g, ' '],
];

/** Says a Chinese phrase in the English that the readers know. What it does not know stays Chinese, and gets named. */
export function fromChinese(text: string): string {
  return /\p{Script=Han}/u.test(text) ? applyRewrites(text, REWRITES) : text;
}
