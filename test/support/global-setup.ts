import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './bundle.ts';
import { ROOT } from './paths.ts';

const BUNDLED_THREAD = join(ROOT, 'node_modules/.cache/task-thread');

/** Tests start thousands of task threads, and each would otherwise load the source file by file. */
export async function setup() {
  rmSync(BUNDLED_THREAD, { recursive: true, force: true });
  await bundle({ 'task-thread': join(ROOT, 'electron/core/task-thread.ts') }, BUNDLED_THREAD);
}
