/** Waking the agent that a session came from. */
export const AGENTS = {
  'agents.held': {
    en: 'This session is open in {{name}}, and only one program may write to it. Paste the prompt there, or close it first.',
    zh: '此会话正在 {{name}} 中打开，同一时间只能有一个程序写入。请把提示词粘贴到那里，或先关闭它。',
  },
  'agents.commandCharacter': {
    en: 'The command has a line break or an invisible character in it.',
    zh: '命令中含有换行或不可见字符。',
  },
  'agents.giveCommand': {
    en: '{{name}} has no preset. Give the command that starts it with the Agent Client Protocol.',
    zh: '{{name}} 没有预设。请填写以 Agent Client Protocol 方式启动它的命令。',
  },
  'agents.wholePath': {
    en: 'Give the program’s name alone, or its whole path, in place of “{{program}}”.',
    zh: '请只填写程序名，或它的完整路径，而不是“{{program}}”。',
  },
  'agents.notSetUp': {
    en: '{{name}} is not set up. Set it up in Settings, or with “dogear agent set”.',
    zh: '尚未设置 {{name}}。请在设置中设置，或使用“dogear agent set”。',
  },
  'agents.unconfirmed': {
    en: 'The command for {{name}} came with a restored backup, so it was not started. Confirm it in Settings, or set it again with “dogear agent set”.',
    zh: '{{name}} 的命令来自恢复的备份，因此没有启动。请在设置中确认，或用“dogear agent set”重新设置。',
  },
  'agents.serverUnconfirmed': {
    en: 'The command for {{name}} came with a restored backup, so it was not started. Confirm it in Settings, or with “dogear tools confirm”.',
    zh: '{{name}} 的命令来自恢复的备份，因此没有启动。请在设置中确认，或使用“dogear tools confirm”。',
  },
  'agents.heldBack': {
    en: 'Commands for agents and MCP servers that came with this backup: {{n}}. None is started until you have confirmed it.',
    zh: '此备份带有 {{n}} 条智能体或 MCP 服务器的命令。在你确认之前，它们都不会启动。',
  },
  'agents.noneHere': {
    en: 'No agent is set up for that session, or a model has been picked for it.',
    zh: '该会话没有已设置的智能体，或已为它选定了模型。',
  },
  'agents.onlyOnce': { en: 'An agent’s calls can be allowed only one at a time.', zh: '智能体的调用只能逐次允许。' },
  'agents.cannotStart': { en: '{{name}} could not be started: {{said}}', zh: '无法启动 {{name}}：{{said}}' },
  'agents.notInstalled': {
    en: 'No program named “{{program}}” was found. Install it with “npm install -g {{package}}”.',
    zh: '找不到名为“{{program}}”的程序。请用“npm install -g {{package}}”安装。',
  },
  'agents.noProgram': {
    en: '{{name}} could not be started: no program named “{{program}}” was found.',
    zh: '无法启动 {{name}}：找不到名为“{{program}}”的程序。',
  },
  'agents.hung': {
    en: '{{name}} did not answer for {{n}} min, so it was stopped.',
    zh: '{{name}} 已 {{n}} 分钟没有响应，因此被停止。',
  },
  'agents.signedOut': {
    en: '{{name}} is signed out. Sign in with its own command, in a terminal. It said: {{said}}',
    zh: '{{name}} 未登录。请在终端中用它自己的命令登录。它的回复：{{said}}',
  },
  'agents.failed': { en: '{{name}} could not go on: {{said}}', zh: '{{name}} 无法继续：{{said}}' },
  'agents.otherVersion': {
    en: '{{name}} speaks a version of the Agent Client Protocol that Dogear does not.',
    zh: '{{name}} 使用的 Agent Client Protocol 版本不受 Dogear 支持。',
  },
  'agents.rubbish': {
    en: '{{name}} printed something that is not the Agent Client Protocol, so it was stopped. Check its command. It began: {{said}}',
    zh: '{{name}} 输出的内容不属于 Agent Client Protocol，因此被停止。请检查它的命令。输出开头是：{{said}}',
  },
  'agents.died': {
    en: '{{name}} ended before it had finished (exit status {{status}}).',
    zh: '{{name}} 在完成之前就退出了（退出状态 {{status}}）。',
  },
  'agents.diedSaying': {
    en: '{{name}} ended before it had finished (exit status {{status}}). It printed: {{said}}',
    zh: '{{name}} 在完成之前就退出了（退出状态 {{status}}）。它输出了：{{said}}',
  },
  'agents.busy': {
    en: 'This session is open in another {{name}}, which is still using it. Close it there, or wait.',
    zh: '此会话已在另一个 {{name}} 中打开，并且仍在使用。请在那边关闭它，或稍后再试。',
  },
  'agents.atWork': {
    en: '{{name}} is at work in this session just now. Send this when it has finished.',
    zh: '{{name}} 正在此会话中工作。请等它完成后再发送。',
  },
  'agents.gone': {
    en: '{{name}} no longer has this session. Pick a model for it to go on from Dogear’s copy.',
    zh: '{{name}} 已没有此会话。为它选一个模型，即可从 Dogear 的副本继续。',
  },
  'agents.archivedThere': {
    en: '{{name}} has archived this session. Its resume command brings it back.',
    zh: '{{name}} 已将此会话归档。运行它的恢复命令即可取回。',
  },
  'agents.wouldNotAsk': {
    en: '{{name}} could not be made to ask before it acts, so it was not woken. You can send it the prompt yourself.',
    zh: '无法让 {{name}} 在操作前先询问，因此没有唤醒它。你可以自己把提示词发给它。',
  },
  'agents.cannotResume': {
    en: '{{name}} cannot resume a session. A later version of it may.',
    zh: '{{name}} 无法恢复会话。更新的版本也许可以。',
  },
  'agents.stoppedEarly': {
    en: '{{name}} stopped before it had finished ({{said}}).',
    zh: '{{name}} 在完成之前就停止了（{{said}}）。',
  },
  'agents.tooLong': {
    en: 'The reply of {{name}} passed 4 million characters, so it was stopped.',
    zh: '{{name}} 的回复超过了 400 万个字符，因此被停止。',
  },
  'agents.cutOff': {
    en: 'Dogear stopped while {{name}} was at work on this. It was not sent again, since {{name}} may already have acted.',
    zh: '{{name}} 处理期间 Dogear 停止了运行。由于 {{name}} 可能已经执行了操作，因此没有重新发送。',
  },
  'agents.noPictures': {
    en: '{{name}} cannot take pictures, so the message was not sent.',
    zh: '{{name}} 无法读取图片，因此消息没有发送。',
  },
  'agents.folderUnknown': {
    en: 'This session’s log does not say which folder it ran in, so its agent cannot go on with it.',
    zh: '此会话的日志没有记录它在哪个文件夹中运行，因此其智能体无法继续。',
  },
  'agents.folderGone': {
    en: 'The session’s folder, {{path}}, is no longer there. Put it back, or pick a model for this session.',
    zh: '会话所在的文件夹 {{path}} 已不存在。请将它放回原处，或为此会话选一个模型。',
  },
  'agents.noRewind': {
    en: '{{name}} cannot go back to an earlier prompt from here. Send a new message, or pick a model for this session.',
    zh: '{{name}} 无法从这里回到先前的提问。请发送新消息，或为此会话选一个模型。',
  },
} as const;
