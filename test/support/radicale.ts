import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onPath } from '../../scripts/toolchain/processes.js';
import { freePort } from './ntfy-server.ts';

/** `npm test` installs them, and says so if it cannot. */
export const hasRadicale = ['radicale', 'vdirsyncer', 'todoman'].every(onPath);
export const PASSWORD = 'pässword';

const envIn = (folder) => ({ HOME: folder, PATH: process.env.PATH, LANG: 'C.UTF-8', TZ: 'UTC' });

/** The real server on loopback, with one user, "me". */
export async function startRadicale(folder) {
  const url = `http://127.0.0.1:${await freePort()}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'users'), `me:${PASSWORD}\n`);
  writeFileSync(
    join(folder, 'config'),
    `[server]\nhosts = ${new URL(url).host}\n[storage]\nfilesystem_folder = ${join(folder, 'lists')}\n[rights]\ntype = owner_only\n` +
      `[auth]\ntype = htpasswd\ndelay = 0\nhtpasswd_encryption = plain\nhtpasswd_filename = ${join(folder, 'users')}\n`,
  );
  const child = spawn('radicale', ['-C', join(folder, 'config')], { env: envIn(folder), stdio: 'ignore' });
  for (let tries = 0; !(await fetch(url).catch(() => null)); await sleep(50))
    if (++tries > 400) throw new Error('Radicale did not start');
  return { url, [Symbol.asyncDispose]: async () => child.kill('SIGKILL') && once(child, 'exit') };
}

/** todoman, on a copy that vdirsyncer keeps in step. */
export function otherClient(folder, url) {
  const write = (name, text) => {
    mkdirSync(join(folder, '.config', name, '..'), { recursive: true });
    writeFileSync(join(folder, '.config', name), text);
  };
  write(
    'todoman/config.py',
    `path = "${folder}/copy/*"\ndate_format = "%Y-%m-%d"\ntime_format = "%H:%M"\ndefault_due = 0\n`,
  );
  write(
    'vdirsyncer/config',
    `[general]\nstatus_path = "${folder}/status"\n[pair p]\na = "here"\nb = "there"\ncollections = ["from b"]\nmetadata = ["displayname"]\n` +
      `[storage here]\ntype = "filesystem"\npath = "${folder}/copy"\nfileext = ".ics"\n` +
      `[storage there]\ntype = "caldav"\nurl = "${url}"\nusername = "me"\npassword = "${PASSWORD}"\n`,
  );
  const run = (program, ...args) =>
    execFileSync(program, args, { env: envIn(folder), input: 'y\n', encoding: 'utf8', stdio: 'pipe' });
  run('vdirsyncer', 'discover');
  run('vdirsyncer', 'metasync');
  return {
    sync: () => run('vdirsyncer', 'sync'),
    todo: (...args) => run('todoman', ...args),
    list: () => JSON.parse(run('todoman', '--porcelain', 'list')),
  };
}
