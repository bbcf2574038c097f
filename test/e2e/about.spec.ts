import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { logPath } from '../../electron/core/diagnostics/log-file.ts';
import { logEntries, logText } from '../support/diagnostics.ts';
import { expect, test } from './app.ts';
import { onLinux } from './desktop.ts';

test('About shows versions and opens the data folder and the log, which records crashes without words', async ({
  app,
}) => {
  const page = await app.launch();
  const electron = await app.electron.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openPath = async (path) => (globalThis.opened.push(path) > 2 ? 'No viewer' : '');
    return process.versions.electron;
  });
  await expect(app.button('New')).toBeVisible();
  await app.chooseFromMenu('about');
  const about = page.getByRole('dialog', { name: 'About Dogear' });
  for (const fact of [electron, app.dataDir]) await expect(about).toContainText(fact);
  await app.look('about');
  for (const name of ['Open the data folder', 'Open the log', 'Open the log']) await app.button(name).click();
  await expect(about.getByRole('alert')).toContainText('cannot be opened: No viewer');
  expect(await app.electron.evaluate(() => globalThis.opened.slice(0, 2))).toEqual([app.dataDir, logPath(app.dataDir)]);
  await app.button('Copy versions').click();
  await expect(app.button('Copied')).toBeVisible();
  expect(await app.electron.evaluate(({ clipboard }) => clipboard.readText())).toContain(`Electron ${electron}`);
  await app.button('Close').click();

  await app.chooseFromMenu('settings');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('zh');
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(app.button('设置')).toBeVisible();
  await app.chooseFromMenu('settings');
  await app.button('关于 Dogear').click();
  await expect(app.button('打开数据文件夹')).toBeVisible();
  await app.resize(480, 400);
  await app.look('about-chinese-small');

  await app.electron.evaluate(({ BrowserWindow }) => {
    Promise.reject(new RangeError('A secret title'));
    process.kill(BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(), 'SIGKILL');
  });
  await expect
    .poll(() => logEntries(app.dataDir))
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ event: 'started', role: 'app', versions: expect.objectContaining({ electron }) }),
        expect.objectContaining({ event: 'crashed', part: 'shell', kind: 'RangeError' }),
        expect.objectContaining({ event: 'process-gone', part: 'window' }),
      ]),
    );
  expect(logText(app.dataDir)).not.toContain('secret');
});

test('the menu installs the command, says where, and leaves a stranger’s file alone', async ({ app }) => {
  test.skip(!onLinux, 'Elsewhere, a home folder of its own would hide the keychain or not hold the launcher.');
  app.env.HOME = app.folder;
  const launcher = join(app.folder, '.local/bin/dogear');
  const page = await app.launch();
  await expect(app.button('New')).toBeVisible();
  await app.chooseFromMenu('installCommand');
  for (const words of [launcher, 'not on the PATH']) await expect(page.getByRole('dialog')).toContainText(words);
  await app.look('command-installed');
  await app.button('Close').click();

  writeFileSync(launcher, 'mine');
  await app.chooseFromMenu('installCommand');
  await expect(page.getByRole('dialog')).toContainText('It has been left as it is.');
  expect(readFileSync(launcher, 'utf8')).toBe('mine');
});
