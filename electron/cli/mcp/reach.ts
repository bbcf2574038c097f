// Which sessions a client may read: Dogear's own, and the agents' conversations of the repository that it runs in.

import type { Caller } from '../../../shared/api/rpc.ts';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { isInScope, type Scope } from '../../../shared/session/filter.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { repositoryOf } from '../../core/repositories/on-disk.ts';
import { CommandError } from '../command-error.ts';
import { pickSession } from '../naming.ts';

export class Reach {
  readonly #call: Caller;
  readonly #folder: string | undefined;

  /** With no folder, everything is within reach. */
  constructor(call: Caller, folder: string | undefined) {
    this.#call = call;
    this.#folder = folder;
  }

  async scope(): Promise<Scope | undefined> {
    const folder = this.#folder;
    return folder === undefined ? undefined : { folder, repository: await repositoryOf(folder) };
  }

  async sessions(archived?: boolean): Promise<SessionSummary[]> {
    return this.#within(await this.#call('session.list', { archived }));
  }

  /** By its id, the start of that, or its title. The title of one that is out of reach names nothing. */
  async session(name: string, archived = false): Promise<SessionSummary> {
    const all = await this.#call('session.list', {});
    const open = await this.#within(all);
    const id = pickSession(open, name, archived);
    const isIt = (session: SessionSummary): boolean => session.id === id;
    const found = open.find(isIt);
    if (found) return found;
    if (!all.some(isIt)) throw new DogearError('session/not-found', worded('sessions.noSessionId', { id }));
    throw new CommandError(
      'api/forbidden',
      'That session belongs to another project. The user can open it to you by starting "dogear mcp --all-sessions".',
    );
  }

  async findSession(name: string, archived = false): Promise<string> {
    return (await this.session(name, archived)).id;
  }

  /** Leaves out those that repeat the words of a conversation that is out of reach. */
  async reminders(reminders: Reminder[]): Promise<Reminder[]> {
    const repeated = (reminder: Reminder): string | undefined =>
      reminder.quote?.sessionId ?? (reminder.wakesSession && reminder.sessionId);
    if (this.#folder === undefined || !reminders.some(repeated)) return reminders;
    const all = await this.#call('session.list', {});
    const closed = new Set<string | undefined>(all.map(({ id }) => id));
    for (const { id } of await this.#within(all)) closed.delete(id);
    return reminders.filter((reminder) => !closed.has(repeated(reminder)));
  }

  async #within(sessions: SessionSummary[]): Promise<SessionSummary[]> {
    const scope = await this.scope();
    return sessions.filter((session) => isInScope(session, scope));
  }
}
