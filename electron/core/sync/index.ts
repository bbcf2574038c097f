// Keeps chosen lists in step with a CalDAV server. Nothing here makes a request until the user has connected one.
import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { syncCalls } from '../../../shared/api/sync-calls.ts';
import { toIsoOrNull } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { fold } from '../../../shared/search.ts';
import { INBOX_TITLE } from '../../../shared/session/summary.ts';
import type { SyncedList, SyncStatus } from '../../../shared/sync.ts';
import type { Feature } from '../base/feature.ts';
import type { Host } from '../base/host.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { Transaction } from '../base/queue.ts';
import type { Lists } from '../workspace/lists.ts';
import { type SessionRows, titleOf } from '../workspace/session-rows.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { type Account, Accounts } from './account.ts';
import { joinArchiving } from './archiving.ts';
import type { SyncContext } from './context.ts';
import { type Access, sender, syncFault } from './http.ts';
import { type List, SyncRows } from './rows.ts';
import { SyncRuntime } from './runtime.ts';
import type { Server, ServerList } from './server.ts';

interface Dependencies extends Pick<SyncContext, 'queue' | 'reminders' | 'present'> {
  db: Database;
  host: Host;
  notices: NoticeBoard;
  sessions: SessionRows;
  lists: Lists;
  workspaceEvents: WorkspaceEvents;
}

export interface Sync extends Feature<typeof syncCalls> {
  start(): void;
  isSynced(sessionId: string): boolean;
  /** After a time in which Dogear was off or asleep, so that what was ticked elsewhere meanwhile does not ring late. */
  beforeRinging(ring: () => void): void;
}

