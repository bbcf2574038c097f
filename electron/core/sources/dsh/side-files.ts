import { failureOf, toFailure, wordsOf } from '../../../../shared/errors.ts';
import { isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { stringAt } from '../../../../shared/session/content.ts';
import type { Transaction } from '../../base/queue.ts';
import type { Inventory } from '../../schedule/index.ts';
import type { ArrivingSession, SessionMarks, SideFileContext, SideFiles } from '../source.ts';
import { homeOf, type Marks, marksIn, readStorage, sessionOfTask, storagePath } from './home.ts';
import type { LoggedSchedule } from './logged-reminders.ts';

interface Home extends Marks {
  /** Those not taken yet, by dsh's session. A task that starts a new session each time has none. */
  tasks: Map<string | undefined, unknown[]>;
  /** Every key that a task of its schedule.json may have been taken under, if that is there and can be read. */
  keys: string[] | undefined;
  /** The sessions that were read from it. */
  sessionIds: Set<string>;
}

/** Where a task was found. With no session, it gets one of its own. */
interface Place {
  path: string;
  isListed: boolean;
  session?: ArrivingSession;
}

/** By dsh's session and not by Dogear's, so that a second copy of a log takes no reminder that the first has. */
function keyOf(sourceId: string | undefined, dshId: string): string {
  return sourceId === undefined ? dshId : `${sourceId}\n${dshId}`;
}

export class DshSideFiles implements SideFiles {
  readonly #context: SideFileContext;
  readonly #homes = new Map<string, Home>();

  constructor(context: SideFileContext) {
    this.#context = context;
  }

  marksFor({ path, sourceId }: ArrivingSession): SessionMarks {
    const { archived, pinned } = this.#home(homeOf(path));
    return {
      archived: archived.has(sourceId),
      ...(pinned.includes(sourceId) && { pinRank: pinned.indexOf(sourceId) }),
    };
  }

  arrived({ path, sourceId, sessionId }: ArrivingSession): void {
    const home = this.#home(homeOf(path));
    home.tasks.delete(sourceId);
    home.sessionIds.add(sessionId);
  }

  async prepare(session: ArrivingSession): Promise<((transaction: Transaction) => void) | undefined> {
    const { path, sourceId } = session;
    const { active = [], over = [] } = (session.notes ?? {}) as Partial<LoggedSchedule>;
    const home = this.#home(homeOf(path));
    if (active.length + over.length === 0 && !home.tasks.has(sourceId)) return undefined;
    const logged = await this.#taking(
      { path, isListed: false, session },
      active.map((record) => ({ record })),
    );
    const listed = await this.#taking(
      { path: storagePath(homeOf(path), 'schedule'), isListed: true, session },
      home.tasks.get(sourceId) ?? [],
    );
    return (transaction) => {
      logged(transaction);
      if (over.length > 0)
        this.#takeStock(transaction, undefined, {
          over: over.map(({ id, how }) => ({ key: keyOf(sourceId, id), fate: how })),
        });
      listed(transaction);
    };
  }

  async finish(paths: string[]): Promise<void> {
    const { queue, report, isKnown } = this.#context;
    const failedIds = new Set(report.failed.flatMap(({ sessionId }) => sessionId ?? []));
    for (const [home, { tasks, keys, sessionIds }] of this.#homes) {
      if (!keys) continue;
      const path = storagePath(home, 'schedule');
      // When a whole home is imported, a reminder whose session did not come gets a session of its own.
      const homeless = [...tasks].flatMap(([id, group]) =>
        id !== undefined && (failedIds.has(id) || isKnown(id)) ? [] : group,
      );
      const takeHomeless = await this.#taking({ path, isListed: true }, paths.includes(home) ? homeless : []);
      // A schedule.json speaks for what came from it, and for the sessions that were just read from its home.
      const fateOf: Inventory['fateOf'] = ({ sessionId }, cameIn) =>
        cameIn === 'this-list' || (cameIn === 'another-list' && sessionIds.has(sessionId)) ? 'withdrawn' : undefined;
      await queue.change((transaction) => {
        this.#takeStock(transaction, path, { keys, fateOf });
        takeHomeless(transaction);
      });
    }
  }

  #takeStock(transaction: Transaction, list: string | undefined, inventory: Inventory): void {
    this.#context.importReminders(transaction, { kind: 'dsh', list, inventory }, []);
  }

  async #taking({ path, isListed, session }: Place, tasks: unknown[]): Promise<(transaction: Transaction) => void> {
    if (tasks.length === 0) return () => {};
    const { clock, zone, report, arm, importReminders, createSession } = this.#context;
    // Loaded on first use, since most logs have no reminders.
    const { draftOf } = await import('./reminders.ts');
    const idOf = (task: unknown): string => stringAt(task, 'record', 'id');
    const drafts = await Promise.allSettled(
      tasks.map((task) => draftOf(keyOf(session?.sourceId, idOf(task)), task, clock.now(), zone())),
    );
    return (transaction) => {
      for (const [index, read] of drafts.entries()) {
        const failure = transaction.attempt(() => {
          if (read.status === 'rejected') throw read.reason;
          const draft = read.value;
          const sessionFor = (): string => session?.sessionId ?? createSession(transaction, draft.content.title);
          const origin = { kind: 'dsh', list: isListed ? path : undefined, reviewed: arm, sessionFor };
          if (importReminders(transaction, origin, [draft])[0]?.result === 'added')
            transaction.afterCommit(() => report.reminders++);
        });
        if (!failure) continue;
        const name = stringAt(tasks[index], 'record', 'title') || idOf(tasks[index]);
        const message = worded('logs.reminderNotImported', { title: name, path, cause: wordsOf(failure.error) });
        report.failed.push({ path, ...failureOf(toFailure(failure.error).code, message) });
      }
    };
  }

  #home(home: string): Home {
    const read = (unit: 'workspace' | 'schedule'): JsonObject => {
      try {
        return readStorage(home, unit);
      } catch (error) {
        this.#context.report.failed.push({ path: storagePath(home, unit), ...toFailure(error) });
        return {};
      }
    };
    const known = this.#homes.get(home);
    if (known) return known;
    const tasks = pick(read('schedule'), 'tables', 'tasks');
    const keysOf = ([name, task]: [string, unknown]): string[] =>
      [name, stringAt(task, 'record', 'id')].flatMap((id) => [keyOf(sessionOfTask(task), id), keyOf(undefined, id)]);
    const found: Home = {
      ...marksIn(read('workspace')),
      tasks: Map.groupBy(Object.values(isObject(tasks) ? tasks : {}), sessionOfTask),
      keys: isObject(tasks) ? Object.entries(tasks).flatMap(keysOf) : undefined,
      sessionIds: new Set(),
    };
    this.#homes.set(home, found);
    return found;
  }
}
