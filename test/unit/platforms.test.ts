import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mergePaths } from '../../electron/core/base/shell-env.ts';
import { socketPlace } from '../../electron/core/owner/socket-place.ts';
import { installCommand } from '../../electron/shell/install-command.ts';
import { APP_ID, appImageOf, notificationId, outsideArchive } from '../../electron/shell/platform/installation.ts';
import { isLauncher, launcherFor } from '../../electron/shell/platform/launcher.ts';
import {
  activationEnvironment,
  asShellCommand,
  persistence,
  runsOnWayland,
  shortcutState,
} from '../../electron/shell/platform/linux-desktop.ts';
import { loginStart } from '../../electron/shell/platform/login-start.ts';
import { quitMenus } from '../../electron/shell/platform/quit-menu.ts';
import { hasSystemKeyring, sealingWith } from '../../electron/shell/platform/sealing.ts';
import { trayLook } from '../../electron/shell/platform/tray-look.ts';
import { sandboxRemedy } from '../../scripts/toolchain/sandbox.js';
import { ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

const installed = (platform, executable, appPath) => ({ platform, executable, appPath, packaged: true });
const LOCAL = String.raw`C:\Users\小明\AppData\Local`;
const linux = installed('linux', '/opt/Dogear/dogear-desktop', '/opt/Dogear/resources/app.asar');
const mac = installed('darwin', '/A/Dogear.app/Contents/MacOS/Dogear', '/A/Dogear.app/Contents/Resources/app.asar');
const windows = installed(
  'win32',
  `${LOCAL}\\Programs\\100%\\Dogear.exe`,
  `${LOCAL}\\Programs\\100%\\resources\\app.asar`,
);
const long = `/${'长'.repeat(30)}`;

test.each([
  ['linux', '/data', '/tmp', { kind: 'folder', folder: '/data/owner.socket' }],
  ['darwin', long, '/var/folders/T', { kind: 'temporary', prefix: '/var/folders/T/dogear-' }],
  ['darwin', long, long, { kind: 'temporary', prefix: '/tmp/dogear-' }],
  ['win32', 'C:\\data', 'C:\\temp', { kind: 'pipe', name: String.raw`\\.\pipe\dogear-1` }],
])('the socket on %s, for %s and %s', (platform, dataDir, temporary, place) => {
  expect(socketPlace(platform, dataDir, temporary, '1')).toEqual(place);
});

test('starting at login', () => {
  const flags = ['--background', '--data-dir=/d'];
  expect(loginStart(linux, '/d', false)).toEqual({ by: 'autostart-entry', command: [linux.executable, ...flags] });
  expect(loginStart({ ...linux, appImage: '/D.AppImage' }, '/d', false).command).toEqual(['/D.AppImage', ...flags]);
  expect(loginStart({ ...linux, packaged: false, appPath: '/src' }, '/d', true).command).toEqual([
    linux.executable,
    '/src',
    ...flags,
    '--no-sandbox',
  ]);
  expect(loginStart(mac, '/d', false)).toEqual({ by: 'system', args: [] });
  expect(loginStart(windows, 'D:\\', false)).toEqual({ by: 'system', args: ['--background', '--data-dir=D:\\'] });
});

test.each([
  ['linux', { width: 32, scaleFactor: 1, template: false }],
  ['win32', { width: 32, scaleFactor: 1, template: false }],
  ['darwin', { width: 36, scaleFactor: 2, template: true }],
])('the tray image on %s', (platform, look) => {
  expect(trayLook(platform)).toEqual(look);
});

test('notifications use the id that the installers register, and an icon outside the archive', () => {
  expect(readFileSync(join(ROOT, 'electron-builder.yml'), 'utf8')).toContain(`\nappId: ${APP_ID}\n`);
  expect(notificationId(windows)).toBe(APP_ID);
  expect(notificationId({ ...windows, packaged: false })).toBe(windows.executable);
  expect(['/r/app.asar/i.png', 'C:\\r\\app.asar\\i.png', '/src/out/i.png'].map(outsideArchive)).toEqual([
    '/r/app.asar.unpacked/i.png',
    'C:\\r\\app.asar.unpacked\\i.png',
    '/src/out/i.png',
  ]);
});

test('an AppImage that merely started the app is not taken for it', () => {
  const env = { APPIMAGE: '/x.AppImage', APPDIR: '/mount' };
  expect(appImageOf(env, '/mount/dogear-desktop')).toBe('/x.AppImage');
  expect(appImageOf(env, linux.executable)).toBeUndefined();
});

test.each([linux, mac])('the launcher on $platform', (installation) => {
  const launcher = launcherFor(installation, { PATH: '/bin:/home/me/.local/bin/' }, '/home/me');
  expect(launcher).toMatchObject({ path: '/home/me/.local/bin/dogear', addToPath: null });
  expect(launcher.script).toContain(`exec "$app" '${installation.appPath}/bin/dogear.js' "$@"`);
  expect(launcherFor(installation, { PATH: '/bin' }, '/home/me').addToPath).toBe(
    'export PATH="$HOME/.local/bin:$PATH"',
  );
});

test('the launcher on Windows is plain ASCII, whatever the user is called', () => {
  const folder = `${LOCAL}\\Microsoft\\WindowsApps`;
  const env = { LOCALAPPDATA: LOCAL, PATH: `C:\\Windows;${folder.toUpperCase()}\\` };
  const { path, script, addToPath } = launcherFor(windows, env, 'C:\\');
  expect([path, addToPath, isLauncher(script)]).toEqual([`${folder}\\dogear.cmd`, null, true]);
  expect(script).toMatch(/^([ -~]+\r\n)+$/);
  expect(script).toContain(
    String.raw`"%LOCALAPPDATA%\Programs\100%%\Dogear.exe" "%LOCALAPPDATA%\Programs\100%%\resources\app.asar\bin\dogear.js" %*`,
  );
  expect(launcherFor(windows, { ...env, PATH: 'C:\\Windows' }, 'C:\\').addToPath).toBe(folder);
});

describe.skipIf(process.platform === 'win32')('a launcher for sh', () => {
  const ECHO =
    'process.stdin.on("data", (text) => console.log(JSON.stringify([...process.argv.slice(2), String(text)])))';
  const ARGS = ['--json', 'two words', '', '$HOME'];
  function write(path, content) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: 0o755 });
    return path;
  }

  test('passes arguments and input on from an odd folder, and says when the app has gone', () => {
    const home = tempDir();
    const appPath = join(home, `it's a $folder`);
    write(join(appPath, 'bin/dogear.js'), ECHO);
    symlinkSync(process.execPath, join(appPath, 'app'));
    const { path } = installCommand(launcherFor(installed('linux', join(appPath, 'app'), appPath), {}, home));
    expect(JSON.parse(spawnSync(path, ARGS, { input: 'in' }).stdout)).toEqual([...ARGS, 'in']);
    rmSync(appPath, { recursive: true });
    expect(spawnSync(path, { encoding: 'utf8' })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('has moved'),
    });
  });

  test('replaces its own earlier copy, and neither a link nor another file', () => {
    const home = tempDir();
    const launcher = launcherFor(linux, {}, home);
    installCommand(launcherFor(mac, {}, home));
    expect(installCommand(launcher).outcome).toBe('installed');
    expect(readFileSync(launcher.path, 'utf8')).toBe(launcher.script);

    write(launcher.path, '#!/bin/sh\necho mine\n');
    expect(installCommand(launcher).outcome).toBe('taken');
    expect(readFileSync(launcher.path, 'utf8')).toContain('echo mine');

    rmSync(launcher.path);
    symlinkSync('nowhere', launcher.path);
    expect(installCommand(launcher).outcome).toBe('taken');
    expect(readlinkSync(launcher.path)).toBe('nowhere');
  });
});

