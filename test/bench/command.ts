import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { allOnPath, outputOf } from '../../scripts/toolchain/processes.js';
import { ROOT } from '../support/paths.ts';
import { heading, interleaved, report, timed } from './measure.ts';
import { serving } from './serving.ts';
import { fillDogear } from './workloads.ts';

const NODE_20 = allOnPath('node').find((node) => outputOf(node, ['--version'])?.startsWith('v20.'));
const REMIND = ['remind', 'Call the bank tomorrow 9am'];

/** Node's own start, and the command. */
export function timeCommand(env, args, node = process.execPath) {
  const run = (given) => () => timed(() => execFileSync(node, given, { env, input: '{}', stdio: 'pipe' }));
  return interleaved(21, run(['-e', '0']), run([join(ROOT, 'bin/dogear.js'), ...args]));
}

export async function benchCommand(folder, environment) {
  const dataDir = await fillDogear(join(folder, 'command'), { sessions: 10 });
  const env = environment(dataDir);
  heading('The command, with nothing running', '`node -e 0`');
  report('`today`', await timeCommand(env, ['today']), { ratio: 2 });
  report('`remind`', await timeCommand(env, REMIND), { ratio: 2.5 });
  report('`session list`', await timeCommand(env, ['session', 'list']), { ratio: 4 });

  await using _served = await serving(dataDir);
  heading('The command, with `serve` running', '`node -e 0`');
  for (const [name, node] of Object.entries({ 24: process.execPath, ...(NODE_20 && { 20: NODE_20 }) }))
    for (const args of [['today'], REMIND, ['needs'], ['hook', 'codex']]) {
      const times = await timeCommand(env, args, node);
      report(`\`${args[0]}\`, on Node ${name}`, times, { most: times[0] + 40 });
    }
}
