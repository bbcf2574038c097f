import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOWEST = /crash\/kills|cli\/package|phone\/real-server|agent\/waking/;
/** These replace modules, timers or the environment, or need cold caches. The others share a process, and its start. */
const ISOLATED = [
  'test/agent/tools.test.ts',
  'test/contract/{one-path,sqlite}.test.ts',
  'test/unit/{daily-backups,desktop,leftovers,schedule,slow-rules,toolchain,window-order}.test.ts',
];

/** A new machine has no timings to go by, and a slow file that starts last would run alone. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other));
  }
}

/** Where `test/support/global-setup.ts` puts it. */
const BUNDLED_THREAD = 'node_modules/.cache/task-thread';
const bundledThreads = {
  name: 'bundled-threads',
  transform: (code: string, id: string): string | undefined =>
    id.endsWith('base/threads.ts')
      ? code.replace('new Worker(SCRIPT,', `new Worker(${JSON.stringify(resolve(BUNDLED_THREAD, 'task-thread.cjs'))},`)
      : undefined,
};

export default defineConfig({
  plugins: [bundledThreads],
  test: {
    globalSetup: 'test/support/global-setup.ts',
    // Closing a core waits for its threads, which give way to every other test.
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
    testTimeout: 60_000,
    // One more than two processors, since many tests wait for a server or a child.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    restoreMocks: true,
    // Each task thread would otherwise compile its code again.
    env: { NODE_COMPILE_CACHE: resolve('node_modules/.cache/compiled') },
  },
});
