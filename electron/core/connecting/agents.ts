// How each agent is given an MCP server. Its own command does that where it has one.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import type { Connectable } from '../../../shared/agent/connecting.ts';
import { pick } from '../../../shared/json.ts';
import { badSettings, readSettings, textOfSettings } from './settings-file.ts';

export const SERVER_NAME = 'dogear';

export interface Place {
  /** The agent's folder. */
  root: string;
  home: string;
  env: NodeJS.ProcessEnv;
}

interface AgentSetUp {
  program: string;
  /** The server of that name, as the agent's settings have it. */
  serverIn(place: Place): unknown;
  /** The arguments of its own command, or else the file and the entry to write. */
  adding:
    | { add(command: string[]): string[]; remove: string[]; dropsCommentsOf?(place: Place): string }
    | { file(place: Place): string; entry(command: string[]): object };
  /** Whether Dogear can tell that it asks for permission. */
  permissions: 'shown' | 'by-hook' | 'hidden' | 'never-asks';
}

function codexServer({ root }: Place): unknown {
  const path = join(root, 'config.toml');
  const text = textOfSettings(path);
  try {
    return pick(parseToml(text), 'mcp_servers', SERVER_NAME);
  } catch {
    throw badSettings(path);
  }
}

function openCodeFile({ home, env }: Place): string {
  const [commented, plain] = ['opencode.jsonc', 'opencode.json'].map((name) =>
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode', name),
  ) as [string, string];
  return existsSync(commented) ? commented : plain;
}

function serverInFile(path: string): unknown {
  return pick(readSettings(path), 'mcpServers', SERVER_NAME);
}

export const SET_UPS: Record<Connectable, AgentSetUp> = {
  'claude-code': {
    program: 'claude',
    serverIn: ({ home, env }) => serverInFile(join(env.CLAUDE_CONFIG_DIR || home, '.claude.json')),
    adding: {
      add: (command) => ['mcp', 'add', '--scope', 'user', SERVER_NAME, '--', ...command],
      remove: ['mcp', 'remove', '--scope', 'user', SERVER_NAME],
    },
    permissions: 'shown',
  },
  codex: {
    program: 'codex',
    serverIn: codexServer,
    adding: {
      add: (command) => ['mcp', 'add', SERVER_NAME, '--', ...command],
      remove: ['mcp', 'remove', SERVER_NAME],
      dropsCommentsOf: ({ root }) => join(root, 'config.toml'),
    },
    permissions: 'by-hook',
  },
  'gemini-cli': {
    program: 'gemini',
    serverIn: ({ root }) => serverInFile(join(root, 'settings.json')),
    adding: {
      add: ([program = '', ...args]) => ['mcp', 'add', '--scope', 'user', SERVER_NAME, program, '--', ...args],
      remove: ['mcp', 'remove', '--scope', 'user', SERVER_NAME],
    },
    permissions: 'hidden',
  },
  opencode: {
    program: 'opencode',
    serverIn: (place) => pick(readSettings(openCodeFile(place)), 'mcp', SERVER_NAME),
    adding: { file: openCodeFile, entry: (command) => ({ type: 'local', command }) },
    permissions: 'hidden',
  },
  pi: {
    program: 'pi',
    serverIn: ({ root }) => serverInFile(join(root, 'mcp.json')),
    adding: { add: (command) => ['mcp', 'add', SERVER_NAME, '--', ...command], remove: ['mcp', 'remove', SERVER_NAME] },
    permissions: 'never-asks',
  },
};
