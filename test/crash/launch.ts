import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../support/bundle.ts';
import { ACP_AGENT } from '../support/paths.ts';

/** Bundles the child from the source, since it is started a hundred times. Gives the function that starts it. */
export async function bundleChild(folder) {
  const here = (name) => join(import.meta.dirname, name);
  await bundle({ child: here('child.ts'), 'task-thread': here('steady-task-thread.ts'), agent: ACP_AGENT[1] }, folder);

  /** With `killAfter`, the kill comes from outside, that many milliseconds after the child is ready. */
  return async ({ killAfter, ...plan }) => {
    const recordPath = `${plan.dataDir}.jsonl`;
    const child = spawn(process.execPath, [join(folder, 'child.cjs'), JSON.stringify({ ...plan, recordPath })], {
      env: { NODE_COMPILE_CACHE: join(folder, 'cache') },
      timeout: 50_000,
    });
    child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), killAfter));
    const [errors, [status, signal]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    if (errors.length > 0 || (status !== 0 && signal !== 'SIGKILL'))
      throw new Error(`The child ended with ${signal ?? status}: ${errors.join('')}`);
    const record = readFileSync(recordPath, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    const points = record.flatMap(({ point }) => point ?? []);
    return { killed: signal === 'SIGKILL', record, points, now: record.findLast(({ now }) => now)?.now ?? plan.now };
  };
}
