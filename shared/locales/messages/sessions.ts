import type { Messages } from './template.ts';

/** Sessions, the archive, what is typed into them, and the app itself. */
export const SESSIONS: Messages = {
  'There is no session with the id "{id}".': '没有 ID 为“{id}”的会话。',
  '"{title}" is archived. Restore it first.': '“{title}”已归档。请先恢复它。',
  'Archive "{title}" before deleting it. Nothing was deleted.': '请先归档“{title}”再删除。未删除任何内容。',
  '"{title}" was not archived: {cause}': '“{title}”未能归档：{cause}',
  'Archiving |"{title}"| would stop work. Nothing was archived.': '归档“{title}”会停止其中的工作。未归档任何内容。',
  'Archiving {n} sessions| would stop work. Nothing was archived.':
    '归档这 {n} 个会话会停止其中的工作。未归档任何内容。',
  '"{title}": {known}': '“{title}”：{known}',
  'Session {id} already exists.': '会话 {id} 已存在。',
  'Session {id} is running.': '会话 {id} 正在运行。',
  'Session {id} is no longer attached.': '会话 {id} 已断开。',
  'Session {id} was not found.': '找不到会话 {id}。',
  'Nothing was added to session {id}: {cause}.': '未向会话 {id} 添加任何内容：{cause}。',
  'A retry that is waiting': '等待中的重试',
  'A reply in progress': '正在生成的回复',
  'The title is blank. Give it a few words.': '标题是空的。请写几个字。',
  'The title is too long. It can have at most {n} characters.': '标题太长，最多 {n} 个字符。',
  'The |text| is too long. It can have at most {n} characters.': '内容太长，最多 {n} 个字符。',
  'The |note| is too long. It can have at most {n} characters.': '笔记太长，最多 {n} 个字符。',
  'The |message| is too long. It can have at most {n} characters.': '消息太长，最多 {n} 个字符。',
  'The note is blank.': '笔记是空的。',
  'The message is blank.': '消息是空的。',
  'An id cannot be empty.': 'ID 不能为空。',
  'That is not a locale.': '这不是有效的区域设置。',
  '{call}: "{field}" is not valid ({code}).': '{call}：“{field}”无效（{code}）。',
  'There is no call named "{name}".': '没有名为“{name}”的调用。',
  'This page may not make that call.': '此页面无权进行该调用。',
  'Dogear is closing.': 'Dogear 正在关闭。',
  'Dogear stopped before it answered. Check whether the change was made before trying again.':
    'Dogear 在响应前停止了。重试前请先确认更改是否已生效。',
  'Dogear restarted before it answered. Check whether the change was made.':
    'Dogear 在响应前重启了。请确认更改是否已生效。',
  'Dogear ran into a fault and restarted itself ({cause}). Everything saved is safe.':
    'Dogear 遇到故障并已自动重启（{cause}）。已保存的内容都完好。',
  '{cause}\n|Everything saved is safe. Start Dogear again.': '{cause}\n已保存的内容都完好。请重新启动 Dogear。',
  'it ended by itself': '意外退出',
  'No notification service answered ({cause}).': '通知服务没有响应（{cause}）。',
  'the bus closed': '总线已关闭',
  'This system has no notifications.': '此系统不支持通知。',
};
