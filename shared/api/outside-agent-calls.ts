import { z } from 'zod';
import { CONNECTABLE, CONNECTING_STEPS, type Connected } from '../agent/connecting.ts';
import { AGENT_KINDS, type AgentCheck, type ListedAgent } from '../agent/outside-agents.ts';
import type { Failure } from '../errors.ts';
import { worded } from '../locales/wording.ts';
import { path } from './arguments.ts';
import { takes } from './call.ts';
import { refusal } from './refusal.ts';

const kind = z.enum(AGENT_KINDS);
// A line break or a turn of direction could hide a part of the command from the user who confirms it.
const word = z
  .string()
  .max(1000)
  .regex(/^[^\p{Cc}\p{Cf}]*$/u, refusal(worded('agents.commandCharacter')));

/** With no command, it is the preset. */
export const newAgent = { kind, command: z.array(word).min(1).max(40).optional() };

export const outsideAgentCalls = {
  'agents.list': takes({}, { page: true }).gives<ListedAgent[]>(),
  'agents.set': takes(newAgent).gives<ListedAgent>(),
  /** Starts the stored command, and sends it no prompt. */
  'agents.test': takes({ kind }, { page: true, long: true }).gives<AgentCheck & { failure?: Failure }>(),
  'agents.connected': takes({}, { page: true }).gives<Connected[]>(),
  /** With `isConnected` false, it is forgotten. */
  'agents.setConnected': takes({
    kind: z.enum(CONNECTABLE),
    root: path,
    steps: z.array(z.enum(CONNECTING_STEPS)),
    isConnected: z.boolean(),
  }).gives<null>(),
  'agents.remove': takes({ kind }, { page: true }).gives<null>(),
  /** Works until Dogear closes. */
  'agents.undoRemove': takes({ kind }, { page: true }).gives<null>(),
};
