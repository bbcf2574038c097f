/** Reminders that wait for something. */
export const WAITS = {
  'waits.whichCommand': {
    en: 'Dogear needs the command that tells that. Put it in backticks: when `gh pr checks` passes.',
    zh: 'Dogear 需要一条用来判断的命令。请用反引号写出：`gh pr checks` 通过时。',
  },
  'waits.commandMust': {
    en: 'A command is one line of up to {{n}} characters, with none that cannot be seen.',
    zh: '命令必须是一行，最多 {{n}} 个字符，且不含不可见字符。',
  },
  'waits.onlyForCommand': {
    en: 'A command, and how often it runs, go only with "when it passes".',
    zh: '命令及其运行间隔只能与“通过时”一起使用。',
  },
  'waits.onlyForWait': {
    en: 'Only a reminder that waits for something can give up.',
    zh: '只有等待某件事的提醒才能设置放弃时间。',
  },
  'waits.everyMust': { en: 'A command runs at most once a minute.', zh: '命令最多每分钟运行一次。' },
  'waits.giveUpMust': {
    en: 'It can wait from a minute up to {{n}} days.',
    zh: '等待时长必须在 1 分钟到 {{n}} 天之间。',
  },
  'waits.unlessNeedsTime': {
    en: '"Unless I have come back to it" needs a time, such as "Friday".',
    zh: '“除非我已回到这个会话”需要一个时间，例如“周五”。',
  },
  'waits.somethingElse': {
    en: 'Dogear cannot tell "{{text}}". It can wait for an agent to stop, for its limit to reset, or for a command to pass. Give a time, or put those words in quotes to keep them in the title.',
    zh: 'Dogear 无法判断“{{text}}”。它可以等待智能体停止、用量重置或命令通过。请给出时间，或给这些字加上引号以保留在标题中。',
  },
  'waits.nothingToWatch': {
    en: 'Dogear cannot see an agent at work where this would go. Set it in the session of an agent that it follows, or in a chat with a model.',
    zh: 'Dogear 看不到该会话中有智能体在工作。请在它所跟随的智能体的会话中，或在与模型的对话中设置。',
  },
  'waits.resetUnknown': {
    en: 'The agent has not said when its limit resets. Give a time instead.',
    zh: '智能体没有说明用量何时重置。请改为给出一个时间。',
  },
  'waits.noCommandToAllow': {
    en: '"{{title}}" has no command that waits to be allowed.',
    zh: '“{{title}}”没有等待允许的命令。',
  },
  'waits.skippedIfResumed': {
    en: 'It is skipped if you type in its session before then.',
    zh: '如果你在此之前在其会话中输入过内容，它将被跳过。',
  },
  'waits.exportedAsToDo': {
    en: 'A calendar cannot say what it waits for, so it is a to-do there.',
    zh: '日历无法表示它在等待什么，因此它在日历中是一项待办。',
  },
  'waits.exportedAsCertain': {
    en: 'A calendar cannot tell whether its session has gone on, so it rings there regardless.',
    zh: '日历无法判断其会话是否已继续，因此它在日历中总会提醒。',
  },
  'waits.unlessNeedsSession': {
    en: 'Set this in the session that you may come back to.',
    zh: '请在你可能会回到的那个会话中设置。',
  },
  'waits.noTimeToPutOff': {
    en: '"{{title}}" waits for something, and has no time to put off. Pause it, or edit it to give it a time instead.',
    zh: '“{{title}}”在等待某件事，没有可推迟的时间。请暂停它，或编辑它以改用一个时间。',
  },
  'waits.limitHasReset': { en: 'The usage limit has reset', zh: '用量已重置' },
  'waits.movedOn': { en: 'The session had gone on by then', zh: '届时会话已经继续' },
  'waits.resumed': { en: 'You had come back to the session', zh: '你已回到该会话' },
  'waits.metLimit': { en: 'It met a usage limit, and waits for the reset', zh: '遇到用量上限，等待重置' },
  'waits.passed': { en: 'The command has passed', zh: '命令已通过' },
  'waits.passedSaying': { en: 'The command has passed: {{said}}', zh: '命令已通过：{{said}}' },
  'waits.cannotRun': { en: 'The command cannot run: {{said}}', zh: '命令无法运行：{{said}}' },
  'waits.gaveUp': { en: 'It gave up waiting after {{duration}}', zh: '等待 {{duration}} 后已放弃' },
  'waits.neverAllowed': {
    en: 'It gave up after {{duration}}, since its command was never allowed to run',
    zh: '其命令一直未获允许，{{duration}} 后已放弃',
  },
} as const;
