import type { Command } from 'commander';
import { CommandError } from '../command-error.ts';
import { describeCopiesLeft } from '../copies-left.ts';
import type { Invocation } from '../invocation.ts';
import { lines, localTime, oneLine, styled } from '../output.ts';

export function addOriginalCommands(session: Command, run: Invocation): void {
  session
    .command('earlier')
    .description('print what another agent’s log said before it was rewritten, keys included')
    .argument('<session>')
    .action(async (name: string) => {
      const texts = await run.call('session.earlierTexts', { sessionId: await run.session(name) });
      const described = texts.map(({ messageId, replacedAt, text }) => [
        styled('cyan', `Until ${localTime(replacedAt)}:`),
        styled('dim', messageId ? ` (${oneLine(messageId)})` : ''),
        `\n${text.replace(/^/gm, '  ')}`,
      ]);
      run.print(texts, () => (texts.length > 0 ? lines(described, '\n\n') : 'Nothing in it has been rewritten.'));
    });
  session
    .command('erase')
    .description('erase one message of another agent’s for good; "session show" gives its id')
    .argument('<session>')
    .argument('<message>')
    .option('--yes', 'do not ask')
    .action(async (name: string, messageId: string, { yes }: { yes?: true }) => {
      const sessionId = await run.session(name);
      if (!yes && !(await run.confirm('Erase that message for good? This cannot be undone.')))
        throw new CommandError('cli/usage', 'Nothing was erased. To erase without being asked, add --yes.');
      const left = await run.call('session.eraseMessage', { sessionId, messageId });
      const copies = describeCopiesLeft(left);
      run.print({ erased: messageId, ...left }, () =>
        lines([
          'Erased. The agent’s own file is not changed, nor is any other message, subagent or fork that repeats it.',
          ...copies,
        ]),
      );
    });
}
