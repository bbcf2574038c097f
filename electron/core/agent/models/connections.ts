import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import {
  type Connection,
  connectionName,
  FROM_ENVIRONMENT,
  isHttp,
  type ListedModel,
  type ModelChoice,
  PRESETS,
  SMALLEST_CONTEXT,
} from '../../../../shared/agent/models.ts';
import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { DogearError, messageOf } from '../../../../shared/errors.ts';
import { MINUTE } from '../../../../shared/instants.ts';
import { type Host, requireVault } from '../../host.ts';
import type { NoticeBoard } from '../../notice-board.ts';
import type { ChangeQueue } from '../../queue.ts';
import type { SettingsStore } from '../../settings.ts';
import { typedMessage } from '../../workspace/conversations.ts';
import { ModelError, type ModelRoute } from '../model-route.ts';
import { baseAddress, type Endpoint } from './endpoint.ts';
import { listModels } from './listing.ts';

interface Surroundings {
  db: Database;
  host: Host;
  queue: ChangeQueue;
  notices: NoticeBoard;
  settings: SettingsStore;
}

function prepare(db: Database) {
  return {
    choice: db.prepare<[string], ModelChoice>(
      'SELECT connection_id AS connectionId, model FROM session_models WHERE session_id = ?',
    ),
    choose: db.prepare<[string, string, string]>('INSERT OR REPLACE INTO session_models VALUES (?, ?, ?)'),
    unchoose: db.prepare<[string]>('DELETE FROM session_models WHERE session_id = ?'),
  };
}

function fromEnvironment({ env }: Host): Connection[] {
  const [url, model] = [env.DOGEAR_MODEL_URL?.trim() ?? '', env.DOGEAR_MODEL?.trim() ?? ''];
  if (!url && !model) return [];
  const size = Number(env.DOGEAR_MODEL_CONTEXT);
  const contextWindow = size >= SMALLEST_CONTEXT ? Math.floor(size) : null;
  const hasKey = Boolean(env.DOGEAR_MODEL_KEY);
  return [
    { id: FROM_ENVIRONMENT, preset: 'compatible', url: baseAddress(url), model, models: [], contextWindow, hasKey },
  ];
}

function failed(error: unknown): never {
  throw error instanceof DogearError ? error : new DogearError('model/failed', messageOf(error));
}

/** The model servers that the user has set up, and which of them each session uses. */
export class Connections {
  readonly #with: Surroundings;
  readonly #sql: ReturnType<typeof prepare>;
  /** Context sizes learnt from refusals, until the connection is next saved. */
  readonly #learnt = new Map<string, number>();

  constructor(surroundings: Surroundings) {
    this.#with = surroundings;
    this.#sql = prepare(surroundings.db);
  }

