// Reads what has changed in a list on the server. Nothing is stored here.
import { worded } from '../../../shared/locales/wording.ts';
import { withinBudget } from '../../../shared/schedule/calendar/budget.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import { LARGEST_SYNCED_ITEM_BYTES, type Question } from '../../../shared/sync.ts';
import { resultOf, runInThread } from '../base/threads.ts';
import type { SyncContext } from './context.ts';
import { syncFault } from './http.ts';
import type { Fetched } from './merge.ts';
import { type Reading, readTodo } from './read-todo.ts';
import type { Item, List } from './rows.ts';
import type { Server } from './server.ts';
import { readTodoTask } from './tasks.ts';

const FETCHED_AT_ONCE = 200;
const LARGEST_LIST_BYTES = 64 * 2 ** 20;

export interface Pulled {
  list: List;
  tag: string | undefined;
  fetched: Fetched[];
  missing: Item[];
  /** Some to-dos could not be read. The others are taken in all the same. */
  fault?: Error;
}

async function read(body: string, present: Present): Promise<Reading | undefined> {
  if (Buffer.byteLength(body) > LARGEST_SYNCED_ITEM_BYTES) return undefined;
  try {
    return (
      withinBudget(() => readTodo(body, present))?.result ??
      ((await resultOf(runInThread(readTodoTask, { body, present }))) as Reading)
    );
  } catch {
    return undefined;
  }
}

/** A server that was restored or emptied looks like that, and a person at work seldom does. */
export function questionAbout(missing: Item[], all: Item[]): Question | undefined {
  const counts = ({ where, theirs, sent }: Item): boolean =>
    where === 'there' && theirs.state === 'open' && !theirs.ended && sent !== 'delete';
  const count = missing.filter(counts).length;
  return count >= 10 || (count >= 3 && count === all.filter(counts).length)
    ? { about: 'items-gone', count }
    : undefined;
}

/** Nothing if the list is as it was. */
export async function pull(
  { rows, present }: SyncContext,
  server: Server,
  list: List,
): Promise<Pulled | 'missing' | undefined> {
  // Read first, so that a change made during the reading is seen the next time.
  const tag = await server.tagOf(list.url);
  if (tag === 'missing') return tag;
  if (tag && tag === list.tag) return undefined;
  const etags = await server.etagsIn(list.url);
  const there = new Map(
    rows.inList(list.sessionId).flatMap((item) => (item.where === 'there' ? [[item.name, item]] : [])),
  );
  const names = [...new Set([...etags.keys(), ...there.keys()])].filter(
    (name) => !etags.has(name) || etags.get(name) !== there.get(name)?.etag,
  );
  const pulled: Pulled = { list, tag, fetched: [], missing: [] };
  const unread: string[] = [];
  let bytes = 0;
  for (let start = 0; start < names.length; start += FETCHED_AT_ONCE) {
    const some = names.slice(start, start + FETCHED_AT_ONCE);
    const found = await server.fetch(list.url, some);
    for (const name of some) {
      const resource = found.get(name);
      const known = there.get(name);
      if (resource === 'missing') {
        if (known) pulled.missing.push(known);
        continue;
      }
      bytes += resource?.body.length ?? 0;
      if (bytes > LARGEST_LIST_BYTES)
        throw syncFault(worded('sync.answerTooLarge', { n: LARGEST_LIST_BYTES / 2 ** 20 }));
      if (known && known.etag === resource?.etag) continue;
      const reading = resource && (await read(resource.body, present()));
      if (reading) pulled.fetched.push({ name, ...resource, reading });
      else unread.push(known?.theirs.title ?? name);
    }
  }
  if (unread.length === 0) return pulled;
  return {
    ...pulled,
    tag: undefined,
    fault: syncFault(worded('sync.unreadable', { n: unread.length, name: (unread[0] as string).slice(0, 120) })),
  };
}
