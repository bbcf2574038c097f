// Editing a prompt, regenerating a reply, and going back to what either replaced.
import type { ChangedVersion } from '../../../shared/agent/work.ts';
import type { ArgsOf, ResultOf } from '../../../shared/api/calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { typedTextOf } from '../../../shared/session/attachments.ts';
import type { Transaction } from '../base/queue.ts';
import { typedMessage } from '../workspace/conversations.ts';
import type { VersionChange } from '../workspace/versions.ts';
import type { Agent } from './agent.ts';
import type { AgentContext } from './context.ts';
import { wantsAnAnswer } from './inboxes.ts';
import { runnerFor } from './runner.ts';

function requireAtRest({ logs, retries, inboxes }: AgentContext, sessionId: string): void {
  if (logs.hasLiveTurn(sessionId) || retries.of(sessionId) || inboxes.front(sessionId).some(wantsAnAnswer))
    throw new DogearError('log/conflict', worded('sessions.stopFirst'));
}

function withReminders(
  { replyReminders }: AgentContext,
  transaction: Transaction,
  sessionId: string,
  { hidden, shown }: VersionChange,
): ChangedVersion {
  const made = new Set(hidden.reminderChanges.flatMap(({ change, id }) => (change === 'created' ? id : [])));
  const others = hidden.reminderChanges.filter(({ id }) => !made.has(id));
  return {
    remindersLeft: [...new Map(others.map(({ id, title }) => [id, title])).values()],
    earlierSeq: hidden.firstMessage ?? null,
    remindersRemoved: replyReminders.remove(transaction, sessionId, hidden.reminderChanges),
    remindersBack: replyReminders.bringBack(transaction, sessionId, shown.reminderChanges),
  };
}

export async function resend(
  agent: Agent,
  { seq, text, ...request }: ArgsOf<'session.resend'>,
): Promise<ResultOf<'session.resend'>> {
  const { context } = agent;
  const { sessionId } = request;
  context.sessions.requireOpen(sessionId);
  if (!agent.isReady(sessionId)) throw new DogearError('model/none', worded('models.noModelConnected'));
  runnerFor(context.runners, sessionId).checkRewind?.(sessionId);
  const { seq: from, message } = await context.messages.promptOf(sessionId, seq);
  requireAtRest(context, sessionId);
  let changed: ChangedVersion | undefined;
  const sent = await agent.ask(request, undefined, (transaction) => {
    requireAtRest(context, sessionId);
    changed = withReminders(
      context,
      transaction,
      sessionId,
      context.versions.replaceFrom(transaction, sessionId, from),
    );
    return typedMessage(text ?? typedTextOf(message.content), false, message.content);
  });
  return { ...sent, ...(changed as ChangedVersion) };
}

/** A reply that is still coming, or waits for another try, belongs to the version that goes, and is stopped. */
export async function chooseVersion(
  agent: Agent,
  { sessionId, seq }: ArgsOf<'session.chooseVersion'>,
): Promise<ChangedVersion> {
  const { context } = agent;
  const { queue, sessions, retries, logs, versions } = context;
  sessions.requireOpen(sessionId);
  if (logs.revisions(sessionId).hiddenAs(seq) === 'replaced' && !retries.of(sessionId)?.runId) {
    await queue.change((transaction) => agent.stop(transaction, sessionId, () => false));
    await agent.dispatcher.settled(sessionId);
  }
  return queue.change((transaction) => {
    sessions.requireOpen(sessionId);
    requireAtRest(context, sessionId);
    return withReminders(context, transaction, sessionId, versions.choose(transaction, sessionId, seq));
  });
}
