/** Importing logs. Details that only a log’s author could act on are given verbatim. */
export const LOGS = {
  'logs.folderNoSession': {
    en: '{{path}} is a folder with no session log in it. Dogear looked for agents’ folders, exports and *.jsonl files, up to {{n}} folders down.',
    zh: '文件夹 {{path}} 中没有会话日志。Dogear 已在 {{n}} 层以内查找智能体的文件夹、导出文件和 *.jsonl 文件。',
  },
  'logs.folderNotLog': { en: '{{path}} is a folder, not a log file.', zh: '{{path}} 是文件夹，不是日志文件。' },
  'logs.devicePipeNot': {
    en: '{{path}} is a device or a pipe, not a log file.',
    zh: '{{path}} 是设备或管道，不是日志文件。',
  },
  'logs.dshsHoldsNo': {
    en: '{{path}} is dsh’s, and holds no session.',
    zh: '{{path}} 是 dsh 的文件，但其中没有会话。',
  },
  'logs.diverged': {
    en: '{{path}} and its copy in Dogear have both gone on, so they have diverged. Neither was changed. It can be kept as a second session.',
    zh: '{{path}} 和它在 Dogear 中的副本各自有了新内容，已经不一致。两者都未更改。可以将它保留为另一个会话。',
  },
  'logs.soundButCopy': {
    en: '{{path}} is sound, but its copy in Dogear is damaged. Neither was changed. It can be kept as a second session.',
    zh: '{{path}} 完好，但它在 Dogear 中的副本已损坏。两者都未更改。可以将它保留为另一个会话。',
  },
  'logs.differsFromSession': {
    en: '{{path}} differs from the session in Dogear that has its id. Neither was changed. It can be kept as a second session.',
    zh: '{{path}} 与 Dogear 中 ID 相同的会话不一致。两者都未更改。可以将它保留为另一个会话。',
  },
  'logs.importLogAgain': { en: 'Import that log again first.', zh: '请先重新导入该日志。' },
  'logs.endLogLeft': {
    en: 'The end of the log was left out as unfinished: {{cause}}.',
    zh: '日志末尾不完整，已略去：{{cause}}。',
  },
  'logs.messagesUnknownType': {
    en: 'Messages of the unknown type {{type}} are kept, but not shown.',
    zh: '未知类型 {{type}} 的消息已保留，但不会显示。',
  },
  'logs.recordRemindersDoes': {
    en: 'Its record of reminders does not add up, so none was taken from it.',
    zh: '其中的提醒记录前后不一致，因此没有导入任何提醒。',
  },
  'logs.reminderNotImported': {
    en: 'The reminder "{{title}}" in {{path}} was not imported: {{cause}}',
    zh: '{{path}} 中的提醒“{{title}}”未导入：{{cause}}',
  },
  'logs.notValid': { en: 'its "{{field}}" is not valid', zh: '它的“{{field}}”无效' },
  'logs.notJson': { en: 'it is not JSON ({{said}})', zh: '它不是 JSON（{{said}}）' },
  'logs.notDshsFile': { en: 'it is not dsh’s {{unit}} file', zh: '它不是 dsh 的 {{unit}} 文件' },
  'logs.sqliteFileBut': {
    en: 'it is a SQLite file, but not one of dsh’s. A backup of Dogear is restored, not imported',
    zh: '它是 SQLite 文件，但不是 dsh 的。Dogear 的备份应当恢复，而不是导入',
  },
  'logs.dshsSchemaDogear': {
    en: 'it has dsh’s schema {{schema}}, and Dogear reads {{n}} to {{n2}}',
    zh: '它的 dsh 结构版本是 {{schema}}，而 Dogear 支持 {{n}} 至 {{n2}}',
  },
  'logs.formatVersionDogear': {
    en: 'it is in format version {{version}}, and Dogear reads 0 to {{n}}',
    zh: '它的格式版本是 {{version}}，而 Dogear 支持 0 至 {{n}}',
  },
  'logs.saysVersion1': {
    en: 'it says version 1 but is older than format 0, which is the oldest that Dogear reads',
    zh: '它标为版本 1，但实际早于 Dogear 支持的最旧格式 0',
  },
  'logs.nameSaysVersion': {
    en: 'its name says version {{n}}, and its header says {{n2}}',
    zh: '文件名标为版本 {{n}}，而文件头标为 {{n2}}',
  },
  'logs.savedUtf16': { en: 'it was saved as UTF-16; save it as UTF-8', zh: '它以 UTF-16 保存，请另存为 UTF-8' },
  'logs.linesEndCr': {
    en: 'its lines end in CR alone; save it with LF or CRLF',
    zh: '它只用 CR 换行，请改用 LF 或 CRLF 保存',
  },
  'logs.line': { en: 'line {{n}} {{cause}}', zh: '第 {{n}} 行{{cause}}' },
  'logs.isBlank': { en: 'is blank', zh: '是空行' },
  'logs.lineNotJson': { en: 'is not JSON', zh: '不是 JSON' },
  'logs.notUtf8': { en: 'is not UTF-8 text', zh: '不是 UTF-8 文本' },
  'logs.notEvent': { en: 'is not an event', zh: '不是事件' },
  'logs.noEventNumber': { en: 'has no event number', zh: '没有事件编号' },
  'logs.holdsEventWhere': {
    en: 'holds event {{seq}} where event {{n}} belongs',
    zh: '应为事件 {{n}}，实际却是事件 {{seq}}',
  },
  'logs.headerBlank': { en: 'line 1 is blank, where the session header should be', zh: '第 1 行应为会话头，却是空行' },
  'logs.headerNotJson': {
    en: 'line 1 is not JSON (a log has one whole JSON value on each line)',
    zh: '第 1 行不是 JSON（日志的每一行都应是一个完整的 JSON 值）',
  },
  'logs.headerUnfinished': {
    en: 'line 1, which should be the session header, does not end with a line break',
    zh: '第 1 行应为会话头，但没有以换行符结尾',
  },
  'logs.lineLongerThan': {
    en: 'line {{n}} is longer than the limit of {{size}}',
    zh: '第 {{n}} 行超过了 {{size}} 的长度上限',
  },
  'logs.lineNestedDeeper': {
    en: 'line {{n}} is nested deeper than the limit of {{n2}} levels',
    zh: '第 {{n}} 行的嵌套超过了 {{n2}} 层的上限',
  },
  'logs.headerField': {
    en: 'the header on line 1 has no valid "{{field}}"',
    zh: '第 1 行的会话头缺少有效的“{{field}}”',
  },
  'logs.eventMissing': { en: 'event {{n}} is missing', zh: '缺少事件 {{n}}' },
  'logs.eventMissingFrom': { en: 'event {{n}} is missing from the store', zh: '数据库中缺少事件 {{n}}' },
  'logs.storedHeaderFails': { en: 'its stored header fails its checksum', zh: '已存储的会话头校验失败' },
  'logs.firstZstdFrame': { en: 'its first zstd frame is cut off', zh: '第一个 zstd 帧不完整' },
  'logs.lastZstdFrame': { en: 'the last zstd frame is cut off', zh: '最后一个 zstd 帧不完整' },
  'logs.zstdFrameByte': {
    en: 'the zstd frame at byte {{n}} fails its checksum or cannot be decompressed',
    zh: '第 {{n}} 字节处的 zstd 帧校验失败或无法解压',
  },
  'logs.inUse': {
    en: 'The session was in use while its log was being read. Nothing was added; import it again.',
    zh: '读取日志期间该会话正在使用。未添加任何内容，请重新导入。',
  },
  'logs.notAHeader': { en: 'line 1 is not a session header', zh: '第 1 行不是会话头' },
  'logs.event': { en: 'event {{n}} ({{type}}) {{fault}}', zh: '事件 {{n}}（{{type}}）{{fault}}' },
  'logs.unknownType': {
    en: 'is of a type that Dogear does not know, and is not marked ignorable',
    zh: '的类型 Dogear 无法识别，且未标为可忽略',
  },
  'logs.blockChecksum': {
    en: 'the stored copy of events {{n}} to {{n2}} fails its checksum',
    zh: '已存储的事件 {{n}} 至 {{n2}} 校验失败',
  },
  'logs.blockRecord': {
    en: 'the stored copy of events {{n}} to {{n2}} has a record that {{cause}}',
    zh: '已存储的事件 {{n}} 至 {{n2}} 中有一条记录{{cause}}',
  },
  'logs.inCompleteFrame': { en: '{{cause}}, inside a complete zstd frame', zh: '{{cause}}，且位于完整的 zstd 帧内' },
  'logs.notArchived': {
    en: 'It is archived where it came from. Here it stays open, since a session that it delegated has reminders or work.',
    zh: '它在来源处已归档。由于它委派的会话仍有提醒或工作，这里不予归档。',
  },
  'logs.standsAlone': {
    en: 'The session that delegated it is archived. It stays open, since a session that it delegated has reminders or work.',
    zh: '委派它的会话已归档。由于它委派的会话仍有提醒或工作，它不予归档。',
  },
  'logs.lineUnfinished': { en: 'line {{n}} does not end with a line break', zh: '第 {{n}} 行没有以换行符结尾' },
} as const;
