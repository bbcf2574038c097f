/** Sessions, the archive, what is typed into them, and the app itself. */
export const SESSIONS = {
  'sessions.noSessionId': { en: 'There is no session with the id "{{id}}".', zh: '没有 ID 为“{{id}}”的会话。' },
  'sessions.archivedRestoreFirst': {
    en: '"{{title}}" is archived. Restore it first.',
    zh: '“{{title}}”已归档。请先恢复它。',
  },
  'sessions.archiveBeforeDeleting': {
    en: 'Archive "{{title}}" before deleting it. Nothing was deleted.',
    zh: '请先归档“{{title}}”再删除。未删除任何内容。',
  },
  'sessions.notArchived': { en: '"{{title}}" was not archived: {{cause}}', zh: '“{{title}}”未能归档：{{cause}}' },
  'sessions.workWouldGoOn': {
    en: '"{{title}}" has work in another program, which archiving would not stop.',
    zh: '“{{title}}”在另一个程序中还有工作，归档不会停止它。',
  },
  'sessions.archivingWouldStop': {
    en: 'Archiving "{{title}}" would stop work. Nothing was archived.',
    zh: '归档“{{title}}”会停止其中的工作。未归档任何内容。',
  },
  'sessions.archivingSessionsWould': {
    en: 'Archiving {{n}} sessions would stop work. Nothing was archived.',
    zh: '归档这 {{n}} 个会话会停止其中的工作。未归档任何内容。',
  },
  'sessions.titled': { en: '"{{title}}": {{cause}}', zh: '“{{title}}”：{{cause}}' },
  'sessions.sessionAlreadyExists': { en: 'Session {{id}} already exists.', zh: '会话 {{id}} 已存在。' },
  'sessions.sessionRunning': { en: 'Session {{id}} is running.', zh: '会话 {{id}} 正在运行。' },
  'sessions.nothingAddedSession': {
    en: 'Nothing was added to session {{id}}: {{cause}}.',
    zh: '未向会话 {{id}} 添加任何内容：{{cause}}。',
  },
  'sessions.titleBlankGive': { en: 'The title is blank. Give it a few words.', zh: '标题是空的。请写几个字。' },
  'sessions.titleTooLong': {
    en: 'The title is too long. It can have at most {{n}} characters.',
    zh: '标题太长，最多 {{n}} 个字符。',
  },
  'sessions.noteBlank': { en: 'The note is blank.', zh: '笔记是空的。' },
  'sessions.messageBlank': { en: 'The message is blank.', zh: '消息是空的。' },
  'sessions.idCannotEmpty': { en: 'An id cannot be empty.', zh: 'ID 不能为空。' },
  'sessions.notLocale': { en: 'That is not a locale.', zh: '这不是有效的区域设置。' },
  'sessions.notValid': {
    en: '{{call}}: "{{field}}" is not valid ({{code}}).',
    zh: '{{call}}：“{{field}}”无效（{{code}}）。',
  },
  'sessions.atMost': {
    en: '{{call}}: "{{field}}" is not valid. The most is {{limit}}.',
    zh: '{{call}}：“{{field}}”无效，上限是 {{limit}}。',
  },
  'sessions.atLeast': {
    en: '{{call}}: "{{field}}" is not valid. The least is {{limit}}.',
    zh: '{{call}}：“{{field}}”无效，下限是 {{limit}}。',
  },
  'sessions.noCallNamed': { en: 'There is no call named "{{name}}".', zh: '没有名为“{{name}}”的调用。' },
  'sessions.pageMayNot': { en: 'This page may not make that call.', zh: '此页面无权进行该调用。' },
  'sessions.dogearClosing': { en: 'Dogear is closing.', zh: 'Dogear 正在关闭。' },
  'sessions.dogearStoppedBefore': {
    en: 'Dogear stopped before it answered. Check whether the change was made before trying again.',
    zh: 'Dogear 在响应前停止了。重试前请先确认更改是否已生效。',
  },
  'sessions.dogearRestartedBefore': {
    en: 'Dogear restarted before it answered. Check whether the change was made.',
    zh: 'Dogear 在响应前重启了。请确认更改是否已生效。',
  },
  'sessions.dogearRanInto': {
    en: 'Dogear ran into a fault and restarted itself ({{cause}}). Everything saved is safe.',
    zh: 'Dogear 遇到故障并已自动重启（{{cause}}）。已保存的内容都完好。',
  },
  'sessions.everythingSavedSafe': {
    en: '{{cause}}\nEverything saved is safe. Start Dogear again.',
    zh: '{{cause}}\n已保存的内容都完好。请重新启动 Dogear。',
  },
  'sessions.endedItself': { en: 'it ended by itself', zh: '意外退出' },
  'sessions.noNotificationService': {
    en: 'No notification service answered ({{cause}}).',
    zh: '通知服务没有响应（{{cause}}）。',
  },
  'sessions.busClosed': { en: 'the bus closed', zh: '总线已关闭' },
  'sessions.systemNoNotifications': { en: 'This system has no notifications.', zh: '此系统不支持通知。' },
  'sessions.place': { en: 'Session {{id}}', zh: '会话 {{id}}' },
  'sessions.placeIn': { en: 'Session {{id}} in {{path}}', zh: '{{path}} 中的会话 {{id}}' },
  'sessions.notFound': { en: '{{place}} was not found.', zh: '找不到{{place}}。' },
  'sessions.differsAtEvent': {
    en: '{{place}} differs from the running session at event {{n}}.',
    zh: '{{place}} 的事件 {{n}} 与正在运行的会话不一致。',
  },
  'sessions.differsInHeader': {
    en: '{{place}} differs from the running session in its header.',
    zh: '{{place}} 的会话头与正在运行的会话不一致。',
  },
  'sessions.tooLong.text': {
    en: 'The text is too long. It can have at most {{n}} characters.',
    zh: '内容太长，最多 {{n}} 个字符。',
  },
  'sessions.tooLong.note': {
    en: 'The note is too long. It can have at most {{n}} characters.',
    zh: '笔记太长，最多 {{n}} 个字符。',
  },
  'sessions.tooLong.message': {
    en: 'The message is too long. It can have at most {{n}} characters.',
    zh: '消息太长，最多 {{n}} 个字符。',
  },
  'sessions.tooLong.search': {
    en: 'The search is too long. It can have at most {{n}} characters.',
    zh: '搜索内容太长，最多 {{n}} 个字符。',
  },
  'sessions.noMessageId': {
    en: 'That session has no message with the id "{{id}}". "dogear session show --json" lists them.',
    zh: '该会话中没有 ID 为“{{id}}”的消息。“dogear session show --json”可以列出它们。',
  },
  'sessions.notANote': {
    en: 'That message is not a note, so it cannot be changed in this way.',
    zh: '这条消息不是笔记，无法这样修改。',
  },
  'sessions.noteChangedSince': { en: 'The note has been changed since.', zh: '此后这条笔记已被更改。' },
  'sessions.notAnEarlierVersion': {
    en: 'That is not an earlier version of the conversation.',
    zh: '那不是对话的较早版本。',
  },
  'sessions.pictureTooLargeToSend': {
    en: 'A picture in this session is too large for the model and could not be made smaller, so the model got only its name.',
    zh: '此会话中有一张图片对模型来说太大且无法缩小，模型只收到了它的名称。',
  },
  'sessions.noteRemoved': { en: 'That note has been removed.', zh: '这条笔记已被移除。' },
  'sessions.noPromptToResend': {
    en: 'There is no prompt of yours there to send again.',
    zh: '那里没有可以重新发送的提问。',
  },
  'sessions.stopFirst': {
    en: 'A reply is under way in this session. Stop it first.',
    zh: '此会话正在回复。请先停止。',
  },
  'sessions.attachmentKind': {
    en: '"{{name}}" is neither a picture (PNG, JPEG, GIF or WebP) nor a text file in UTF-8.',
    zh: '“{{name}}”既不是图片（PNG、JPEG、GIF 或 WebP），也不是 UTF-8 文本文件。',
  },
  'sessions.attachmentUtf16': {
    en: '"{{name}}" is saved as UTF-16. Save it as UTF-8, and attach it again.',
    zh: '“{{name}}”是 UTF-16 编码。请另存为 UTF-8 后再添加。',
  },
  'sessions.attachmentEmpty': { en: '"{{name}}" is empty.', zh: '“{{name}}”是空文件。' },
  'sessions.attachmentTooLarge': {
    en: '"{{name}}" is too large. It can have at most {{size}}.',
    zh: '“{{name}}”太大，最多 {{size}}。',
  },
  'sessions.tooManyAttachments': {
    en: 'A message can have at most {{n}} attachments.',
    zh: '一条消息最多有 {{n}} 个附件。',
  },
  'sessions.titleFailsChecksum': {
    en: 'The title of session {{id}} fails its checksum. Rename the session to mend it.',
    zh: '会话 {{id}} 的标题未通过校验。重命名该会话即可修复。',
  },
  'search.onlyMarks': {
    en: 'Search needs a letter or a digit, and cannot look for marks alone. Add a word that stands near them.',
    zh: '搜索需要字母、数字或汉字，无法只查找符号。请加上它附近的一个词。',
  },
  'search.gaveUp': {
    en: 'Too many messages came close, so not all were checked. Add a word, or narrow the search.',
    zh: '相近的消息太多，未能全部检查。请再加一个词，或缩小范围。',
  },
  'search.notDays': {
    en: '“{{text}}” is not a day that Dogear can read. Try “Tuesday”, “last week” or “1 to 5 March”.',
    zh: '无法把“{{text}}”读作日期。试试“周二”、“上周”或“3月1日到5日”。',
  },
} as const;