test('the remedy for Chromium’s sandbox is given only where neither namespaces nor the helper would serve', () => {
  const helper = { path: "/home/o'hara/chrome-sandbox", uid: 1000, mode: 0o100755 };
  expect(sandboxRemedy(helper, false)).toContain(`sudo chmod 4755 '/home/o'\\''hara/chrome-sandbox'`);
  expect(sandboxRemedy({ ...helper, uid: 0 }, false)).toBeDefined();
  expect(sandboxRemedy(helper, true)).toBeUndefined();
  expect(sandboxRemedy({ ...helper, uid: 0, mode: 0o104755 }, false)).toBeUndefined();
});

test('Quit is Dogear’s own item everywhere, so that nothing else that ends the app is held up by its warning', () => {
  const click = () => {};
  const quit = { id: 'quit', label: 'Quit', accelerator: 'CommandOrControl+Q', click };
  expect(quitMenus('linux', 'Quit', click)).toEqual({ appMenu: [], inFile: [quit] });
  const { appMenu, inFile } = quitMenus('darwin', 'Quit', click);
  expect([appMenu[0].submenu.at(-1), inFile]).toEqual([quit, []]);
  expect(JSON.stringify(appMenu)).not.toMatch(/"role":"(quit|appMenu)"/);
});

test('keys are sealed by whichever methods this Electron has, and what one pair sealed the other opens', async () => {
  const seal = (prefix) => (text) => Buffer.from(prefix + text);
  const open = (bytes) => (bytes.toString().startsWith('v1') ? bytes.toString().slice(3) : expect.fail('Not ours'));
  const old = { encryptString: seal('v10'), decryptString: open };
  const current = {
    encryptStringAsync: async (text) => seal('v11')(text),
    decryptStringAsync: async (bytes) => ({ result: open(bytes) }),
  };
  const [before42, both, from46] = [old, { ...old, ...current }, current].map((storage) =>
    sealingWith(async () => storage),
  );
  expect(await from46.unseal(await before42.seal('key'))).toBe('key');
  expect(atob(await both.seal('key'))).toBe('v11key');
  expect(await from46.unseal(btoa('foreign'))).toBeNull();
  const asked = [
    hasSystemKeyring(before42, 'linux'),
    hasSystemKeyring(before42, 'darwin'),
    hasSystemKeyring(from46, 'linux'),
  ];
  expect(await Promise.all(asked)).toEqual([false, true, true]);
});

