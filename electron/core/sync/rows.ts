import type { Database } from 'better-sqlite3';
import { DAY } from '../../../shared/instants.ts';
import { parsedJson } from '../../../shared/json.ts';
import type { Question, SyncFault } from '../../../shared/sync.ts';
import type { Fields, Todo } from './todo.ts';

/** A phone that was offline may still tick an occurrence that has been taken off the server. */
export const KEEPS_OLD_OCCURRENCES = 60 * DAY;

export interface List {
  sessionId: string;
  url: string;
  addedAt: number;
  /** It holds no events, so removing it from the server may take the whole collection. */
  onlyToDos: boolean;
  /** The server's mark of the list's version, as of the last reading that was taken in whole. */
  tag?: string | undefined;
  hasBeenRead?: true;
  syncedAt?: number;
  fault?: SyncFault | undefined;
  question?: Question | undefined;
  answer?: 'keep' | 'delete' | undefined;
  /** Its session was archived. `removing`: and the server's copy is still to be deleted. */
  ended?: 'archived' | 'removing' | undefined;
  /** The ids of the latest reminders that were deleted elsewhere. */
  deleted?: string[];
}

/** What each side said when they last agreed. They may differ, since each has things that the other cannot say. */
export interface Agreement {
  theirs: Todo;
  ours: Fields & { doneAt?: number | undefined };
}

export interface Item extends Agreement {
  sessionId: string;
  /** The last part of its address. */
  name: string;
  reminderId: string;
  /** One that is gone is kept, so that undo can put back what another app wrote in it. */
  where: 'there' | 'to-make' | 'gone';
  etag: string | null;
  madeAt: number;
  /** Stored before a request is made. If its reply is lost, the next reading knows the change for our own. */
  sent?: Agreement | 'delete' | undefined;
  /** Another app has left it without Dogear's rule, or with an alarm for its old time. */
  needsMending?: boolean;
  body: string;
}

type Row = Pick<Item, 'sessionId' | 'name' | 'reminderId' | 'body'> & { state: string };

function prepare(db: Database) {
  const items = 'SELECT session_id AS sessionId, name, reminder_id AS reminderId, state, body FROM synced_items';
  return {
    lists: db.prepare<[], string>('SELECT state FROM synced_lists ORDER BY rowid').pluck(),
    list: db.prepare<[string], string>('SELECT state FROM synced_lists WHERE session_id = ?').pluck(),
    saveList: db.prepare('INSERT INTO synced_lists VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state'),
    forgetList: db.prepare('DELETE FROM synced_lists WHERE session_id = ?'),
    inList: db.prepare<[string], Row>(`${items} WHERE session_id = ?`),
    ofReminder: db.prepare<[string], Row>(`${items} WHERE reminder_id = ?`),
    one: db.prepare<[string, string], Row>(`${items} WHERE session_id = ? AND name = ?`),
    save: db.prepare('INSERT OR REPLACE INTO synced_items VALUES (?, ?, ?, ?, ?)'),
    forget: db.prepare('DELETE FROM synced_items WHERE session_id = ? AND name = ?'),
  };
}

/** A damaged record reads as none. The to-do is then taken as new, and joins its reminder by its UID. */
function itemsOf(rows: Row[]): Item[] {
  return rows.flatMap(({ state, ...columns }) => {
    const item = parsedJson(state) as Item | undefined;
    return item?.theirs && item.ours ? Object.assign(item, columns) : [];
  });
}

/** Writers must hold a queue slot. */
export class SyncRows {
  readonly #db: Database;
  #prepared: ReturnType<typeof prepare> | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  get #sql(): ReturnType<typeof prepare> {
    this.#prepared ??= prepare(this.#db);
    return this.#prepared;
  }

  lists(): List[] {
    return this.#sql.lists.all().flatMap((state) => (parsedJson(state) as List | undefined) ?? []);
  }

  list(sessionId: string): List | undefined {
    const state = this.#sql.list.get(sessionId);
    return state === undefined ? undefined : (parsedJson(state) as List | undefined);
  }

  saveList(list: List): void {
    this.#sql.saveList.run(list.sessionId, JSON.stringify(list));
  }

  changeList(sessionId: string, change: Partial<List>): void {
    const list = this.list(sessionId);
    if (list) this.saveList({ ...list, ...change });
  }

  forgetList(sessionId: string): void {
    this.#sql.forgetList.run(sessionId);
  }

  inList(sessionId: string): Item[] {
    return itemsOf(this.#sql.inList.all(sessionId));
  }

  /** In the lists that are still synced. */
  ofReminder(reminderId: string): Item[] {
    const items = itemsOf(this.#sql.ofReminder.all(reminderId));
    const ended = new Set([...new Set(items.map(({ sessionId }) => sessionId))].filter((id) => this.list(id)?.ended));
    return items.filter(({ sessionId }) => !ended.has(sessionId));
  }

  find(sessionId: string, name: string): Item | undefined {
    return itemsOf(this.#sql.one.all(sessionId, name))[0];
  }

  save({ sessionId, name, reminderId, body, ...state }: Item): void {
    this.#sql.save.run(sessionId, name, reminderId, JSON.stringify(state), body);
  }

  forget({ sessionId, name }: Item): void {
    this.#sql.forget.run(sessionId, name);
  }
}

/** The one that speaks for its reminder: on the server before gone, open before settled, and then the latest. */
export function latestOf(items: Item[]): Item | undefined {
  const rank = ({ where, theirs, name }: Item): string =>
    `${Number(where === 'there')}${Number(theirs.state === 'open')}${theirs.key ?? '~'} ${name}`;
  return items.reduce<Item | undefined>((best, item) => (best && rank(best) > rank(item) ? best : item), undefined);
}