function addressIn(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed : `https://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw syncFault(worded('sync.badAddress'));
  return url.href;
}

export function openSync({ db, host, notices, sessions, lists, workspaceEvents, ...given }: Dependencies): Sync {
  const { queue, reminders } = given;
  const rows = new SyncRows(db);
  const context: SyncContext = { ...given, rows, places: lists.places };
  const accounts = new Accounts(dirname(db.name), host);
  const changed = new Set<string>();
  const checked = new Set<string>();
  const listName = (sessionId: string): string => titleOf(sessions.require(sessionId));
  const synced = (): List[] => rows.lists().filter(({ ended }) => !ended);

  const describe = ({ sessionId, syncedAt, fault, question, deleted = [] }: List): SyncedList => ({
    sessionId,
    title: listName(sessionId),
    syncedAt: toIsoOrNull(syncedAt),
    fault: fault ?? null,
    question: question ?? null,
    deleted: deleted.toReversed().flatMap((id) => {
      const seen = reminders.see(id);
      return seen?.removed === 'deleted' && seen.current?.state !== 'done' ? { id, title: seen.reminder.title } : [];
    }),
  });
  const status = (): SyncStatus => {
    const { url = null, user = null } = accounts.current ?? {};
    return { connected: url !== null, url, user, lists: url ? synced().map(describe) : [] };
  };
  const announce = (): SyncStatus => {
    const now = status();
    notices.publish({ type: 'sync.changed', status: now });
    return now;
  };
  const afterListChange = (transaction: Transaction): void =>
    transaction.afterCommit(() => {
      checked.clear();
      runtime.soon();
      announce();
    });

  const requireAccount = (): Account => {
    if (accounts.current) return accounts.current;
    throw syncFault(worded('sync.notConnected'));
  };
  const serverFor = async (access: Access): Promise<Server> =>
    new (await import('./server.ts')).Server(sender(host, access, runtime.signal));
  const reach = async (password: string | undefined): Promise<Server> =>
    serverFor(await accounts.access(requireAccount(), password));

  const runtime = new SyncRuntime(host.clock, async (password) => {
    const account = accounts.current;
    if (!account || rows.lists().every(({ ended }) => ended === 'archived')) return;
    const { runPass, noteOutcome } = await import('./pass.ts');
    await reach(password).then(
      (server) => runPass({ ...context, server, changed, checked, listName, home: account.home }),
      (error: unknown) => noteOutcome(context, new Map(rows.lists().map(({ sessionId }) => [sessionId, error]))),
    );
    runtime.later();
    announce();
  });
  const syncNow = (password: string | undefined): Promise<SyncStatus> => runtime.now(password).then(status);

  joinArchiving(context, workspaceEvents, listName, afterListChange);
  notices.subscribe((notice) => {
    if (notice.type === 'zone.changed') checked.clear();
    if (notice.type !== 'reminders.changed' || checked.size + changed.size === 0) return;
    const touched = [
      ...notice.views.map(({ reminder }) => reminder),
      ...notice.removed.map((id) => ({ id, sessionId: '' })),
    ];
    const ours = touched.filter(({ id, sessionId }) => checked.has(sessionId) || rows.ofReminder(id).length > 0);
    for (const { id } of ours) changed.add(id);
    if (ours.length > 0) runtime.soon();
  });

  const connect = async ({ url: typed, user, password, trusted = [] }: ArgsOf<'sync.connect'>): Promise<void> => {
    const before = accounts.current;
    const url = addressIn(typed);
    const account = { url, user, trusted: [...new Set([...(before?.url === url ? before.trusted : []), ...trusted])] };
    const access = password ? { ...account, password } : await accounts.access(account);
    const server = await serverFor(access);
    const home = await server.findHome(url);
    await server.lists(home);
    // Another account's lists are not this one's.
    await queue.change((transaction) => {
      for (const list of rows.lists())
        if (!list.url.startsWith(home) && before?.home !== home) rows.forgetList(list.sessionId);
      afterListChange(transaction);
    });
    await accounts.save({ ...account, home }, access.password);
    announce();
  };

  const unsynced = async (server: Server): Promise<ServerList[]> =>
    (await server.lists(requireAccount().home)).filter(({ url }) => !synced().some((list) => list.url === url));

  const sessionNamed = (name: string): string | undefined =>
    fold(name) === fold(INBOX_TITLE) && sessions.findInbox()?.archivedAt === null
      ? sessions.findInbox()?.id
      : sessions.ownTitled(name).find(({ id }) => !sessions.archivedAncestor(id))?.id;

  const add = async ({ name, sessionId: chosen, password }: ArgsOf<'sync.add'>): Promise<void> => {
    const server = await reach(password);
    const known = chosen ?? sessionNamed(name);
    if (synced().some(({ sessionId }) => sessionId === known || (!chosen && fold(listName(sessionId)) === fold(name))))
      return;
    const archived = !known && rows.lists().find(({ sessionId }) => fold(listName(sessionId)) === fold(name));
    if (archived) throw syncFault(worded('sync.isArchived', { title: listName(archived.sessionId) }));
    if (known) sessions.requireArmable(known);
    const there = (await unsynced(server)).find((list) => fold(list.name) === fold(name));
    const { url, onlyToDos, name: itsName } = there ?? (await server.makeList(requireAccount().home, name));
    await queue.change((transaction) => {
      const sessionId =
        known ??
        (fold(name) === fold(INBOX_TITLE) ? lists.inbox(transaction) : lists.create(transaction, itsName, 'list')).id;
      sessions.requireArmable(sessionId);
      for (const list of rows.lists())
        if (list.url === url || list.sessionId === sessionId) rows.forgetList(list.sessionId);
      rows.saveList({ sessionId, url, onlyToDos, addedAt: host.clock.now() });
      afterListChange(transaction);
    });
  };

  const changeList = (sessionId: string, change: (list: List) => Partial<List> | 'forget'): Promise<void> =>
    queue.change((transaction) => {
      const list = rows.list(sessionId);
      if (!list) throw syncFault(worded('sync.notSynced', { title: listName(sessionId) }));
      const fields = change(list);
      if (fields === 'forget') rows.forgetList(sessionId);
      else rows.changeList(sessionId, fields);
      afterListChange(transaction);
    });

  return {
    handlers: {
      'sync.status': status,
      'sync.connect': (request) => runtime.inTurn(() => connect(request)).then(status),
      'sync.disconnect': async () => {
        await queue.change(() => {
          for (const { sessionId } of rows.lists()) rows.forgetList(sessionId);
        });
        accounts.forget();
        return announce();
      },
      'sync.serverLists': async ({ password }) => (await unsynced(await reach(password))).map(({ name }) => name),
      'sync.add': (request) => runtime.inTurn(() => add(request)).then(() => syncNow(request.password)),
      'sync.remove': async ({ sessionId, fromServer, password }) => {
        await changeList(sessionId, () => (fromServer ? { ended: 'removing', fault: undefined } : 'forget'));
        if (fromServer) await runtime.now(password);
        const fault = rows.list(sessionId)?.fault;
        if (fault) throw syncFault(worded('sync.removedLater', { cause: fault.wording ?? fault.message }));
        return status();
      },
      'sync.resume': async ({ sessionId, missing, password }) => {
        await changeList(sessionId, ({ question }) =>
          question?.about === 'list-gone' && missing === 'delete'
            ? 'forget'
            : question
              ? { question: undefined, answer: missing, tag: undefined }
              : {},
        );
        return syncNow(password);
      },
      'sync.now': ({ password }) => syncNow(password),
    },
    afterRestore: () => {
      for (const { sessionId, ended } of rows.lists())
        rows.changeList(sessionId, { question: { about: 'restored' }, answer: undefined, ended: ended && 'archived' });
    },
    start: () => {
      runtime.start();
      if (accounts.current) runtime.soon();
    },
    beforeRinging: (ring) => (synced().length > 0 ? runtime.afterBriefPass(ring) : ring()),
    stop: () => runtime.stop(),
    isSynced: (sessionId) => rows.list(sessionId) !== undefined && !rows.list(sessionId)?.ended,
  };
}
