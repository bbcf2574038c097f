import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../support/paths.ts';
import { heading, interleaved, report, timed } from './measure.ts';
import { fillDogear } from './workloads.ts';

export async function benchCommand(folder, environment) {
  const env = environment(await fillDogear(join(folder, 'command'), { sessions: 10 }));
  const node =
    (...args) =>
    () =>
      timed(() => execFileSync(process.execPath, args, { env, stdio: 'ignore' }));
  heading('The command, with no app running', '`node -e 0`');
  for (const args of [
    ['session', 'list'],
    ['reminder', 'add', 'small-1', 'tomorrow 9am', '--title', 'Bank'],
  ]) {
    report(
      `\`${args.slice(0, 2).join(' ')}\``,
      await interleaved(11, node('-e', '0'), node(join(ROOT, 'bin/dogear.js'), ...args)),
      { ratio: 4 },
    );
  }
}
