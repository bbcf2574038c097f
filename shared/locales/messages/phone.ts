/** The phone channel: what the phone is shown, and what can go wrong on the way. */
export const PHONE = {
  'phone.due': { en: 'Due {{time}}', zh: '{{time}} 到期' },
  'phone.ifNoTest': {
    en: 'If the test did not arrive, check that the phone can open this address, and is subscribed to the topic. An iPhone hears a server of your own only if that has upstream-base-url: "https://ntfy.sh" in its server.yml, and a base-url that is the address you subscribed to.',
    zh: '如果没有收到测试消息，请确认手机能打开这个地址，并已订阅该主题。iPhone 要收到自建服务器的消息，服务器的 server.yml 中必须设置 upstream-base-url: "https://ntfy.sh"，且 base-url 与订阅的地址一致。',
  },
  'phone.stillDue': { en: 'Still due, since {{time}}', zh: '仍未完成，{{time}} 到期' },
  'phone.coming': { en: 'Coming up: {{time}}', zh: '即将到来：{{time}}' },
  'phone.result': {
    en: 'The run of {{time}} has a result in Dogear.',
    zh: '{{time}} 的运行已有结果，请在 Dogear 中查看。',
  },
  'phone.failure': {
    en: 'The run of {{time}} failed. Dogear has the reason.',
    zh: '{{time}} 的运行失败了，请在 Dogear 中查看原因。',
  },
  'phone.snoozed': { en: 'Snoozed for ten minutes', zh: '已推迟十分钟' },
  'phone.approval': {
    en: 'A call is waiting for your approval on your computer.',
    zh: '电脑上有一个调用在等待你的批准。',
  },
  'phone.test': {
    en: 'This is a test. Your reminders will ring here.',
    zh: '这是一条测试消息。你的提醒会在这里响起。',
  },
  'phone.done': { en: 'Done', zh: '完成' },
  'phone.snooze': { en: 'Snooze 10 min', zh: '推迟 10 分钟' },
  'phone.isOff': { en: 'No phone is connected.', zh: '尚未连接手机。' },
  'phone.badAddress': {
    en: 'Give a server’s address, such as https://ntfy.sh, or a topic’s. A topic has up to 64 letters, digits, “-” and “_”.',
    zh: '请填写服务器地址（例如 https://ntfy.sh）或主题地址。主题最多包含 64 个字母、数字、“-”和“_”。',
  },
  'phone.badToken': {
    en: 'A token has no spaces or accents. It looks like “tk_…”.',
    zh: '令牌不含空格或重音字符，形如“tk_…”。',
  },
  'phone.damagedFile': {
    en: '{{path}} cannot be read, so nothing is sent to your phone. Connect it again.',
    zh: '无法读取 {{path}}，因此不会向手机发送任何内容。请重新连接。',
  },
  'phone.noToken': {
    en: 'This Dogear does not have the token for your phone’s server. Enter it again in Settings, or set DOGEAR_PHONE_TOKEN.',
    zh: '此 Dogear 没有手机服务器的令牌。请在设置中重新输入，或设置 DOGEAR_PHONE_TOKEN。',
  },
  'phone.needsToken': { en: '{{host}} wants an access token.', zh: '{{host}} 需要访问令牌。' },
  'phone.tokenRefused': {
    en: '{{host}} did not accept the token for this topic.',
    zh: '{{host}} 不接受用于此主题的令牌。',
  },
  'phone.limited': { en: '{{host}} is refusing more messages for now.', zh: '{{host}} 暂时拒绝接收更多消息。' },
  'phone.noAnswer': { en: '{{host}} did not answer in time.', zh: '{{host}} 没有及时响应。' },
  'phone.unreachable': {
    en: '{{host}} could not be reached. Check the address and the connection.',
    zh: '无法连接到 {{host}}。请检查地址和网络。',
  },
  'phone.notNtfy': { en: '{{host}} did not answer as an ntfy server does.', zh: '{{host}} 的响应不像 ntfy 服务器。' },
  'phone.oldServer': {
    en: '{{host}} cannot take a message back. Dogear needs ntfy 2.16 or later.',
    zh: '{{host}} 无法撤回消息。Dogear 需要 ntfy 2.16 或更高版本。',
  },
  'phone.refused': { en: '{{host}} answered: {{said}}', zh: '{{host}} 的回复：{{said}}' },
  'phone.answerTooLarge': {
    en: 'The server’s answer was larger than 8 MiB. Connect again with a new topic.',
    zh: '服务器的响应超过了 8 MiB。请用新主题重新连接。',
  },
  'phone.rangThere': { en: 'Rang on your phone', zh: '已在手机上响起' },
} as const;
