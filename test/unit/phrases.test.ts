import { describe, expect, test } from 'vitest';
import { parseRule } from '../../shared/schedule/parse-rule.ts';
import { previewRule } from '../../shared/schedule/preview.ts';
import { requireSentence } from '../../shared/schedule/sentence/read-sentence.ts';
import { refusalOf } from '../support/logs.ts';

// Wednesday 10 February 2027, noon in Berlin.
const NOON = { now: Date.parse('2027-02-10T11:00:00Z'), zone: 'Europe/Berlin', locale: 'en-GB' };
const at = (now, zone) => ({ ...NOON, now: Date.parse(now), zone });

function when(text, circumstances = NOON, count = 3) {
  return previewRule(parseRule(text, circumstances), circumstances.now, circumstances.zone, { count });
}
const inUtc = ({ next }) => next.map((instant) => instant.replace(/^2027-|:00\.000Z$/g, '')).join(' ');
const onTheWall = ({ next }) =>
  next
    .map((instant) => new Date(instant).toLocaleString('sv-SE', { timeZone: NOON.zone }).replace(/^2027-|:00$/g, ''))
    .join(', ');
/** Rows of "phrase | phrase => result". */
const rows = (table) =>
  table
    .trim()
    .split('\n')
    .flatMap((line) => {
      const [phrases, ...results] = line.trim().split(' => ');
      return phrases.split(' | ').map((phrase) => [phrase, ...results]);
    });

