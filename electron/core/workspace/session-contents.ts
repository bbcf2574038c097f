import { pick } from '../../../shared/json.ts';
import { stringAt, summarizeMessage } from '../../../shared/session/content.ts';
import { messageIn } from '../../../shared/session/events.ts';
import { emptyInbox, InboxFold } from '../../../shared/session/inbox.ts';
import type { SessionDetail, SessionSummary } from '../../../shared/session/summary.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';

export type SessionContents = Omit<SessionDetail, keyof SessionSummary>;

export interface ContentsRequest {
  sessionId: string;
  /** Only the writer's coordinator knows. An open turn is otherwise shown as a crash. */
  isRunning: boolean;
}

/** Reads the whole log. */
export function sessionContents(
  logs: PersistenceCoordinator,
  { sessionId, isRunning }: ContentsRequest,
): SessionContents {
  const contents: SessionContents = { messages: [], turns: [], inbox: emptyInbox() };
  const inbox = new InboxFold(logs.extent(sessionId).header);
  const revisions = logs.revisions(sessionId);
  for (const page of logs.inspectInPages(sessionId, isRunning)) {
    for (const event of page) {
      const { type, data } = event;
      inbox.observe(event);
      const shown = revisions.shown(event);
      if (!shown) continue;
      const message = event.surfaceOp === 'append' && messageIn(shown);
      if (message) contents.messages.push(summarizeMessage(message));
      if (type === 'turn/end')
        contents.turns.push({ turn: pick(data, 'turn') as number, reasonKind: stringAt(data, 'reason', 'kind') });
    }
  }
  const { pending } = inbox;
  if (typeof pending === 'string') return { ...contents, inboxProblem: pending };
  for (const target of ['next-turn', 'next-step'] as const)
    contents.inbox[target] = pending[target].map(summarizeMessage);
  return contents;
}
