import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from '@playwright/test';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { installCommand } from '../../electron/shell/install-command.ts';
import { launcherFor } from '../../electron/shell/platform/launcher.ts';
import { allOnPath } from '../../scripts/toolchain/processes.js';
import { logEntries, logText } from '../support/diagnostics.ts';
import { EXAMPLE_ID, EXAMPLE_LOG, EXAMPLE_TITLE, ROOT } from '../support/paths.ts';
import { expect, LAUNCH_ARGS, test } from './app.ts';
import { onLinux, run } from './desktop.ts';

test.skip(!onLinux, 'These unpack the Linux archive.');

let folder = '';
const unpacked = (path = '') => join(folder, 'My Apps', path);

test.beforeAll(async () => {
  test.setTimeout(400_000);
  folder = mkdtempSync(join(tmpdir(), 'dogear-release-'));
  const output = join(folder, 'dist');
  await run(process.execPath, [join(ROOT, 'scripts/packaging/dist.js'), 'tar.gz', '--output', output], {
    ...process.env,
    ELECTRON_BUILDER_COMPRESSION_LEVEL: '0',
  });
  const archive = readdirSync(output).find((name) => name.endsWith('.tar.gz'));
  mkdirSync(unpacked());
  await run('tar', ['-xf', join(output, archive), '-C', unpacked(), '--strip-components=1']);
  rmSync(output, { recursive: true });
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Playwright's launcher needs Node's inspector, which is fused off, so this goes in by Chromium's own port. */
async function launchAsShipped(app) {
  const args = [...LAUNCH_ARGS.slice(1), '--lang=en-GB', '--remote-debugging-port=0'];
  const child = spawn(unpacked('dogear-desktop'), args, { cwd: folder, env: { ...app.env, HOME: app.folder } });
  const exited = once(child, 'exit');
  // The fixture closes this.
  app.electron = { close: () => child.kill() && exited };
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
  });
  await expect.poll(() => said).toMatch(/ws:\S+\n/);
  const [context] = (await chromium.connectOverCDP(/ws:\S+/.exec(said)[0])).contexts();
  return app.watch(context.pages()[0] ?? (await context.waitForEvent('page')));
}

/** Runs a launcher with no display and no Node. */
function headless(app, launcher, env = {}) {
  return (args) => {
    const bare = { HOME: app.folder, DOGEAR_DATA_DIR: app.dataDir, PATH: '/nowhere', TZ: app.env.TZ, ...env };
    const { status, stdout, stderr } = spawnSync(launcher, ['--json', ...args], { env: bare, encoding: 'utf8' });
    expect(stderr).toBe('');
    return { status, value: JSON.parse(stdout) };
  };
}

test('the archive holds only what runs, with its licences, and its fuses are set', async () => {
  const files = listPackage(unpacked('resources/app.asar'));
  expect(files.filter((path) => !/^\/(out|bin|package\.json|node_modules($|\/better-sqlite3))/.test(path))).toEqual([]);
  expect(files.filter((path) => /\.(tsx?|map|c|h|cpp|hpp|gypi?)$/.test(path))).toEqual([]);
  expect(files.filter((path) => path.endsWith('.node'))).toEqual([
    `/node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`,
  ]);
  expect(readdirSync(unpacked('resources'))).toEqual(['app.asar', 'app.asar.unpacked', 'licences']);
  expect(readFileSync(unpacked('resources/licences/bundled-in-core.md'), 'utf8')).toContain('## ical.js');
  expect(readFileSync(unpacked('resources/licences/bundled-in-window.md'), 'utf8')).toContain('## react ');

  const wire = await getCurrentFuseWire(unpacked('dogear-desktop'));
  const fuses = {
    RunAsNode: true,
    EnableCookieEncryption: false,
    EnableNodeOptionsEnvironmentVariable: false,
    EnableNodeCliInspectArguments: false,
    EnableEmbeddedAsarIntegrityValidation: true,
    OnlyLoadAppFromAsar: true,
    GrantFileProtocolExtraPrivileges: false,
  };
  for (const [name, on] of Object.entries(fuses)) {
    expect(String.fromCharCode(wire[FuseV1Options[name]]), name).toBe(on ? '1' : '0');
  }
});

