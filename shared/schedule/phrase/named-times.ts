// Days and hours that go by a name. Holidays that move with the moon, or differ between countries, are not here.

const HOLIDAYS: [names: string, day: string][] = [
  ['(?:christmas|xmas) eve', 'december 24th'],
  ['(?:christmas|xmas)(?: day)?', 'december 25th'],
  ['boxing day', 'december 26th'],
  ["new year['’]?s? eve|nye", 'december 31st'],
  ["new year['’]?s?(?: day)?", 'january 1st'],
  ["(?:st\\.? )?valentine['’]?s(?: day)?", 'february 14th'],
  ["st\\.? patrick['’]?s day", 'march 17th'],
  ["april fool['’]?s['’]?(?: day)?", 'april 1st'],
  ["hallowe['’]?en", 'october 31st'],
  ['thanksgiving(?: day)?', '4th thursday of november'],
];

const CHINESE_HOLIDAYS: [names: string, day: string][] = [
  ['元旦节?', '1月1日'],
  ['情人节', '2月14日'],
  ['(?:三八)?妇女节', '3月8日'],
  ['愚人节', '4月1日'],
  ['(?:五一)?劳动节|(?<![周期拜十])五一(?![点起])', '5月1日'],
  ['(?:六一)?儿童节', '6月1日'],
  ['教师节', '9月10日'],
  ['国庆节?', '10月1日'],
  ['双十一|双11', '11月11日'],
  ['平安夜', '12月24日'],
  ['圣诞节', '12月25日'],
];

const HOURS: [names: string, clock: string][] = [
  ['early (?:in the )?morning', '7am'],
  ['before work|(?:at|with|before) breakfast|(?:at )?breakfast ?time', '8am'],
  ['first thing(?: in the morning)?|after breakfast', '9am'],
  ['late morning|before lunch', '11am'],
  ['(?:at|over|during|around) lunch(?! ?time)', '12pm'],
  ['after lunch|early afternoon', '1pm'],
  ['late afternoon', '5pm'],
  ['after work|early evening|before (?:dinner|supper)', '6pm'],
  ['(?:at )?(?:dinner|supper) ?time|(?:at|with) (?:dinner|supper)', '7pm'],
  ['after (?:dinner|supper)', '8pm'],
  ['late evening', '9pm'],
  ['(?:before |at )?bed ?time|before bed', '10pm'],
];

const CHINESE_HOURS: [names: string, clock: string][] = [
  ['(?:上班|早[饭餐])之?前', '早上8点'],
  ['早[饭餐][之以]?后', '上午9点'],
  ['午[饭餐]之?前', '上午11点'],
  ['午[饭餐][之以]?后', '下午1点'],
  ['下班之?前', '下午5点'],
  ['下班[之以]?后|晚[饭餐]之?前', '下午6点'],
  ['晚[饭餐][之以]?后', '晚上8点'],
  ['睡觉?之?前', '晚上10点'],
];

const namesIn = (table: [string, string][]): string => table.map(([names]) => names).join('|');
export const HOLIDAY = `\\b(?:${namesIn(HOLIDAYS)})(?![a-z])|${namesIn(CHINESE_HOLIDAYS)}`;
export const NAMED_HOUR = `\\b(?:${namesIn(HOURS)})\\b|${namesIn(CHINESE_HOURS)}`;
/** An hour in figures, which counts for more than a name does. */
export const GIVES_CLOCK = /\d ?[ap]\.?m\b|\d:\d\d|\d\.\d\d|(?:\bat |@ ?)\d|o'?clock|[\d一二两三四五六七八九十]点/i;

function replaced(text: string, pattern: string, table: [string, string][]): string {
  return text.replace(new RegExp(pattern, 'g'), (found) => {
    const [, meant = found] = table.find(([names]) => new RegExp(`^(?:${names})$`).test(found)) ?? [];
    return meant;
  });
}

/** `text` is in lower case. */
export function withoutNamedTimes(text: string): string {
  const dated = replaced(text, HOLIDAY, [...HOLIDAYS, ...CHINESE_HOLIDAYS]);
  if (GIVES_CLOCK.test(text)) return dated;
  return (
    replaced(dated, NAMED_HOUR, [...HOURS, ...CHINESE_HOURS])
      // In 今晚睡前, the part of the day has now been said twice.
      .replace(/(?:晚上?|早上?|[上中下]午)(?=(?:[早晚]上|[上下]午)\d)/, (part, at: number, whole: string) =>
        /[今明每]/.test(whole[at - 1] ?? '') && part.length === 1 ? '天' : '',
      )
  );
}