  list(): Connection[] {
    return [...this.#stored(), ...fromEnvironment(this.#with.host)];
  }

  any(): boolean {
    return this.list().length > 0;
  }

  choiceOf(sessionId: string): ModelChoice | null {
    const choice = this.#sql.choice.get(sessionId);
    return choice && this.list().some(({ id }) => id === choice.connectionId) ? choice : null;
  }

  choose(sessionId: string, choice: ModelChoice | null): ModelChoice | null {
    if (choice) this.#sql.choose.run(sessionId, this.#require(choice.connectionId).id, choice.model);
    else this.#sql.unchoose.run(sessionId);
    return choice;
  }

  async routeFor(sessionId: string): Promise<ModelRoute> {
    const choice = this.choiceOf(sessionId);
    const connection = choice ? this.#require(choice.connectionId) : this.list()[0];
    if (!connection) throw new ModelError('NO_MODEL', 'No model is connected, so nothing ran.');
    if (!connection.model || !isHttp(connection.url) || !URL.canParse(connection.url)) {
      throw new ModelError(
        'NO_MODEL',
        'Set both DOGEAR_MODEL_URL, starting with http:// or https://, and DOGEAR_MODEL.',
      );
    }
    const model = choice?.model ?? connection.model;
    const name = `${connection.id} ${model}`;
    const stated = connection.contextWindow ?? connection.models.find(({ id }) => id === model)?.contextWindow;
    const contextWindow = this.#learnt.get(name) ?? stated ?? PRESETS[connection.preset].contextWindow;
    return this.#route(await this.#endpoint(connection), model, contextWindow, (size) => this.#learnt.set(name, size));
  }

  async offered(server: ArgsOf<'models.offered'>): Promise<ListedModel[]> {
    return listModels(await this.#endpoint(server).catch(failed), this.#with.host.clock.now()).catch(failed);
  }

  async test({ model, ...server }: ArgsOf<'models.test'>): Promise<null> {
    const request = { system: 'Be brief.', messages: [typedMessage('Reply with the word OK.', false)], tools: [] };
    try {
      const route = this.#route(await this.#endpoint(server), model, SMALLEST_CONTEXT);
      await Array.fromAsync(route.stream(request, AbortSignal.timeout(2 * MINUTE)));
      return null;
    } catch (error) {
      return failed(error);
    }
  }

  async save({ model, models, contextWindow, ...server }: ArgsOf<'models.save'>): Promise<Connection> {
    const vault = requireVault(this.#with.host);
    const earlier = this.#stored().find(({ id }) => id === server.id);
    const { preset, url, key } = await this.#endpoint(server).catch(failed);
    if (!key && PRESETS[preset].where === 'hosted' && url === PRESETS[preset].url) {
      throw new DogearError('api/invalid-arguments', `${PRESETS[preset].name} needs a key.`);
    }
    const saved: Connection = {
      id: earlier?.id ?? `model-${randomUUID()}`,
      preset,
      url,
      model,
      models: models ?? earlier?.models ?? [],
      contextWindow: contextWindow ?? null,
      hasKey: key !== '',
    };
    await vault.set(saved.id, key || null);
    await this.#change((all) =>
      earlier ? all.map((other) => (other.id === saved.id ? saved : other)) : [...all, saved],
    );
    this.#learnt.clear();
    return saved;
  }

  makeUsual(id: string): Promise<null> {
    return this.#change((all) => all.toSorted((left, right) => Number(right.id === id) - Number(left.id === id)));
  }

  async remove(id: string): Promise<null> {
    await requireVault(this.#with.host).set(id, null);
    return this.#change((all) => all.filter((other) => other.id !== id));
  }

  #stored(): Connection[] {
    return (this.#with.host.vault && this.#with.settings.get('connections')) ?? [];
  }

  #require(id: string): Connection {
    const connection = this.list().find((candidate) => candidate.id === id);
    if (!connection) throw new DogearError('model/none', 'That model is no longer connected.');
    return connection;
  }

  #change(change: (all: Connection[]) => Connection[]): Promise<null> {
    const { queue, settings, notices } = this.#with;
    return queue.change((transaction) => {
      settings.set('connections', change(this.#stored()));
      transaction.afterCommit(() => notices.publish({ type: 'models.changed', connections: this.list() }));
      return null;
    });
  }

  async #endpoint({ id, preset, url, key }: ArgsOf<'models.offered'>): Promise<Endpoint> {
    const { host } = this.#with;
    // A redirect would carry the key to wherever it points.
    const fetch: Host['fetch'] = (address, init) => host.fetch(address, { ...init, redirect: 'error' });
    const endpoint = { preset, url: baseAddress(url), key: key ?? '', fetch };
    const stored = this.list().find((connection) => connection.id === id);
    if (key !== undefined || !stored?.hasKey) return endpoint;
    if (new URL(stored.url).origin !== new URL(endpoint.url).origin) {
      throw new ModelError(
        'AUTH',
        'The address has changed. Enter the key again, so that it goes only where you mean it to.',
      );
    }
    const kept = stored.id === FROM_ENVIRONMENT ? host.env.DOGEAR_MODEL_KEY?.trim() : await host.vault?.get(stored.id);
    if (!kept)
      throw new ModelError('AUTH', `The key for ${connectionName(stored)} cannot be read. Enter it again in Settings.`);
    return { ...endpoint, key: kept };
  }

  #route(endpoint: Endpoint, model: string, contextWindow: number, learn?: (size: number) => void): ModelRoute {
    const { clock } = this.#with.host;
    const provider = endpoint.preset;
    return {
      provider,
      model,
      contextWindow,
      keepContextWindow() {
        learn?.(this.contextWindow);
      },
      async *stream(request, signal) {
        const { streamReply } = await import('./stream.ts');
        yield* streamReply(endpoint, { provider, model, contextWindow: this.contextWindow }, request, signal, clock);
      },
    };
  }
}
