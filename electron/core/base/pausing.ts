import { setImmediate as letOthersRun } from 'node:timers/promises';

/** How long any work goes on before deliveries and other calls get their turn. */
export const LONGEST_TURN = 20;

/** For long work that only reads. */
export async function eachWithPauses<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  let pausedAt = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - pausedAt < LONGEST_TURN) continue;
    await letOthersRun();
    pausedAt = performance.now();
  }
}
