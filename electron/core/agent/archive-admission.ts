import type { TurnItem } from '../../../shared/agent/work.ts';
import { emptyInbox } from '../../../shared/session/inbox.ts';
import { excerpt } from '../../../shared/text.ts';
import { maskSecrets } from '../base/secrets.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import type { Agent } from './agent.ts';
import { needsNoAnswer } from './inboxes.ts';

/** The agent as a provider: the family `turn`, the user's own stop, and the gate that stands behind them. */
export function archiveAdmission(agent: Agent, workspace: WorkspaceEvents): Disposable {
  const { events, sessions } = agent.context;
  const effect = new DisposableStack();
  effect.use(
    workspace.on('workspace/session-activity', (sessionId, next) => {
      const items = itemsIn(agent, sessionId);
      return items.length > 0 ? [...next(), { kind: 'turn', items }] : next();
    }),
  );
  effect.use(
    workspace.on('workspace/session-stop', ({ transaction, sessionId }) => {
      const failure = transaction.attempt(() => agent.stop(transaction, sessionId, (entry) => !needsNoAnswer(entry)));
      if (failure) throw failure.error;
    }),
  );
  effect.use(
    workspace.on('workspace/session-delete', (transaction, sessionId) => {
      agent.context.inboxes.follow(transaction, sessionId, emptyInbox());
      for (const runner of agent.context.runners) runner.forget(sessionId);
    }),
  );
  effect.use(
    events.on('agent/pre-step', ({ sessionId }) => (sessions.archivedAncestor(sessionId) ? 'blocked' : undefined)),
  );
  return effect;
}

/** A turn keeps the id of the prompt that started it, so a dialog that showed the prompt as queued still covers it. */
function itemsIn(agent: Agent, sessionId: string): TurnItem[] {
  const { queued, retry } = agent.workIn(sessionId);
  const turn = agent.dispatcher.turnIn(sessionId);
  const items: TurnItem[] = queued
    .filter(({ kind, held, id }) => id !== turn?.promptId && (held || (kind !== 'note' && kind !== 'notice')))
    .map(({ id, text }) => ({ id, label: excerpt(maskSecrets(text), 120), state: 'queued' }));
  const id = turn?.promptId ?? `retry:${sessionId}`;
  if (retry) return [{ id, label: 'A retry that is waiting', state: 'retry', at: retry.at }, ...items];
  return turn ? [{ id, label: 'A reply in progress', state: 'running' }, ...items] : items;
}
