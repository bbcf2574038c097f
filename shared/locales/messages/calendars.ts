/** Importing and exporting calendars. */
export const CALENDARS = {
  'calendars.cannotImported': { en: '{{path}} cannot be imported: {{cause}}.', zh: '无法导入 {{path}}：{{cause}}。' },
  'calendars.holdsNoEvent': {
    en: '{{path}} holds no event and no to-do.',
    zh: '{{path}} 中没有日程，也没有待办事项。',
  },
  'calendars.folderDeviceNot': {
    en: 'it is a folder or a device, not a calendar file',
    zh: '它是文件夹或设备，不是日历文件',
  },
  'calendars.notUtf8': { en: 'it is not UTF-8 text; save it again as UTF-8', zh: '它不是 UTF-8 文本，请另存为 UTF-8' },
  'calendars.noBeginVcalendar': {
    en: 'it has no BEGIN:VCALENDAR line, so it is not an iCalendar file',
    zh: '它没有 BEGIN:VCALENDAR 行，不是 iCalendar 文件',
  },
  'calendars.calendarWouldMake': {
    en: 'That calendar would make more than the limit of {{n}} reminders.',
    zh: '该日历生成的提醒会超过 {{n}} 个的上限。',
  },
  'calendars.alreadyHere': { en: 'It is already here.', zh: '已经存在。' },
  'calendars.itIsDone': { en: 'It is done.', zh: '已完成。' },
  'calendars.itWasCancelled': { en: 'It was cancelled.', zh: '已取消。' },
  'calendars.inThePast': { en: 'It is in the past.', zh: '时间已过。' },
  'calendars.noDate': { en: 'It has no date.', zh: '没有日期。' },
  'calendars.cutOffBefore': { en: 'It is cut off before its END line.', zh: '内容在 END 行之前就中断了。' },
  'calendars.neitherEventNor': { en: 'It is neither an event nor a to-do.', zh: '既不是日程，也不是待办事项。' },
  'calendars.severalRules': { en: 'It has more than one repeat rule.', zh: '有不止一条重复规则。' },
  'calendars.cannotRead': { en: 'It cannot be read: {{cause}}', zh: '无法读取：{{cause}}' },
  'calendars.unknownZone': { en: 'Its time zone, "{{zone}}", is not known.', zh: '无法识别它的时区“{{zone}}”。' },
  'calendars.textCutCharacters': { en: 'Its text was cut to {{n}} characters.', zh: '内容已截短为 {{n}} 个字符。' },
  'calendars.changeMeantAll': {
    en: "Its change is meant for all later dates too, but those keep the series' earlier time.",
    zh: '这项更改本应同时用于之后的所有日期，但那些日期仍沿用该系列原来的时间。',
  },
  'calendars.calendarNoLonger': {
    en: 'The calendar no longer has this time, so the reminder has ended.',
    zh: '日历中已没有这个时间，因此提醒已结束。',
  },
  'calendars.fileChangesDate': {
    en: 'The file changes a date of this series but lacks the series, so the earlier time stays.',
    zh: '文件更改了该系列中的一个日期，却不包含系列本身，因此保留原来的时间。',
  },
  'calendars.changedAndEnded': {
    en: 'The calendar has changed, so the reminder has ended.',
    zh: '日历已更改，因此提醒已结束。',
  },
  'calendars.changedAndUpdated': {
    en: 'The calendar has changed, so the reminder was updated.',
    zh: '日历已更改，提醒已随之更新。',
  },
  'calendars.leftArchived': {
    en: 'It differs from the calendar, and was left because its session is archived.',
    zh: '它与日历不一致，但所在会话已归档，因此未更改。',
  },
  'calendars.leftEdited': {
    en: 'It differs from the calendar, and was left because you have edited it.',
    zh: '它与日历不一致，但你编辑过它，因此未更改。',
  },
  'calendars.leftReviewed': {
    en: 'It differs from the calendar, and was left because it asks the model.',
    zh: '它与日历不一致，但它会询问模型，因此未更改。',
  },
  'calendars.calendarFileCannot': {
    en: 'A calendar file cannot state its rule, so its next {{n}} times are listed.',
    zh: '日历文件无法表示它的规则，因此列出了接下来的 {{n}} 次。',
  },
  'calendars.itIsDamaged': { en: 'It is damaged.', zh: '已损坏。' },
  'calendars.onlyItsNextTime': {
    en: 'A calendar cannot count from Done, so other programs show only its next time.',
    zh: '日历无法从完成时起算，因此其他程序只会显示它的下一次时间。',
  },
  'calendars.noTimeAhead': { en: 'It has no time ahead.', zh: '之后不会再触发。' },
  'calendars.noReminderTime': {
    en: 'There is no reminder with a time ahead to export.',
    zh: '没有尚待触发的提醒可以导出。',
  },
  'calendars.deletedHere': { en: 'You deleted or stopped it here.', zh: '你已在这里删除或停止它。' },
  'calendars.archivedHere': {
    en: 'You archived it here. Restore its session to have it back.',
    zh: '你已在这里归档它。恢复其会话即可找回。',
  },
} as const;
