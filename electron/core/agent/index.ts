import type { Database } from 'better-sqlite3';
import type { SessionWork, Withdrawn } from '../../../shared/agent/work.ts';
import type { agentCalls } from '../../../shared/api/agent-calls.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { typedTextOf } from '../../../shared/session/attachments.ts';
import { textOf } from '../../../shared/session/content.ts';
import type { Message } from '../../../shared/session/events.ts';
import type { Feature } from '../base/feature.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { Agent } from './agent.ts';
import { Approvals } from './approvals.ts';
import { archiveAdmission } from './archive-admission.ts';
import type { AgentContext } from './context.ts';
import { wantsAnAnswer } from './inboxes.ts';
import { chooseVersion, resend } from './resending.ts';
import { Retries } from './retries.ts';
import { setWorkAside } from './set-aside.ts';

interface Dependencies extends Omit<AgentContext, 'retries' | 'approvals'> {
  db: Database;
  workspaceEvents: WorkspaceEvents;
}

interface AgentFeature extends Feature<typeof agentCalls>, Pick<Agent, 'cancelRun'> {
  start(): void;
  workIn(sessionId: string): SessionWork;
  /** Undefined unless a turn is under way. */
  turnIn(sessionId: string): SessionWork | undefined;
  /** Resolves once no turn is under way in the session. */
  settled(sessionId: string): Promise<void>;
}

/** Queues, dispatches and accounts for turns. What happens inside one is its runner's business. */
export function openAgent({ db, workspaceEvents, ...given }: Dependencies): AgentFeature {
  const { clock, queue, notices, logs, sessions, inboxes } = given;
  const approvals = new Approvals(clock, notices);
  const agent = new Agent({ ...given, approvals, retries: new Retries(db) });
  const { dispatcher } = agent;
  archiveAdmission(agent, workspaceEvents);
  // A message must never land between a call and its result, so during a turn it waits for the step to end.
  workspaceEvents.on('workspace/message-arriving', (transaction, sessionId, message) =>
    logs.hasLiveTurn(sessionId) ? inboxes.add(transaction, sessionId, 'next-step', message) : undefined,
  );

  const asWithdrawn = (sessionId: string, { content }: Message): Withdrawn => ({
    text: textOf(content, '\n'),
    typed: typedTextOf(content),
    attachments: given.attachments.filesIn(sessionId, content),
  });

  return {
    handlers: {
      'session.send': (request) => agent.send(request),
      'session.resend': (request) => resend(agent, request),
      'session.chooseVersion': (request) => chooseVersion(agent, request),
      'session.stop': ({ sessionId, messageId }) =>
        queue.change((transaction) => ({
          withdrawn: agent
            .stopTyped(transaction, sessions.require(sessionId).id, messageId)
            .map((message) => asWithdrawn(sessionId, message)),
        })),
      'session.withdraw': ({ sessionId, messageId }) =>
        queue.change((transaction) => asWithdrawn(sessionId, agent.withdraw(transaction, sessionId, messageId))),
      'session.release': async ({ sessionId, messageId, wait }) => {
        await agent.release(sessionId, messageId);
        if (wait) await agent.settle(sessionId);
        return null;
      },
      'session.retry': async ({ sessionId, wait }) => {
        await agent.retry(sessionId);
        if (wait) await agent.settle(sessionId);
        return null;
      },
      'session.settle': ({ sessionId }) => agent.settle(sessionId),
      'session.replySoFar': ({ sessionId }) => dispatcher.turnIn(sessionId)?.reply ?? null,
      'work.list': () => agent.allWork(),
      'approval.answer': ({ id, answer }) => approvals.answer(id, answer),
    },
    afterRestore(transaction) {
      for (const sessionId of new Set([...inboxes.sessions(), ...agent.context.retries.sessions()])) {
        const pending = inboxes.of(sessionId).filter(wantsAnAnswer);
        setWorkAside(agent.context, transaction, sessionId, pending, worded('reminders.passedSinceBackup'));
      }
    },
    start: () => dispatcher.start(),
    wake: () => dispatcher.drive(),
    stop: () => agent.close(),
    cancelRun: (transaction, sessionId, runId) => agent.cancelRun(transaction, sessionId, runId),
    workIn: (sessionId) => agent.workIn(sessionId),
    turnIn: (sessionId) => (dispatcher.turnIn(sessionId) ? agent.workIn(sessionId) : undefined),
    settled: (sessionId) => dispatcher.settled(sessionId),
  };
}
