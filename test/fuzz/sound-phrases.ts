const list = (text) => text.trim().split(/\s*[|\n]\s*/);

export const PHRASES = {
  english: list(`
    in 20 minutes | in an hour and a half | 1h30m | in 2 months | in 3 days at 9am | in 2 business days | end of day
    tomorrow at half past 9 | quarter to 4 pm | tonight at midnight | next week wednesday 10am | a week from tomorrow
    Fri, 5 Mar 2027 15:00 | the twenty first of March | 02/28 | feb 29 | last working day of February | end of the year
    tomorrow 8pm America/New_York | 3pm EST | noon UTC+5:30 | 2027-03-28T02:30 | 20270305T090000Z | 2027-03-05 15:00 +01:00
    every 15 minutes | every 45 minutes from 11:30 | every other day | every mon, wed and fri at 8am | every feb 29
    every day except weekends | monthly on the 31st | second Tuesday of every month | every 3 months on the 5th
    every year on the second Sunday of May | daily 8am until 2027-04-12 | every day at 8am for 2 weeks
    daily starting Feb 1, 12 times | every 4 hours from 9am to 5pm on weekdays | every 2 weeks on Monday starting next month
    last working day of every quarter | every night at 1am starting Friday | every 30 min 9am-5pm`),
  chinese: list(`
    20分钟后 | 一个半小时后 | 两个月后 | 3天后上午9点 | 明天下午三点三刻 | 今晚12点半 | 下下周一 | 两个工作日后 | 2027年3月底
    二〇二七年三月五日下午三点 | 北京时间明天下午3点 | 3月第二个周一 | 每隔十五分钟 | 每天上午9点和下午5点 | 每周一三五八点
    每月1号和15号 | 每月最后一个工作日 | 每3个月的5号 | 每年5月第二个星期日 | 每天早上8点直到4月12日 | 每周一共两次
    从下周开始每周一 | 周一到周五9点 | 每季度末 | 每半年`),
  cron: list(`
    0 9 * * 1-5 | */15 9-17 * * 1,3,5 | 30 2 * * * | 0 9 13 * 5 | 0 9 L jan,feb ? | 0 9 * * FRI#2 | 0 0 29 2 * | 0 9 15W * *
    0 9 * * 5L | 5/20 * 1,15 */3 * | 0 9 LW * * | @daily | 0 9 * * * Asia/Tokyo | 0 9 * * 1 until March 30 | 0 8 * * *, 3 times`),
  rrule: list(`
    FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH;WKST=SU | FREQ=YEARLY;BYMONTH=11;BYDAY=4TH | FREQ=YEARLY;BYYEARDAY=100,-1
    FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13 | FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=-2;COUNT=5 | FREQ=YEARLY;BYWEEKNO=53;BYDAY=MO
    FREQ=HOURLY;INTERVAL=2;BYDAY=MO;BYHOUR=10,14 | RRULE:FREQ=MINUTELY;INTERVAL=90;BYMINUTE=0,30;BYSECOND=5
    FREQ=SECONDLY;INTERVAL=120;COUNT=3 | DTSTART;TZID=Asia/Tokyo:20270101T090000 RRULE:FREQ=DAILY;UNTIL=20280101T000000Z
    DTSTART:20200229T090000Z RRULE:FREQ=YEARLY EXDATE:20280229T090000Z`),
};

export const TITLES = list('call the bank | remind me to pay 2 invoices | weekly report | 提醒我把合同发给律师 | 🙂');
