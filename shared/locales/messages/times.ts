import type { Messages } from './template.ts';

/** How a time was read, or why it could not be. */
export const TIMES: Messages = {
  '"{text}" was not understood. Try "in 20 minutes", "tomorrow 9am" or "every Monday 9am".':
    '无法理解“{text}”。可以试试“20分钟后”“明天上午9点”或“每周一上午9点”。',
  'Say when, for example "in 20 minutes".': '请填写时间，例如“20分钟后”。',
  'Add a time, such as "tomorrow 10am" or "in 20 minutes".': '请加上时间，例如“明天上午10点”或“20分钟后”。',
  'A time can be written in at most {n} characters.': '时间最多可写 {n} 个字符。',
  '"{text}" is| in the past. It is now {date}.': '“{text}”已经过去了。现在是{date}。',
  'The last time of that rule is| in the past. It is now {date}.': '这条规则的最后一次已经过去了。现在是{date}。',
  // The rule is quoted in English words that the user never typed, so the Chinese does without it.
  'That never fires: there is no such time as "{unsaid}".': '这条规则永远不会触发：不存在符合它的时间。',
  'That is past the year 9999.': '这个时间超过了9999年。',
  '"{text}" reaches past the year 9999.': '“{text}”超过了9999年。',
  '"{text}" is not a real date.': '“{text}”不是有效的日期。',
  '"{text}" is not a real date and time.': '“{text}”不是有效的日期和时间。',
  '"{text}" is not a day of that month.': '那个月没有“{text}”。',
  'No month has a "{text}".': '没有哪个月有“{text}”。',
  '{date} is a {weekday}, not a {weekday2}.': '{date}是{weekday}，不是{weekday2}。',
  '"{text}" |is not a time of day|.': '“{text}”不是有效的时刻。',
  '"{text}" |is not in the |morning|.': '“{text}”不在上午。',
  '"{text}" |is not in the |afternoon|.': '“{text}”不在下午。',
  '"{text}" |is not in the |evening|.': '“{text}”不在晚上。',
  '"{text}" |is not in the |night|.': '“{text}”不在夜间。',
  '"{text}" is not an exact time. Give one number.': '“{text}”不是确切的时间。请只写一个数。',
  '"{text}" |does not say when. Give the times, as in "every day at 9am and 5pm".':
    '“{text}”没有说明具体时间。请写出各个时刻，例如“每天上午9点和下午5点”。',
  '"{text}" |needs an RRULE, such as "FREQ=MONTHLY;BYMONTHDAY=-2;BYHOUR=9".':
    '“{text}”需要用 RRULE 表示，例如“FREQ=MONTHLY;BYMONTHDAY=-2;BYHOUR=9”。',
  '"{text}" |could be a time of day or a delay. Put "at" before a time, or "m" after the minutes of a delay.':
    '“{text}”既可能是时刻，也可能是时长。时刻请在前面加“at”，时长请在分钟数后加“m”。',
  '"{text}" has two times of day. A reminder that fires once takes one.':
    '“{text}”里有两个时刻。一次性提醒只能有一个。',
  '"{text}" has different times for different days. Add one reminder for each.':
    '“{text}”在不同的日子有不同的时刻。请分别添加提醒。',
  '"{text}" could mean "every {count} weeks on {day}" or "{text2} of every month". Say which.':
    '“{text}”可能指“every {count} weeks on {day}”（按周），也可能指“{text2} of every month”（按月）。请写明是哪一种。',
  '"{text}" has no exact length. Give it in weeks or days.': '“{text}”没有确切的长度。请用周或天来表示。',
  '"{text}" is not a length of time. Try "30m" or "2 hours".': '“{text}”不是时长。可以试试“30m”或“2 hours”。',
  '"{text}" must be later in the day than {time}.': '“{text}”必须晚于当天的 {time}。',
  '"{text}" is on the next day. Add one reminder for each side of midnight.':
    '“{text}”已是第二天。请为午夜前后各添加一个提醒。',
  'A time after midnight belongs to the next day. Name that day, and write the time as 0:00 or 1am.':
    '午夜之后的时刻属于第二天。请写明那一天，并把时刻写成“0:00”或“凌晨1点”。',
  'That has two endings. Give an end date or a number of times.': '结束条件有两个。结束日期和次数请只写一个。',
  'A count must be from 1 to {n}. Give an end date instead.': '次数必须在 1 到 {n} 之间。请改用结束日期。',
  'A reminder can repeat once in {n} seconds at most.': '提醒最快每 {n} 秒重复一次。',
  "This device's time zone is not known. Name one, such as Europe/Berlin.":
    '无法确定本设备的时区。请写明时区，例如 Asia/Shanghai。',
  '"{text}" is not a known time zone. Use a name such as Europe/Berlin.':
    '“{text}”不是已知的时区。请使用 Asia/Shanghai 这样的名称。',
  '"{text}" is the name of more than one zone. Use a name such as Europe/London.':
    '有多个时区都叫“{text}”。请使用 Asia/Shanghai 这样的名称。',
  '"{text}" is not in force on that day. Write {zone} for the local time there.':
    '那一天不使用“{text}”。要表示当地时间，请写 {zone}。',
  '"{text}" is not a schedule. These are: {macros}.': '“{text}”不是可用的写法。可用的有：{macros}。',
  '"{text}" was not understood as a cron field.': '无法将“{text}”理解为 cron 字段。',
  'Cron takes five fields (minute, hour, day, month, weekday), and "{text}" has {n}.':
    'cron 需要五个字段（分、时、日、月、星期），而“{text}”有 {n} 个。',
  '"{text}" is not valid cron: {said}': '“{text}”不是有效的 cron 表达式：{said}',
  '"{text}" was not understood as a part of an RRULE.': '无法理解 RRULE 中的“{text}”。',
  'An RRULE needs a FREQ, such as FREQ=WEEKLY.': 'RRULE 需要 FREQ，例如 FREQ=WEEKLY。',
  'An RRULE can have COUNT or UNTIL, not both.': 'RRULE 不能同时有 COUNT 和 UNTIL。',
  '"{text}" needs FREQ=MONTHLY or FREQ=YEARLY.': '“{text}”需要 FREQ=MONTHLY 或 FREQ=YEARLY。',
  '"{text}" needs FREQ=YEARLY.': '“{text}”需要 FREQ=YEARLY。',
  '"{text}" cannot be used here. Give one RRULE, with DTSTART and EXDATE if needed.':
    '这里不能使用“{text}”。请写一条 RRULE，需要时可加上 DTSTART 和 EXDATE。',
  'DTSTART needs an RRULE line after it.': 'DTSTART 后面需要一行 RRULE。',
  'Once, on {date}': '仅一次，{date}',
  '{text} is read as {date}.': '{text} 按{date}理解。',
  'The end of the week is read as Friday.': '一周的结束按周五理解。',
  'The end of the day is read as 17:00.': '一天的结束按 17:00 理解。',
  'It starts on {date}. For another year, add the year.': '从{date}开始。如果是别的年份，请写上年份。',
  'This is {time} in the morning. For the |afternoon|, add "pm".': '这是凌晨 {time}。如果指下午，请加上“下午”。',
  'This is {time} in the morning. For the |evening|, add "pm".': '这是上午 {time}。如果指晚上，请加上“晚上”。',
  'Clocks go |forward| {duration} on {date}. {known}': '{date}时钟拨快 {duration}。{known}',
  'Clocks go |back| {duration} on {date}. {known}': '{date}时钟拨慢 {duration}。{known}',
  'This keeps its pace through the change.': '此提醒的间隔不受影响。',
  'A time from {time} to {time2} does not exist that day, and moves forward.':
    '当天没有 {time} 至 {time2} 这段时间，其间的提醒会顺延。',
  'A time from {time} to {time2} occurs twice, and fires the first time.':
    '{time} 至 {time2} 会出现两次，提醒在第一次触发。',
  'The times shown allow for it.': '所示时间已考虑这一变化。',
};
