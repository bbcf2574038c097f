/** How a time was read, or why it could not be. */
export const TIMES = {
  'times.notUnderstood': {
    en: '"{{text}}" was not understood. Try "in 20 minutes", "tomorrow 9am" or "every Monday 9am".',
    zh: '无法理解“{{text}}”。可以试试“20分钟后”“明天上午9点”或“每周一上午9点”。',
  },
  'times.sayWhenExample': { en: 'Say when, for example "in 20 minutes".', zh: '请填写时间，例如“20分钟后”。' },
  'times.addTimeSuch': {
    en: 'Add a time, such as "tomorrow 10am" or "in 20 minutes".',
    zh: '请加上时间，例如“明天上午10点”或“20分钟后”。',
  },
  'times.tooLong': { en: 'A time can be written in at most {{n}} characters.', zh: '时间最多可写 {{n}} 个字符。' },
  'times.pastNow': {
    en: '"{{text}}" is in the past. It is now {{date}}.',
    zh: '“{{text}}”已经过去了。现在是{{date}}。',
  },
  'times.lastTimeRule': {
    en: 'The last time of that rule is in the past. It is now {{date}}.',
    zh: '这条规则的最后一次已经过去了。现在是{{date}}。',
  },
  'times.neverFires': {
    en: 'That never fires: there is no such time as "{{rule}}".',
    zh: '这条规则永远不会触发：不存在符合它的时间。',
  },
  'times.pastYear9999': { en: 'That is past the year 9999.', zh: '这个时间超过了9999年。' },
  'times.reachesPastYear': { en: '"{{text}}" reaches past the year 9999.', zh: '“{{text}}”超过了9999年。' },
  'times.notRealDate': { en: '"{{text}}" is not a real date.', zh: '“{{text}}”不是有效的日期。' },
  'times.notRealDateTime': { en: '"{{text}}" is not a real date and time.', zh: '“{{text}}”不是有效的日期和时间。' },
  'times.notDayMonth': { en: '"{{text}}" is not a day of that month.', zh: '那个月没有“{{text}}”。' },
  'times.noMonth': { en: 'No month has a "{{text}}".', zh: '没有哪个月有“{{text}}”。' },
  'times.wrongWeekday': {
    en: '{{date}} is a {{weekday}}, not a {{weekday2}}.',
    zh: '{{date}}是{{weekday}}，不是{{weekday2}}。',
  },
  'times.notTimeDay': { en: '"{{text}}" is not a time of day.', zh: '“{{text}}”不是有效的时刻。' },
  'times.notMorning': { en: '"{{text}}" is not in the morning.', zh: '“{{text}}”不在上午。' },
  'times.notAfternoon': { en: '"{{text}}" is not in the afternoon.', zh: '“{{text}}”不在下午。' },
  'times.notEvening': { en: '"{{text}}" is not in the evening.', zh: '“{{text}}”不在晚上。' },
  'times.notNight': { en: '"{{text}}" is not in the night.', zh: '“{{text}}”不在夜间。' },
  'times.notExactTime': {
    en: '"{{text}}" is not an exact time. Give one number.',
    zh: '“{{text}}”不是确切的时间。请只写一个数。',
  },
  'times.doesNotSay': {
    en: '"{{text}}" does not say when. Give the times, as in "every day at 9am and 5pm".',
    zh: '“{{text}}”没有说明具体时间。请写出各个时刻，例如“每天上午9点和下午5点”。',
  },
  'times.needsRruleSuch': {
    en: '"{{text}}" needs an RRULE, such as "FREQ=MONTHLY;BYMONTHDAY=-2;BYHOUR=9".',
    zh: '“{{text}}”需要用 RRULE 表示，例如“FREQ=MONTHLY;BYMONTHDAY=-2;BYHOUR=9”。',
  },
  'times.couldTimeDay': {
    en: '"{{text}}" could be a time of day or a delay. Put "at" before a time, or "m" after the minutes of a delay.',
    zh: '“{{text}}”既可能是时刻，也可能是时长。时刻请在前面加“at”，时长请在分钟数后加“m”。',
  },
  'times.twoTimesDay': {
    en: '"{{text}}" has two times of day. A reminder that fires once takes one.',
    zh: '“{{text}}”里有两个时刻。一次性提醒只能有一个。',
  },
  'times.timesDifferByDay': {
    en: '"{{text}}" has different times for different days. Add one reminder for each.',
    zh: '“{{text}}”在不同的日子有不同的时刻。请分别添加提醒。',
  },
  'times.couldMeanEvery': {
    en: '"{{text}}" could mean "every {{count}} weeks on {{day}}" or "{{text2}} of every month". Say which.',
    zh: '“{{text}}”可能指“every {{count}} weeks on {{day}}”（按周），也可能指“{{text2}} of every month”（按月）。请写明是哪一种。',
  },
  'times.noExactLength': {
    en: '"{{text}}" has no exact length. Give it in weeks or days.',
    zh: '“{{text}}”没有确切的长度。请用周或天来表示。',
  },
  'times.notLengthTime': {
    en: '"{{text}}" is not a length of time. Try "30m" or "2 hours".',
    zh: '“{{text}}”不是时长。可以试试“30m”或“2 hours”。',
  },
  'times.mustLaterDay': {
    en: '"{{text}}" must be later in the day than {{time}}.',
    zh: '“{{text}}”必须晚于当天的 {{time}}。',
  },
  'times.nextDayAdd': {
    en: '"{{text}}" is on the next day. Add one reminder for each side of midnight.',
    zh: '“{{text}}”已是第二天。请为午夜前后各添加一个提醒。',
  },
  'times.timeAfterMidnight': {
    en: 'A time after midnight belongs to the next day. Name that day, and write the time as 0:00 or 1am.',
    zh: '午夜之后的时刻属于第二天。请写明那一天，并把时刻写成“0:00”或“凌晨1点”。',
  },
  'times.twoEndingsGive': {
    en: 'That has two endings. Give an end date or a number of times.',
    zh: '结束条件有两个。结束日期和次数请只写一个。',
  },
  'times.countRange': {
    en: 'A count must be from 1 to {{n}}. Give an end date instead.',
    zh: '次数必须在 1 到 {{n}} 之间。请改用结束日期。',
  },
  'times.tooFrequent': {
    en: 'A reminder can repeat once in {{n}} seconds at most.',
    zh: '提醒最快每 {{n}} 秒重复一次。',
  },
  'times.devicesTimeZone': {
    en: "This device's time zone is not known. Name one, such as Europe/Berlin.",
    zh: '无法确定本设备的时区。请写明时区，例如 Asia/Shanghai。',
  },
  'times.unknownZone': {
    en: '"{{text}}" is not a known time zone. Use a name such as Europe/Berlin.',
    zh: '“{{text}}”不是已知的时区。请使用 Asia/Shanghai 这样的名称。',
  },
  'times.ambiguousZone': {
    en: '"{{text}}" is the name of more than one zone. Use a name such as Europe/London.',
    zh: '有多个时区都叫“{{text}}”。请使用 Asia/Shanghai 这样的名称。',
  },
  'times.notForceDay': {
    en: '"{{text}}" is not in force on that day. Write {{zone}} for the local time there.',
    zh: '那一天不使用“{{text}}”。要表示当地时间，请写 {{zone}}。',
  },
  'times.unknownMacro': {
    en: '"{{text}}" is not a schedule. These are: {{macros}}.',
    zh: '“{{text}}”不是可用的写法。可用的有：{{macros}}。',
  },
  'times.notUnderstoodCron': {
    en: '"{{text}}" was not understood as a cron field.',
    zh: '无法将“{{text}}”理解为 cron 字段。',
  },
  'times.cronTakesFive': {
    en: 'Cron takes five fields (minute, hour, day, month, weekday), and "{{text}}" has {{n}}.',
    zh: 'cron 需要五个字段（分、时、日、月、星期），而“{{text}}”有 {{n}} 个。',
  },
  'times.notValidCron': {
    en: '"{{text}}" is not valid cron: {{said}}',
    zh: '“{{text}}”不是有效的 cron 表达式：{{said}}',
  },
  'times.notUnderstoodPart': {
    en: '"{{text}}" was not understood as a part of an RRULE.',
    zh: '无法理解 RRULE 中的“{{text}}”。',
  },
  'times.rruleNeedsFreq': {
    en: 'An RRULE needs a FREQ, such as FREQ=WEEKLY.',
    zh: 'RRULE 需要 FREQ，例如 FREQ=WEEKLY。',
  },
  'times.countAndUntil': { en: 'An RRULE can have COUNT or UNTIL, not both.', zh: 'RRULE 不能同时有 COUNT 和 UNTIL。' },
  'times.cannotUsedHere': {
    en: '"{{text}}" cannot be used here. Give one RRULE, with DTSTART and EXDATE if needed.',
    zh: '这里不能使用“{{text}}”。请写一条 RRULE，需要时可加上 DTSTART 和 EXDATE。',
  },
  'times.dtstartNeedsRrule': { en: 'DTSTART needs an RRULE line after it.', zh: 'DTSTART 后面需要一行 RRULE。' },
  'times.isReadAs': { en: '{{text}} is read as {{date}}.', zh: '{{text}} 按{{date}}理解。' },
  'times.endWeekRead': { en: 'The end of the week is read as Friday.', zh: '一周的结束按周五理解。' },
  'times.endDayRead': { en: 'The end of the day is read as 17:00.', zh: '一天的结束按 17:00 理解。' },
  'times.startsAnotherYear': {
    en: 'It starts on {{date}}. For another year, add the year.',
    zh: '从{{date}}开始。如果是别的年份，请写上年份。',
  },
  'times.morningAfternoonAdd': {
    en: 'This is {{time}} in the morning. For the afternoon, add "pm".',
    zh: '这是凌晨 {{time}}。如果指下午，请加上“下午”。',
  },
  'times.morningEveningAdd': {
    en: 'This is {{time}} in the morning. For the evening, add "pm".',
    zh: '这是上午 {{time}}。如果指晚上，请加上“晚上”。',
  },
  'times.clocksGoForward': {
    en: 'Clocks go forward {{duration}} on {{date}}. {{cause}}',
    zh: '{{date}}时钟拨快 {{duration}}。{{cause}}',
  },
  'times.clocksGoBack': {
    en: 'Clocks go back {{duration}} on {{date}}. {{cause}}',
    zh: '{{date}}时钟拨慢 {{duration}}。{{cause}}',
  },
  'times.readAsAfternoon': {
    en: 'Read as {{time}}. For the early morning, add "am".',
    zh: '已理解为 {{time}}。如指凌晨，请加上“凌晨”。',
  },
  'times.staysSettled': {
    en: '{{date}} is left out, since you skipped it, put it off or did it ahead.',
    zh: '{{date}}不再提醒，因为你已跳过、推迟或提前完成。',
  },
  'times.keepsPaceThrough': { en: 'This keeps its pace through the change.', zh: '此提醒的间隔不受影响。' },
  'times.skippedHour': {
    en: 'A time from {{time}} to {{time2}} does not exist that day, and moves forward.',
    zh: '当天没有 {{time}} 至 {{time2}} 这段时间，其间的提醒会顺延。',
  },
  'times.repeatedHour': {
    en: 'A time from {{time}} to {{time2}} occurs twice, and fires the first time.',
    zh: '{{time}} 至 {{time2}} 会出现两次，提醒在第一次触发。',
  },
  'times.timesShownAllow': { en: 'The times shown allow for it.', zh: '所示时间已考虑这一变化。' },
  'times.needsFreqMonthly': {
    en: '"{{text}}" needs FREQ=MONTHLY or FREQ=YEARLY.',
    zh: '“{{text}}”需要 FREQ=MONTHLY 或 FREQ=YEARLY。',
  },
  'times.needsFreqYearly': { en: '"{{text}}" needs FREQ=YEARLY.', zh: '“{{text}}”需要 FREQ=YEARLY。' },
  'times.unclear': {
    en: '"{{text}}" is unclear. Type the one that you mean:{{readings}}',
    zh: '“{{text}}”的意思不明确。请输入你想要的那一种：{{readings}}',
  },
} as const;
