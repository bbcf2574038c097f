import { randomUUID } from 'node:crypto';
import type { ToolServer } from '../../../../shared/agent/models.ts';
import type { ArgsOf, ResultOf } from '../../../../shared/api/calls.ts';
import { DogearError, messageOf } from '../../../../shared/errors.ts';
import { MINUTE } from '../../../../shared/instants.ts';
import { type Host, requireVault } from '../../host.ts';
import type { NoticeBoard } from '../../notice-board.ts';
import type { ChangeQueue } from '../../queue.ts';
import type { SettingsStore } from '../../settings.ts';
import { safeName } from '../models/prompt.ts';
import type { Tool } from '../tool.ts';
import type { ToolServerLink } from './connect.ts';

/** A server that would not start is left alone for this long, so that it does not hold up every turn. */
const REST_AFTER_A_FAILURE = 10 * MINUTE;

interface Surroundings {
  host: Host;
  queue: ChangeQueue;
  notices: NoticeBoard;
  settings: SettingsStore;
}

/** The MCP servers that the user has added. Each is started when a turn first needs it. */
export class ToolServers {
  readonly #with: Surroundings;
  readonly #links = new Map<string, Promise<ToolServerLink>>();
  readonly #failedAt = new Map<string, number>();
  readonly #closing = new AbortController();

  constructor(surroundings: Surroundings) {
    this.#with = surroundings;
  }

  list(): ToolServer[] {
    return this.#with.settings.get('toolServers') ?? [];
  }

  async add({ name, target, secrets = '' }: ArgsOf<'tools.add'>): Promise<ToolServer> {
    if (this.list().some((other) => other.name === name)) {
      throw new DogearError('api/invalid-arguments', `There is a server named "${name}" already.`);
    }
    const server = { id: `tools-${randomUUID()}`, name, target, hasSecrets: secrets.trim() !== '', alwaysAllowed: [] };
    const vault = server.hasSecrets ? requireVault(this.#with.host) : undefined;
    await this.#link(server, secrets);
    await vault?.set(server.id, secrets);
    await this.#change((all) => [...all, server]);
    return server;
  }

  async offered(id: string): Promise<ResultOf<'tools.offered'>> {
    const { tools } = await this.#link(this.#require(id));
    return tools.map(({ name, description }) => ({ name, description }));
  }

  setAlwaysAllowed(id: string, tool: string, allowed: boolean): Promise<null> {
    const change = (server: ToolServer): ToolServer => {
      const others = server.alwaysAllowed.filter((name) => name !== tool);
      return { ...server, alwaysAllowed: allowed ? [...others, tool] : others };
    };
    return this.#change((all) => all.map((server) => (server.id === id ? change(server) : server)));
  }

  async remove(id: string): Promise<null> {
    await this.#change((all) => all.filter((server) => server.id !== id));
    await this.#with.host.vault?.set(id, null);
    await this.#unlink(id);
    return null;
  }

  /** The tools of every server that answers. One that does not is reported, and costs the turn only its tools. */
  async tools(signal: AbortSignal): Promise<Tool[]> {
    const { notices, host } = this.#with;
    const offers = this.list().map(async (server) => {
      if (host.clock.now() - (this.#failedAt.get(server.id) ?? 0) < REST_AFTER_A_FAILURE) return [];
      try {
        return (await this.#link(server)).tools.map((definition) => this.#asTool(server, definition));
      } catch (error) {
        this.#failedAt.set(server.id, host.clock.now());
        notices.publish({ type: 'problem', failure: { code: 'tools/failed', message: messageOf(error) } });
        return [];
      }
    });
    const stopped = new Promise<never[]>((resolve) => signal.addEventListener('abort', () => resolve([])));
    const tools = signal.aborted ? [] : (await Promise.race([Promise.all(offers), stopped])).flat();
    // Names are cut and reduced to what providers accept, which can make two alike.
    return tools.map((tool, index) =>
      tools.findIndex(({ name }) => name === tool.name) < index
        ? { ...tool, name: `${tool.name.slice(0, 58)}_${index}` }
        : tool,
    );
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#links.keys()].map((id) => this.#unlink(id)));
  }

  #asTool({ id, name: server }: ToolServer, definition: ToolServerLink['tools'][number]): Tool {
    const tool = definition.name;
    return {
      ...definition,
      name: safeName(`${safeName(server).slice(0, 20)}__${tool}`),
      needsApproval: {
        server,
        tool,
        isAlwaysAllowed: () => this.list().some((stored) => stored.id === id && stored.alwaysAllowed.includes(tool)),
        allowAlways: async () => void (await this.setAlwaysAllowed(id, tool, true)),
      },
      run: async (args, _sessionId, signal) => {
        const link = await this.#link(this.#require(id));
        return link.call(tool, args, signal).catch((error: unknown) => {
          // The server may have hung or lost its session, so the next call starts afresh.
          if (!signal.aborted) void this.#unlink(id);
          throw new Error(
            `${server} did not answer, and the call may or may not have taken effect: ${messageOf(error)}`,
          );
        });
      },
    };
  }

  #require(id: string): ToolServer {
    const server = this.list().find((candidate) => candidate.id === id);
    if (!server) throw new DogearError('tools/failed', 'That tool server has been removed.');
    return server;
  }

  #link({ id, name, target, hasSecrets }: ToolServer, typedSecrets?: string): Promise<ToolServerLink> {
    const { fetch, vault } = this.#with.host;
    const forget = (): void => void (this.#links.get(id) === link && this.#links.delete(id));
    const connect = async (): Promise<ToolServerLink> => {
      try {
        const { connectToolServer } = await import('./connect.ts');
        const secrets = typedSecrets ?? (hasSecrets ? await vault?.get(id) : '');
        if (typeof secrets !== 'string') throw new Error('its keys are kept by the app, and cannot be read here');
        const connected = await connectToolServer(target, secrets, {
          fetch,
          signal: this.#closing.signal,
          onClose: forget,
        });
        this.#failedAt.delete(id);
        return connected;
      } catch (error) {
        forget();
        throw new DogearError('tools/failed', `The tool server "${name}" could not be started: ${messageOf(error)}`);
      }
    };
    const link: Promise<ToolServerLink> = this.#links.get(id) ?? connect();
    this.#links.set(id, link);
    return link;
  }

  async #unlink(id: string): Promise<void> {
    const link = this.#links.get(id);
    this.#links.delete(id);
    await link?.then(({ close }) => close()).catch(() => {});
  }

  #change(change: (all: ToolServer[]) => ToolServer[]): Promise<null> {
    const { queue, settings, notices } = this.#with;
    return queue.change((transaction) => {
      settings.set('toolServers', change(this.list()));
      transaction.afterCommit(() => notices.publish({ type: 'tools.changed', servers: this.list() }));
      return null;
    });
  }
}
