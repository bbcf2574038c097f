import { useEffect } from 'react';
import { create } from 'zustand';
import type { Connection, ModelChoice, ToolServer } from '../../shared/agent/models.ts';
import { type AgentKind, agentKindOf, type ListedAgent } from '../../shared/agent/outside-agents.ts';
import type { SessionSummary } from '../../shared/session/summary.ts';
import { call } from '../api.ts';
import { useSessions } from './sessions.ts';
import { orReport } from './toasts.ts';

interface ModelsState {
  connections: Connection[];
  toolServers: ToolServer[];
  agents: ListedAgent[];
  /** The model picked for each session that has been asked about. */
  choices: Record<string, ModelChoice | null>;
}

export const useModels = create<ModelsState>(() => ({ connections: [], toolServers: [], agents: [], choices: {} }));

export async function loadModels(): Promise<void> {
  useModels.setState({ agents: await call('agents.list', {}) });
  useModels.setState({ connections: await call('models.list', {}) });
  useModels.setState({ toolServers: await call('tools.list', {}) });
}

export function refreshModelLists(): void {
  orReport(call('models.refresh', {}));
}

const askedForList = new Set<string>();

/** For servers that were connected without listing their models. Each is asked once. */
export function listMissingModels(connections: Connection[]): void {
  const unlisted = connections.filter(({ url, models }) => models.length === 0 && !askedForList.has(url));
  for (const { url } of unlisted) askedForList.add(url);
  if (unlisted.length > 0) refreshModelLists();
}

export function useHasModel(): boolean {
  return useModels((state) => state.connections.length > 0);
}

function takeChoice(sessionId: string, asking: Promise<ModelChoice | null>): Promise<void> {
  return asking.then((choice) =>
    useModels.setState(({ choices }) => ({ choices: { ...choices, [sessionId]: choice } })),
  );
}

export function pickModel(sessionId: string, choice: ModelChoice | null): Promise<void> {
  return takeChoice(sessionId, call('session.setModel', { sessionId, choice }));
}

export function useModelChoice(sessionId: string | undefined): ModelChoice | null {
  const connections = useModels((state) => state.connections);
  // A choice lapses when its connection is removed.
  useEffect(() => {
    if (sessionId && connections.length > 0) orReport(takeChoice(sessionId, call('session.model', { sessionId })));
  }, [sessionId, connections]);
  return useModels(({ choices }) => (sessionId && connections.length > 0 && choices[sessionId]) || null);
}

/** The session's own agent, if it has been set up. */
export function agentOf({ agents }: ModelsState, session: SessionSummary | undefined): AgentKind | undefined {
  return agents.find(({ kind }) => session && kind === agentKindOf(session))?.kind;
}

/** That agent, unless a model has been picked in its place. */
export function answeringAgent(state: ModelsState, session: SessionSummary | undefined): AgentKind | undefined {
  return session && state.connections.length > 0 && state.choices[session.id] ? undefined : agentOf(state, session);
}

export function useAnsweringAgent(sessionId: string | undefined): AgentKind | undefined {
  const session = useSessions(({ byId }) => byId.get(sessionId ?? ''));
  useModelChoice(useModels((state) => agentOf(state, session)) && sessionId);
  return useModels((state) => answeringAgent(state, session));
}
