import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCommand } from '../support/command.ts';
import { saying } from '../support/model-server.ts';
import { MCP_COMMAND } from '../support/paths.ts';
import { expect, test } from './app.ts';
import { onLinux } from './desktop.ts';

test('a connection’s models are all on offer, its removal can be undone, and its key can be dropped', async ({
  app,
  model,
}) => {
  model.otherwise = saying('Hello');
  const page = await app.launch();
  await app.button('Settings').click();
  await app.button('Connect a model…').click();
  await page.getByLabel('Service').selectOption('compatible');
  await page.getByLabel('Address').fill(model.url);
  await page.getByLabel('API key').fill('sk-kept');
  await page.getByLabel('Model', { exact: true }).fill('small');
  await app.button('Save').click();
  await page.getByRole('button', { name: /^Remove 127/ }).dblclick();
  await app.button('Undo').click();

  await app.newSession('Work');
  await page.getByLabel('Model for this session').selectOption({ label: 'large' });
  await app.send('Hi');
  expect(await model.request(1)).toMatchObject({
    body: { model: 'large' },
    headers: { authorization: 'Bearer sk-kept' },
  });

  await app.button('Settings').click();
  await page.getByRole('button', { name: /^Edit 127/ }).click();
  await app.button('Remove the stored key').click();
  await app.look('drop-key');
  await app.button('Save').click();
  await app.row('Work').click();
  await app.send('Again');
  expect((await model.request(2)).headers.authorization).toBeUndefined();
});

test('ranges keep their tildes, and a figure in a table stays on one line', async ({ app, model }) => {
  Object.assign(app.env, model.env);
  const words = 'a long description that wants all of the width '.repeat(6);
  model.otherwise = saying(`3~5 days, 10~20 euros\n\n| Flat | Price | Notes |\n|-|-|-|\n| A | $149,000 | ${words} |`);
  const page = await app.launch();
  await app.newSession('Flats');
  await app.send('Compare');
  await expect(page.getByRole('cell', { name: '$149,000' })).toBeVisible();
  await expect(page.locator('.reply[aria-busy]')).toBeHidden();
  await expect(page.locator('.markdown p')).toHaveText('3~5 days, 10~20 euros');
  const lines = await page.getByRole('cell', { name: '$149,000' }).evaluate((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  expect(lines).toBe(1);
  await app.look('table');
});

test('Cancel ends the adding of a server that is still starting', async ({ app }) => {
  const page = await app.launch();
  await app.electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async () => ({ response: 1 });
  });
  const [script, pidFile] = ['slow.cjs', 'pid'].map((name) => join(app.folder, name));
  writeFileSync(
    script,
    `require('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); process.stdin.resume();`,
  );
  await app.button('Settings').click();
  await app.button('Add an MCP server…').click();
  await page.getByLabel('Name', { exact: true }).fill('Slow');
  await page.getByLabel('Command or address').fill(`"${process.execPath}" "${script}"`);
  await app.button('Connect').click();
  await expect(page.getByText('Connecting…')).toBeVisible();
  await expect.poll(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8')).toBeTruthy();
  await app.button('Cancel').click();
  await expect(() => expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow('ESRCH')).toPass({
    timeout: 15_000,
  });
  expect(await app.cli.ok('tools', 'list')).toEqual([]);
});

test('a command that only the shell’s profile puts on the PATH is found', async ({ app }) => {
  test.skip(process.platform === 'win32', 'Windows gives every program the whole PATH.');
  mkdirSync(join(app.folder, 'tools'));
  writeFileSync(join(app.folder, 'tools/weather-server'), `#!/bin/sh\nexec ${MCP_COMMAND}\n`, { mode: 0o755 });
  writeFileSync(join(app.folder, '.profile'), 'PATH="$HOME/tools:$PATH"\n');
  app.env.SHELL = '/bin/bash';
  await app.launch();
  await app.cli.ok('tools', 'add', 'Weather', 'weather-server');
  expect(await app.cli.ok('tools', 'list', 'Weather')).toContainEqual(expect.objectContaining({ name: 'forecast' }));
});

test('behind a long send, the app still shows a reminder on time, and then takes over', async ({ app, model }) => {
  test.skip(!onLinux, 'It reads dunst.');
  await app.desktop.serveNotifications();
  const id = await app.seed('Novel');
  const sending = startCommand(app.dataDir, ['session', 'send', id, 'Write it'], { env: model.env });
  const reply = (await model.request(1)).say('Once');
  await app.launch();
  await app.seed('Kitchen', { Tea: 'in 1 second' });
  await app.desktop.expectDisplayed(1);
  reply.end();
  await sending.ended;
  await expect(app.row('Kitchen')).toBeVisible();
  expect(await app.desktop.shown()).toMatchObject([{ title: 'Tea' }]);
});
