import type { Messages } from './template.ts';

/** Importing logs. Causes that only a log's author could act on are left in English. */
export const LOGS: Messages = {
  '{path} is a folder with no session log in it. Dogear looked for *.jsonl and *.jsonl.zstd files, |and dsh’s *.db or *.sqlite, up to {n} folders down.':
    '文件夹 {path} 中没有会话日志。Dogear 已在 {n} 层以内查找 *.jsonl、*.jsonl.zstd 以及 dsh 的 *.db 和 *.sqlite 文件。',
  '{path} is |a folder|, not a log file.': '{path} 是文件夹，不是日志文件。',
  '{path} is |a device or a pipe|, not a log file.': '{path} 是设备或管道，不是日志文件。',
  '{path} is dsh’s, and holds no session.': '{path} 是 dsh 的文件，但其中没有会话。',
  '{path} |and its copy in Dogear have both gone on, so they have diverged|. Neither was changed. It can be kept as a second session.':
    '{path} 和它在 Dogear 中的副本各自有了新内容，已经不一致。两者都未更改。可以将它保留为另一个会话。',
  '{path} |is sound, but its copy in Dogear is damaged|. Neither was changed. It can be kept as a second session.':
    '{path} 完好，但它在 Dogear 中的副本已损坏。两者都未更改。可以将它保留为另一个会话。',
  '{path} |differs from the session in Dogear that has its id|. Neither was changed. It can be kept as a second session.':
    '{path} 与 Dogear 中 ID 相同的会话不一致。两者都未更改。可以将它保留为另一个会话。',
  'The session kept changing while its log was being read. Nothing was added; import it again.':
    '读取日志期间会话一直在变化。未添加任何内容，请重新导入。',
  'Import that log again first.': '请先重新导入该日志。',
  'The end of the log was left out as unfinished: {cause}.': '日志末尾不完整，已略去：{cause}。',
  'Messages of the unknown type {type} are kept, but not shown.': '未知类型 {type} 的消息已保留，但不会显示。',
  'Its record of reminders does not add up, so none was taken from it.':
    '其中的提醒记录前后不一致，因此没有导入任何提醒。',
  'The reminder "{title}" in {path} was not imported: {cause}': '{path} 中的提醒“{title}”未导入：{cause}',
  'its "{field}" is not valid': '它的“{field}”无效',
  'it is not JSON ({said})': '它不是 JSON（{said}）',
  'it is not dsh’s {unit} file': '它不是 dsh 的 {unit} 文件',
  'it is a SQLite file, but not one of dsh’s. A backup of Dogear is restored, not imported':
    '它是 SQLite 文件，但不是 dsh 的。Dogear 的备份应当恢复，而不是导入',
  'it has dsh’s schema {schema}, and Dogear reads {n} to {n2}':
    '它的 dsh 结构版本是 {schema}，而 Dogear 支持 {n} 至 {n2}',
  'it is in format version {version}, and Dogear reads 0 to {n}': '它的格式版本是 {version}，而 Dogear 支持 0 至 {n}',
  'it says version 1 but is older than format 0, which is the oldest that Dogear reads':
    '它标为版本 1，但实际早于 Dogear 支持的最旧格式 0',
  'its name says version {n}, and its header says {n2}': '文件名标为版本 {n}，而文件头标为 {n2}',
  'it was saved as UTF-16; save it as UTF-8': '它以 UTF-16 保存，请另存为 UTF-8',
  'its lines end in CR alone; save it with LF or CRLF': '它只用 CR 换行，请改用 LF 或 CRLF 保存',
  'line {n} {known}': '第 {n} 行{known}',
  'is blank': '是空行',
  'is not JSON': '不是 JSON',
  'is not UTF-8 text': '不是 UTF-8 文本',
  'is not an event': '不是事件',
  'is not a session header': '不是会话头',
  'has no event number': '没有事件编号',
  'holds event {seq} where event {n} belongs': '应为事件 {n}，实际却是事件 {seq}',
  'does not end with a line break': '没有以换行符结尾',
  'line 1 is blank, where the session header should be': '第 1 行应为会话头，却是空行',
  'line 1 is not JSON (a log has one whole JSON value on each line)':
    '第 1 行不是 JSON（日志的每一行都应是一个完整的 JSON 值）',
  'line 1, which should be the session header, does not end with a line break': '第 1 行应为会话头，但没有以换行符结尾',
  'line {n} is longer than the limit of {size}': '第 {n} 行超过了 {size} 的长度上限',
  'line {n} is nested deeper than the limit of {n2} levels': '第 {n} 行的嵌套超过了 {n2} 层的上限',
  'the header on line 1 has no valid "{field}"': '第 1 行的会话头缺少有效的“{field}”',
  'event {n} ({type}) |is of a type that Dogear does not know, and is not marked ignorable':
    '事件 {n}（{type}）的类型 Dogear 无法识别，且未标为可忽略',
  'event {n} is missing': '缺少事件 {n}',
  'event {n} is missing from the store': '数据库中缺少事件 {n}',
  'its stored header fails its checksum': '已存储的会话头校验失败',
  'the stored copy of events {n} to {n2} fails its checksum': '已存储的事件 {n} 至 {n2} 校验失败',
  'its first zstd frame is cut off': '第一个 zstd 帧不完整',
  'the last zstd frame is cut off': '最后一个 zstd 帧不完整',
  'the zstd frame at byte {n} fails its checksum or cannot be decompressed':
    '第 {n} 字节处的 zstd 帧校验失败或无法解压',
};
