// Which agent's session a command or a tool call comes from, and the message that the session is at.

import { setTimeout as sleep } from 'node:timers/promises';
import type { ArgsOf, ResultOf } from '../../../shared/api/calls.ts';
import { stringAt, textOf } from '../../../shared/session/content.ts';
import { withDelegators } from '../../../shared/session/delegation.ts';
import { messageIn, numberDrafts, type SessionHeader } from '../../../shared/session/events.ts';
import { SOURCE_KINDS, SOURCE_NAMES } from '../../../shared/sources.ts';
import { parsed } from '../transcripts/values.ts';
import { filesIn, isDatabase, type Root, rootsInHome } from './discovery.ts';
import type { Following } from './following.ts';
import type { SourceName } from './import-rows.ts';
import type { ImportWriterDependencies } from './import-writer.ts';
import type { Importer } from './importer.ts';
import { SOURCES, sourceOf } from './registry.ts';

type Clues = ArgsOf<'source.findCaller'>;

/** An agent may write a call to its log a moment after it has made it. */
const LOG_LAG = 300;
const LAST_EVENTS = 400;

interface Dependencies
  extends Pick<ImportWriterDependencies, 'clock' | 'queue' | 'logs' | 'sessions' | 'imports' | 'activity'> {
  importer: Importer;
  following: Following;
  home: string | undefined;
  catchUp(sessionId: string): Promise<boolean>;
}

