import type { Command } from 'commander';
import type { Approval, TurnResult } from '../../../shared/agent/work.ts';
import { type Caller, typed } from '../../../shared/api/rpc.ts';
import { DogearError } from '../../../shared/errors.ts';
import { connectToOwner } from '../../core/owner/api-client.ts';
import type { Invocation } from '../invocation.ts';
import { count, localTime, oneLine, warn } from '../output.ts';

const LOOK_EVERY = 500;

export function describeApproval({ sessionId, server, tool, arguments: args }: Approval): string {
  const answer = `dogear session approve ${sessionId} [--always | --deny]`;
  return `The model wants to use ${tool} from ${server} with ${oneLine(args)}\nAnswer within 30 minutes: ${answer}`;
}

/** Waits for work in a session. Meanwhile it says what needs approval, and Ctrl+C stops the turn and keeps its reply. */
export async function attend<Result>(run: Invocation, sessionId: string, work: Promise<Result>): Promise<Result> {
  const askOwner = async (ask: (call: Caller) => Promise<unknown>): Promise<void> => {
    using owner = await connectToOwner(run.dataDir);
    if (owner) await ask(typed(owner.call)).catch(() => {});
  };
  let told: string | undefined;
  const lookForApproval = async (call: Caller): Promise<void> => {
    const approval = (await call('work.list', {})).find((other) => other.sessionId === sessionId)?.approval;
    if (approval && approval.id !== told) warn(describeApproval(approval));
    told = approval?.id;
  };
  const stop = (): void => void askOwner((call) => call('session.stop', { sessionId }));
  const timer = setInterval(() => askOwner(lookForApproval), LOOK_EVERY);
  process.once('SIGINT', stop);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    process.off('SIGINT', stop);
  }
}

function whyUnanswered(result: TurnResult | undefined): string | undefined {
  if (!result) return 'The message was withdrawn, or Dogear closed, before its turn.';
  const { reasonKind, failure, retryAt } = result;
  if (reasonKind === 'completed' || reasonKind === 'max-tokens') return undefined;
  if (reasonKind === 'blocked') return 'The session that delegated this one is archived, so the model was not asked.';
  if (!failure) return 'The turn was stopped. What had come of the reply is kept.';
  const later = retryAt && ` It is tried again at ${localTime(retryAt)}, if the app or "dogear serve" is running.`;
  return failure.message + (later ?? '');
}

export function addTurnCommands(session: Command, run: Invocation): void {
  session
    .command('send')
    .description('ask the model and wait for its reply; with no model, add a note')
    .argument('<id>')
    .argument('<text>')
    .option('--note', 'store it as a note, even with a model')
    .option('--steer', 'if a turn is running, add it to that turn instead of queueing it')
    .action(async (sessionId: string, text: string, { note, steer }: { note?: true; steer?: true }) => {
      if (note) return run.print(await run.call('session.addNote', { sessionId, text }), () => 'Note added.');
      const sent = await attend(run, sessionId, run.call('session.send', { sessionId, text, steer, wait: true }));
      const fault = sent.asked && whyUnanswered(sent.result);
      if (fault) throw new DogearError('model/failed', fault, { details: sent });
      if (sent.result?.reasonKind === 'max-tokens') warn('The reply stopped at the model’s length limit.');
      run.print(sent, ({ result }) => result?.reply ?? 'No model is connected, so it was added as a note.');
    });
  session
    .command('stop')
    .description('stop the reply, keeping what has come, and empty the queue')
    .argument('<id>')
    .action(async (sessionId: string) => {
      const stopped = await run.call('session.stop', { sessionId });
      run.print(stopped, ({ withdrawn }) => `Stopped; ${count(withdrawn.length, 'queued prompt')} withdrawn.`);
    });
  session
    .command('retry')
    .description('take up the latest turn again, and wait for it')
    .argument('<id>')
    .action(async (sessionId: string) => {
      await attend(run, sessionId, run.call('session.retry', { sessionId, wait: true }));
      const { turns, messages } = await run.call('session.show', { sessionId });
      if (turns.at(-1)?.reasonKind !== 'completed')
        throw new DogearError('model/failed', 'The turn did not finish this time either.');
      run.print(
        { sessionId, reply: messages.findLast(({ role }) => role === 'assistant')?.text ?? '' },
        ({ reply }) => reply,
      );
    });
  session
    .command('approve')
    .description('allow the tool call that a session is waiting on')
    .argument('<id>')
    .option('--always', 'and every later call of that tool')
    .option('--deny', 'refuse it instead')
    .action(async (sessionId: string, { always, deny }: { always?: true; deny?: true }) => {
      const approval = (await run.call('work.list', {})).find((work) => work.sessionId === sessionId)?.approval;
      if (!approval) throw new DogearError('session/not-pending', 'That session is not waiting for an approval.');
      await run.call('approval.answer', { id: approval.id, answer: deny ? 'deny' : always ? 'always' : 'once' });
      run.print(approval, ({ tool }) => `${deny ? 'Refused' : 'Allowed'} ${tool}.`);
    });
}
