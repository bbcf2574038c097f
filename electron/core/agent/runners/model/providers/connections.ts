import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import {
  type Connection,
  connectionName,
  FROM_ENVIRONMENT,
  isHttp,
  isSameServer,
  type ListedModel,
  type ModelChoice,
  PRESETS,
  SMALLEST_CONTEXT,
} from '../../../../../../shared/agent/models.ts';
import type { ArgsOf } from '../../../../../../shared/api/calls.ts';
import { DogearError, wordsOf } from '../../../../../../shared/errors.ts';
import { MINUTE } from '../../../../../../shared/instants.ts';
import { verbatim, worded } from '../../../../../../shared/locales/wording.ts';
import type { Host } from '../../../../base/host.ts';
import type { Keys } from '../../../../base/keys.ts';
import type { NoticeBoard } from '../../../../base/notice-board.ts';
import type { ChangeQueue } from '../../../../base/queue.ts';
import type { SettingsStore } from '../../../../base/settings.ts';
import { typedMessage } from '../../../../workspace/conversations.ts';
import { ModelError, type ModelRoute } from '../model-route.ts';
import { Removals } from '../removals.ts';
import { baseAddress, type Endpoint } from './endpoint.ts';
import { listModels } from './listing.ts';

interface Dependencies {
  db: Database;
  host: Host;
  keys: Keys;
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
    replaceUnoffered: db.prepare<[string, string, string]>(
      'UPDATE session_models SET model = ? WHERE connection_id = ? AND model NOT IN (SELECT value FROM json_each(?))',
    ),
    unchoose: db.prepare<[string]>('DELETE FROM session_models WHERE session_id = ?'),
  };
}

function fromEnvironment({ env }: Host): Connection[] {
  const url = env.DOGEAR_MODEL_URL?.trim() ?? '';
  const model = env.DOGEAR_MODEL?.trim() ?? '';
  if (!url && !model) return [];
  const size = Number(env.DOGEAR_MODEL_CONTEXT);
  const contextWindow = size >= SMALLEST_CONTEXT ? Math.floor(size) : null;
  const hasKey = Boolean(env.DOGEAR_MODEL_KEY);
  return [
    { id: FROM_ENVIRONMENT, preset: 'compatible', url: baseAddress(url), model, models: [], contextWindow, hasKey },
  ];
}

function failed(error: unknown): never {
  throw error instanceof DogearError ? error : new DogearError('model/failed', verbatim(wordsOf(error)));
}

/** The model servers that the user has set up, and which of them each session uses. */
export class Connections {
  readonly #deps: Dependencies;
  readonly #sql: ReturnType<typeof prepare>;
  /** Context sizes learnt from refusals, until the connection is next saved. */
  readonly #learnt = new Map<string, number>();
  /** The models that have refused a picture, for as long. */
  readonly #withoutPictures = new Set<string>();

