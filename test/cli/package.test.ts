import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { allOnPath, outputOf } from '../../scripts/toolchain/processes.js';
import { EXAMPLE_ID, ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

const NODE_20 = allOnPath('node').find((node) => outputOf(node, ['--version'])?.startsWith('v20.'));
const QUICKLY = ['--prefer-offline', '--no-audit', '--no-fund'];
const INSTALLING = { timeout: 400_000 };

/** A folder outside the checkout, with no display, where `node` and `npm` are those of the given Node. */
function machineWith(node) {
  const folder = tempDir();
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(DISPLAY|WAYLAND_DISPLAY|NODE_COMPILE_CACHE|GIT_.*|npm_(?!config_).*|npm_config_(local_|global_)?prefix)$/.test(
        name,
      ),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: dirname(node) + delimiter + process.env.PATH,
    XDG_CACHE_HOME: join(folder, 'cache'),
    DOGEAR_DATA_DIR: join(folder, 'data'),
  };
  const run = (program, ...args) => promisify(execFile)(program, args, { cwd: folder, env });
  return { folder, env, run };
}

async function doTheMainJob({ env, run }, command, packageFolder) {
  const dogear = async (...args) => {
    const { stdout, stderr } = await run(command, '--json', ...args);
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };
  await dogear('import', join(packageFolder, 'examples/old-session.jsonl'));
  const reminder = await dogear('reminder', 'add', EXAMPLE_ID, 'every Monday 9am', '--title', 'Notice');
  await expect(dogear('archive', EXAMPLE_ID)).rejects.toMatchObject({
    code: 3,
    stdout: expect.stringContaining(reminder.id),
  });
  await dogear('archive', EXAMPLE_ID, '--stop');
  await dogear('restore', EXAMPLE_ID, '--with-reminders');
  await dogear('reminder', 'add', EXAMPLE_ID, 'in 1 second', '--title', 'Tea');
  expect(await dogear('reminder', 'list')).toContainEqual(reminder);
  expect(await dogear('search', 'deadlines')).toContainEqual(expect.objectContaining({ sessionId: EXAMPLE_ID }));

  const server = spawn(command, ['serve'], { env });
  onTestFinished(() => void server.kill('SIGKILL'));
  expect(String(await once(server.stdout, 'data'))).toContain('Tea');
  server.kill('SIGTERM');
  expect(await once(server, 'close')).toEqual([0, null]);
}

async function packed({ folder, run }) {
  // Without its scripts, which would rebuild under the other tests. The install from git runs them.
  await run('npm', 'pack', ROOT, '--ignore-scripts');
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}

/** A repository of the checkout as it stands, committed or not. */
async function committed({ folder, run }) {
  const copy = join(folder, 'repository');
  const { stdout } = await run('git', '-C', ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of stdout.split('\0')) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(copy, path));
  }
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  const git = (...args) => run('git', '-C', copy, ...settings.flatMap((setting) => ['-c', setting]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-verify', '--message=Test');
  return `git+${pathToFileURL(copy)}`;
}

async function installGloballyAndWork(machine, source) {
  const prefix = join(machine.folder, 'global');
  await machine.run('npm', 'install', '--global', '--prefix', prefix, ...QUICKLY, source);
  await doTheMainJob(machine, join(prefix, 'bin/dogear'), join(prefix, 'lib/node_modules/dogear'));
}

describe.skipIf(process.platform === 'win32')('the command, installed outside the checkout', () => {
  test('from npm pack, into a project', INSTALLING, async () => {
    const machine = machineWith(process.execPath);
    writeFileSync(join(machine.folder, 'package.json'), '{}');
    await machine.run('npm', 'install', ...QUICKLY, await packed(machine));
    const installed = join(machine.folder, 'node_modules/dogear');
    const files = readdirSync(installed, { recursive: true });
    expect(files).toContain('out/main/licences.md');
    expect(files.filter((path) => /\.tsx?$|^(test|out\/renderer)/.test(path))).toEqual([]);
    await doTheMainJob(machine, join(machine.folder, 'node_modules/.bin/dogear'), installed);
  });

  test.skipIf(!NODE_20)('from npm pack, globally, on Node 20 (if it is on the PATH)', INSTALLING, async () => {
    const machine = machineWith(NODE_20);
    await installGloballyAndWork(machine, await packed(machine));
  });

  test.skipIf(!existsSync(join(ROOT, '.git')))(
    `from a git URL, globally, on Node ${NODE_20 ? 20 : process.versions.node}`,
    INSTALLING,
    async () => {
      const machine = machineWith(NODE_20 ?? process.execPath);
      await installGloballyAndWork(machine, await committed(machine));
    },
  );
});