test.each(
  rows(`
  in 20 minutes | 20m | +20 min | in twenty minutes | 20 mins from now | after 20 minutes | 20分钟后 | 过二十分钟 | ２０分钟以后 => 02-10 12:20
  in an hour and a half | in 1.5 hours | 1h30m | in 1h30 | in one and a half hours | in 1 hour 30 minutes | 一个半小时后 | 1小时30分钟后 | 90分鐘後 => 02-10 13:30
  in half an hour | 半小时后 | 半个小时之后 => 02-10 12:30
  in a quarter of an hour | 一刻钟后 => 02-10 12:15
  in a second | in 1 second | 1秒后 => 02-10 12:00:01
  in 2 weeks | in a fortnight | 两周后 | 两个星期后 => 02-24 12:00
  in 2 months | 两个月后 => 04-10 12:00
  in 3 days at 9am | 3天后上午9点 | 大后天早上九点 | saturday | this weekend | 周六 => 02-13 09:00
  tomorrow 9am | Tomorrow at 9 |   TOMORROW   9 A.M. | 9am tomorrow | tomorrow | tomorrow morning | tmrw 09:00 | ｔｏｍｏｒｒｏｗ　９ａｍ | 9am | 明早9点 | 明天 => 02-11 09:00
  tomorrow 3pm | tomorrow afternoon at 3 | tomorrow at 3 in the afternoon | tomorrow, 15:00. | 明天下午3点 | 明天 下午 3 点 | 明天下午三点整 | 明天１５：００ | 明天下午3:00 => 02-11 15:00
  tomorrow at half past 9 | tomorrow at 9.30 | tomorrow 9:30am | 明天上午九点半 | 明天9点30分 => 02-11 09:30
  quarter to 4 pm | 3:45pm | 下午三点三刻 => 02-10 15:45
  day after tomorrow at noon | the day after tomorrow 12pm | 后天中午 | 后天中午12点 | fri noon => 02-12 12:00
  tonight at 8 | this evening at 8 | 8pm | at 20 | 20:00 | 今晚8点 | 晚上八点 => 02-10 20:00
  midnight | tonight at midnight | 12am | 晚上12点 | 今晚十二点 => 02-11 00:00
  wednesday 1pm | 中午1点 | 周三下午1点 => 02-10 13:00
  wed 10am | next week wednesday 10am | 周三十点 | 下周三上午10点 | 下个星期三10点 => 02-17 10:00
  next monday | monday next week | on Monday at 9:00 | 下周一 | 下礼拜一早上9点 | 周一 9点 => 02-15 09:00
  a week from tomorrow => 02-18 09:00
  下下周一 => 02-22 09:00
  march 5 at 3pm | 5 March 15:00 | the 5th of March, 3pm | Fri, 5 Mar 2027 15:00 | Mar 5th, 2027 3:00 PM | 2027-03-05 15:00 | 2027-03-05T15:00 | 2027-03-05T14:00:00Z | 2027-03-05T22:00+08:00 | 2027/3/5 3pm | 5.3.2027 15:00 | 05/03 15:00 | 5/3/27 3pm | 2027年3月5日下午3点 | 三月五号15点 | 下个月5号下午3点 | 5th of next month 3pm => 03-05 15:00
  the 28th | end of the month | 02/28 | 28号 | 月底 | 2027-02-28 => 02-28 09:00
  jan 3 | 明年1月3日 => 2028-01-03 09:00
  feb 29 => 2028-02-29 09:00
  tomorrow 8pm America/New_York | tomorrow 8pm america/new_york | tomorrow 8pm EST | tomorrow 8pm UTC-5 => 02-12 02:00
  北京时间明天下午3点 | tomorrow 7am UTC => 02-11 08:00
  今晚1点 | 今晚凌晨1点 | 今夜1点 | 半夜1点 | tonight at 1am | tonight at 1 | 1am tonight | this evening at 1 | tonight at 1 in the morning => 02-11 01:00
  tonight 12:30am | tonight 00:30 | 今晚12点半 => 02-11 00:30
  午夜12点 | 今天半夜 | at 12 midnight => 02-11 00:00
  明晚2点 | tomorrow night at 2am | 周五凌晨2点 => 02-12 02:00
  Friday night at 1am | 周五晚上1点 => 02-13 01:00
  next business day | next working day | next weekday | 下个工作日 | 下一个工作日 | tomorrow 9 | tomorrow9am | tomorrow at 9h => 02-11 09:00
  in 2 business days | 2 working days from now | 两个工作日后 | end of the week | end of this week => 02-12 09:00
  in 3 business days at 9am | in three working days => 02-15 09:00
  明天上午12点 | this time tomorrow | tomorrow at the same time => 02-11 12:00
  at 14h30 | today 14h30 | two thirty pm | half past 2pm => 02-10 14:30
  tomorrow 14h30 | 14h30 tomorrow => 02-11 14:30
  at 9h30 | at nine thirty => 02-11 09:30
  1h30 | 1h30 from now | +1h30 => 02-10 13:30
  in20minutes => 02-10 12:20
  five thirty pm => 02-10 17:30
  ten past 3pm => 02-10 15:10
  quarter to 15 => 02-10 14:45
  end of day | at the end of the day | EOD => 02-10 17:00
  3pm Eastern | 3pm eastern time | 2pm Central time | noon Pacific => 02-10 21:00
  last Friday of the month | last working day of February | 本月最后一个周五 => 02-26 09:00
  first Monday of March | 1st monday in march 2027 | first weekday of next month | March 1st Monday => 03-01 09:00
  second Monday of March | 3月第二个周一 => 03-08 09:00
  end of March | last day of next month | 3月底 | 2027年3月底 => 03-31 09:00
  last day of February => 02-28 09:00
  end of January => 2028-01-31 09:00
  年底 | 今年年底 | end of the year => 12-31 09:00
  March twenty-first | the twenty first of March => 03-21 09:00
  March twelfth => 03-12 09:00
  20270305T090000Z | 20270305T1000 => 03-05 10:00
  本周末 | 周末 => 02-13 09:00
  下周末 | next weekend => 02-20 09:00
  明天早8点 => 02-11 08:00
  周五晚8点 => 02-12 20:00
  今夜11点 => 02-10 23:00
  半个月后 => 02-25 12:00
  2027年3月5日(周五)下午3点 | 二〇二七年三月五日下午三点 | March 5 (Fri) 3pm => 03-05 15:00
`),
)('%s is once, at %s', (phrase, expected) => {
  expect(onTheWall(when(phrase))).toBe(expected);
});