test('unpacked elsewhere, the app does the main job and installs a command that needs no display', async ({ app }) => {
  await app.desktop.serveNotifications();
  const page = await launchAsShipped(app);
  await expect(page.getByRole('heading', { name: 'Welcome to Dogear' })).toBeVisible();
  const input = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 300, data: { items: [], files: [EXAMPLE_LOG], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop']) await input.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(app.region('Conversation')).toContainText('Three deadlines');
  await app.addReminder('Give notice', '2031-02-20T09:00');
  await app.addReminder('Check the listings', 'every 48 hours');
  const stored = app.storedReminders();

  const dialog = await app.archiveFromList(EXAMPLE_TITLE);
  await expect(dialog.getByRole('listitem')).toContainText(['Check the listings', 'Give notice']);
  await app.button('Stop reminders and archive').click();
  await expect(app.row(EXAMPLE_TITLE)).toBeHidden();
  expect(app.storedReminders()).toEqual([]);
  await app.button('Undo').last().click();
  await app.row(EXAMPLE_TITLE).click();
  expect(app.storedReminders()).toEqual(stored);

  await app.addReminder('Oolong', 'in 1 second', 'It has steeped.');
  await expect(page.getByRole('article', { name: 'Reminder' })).toContainText('It has steeped.');
  await app.desktop.expectDisplayed(1);
  expect(await app.desktop.icons()).toEqual([expect.stringContaining(unpacked('resources/app.asar.unpacked/'))]);
  expect(logEntries(app.dataDir).map(({ event }) => event)).toContain('delivered');
  expect(logText(app.dataDir)).not.toMatch(/Oolong|steeped|lease/);

  await page.keyboard.press('Control+Shift+F');
  await page.keyboard.type('deadlines');
  await expect(app.region('Search results').locator('mark').first()).toHaveText('deadlines');

  await page.keyboard.press('Control+K');
  await page.getByRole('option', { name: 'Install the dogear command' }).click();
  await expect(page.getByRole('dialog', { name: 'The dogear command is installed' })).toBeVisible();
  await app.button('Close').click();
  const dogear = headless(app, join(app.folder, '.local/bin/dogear'));
  expect(dogear(['archive', EXAMPLE_ID]).status).toBe(3);
  const agent = new Client({ name: 'test', version: '1' });
  const launcher = {
    command: join(app.folder, '.local/bin/dogear'),
    args: ['mcp'],
    env: { DOGEAR_DATA_DIR: app.dataDir },
  };
  await agent.connect(new StdioClientTransport(launcher));
  await agent.callTool({ name: 'create_reminder', arguments: { when: 'in 1 day', title: 'From an agent' } });
  await agent.close();
  await page.getByRole('textbox', { name: 'Search' }).clear();
  await expect(app.shelf('Inbox')).toBeVisible();
  await app.quit();
  expect(logEntries(app.dataDir).map(({ event }) => event)).toContain('closed');
  expect(dogear(['search', 'steeped']).value).toMatchObject([{ kind: 'reminder' }, { kind: 'message' }]);
});

test('the command of an AppImage works where its start script would turn the sandbox off', async ({ app }) => {
  // This is the script that an AppImage runs once it is mounted. It finds no `unshare` on this PATH.
  const appImage = unpacked('AppRun');
  writeFileSync(appImage, generateAppRunScript({ ExecutableName: 'dogear-desktop' }), { mode: 0o755 });
  const bin = join(app.folder, 'bin');
  mkdirSync(bin);
  symlinkSync(allOnPath('bash')[0], join(bin, 'bash'));
  const { path } = installCommand(launcherFor({ platform: 'linux', appImage }, {}, app.folder));
  const dogear = headless(app, path, { APPDIR: unpacked(), PATH: bin });
  expect(dogear(['import', EXAMPLE_LOG])).toMatchObject({ status: 0, value: { imported: [{ id: EXAMPLE_ID }] } });
  expect(dogear(['search', 'notice letter']).value).toContainEqual(expect.objectContaining({ sessionId: EXAMPLE_ID }));
});
