// Which sessions a client may read: Dogear's own, and the agents' conversations of the repository that it runs in.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Caller } from '../../../shared/api/rpc.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { CommandError } from '../command-error.ts';
import { pickSession } from '../naming.ts';

function orElse<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

function realPath(path: string): string {
  return orElse(() => realpathSync.native(path), resolve(path));
}

/** The folder of git's that all the worktrees of a repository share. */
function repositoryOf(folder: string): string | undefined {
  const entry = join(folder, '.git');
  const stats = orElse(() => statSync(entry), undefined);
  if (!stats) return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
  if (!stats.isFile()) return realPath(entry);
  const textOf = (path: string): string => orElse(() => readFileSync(path, 'utf8').trim(), '');
  const own = resolve(folder, /^gitdir: (.+)/.exec(textOf(entry))?.[1] ?? '.git');
  return realPath(resolve(own, textOf(join(own, 'commondir'))));
}

function placeOf(folder: string): string {
  const real = realPath(folder);
  return repositoryOf(real) ?? real;
}

export class Reach {
  readonly #call: Caller;
  readonly #folder: string | undefined;

  /** With no folder, everything is within reach. */
  constructor(call: Caller, folder: string | undefined) {
    this.#call = call;
    this.#folder = folder;
  }

  async sessions(archived?: boolean): Promise<SessionSummary[]> {
    return this.#within(await this.#call('session.list', { archived }));
  }

  /** For a search: the folders whose conversations it may look in. Undefined for all. */
  async folders(): Promise<string[] | undefined> {
    if (this.#folder === undefined) return undefined;
    return [...new Set((await this.sessions()).flatMap(({ cwd }) => cwd ?? []))];
  }

  /** By its id, the start of that, or its title. The title of one that is out of reach names nothing. */
  async findSession(name: string, archived = false): Promise<string> {
    const all = await this.#call('session.list', {});
    const open = this.#within(all);
    const id = pickSession(open, name, archived);
    const isIt = (session: SessionSummary): boolean => session.id === id;
    if (open.some(isIt) || !all.some(isIt)) return id;
    throw new CommandError(
      'api/forbidden',
      'That session belongs to another project. The user can open it to you by starting "dogear mcp --all-sessions".',
    );
  }

  /** Leaves out those that repeat the words of a conversation that is out of reach. */
  async reminders(reminders: Reminder[]): Promise<Reminder[]> {
    const repeated = (reminder: Reminder): string | undefined =>
      reminder.quote?.sessionId ?? (reminder.wakesSession && reminder.sessionId);
    if (this.#folder === undefined || !reminders.some(repeated)) return reminders;
    const all = await this.#call('session.list', {});
    const closed = new Set<string | undefined>(all.map(({ id }) => id));
    for (const { id } of this.#within(all)) closed.delete(id);
    return reminders.filter((reminder) => !closed.has(repeated(reminder)));
  }

  #within(sessions: SessionSummary[]): SessionSummary[] {
    if (this.#folder === undefined) return sessions;
    const own = placeOf(this.#folder);
    const folders = new Set(sessions.map(({ cwd }) => cwd));
    const open = new Set(folders.values().filter((cwd) => cwd !== null && isAbsolute(cwd) && placeOf(cwd) === own));
    return sessions.filter(({ source, cwd }) => source === null || open.has(cwd));
  }
}