test.each(
  rows(`
  every 15 minutes | every 15m | every quarter hour | 每15分钟 | 每隔十五分钟 => Every 15 minutes => 02-10 12:15, 02-10 12:30, 02-10 12:45
  hourly | every hour | 每小时 | 每个小时一次 => Every hour => 02-10 13:00, 02-10 14:00, 02-10 15:00
  every 90 minutes | every 1.5 hours | 每一个半小时 => Every 1 hour 30 minutes => 02-10 13:30, 02-10 15:00, 02-10 16:30
  every 45 minutes from 11:30 => Every 45 minutes => 02-10 12:15, 02-10 13:00, 02-10 13:45
  every day at 8am | daily 08:00 | every morning at 8 | 8am everyday | each day at 8 | 每天早上8点 | 每日八点 | 天天8:00 => Every day at 08:00 => 02-11 08:00, 02-12 08:00, 02-13 08:00
  every day at 9am and 5pm | daily at 9 and 17 | 每天上午9点和下午5点 => Every day at 09:00 and 17:00 => 02-10 17:00, 02-11 09:00, 02-11 17:00
  every night at 10 | 每晚10点 => Every day at 22:00 => 02-10 22:00, 02-11 22:00, 02-12 22:00
  every other day | every 2 days at 9am | 每两天 | 每隔一天上午9点 => Every 2 days at 09:00 => 02-11 09:00, 02-13 09:00, 02-15 09:00
  every Monday 9am | mondays at 9 | weekly on mon | every week on Monday | 每周一上午9点 | 每个星期一九点 => Every Monday at 09:00 => 02-15 09:00, 02-22 09:00, 03-01 09:00
  every mon, wed and fri at 8am | every mon/wed/fri 8am | 每周一三五八点 | 每周一、三、五早上8点 | 每周一、周三和周五 8:00 => Every Monday, Wednesday and Friday at 08:00 => 02-12 08:00, 02-15 08:00, 02-17 08:00
  every weekday | weekdays at 9am | every mon-fri 9am | every Monday through Friday | every day except weekends | 每个工作日9点 | 每周一到周五上午9点 | 工作日早上9点 => Every weekday at 09:00 => 02-11 09:00, 02-12 09:00, 02-15 09:00
  every weekend at noon | 每周末中午 => Every Saturday and Sunday at 12:00 => 02-13 12:00, 02-14 12:00, 02-20 12:00
  每周五晚上12点 => Every Saturday at 00:00 => 02-13 00:00, 02-20 00:00, 02-27 00:00
  every other Monday | every 2 weeks on Monday | every second Monday | fortnightly on monday | 每两周的周一 | 隔周周一 => Every 2 weeks on Monday at 09:00 => 02-15 09:00, 03-01 09:00, 03-15 09:00
  monthly on the 31st | every month on the 31st | on the 31st of every month | 每月31号 => Every month on the 31st (or the last day of a shorter month) at 09:00 => 02-28 09:00, 03-31 09:00, 04-30 09:00
  every 30th => Every month on the 30th (or the last day of a shorter month) at 09:00 => 02-28 09:00, 03-30 09:00, 04-30 09:00
  every month on the 1st and 15th | 每月1号和15号 => Every month on the 1st and 15th at 09:00 => 02-15 09:00, 03-01 09:00, 03-15 09:00
  last day of every month at 6pm | monthly on the last day 18:00 | every last day of the month 6pm | 每月最后一天下午6点 | 每月月底18点 => Every month on the last day at 18:00 => 02-28 18:00, 03-31 18:00, 04-30 18:00
  second Tuesday of every month | every 2nd tuesday of the month | monthly on the second tuesday | 每月第二个周二 => Every month on the 2nd Tuesday at 09:00 => 03-09 09:00, 04-13 09:00, 05-11 09:00
  every last Friday | last friday of each month | 每月最后一个星期五 => Every month on the last Friday at 09:00 => 02-26 09:00, 03-26 09:00, 04-30 09:00
  last working day of every month | 每月最后一个工作日 => Every month on the last weekday at 09:00 => 02-26 09:00, 03-31 09:00, 04-30 09:00
  every 3 months on the 5th | quarterly on the 5th | 每3个月的5号 => Every 3 months on the 5th at 09:00 => 03-05 09:00, 06-05 09:00, 09-05 09:00
  every year on March 3 | yearly on 3 march | every March 3rd | 每年3月3日 => Every year on the 3rd of March at 09:00 => 03-03 09:00, 2028-03-03 09:00, 2029-03-03 09:00
  every feb 29 => Every year on the 29th of February (or the last day of a shorter month) at 09:00 => 02-28 09:00, 2028-02-29 09:00, 2029-02-28 09:00
  every year on the second Sunday of May | 每年5月第二个星期日 => Every year on the 2nd Sunday of May at 09:00 => 05-09 09:00, 2028-05-14 09:00, 2029-05-13 09:00
  every day at 8am until Friday | daily 8am until 2027-02-12 | 每天早上8点直到2月12日 | 每天8点到周五为止 => Every day at 08:00, until 12 February 2027 => 02-11 08:00, 02-12 08:00
  every day at 8am for 2 days => Every day at 08:00, until 13 February 2027 => 02-11 08:00, 02-12 08:00
  every Monday, 2 times | every monday for two times | 每周一共两次 => Every Monday at 09:00, 2 times => 02-15 09:00, 02-22 09:00
  every day at 7am starting March 1 | from March 1, every day at 7am | daily from 2027-03-01T07:00 | 从3月1日开始每天早上7点 => Every day at 07:00 => 03-01 07:00, 03-02 07:00, 03-03 07:00
  every 4 hours from 9am to 5pm on weekdays => Every weekday at 09:00, 13:00 and 17:00 => 02-10 13:00, 02-10 17:00, 02-11 09:00
  每天晚上1点 | every night at 1am => Every day at 01:00 => 02-11 01:00, 02-12 01:00, 02-13 01:00
  every night at 1am starting Friday => Every day at 01:00 => 02-13 01:00, 02-14 01:00, 02-15 01:00
  every Saturday night at 12:30am | 每周六半夜12点半 => Every Sunday at 00:30 => 02-14 00:30, 02-21 00:30, 02-28 00:30
  每天晚上8点和10点 | every evening at 8 and 10 => Every day at 20:00 and 22:00 => 02-10 20:00, 02-10 22:00, 02-11 20:00
  every morning at 7 and every night at 10 | at 7 every morning, at 10 every night | every day at 7, every night at 10 => Every day at 07:00 and 22:00 => 02-10 22:00, 02-11 07:00, 02-11 22:00
  every evening at 6 and morning at 7 => Every day at 07:00 and 18:00 => 02-10 18:00, 02-11 07:00, 02-11 18:00
  every morning and evening at 8 | 每天早上和晚上8点 => Every day at 08:00 and 20:00 => 02-10 20:00, 02-11 08:00, 02-11 20:00
  Mon-Fri 9am | Monday to Friday at 9am | every day from Monday to Friday | 周一到周五9点 | 周一至周五早上9点 => Every weekday at 09:00 => 02-11 09:00, 02-12 09:00, 02-15 09:00
  Mon Wed Fri 7am | mon/wed/fri 7am | every Mon 7am, Wed 7am and Fri 7am => Every Monday, Wednesday and Friday at 07:00 => 02-12 07:00, 02-15 07:00, 02-17 07:00
  at 8 every Mon and Wed evening => Every Monday and Wednesday at 20:00 => 02-10 20:00, 02-15 20:00, 02-17 20:00
  every 2 weeks on Monday starting Feb 1 => Every 2 weeks on Monday at 09:00 => 02-15 09:00, 03-01 09:00, 03-15 09:00
  every Monday starting next week | 从下周开始每周一 | every monday9am | 每逢周一 | 每周一一次 => Every Monday at 09:00 => 02-15 09:00, 02-22 09:00, 03-01 09:00
  every Monday starting next month => Every Monday at 09:00 => 03-01 09:00, 03-08 09:00, 03-15 09:00
  daily starting Feb 1, 12 times => Every day at 09:00, 12 times => 02-11 09:00, 02-12 09:00
  daily starting Monday until Tuesday => Every day at 09:00, until 16 February 2027 => 02-15 09:00, 02-16 09:00
  end of every quarter | quarterly on the last day | 每季度末 | 每个季度最后一天 => Every year on the last day of March, June, September and December at 09:00 => 03-31 09:00, 06-30 09:00, 09-30 09:00
  first day of every quarter => Every year on the 1st of January, April, July and October at 09:00 => 04-01 09:00, 07-01 09:00, 10-01 09:00
  last working day of every quarter => Every month on the last weekday of March, June, September and December at 09:00 => 03-31 09:00, 06-30 09:00, 09-30 09:00
  每季度 | every quarter => Every 3 months on the 10th at 09:00 => 05-10 09:00, 08-10 09:00, 11-10 09:00
  每半年 => Every 6 months on the 10th at 09:00 => 08-10 09:00, 2028-02-10 09:00, 2028-08-10 09:00
  every day for 2 weeks at 8am => Every day at 08:00, until 25 February 2027 => 02-11 08:00, 02-12 08:00, 02-13 08:00
  every day from March 1 to March 2 => Every day at 09:00, until 2 March 2027 => 03-01 09:00, 03-02 09:00
  hourly at :15 => Every hour => 02-10 12:15, 02-10 13:15, 02-10 14:15
  every 30 min 9am-5pm | every 30 minutes 9:00 to 17:00 => Every day at 09:00, 09:30 and so on to 17:00 => 02-10 12:30, 02-10 13:00, 02-10 13:30
  every 2 hours from 9 to 5 | every 2 hours from 9h to 17h | every 2 hours between 9 and 5 => Every day at 09:00, 11:00, 13:00, 15:00 and 17:00 => 02-10 13:00, 02-10 15:00, 02-10 17:00
  隔周五 => Every 2 weeks on Friday at 09:00 => 02-12 09:00, 02-26 09:00, 03-12 09:00
  每天早8点 => Every day at 08:00 => 02-11 08:00, 02-12 08:00, 02-13 08:00
  每月1、15号 => Every month on the 1st and 15th at 09:00 => 02-15 09:00, 03-01 09:00, 03-15 09:00
  0 9 * * mon-fri | ０　９　＊　＊　MON-FRI => At 09:00, Monday through Friday => 02-11 09:00, 02-12 09:00, 02-15 09:00
  0 9 13 * 5 => At 09:00, on Friday or on day 13 of the month => 02-12 09:00, 02-13 09:00, 02-19 09:00
  0 9 L jan,feb ? => At 09:00, on the last day of the month, only in January and February => 02-28 09:00, 2028-01-31 09:00, 2028-02-29 09:00
  0 9 * * FRI#2 => At 09:00, on the second Friday of the month => 02-12 09:00, 03-12 09:00, 04-09 09:00
  0 9 * * 5L | 0 9 * * 5#L => At 09:00, on the last Friday of the month => 02-26 09:00, 03-26 09:00, 04-30 09:00
  0 9 31 * * => At 09:00, on day 31 of the month => 03-31 09:00, 05-31 09:00, 07-31 09:00
  @daily | @MIDNIGHT => At 00:00 => 02-11 00:00, 02-12 00:00, 02-13 00:00
  0 9 * * 1 for 2 times => At 09:00, only on Monday, 2 times => 02-15 09:00, 02-22 09:00
  RRULE:FREQ=WEEKLY;BYDAY=MO,FR;BYHOUR=9 | freq=weekly; byday=mo,fr; byhour=9 => Every week on Monday and Friday at 09:00 => 02-12 09:00, 02-15 09:00, 02-19 09:00
  DTSTART:20270131T090000 RRULE:FREQ=MONTHLY => Every month on the 31st at 09:00 => 03-31 09:00, 05-31 09:00, 07-31 09:00
  DTSTART:20270209T090000 RRULE:FREQ=DAILY;COUNT=4 => Every day at 09:00, 4 times => 02-11 09:00, 02-12 09:00
  DTSTART;TZID=Asia/Tokyo:20270101T090000 RRULE:FREQ=DAILY;UNTIL=20270213T000000Z EXDATE;TZID=Asia/Tokyo:20270212T090000 => Every day at 09:00, until 13 February 2027, with 1 exception => 02-11 01:00, 02-13 01:00
  RRULE:FREQ=HOURLY;INTERVAL=5;COUNT=2 => Every 5 hours, 2 times => 02-10 17:00, 02-10 22:00
`),
)('%s is "%s"', (phrase, description, expected) => {
  const preview = when(phrase);
  expect([preview.description, onTheWall(preview)]).toEqual([description, expected]);
});

