// No setting makes OpenCode ask before every act and also keeps the user's own denials, so Dogear gives it a plugin.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isObject } from '../../../../../shared/json.ts';
import { temporaryName } from '../../../base/temporary-files.ts';

type Rule = string | Record<string, string>;
type Rules = string | Record<string, Rule>;

interface Version1Config {
  permission?: Rules;
  agent?: Record<string, { permission?: Rules }>;
  mcp?: Record<string, unknown>;
}

interface Version1Context {
  /** The ids of its built-in tools and of the user's own, but not those of MCP servers. */
  client: { tool: { ids(): Promise<{ data: string[] }> } };
}

interface Version2Call {
  tool: string;
  sessionID: string;
  agent: string;
  messageID: string;
  id: string;
}

interface Version2Context {
  permission: {
    hook(name: 'evaluate', hook: (request: { action: string; effect: string }) => void): unknown;
    /** Asks, if the rules say so, and throws for a no. */
    assert(request: object): Promise<unknown>;
  };
  tool: { hook(name: 'execute.before', hook: (call: Version2Call) => Promise<void>): unknown };
}

/** Runs inside OpenCode, from its source text, so it may use nothing else of this file. */
function askingPlugin(sayLoaded: () => void): object {
  const harmless = ['read', 'glob', 'grep', 'list', 'todoread', 'todowrite'];
  const asking = (effect: string, action: string): string =>
    effect === 'allow' && !harmless.includes(action) ? 'ask' : effect;
  const mapValues = <From, To>(all: Record<string, From>, change: (value: From, key: string) => To) =>
    Object.fromEntries(Object.entries(all).map(([key, value]) => [key, change(value, key)]));

  /** In version 1 the last rule that matches wins, so `first` goes before the user's own, whose order is kept. */
  const withFirst = (first: Record<string, Rule>, rules: Rules = {}): Record<string, Rule> => {
    const own = mapValues(typeof rules === 'string' ? { '*': rules } : rules, (rule, action) =>
      typeof rule === 'string' ? asking(rule, action) : mapValues(rule, (effect) => asking(effect, action)),
    );
    return { ...Object.fromEntries(Object.entries(first).filter(([action]) => !(action in own))), ...own };
  };

  // These look at the permissions themselves. Any other tool, such as one that the user has added, just runs.
  const obeying = [
    ...harmless,
    'bash',
    'shell',
    'edit',
    'multiedit',
    'write',
    'patch',
    'apply_patch',
    'skill',
    'subagent',
    'webfetch',
    'websearch',
    'codesearch',
    'lsp',
    'question',
    'invalid',
  ];

  const version1 = async ({ client }: Version1Context): Promise<object> => ({
    // This version lets no plugin ask. It also refuses `task`, since a subagent's questions never reach Dogear.
    'tool.execute.before': async ({ tool }: { tool: string }): Promise<void> => {
      const withThatName = (await client.tool.ids()).data.filter((id) => id === tool).length;
      if (withThatName > (obeying.includes(tool) ? 1 : 0))
        throw new Error(`${tool} cannot ask the user for permission, so it is off in a turn that Dogear has started.`);
    },
    config: (config: Version1Config): void => {
      const reading = Object.fromEntries(harmless.map((action) => [action, 'allow']));
      const read = { '*': 'allow', '*.env': 'ask', '*.env.*': 'ask' };
      config.permission = withFirst({ '***': 'ask', ...reading, read }, config.permission);
      // These two are built not to edit, which the first rule above would turn into a question.
      const readOnly = ['plan', 'explore'];
      config.agent = mapValues({ plan: {}, explore: {}, ...config.agent }, (agent: { permission?: Rules }, name) => ({
        ...agent,
        permission: withFirst(readOnly.includes(name) ? { edit: 'deny' } : {}, agent.permission),
      }));
      sayLoaded();
    },
  });

  const version2 = async ({ permission, tool: tools }: Version2Context): Promise<void> => {
    // The tools that a script calls come with the id of the script, which the user has seen whole.
    const allowed = new Set<string>();
    await tools.hook('execute.before', async ({ tool, sessionID, agent, messageID, id }) => {
      if (obeying.includes(tool) || allowed.has(messageID + id)) return;
      const source = { type: 'tool', messageID, id };
      await permission.assert({ sessionID, agent, action: tool, resources: ['*'], source });
      allowed.add(messageID + id);
    });
    await permission.hook('evaluate', (request) => {
      request.effect = asking(request.effect, request.action);
    });
    sayLoaded();
  };

  return { id: 'dogear-ask-first', server: version1, setup: version2 };
}

/** What the user has put into `OPENCODE_CONFIG_CONTENT`, or undefined if nothing can be added to it. */
function configIn(content: string | undefined): Record<string, unknown> | undefined {
  try {
    const config: unknown = JSON.parse(content || '{}');
    return isObject(config) ? config : undefined;
  } catch {
    return undefined;
  }
}

/** The plugin, in a folder of its own for one start of OpenCode. */
export class OpenCodePlugin implements Disposable {
  readonly #folder = join(tmpdir(), temporaryName());
  readonly #mark = join(this.#folder, 'loaded');
  /** To add to OpenCode's environment. */
  readonly env: Record<string, string> = {};

  constructor(usersEnv: NodeJS.ProcessEnv) {
    const file = join(this.#folder, 'index.js');
    mkdirSync(this.#folder, { mode: 0o700 });
    writeFileSync(join(this.#folder, 'package.json'), '{"type": "module"}');
    writeFileSync(
      file,
      `import { writeFileSync } from 'node:fs';
export default (${askingPlugin})(() => writeFileSync(${JSON.stringify(this.#mark)}, ''));`,
    );
    const config = configIn(usersEnv.OPENCODE_CONFIG_CONTENT);
    if (!config) return;
    const plugin = [config.plugin ?? [], pathToFileURL(file).href].flat();
    const plugins = [config.plugins ?? [], this.#folder].flat();
    this.env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ ...config, plugin, plugins });
  }

  /** OpenCode goes on without a plugin that it cannot load, or when it is told to load none. */
  get isLoaded(): boolean {
    return existsSync(this.#mark);
  }

  [Symbol.dispose](): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
