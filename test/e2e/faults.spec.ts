import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { calling } from '../support/model-server.ts';
import { MCP_COMMAND } from '../support/paths.ts';
import { expect, test } from './app.ts';
import { onLinux, run } from './desktop.ts';

const note = (app) => app.page.getByLabel('Note', { exact: true });
const arrived = (app) => app.page.getByRole('article', { name: 'Reminder' });

/** While the store cannot be written, a note goes back into its box and a due reminder waits. Both land afterwards. */
async function outlast(app, cause, begin) {
  await app.seed('Flat');
  await app.launch();
  await app.row('Flat').click();
  await app.addReminder('Tea', 'in 3 seconds');
  const end = await begin();
  await note(app).fill('Not lost');
  await note(app).press('Enter');
  await expect(app.region('Messages')).toContainText(cause);
  await expect(note(app)).toHaveValue('Not lost');
  await expect(app.region('Messages')).toContainText('will be tried again');
  await app.picture('unwritable');

  await end();
  await expect(arrived(app)).toHaveCount(1);
  await note(app).press('Enter');
  await expect(app.page.locator('.note .markdown')).toHaveText(['Not lost']);
  expect((await app.cli.ok('doctor')).problems).toEqual([]);
}

function lockStore(app, mode = 'NORMAL') {
  const other = new Sqlite(join(app.dataDir, 'dogear.db'));
  other.exec(`PRAGMA locking_mode = ${mode}; BEGIN EXCLUSIVE`);
  return () => other.close();
}

test('a store that another program has locked is named, and is written once it lets go', ({ app }) =>
  outlast(app, 'another program has it locked', () => lockStore(app)));

test('a disk that takes no more is named, and is written once it does', ({ app }) => {
  test.skip(!onLinux, 'Needs prlimit.');
  const limit = (bytes) => run('prlimit', ['--pid', String(app.electron.process().pid), `--fsize=${bytes}:`]);
  return outlast(app, /cannot be written to.*Nothing saved earlier is lost/, async () => {
    await limit(0);
    return () => limit('unlimited');
  });
});

test('a store that is locked at the start is opened by itself once it is free', async ({ app }) => {
  await app.seed('Flat');
  const unlock = lockStore(app, 'EXCLUSIVE');
  const page = await app.launch();
  await expect(page.getByRole('main')).toContainText('another program has it locked');
  unlock();
  await expect(app.row('Flat')).toBeVisible();
});

test('a store that cannot be opened at login, with no window, is told of in a notification', async ({ app }) => {
  test.skip(!onLinux, 'Needs dunst.');
  await app.desktop.serveNotifications();
  await app.seed('Flat');
  writeFileSync(join(app.dataDir, 'dogear.db'), '');
  await app.start(['--background']);
  await app.desktop.expectDisplayed(1);
  const page = await app.windowOpenedBy(app.desktop.click);
  await expect(page.getByRole('heading', { name: 'Dogear cannot open your data' })).toBeVisible();
  expect(await app.desktop.shown()).toEqual([
    { title: 'Dogear needs attention', body: expect.stringContaining('the file is empty') },
  ]);
});

test('a flipped bit in a conversation is named there, and costs no other session', async ({ app }) => {
  for (const title of ['Flat', 'Visa'])
    await app.cli.ok('session', 'send', await app.seed(title), `${'word '.repeat(30)}${title} deposit`);
  const store = join(app.dataDir, 'dogear.db');
  const bytes = readFileSync(store);
  bytes[bytes.indexOf('Flat deposit')] ^= 1;
  writeFileSync(store, bytes);
  await app.launch();
  await app.row('Flat').click();
  await expect(app.region('Conversation').getByRole('alert')).toContainText('fails its checksum');
  await app.row('Visa').click();
  await expect(app.region('Conversation')).toContainText('Visa deposit');
});

test('when the core dies it is started again, the window says so, and reminders and drafts go on', async ({ app }) => {
  await app.seed('Flat');
  await app.launch();
  await app.row('Flat').click();
  await note(app).fill('Half a thought');
  await app.addReminder('Tea', 'in 2 seconds');
  await app.electron.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker;
    const { postMessage } = prototype;
    prototype.postMessage = function () {
      prototype.postMessage = postMessage;
      this.terminate();
    };
  });
  await app.page.evaluate(() => void window.dogear.call('work.list', {}));
  await expect(app.region('Messages')).toContainText('restarted itself');
  await expect(arrived(app)).toHaveCount(1);
  await expect(note(app)).toHaveValue('Half a thought');
});

test('when the page crashes it is loaded again and says so, and a reminder lands meanwhile', async ({ app }) => {
  const id = await app.seed('Flat');
  await app.launch();
  await app.row('Flat').click();
  await app.addReminder('Tea', 'in 1 second');
  process.kill(
    await app.electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getOSProcessId()),
    'SIGKILL',
  );
  // Playwright gives up on a page that has crashed, so the new one is read from the main thread.
  const shown = () =>
    app.electron.evaluate(({ webContents }) => {
      const [contents] = webContents.getAllWebContents();
      const reading =
        contents.isCrashed() || contents.isLoading() ? '' : contents.executeJavaScript('document.body.innerText');
      return Promise.race([reading, new Promise((resolve) => setTimeout(resolve, 500, ''))]);
    });
  await expect.poll(shown).toMatch(/Flat.*The window stopped, and has been loaded again/s);
  await expect.poll(async () => (await app.cli.ok('session', 'show', id)).messages).toMatchObject([{ text: 'Tea' }]);
});

test('a tool or a model that hangs shows as working, holds up no reminder, and can be stopped', async ({
  app,
  model,
}) => {
  await app.seed('Flat');
  await app.cli.ok('tools', 'add', 'Weather', MCP_COMMAND);
  Object.assign(app.env, model.env);
  const page = await app.launch();
  await app.row('Flat').click();
  model.script.push(calling('Weather__hang', {}));
  await app.send('Look it up');
  await app.button('Allow once').click();
  await app.addReminder('Tea', 'in 1 second');
  await expect(app.region('Reminders').getByRole('checkbox', { name: 'Done' })).toBeVisible();
  await expect(page.locator('.working')).toBeVisible();
  await app.button('Stop').click();
  await expect(page.locator('.turn-end')).toHaveText([/Stopped by you/]);

  await app.send('Try without');
  (await model.request(2)).say('Hal');
  await expect(app.region('Conversation')).toContainText('Hal');
  await app.button('Stop').click();
  await expect(page.locator('.turn-end')).toHaveText([/Stopped by you/, /Stopped by you/]);
});