test.each(
  rows(`
  tomorrow 9am banana | banana tomorrow | every Monday banana 9am | in 20 minutes banana | every 2 hours banana | 0 9 * * banana | daily until banana | march 5 banana => banana
  明天下午3点香蕉 | 每天香蕉 => 香蕉
  tomorrow or friday => friday
  every | every at 9am => every
  march | 5 | soon | in a few minutes | every other => not understood
  every monday in marsh => marsh
  twice a day => twice
  3 times a day | 每天三次 | 每天两次 | 每周两次 | 每周三次 | 一天3次 | 每天重复三次 => does not say when
  every Mon 9am, Wed 10am | weekdays 7am, weekends 9am | 每周一上午9点和周五下午3点 | 9am every Monday and 5pm every Friday | every day at 9am except Sunday at 11am | monthly on the 1st at 9am and the 15th at 5pm | every Monday morning and Friday evening => Add one reminder for each
  every month on the 2nd last day | second to last Friday of every month => needs an RRULE
  两三天后 | 三五分钟后 | 一两个小时后 | 明天一两点 => not an exact time
  last Friday | daily from Feb 1 to Feb 5 => in the past
  7h01 | in 1 day 2h30 => a time of day or a delay
  tomorrow morning at 8pm | tonight at 9am => is not in the
  every 2 business days | every 2-3 hours | 5 March at 2030 | at 20 minutes | weekday => not understood
  friday 13 => is a Saturday
  every hour from 10pm to 6 => must be later
  fifth Monday of February 2027 => not a day of that month
  明天下午3点和5点 => "明天下午3点和5点" has two times
  每月32号 => "每月32号"
  明天上午15点 => "明天上午15点" is not a time
  每两小时下午3点 => "每两小时下午3点" was not understood
  every 2 hours at 9am => 9am
  tomorrow 9am and 5pm => two times
  tomorrow 25:00 | 9:75 | 13am | 明天25点 => not a time of day
  feb 30 | 2027-02-29 10:00 | 31/04/2027 | every feb 30 | 2月30日 | 13/13 => not a real date
  every 32nd => No month has
  friday march 3 => is a Wednesday
  today 9am | yesterday | 2026-01-01T09:00 | in 0 minutes | 这周一 | DTSTART:20200101T090000 RRULE:FREQ=DAILY;COUNT=2 => in the past. It is now Wednesday, 10 February 2027 at 12:00
  every third friday => Say which
  every 30 seconds | every second | every 0 minutes | RRULE:FREQ=SECONDLY => 60 seconds
  every day until friday 3 times => two endings
  daily 0 times | daily 10001 times => A count must be
  tomorrow 9am Europe/Atlantis | DTSTART;TZID=Europe/Atlantis:20270301T090000 RRULE:FREQ=DAILY => "Europe/Atlantis" is not a known time zone
  tomorrow 9am CST => more than one zone
  july 1 9am EST => not in force
  0 9 31 2 * | RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30 | every monday from march 10 until march 12 => never fires
  0 9 * * | 0 0 9 * * * => five fields
  61 9 * * * | 0 9 * * 8 | */0 * * * * => not valid cron
  @reboot => @reboot
  RRULE:FREQ=DAILY;BYHOUR=25 => BYHOUR=25
  RRULE:FREQ=DAILY;COLOUR=RED => COLOUR=RED
  RRULE:INTERVAL=2 => needs a FREQ
  in 9999 years | in 99999999999999999999 hours => 9999
`),
)('%s is refused, naming "%s"', (phrase, cause) => {
  expect(refusalOf(() => when(phrase))).toMatchObject({
    code: 'schedule/invalid-rule',
    message: expect.stringContaining(cause),
  });
});

