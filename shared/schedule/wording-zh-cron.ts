import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN.js';

/** The library's words, with Chinese punctuation and without the spaces that it puts between characters. */
function words(fields: string): string {
  return (
    cronstrue
      .toString(fields, { use24HourTimeFormat: true, locale: 'zh_CN' })
      .replace(/\s+/g, ' ')
      // 和 joins a list, and also the ends of a span.
      .replace(/,? 和 ?(?!\d\d:\d\d 之间| )/g, '、')
      .replace(/, /g, '，')
      .replace(/(?<=\P{ASCII}) (?=\P{ASCII})/gu, '')
      .replace(/ ?(\d+) 号/g, '$1日')
      .replaceAll('星期', '周')
      .replaceAll('每隔', '每')
  );
}

/** What the day and month fields add to a time, without the "only" that the library opens with. */
function clause(fields: string): string {
  return words(`0 0 ${fields}`)
    .replace(/^在 ?00:00，?(仅[于限]?|限)?/, '')
    .replace(/^(?=周)/, '每')
    .replace(/^每月的/, '每月')
    .replace(/月份$/, '月')
    .replace(/(?<=[日月]|周.)，(?=周|\d|.{1,2}月(?!开始))/g, '、');
}

/** The days before the time, as in every other rule; the library has it the other way round. */
export function cronInChinese(expression: string): string {
  const [minute, hour, monthDay, month, weekday] = expression.split(' ');
  const time = words(`${minute} ${hour} * * *`)
    .replace(/^在 ?/, '')
    .replace(/^整点，(每 \d+ 小时)$/, '$1的整点');
  const isClock = /^[\d:、， ]+$/.test(time);
  // With both day fields set, either is enough.
  const days = [weekday !== '*' && `* * ${weekday}`, monthDay !== '*' && `${monthDay} * *`]
    .flatMap((fields) => (fields ? clause(fields) || '每天' : []))
    .join('或');
  const months = clause(`* ${month} *`);
  const when = isClock ? `${days || '每天'} ${time.replaceAll('，', '、')}` : [days, time].filter(Boolean).join('，');
  return months ? `${when}（${months.startsWith('每') ? '' : '仅限'}${months}）` : when;
}
