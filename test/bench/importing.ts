import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron } from '@playwright/test';
import { commandIn } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { heading, interleaved, report } from './measure.ts';
import { AS_ROOT, ELECTRON } from './running-app.ts';
import { deliveries } from './window.ts';
import { fillDogear, writeLargeLog } from './workloads.ts';

const MB = 1_000_000;
const SAY_PEAK = `--import=data:text/javascript,import{peakMebibytes}from'${import.meta.resolve('../support/peak-memory.ts')}';process.on('exit',()=>console.error(peakMebibytes()))`;

/** Runs in the page and in the main thread alike. */
function watchForStalls() {
  let last = performance.now();
  globalThis.longestGap = 0;
  setInterval(() => {
    globalThis.longestGap = Math.max(globalThis.longestGap, performance.now() - last);
    last = performance.now();
  }, 4);
}

export async function benchImport(folder, environment) {
  const logs = [100 * MB, 1000 * MB].map((bytes) => writeLargeLog(join(folder, `${bytes}.jsonl`), bytes));
  const alone = (log) => async () => {
    const dataDir = join(folder, 'imported');
    const start = performance.now();
    const result = await commandIn(dataDir, { env: { NODE_OPTIONS: SAY_PEAK } }).json('import', log);
    const time = performance.now() - start;
    assert.equal(result.value.imported.length, 1);
    rmSync(dataDir, { recursive: true });
    return [time / 1000, Number(result.stderr.trim().split('\n').at(-1))];
  };
  const [small, large] = await interleaved(5, ...logs.map(alone));
  heading('Importing', '100 MB', '1 GB');
  report('Time, by the command', [small[0], large[0]], { ratio: 12, unit: 's' });
  report('Peak memory', [small[1], large[1]], { ratio: 1.5, unit: 'MB' });

  const dataDir = await fillDogear(join(folder, 'importing'), { sessions: 10_000, reminders: 10_000, indexed: true });
  const app = await _electron.launch({ executablePath: ELECTRON, args: [ROOT, ...AS_ROOT], env: environment(dataDir) });
  const page = await app.firstWindow();
  await deliveries(page, 1, 0);
  const delivering = deliveries(page, Math.ceil(large[0] / 2), 2000);
  await sleep(3000);
  for (const side of [app, page]) await side.evaluate(watchForStalls);
  await commandIn(dataDir).ok('import', logs[1]);
  for (const [name, side] of Object.entries({ 'main thread': app, page })) {
    report(`In the app: longest stall of the ${name}`, [undefined, await side.evaluate(() => globalThis.longestGap)], {
      most: 50,
    });
  }
  report('In the app: latest reminder', [undefined, Math.max(...(await delivering))], { most: 1000 });
  await app.close();
}