test.each([
  ['Fri 11am', '2027-05-08T16:00Z', 'America/New_York', '05-14T15:00'],
  ['1am', '2027-05-26T06:57Z', 'America/Chicago', '05-27T06:00'],
  ['tomorrow 9am', '2027-03-27T11:00Z', 'Europe/Berlin', '03-28T07:00'],
  ['in 1 day', '2027-03-27T11:00Z', 'Europe/Berlin', '03-28T10:00'],
  ['in 24 hours', '2027-03-27T11:00Z', 'Europe/Berlin', '03-28T11:00'],
  ['in 8 minutes', '2027-08-01T06:09Z', 'America/Santiago', '08-01T06:17'],
  ['in 30 minutes', '2027-11-07T06:10Z', 'America/New_York', '11-07T06:40'],
  ['明天下午3点', '2027-02-10T02:18Z', 'Asia/Shanghai', '02-11T07:00'],
  ['每天早上8点', '2027-02-10T02:18Z', 'Asia/Shanghai', '02-11T00:00 02-12T00:00 02-13T00:00'],
  ['next month', '2027-01-31T11:00Z', 'Europe/Berlin', '02-28T08:00'],
  ['下个月', '2027-01-31T11:00Z', 'Europe/Berlin', '02-28T08:00'],
  ['半夜2点', '2027-02-10T17:30Z', 'Asia/Shanghai', '02-10T18:00'],
  ['tonight at 2am', '2027-02-10T17:30Z', 'Asia/Shanghai', '02-10T18:00'],
  ['this weekend', '2027-02-13T10:00Z', 'Europe/Berlin', '02-14T08:00'],
  ['this weekend 3pm', '2027-02-13T10:00Z', 'Europe/Berlin', '02-13T14:00'],
  ['next business day', '2027-02-13T10:00Z', 'Europe/Berlin', '02-15T08:00'],
  ['every hour on the hour', '2027-02-10T11:07:20Z', 'Asia/Kolkata', '02-10T11:30 02-10T12:30 02-10T13:30'],
  ['every 5 hours until midnight', '2027-02-10T11:00Z', 'Europe/Berlin', '02-10T16:00 02-10T21:00'],
  ['every day 3pm MST', '2027-07-01T12:00Z', 'America/Phoenix', '07-01T22:00 07-02T22:00 07-03T22:00'],
  ['3pm MT', '2027-07-01T12:00Z', 'America/Phoenix', '07-01T22:00'],
  ['3pm CST', '2027-02-10T11:00Z', 'America/Chicago', '02-10T21:00'],
  ['Fridays 16:00', '2027-03-24T00:00Z', 'Europe/Paris', '03-26T15:00 04-02T14:00 04-09T14:00'],
  ['daily 02:30', '2027-03-13T12:00Z', 'America/New_York', '03-14T07:30 03-15T06:30 03-16T06:30'],
  ['30 2,14 * * *', '2027-03-14T00:00Z', 'America/New_York', '03-14T07:30 03-14T18:30 03-15T06:30'],
  [
    'RRULE:FREQ=DAILY;BYHOUR=2;BYMINUTE=30',
    '2027-03-13T12:00Z',
    'America/New_York',
    '03-14T07:30 03-15T06:30 03-16T06:30',
  ],
  ['daily 00:00', '2027-09-04T12:00Z', 'America/Santiago', '09-05T04:00 09-06T03:00 09-07T03:00'],
  ['daily 02:15', '2027-10-02T00:00Z', 'Australia/Lord_Howe', '10-02T15:45 10-03T15:15 10-04T15:15'],
  ['daily 01:30', '2027-11-07T00:00Z', 'America/New_York', '11-07T05:30 11-08T06:30 11-09T06:30'],
  ['30 1,14 * * *', '2027-11-07T06:10Z', 'America/New_York', '11-07T19:30 11-08T06:30 11-08T19:30'],
  ['monthly on the 31st', '2027-01-31T12:00Z', 'UTC', '02-28T09:00 03-31T09:00 04-30T09:00'],
  ['monthly on the 31st', '2027-02-28T12:00Z', 'UTC', '03-31T09:00 04-30T09:00 05-31T09:00'],
  ['every second Monday from 2026-12-28', '2027-01-01T00:00Z', 'UTC', '01-11T09:00 01-25T09:00 02-08T09:00'],
])('%s, said at %s in %s', (phrase, now, zone, expected) => {
  expect(inUtc(when(phrase, at(now, zone)))).toBe(expected);
});