  /** The environment's connection has no row to keep its list in. */
  #environmentModels: ListedModel[] = [];
  readonly #removals: Removals<Connection>;

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
    this.#sql = prepare(dependencies.db);
    this.#removals = new Removals(dependencies.keys, (change) => this.#change(change));
  }

  list(): Connection[] {
    const models = this.#environmentModels;
    return [...this.#stored(), ...fromEnvironment(this.#deps.host).map((connection) => ({ ...connection, models }))];
  }

  /** The list for people, who should hear of a missing key before a message fails for it. */
  listWithKeyState(): Connection[] {
    return this.list().map((connection) => {
      const { id, url, hasKey } = connection;
      const isMissing = hasKey && id !== FROM_ENVIRONMENT && this.#deps.keys.lacks({ id, target: url });
      return isMissing ? { ...connection, keyMissing: true } : connection;
    });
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
    if (!connection) throw new ModelError('NO_MODEL', worded('models.nothingRan'));
    if (!connection.model || !isHttp(connection.url) || !URL.canParse(connection.url)) {
      throw new ModelError('NO_MODEL', worded('models.setBothDogear'));
    }
    const model = choice?.model ?? connection.model;
    const name = `${connection.id} ${model}`;
    const stated = connection.contextWindow ?? connection.models.find(({ id }) => id === model)?.contextWindow;
    const contextWindow = this.#learnt.get(name) ?? stated ?? PRESETS[connection.preset].contextWindow;
    const route = this.#route(await this.#endpoint(connection), model, contextWindow, (size) =>
      this.#learnt.set(name, size),
    );
    return Object.assign(route, {
      takesPictures: !this.#withoutPictures.has(name),
      dropPictures: (): void => {
        route.takesPictures = false;
        this.#withoutPictures.add(name);
      },
    });
  }

  requireTakesPictures(sessionId: string): void {
    const [usual] = this.list();
    const { connectionId = usual?.id, model = usual?.model ?? '' } = this.choiceOf(sessionId) ?? {};
    if (this.#withoutPictures.has(`${connectionId} ${model}`))
      throw new DogearError('model/failed', worded('models.takesNoPictures', { model }));
  }

  async offered(server: ArgsOf<'models.offered'>): Promise<ListedModel[]> {
    return listModels(await this.#endpoint(server).catch(failed), this.#deps.host.clock.now()).catch(failed);
  }

  /** Asks each server for its models again. One that does not answer keeps the list that it had. */
  async refresh(): Promise<Connection[]> {
    const refreshing = this.list().map(async ({ id, preset, url, models: known }) => {
      const models = await this.offered({ id, preset, url });
      if (JSON.stringify(models) === JSON.stringify(known)) return;
      if (id === FROM_ENVIRONMENT) this.#environmentModels = models;
      await this.#change((all) =>
        all.map((other) => (other.id === id && other.url === url ? { ...other, models } : other)),
      );
    });
    await Promise.allSettled(refreshing);
    return this.listWithKeyState();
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
    const { keys } = this.#deps;
    keys.requireKeyring();
    const earlier = this.#stored().find(({ id }) => id === server.id);
    const { preset, url, key } = await this.#endpoint(server).catch(failed);
    if (!key && PRESETS[preset].where === 'hosted' && url === PRESETS[preset].url) {
      throw new DogearError('api/invalid-arguments', worded('models.needsKey', { name: PRESETS[preset].name }));
    }
    const moved = earlier !== undefined && (earlier.preset !== preset || earlier.url !== url);
    const saved: Connection = {
      id: earlier?.id ?? `model-${randomUUID()}`,
      preset,
      url,
      model,
      models: models ?? (moved ? [] : (earlier?.models ?? [])),
      contextWindow: contextWindow ?? null,
      hasKey: key !== '',
    };
    if (key) await keys.set({ id: saved.id, target: url }, key);
    await this.#change((all) => {
      // Its sessions stay with it, and not with the usual connection, which may be one that they were kept from.
      if (moved) this.#sql.replaceUnoffered.run(model, saved.id, JSON.stringify(saved.models.map(({ id }) => id)));
      return earlier ? all.map((other) => (other.id === saved.id ? saved : other)) : [...all, saved];
    });
    if (earlier?.hasKey) keys.remove(saved.id, key ? url : undefined);
    this.#learnt.clear();
    this.#withoutPictures.clear();
    return saved;
  }

  makeUsual(id: string): Promise<null> {
    return this.#change((all) => all.toSorted((left, right) => Number(right.id === id) - Number(left.id === id)));
  }

  remove(id: string): Promise<null> {
    this.#deps.keys.requireKeyring();
    return this.#removals.remove(id, this.#stored());
  }

  undoRemove(id: string): Promise<null> {
    return this.#removals.undo(id);
  }

  #stored(): Connection[] {
    return this.#deps.keys.available ? (this.#deps.settings.get('connections') ?? []) : [];
  }

  #require(id: string): Connection {
    const connection = this.list().find((candidate) => candidate.id === id);
    if (!connection) throw new DogearError('model/none', worded('models.modelNoLonger'));
    return connection;
  }

  #change(change: (all: Connection[]) => Connection[]): Promise<null> {
    const { queue, settings, notices } = this.#deps;
    return queue.change((transaction) => {
      settings.set('connections', change(settings.get('connections') ?? []));
      transaction.afterCommit(() => notices.publish({ type: 'models.changed', connections: this.listWithKeyState() }));
      return null;
    });
  }

  async #endpoint({ id, preset, url, key }: ArgsOf<'models.offered'>): Promise<Endpoint> {
    const { host, keys } = this.#deps;
    // A redirect would carry the key to wherever it points.
    const fetch: Host['fetch'] = (address, init) => host.fetch(address, { ...init, redirect: 'error' });
    const endpoint = { preset, url: baseAddress(url), key: key ?? '', fetch };
    const stored = this.list().find((connection) => connection.id === id);
    if (key !== undefined || !stored?.hasKey) return endpoint;
    if (!isSameServer(stored.url, endpoint.url)) {
      throw new ModelError('AUTH', worded('models.addressChangedEnter'));
    }
    const kept =
      stored.id === FROM_ENVIRONMENT
        ? host.env.DOGEAR_MODEL_KEY?.trim()
        : await keys.get({ id: stored.id, target: endpoint.url });
    if (!kept) throw new ModelError('AUTH', worded('models.noReadableKey', { name: connectionName(stored) }));
    return { ...endpoint, key: kept };
  }

  #route(endpoint: Endpoint, model: string, contextWindow: number, learn?: (size: number) => void): ModelRoute {
    const { clock } = this.#deps.host;
    const provider = endpoint.preset;
    return {
      provider,
      model,
      contextWindow,
      takesPictures: false,
      dropPictures() {},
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
