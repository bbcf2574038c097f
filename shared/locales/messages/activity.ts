/** What agents are doing, and connecting them. */
export const ACTIVITY = {
  'activity.theModel': { en: 'The model', zh: '模型' },
  'activity.is.working': { en: '{{name}} is working', zh: '{{name}} 正在工作' },
  'activity.is.permission': { en: '{{name}} asks for permission', zh: '{{name}} 请求许可' },
  'activity.is.question': { en: '{{name}} has a question', zh: '{{name}} 有问题要问' },
  'activity.is.plan': { en: '{{name}} has a plan to approve', zh: '{{name}} 有计划待批准' },
  'activity.is.finished': { en: '{{name}} has finished', zh: '{{name}} 已完成' },
  'activity.is.failed': { en: '{{name}} stopped with an error', zh: '{{name}} 因错误而停止' },
  'activity.is.limited': { en: '{{name}} has reached its usage limit', zh: '{{name}} 已达到用量上限' },
  'activity.stopTurn': {
    en: 'To stop it, interrupt it in {{name}}, or quit that.',
    zh: '要停止它，请在 {{name}} 中中断，或退出 {{name}}。',
  },
  'activity.stopInSession': {
    en: 'To stop it, type /tasks in that Claude Code session and press x on it, or quit Claude Code.',
    zh: '要停止它，请在该 Claude Code 会话中输入 /tasks 并在它上面按 x，或退出 Claude Code。',
  },
  'activity.stopInFile': {
    en: 'To stop it, ask Claude Code to delete task {{id}}, or take it out of {{path}}. Quitting does not stop it.',
    zh: '要停止它，请让 Claude Code 删除任务 {{id}}，或把它从 {{path}} 中移除。退出并不会停止它。',
  },
  'activity.stopInApp': {
    en: 'To stop it, pause or delete it in {{name}}.',
    zh: '要停止它，请在 {{name}} 中暂停或删除它。',
  },
  'activity.approvedAlready': {
    en: '"{{title}}" has been approved already. To stop it, pause it, delete it, or make it only remind you.',
    zh: '“{{title}}”已被批准。要停止它，请暂停、删除，或改为只提醒你。',
  },
  'connect.copyFirst': {
    en: 'Keep a copy of {{path}} as {{copy}}, since {{name}}’s own command drops some of its comments',
    zh: '把 {{path}} 的副本保存为 {{copy}}，因为 {{name}} 自己的命令会丢掉其中的部分注释',
  },
  'activity.sessionsHaveWork': {
    en: 'Those sessions have work in other programs, which archiving would not stop. Nothing was archived.',
    zh: '这些会话在其他程序中仍有工作，归档不会停止它们。未归档任何内容。',
  },
  'activity.agentMayNot': {
    en: 'This is for the user to do, and the command was run by an agent. Ask the user to do it in Dogear, or in a terminal of their own.',
    zh: '这应由用户来做，而该命令是由智能体运行的。请让用户在 Dogear 中或自己的终端里操作。',
  },
  'activity.socketBlocked': {
    en: 'Dogear is running, but this command is not allowed to reach it.',
    zh: 'Dogear 正在运行，但此命令无权连接到它。',
  },
  'activity.nothingProposed': {
    en: '“{{title}}” has nothing that waits for approval.',
    zh: '“{{title}}”没有等待批准的内容。',
  },
  'connect.follow': { en: 'Follow the sessions in {{path}}', zh: '跟随 {{path}} 中的会话' },
  'connect.unfollow': {
    en: 'Stop following {{path}}. Its sessions stay in Dogear.',
    zh: '停止跟随 {{path}}。其中的会话仍保留在 Dogear 中。',
  },
  'connect.addServer': {
    en: 'Give {{name}} Dogear’s tools, by running: {{command}}',
    zh: '为 {{name}} 添加 Dogear 的工具，将运行：{{command}}',
  },
  'connect.addServerInFile': {
    en: 'Give {{name}} Dogear’s tools, by adding to {{path}}: {{command}}',
    zh: '为 {{name}} 添加 Dogear 的工具，将在 {{path}} 中添加：{{command}}',
  },
  'connect.removeServer': {
    en: 'Take Dogear’s tools from {{name}}, by running: {{command}}',
    zh: '从 {{name}} 移除 Dogear 的工具，将运行：{{command}}',
  },
  'connect.removeFromFile': { en: 'Take Dogear’s entry out of {{path}}', zh: '从 {{path}} 中移除 Dogear 的条目' },
  'connect.addWaking': {
    en: 'Let reminders that you set or approve wake {{name}}, with the command: {{command}}',
    zh: '允许你设置或批准的提醒唤醒 {{name}}，使用命令：{{command}}',
  },
  'connect.removeWaking': { en: 'Stop waking {{name}}', zh: '不再唤醒 {{name}}' },
  'connect.addHook': {
    en: 'Add a hook to {{path}} that tells Dogear when {{name}} asks for permission',
    zh: '在 {{path}} 中添加一个钩子，在 {{name}} 请求许可时告知 Dogear',
  },
  'connect.installCommand': { en: 'Install the dogear command as {{path}}', zh: '将 dogear 命令安装为 {{path}}' },
  'connect.trustHook': {
    en: 'Codex runs a new hook only once you trust it. It asks at its next start, and /hooks shows it.',
    zh: 'Codex 只有在你信任新钩子后才会运行它。它会在下次启动时询问，也可以用 /hooks 查看。',
  },
  'connect.restart': {
    en: 'A session of {{name}} that is open gets the tools when it is started again.',
    zh: '已打开的 {{name}} 会话在重新启动后才会获得这些工具。',
  },
  'connect.installWaking': {
    en: 'Waking needs {{program}}, which was not found. Install it with: npm install -g {{npmPackage}}',
    zh: '唤醒需要 {{program}}，但没有找到。安装命令：npm install -g {{npmPackage}}',
  },
  'connect.serverKept': {
    en: '{{name}} already has a server named dogear, which is left as it is.',
    zh: '{{name}} 已有名为 dogear 的服务器，将保持不变。',
  },
  'connect.noPermissions': {
    en: '{{name}} leaves no trace of asking for permission, so Dogear shows it as working meanwhile.',
    zh: '{{name}} 请求许可时不会留下记录，因此 Dogear 会把它显示为正在工作。',
  },
  'connect.notInstalled': {
    en: '{{name}} was not found: there is no program named {{program}}. Install it, and connect again. Nothing was changed.',
    zh: '没有找到 {{name}}：不存在名为 {{program}} 的程序。请先安装再连接。没有做任何更改。',
  },
  'connect.badSettings': {
    en: '{{path}} has a mistake in it, so Dogear cannot change it safely. Mend it, and try again. Nothing was changed.',
    zh: '{{path}} 中有错误，Dogear 无法安全地修改它。请修正后重试。没有做任何更改。',
  },
  'connect.commandFailed': {
    en: '“{{command}}” failed: {{said}}\nThe steps before it were done. Connecting again goes on from there.',
    zh: '“{{command}}”失败：{{said}}\n之前的步骤已完成。再次连接会从这里继续。',
  },
} as const;
