import type { Command } from 'commander';
import type { Approval, TurnResult } from '../../../shared/agent/work.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { count, lines, localTime, oneLine, warn } from '../output.ts';

/** The call as a person reads it: a command on the first line, and a change or the other arguments below. */
export async function warnOfApproval({ sessionId, server, tool, arguments: args, folder }: Approval): Promise<void> {
  const { kind, line, sections } = (await import('../../../shared/session/tool-call.ts')).describeCall(tool, args);
  const isOneLine = kind === 'command' && !line.includes('\n');
  const asker = folder ? `${server}, in ${folder}, asks to` : 'The model asks to';
  const wish = isOneLine && folder ? `run: ${line}` : folder ? `use ${tool}` : `use ${tool} from ${server}`;
  const below = sections
    .slice(isOneLine && folder ? 1 : 0)
    .map((part) => (part.type === 'field' ? `${part.name}: ${part.text}` : part.text));
  warn(
    lines([
      oneLine(`${asker} ${wish}`),
      ...below.map((text) => text.replace(/^/gm, '  ')),
      `Answer within 30 minutes: dogear session approve ${sessionId} [${folder ? '' : '--always | '}--deny]`,
    ]),
  );
}

/** Waits for work in a session. Meanwhile it says what needs approval, and Ctrl+C stops the turn and keeps its reply. */
export function attend<Result>(
  run: Invocation,
  sessionId: string,
  work: Promise<Result>,
  messageId?: string,
): Promise<Result> {
  return run.attend(
    work,
    (call) => call('session.stop', { sessionId, messageId }),
    (notice) => {
      if (notice.type === 'approval.asked' && notice.approval.sessionId === sessionId)
        void warnOfApproval(notice.approval);
      if (notice.type === 'problem' && notice.failure.code === 'tools/failed') warn(notice.failure.message);
    },
  );
}

function whyUnanswered(result: TurnResult | undefined): string | undefined {
  if (!result) return 'The message was not sent: it was withdrawn, the server asked for a long wait, or Dogear closed.';
  const { reasonKind, failure, retryAt } = result;
  if (reasonKind === 'completed' || reasonKind === 'max-tokens') return undefined;
  if (reasonKind === 'blocked') return 'The session that delegated this one is archived, so the model was not asked.';
  if (!failure) return 'The turn was stopped. What had come of the reply is kept.';
  const later = retryAt && ` It is tried again at ${localTime(retryAt)}, if the app or "dogear serve" is running.`;
  return failure.message + (later ?? '');
}

async function printLatestReply(run: Invocation, sessionId: string): Promise<void> {
  const turn = await run.call('session.lastTurn', { sessionId });
  if (turn?.reasonKind !== 'completed') throw new CommandError('model/failed', 'The turn did not finish.');
  run.print({ sessionId, reply: turn.reply }, ({ reply }) => reply);
}

export function addTurnCommands(session: Command, run: Invocation): void {
  session
    .command('send')
    .description('ask the session’s agent or the model, and wait for the reply; with neither, add a note')
    .argument('<session>')
    .argument('<text>')
    .option('--note', 'store it as a note, even with a model')
    .option('--steer', 'if a turn is running, add it to that turn instead of queueing it')
    .action(async (name: string, text: string, { note, steer }: { note?: true; steer?: true }) => {
      const sessionId = await run.session(name);
      if (note) return run.print(await run.call('session.addNote', { sessionId, text }), () => 'Note added.');
      const messageId = crypto.randomUUID();
      const sent = await attend(
        run,
        sessionId,
        run.call('session.send', { sessionId, messageId, text, steer, wait: true }),
        messageId,
      );
      const fault = sent.asked && whyUnanswered(sent.result);
      if (fault) throw new CommandError('model/failed', fault, { details: sent });
      if (sent.result?.reasonKind === 'max-tokens') warn('The reply stopped at the model’s length limit.');
      run.print(sent, ({ result }) => result?.reply ?? 'No model is connected, so it was added as a note.');
    });
  session
    .command('stop')
    .description('stop the reply, keeping what has come, and empty the queue')
    .argument('<session>')
    .action(async (name: string) => {
      const sessionId = await run.session(name);
      const stopped = { withdrawn: (await run.call('session.stop', { sessionId })).withdrawn.map(({ text }) => text) };
      run.print(stopped, ({ withdrawn }) => `Stopped; ${count(withdrawn.length, 'queued prompt')} withdrawn.`);
    });
  session
    .command('retry')
    .description('take up the latest turn again, and wait for it')
    .argument('<session>')
    .action(async (name: string) => {
      const sessionId = await run.session(name);
      await attend(run, sessionId, run.call('session.retry', { sessionId, wait: true }));
      await printLatestReply(run, sessionId);
    });
  session
    .command('withdraw')
    .description('take back a message that is waiting; "session show" gives its id')
    .argument('<session>')
    .argument('<message>')
    .action(async (name: string, messageId: string) => {
      const { text } = await run.call('session.withdraw', { sessionId: await run.session(name), messageId });
      run.print({ text }, () => text);
    });
  session
    .command('release')
    .description('send a prompt that an imported log left pending, and wait for its turn')
    .argument('<session>')
    .argument('<message>')
    .action(async (name: string, messageId: string) => {
      const sessionId = await run.session(name);
      await attend(run, sessionId, run.call('session.release', { sessionId, messageId, wait: true }));
      await printLatestReply(run, sessionId);
    });
  session
    .command('approve')
    .description('allow the tool call that a session is waiting on')
    .argument('<session>')
    .option('--always', 'and every later call of that tool')
    .option('--deny', 'refuse it instead')
    .action(async (name: string, { always, deny }: { always?: true; deny?: true }) => {
      const sessionId = await run.session(name);
      const approval = (await run.call('work.list', {})).find((work) => work.sessionId === sessionId)?.approval;
      if (!approval) throw new CommandError('session/not-pending', 'That session is not waiting for an approval.');
      await run.call('approval.answer', { id: approval.id, answer: deny ? 'deny' : always ? 'always' : 'once' });
      run.print(approval, ({ tool }) => `${deny ? 'Refused' : 'Allowed'} ${tool}.`);
    });
}
