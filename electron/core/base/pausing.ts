import { setImmediate as letOthersRun } from 'node:timers/promises';

/** How long any work goes on before deliveries and other calls get their turn. */
export const LONGEST_TURN = 20;

/** So many small steps are taken together before a turn may end, however slow the machine. */
export const FEW = 20;

/** For long work that only reads. */
export async function eachWithPauses<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  let [pausedAt, done] = [performance.now(), 0];
  for (const item of items) {
    work(item);
    if (++done <= FEW || performance.now() - pausedAt < LONGEST_TURN) continue;
    await letOthersRun();
    pausedAt = performance.now();
  }
}

/** `flatMap`, with pauses. */
export async function gatherWithPauses<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result | Result[],
): Promise<Result[]> {
  const results: (Result | Result[])[] = [];
  await eachWithPauses(items, (item) => results.push(work(item)));
  return results.flat() as Result[];
}