test('a frequent cron keeps its pace through a repeated hour', () => {
  const { next } = when('*/30 * * * *', at('2027-04-03T12:59:59Z', 'Australia/Melbourne'), 60);
  expect(next.filter((instant) => instant < '2027-04-04T14:00')).toHaveLength(50);
});

describe('notes', () => {
  test.each([
    ['en-GB', '04-03', '3 April 2027'],
    ['en-US', '03-04', '4 March 2027'],
    ['zh-CN', '03-04', '4 March 2027'],
  ])('03/04 follows the locale %s, and is spelled out', (locale, day, words) => {
    const preview = when('03/04', { ...NOON, locale });
    expect([onTheWall(preview), preview.notes[0]]).toEqual([`${day} 09:00`, `03/04 is read as ${words}.`]);
  });

  test.each([
    ['daily 02:30', '2027-03-12T12:00Z', /forward 1 hour on 14 March 2027.*does not exist/],
    ['daily 01:30', '2027-11-06T12:00Z', /back 1 hour on 7 November 2027.*occurs twice/],
    ['daily 9am', '2027-03-12T12:00Z', /forward 1 hour/],
    ['every 24 hours', '2027-03-12T12:00Z', /keeps its pace/],
    ['tomorrow at 5', '2027-06-01T12:00Z', /05:00 in the morning/],
  ])('%s at %s gets one', (phrase, now, note) => {
    expect(when(phrase, at(now, 'America/New_York')).notes).toEqual([expect.stringMatching(note)]);
  });

  test.each([
    '明天三点半',
    '明天3:30',
    '明天五点十分',
    '明天8点',
    'tomorrow at 7',
    'at 8',
    'tomorrow 11:15',
    'tomorrow 9',
  ])('%s is said to be in the morning', (phrase) =>
    expect(when(phrase).notes).toEqual([expect.stringContaining('in the morning')]),
  );

  test.each([
    'tomorrow 07:30',
    '明天07:30',
    '2027-03-05 10:30',
    'daily from 2027-03-01T10:00',
    'at 12',
    'at 9h30',
    '明早7点',
  ])('%s leaves no doubt', (phrase) => expect(when(phrase).notes).toEqual([]));

  test.each([
    ['daily starting Feb 1', 'It starts on 1 February 2027'],
    ['daily starting Dec 1', 'It starts on 1 December 2027'],
    ['end of day', '17:00'],
    ['end of the week', 'Friday'],
  ])('%s says how it was read', (phrase, note) => expect(when(phrase).notes).toEqual([expect.stringContaining(note)]));

  test('an ordinary rule gets none', () => expect(when('every Monday 9am').notes).toEqual([]));
});

