import type { ToolServer } from '../../../../../../shared/agent/models.ts';
import { DogearError, messageOf, WordedError, wordsOf } from '../../../../../../shared/errors.ts';
import { worded } from '../../../../../../shared/locales/wording.ts';
import type { ToolDefinition } from '../../../../../../shared/session/events.ts';
import type { Host } from '../../../../base/host.ts';
import type { Keys } from '../../../../base/keys.ts';
import type { ToolOutput } from '../tool.ts';
import type { ToolServerLink } from './connect.ts';

/** The open links to MCP servers. Each is made when it is first needed, and again after it has ended. */
export class Links {
  readonly #host: Host;
  readonly #keys: Keys;
  readonly #open = new Map<string, Promise<ToolServerLink>>();
  readonly #closing = new AbortController();

  constructor(host: Host, keys: Keys) {
    this.#host = host;
    this.#keys = keys;
  }

  /** For a server that is being added, whose secrets are not stored yet. */
  async tryOut(server: ToolServer, secrets: string, cancel: AbortSignal): Promise<void> {
    await this.#link(server, secrets, AbortSignal.any([cancel, this.#closing.signal]));
  }

  async tools(server: ToolServer): Promise<ToolDefinition[]> {
    const link = await this.#link(server);
    // Listing fails once a session has expired.
    return link.tools().catch(async () => {
      await this.close(server.id);
      return (await this.#link(server)).tools();
    });
  }

  async call(
    server: ToolServer,
    tool: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<ToolOutput> {
    for (let tries = 0; tries < 2; tries++) {
      const link = await this.#link(server);
      const output = await link.call(tool, args, signal).catch((error: unknown) => {
        // The server may have hung, so the next call starts afresh.
        if (!signal.aborted) void this.close(server.id);
        throw new Error(
          `${server.name} did not answer, and the call may or may not have taken effect: ${messageOf(error)}`,
        );
      });
      if (output !== 'session-expired') return output;
      await this.close(server.id);
    }
    return { text: `${server.name} answered 404, in a new session too. Nothing was done.`, isError: true };
  }

  async close(id: string): Promise<void> {
    const link = this.#open.get(id);
    this.#open.delete(id);
    await link?.then(({ close }) => close()).catch(() => {});
  }

  async closeAll(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#open.keys()].map((id) => this.close(id)));
  }

  async #secretsOf(server: ToolServer): Promise<string> {
    if (!server.hasSecrets) return '';
    if (!this.#keys.available) throw new WordedError(worded('models.keysKeptAppCannot'));
    const secrets = await this.#keys.get(server);
    if (secrets === null) throw new WordedError(worded('models.keysCannotRead'));
    return secrets;
  }

  #link(server: ToolServer, secrets?: string, signal: AbortSignal = this.#closing.signal): Promise<ToolServerLink> {
    const { id, name, target } = server;
    if (server.unconfirmed)
      return Promise.reject(new DogearError('tools/failed', worded('agents.serverUnconfirmed', { name })));
    const forget = (): void => void (this.#open.get(id) === link && this.#open.delete(id));
    const connect = async (): Promise<ToolServerLink> => {
      try {
        const { connectToolServer } = await import('./connect.ts');
        const options = { host: this.#host, signal, onClose: forget };
        return await connectToolServer(target, secrets ?? (await this.#secretsOf(server)), options);
      } catch (error) {
        forget();
        throw new DogearError('tools/failed', worded('models.toolServerFailed', { name, cause: wordsOf(error) }));
      }
    };
    const link: Promise<ToolServerLink> = this.#open.get(id) ?? connect();
    this.#open.set(id, link);
    return link;
  }
}
