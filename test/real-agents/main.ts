// `npm run test:agents [-- NAME…]`: installs real agents into a temporary folder, and runs the stories against each,
// with a mock model and a network that has only loopback. DOGEAR_TEST_AGENTS names a folder to keep them in,
// and DOGEAR_STORY some of the stories.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { SET_UPS } from './set-ups.ts';

if (process.platform !== 'linux') throw new Error('This needs Linux, for a network namespace.');
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SET_UPS);
const scratch = mkdtempSync(join(tmpdir(), 'dogear-agents-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const folder = process.env.DOGEAR_TEST_AGENTS ?? join(scratch, 'agents');

// With processes of its own too, since Codex's terminal leaves a daemon running.
const namespace = [
  'unshare',
  '--net',
  '--pid',
  '--kill-child',
  '--mount-proc',
  ...(process.getuid() === 0 ? [] : ['--map-root-user']),
];
for (const name of names) {
  // Each has a folder of its own, since the two versions of OpenCode have the same command.
  const { npmPackages, programFolder = '.bin' } = SET_UPS[name];
  const prefix = join(folder, name);
  mkdirSync(prefix, { recursive: true });
  const install = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', ...npmPackages];
  if (spawnSync('npm', install, { stdio: 'inherit' }).status !== 0) throw new Error(`${name} could not be installed.`);
  const path = [
    join(prefix, 'node_modules', programFolder),
    join(prefix, 'node_modules/.bin'),
    dirname(process.execPath),
  ];
  for (const story of process.env.DOGEAR_STORY?.split(',') ?? [
    'waking',
    ...(SET_UPS[name].terminal ? ['terminal'] : []),
    ...(name === 'codex' ? ['limit'] : []),
  ]) {
    const home = join(scratch, `${name}-${story}`);
    mkdirSync(home);
    const env = {
      HOME: home,
      PATH: [...path, '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(delimiter),
      LANG: 'C.UTF-8',
    };
    const words = [process.execPath, join(import.meta.dirname, `${story}.ts`), name, prefix];
    const [program, ...args] = [...namespace, 'sh', '-c', 'ip link set lo up && "$@"; exit $?', 'sh', ...words];
    const { status } = spawnSync(program, args, { env, stdio: 'inherit', timeout: 600_000 });
    console.log(`${status === 0 ? 'Passed' : 'FAILED'}: ${npmPackages[0]}, ${story}\n`);
    if (status !== 0) process.exitCode = 1;
  }
}
