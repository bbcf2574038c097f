import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { modelCalls } from '../../../../../shared/api/model-calls.ts';
import type { Caller } from '../../../../../shared/api/rpc.ts';
import { hasCode } from '../../../../../shared/errors.ts';
import { pictureIdsIn } from '../../../../../shared/session/attachments.ts';
import type { Feature } from '../../../base/feature.ts';
import type { Host } from '../../../base/host.ts';
import { Keys } from '../../../base/keys.ts';
import type { NoticeBoard } from '../../../base/notice-board.ts';
import type { SettingsStore } from '../../../base/settings.ts';
import type { Attachments } from '../../../workspace/attachments.ts';
import type { SessionRows } from '../../../workspace/session-rows.ts';
import type { Runner } from '../../runner.ts';
import { keepCutOffReplies } from './cut-off-replies.ts';
import { AgentLoop } from './loop.ts';
import { ToolServers } from './mcp/tool-servers.ts';
import { picturesOf } from './pictures.ts';
import { Connections } from './providers/connections.ts';
import { ResumedSessions } from './resume.ts';
import type { Tool } from './tool.ts';
import type { LoopDependencies, TurnPlan } from './turn.ts';

interface Dependencies extends Omit<LoopDependencies, 'clock'> {
  db: Database;
  host: Host;
  notices: NoticeBoard;
  settings: SettingsStore;
  sessions: SessionRows;
  attachments: Attachments;
  /** For the model's own tools, which make the same calls as the window. */
  call: Caller;
}

interface ModelRunner extends Feature<typeof modelCalls> {
  runner: Runner;
  connections: Connections;
  toolServers: ToolServers;
  stop(): Promise<void>;
}

/** A restored store cannot say which server an old key was for, so that key has to be entered again. */
function openKeys({ db, host, settings }: Dependencies): Keys {
  const keys = new Keys(dirname(db.name), host.keyring);
  const connections = (settings.get('connections') ?? []).map(({ id, url }) => ({ id, target: url }));
  try {
    if (!settings.get('wasRestored')) keys.bindOldNames([...connections, ...(settings.get('toolServers') ?? [])]);
  } catch {
    // Reminders must not stop for it. The fault is named when a key is needed.
  }
  return keys;
}

/** Dogear's own loop, with the models and tool servers that the user has connected. */
export function openModelRunner(dependencies: Dependencies): ModelRunner {
  const { db, host, queue, notices, settings, sessions, logs, journal, inboxes, events, zone, call } = dependencies;
  const keys = openKeys(dependencies);
  const connections = new Connections({ db, host, keys, queue, notices, settings });
  const toolServers = new ToolServers({ host, keys, queue, notices, settings });
  const loop: LoopDependencies = {
    clock: host.clock,
    queue,
    logs,
    journal,
    inboxes,
    events,
    zone,
    closeSourceTurn: dependencies.closeSourceTurn,
  };
  const resumed = new ResumedSessions(loop);
  notices.subscribe((notice) => {
    if (notice.type === 'log.appended' && notice.rewrittenFrom !== undefined) resumed.forget(notice.sessionId);
  });
  const tools = async (signal: AbortSignal): Promise<Tool[]> => [
    ...(await import('./schedule-tools.ts')).scheduleTools(call, host.clock),
    ...(await toolServers.tools(signal)),
  ];

  const runner: Runner = {
    isReady: () => connections.any(),
    async prepare(sessionId) {
      const state = await resumed.get(sessionId);
      await state.catchUp();
      return state.lastPrompt?.answered ? undefined : state.lastPrompt?.id;
    },
    checkPrompt(sessionId, { content }) {
      if (pictureIdsIn(content).length > 0) connections.requireTakesPictures(sessionId);
    },
    async runTurn(sessionId, request) {
      const plan: TurnPlan = {
        ...request,
        instructions: settings.preferences().instructions,
        picture: picturesOf(dependencies, sessionId),
        route: () => connections.routeFor(sessionId),
        tools: () => tools(request.signal),
      };
      return new AgentLoop(loop, await resumed.get(sessionId), plan).run().catch((error: unknown) => {
        // What is in memory is not the stored log, so the next turn loads that afresh.
        if (hasCode(error, 'log/conflict')) resumed.forget(sessionId);
        throw error;
      });
    },
    forget: (sessionId) => resumed.forget(sessionId),
  };

  return {
    runner,
    connections,
    toolServers,
    handlers: {
      'session.model': ({ sessionId }) => connections.choiceOf(sessionId),
      'session.setModel': ({ sessionId, choice }) =>
        queue.change(() => connections.choose(sessions.require(sessionId).id, choice)),

      'models.list': () => connections.listWithKeyState(),
      'models.offered': (server) => connections.offered(server),
      'models.test': (request) => connections.test(request),
      'models.save': (request) => connections.save(request),
      'models.makeUsual': ({ id }) => connections.makeUsual(id),
      'models.remove': ({ id }) => connections.remove(id),
      'models.undoRemove': ({ id }) => connections.undoRemove(id),
      'models.refresh': () => connections.refresh(),

      'tools.list': () => toolServers.list(),
      'tools.add': (request) => toolServers.add(request),
      'tools.cancelAdd': ({ attemptId }) => toolServers.cancelAdd(attemptId),
      'tools.confirm': ({ id }) => toolServers.confirm(id),
      'tools.offered': ({ id }) => toolServers.offered(id),
      'tools.askAgain': ({ id, tool }) => toolServers.setAlwaysAllowed(id, tool, false),
      'tools.remove': ({ id }) => toolServers.remove(id),
      'tools.undoRemove': ({ id }) => toolServers.undoRemove(id),
    },
    recover: () => keepCutOffReplies(db, loop),
    stop: () => toolServers.close(),
  };
}
