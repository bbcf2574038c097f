import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { bundle } from '../support/bundle.ts';
import { ROOT } from '../support/paths.ts';
import { SEEDED } from '../support/seeded.ts';
import { tempDir } from '../support/temp.ts';

/** The heap may have half of the memory. `patience` is how long one input may take before it counts as a hang. */
const CAPS = { mostMebibytes: 1024, patience: 20_000 };
const RUNS = {
  'log lines': 300,
  'zstd framing': 400,
  'agents’ files': 200,
  'packed rows': 400,
  phrases: 300,
  'task files': 200,
  'synced to-dos': 200,
  'RPC requests': 200,
  'RPC replies': 150,
};

let built = '';
beforeAll(async () => {
  built = mkdtempSync(join(tmpdir(), 'dogear-test-'));
  await bundle(
    {
      child: join(import.meta.dirname, 'child.ts'),
      'task-thread': join(ROOT, 'electron/core/task-thread.ts'),
    },
    built,
  );
}, 120_000);
afterAll(() => rmSync(built, { recursive: true, force: true }));

async function fuzz(target, runs, { mostMebibytes, patience } = CAPS) {
  const folder = tempDir();
  const read = (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');
  const plan = JSON.stringify({ target, ...runs, folder, mostMebibytes });
  const child = spawn(process.execPath, [`--max-old-space-size=${mostMebibytes / 2}`, join(built, 'child.cjs'), plan], {
    cwd: folder,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let last = '';
  const watchdog = setInterval(() => {
    const trying = read('trying');
    if (trying && trying === last) child.kill('SIGKILL');
    last = trying;
  }, patience);
  const [errors] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  clearInterval(watchdog);
  if (read('report')) return JSON.parse(read('report'));
  return { findings: { [child.killed ? 'It hangs' : `It ended the process: ${errors.join('')}`]: read('trying') } };
}

test.for(Object.keys(RUNS))(
  'mutated %s give a value or a named error',
  { timeout: 120_000 + SEEDED(0).numRuns * 200 },
  async (target) => {
    const runs = SEEDED(RUNS[target]);
    const { findings, values, refusals } = await fuzz(target, runs);
    expect(findings).toEqual({});
    // Inputs that were all refused at the door, or all left sound, would show little.
    expect(Math.min(values, refusals)).toBeGreaterThan(runs.numRuns / 25);
  },
);

test.for([
  ['throws', /TypeError/],
  ['saysInternal', /Oops/],
  ['hangs', /It hangs/, { patience: 100 }],
  ['fillsTheHeap', /out of memory/, { mostMebibytes: 64 }],
  ['fillsBuffers', /cap on memory/, { mostMebibytes: 150 }],
])('the fuzzer catches a parser that is faulty: %s', async ([target, finding, caps]) => {
  const { findings } = await fuzz(target, { seed: 1, numRuns: 1 }, { ...CAPS, ...caps });
  expect(Object.entries(findings)).toEqual([[expect.stringMatching(finding), 'input 0: "the input"']]);
});
