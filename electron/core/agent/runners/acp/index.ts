import { type AgentKind, agentKindOf } from '../../../../../shared/agent/outside-agents.ts';
import type { outsideAgentCalls } from '../../../../../shared/api/outside-agent-calls.ts';
import { invalidArgument } from '../../../../../shared/api/refusal.ts';
import { DogearError } from '../../../../../shared/errors.ts';
import { MINUTE } from '../../../../../shared/instants.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { SOURCE_NAMES } from '../../../../../shared/sources.ts';
import type { Feature } from '../../../base/feature.ts';
import { summarize } from '../../../workspace/session-rows.ts';
import type { Runner } from '../../runner.ts';
import { AgentError } from './agent-error.ts';
import { AgentCommands, type CommandDependencies } from './commands.ts';
import { unansweredPrompt } from './copy.ts';
import type { TurnDependencies } from './dependencies.ts';

/** A turn that has been still for longer was most likely left open by a terminal that closed. The user can see which. */
const AT_WORK_FOR = 2 * MINUTE;

interface Dependencies extends TurnDependencies, CommandDependencies {
  hasPickedModel(sessionId: string): boolean;
}

/** Goes on with a session in the agent that it came from, through the Agent Client Protocol. */
export function openAcpRunner(dependencies: Dependencies): Feature<typeof outsideAgentCalls> & { runner: Runner } {
  const { host, queue, settings, sessions, logs, source, hasPickedModel } = dependencies;
  const commands = new AgentCommands(dependencies);
  const closing = new AbortController();
  const kindOf = (sessionId: string): AgentKind | undefined => {
    const row = sessions.find(sessionId);
    return row && agentKindOf(summarize(row));
  };
  const nameIn = (sessionId: string): string => SOURCE_NAMES[kindOf(sessionId) as AgentKind];

  const runner: Runner = {
    watchesSource: true,
    isReady(sessionId, run) {
      const kind = kindOf(sessionId);
      // A run is the agent's even if its command is gone, so that no model is sent the conversation unasked.
      return kind !== undefined && (run?.wakesAgent ?? commands.find(kind) !== undefined) && !hasPickedModel(sessionId);
    },
    async prepare(sessionId) {
      await source.catchUp(sessionId);
      if (source.isHeld(sessionId))
        throw new AgentError('AGENT_HELD', worded('agents.held', { name: nameIn(sessionId) }));
      if (host.clock.now() - (sessions.require(sessionId).sourceTurnAt ?? 0) < AT_WORK_FOR)
        throw new AgentError('AGENT_BUSY', worded('agents.atWork', { name: nameIn(sessionId) }));
      return unansweredPrompt(logs, sessionId)?.message.id;
    },
    checkPrompt: () => {},
    checkRewind(sessionId) {
      throw invalidArgument(worded('agents.noRewind', { name: nameIn(sessionId) }));
    },
    async runTurn(sessionId, request) {
      const kind = kindOf(sessionId) as AgentKind;
      const { AgentTurn } = await import('./turn.ts');
      return new AgentTurn(dependencies, sessionId, kind, request).run(() => commands.require(kind));
    },
    forget: () => {},
  };

  return {
    runner,
    handlers: {
      'agents.list': () => commands.list(),
      'agents.set': (request) => commands.set(request),
      'agents.test': async ({ kind }) =>
        (await import('./opening.ts')).checkAgent(commands.require(kind), host, closing.signal),
      'agents.connected': () => settings.get('connectedAgents') ?? [],
      'agents.setConnected': ({ isConnected, ...connected }) =>
        queue.change(() => {
          const others = (settings.get('connectedAgents') ?? []).filter(({ root }) => root !== connected.root);
          settings.set('connectedAgents', isConnected ? [...others, connected] : others);
          return null;
        }),
      'agents.remove': ({ kind }) => commands.remove(kind),
      'agents.undoRemove': ({ kind }) => commands.undoRemove(kind),
    },
    stop: () => closing.abort(new DogearError('owner/closing', worded('sessions.dogearClosing'))),
  };
}
