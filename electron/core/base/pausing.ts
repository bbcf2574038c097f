import { setImmediate as letOthersRun } from 'node:timers/promises';

/** How long any work goes on before deliveries and other calls get their turn. */
export const LONGEST_TURN = 12;

/** So many small steps are taken together before a turn may end, however slow the machine. */
export const FEW = 20;

export const PAGE = 200;

/** For long work that only reads. */
export async function eachWithPauses<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  let pausedAt = performance.now();
  let done = 0;
  for (const item of items) {
    work(item);
    if (++done <= FEW || performance.now() - pausedAt < LONGEST_TURN) continue;
    await letOthersRun();
    pausedAt = performance.now();
  }
}

export async function gatherWithPauses<Item>(items: Iterable<Item>): Promise<Item[]> {
  const gathered: Item[] = [];
  await eachWithPauses(items, (item) => gathered.push(item));
  return gathered;
}

/** Reads the rows of these ids a page at a time, as they are needed. One by one, they take three times as long. */
export function* inPages<Id, Row>(ids: Id[], read: (page: Id[]) => Row[]): Generator<Row> {
  for (let start = 0; start < ids.length; start += PAGE) yield* read(ids.slice(start, start + PAGE));
}
