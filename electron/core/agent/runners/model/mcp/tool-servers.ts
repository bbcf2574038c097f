import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import type { ToolServer } from '../../../../../../shared/agent/models.ts';
import type { ArgsOf, ResultOf } from '../../../../../../shared/api/calls.ts';
import { DogearError, failureOf, messageOf, wordsOf } from '../../../../../../shared/errors.ts';
import { MINUTE } from '../../../../../../shared/instants.ts';
import { worded } from '../../../../../../shared/locales/wording.ts';
import type { ToolDefinition } from '../../../../../../shared/session/events.ts';
import type { Host } from '../../../../base/host.ts';
import type { Keys } from '../../../../base/keys.ts';
import type { NoticeBoard } from '../../../../base/notice-board.ts';
import type { ChangeQueue } from '../../../../base/queue.ts';
import type { SettingsStore } from '../../../../base/settings.ts';
import { Removals } from '../removals.ts';
import type { Tool } from '../tool.ts';
import { Links } from './links.ts';
import { toolName } from './tool-names.ts';

/** A server that would not start is left alone for this long, so that it does not hold up every turn. */
const REST_AFTER_A_FAILURE = 10 * MINUTE;

interface Dependencies {
  host: Host;
  keys: Keys;
  queue: ChangeQueue;
  notices: NoticeBoard;
  settings: SettingsStore;
}

/** The MCP servers that the user has added, and their tools as the model sees them. */
export class ToolServers {
  readonly #deps: Dependencies;
  readonly #links: Links;
  readonly #removals: Removals<ToolServer>;
  readonly #adding = new Map<string, AbortController>();
  readonly #failures = new Map<string, { at: number; message: string }>();
  /** Still offered while their server is down, since a changed list costs the provider's cache of the conversation. */
  readonly #lastTools = new Map<string, ToolDefinition[]>();

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
    this.#links = new Links(dependencies.host, dependencies.keys);
    this.#removals = new Removals(dependencies.keys, (change) => this.#change(change));
  }

  list(): ToolServer[] {
    return this.#deps.settings.get('toolServers') ?? [];
  }

  async add({ name, target, secrets = '', attemptId = randomUUID() }: ArgsOf<'tools.add'>): Promise<ToolServer> {
    const { keys } = this.#deps;
    const server = { id: `tools-${randomUUID()}`, name, target, hasSecrets: secrets.trim() !== '', alwaysAllowed: [] };
    this.#requireFreeName(server);
    if (server.hasSecrets) keys.requireKeyring();
    const cancel = new AbortController();
    this.#adding.set(attemptId, cancel);
    try {
      await this.#links.tryOut(server, secrets, cancel.signal);
      if (server.hasSecrets) await keys.set(server, secrets);
      await this.#change((all) => {
        cancel.signal.throwIfAborted();
        this.#requireFreeName(server);
        return [...all, server];
      });
      return server;
    } catch (error) {
      await this.#links.close(server.id);
      if (server.hasSecrets) keys.remove(server.id);
      throw cancel.signal.reason ?? error;
    } finally {
      this.#adding.delete(attemptId);
    }
  }

  cancelAdd(attemptId: string): null {
    this.#adding.get(attemptId)?.abort(new DogearError('tools/failed', worded('models.cancelledServerNot')));
    return null;
  }

  confirm(id: string): Promise<null> {
    const { unconfirmed: _, ...confirmed } = this.#require(id);
    this.#failures.delete(id);
    return this.#change((all) => all.map((server) => (server.id === id ? confirmed : server)));
  }

  async offered(id: string): Promise<ResultOf<'tools.offered'>> {
    const tools = await this.#links.tools(this.#require(id));
    this.#failures.delete(id);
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
    await this.#removals.remove(id, this.list());
    await this.#links.close(id);
    return null;
  }

  undoRemove(id: string): Promise<null> {
    return this.#removals.undo(id, (server) => this.#requireFreeName(server));
  }

  async tools(signal: AbortSignal): Promise<Tool[]> {
    if (signal.aborted) return [];
    const offers = this.list().map(async (server) =>
      (await this.#definitionsOf(server)).map((definition) => this.#asTool(server, definition)),
    );
    const stopped = Promise.withResolvers<never[]>();
    using _listening = addAbortListener(signal, () => stopped.resolve([]));
    const tools = (await Promise.race([Promise.all(offers), stopped.promise])).flat();
    // Names are cut and reduced to what providers accept, which can make two alike.
    return tools.map((tool, index) =>
      tools.findIndex(({ name }) => name === tool.name) < index
        ? { ...tool, name: `${tool.name.slice(0, 58)}_${index}` }
        : tool,
    );
  }

  close(): Promise<void> {
    return this.#links.closeAll();
  }

  /** A server that does not answer is reported once, and does not end the turn. */
  async #definitionsOf(server: ToolServer): Promise<ToolDefinition[]> {
    const { notices, host } = this.#deps;
    const { id } = server;
    const failure = this.#failures.get(id);
    try {
      if (!failure || Math.abs(host.clock.now() - failure.at) >= REST_AFTER_A_FAILURE) {
        // Some servers list them in a new order each time.
        this.#lastTools.set(
          id,
          (await this.#links.tools(server)).toSorted((left, right) => (left.name < right.name ? -1 : 1)),
        );
        this.#failures.delete(id);
      }
    } catch (error) {
      const message = messageOf(error);
      if (message !== this.#failures.get(id)?.message)
        notices.publish({ type: 'problem', failure: failureOf('tools/failed', wordsOf(error)) });
      this.#failures.set(id, { at: host.clock.now(), message });
    }
    return this.#lastTools.get(id) ?? [];
  }

  #asTool({ id, name: server }: ToolServer, { name: tool, description, parameters }: ToolDefinition): Tool {
    const name = toolName(server, tool);
    return {
      name,
      description: name === `${server}__${tool}` ? description : `"${tool}", from "${server}". ${description}`.trim(),
      parameters,
      needsApproval: {
        server,
        tool,
        isAlwaysAllowed: () => this.list().some((stored) => stored.id === id && stored.alwaysAllowed.includes(tool)),
        allowAlways: async () => void (await this.setAlwaysAllowed(id, tool, true)),
      },
      run: async (args, _sessionId, signal) => this.#links.call(this.#require(id), tool, args, signal),
    };
  }

  #require(id: string): ToolServer {
    const server = this.list().find((candidate) => candidate.id === id);
    if (!server) throw new DogearError('tools/failed', worded('models.toolServerRemoved'));
    return server;
  }

  #requireFreeName({ id, name }: ToolServer): void {
    if (this.list().some((other) => other.name === name && other.id !== id))
      throw new DogearError('api/invalid-arguments', worded('models.serverNamedAlready', { name }));
  }

  #change(change: (all: ToolServer[]) => ToolServer[]): Promise<null> {
    const { queue, settings, notices } = this.#deps;
    return queue.change((transaction) => {
      settings.set('toolServers', change(this.list()));
      transaction.afterCommit(() => notices.publish({ type: 'tools.changed', servers: this.list() }));
      return null;
    });
  }
}
