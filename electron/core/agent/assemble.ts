import type { Database } from 'better-sqlite3';
import type { Host } from '../host.ts';
import type { SettingsStore } from '../settings.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { Agent } from './agent.ts';
import { AgentEvents } from './agent-events.ts';
import { Approvals } from './approvals.ts';
import type { AgentContext } from './context.ts';
import { Inboxes } from './inboxes.ts';
import { ToolServers } from './mcp/tool-servers.ts';
import { Connections } from './models/connections.ts';
import { Retries } from './retries.ts';
import type { Tool } from './tool.ts';

type Shared = 'clock' | 'queue' | 'logs' | 'journal' | 'notices' | 'sessions' | 'conversations' | 'runs' | 'zone';

interface Surroundings extends Pick<AgentContext, Shared> {
  db: Database;
  host: Host;
  settings: SettingsStore;
  workspaceEvents: WorkspaceEvents;
  builtInTools(): Promise<Tool[]>;
}

export function assembleAgent(surroundings: Surroundings): { agent: Agent; toolServers: ToolServers } {
  const { db, clock, logs, journal, notices, workspaceEvents, builtInTools } = surroundings;
  const inboxes = new Inboxes(db, journal);
  const toolServers = new ToolServers(surroundings);
  // A message must never land between a call and its result, so during a turn it waits for the step to end.
  workspaceEvents.on('workspace/message-arriving', (transaction, sessionId, message) =>
    logs.isRunning(sessionId) ? inboxes.add(transaction, sessionId, 'next-step', message) : undefined,
  );
  const agent = new Agent({
    ...surroundings,
    inboxes,
    events: new AgentEvents(),
    connections: new Connections(surroundings),
    retries: new Retries(db),
    approvals: new Approvals(clock, notices),
    tools: async (signal) => [...(await builtInTools()), ...(await toolServers.tools(signal))],
  });
  return { agent, toolServers };
}
