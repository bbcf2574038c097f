/** Refused changes to a reminder, and the reasons in its history. */
export const REMINDERS = {
  'reminders.hadRungBefore': {
    en: 'It had rung before, when the clock showed a later time',
    zh: '此前时钟显示更晚的时间时已提醒过一次',
  },
  'reminders.noReminderId': { en: 'There is no reminder with the id "{{id}}".', zh: '没有 ID 为“{{id}}”的提醒。' },
  'reminders.damagedDeleteAdd': {
    en: '"{{title}}" is damaged. Delete it, and add it again.',
    zh: '“{{title}}”已损坏。请删除后重新添加。',
  },
  'reminders.changedElsewhereEdit': {
    en: '"{{title}}" was changed elsewhere, so this edit was not saved.',
    zh: '“{{title}}”已在别处被修改，因此本次编辑未保存。',
  },
  'reminders.endedNothingPause': {
    en: '"{{title}}" has ended, so there is nothing to pause.',
    zh: '“{{title}}”已结束，无需暂停。',
  },
  'reminders.endedGiveNew': {
    en: '"{{title}}" has ended. Give it a new time instead.',
    zh: '“{{title}}”已结束。请为它设置新的时间。',
  },
  'reminders.pausedNothingSkip': {
    en: '"{{title}}" is paused, so there is nothing to skip.',
    zh: '“{{title}}”已暂停，没有可跳过的时间。',
  },
  'reminders.endedNothingSkip': {
    en: '"{{title}}" is ended, so there is nothing to skip.',
    zh: '“{{title}}”已结束，没有可跳过的时间。',
  },
  'reminders.pausedNothingRings': {
    en: '"{{title}}" is paused, so it would not ring. Resume it first.',
    zh: '“{{title}}”已暂停，不会再响。请先恢复它。',
  },
  'reminders.toDoNeverRings': {
    en: 'A to-do has no time, so it cannot nag or warn. Give it a time.',
    zh: '待办事项没有时间，无法催促或提前提醒。请给它一个时间。',
  },
  'reminders.deadlineCame': { en: 'Its deadline has come', zh: '截止日期已到' },
  'reminders.repeatHasNoDeadline': {
    en: 'A reminder cannot both repeat and have a deadline. Remove one of the two.',
    zh: '提醒不能既重复又有截止日期。请去掉其中一项。',
  },
  'reminders.deadlineIsADay': {
    en: 'A deadline is one day, such as "Friday" or "31 March".',
    zh: '截止日期应为某一天，例如“周五”或“3月31日”。',
  },
  'reminders.inLine': {
    en: 'Nothing was added. Line {{line}}, "{{text}}": {{cause}}',
    zh: '未添加任何内容。第 {{line}} 行“{{text}}”：{{cause}}',
  },
  'reminders.noLines': { en: 'There is no line to make a reminder of.', zh: '没有可用来创建提醒的行。' },
  'reminders.tooManyLines': {
    en: 'Nothing was added. At most {{n}} lines can be added at once.',
    zh: '未添加任何内容。一次最多可添加 {{n}} 行。',
  },

  'reminders.joinedLater': {
    en: 'Put off onto a later time of the same reminder',
    zh: '已推迟，并入同一提醒稍后的一次',
  },
  'reminders.stillRunning': { en: '"{{title}}" is still running.', zh: '“{{title}}”仍在运行。' },
  'reminders.notBeenDue': {
    en: '"{{title}}" has not been due yet. Edit its time instead.',
    zh: '“{{title}}”还没有到期过。请直接修改它的时间。',
  },
  'reminders.nothingToPostpone': {
    en: '"{{title}}" has no coming time to put off. Edit it to give it one.',
    zh: '“{{title}}”没有可推迟的时间。请编辑它来设置时间。',
  },
  'reminders.noTimeToSkip': { en: '"{{title}}" has no coming time to skip.', zh: '“{{title}}”没有可跳过的时间。' },
  'reminders.noTimeToFinish': {
    en: '"{{title}}" has no coming time to mark done.',
    zh: '“{{title}}”没有可标记为完成的时间。',
  },
  'reminders.notDone': { en: '"{{title}}" has not been marked done.', zh: '“{{title}}”还没有被标记为完成。' },
  'reminders.tooLateToUndo': {
    en: 'That can no longer be undone: the reminder has rung or changed since, or Dogear was restarted.',
    zh: '已无法撤销：此后提醒已响起或被修改，或 Dogear 已重启。',
  },
  'reminders.nagMust': { en: 'A reminder can nag once a minute at most.', zh: '重复催促的间隔不能少于一分钟。' },
  'reminders.warnMust': {
    en: 'A warning can come from one minute to {{n}} days ahead.',
    zh: '提前提醒的时间须在一分钟到 {{n}} 天之间。',
  },
  'reminders.comingIn': { en: 'Coming in {{duration}}', zh: '还有 {{duration}}' },
  'reminders.postponedTo': { en: 'Postponed to {{date}}', zh: '已推迟到 {{date}}' },
  'reminders.importedOnItsDay': { en: 'Imported on its day', zh: '于当天导入' },
  'reminders.movedIntoPast': {
    en: 'Its calendar moved it to a time that had passed',
    zh: '日历把它改到了已过去的时间',
  },
  'reminders.reopened': { en: 'Reopened by you', zh: '你已重新打开' },
  'reminders.calledOff': { en: 'It was no longer needed', zh: '已不再需要' },
  'reminders.snoozeOneTime': {
    en: 'A snooze is for one time, such as "10 minutes" or "tomorrow 9am".',
    zh: '稍后提醒只能设一个时间，例如“10分钟后”或“明天上午9点”。',
  },
  'reminders.latenessLimitMust': { en: 'A lateness limit must be one minute or more.', zh: '延迟上限不能少于一分钟。' },
  'reminders.neverFallsWithin': { en: 'That never falls within its active hours.', zh: '这个时间永远不在生效时段内。' },
  'reminders.timeBeenSkipped': {
    en: 'That time has been skipped or delivered already. Choose another.',
    zh: '这个时间已被跳过或已提醒过。请另选一个。',
  },
  'reminders.activeHoursStart': {
    en: 'Those hours start and end at the same time.',
    zh: '该时段的开始和结束时间相同。',
  },
  'reminders.dailyCapMust': { en: 'The daily cap must be 1 or more.', zh: '每日上限不能小于 1。' },
  'reminders.stepRange': { en: 'A run can have from 1 to {{n}} steps.', zh: '每次运行的步数须在 1 到 {{n}} 之间。' },
  'reminders.clockTimeFormat': { en: 'A time of day is written as in 08:00.', zh: '时刻应写成 08:00 这样的格式。' },
  'reminders.instantFormat': {
    en: 'An instant is written as in 2027-03-05T14:00:00Z.',
    zh: '时间点应写成 2027-03-05T14:00:00Z 这样的格式。',
  },
  'reminders.deliveryUnsaved': {
    en: 'A due reminder could not be saved, and will be tried again: {{cause}}',
    zh: '一个到期的提醒未能保存，稍后会重试：{{cause}}',
  },
  'reminders.reminderFailsChecksum': {
    en: 'The reminder "{{title}}" ({{id}}) fails its checksum, and does not fire.',
    zh: '提醒“{{title}}”（{{id}}）校验失败，不会触发。',
  },
  'reminders.reminderArmedArchived': {
    en: 'The reminder "{{title}}" ({{id}}) is armed in an archived session.',
    zh: '提醒“{{title}}”（{{id}}）所在的会话已归档，但它仍处于启用状态。',
  },
  'reminders.late': { en: '{{duration}} late', zh: '晚了 {{duration}}' },
  'reminders.earlierTimeMissed': { en: '{{n}} earlier time was missed', zh: '此前错过了 {{n}} 次' },
  'reminders.earlierTimesWere': { en: '{{n}} earlier times were missed', zh: '此前错过了 {{n}} 次' },
  'reminders.moreThanLate': { en: 'More than {{duration}} late', zh: '延迟超过 {{duration}}' },
  'reminders.away': {
    en: 'Dogear was closed, or the computer was asleep',
    zh: '当时 Dogear 未运行，或电脑处于睡眠状态',
  },
  'reminders.timeChangedBefore': { en: 'Its time was changed before it could be delivered', zh: '送达前时间已被修改' },
  'reminders.passedSinceBackup': {
    en: 'A backup was restored. This may have run since the backup was made, so it waits for you.',
    zh: '已恢复备份。备份之后它可能已经运行过，因此等你决定。',
  },
  'reminders.pausedFirst': { en: 'It was paused before it could be delivered', zh: '送达前已被暂停' },
  'reminders.removedFirst': { en: 'It was removed before it could be delivered', zh: '送达前已被移除' },
  'reminders.calendarEntryChanged': {
    en: 'Its calendar entry changed before it could be delivered',
    zh: '送达前对应的日历条目已更改',
  },
  'reminders.skippedByYou': { en: 'Skipped by you', zh: '你已跳过' },
  'reminders.stoppedByYou': { en: 'Stopped by you', zh: '你已停止' },
  'reminders.markedDone': { en: 'Marked done', zh: '已标记为完成' },
  'reminders.runByHand': { en: 'Run by hand', zh: '手动运行' },
  'reminders.inDsh': { en: 'In dsh', zh: '在 dsh 中' },
  'reminders.runBeforeStill': { en: 'The run before it was still going', zh: '上一次运行尚未结束' },
  'reminders.outsideHours': { en: 'Its active hours were over', zh: '已过生效时段' },
  'reminders.hadReachedCap': { en: 'It had reached its cap of {{n}} a day', zh: '已达到每天 {{n}} 次的上限' },
  'reminders.sessionOneDelegated': {
    en: 'Its session, or the one that delegated it, is archived.',
    zh: '它所在的会话或委派它的会话已归档。',
  },
  'reminders.dogearStoppedDuring': {
    en: 'Dogear stopped during its last attempt.',
    zh: 'Dogear 在最后一次尝试期间停止了。',
  },
  'reminders.recordDamaged': {
    en: 'This record is damaged, so what happened then is not known',
    zh: '这条记录已损坏，无法得知当时的情况',
  },
  'reminders.ringDamaged': { en: 'The record of whether this was done is damaged', zh: '关于它是否已完成的记录已损坏' },
  'reminders.historyFailsChecksum': {
    en: 'A record in the history of “{{title}}” ({{id}}) fails its checksum. The reminder still rings.',
    zh: '“{{title}}”（{{id}}）的历史中有一条记录未通过校验。该提醒仍会响起。',
  },
  'reminders.arrivedOverdue': { en: 'It was overdue when it was imported', zh: '导入时已逾期' },
} as const;
