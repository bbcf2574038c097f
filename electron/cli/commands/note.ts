import type { Command } from 'commander';
import type { Invocation } from '../invocation.ts';

const KEPT = 'stays in the session’s log until the session is deleted.';

export function addNoteCommands(program: Command, run: Invocation): void {
  const note = program.command('note').description('change a note; "session show" gives its id');
  const onOne = (name: string, description: string): Command =>
    note.command(name).description(description).argument('<session>').argument('<message>');
  onOne('edit', 'give a note another text')
    .argument('<text>')
    .action(async (name: string, messageId: string, text: string) => {
      const edited = await run.call('note.edit', { sessionId: await run.session(name), messageId, text });
      run.print(edited, () => `Changed. The earlier text ${KEPT}`);
    });
  onOne('delete', 'take a note out of its session').action(async (name: string, messageId: string) => {
    const sessionId = await run.session(name);
    const removed = await run.call('note.delete', { sessionId, messageId });
    run.print(removed, () => `Removed. Its text ${KEPT}\nUndo with: dogear note undelete ${sessionId} ${messageId}`);
  });
  onOne('undelete', 'bring back a note that was removed').action(async (name: string, messageId: string) => {
    run.print(await run.call('note.undelete', { sessionId: await run.session(name), messageId }), ({ text }) => text);
  });
}
