import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { provideElectron } from '../../scripts/toolchain/electron.js';
import { provideNode } from '../../scripts/toolchain/node.js';
import { allOnPath } from '../../scripts/toolchain/processes.js';
import { provideSystemPackages } from '../../scripts/toolchain/system-packages.js';
import { tempDir } from '../support/temp.ts';

let home = '';
let said = vi.fn();

function script(path, body) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return join(home, path);
}

async function nodeMirror(checksum = undefined) {
  const name = `node-v24.9.9-linux-${process.arch}`;
  script(`${name}/bin/node`, 'echo v24.9.9');
  const archive = execFileSync('tar', ['-cz', name], { cwd: home });
  const sums = `${checksum ?? createHash('sha256').update(archive).digest('hex')}  ${name}.tar.gz\n`;
  const server = createServer(({ url }, response) => response.end(url.endsWith('.txt') ? sums : archive));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  vi.stubEnv('NODEJS_ORG_MIRROR', `http://127.0.0.1:${server.address().port}`);
}

describe.skipIf(process.platform !== 'linux' || process.arch !== 'x64')('set-up on a bare machine with Node 20', () => {
  beforeEach(() => {
    home = tempDir();
    mkdirSync(join(home, 'bin'));
    for (const tool of ['tar', 'gzip']) symlinkSync(allOnPath(tool)[0], join(home, 'bin', tool));
    vi.stubEnv('PATH', join(home, 'bin'));
    for (const name of ['XDG_CACHE_HOME', 'NVM_DIR']) vi.stubEnv(name, home);
    for (const name of ['DISPLAY', 'WAYLAND_DISPLAY', 'ELECTRON_OVERRIDE_DIST_PATH']) vi.stubEnv(name, '');
    vi.spyOn(process, 'version', 'get').mockReturnValue('v20.0.0');
    said = vi.spyOn(console, 'error').mockImplementation(() => {});
  });
  afterEach(() => vi.unstubAllEnvs());

  test('a newer Node that is already there is preferred', async () => {
    await nodeMirror();
    const installed = script('versions/node/v25.1.0/bin/node', 'echo v25.1.0');
    expect(await provideNode()).toBe(installed);
    expect(said).not.toHaveBeenCalled();
  });

  test('the official Node is fetched into the cache', async () => {
    await nodeMirror();
    expect(await provideNode()).toBe(join(home, 'dogear-toolchain/node-24/bin/node'));
  });

  test('a download with a wrong checksum is dropped, and one line says what to install', async () => {
    await nodeMirror('0'.repeat(64));
    await expect(provideNode()).rejects.toThrow(/^install Node 24 or later, or micromamba.*$/);
    expect(readdirSync(join(home, 'dogear-toolchain'))).toEqual([]);
  });

  test('with no Electron to be had, one line says what to install', async () => {
    await expect(provideElectron(home, script('bin/node', 'exit 1'))).rejects.toThrow(/^.*install micromamba.*$/);
  });

  test('the official Electron is preferred to the fallback, whose use is announced', async () => {
    const fallback = script('dogear-toolchain/electron-41.1.0/electron', '');
    expect(await provideElectron(home, 'unused')).toBe(fallback);
    expect(said).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('fallback'));
    const official = script('node_modules/electron/dist/electron', '');
    writeFileSync(join(home, 'node_modules/electron/path.txt'), 'electron');
    expect(await provideElectron(home, 'unused')).toBe(official);
  });

  test('system packages are installed only by root; anyone else is given the command', async () => {
    const calls = join(home, 'apt-calls');
    writeFileSync(calls, '');
    script('bin/apt-get', `echo "$@" >> ${calls}`);
    const user = vi.spyOn(process, 'getuid').mockReturnValue(1000);
    await expect(provideSystemPackages('electron', { forTests: true })).rejects.toThrow(/sudo apt-get install .*xvfb/);
    expect(readFileSync(calls, 'utf8')).toBe('');

    user.mockReturnValue(0);
    await provideSystemPackages('electron', { forTests: true });
    expect(readFileSync(calls, 'utf8')).toMatch(/install .*xvfb/);
  });
});
