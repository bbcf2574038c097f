import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAttached, SetupError, tell } from './processes.js';

/**
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** @param {string} root */
function upToDate(root) {
  const installed = packagesIn(join(root, 'node_modules/.package-lock.json'));
  const wanted = Object.entries(packagesIn(join(root, 'package-lock.json')));
  return wanted.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version);
}

/**
 * @param {string} root
 * @param {string} node
 */
export async function provideDependencies(root, node) {
  if (upToDate(root)) return;
  tell('installing npm packages.');
  // No package needs its install script: better-sqlite3 ships its binaries, and Electron is fetched later.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  // A global install from git builds here, and passes its own settings down.
  args.push('--global=false', '--location=project');
  const npm = process.env.npm_execpath;
  const status = npm?.endsWith('npm-cli.js')
    ? await runAttached(node, [npm, ...args], { cwd: root })
    : await runAttached('npm', args, { cwd: root, shell: process.platform === 'win32' });
  if (status !== 0) throw new SetupError('"npm ci" failed; its own message is above.');
}
