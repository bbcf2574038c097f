import { pick } from '../../../shared/json.ts';
import { stringAt, summarizeMessage } from '../../../shared/session/content.ts';
import { messageIn } from '../../../shared/session/events.ts';
import { emptyInbox, InboxFold } from '../../../shared/session/inbox.ts';
import { Revisions } from '../../../shared/session/revisions.ts';
import type { Branch, SessionDetail, SessionSummary } from '../../../shared/session/summary.ts';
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
  const contents: SessionContents = { messages: [], branches: [], turns: [], inbox: emptyInbox() };
  const inbox = new InboxFold(logs.extent(sessionId).header);
  const all = logs.allRevisions(sessionId);
  const revisions = new Revisions(all);
  const branches = new Map<number | undefined, Branch>();
  const branchAt = (seq: number): Branch => {
    const index = revisions.hiddenBy(seq);
    const [after, as] = ['after', 'as'].map((key) => stringAt(all[index ?? -1], key));
    const branch = branches.get(index) ?? {
      afterMessageId: after || null,
      ...(as === 'taken-back' && { takenBack: true }),
      messages: [],
    };
    if (!branches.has(index)) contents.branches.push(branches.set(index, branch).get(index) as Branch);
    return branch;
  };
  for (const page of logs.inspectInPages(sessionId, isRunning)) {
    for (const event of page) {
      const { type, data } = event;
      inbox.observe(event);
      const kept = revisions.kept(event);
      const isMain = !revisions.hiddenAs(event.seq);
      const message = kept?.surfaceOp === 'append' && messageIn(kept);
      if (message) (isMain ? contents : branchAt(event.seq)).messages.push(summarizeMessage(message));
      if (type === 'turn/end' && isMain)
        contents.turns.push({ turn: pick(data, 'turn') as number, reasonKind: stringAt(data, 'reason', 'kind') });
    }
  }
  const { pending } = inbox;
  if (typeof pending === 'string') return { ...contents, inboxProblem: pending };
  for (const target of ['next-turn', 'next-step'] as const)
    contents.inbox[target] = pending[target].map(summarizeMessage);
  return contents;
}
