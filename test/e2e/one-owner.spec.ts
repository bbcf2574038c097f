import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCommand } from '../support/command.ts';
import { ELECTRON, expect, LAUNCH_ARGS, test } from './app.ts';

test('a second copy and the command line share one scheduler, and make one delivery', async ({ app }) => {
  const page = await app.launch();
  await app.newSession('Shared');
  const [{ id }] = await app.cli.ok('session', 'list');
  const second = spawn(ELECTRON, LAUNCH_ARGS, { env: app.env, stdio: 'ignore' });
  const ended = once(second, 'exit');
  const reminder = await app.cli.ok('reminder', 'add', id, 'in 1 second', '--title', 'Once only');
  expect(await ended).toEqual([0, null]);

  await expect(page.getByRole('article', { name: 'Reminder' })).toHaveCount(1);
  await app.quit();
  expect(await app.cli.ok('reminder', 'history', reminder.id)).toMatchObject([{ outcome: 'delivered' }]);
  expect((await app.cli.ok('session', 'show', id)).messages).toMatchObject([{ text: 'Once only' }]);
});

test('the app takes over from serve, which takes over again when the app quits', async ({ app }) => {
  const firedBy = async () => (await app.cli.ok('status')).firedBy;
  expect(await firedBy()).toBeNull();
  const server = startCommand(app.dataDir, ['serve']);
  try {
    await expect.poll(() => server.output.stderr).toContain('Serving');
    expect(await firedBy()).toBe('serve');
    await app.launch();
    await app.newSession('In the app');
    expect(await firedBy()).toBe('app');
    await app.quit();
    const [{ id }] = await app.cli.ok('session', 'list');
    await app.cli.ok('reminder', 'add', id, 'in 1 second', '--title', 'Back at the server');
    await expect.poll(() => server.output.stdout).toContain('Back at the server');
  } finally {
    server.child.kill();
    await server.ended;
  }
});

test('the app says that it is waiting for a command, also in a window opened later', async ({ app, model }) => {
  const id = await app.seed('Flat');
  model.script.push(() => {});
  const command = startCommand(app.dataDir, ['session', 'send', id, 'Hello'], { env: model.env });
  try {
    await expect.poll(() => model.requests.length).toBe(1);
    const page = await app.launch();
    await expect(page.getByRole('main')).toContainText('Waiting for a Dogear command to finish');
    await page.reload();
    await expect(page.getByRole('main')).toContainText('Waiting for a Dogear command to finish');
    model.requests[0].say('Hello to you').end();
    await app.row('Flat').click();
    await expect(app.region('Conversation')).toContainText('Hello to you');
  } finally {
    command.child.kill();
    await command.ended;
  }
});

test('a reminder on a fresh install makes no network request', async ({ app }) => {
  const netLog = join(app.folder, 'net.json');
  const page = await app.launch([`--log-net-log=${netLog}`]);
  await app.newSession('Offline');
  await app.addReminder('Water the plants', 'in 1 second');
  await expect(page.getByRole('article', { name: 'Reminder' })).toContainText('Water the plants');
  await app.quit();
  const log = readFileSync(netLog, 'utf8');
  expect(log).toContain('"events"');
  expect(log.match(/"url":"(https?|wss?):[^"]*/g)).toBeNull();
});