test('under Wayland a shortcut is never said to work, and a click’s token goes to a second launch', () => {
  const session = { XDG_SESSION_TYPE: 'wayland' };
  expect(['', 'x11'].map((forced) => runsOnWayland('linux', session, forced))).toEqual([true, false]);
  expect([
    shortcutState('Alt+K', true, true),
    shortcutState('Alt+K', true, false),
    shortcutState('Alt+K', false, false),
    shortcutState('', true, true),
  ]).toEqual(['unconfirmed', 'fine', 'taken', 'fine']);
  expect(asShellCommand(['/opt/My App/dogear', '--capture'])).toBe("'/opt/My App/dogear' --capture");
  expect(activationEnvironment({ ...session, ELECTRON_RUN_AS_NODE: '1' }, 't')).toEqual({
    ...session,
    XDG_ACTIVATION_TOKEN: 't',
  });
});

test('a reminder stays on screen by its timeout, and on GNOME, which ignores that, by its urgency', () => {
  expect(persistence('dunst', true)).toEqual({ timeout: 0, hints: [] });
  expect(persistence('gnome-shell', true)).toEqual({ timeout: 0, hints: [['urgency', ['y', 2]]] });
  expect(persistence('gnome-shell', false)).toEqual({ timeout: -1, hints: [] });
});

test('the shell’s PATH keeps its order, after the folders that only this process has', () => {
  const path = (...folders) => folders.join(delimiter);
  expect(mergePaths(path('/venv', '/usr/bin'), path('/nvm', '/usr/bin'))).toBe(path('/venv', '/nvm', '/usr/bin'));
  expect(mergePaths('/usr/bin', undefined)).toBe('/usr/bin');
});