test('with no known zone, a delay still works and a time of day asks for one', () => {
  const lost = { ...NOON, zone: undefined };
  expect(parseRule('in 1 hour', lost).rule.at).toBe('2027-02-10T12:00:00.000Z');
  expect(refusalOf(() => parseRule('daily 9am', lost)).message).toContain('time zone is not known');
  expect(parseRule('daily 9am Asia/Kolkata', lost).zone).toBe('Asia/Kolkata');
});

test.each([
  ['call the bank tomorrow 10am', 'call the bank', 'tomorrow 10am'],
  ['Remind me to call Mum every Sunday at 6pm', 'call Mum', 'every Sunday at 6pm'],
  ['remind me in 20 minutes to check the oven', 'check the oven', 'in 20 minutes'],
  ['tomorrow pay 2 invoices at 10am', 'pay 2 invoices', 'tomorrow at 10am'],
  ['tomorrow 2 invoices to pay', '2 invoices to pay', 'tomorrow'],
  ['gym Mon Wed Fri 7am', 'gym', 'Mon Wed Fri 7am'],
  ['明天下午3点准备两三天的衣服', '准备两三天的衣服', '明天下午3点'],
  ['weekly report friday 4pm', 'weekly report', 'friday 4pm'],
  ['lunch today 9am', 'lunch', 'today 9am'],
  ['明天下午3点给银行打电话', '给银行打电话', '明天下午3点'],
  ['提醒我每天早上8点吃药', '吃药', '每天早上8点'],
  ['交房租 每月1号', '交房租', '每月1号'],
])('capturing "%s"', (text, title, time) => {
  expect(requireSentence(text, NOON)).toMatchObject({ title, when: time });
});

test.each(['每天三次吃药', '交报告两三天后', 'pills 3 times a day', 'gym every Mon 9am, Wed 10am'])(
  'capturing "%s" does not settle for a part of its time',
  (text) => expect(refusalOf(() => when(requireSentence(text, NOON).when)).code).toBe('schedule/invalid-rule'),
);

test('capturing with no time says so', () => {
  expect(refusalOf(() => requireSentence('call the bank', NOON)).message).toContain('Add a time');
});
