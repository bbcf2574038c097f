// Archiving a synced list ends its syncing, and leaves the server's copy, which other people may share.
import { toIso } from '../../../shared/instants.ts';
import { isDay, type SyncItem } from '../../../shared/sync.ts';
import type { Transaction } from '../base/queue.ts';
import { spanOf } from '../schedule/index.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import type { SyncContext } from './context.ts';

/** Goes by what the server holds, which may be behind what is here. */
function stillRinging({ rows, present }: SyncContext, sessionId: string): SyncItem[] {
  const { now, zone, usualTime } = present();
  const ringing = rows.inList(sessionId).flatMap(({ name, where, theirs, sent }) => {
    const { title, state, paused, ended, time, deadline } = theirs;
    const moment = time ?? deadline;
    if ((where !== 'there' && !sent) || state !== 'open' || paused || ended || moment === null) return [];
    const at = spanOf(moment, zone)[0] + (isDay(moment) ? usualTime * 1000 : 0);
    return at > now ? { id: `sync:${sessionId}:${name}`, label: title, nextAt: toIso(at) } : [];
  });
  return ringing.sort((left, right) => (left.nextAt < right.nextAt ? -1 : 1));
}

export function joinArchiving(
  context: SyncContext,
  events: WorkspaceEvents,
  listName: (sessionId: string) => string,
  changed: (transaction: Transaction) => void,
): void {
  const { rows } = context;
  events.on('workspace/session-activity', (sessionId, next) => {
    const list = rows.list(sessionId);
    if (!list || list.ended) return next();
    const copy: SyncItem = { id: `sync:${sessionId}`, label: listName(sessionId), isList: true };
    return [...next(), { kind: 'sync', goesOn: true, items: [copy, ...stillRinging(context, sessionId)] }];
  });
  events.on('workspace/session-archived', (transaction, sessionId) => {
    if (rows.list(sessionId)?.ended !== undefined || !rows.list(sessionId)) return;
    rows.changeList(sessionId, { ended: 'archived' });
    changed(transaction);
  });
  // Only with its reminders. A plain restore arms nothing, so it must not fetch them from the server either.
  events.on('workspace/session-restore', ({ sessionId, transaction }) => {
    if (!rows.list(sessionId)?.ended) return [];
    rows.changeList(sessionId, { ended: undefined, tag: undefined });
    changed(transaction);
    return [];
  });
}
