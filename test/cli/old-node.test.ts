import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startCommand } from '../support/command.ts';
import { tempDir } from '../support/temp.ts';

/** A bare machine whose Node claims to be `version`, and where no other can be downloaded. */
async function machineWith(version) {
  const home = tempDir();
  const mirror = createServer((_, response) => response.writeHead(404).end());
  await new Promise((resolve) => mirror.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void mirror.close());
  const disguise = join(home, 'disguise.cjs');
  writeFileSync(
    disguise,
    `Object.defineProperty(process, 'version', { value: 'v${version}' });
     Object.defineProperty(process.versions, 'node', { value: '${version}' });`,
  );
  mkdirSync(join(home, 'bin'));
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(disguise)}`,
    NODEJS_ORG_MIRROR: `http://127.0.0.1:${mirror.address().port}`,
    PATH: join(home, 'bin'),
    XDG_CACHE_HOME: home,
    NVM_DIR: home,
  };
  return { home, run: (...args) => startCommand(join(home, 'data'), args, { env }).ended };
}

test('a very old Node is told in one line what is needed', async () => {
  const { run } = await machineWith('12.22.0');
  expect(await run('session', 'list')).toEqual({
    status: 1,
    stdout: '',
    stderr: 'dogear: needs Node 24 or later, and this is 12.22.0.\n',
  });
});

test('Node 20, with no newer one to be had, ends by saying what to install', async () => {
  const { run } = await machineWith('20.0.0');
  expect(await run('session', 'list')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^(dogear: .*\n)*dogear: cannot run on Node 20\.0\.0: install Node 24 or later.*\n$/),
  });
});

test.skipIf(process.platform === 'win32')('a newer Node is searched for once, and again when it has gone', async () => {
  const { home, run } = await machineWith('20.0.0');
  const newer = join(home, 'bin/node');
  const script = `#!/bin/sh\necho "\${2:-$1}" >> ${home}/calls\n[ "$1" = --version ] && echo v24.0.0 || exit 3\n`;
  writeFileSync(newer, script, { mode: 0o755 });
  for (const word of ['first', 'second']) expect(await run(word)).toEqual({ status: 3, stdout: '', stderr: '' });
  expect(readFileSync(join(home, 'calls'), 'utf8')).toBe('--version\nfirst\nsecond\n');
  rmSync(newer);
  expect((await run('third')).stderr).toContain('install Node 24 or later');
});
