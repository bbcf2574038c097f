import type { Words } from '../../../shared/locales/wording.ts';
import type { Transaction } from '../base/queue.ts';
import type { AgentContext } from './context.ts';
import type { Pending } from './inbox-rows.ts';

/** Holds these messages until the user sends them, ends the session's retry, and tells the user why the runs did not happen. */
export function setWorkAside(
  { inboxes, retries, runs }: AgentContext,
  transaction: Transaction,
  sessionId: string,
  pending: Pending[],
  why: Words,
): void {
  const runIds = [retries.of(sessionId)?.runId, ...pending.map(({ message }) => message.id)];
  for (const runId of runIds) if (runId) runs.cancel(transaction, runId, why);
  retries.set(transaction, sessionId, undefined);
  inboxes.setHeld(transaction, sessionId, true, pending);
}
