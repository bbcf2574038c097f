import { sep } from 'node:path';
import type { SourceKind } from '../../../shared/sources.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import type { ActivityContext } from './context.ts';
import type { AgentProcess, FiledTask } from './evidence.ts';

/** Reads what agents keep beside their logs. Each file is read once for all that is asked without a pause. */
export class AgentFiles {
  readonly #context: ActivityContext;
  readonly #read = new Map<string, unknown>();

  constructor(context: ActivityContext) {
    this.#context = context;
  }

  /** `processes` is undefined if its agent does not tell of them. */
  about({ id, sourceKind: kind, cwd, delegated }: SessionRow): {
    processes?: AgentProcess[] | undefined;
    tasks: FiledTask[];
  } {
    const { sources } = this.#context;
    const probe = kind && sources.probeOf(kind);
    // A subagent has no process and no tasks of its own.
    const place = probe && !delegated && sources.placeOf(id);
    if (!kind || !probe || !place) return { tasks: [] };
    const root = probe.rootOf(place.path);
    const isItsOwn = ({ sourceId }: { sourceId: string }): boolean => place.sourceIds.includes(sourceId);
    const inProject =
      cwd === null ? undefined : this.#once(`${kind} project ${cwd}`, () => probe.tasksInProject?.(cwd));
    const inRoot = this.#followed().some(({ path }) => path === root) ? this.#tasksIn(kind, root as string) : [];
    return {
      processes: root === undefined ? undefined : this.#processesIn(kind, root)?.filter(isItsOwn),
      tasks: [...(inProject ?? []), ...inRoot].filter(isItsOwn),
    };
  }

  /** The sessions that have a live process or a task in a followed folder, whatever their logs say. */
  namedSessions(): string[] {
    return this.#followed().flatMap(({ kind, path }) =>
      [...(this.#processesIn(kind, path) ?? []).filter(({ isLive }) => isLive), ...this.#tasksIn(kind, path)].flatMap(
        ({ sourceId }) => this.#context.sources.sessionFor(kind, sourceId) ?? [],
      ),
    );
  }

  isFollowed(sessionId: string): boolean {
    const log = this.#context.sources.placeOf(sessionId)?.path;
    return this.#followed().some(({ path }) => log === path || log?.startsWith(path + sep));
  }

  #followed(): { kind: SourceKind; path: string }[] {
    return this.#once('followed', () => this.#context.settings.get('followedFolders') ?? []);
  }

  #processesIn(kind: SourceKind, root: string): AgentProcess[] | undefined {
    return this.#once(`${kind} processes ${root}`, () => this.#context.sources.probeOf(kind)?.processesIn?.(root));
  }

  #tasksIn(kind: SourceKind, root: string): FiledTask[] {
    return this.#once(`${kind} tasks ${root}`, () => this.#context.sources.probeOf(kind)?.tasksInRoot?.(root) ?? []);
  }

  #once<Value>(name: string, read: () => Value): Value {
    if (this.#read.size === 0) queueMicrotask(() => this.#read.clear());
    if (!this.#read.has(name)) this.#read.set(name, read());
    return this.#read.get(name) as Value;
  }
}
