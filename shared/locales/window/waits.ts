/** Reminders that wait for something. */
export const WAITS = {
  'waits.heading': { en: 'Waiting for something', zh: '等待某件事' },
  'waits.doubt': {
    en: 'Dogear cannot tell “{{words}}”. It can wait for an agent, a usage limit or a command. Give a time, or keep the words in the title.',
    zh: 'Dogear 无法判断“{{words}}”。它可以等待智能体、用量重置或命令。请给出时间，或把这些字保留在标题中。',
  },
  'waits.unlessResumed': { en: 'Unless you come back to it', zh: '除非你回到该会话' },
  'waits.givesUp': { en: 'Gives up: {{time}}', zh: '放弃时间：{{time}}' },
  'waits.givesUpAfter': {
    en: 'It says so if that has not happened in {{duration}}.',
    zh: '若 {{duration}} 内未发生，它会告诉你。',
  },
  'waits.lastRan': { en: 'Last ran: {{time}}', zh: '上次运行：{{time}}' },
  'waits.status': { en: 'status {{status}}', zh: '状态 {{status}}' },
  'waits.timedOut': { en: 'it did not finish', zh: '未运行完' },
  'waits.notAllowed': { en: 'Not allowed to run yet', zh: '尚未允许运行' },
  'waits.proposal': { en: 'A command waits for your word', zh: '一条命令等待你的允许' },
  'waits.proposalTitle': { en: 'An agent asks to run a command', zh: '智能体请求运行一条命令' },
  'waits.allowAndWake': { en: 'Let it run, and approve the wake…', zh: '允许运行并批准唤醒…' },
  'waits.allow': { en: 'Let it run…', zh: '允许运行…' },
  'waits.decline': { en: 'Keep as a to-do', zh: '保留为待办' },
  'waits.runWarning': {
    en: 'It runs as you, in {{folder}}, again and again until it passes.',
    zh: '它将以你的身份在 {{folder}} 中反复运行，直到通过。',
  },
  'waits.tellMe': { en: 'Tell me when it stops', zh: '停下时告诉我' },
  'waits.continueThen': { en: 'Continue then', zh: '届时继续' },
  'waits.continueAt': { en: 'Continue at', zh: '继续的时间' },
  'waits.continues': { en: 'Continues: {{time}}', zh: '将继续：{{time}}' },
  'waits.whyATime': { en: 'The agent has not said when its limit resets.', zh: '智能体没有说明用量何时重置。' },
  'waits.continuePrompt': { en: 'Continue where you left off', zh: '从中断的地方继续' },
  'waits.held': {
    en: 'A terminal has this session open. Close it by then, or the reminder will ring for you instead.',
    zh: '该会话正在某个终端中打开。请在此之前关闭它，否则提醒将改为发给你。',
  },
  'waits.mayBeHeld': {
    en: 'If a terminal still has this session open then, the reminder will ring for you instead.',
    zh: '如果届时该会话仍在某个终端中打开，提醒将改为发给你。',
  },
} as const;
