/** Models, their keys and their tools. */
export const MODELS = {
  'models.noModelConnected': { en: 'No model is connected.', zh: '尚未连接模型。' },
  'models.nothingRan': { en: 'No model is connected, so nothing ran.', zh: '尚未连接模型，因此没有运行。' },
  'models.modelNoLonger': { en: 'That model is no longer connected.', zh: '该模型已断开连接。' },
  'models.chooseModel': { en: 'Choose a model.', zh: '请选择模型。' },
  'models.contextMustTokens': {
    en: 'The context must be {{n}} tokens or more.',
    zh: '上下文不能少于 {{n}} 个 token。',
  },
  'models.addressMustStart': {
    en: 'The address must start with http:// or https://.',
    zh: '地址必须以 http:// 或 https:// 开头。',
  },
  'models.putKeyOwn': {
    en: 'Put the key in its own field, not in the address.',
    zh: '请把密钥填在密钥栏，不要写在地址里。',
  },
  'models.keyCharacterNo': {
    en: 'The key has a character that no key can have. Copy it again.',
    zh: '密钥中含有不应出现的字符。请重新复制。',
  },
  'models.needsKey': { en: '{{name}} needs a key.', zh: '{{name}} 需要密钥。' },
  'models.addressChangedEnter': {
    en: 'The address has changed. Enter the key again, so that it goes only where you mean it to.',
    zh: '地址已更改。请重新输入密钥，以确保它只发往你指定的地址。',
  },
  'models.noReadableKey': {
    en: 'There is no readable key for {{name}}. Enter it again in Settings.',
    zh: '没有可读取的 {{name}} 密钥。请在设置中重新输入。',
  },
  'models.damagedEnterKey': { en: 'it is damaged; enter the key again', zh: '它已损坏，请重新输入密钥' },
  'models.undoExpired': { en: 'That can no longer be brought back. Add it again.', zh: '已无法恢复，请重新添加。' },
  'models.serverKeptConnection': {
    en: 'The server kept the connection open, but sent no reply for {{n}} minutes.',
    zh: '服务器保持着连接，但已有 {{n}} 分钟没有发来回复。',
  },
  'models.cancelledServerNot': { en: 'Cancelled. The server was not added.', zh: '已取消，未添加该服务器。' },
  'models.keysCannotRead': {
    en: 'its keys cannot be read. Remove it, and add it again',
    zh: '无法读取它的密钥。请移除后重新添加',
  },
  'models.signInRefused': {
    en: 'it did not accept the sign-in ({{n}}). Give it an Authorization header; Dogear cannot sign in by OAuth',
    zh: '它未接受登录（{{n}}）。请提供 Authorization 请求头；Dogear 不支持 OAuth 登录',
  },
  'models.nothingAnswersAddress': {
    en: 'nothing answers at that address (404). Such an address usually ends in /mcp',
    zh: '该地址没有响应（404）。这类地址通常以 /mcp 结尾',
  },
  'models.itPrinted': { en: '{{said}}. It printed: {{said2}}', zh: '{{said}}。它输出了：{{said2}}' },
  'models.cameFromOutside': {
    en: '"{{title}}" came from outside and asks the model. Only the user can arm it, in Dogear.',
    zh: '“{{title}}”来自外部且会询问模型，只能由用户在 Dogear 中启用。',
  },
  'models.asksModelOnly': {
    en: '"{{title}}" asks the model, so only the user can change it, in Dogear.',
    zh: '“{{title}}”会询问模型，只能由用户在 Dogear 中更改。',
  },
  'models.keysKeptApp': {
    en: 'Keys are kept by the app. Do this there, or while it is running.',
    zh: '密钥由应用保管。请在应用中操作，或在应用运行时操作。',
  },
  'models.setBothDogear': {
    en: 'Set both DOGEAR_MODEL_URL, starting with http:// or https://, and DOGEAR_MODEL.',
    zh: '请同时设置 DOGEAR_MODEL_URL（以 http:// 或 https:// 开头）和 DOGEAR_MODEL。',
  },
  'models.gaveNoList': {
    en: '{{url}} gave no list of models. Such an address usually ends in /v1.',
    zh: '{{url}} 没有返回模型列表。这类地址通常以 /v1 结尾。',
  },
  'models.statusAndWords': { en: '{{cause}} ({{n}}): {{said}}', zh: '{{cause}}（{{n}}）：{{said}}' },
  'models.status': { en: '{{cause}} ({{n}}).', zh: '{{cause}}（{{n}}）。' },
  'models.keyRefused': { en: 'The server did not accept the key', zh: '服务器未接受该密钥' },
  'models.accountNoCredit': { en: 'The account has no credit left', zh: '账户余额不足' },
  'models.serverAsksFewer': { en: 'The server asks for fewer requests', zh: '服务器要求降低请求频率' },
  'models.serverHadFault': { en: 'The server had a fault', zh: '服务器出现故障' },
  'models.unknownAddress': { en: 'The server does not know this address or model', zh: '服务器上没有这个地址或模型' },
  'models.serverRefusedRequest': { en: 'The server refused the request', zh: '服务器拒绝了请求' },
  'models.tooLong': { en: 'This is more than the model can read at once', zh: '内容超出了模型一次能读取的长度' },
  'models.tooLongWithWords': {
    en: 'This is more than the model can read at once: {{said}}',
    zh: '内容超出了模型一次能读取的长度：{{said}}',
  },
  'models.couldNotReached': { en: '{{host}} could not be reached: {{said}}', zh: '无法连接 {{host}}：{{said}}' },
  'models.replyBrokeOff': { en: 'The reply broke off: {{said}}', zh: '回复中断：{{said}}' },
  'models.replyBrokeOffBefore': { en: 'The reply broke off before its end.', zh: '回复未完成就中断了。' },
  'models.replyBrokeOffBeforeEnd': {
    en: 'The reply broke off before its end ({{said}}).',
    zh: '回复未完成就中断了（{{said}}）。',
  },
  'models.replyPassedCharacters': {
    en: 'The reply passed {{n}} characters, and was cut off.',
    zh: '回复超过 {{n}} 个字符，已被截断。',
  },
  'models.providerWithheldReply': { en: 'The provider withheld the reply.', zh: '服务商拦截了这条回复。' },
  'models.modelSilentMinutes': { en: 'The model was silent for {{n}} minutes.', zh: '模型已有 {{n}} 分钟没有响应。' },
  'models.modelAnsweredNothing': { en: 'The model answered with nothing.', zh: '模型的回复是空的。' },
  'models.noSummary': { en: 'The model gave no summary of the earlier messages.', zh: '模型没有给出先前消息的摘要。' },
  'models.stepLimit': {
    en: 'The model had not finished at its limit of {{n}} steps.',
    zh: '模型达到 {{n}} 步的上限时仍未完成。',
  },
  'models.modelReachedLength': {
    en: 'The model reached its length limit before it had said anything.',
    zh: '模型还没有给出回复就达到了长度上限。',
  },
  'models.turnFailed': { en: 'A turn could not go on: {{cause}}', zh: '本轮对话无法继续：{{cause}}' },
  'models.dogearStoppedBefore': { en: 'Dogear stopped before this had finished.', zh: 'Dogear 在完成之前停止了。' },
  'models.youAskedTry': { en: 'You asked to try again.', zh: '你要求了重试。' },
  'models.noUnfinishedTurn': { en: 'There is no unfinished turn to try again.', zh: '没有可重试的未完成对话。' },
  'models.messageNoLonger': { en: 'That message is no longer waiting.', zh: '该消息已不在等待中。' },
  'models.messageWaitingAlready': { en: 'That message is waiting already.', zh: '该消息已在等待中。' },
  'models.messagesWaitingAlready': { en: '{{n}} messages are waiting already.', zh: '已有 {{n}} 条消息在等待。' },
  'models.notResumable': {
    en: 'This session can be read, but the model cannot go on with it. {{cause}}',
    zh: '此会话可以查看，但模型无法继续。{{cause}}',
  },
  'models.eventMakesImpossible': {
    en: 'Event {{n}} makes an impossible change to the pending prompts.',
    zh: '事件 {{n}} 对待处理消息做了不可能的更改。',
  },
  'models.nobodyApprovedTime': {
    en: 'Nobody approved {{tool}} in time, so it did not run.',
    zh: '{{tool}} 未及时获得批准，因此没有运行。',
  },
  'models.callNoLonger': { en: 'That call is no longer waiting for an answer.', zh: '该调用已不再等待答复。' },
  'models.giveCommandAddress': { en: 'Give a command or an address.', zh: '请填写命令或地址。' },
  'models.serverNamedAlready': {
    en: 'There is a server named "{{name}}" already.',
    zh: '已有名为“{{name}}”的服务器。',
  },
  'models.toolServerRemoved': { en: 'That tool server has been removed.', zh: '该工具服务器已被移除。' },
  'models.toolServerFailed': {
    en: 'The tool server "{{name}}" could not be started: {{cause}}',
    zh: '工具服务器“{{name}}”无法启动：{{cause}}',
  },
  'models.noProgramNamed': { en: 'there is no program named {{command}}', zh: '找不到名为 {{command}} 的程序' },
  'models.keysKeptAppCannot': {
    en: 'its keys are kept by the app, and cannot be read here',
    zh: '它的密钥由应用保管，无法在这里读取',
  },
  'models.lineShouldName': {
    en: 'Line {{n}} should be a name, then = or :, then a value.',
    zh: '第 {{n}} 行应依次为名称、= 或 :、值。',
  },
  'models.takesNoPictures': {
    en: '{{model}} cannot take pictures. Remove them, or pick another model.',
    zh: '{{model}} 无法读取图片。请移除图片，或换一个模型。',
  },
  'models.refusedPictures': {
    en: '{{model}} cannot take pictures. Try again to send the message without them, or pick another model first.',
    zh: '{{model}} 无法读取图片。重试将不带图片发送；也可以先换一个模型。',
  },
} as const;
