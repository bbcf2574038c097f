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
  'calendars.datesUnreadable': { en: 'Its dates cannot be worked out.', zh: '无法算出它的日期。' },
  'calendars.lineLeftOut': {
    en: 'A line that cannot be read was left out: "{{text}}".',
    zh: '有一行无法读取，已略去：“{{text}}”。',
  },
  'calendars.alarmTooFar': {
    en: 'An alarm more than {{n}} years from its entry was left out.',
    zh: '与条目相隔超过 {{n}} 年的闹钟未导入。',
  },
  'calendars.alarmsCut': { en: 'Only its first {{n}} alarms were kept.', zh: '只保留了前 {{n}} 个闹钟。' },
  'calendars.alarmLeftOut': {
    en: 'An alarm that cannot be read was left out: "{{text}}".',
    zh: '有一个闹铃无法读取，已略去：“{{text}}”。',
  },
  'calendars.alarmRingsOnce': {
    en: 'An alarm rings only once: to repeat, it needs a count and a gap of at least a minute.',
    zh: '有一个闹铃只响一次：重复需要次数和至少一分钟的间隔。',
  },
  'calendars.alarmRepeatsCut': {
    en: 'An alarm repeats only {{n}} times, which is the limit.',
    zh: '有一个闹铃只重复 {{n}} 次，这是上限。',
  },
  'calendars.unknownCalendarZone': {
    en: 'The calendar’s time zone, "{{zone}}", is not known, so this device’s is used.',
    zh: '无法识别日历的时区“{{zone}}”，因此使用本设备的时区。',
  },
  'calendars.listedUntil': {
    en: 'Its time zone is the file’s own, so its dates are listed up to {{day}}. Import the file again before then.',
    zh: '它的时区由文件自行定义，因此只列出到 {{day}} 为止的日期。请在那之前重新导入该文件。',
  },
  'calendars.otherRevisionInFile': {
    en: 'The file has it more than once, and the newest version counts.',
    zh: '它在文件中出现了不止一次，以最新版本为准。',
  },
  'calendars.newerRevisionImported': {
    en: 'A newer version of it has already been imported.',
    zh: '已导入过它的更新版本。',
  },
  'calendars.isSessionLog': {
    en: 'it is a session log, not a calendar; import it with "dogear import"',
    zh: '它是会话日志，不是日历，请用“dogear import”导入',
  },
  'calendars.isDatabase': {
    en: 'it is a SQLite database, not a calendar; import dsh’s sessions with "dogear import"',
    zh: '它是 SQLite 数据库，不是日历；dsh 的会话请用“dogear import”导入',
  },
  'calendars.unknownZone': { en: 'Its time zone, "{{zone}}", is not known.', zh: '无法识别它的时区“{{zone}}”。' },
  'calendars.textCutCharacters': { en: 'Its text was cut to {{n}} characters.', zh: '内容已截短为 {{n}} 个字符。' },
  'calendars.changeMeantAll': {
    en: "Its change is meant for all later dates too, but those keep the series' earlier time. If the series is not here yet, import this file again after it.",
    zh: '这项更改本应同时用于之后的所有日期，但那些日期仍沿用该系列原来的时间。如果该系列尚未导入，请在导入后再次导入此文件。',
  },
  'calendars.calendarNoLonger': {
    en: 'The file no longer has this time, so the reminder has ended.',
    zh: '文件中已没有这个时间，因此提醒已结束。',
  },
  'calendars.changedAndEnded': {
    en: 'The file has changed, so the reminder has ended.',
    zh: '文件已更改，因此提醒已结束。',
  },
  'calendars.changedAndUpdated': {
    en: 'The file has changed, so the reminder was updated.',
    zh: '文件已更改，提醒已随之更新。',
  },
  'calendars.leftArchived': {
    en: 'It differs from the file, and was left because its session is archived.',
    zh: '它与文件不一致，但所在会话已归档，因此未更改。',
  },
  'calendars.leftEdited': {
    en: 'It differs from the file, and was left because you have edited it.',
    zh: '它与文件不一致，但你编辑过它，因此未更改。',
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
  'tasks.nothingToUndo': {
    en: 'There is no import of a calendar or a task file to take back.',
    zh: '没有可撤销的日历或任务文件导入。',
  },
  'tasks.notUtf8': {
    en: 'it is not UTF-8 text; save it again as UTF-8, which a spreadsheet calls “CSV UTF-8”',
    zh: '它不是 UTF-8 文本，请另存为 UTF-8（电子表格中称为“CSV UTF-8”）',
  },
  'tasks.damaged': { en: 'it is cut off or damaged ({{cause}})', zh: '文件不完整或已损坏（{{cause}}）' },
  'tasks.holdsNone': { en: 'it holds no task', zh: '其中没有任务' },
  'tasks.tooMany': {
    en: 'it has more than {{n}} open tasks or {{lists}} lists; import it in parts',
    zh: '未完成任务超过 {{n}} 条或清单超过 {{lists}} 个，请分批导入',
  },
  'tasks.isEmpty': { en: 'It has neither a title nor notes.', zh: '它既没有标题也没有备注。' },
  'tasks.timeUnread': {
    en: 'Its time could not be taken. The words are kept, and it is marked for you to check.',
    zh: '无法读取它的时间。原文已保留，并已标记待你核对。',
  },
  'tasks.timeGuessed': {
    en: 'The file leaves its year or its days open, so it is marked for you to check.',
    zh: '文件没有写明年份或日期，已标记待你核对。',
  },
  'tasks.subtaskHasTime': {
    en: 'A subtask of it has a time. That is kept in its box, and does not ring.',
    zh: '它的子任务带有时间。时间保留在复选框中，但不会提醒。',
  },
} as const;