export class Callers {
  readonly #deps: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
  }

  async find(clues: Clues): Promise<ResultOf<'source.findCaller'>> {
    const { sessions } = this.#deps;
    const roots = this.#rootsFor(clues);
    const names = this.#namedBy(clues, roots);
    const found: string[] = [];
    for (const name of names) {
      const sessionId = await this.#read(name, roots).then(
        async (id) => id ?? sleep(LOG_LAG).then(() => this.#read(name, roots)),
      );
      if (sessionId) found.push(sessionId);
    }
    // Variables are inherited, so an agent inside an agent names both. Only the log of the one that calls has this call.
    const isPlain = names.length === 1 && clues.kind === names[0]?.kind;
    const calling = (isPlain ? undefined : await this.#byRecordedCall(clues, names.length === 0)) ?? found[0];
    const [name] = names;
    const id =
      calling ??
      (name && roots.some(({ source }) => source.kind === name.kind) && (await this.#keepPlaceFor(name, clues.cwd)));
    // A subagent's reminder is its parent's, which alone can be woken.
    const session = id ? withDelegators(id, (next) => sessions.find(next)).at(-1) : undefined;
    return session ? { sessionId: session.id, ...this.#latestMessage(session.id) } : null;
  }

  /** Reads a session of a followed folder now, and gives its id here. */
  readFollowed(name: SourceName): Promise<string | undefined> {
    return this.#read(name, this.#followedRoots());
  }

  #followedRoots(): Root[] {
    return this.#deps.following.folders(SOURCE_KINDS).map(({ kind, path }) => ({ source: sourceOf(kind), path }));
  }

  #rootsFor({ env }: Clues): Root[] {
    const home = env.HOME ?? this.#deps.home;
    const roots = [...this.#followedRoots(), ...(home ? rootsInHome(home, env) : [])];
    return [...new Map(roots.map((root) => [root.path, root])).values()];
  }

  /** A process's own word on its session comes first, since a variable is stale once the session has been cleared. */
  #namedBy({ kind, named, parentPids }: Clues, roots: Root[]): SourceName[] {
    const processes = roots.flatMap(({ source, path }) =>
      (source.probe?.processesIn?.(path) ?? []).map((process) => ({ ...process, kind: source.kind })),
    );
    const parent = parentPids.flatMap((pid) => processes.find((one) => one.isLive && one.pid === pid) ?? [])[0];
    const names = parent
      ? [{ kind: parent.kind, sourceId: parent.sourceId }, ...named.filter((one) => one.kind !== parent.kind)]
      : named;
    return names.filter((name) => kind === undefined || name.kind === kind);
  }

  async #read(name: SourceName, roots: Root[]): Promise<string | undefined> {
    const { imports, importer, following, catchUp } = this.#deps;
    const known = imports.sessionFor(name);
    if (known && imports.placeOf(known)) return catchUp(known).then(() => known);
    for (const { source, path: root } of roots.filter((one) => one.source.kind === name.kind)) {
      // A database holds all of the agent's sessions, and only following may take those.
      const files = filesIn(root)
        .filter(
          ({ path }) => !isDatabase(path) && (source.nameHolds?.(path, name.sourceId) ?? path.includes(name.sourceId)),
        )
        .toArray();
      if (files.length > 0)
        await importer.follow(root, files, { following: 'live', signal: new AbortController().signal });
    }
    if (!imports.sessionFor(name)) await following.readNow([name.kind]);
    return imports.sessionFor(name);
  }

  /** The session whose log has just recorded a call with these words, the latest such. */
  async #byRecordedCall({ kind, words }: Pick<Clues, 'kind' | 'words'>, mayWait: boolean): Promise<string | undefined> {
    const { activity, logs, following } = this.#deps;
    const kinds = kind ? [kind] : SOURCES.filter(({ probe }) => !probe).map((source) => source.kind);
    await following.readNow(kinds);
    const matching = activity.openCalls().flatMap(([sessionId, calls]) =>
      calls.flatMap(({ seq, at }) => {
        const data = logs.readFrom(sessionId, seq, seq + 1).events[0]?.data;
        const call = `${stringAt(data, 'name')} ${JSON.stringify(parsed(stringAt(data, 'arguments')))}`;
        return words.every((word) => call.includes(JSON.stringify(word).slice(1, -1))) ? { sessionId, at } : [];
      }),
    );
    const latest = matching.sort((left, right) => right.at - left.at)[0]?.sessionId;
    if (latest || !mayWait || following.folders(SOURCE_KINDS).length === 0) return latest;
    await sleep(LOG_LAG);
    return this.#byRecordedCall({ kind, words }, false);
  }

  /** For a session that has no log yet. It is filled when its log is read. A dsh log can only be taken whole. */
  #keepPlaceFor(name: SourceName, cwd: string): Promise<string | undefined> {
    const { queue, imports, logs, sessions, clock } = this.#deps;
    return queue.change((transaction) => {
      const known = imports.sessionFor(name);
      if (known || name.kind === 'dsh' || imports.wasDeleted(name)) return known;
      const now = clock.now();
      const header: SessionHeader = {
        version: 0,
        id: imports.sessionIdFor(name),
        createdAt: now,
        cwd,
        delegationDepth: 0,
      };
      const { id } = header;
      logs.create(header, numberDrafts([{ type: 'session/end-seed', data: {} }], 0, now));
      const source = { sourceKind: name.kind, sourceId: name.sourceId };
      sessions.insert(transaction, header, {
        title: null,
        preview: SOURCE_NAMES[name.kind],
        updatedAt: now,
        ...source,
      });
      imports.finish({
        id,
        ...name,
        path: '',
        generation: 0,
        taken: [[0, 1]],
        sourceTail: [],
        progress: { title: null },
      });
      imports.noteReading(id, name, sourceOf(name.kind).readerVersion, []);
      return id;
    });
  }

  /** The latest that a person or the agent has said in words. */
  #latestMessage(sessionId: string): { messageId: string; messageSeq: number } | undefined {
    const { logs } = this.#deps;
    const revisions = logs.revisions(sessionId);
    for (let to = logs.extent(sessionId).length; to > 0; to -= LAST_EVENTS) {
      for (const event of logs.readFrom(sessionId, Math.max(0, to - LAST_EVENTS), to).events.reverse()) {
        const message = event.surfaceOp === 'append' && !revisions.hiddenAs(event.seq) && messageIn(event);
        if (message && ['user', 'model'].includes(message.source.kind) && textOf(message.content).trim())
          return { messageId: message.id, messageSeq: event.seq };
      }
    }
    return undefined;
  }
}
