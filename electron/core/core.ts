import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { type CoreCall, dispatch, type Handlers } from '../../shared/api/calls.ts';
import { coreCalls } from '../../shared/api/core-calls.ts';
import { type Api, typed } from '../../shared/api/rpc.ts';
import { DogearError, fromFailure, toFailure } from '../../shared/errors.ts';
import { SOURCE_KINDS } from '../../shared/sources.ts';
import { type Activity, openActivity } from './activity/index.ts';
import { AgentEvents } from './agent/agent-events.ts';
import { Inboxes } from './agent/inboxes.ts';
import { openAgent } from './agent/index.ts';
import { openAcpRunner } from './agent/runners/acp/index.ts';
import { openModelRunner } from './agent/runners/model/index.ts';
import { openBackup } from './backup/index.ts';
import { finishRestore } from './backup/restore.ts';
import type { Feature } from './base/feature.ts';
import type { Host } from './base/host.ts';
import { NoticeBoard } from './base/notice-board.ts';
import { guardOwnFiles } from './base/own-files.ts';
import { ChangeQueue } from './base/queue.ts';
import { maskSecretsIn } from './base/secrets.ts';
import { SettingsStore, settingsFeature } from './base/settings.ts';
import { Outbox, outboxFeature } from './outbox/index.ts';
import { openPhone } from './outbox/phone/index.ts';
import { SqliteBackend } from './persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from './persistence/coordinator.ts';
import { openJournal } from './persistence/journal.ts';
import { openReminderFiles } from './reminder-files/index.ts';
import { type AgentPort, openSchedule } from './schedule/index.ts';
import { openSearch } from './search/index.ts';
import { openSources } from './sources/index.ts';
import { OpenTurns } from './sources/open-turns.ts';
import { eraseQuotes } from './store/erase-quotes.ts';
import { openStore, storePath } from './store/open-store.ts';
import { explainStoreError } from './store/store-errors.ts';
import { openSync, type Sync } from './sync/index.ts';
import type { Workspace } from './workspace/index.ts';
import { openWorkspace } from './workspace/index.ts';

export type Core = ReturnType<typeof assemble>;

/** Opens the store and puts the core together, with its timers off. The caller must own the data folder. */
export function openCore(dataDir: string, host: Host, open: (path: string) => Database = openStore): Core {
  finishRestore(dataDir, host.clock.now());
  const db = open(storePath(dataDir));
  try {
    return assemble(db, host);
  } catch (error) {
    db.close();
    throw explainStoreError(error, db.name);
  }
}

/** An error may quote a title, a line of a file or another program's complaint. */
function withoutKeys(error: unknown): unknown {
  if (!(error instanceof DogearError) || maskSecretsIn(error.message) === error.message) return error;
  return fromFailure(maskSecretsIn(toFailure(error)));
}

