import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AgentCapabilities, ResumeSessionResponse } from '@agentclientprotocol/sdk';
import type { AgentCheck, AgentCommand } from '../../../../../shared/agent/outside-agents.ts';
import { type Failure, toFailure } from '../../../../../shared/errors.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import type { Host } from '../../../base/host.ts';
import { AgentError } from './agent-error.ts';
import { AgentLink } from './link.ts';

const NOT_FOUND = -32_002;
/** The protocol has no code for the first, and agents seldom use the one for the second. */
const IN_USE = /active.writer|already (in use|open|active)|in use by|is locked|is busy/i;
const UNKNOWN =
  /(session|thread)\b.{0,80}(not found|does not exist)|no rollout|(invalid|unknown|no such|no previous) session/i;
/** Agents' names for the mode in which they ask before acting, the most careful first. */
const CAREFUL_MODES = ['read-only', 'default'];

export function inUse(name: string): AgentError {
  return new AgentError('AGENT_BUSY', worded('agents.busy', { name }));
}

export function gone(name: string): AgentError {
  return new AgentError('AGENT_GONE', worded('agents.gone', { name }));
}

export function explainInUse(name: string, said: string): AgentError | undefined {
  return IN_USE.test(said) ? new AgentError('AGENT_LOCKED', worded('agents.held', { name })) : undefined;
}

function canResume(offers: AgentCapabilities | undefined): boolean {
  return Boolean(offers?.sessionCapabilities?.resume || offers?.loadSession);
}

/** Says whether the agent has such a mode. It offers its modes in a list of their own, or as one of its options. */
async function chooseCarefulMode(
  link: AgentLink,
  sessionId: string,
  { modes, configOptions }: ResumeSessionResponse,
): Promise<boolean> {
  const modeId = CAREFUL_MODES.find((careful) => modes?.availableModes.some(({ id }) => id === careful));
  if (modeId) {
    if (modeId !== modes?.currentModeId)
      await link.answerTo(link.agent.request('session/set_mode', { sessionId, modeId }));
    return true;
  }
  const option = configOptions?.find(({ category }) => category === 'mode');
  const offered =
    option?.type === 'select' ? option.options.flatMap((one) => ('group' in one ? one.options : one)) : [];
  const value = CAREFUL_MODES.find((careful) => offered.some((one) => one.value === careful));
  if (option && value && value !== option.currentValue)
    await link.answerTo(link.agent.request('session/set_config_option', { sessionId, configId: option.id, value }));
  return value !== undefined;
}

/** Has the agent take up a session of its own. Says whether it could be made to ask before it acts. */
export async function openSession(
  link: AgentLink,
  offers: AgentCapabilities | undefined,
  sessionId: string,
  cwd: string,
): Promise<{ asksFirst: boolean }> {
  const { name, agent } = link;
  if (!canResume(offers)) throw new AgentError('AGENT_FAILED', worded('agents.cannotResume', { name }));
  const method = offers?.sessionCapabilities?.resume ? 'session/resume' : 'session/load';
  const opened: ResumeSessionResponse | null = await link.answerTo(
    agent.request(method, { sessionId, cwd, mcpServers: [] }),
    (said, code) => explainInUse(name, said) ?? (code === NOT_FOUND || UNKNOWN.test(said) ? gone(name) : undefined),
  );
  return { asksFirst: link.plugin ? link.plugin.isLoaded : await chooseCarefulMode(link, sessionId, opened ?? {}) };
}

/** It asks for a session that cannot exist: an agent checks its sign-in first, and nothing is added to its history. */
export async function checkAgent(
  command: AgentCommand,
  host: Host,
  stop: AbortSignal,
): Promise<AgentCheck & { failure?: Failure }> {
  const check: AgentCheck = { starts: false, signedIn: null, resumes: false, name: null };
  const folder = mkdtempSync(join(tmpdir(), 'dogear-agent-'));
  let link: AgentLink | undefined;
  const giveUp = (): void => link?.fail(stop.reason);
  stop.addEventListener('abort', giveUp);
  try {
    link = await AgentLink.start(command, { cwd: folder }, host, {
      updated: () => {},
      asked: async () => ({ outcome: { outcome: 'cancelled' } }),
    });
    stop.throwIfAborted();
    const { agentCapabilities: offers, agentInfo } = await link.initialize();
    const name = agentInfo ? `${agentInfo.title ?? agentInfo.name} ${agentInfo.version}`.slice(0, 100) : null;
    Object.assign(check, { starts: true, resumes: canResume(offers), name });
    await openSession(link, offers, randomUUID(), folder);
    return { ...check, signedIn: true };
  } catch (error) {
    const fault = error instanceof AgentError && error.fault;
    if (fault === 'AGENT_GONE') return { ...check, signedIn: true };
    if (fault === 'AGENT_FAILED' && check.resumes) return check;
    return { ...check, ...(fault === 'AGENT_SIGNED_OUT' && { signedIn: false }), failure: toFailure(error) };
  } finally {
    stop.removeEventListener('abort', giveUp);
    await link?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
