/** Keeping lists in step with a CalDAV server. */
export const SYNC = {
  'sync.changedElsewhere': { en: 'Changed on another device.', zh: '已在另一台设备上更改。' },
  'sync.overruled.title': {
    en: 'Another device changed the title too. The one that gave way: {{value}}',
    zh: '另一台设备也改了标题。被替换的是：{{value}}',
  },
  'sync.overruled.text': {
    en: 'Another device changed the details too. Those that gave way: {{value}}',
    zh: '另一台设备也改了详情。被替换的是：{{value}}',
  },
  'sync.overruled.time': {
    en: 'Another device changed the time too, or ticked it. The time that gave way: {{value}}',
    zh: '另一台设备也改了时间或已完成它。被替换的时间是：{{value}}',
  },
  'sync.overruled.deadline': {
    en: 'Another device changed the deadline too. The one that gave way: {{value}}',
    zh: '另一台设备也改了截止日期。被替换的是：{{value}}',
  },
  'sync.overruled.flagged': { en: 'Another device changed the flag too.', zh: '另一台设备也改了旗标。' },
  'sync.overruled.rule': {
    en: 'Another device changed how it repeats too. The way that gave way: {{value}}',
    zh: '另一台设备也改了重复方式。被替换的是：{{value}}',
  },
  'sync.badAddress': {
    en: 'Give the server’s address, such as https://cloud.example.com, with no name or password in it.',
    zh: '请填写服务器地址，例如 https://cloud.example.com，地址中不要包含用户名或密码。',
  },
  'sync.otherOrigin': {
    en: 'The server sends Dogear on to {{origin}}. Your password has not been sent there.',
    zh: '服务器要求转到 {{origin}}。你的密码没有发送到那里。',
  },
  'sync.plainHttp': {
    en: '{{origin}} is not encrypted, so others on the network could read your password. It has not been sent.',
    zh: '{{origin}} 没有加密，网络上的其他人可能读到你的密码。密码没有发送。',
  },
  'sync.answerTooLarge': {
    en: 'The server sent more than {{n}} MiB, which is too much for a list.',
    zh: '服务器发来的内容超过 {{n}} MiB，对一个清单来说太大了。',
  },
  'sync.wrongPassword': {
    en: 'The server refused the name or the password. Many services want an app password.',
    zh: '服务器拒绝了用户名或密码。很多服务需要应用专用密码。',
  },
  'sync.serverFailed': { en: 'The server answered with error {{status}}.', zh: '服务器返回错误 {{status}}。' },
  'sync.forbidden': {
    en: 'The server does not allow that (error 403). The list may be read-only.',
    zh: '服务器不允许此操作（错误 403）。这个清单可能是只读的。',
  },
  'sync.notCalDav': {
    en: 'What answered is no CalDAV server. Check the address, and whether the network wants you to sign in.',
    zh: '应答的不是 CalDAV 服务器。请检查地址，以及网络是否需要先登录。',
  },
  'sync.noAnswer': { en: '{{server}} did not answer within 30 seconds.', zh: '{{server}} 在 30 秒内没有应答。' },
  'sync.unreachable': { en: '{{server}} cannot be reached ({{cause}}).', zh: '无法连接 {{server}}（{{cause}}）。' },
  'sync.makesNoLists': {
    en: 'The server would not make the list “{{name}}” (error {{status}}). Make it there first.',
    zh: '服务器不肯创建清单“{{name}}”（错误 {{status}}）。请先在服务器上创建。',
  },
  'sync.tooMany': {
    en: 'The server’s list has more than {{n}} to-dos. Clear the completed ones there.',
    zh: '服务器上的清单超过 {{n}} 条。请先在那里清除已完成的。',
  },
  'sync.notStored': { en: 'The server answered, but stored nothing.', zh: '服务器有应答，但没有保存任何内容。' },
  'sync.unreadable': {
    en: 'Dogear cannot read {{n}} of the server’s to-dos, such as “{{name}}”, and has left that as it is. One may have 256 KiB at most.',
    zh: '服务器上有 {{n}} 条待办无法读取，例如“{{name}}”，已保持原样。每条最多 256 KiB。',
  },
  'sync.notSent': { en: '“{{title}}” could not be sent. {{cause}}', zh: '无法发送“{{title}}”。{{cause}}' },
  'sync.waitsForOther': {
    en: 'A reminder that was moved waits for its other list to be in step.',
    zh: '有一条移动过的提醒在等待另一个清单同步。',
  },
  'sync.keepsChanging': {
    en: 'The server keeps refusing a change, or changing it back.',
    zh: '服务器一直拒绝或改回某项更改。',
  },
  'sync.enterPassword': {
    en: 'The server’s password is not stored here. Enter it in Settings.',
    zh: '这里没有保存服务器的密码。请在设置中输入。',
  },
  'sync.noPassword': {
    en: 'There is no password. Set DOGEAR_SYNC_PASSWORD.',
    zh: '没有密码。请设置 DOGEAR_SYNC_PASSWORD。',
  },
  'sync.notConnected': {
    en: 'No server is connected. Connect one in Settings, or with “dogear sync connect”.',
    zh: '尚未连接服务器。请在设置中连接，或运行“dogear sync connect”。',
  },
  'sync.notSynced': { en: '“{{title}}” is not synced.', zh: '“{{title}}”没有同步。' },
  'sync.removedLater': {
    en: 'The list is still on the server, and Dogear will go on trying to remove it. {{cause}}',
    zh: '清单仍在服务器上，Dogear 会继续尝试移除。{{cause}}',
  },
  'sync.services': {
    en: 'Nextcloud, Fastmail, Posteo, mailbox.org and Radicale offer to-dos over CalDAV. Google and ordinary iCloud accounts do not, but an iPhone can add any of the others.',
    zh: 'Nextcloud、Fastmail、Posteo、mailbox.org 和 Radicale 通过 CalDAV 提供待办。Google 和普通 iCloud 账户不提供，但 iPhone 可以添加上述任一服务。',
  },
  'sync.asks.list-gone': {
    en: 'The server no longer has this list. Nothing here has been changed.',
    zh: '服务器上已经没有这个清单。这里的内容没有改动。',
  },
  'sync.asks.items-gone': {
    en: '{{count}} reminders have vanished from the server. Nothing here has been changed.',
    zh: '服务器上少了 {{count}} 条提醒。这里的内容没有改动。',
  },
  'sync.asks.restored': {
    en: 'A backup has been restored, and may hold reminders that the server no longer has.',
    zh: '已恢复备份，其中可能有服务器上已不存在的提醒。',
  },
  'sync.askNtfy': {
    en: 'Should ntfy still ring for synced lists? A phone that has both would ring twice.',
    zh: '同步的清单还要通过 ntfy 响铃吗？两者都用的手机会响两次。',
  },
  'sync.isArchived': {
    en: '“{{title}}” is archived. Restore it with its reminders, and it is synced again.',
    zh: '“{{title}}”已归档。连同提醒一起恢复后会继续同步。',
  },
} as const;
