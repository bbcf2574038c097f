/** Other agents' sessions, and following them. */
export const SOURCES = {
  'sources.otherKind': {
    en: '{{path}} is {{what}}, not a session. Nothing was read from it.',
    zh: '{{path}} 是{{what}}，不是会话。未从中读取任何内容。',
  },
  'sources.is.spreadsheet': { en: 'a spreadsheet', zh: '电子表格' },
  'sources.is.pdf': { en: 'a PDF document', zh: ' PDF 文档' },
  'sources.is.picture': { en: 'a picture', zh: '图片' },
  'sources.is.document': { en: 'an office document', zh: '办公文档' },
  'sources.is.webPage': { en: 'a web page', zh: '网页' },
  'sources.is.archive': { en: 'an archive that has to be unpacked first', zh: '需要先解压的压缩包' },
  'sources.is.otherJson': { en: 'JSON of a program that Dogear does not read', zh: ' Dogear 不支持的程序生成的 JSON' },
  'sources.is.unknown': { en: 'text or data of another kind', zh: '其他类型的文本或数据' },
  'sources.manifest': {
    en: '{{path}} is the list of files of a Claude.ai export. Download those that it links to whose names start with "conversations", and import them.',
    zh: '{{path}} 是 Claude.ai 导出的文件清单。请下载其中名称以“conversations”开头的文件，再导入它们。',
  },
  'sources.dshNewerStore': {
    en: 'dsh now writes its sessions to {{path}}, which Dogear cannot read. The logs beside it have stopped growing, so what was said since then is not here.',
    zh: 'dsh 现在把会话写入 {{path}}，而 Dogear 无法读取它。旁边的日志已不再增长，因此此后的对话不在这里。',
  },
  'sources.holdsNone': { en: '{{path}} holds no conversation.', zh: '{{path}} 中没有对话。' },
  'sources.zipHoldsNone': {
    en: '{{path}} is a ZIP archive with no conversations of ChatGPT or Claude.ai in it. If it holds other archives or an agent’s folder, unpack it and import that.',
    zh: '{{path}} 是 ZIP 压缩包，但其中没有 ChatGPT 或 Claude.ai 的对话。如果里面是其他压缩包或智能体的文件夹，请先解压再导入。',
  },
  'sources.badZip': {
    en: 'it is not a whole ZIP archive, so download it again ({{cause}})',
    zh: '它不是完整的 ZIP 压缩包，请重新下载（{{cause}}）',
  },
  'sources.tooManyEntries': {
    en: 'it holds more than the limit of {{n}} files',
    zh: '其中的文件超过了 {{n}} 个的上限',
  },
  'sources.largerThan': { en: 'it is larger than the limit of {{size}}', zh: '它超过了 {{size}} 的大小上限' },
  'sources.entryLargerThan': {
    en: '{{name}} is larger than the limit of {{size}}',
    zh: '{{name}} 超过了 {{size}} 的大小上限',
  },
  'sources.packedTooWell': {
    en: '{{name}} would unpack to more than the limit of {{n}} times its size',
    zh: '{{name}} 解压后会超过原大小 {{n}} 倍的上限',
  },
  'sources.conversationIn': { en: 'Conversation {{n}} of {{path}}', zh: '{{path}} 中的第 {{n}} 个对话' },
  'sources.notUtf8': { en: 'it is not UTF-8 text; save it as UTF-8', zh: '它不是 UTF-8 文本，请另存为 UTF-8' },
  'sources.notWholeJson': {
    en: 'it is cut off, or is not JSON in UTF-8',
    zh: '它不完整，或者不是 UTF-8 编码的 JSON',
  },
  'sources.sqliteSays': { en: 'SQLite says: {{cause}}', zh: 'SQLite 报告：{{cause}}' },
  'sources.changedWhileRead': { en: 'it changed while it was being read', zh: '它在读取期间发生了变化' },
  'sources.badLines': {
    en: 'Lines that are not JSON in UTF-8 were left out: {{n}}.',
    zh: '有 {{n}} 行不是 UTF-8 编码的 JSON，已略去。',
  },
  'sources.longLines': {
    en: 'Lines longer than the limit of {{size}} were left out: {{n}}.',
    zh: '有 {{n}} 行超过了 {{size}} 的长度上限，已略去。',
  },
  'sources.notArchived': {
    en: 'It has been archived where it came from. Here it stays open, since it has reminders or work.',
    zh: '它已在来源处归档。由于它仍有提醒或工作，这里不予归档。',
  },
  'sources.originalDamaged': { en: 'a part of its original fails its checksum', zh: '其原始记录有一部分未通过校验' },
  'sources.originalFailsCheck': {
    en: '"{{title}}" ({{id}}): a part of its original is damaged. The conversation is not. Importing its file by name mends that.',
    zh: '“{{title}}”（{{id}}）：其原始记录有一部分已损坏，对话内容不受影响。单独导入它的文件即可修复。',
  },
  'sources.noOriginal': {
    en: 'Only a session from another agent has an original. This one is stored as it was written, so export its log.',
    zh: '只有来自其他智能体的会话才有原始记录。此会话按写入时的原样保存，请导出它的日志。',
  },
  'sources.takesNoneBack': {
    en: '{{name}} cannot take a session back. You can still export the original.',
    zh: '{{name}} 无法收回会话。你仍可以导出原始记录。',
  },
  'sources.onlyPartKept': {
    en: 'The agent had lost some of this session before Dogear began to keep originals. Those messages are only in Dogear’s conversation, and the agent will not know them.',
    zh: '在 Dogear 开始保存原始记录之前，智能体已丢失此会话的一部分。那些消息只在 Dogear 的对话中，智能体不会知道。',
  },
  'sources.goneBeforeKept': {
    en: '{{name}} deleted this session before Dogear began to keep originals, so only the conversation is here.',
    zh: '{{name}} 在 Dogear 开始保存原始记录之前就删除了此会话，因此这里只有对话内容。',
  },
  'sources.notFromItsFolder': {
    en: 'This session was not imported from a folder of {{name}}’s, so there is no place to put it back. You can still export the original.',
    zh: '此会话不是从 {{name}} 的文件夹导入的，因此没有可放回的位置。你仍可以导出原始记录。',
  },
  'sources.geminiDeletesAgain': {
    en: 'Gemini CLI deletes a session this old again when it starts. First raise general.sessionRetention in its settings.',
    zh: 'Gemini CLI 启动时会再次删除这么旧的会话。请先在其设置中调高 general.sessionRetention。',
  },
  'sources.stillThere': {
    en: 'The session’s file is still there, so nothing was written: {{path}}',
    zh: '会话的文件仍然存在，因此未写入任何内容：{{path}}',
  },
  'sources.agentsOwnFile': {
    en: '{{path}} is {{name}}’s own file, and is not replaced. Choose another folder.',
    zh: '{{path}} 是 {{name}} 自己的文件，不会被替换。请选择其他文件夹。',
  },
  'sources.onlyTheirsErased': {
    en: 'Only a message from another agent’s log can be erased. A note can be removed, and a whole session deleted for good.',
    zh: '只能抹除来自其他智能体日志的消息。笔记可以移除，整个会话可以永久删除。',
  },
  'sources.followFolder': {
    en: '{{path}} is a file. Only a folder can be followed; a file can be imported.',
    zh: '{{path}} 是文件。只能跟随文件夹；文件可以导入。',
  },
  'sources.notListed': {
    en: 'That folder is not among those that were found.',
    zh: '该文件夹不在已找到的文件夹之中。',
  },
} as const;