function assemble(db: Database, host: Host) {
  const { clock } = host;
  const notices = new NoticeBoard();
  const queue = new ChangeQueue(db);
  const settings = new SettingsStore(db, notices);
  const logs: PersistenceCoordinator = new PersistenceCoordinator(
    new SqliteBackend(db),
    (id) => (sessions.find(id)?.sourceTurnAt ?? null) !== null,
  );
  const journal = openJournal(logs, notices, clock);
  const inboxes = new Inboxes(db, journal);
  const events = new AgentEvents();
  const outbox = new Outbox(db);
  const api: Api = {
    call: (name, args) =>
      dispatch(coreCalls, handlers, name, args).catch((error: unknown) => {
        throw withoutKeys(explainStoreError(error, db.name));
      }),
    subscribe: (listener) =>
      notices.subscribe((notice) => listener(notice.type === 'problem' ? maskSecretsIn(notice) : notice)),
  };

  /** Set while this core fires reminders for an app or `serve`, whose model is the one that counts. */
  let standingIn: { hasModel: boolean } | undefined;
  const agentPort: AgentPort = {
    hasModel: () => standingIn?.hasModel ?? model.connections.any(),
    hasAgent: (sessionId) => acp.runner.isReady(sessionId),
    isAgents: (sessionId) => acp.runner.isReady(sessionId, { wakesAgent: true }),
    ask: (transaction, sessionId, message) => inboxes.add(transaction, sessionId, 'next-turn', message),
    cancelRun: (transaction, sessionId, runId) => agent.cancelRun(transaction, sessionId, runId),
  };

  const zone = (): string => deviceZone().name;
  const search = openSearch({ storePath: db.name, clock, notices, zone });
  const workspace: Workspace = openWorkspace({
    db,
    clock,
    queue,
    notices,
    logs,
    journal,
    settings,
    makeRoom: search.discard,
    afterDeleting: (sessionIds) => search.forgetDeleted().then(() => backup.eraseCopies(sessionIds)),
  });
  const { sessions, conversations, messages, attachments, archive, workspaceEvents } = workspace;
  const openTurns = new OpenTurns({ clock, queue, notices, logs, sessions, inboxes });
  const schedule = openSchedule({
    db,
    clock,
    queue,
    notices,
    settings,
    sessions,
    lists: workspace.lists,
    conversations,
    messages,
    workspaceEvents,
    outbox,
    agent: agentPort,
    isSynced: (sessionId) => sync.isSynced(sessionId),
    host,
    logs,
    turns: {
      isWatched(sessionId): boolean {
        const row = sessions.require(sessionId);
        return row.sourceKind ? activity.isFollowed(sessionId) : row.activity !== null;
      },
      latestIn: (sessionId) => activity.latestTurnIn(sessionId),
      catchUp: async (sessionId): Promise<unknown> => activity.isFollowed(sessionId) && sources.catchUp(sessionId),
    },
  });
  const { runs, deviceZone, importReminders, recomputeStaleTimes } = schedule;
  const model = openModelRunner({
    db,
    host,
    queue,
    notices,
    settings,
    sessions,
    logs,
    journal,
    inboxes,
    events,
    zone,
    attachments,
    closeSourceTurn: (transaction, sessionId) => openTurns.close(transaction, sessionId),
    call: typed(api.call),
  });
  const acp = openAcpRunner({
    host,
    queue,
    notices,
    settings,
    sessions,
    logs,
    journal,
    inboxes,
    events,
    zone,
    attachments,
    hasPickedModel: (sessionId) => model.connections.choiceOf(sessionId) !== null,
    source: {
      catchUp: (sessionId) => sources.catchUp(sessionId),
      expectEcho: (sessionId, text) => sources.expectEcho(sessionId, text),
      whereIs: (sessionId) => sources.whereIs(sessionId),
      putBack: (sessionId) => sources.putBack(sessionId),
      closeTurn: (...turn) => openTurns.close(...turn),
      isHeld: (sessionId) => activity.isHeld(sessionId),
    },
  });
  const agent = openAgent({
    db,
    clock,
    queue,
    notices,
    logs,
    sessions,
    conversations,
    messages,
    attachments,
    workspaceEvents,
    inboxes,
    events,
    runs,
    versions: workspace.versions,
    replyReminders: schedule.replyReminders,
    runners: [acp.runner, model.runner],
  });
  const activity: Activity = openActivity({
    db,
    clock,
    queue,
    notices,
    settings,
    sessions,
    logs,
    workspaceEvents,
    zone,
    ownTurnIn: agent.turnIn,
    afterEvidence: schedule.hear,
    sources: {
      probeOf: (kind) => sources.probeOf(kind),
      placeOf: (sessionId) => sources.placeOf(sessionId),
      sessionFor: (kind, sourceId) => sources.sessionFor(kind, sourceId),
    },
  });
  const reminderFiles = openReminderFiles({
    settings,
    archive,
    deletion: workspace.deletion,
    lists: workspace.lists,
    takeBackImport: schedule.takeBackImport,
    db,
    storePath: db.name,
    queue,
    sessions,
    conversations,
    present: schedule.present,
    importReminders,
    listReminders: schedule.list,
    outlookOf: schedule.outlookOf,
  });
  const sources = openSources({
    db,
    clock,
    usersEnv: () => host.commandEnv(),
    home: host.home,
    queue,
    notices,
    logs,
    sessions,
    conversations,
    attachments,
    archive,
    deletion: workspace.deletion,
    workspaceEvents,
    inboxes,
    zone,
    importReminders,
    importReminderFiles: reminderFiles.importAmong,
    settings,
    openTurns,
    activity,
    messages,
    eraseQuotes: (transaction, sessionId, messageId) =>
      schedule.announce(transaction, eraseQuotes(db, sessionId, messageId)),
    afterErasing: async (sessionId, messageId) => {
      await workspace.releaseFreeSpace();
      await search.forgetDeleted();
      return backup.eraseMessageCopies(sessionId, messageId);
    },
  });
  const backup = openBackup({ db, clock, notices, sessions });
  const owed = outboxFeature({ queue, outbox, stillDue: schedule.stillDue });
  const phone = openPhone({
    db,
    host,
    queue,
    notices,
    settings,
    outbox,
    zone,
    reminders: schedule.forPhone,
    needs: activity.rung,
  });
  const sync: Sync = openSync({
    db,
    host,
    queue,
    notices,
    sessions,
    lists: workspace.lists,
    workspaceEvents,
    reminders: schedule.forSync,
    present: schedule.present,
  });
  const preferences = settingsFeature({ queue, settings, deviceZone, afterChange: recomputeStaleTimes });

  const features: Feature[] = [
    schedule,
    sources,
    activity,
    agent,
    model,
    acp,
    workspace,
    backup,
    search,
    reminderFiles,
    owed,
    phone,
    sync,
    preferences,
  ];
  const handlers: Handlers<CoreCall> = {
    ...schedule.handlers,
    ...sources.handlers,
    ...activity.handlers,
    ...agent.handlers,
    ...model.handlers,
    ...acp.handlers,
    ...workspace.handlers,
    ...backup.handlers,
    ...search.handlers,
    ...reminderFiles.handlers,
    ...owed.handlers,
    ...phone.handlers,
    ...sync.handlers,
    ...preferences.handlers,
    // These must know what the agents are doing now, also in a command, which follows nothing.
    'needs.list': async (request) => {
      if (sources.following.isBehind) await sources.following.readNow(SOURCE_KINDS);
      return activity.handlers['needs.list'](request);
    },
    'workspace.archive': async (request) => {
      if (sources.following.isBehind) await sources.handlers['source.catchUp'](request);
      return workspace.handlers['workspace.archive'](request);
    },
  };
  if (settings.get('isNewlyRestored'))
    queue.atOpening((transaction) => {
      for (const feature of features) feature.afterRestore?.(transaction);
      settings.set('isNewlyRestored', false);
    });

  const ownFiles = guardOwnFiles(dirname(db.name));
  const admission = schedule.archiveAdmission();

  /** A folder that cannot be written to can still be read. The timer reports the fault if it is started. */
  const recover = async (): Promise<void> => {
    for (const feature of features) await feature.recover?.().catch(() => {});
  };
  const startTimers = (): void => {
    sync.beforeRinging(schedule.start);
    for (const feature of features) if (feature !== schedule) feature.start?.();
  };
  const wake = (): void => {
    sync.beforeRinging(() => schedule.wake?.());
    for (const feature of features) if (feature !== schedule) feature.wake?.();
  };
  /** Fires reminders for an app or `serve` that is waiting for the folder. Runs wait for it, unless it has the same model. */
  const fireFor = ({ hasModel, sameModel }: { hasModel: boolean; sameModel: boolean }): Disposable => {
    standingIn = { hasModel };
    schedule.start();
    if (sameModel) agent.start();
    return { [Symbol.dispose]: schedule.stop };
  };
  /** The store stays open, so that callers who were waiting get their answers. */
  const stopWork = async (): Promise<void> => {
    await Promise.all(features.filter((feature) => feature !== model).map((feature) => feature.stop?.()));
    await activity.afterTurns().catch(() => {});
    // Last, since the turns that have just ended were using its tool servers.
    await model.stop();
  };
  const close = async (): Promise<void> => {
    await stopWork();
    await queue.drain();
    db.close();
    ownFiles[Symbol.dispose]();
  };
  const parts = {
    db,
    host,
    queue,
    notices,
    settings,
    logs,
    journal,
    workspace,
    schedule,
    agent,
    model,
    sources,
    activity,
    backup,
    phone,
    sync,
    admission,
  };
  return { ...parts, api, recover, startTimers, wake, fireFor, stopWork, close };
}
