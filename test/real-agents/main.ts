// `npm run test:agents [-- KIND…]`: installs real agents into a temporary folder, and runs the story against each,
// with a mock model and a network that has only loopback. DOGEAR_TEST_AGENTS names a folder to keep them in.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { SET_UPS } from './set-ups.ts';

if (process.platform !== 'linux') throw new Error('This needs Linux, for a network namespace.');
const kinds = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SET_UPS);
const scratch = mkdtempSync(join(tmpdir(), 'dogear-agents-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const folder = process.env.DOGEAR_TEST_AGENTS ?? join(scratch, 'agents');
mkdirSync(folder, { recursive: true });
const packages = kinds.map((kind) => SET_UPS[kind].npmPackage);
const install = ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...packages];
if (spawnSync('npm', install, { stdio: 'inherit' }).status !== 0) throw new Error('The agents could not be installed.');

const modules = join(folder, 'node_modules');
const path = [join(modules, `opencode-linux-${process.arch}/bin`), join(modules, '.bin'), dirname(process.execPath)];
const namespace = ['unshare', '--net', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
for (const kind of kinds) {
  const home = join(scratch, kind);
  mkdirSync(home);
  const env = {
    HOME: home,
    PATH: [...path, '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(delimiter),
    LANG: 'C.UTF-8',
  };
  const story = [process.execPath, join(import.meta.dirname, 'story.ts'), kind];
  const [program, ...args] = [...namespace, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...story];
  const { status } = spawnSync(program, args, { env, stdio: 'inherit', timeout: 600_000 });
  console.log(`${status === 0 ? 'Passed' : 'FAILED'}: ${SET_UPS[kind].npmPackage}\n`);
  if (status !== 0) process.exitCode = 1;
}
