import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { hasDisplay } from '../../scripts/toolchain/system-packages.js';

export const onLinux = process.platform === 'linux';
export const NEEDS_FAKETIME = 'This runs the command at another date with faketime, which is set up on Linux only.';
export const run = async (program, args, env = process.env) =>
  (await promisify(execFile)(program, args, { env })).stdout.trim();

/** Gives this process a display, if it has none. Returns a function that ends it. */
export async function provideDisplay() {
  if (hasDisplay()) return () => {};
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x900x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  return () => server.kill();
}

/** A message bus for one test. It starts no service by itself, so nothing reaches the tester's own desktop. */
export async function startDesktop(folder) {
  if (!onLinux) return { stop() {} };
  const address = `unix:path=${join(folder, 'bus')}`;
  const env = { ...process.env, DBUS_SESSION_BUS_ADDRESS: address, NO_AT_BRIDGE: '1' };
  const policy = '<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>';
  writeFileSync(
    join(folder, 'bus.conf'),
    `<busconfig><type>session</type><listen>${address}</listen><policy context="default">${policy}</policy></busconfig>`,
  );
  const children = [
    spawn('dbus-daemon', [`--config-file=${join(folder, 'bus.conf')}`, '--print-address'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    }),
  ];
  await once(children[0].stdout, 'data');
  const dunstctl = (...args) => run('dunstctl', args, env);
  const chooser = join(folder, 'choose');

  return {
    address,
    /** Starts dunst, a real notification server. */
    async serveNotifications() {
      writeFileSync(join(folder, 'dunstrc'), `[global]\nmarkup = full\ndmenu = /bin/sh ${chooser}\n`);
      children.push(spawn('dunst', ['-conf', join(folder, 'dunstrc')], { env, stdio: 'ignore' }));
      await expect(() => dunstctl('count', 'displayed')).toPass();
    },
    expectDisplayed: (count) => expect.poll(() => dunstctl('count', 'displayed')).toBe(String(count)),
    click: () => dunstctl('action', '0'),
    /** dunst offers a notification's buttons through a menu program. */
    async press(label) {
      writeFileSync(chooser, `grep -m1 '${label}'\n`);
      await dunstctl('context');
    },
    /** Closes what is displayed, and gives all that has been shown. */
    async shown() {
      await dunstctl('close-all');
      return JSON.parse(await dunstctl('history')).data[0].map(({ summary, body }) => ({
        title: summary.data,
        body: body.data,
      }));
    },
    /** Closes what is displayed, and gives the icon files that the server could open. */
    async icons() {
      await dunstctl('close-all');
      return JSON.parse(await dunstctl('history')).data[0].map(({ icon_path }) => icon_path.data);
    },
    async stop() {
      for (const child of children.reverse()) if (child.kill()) await once(child, 'exit');
    },
  };
}
