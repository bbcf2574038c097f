import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { claudeSession } from '../support/agent-files.ts';
import { HOSTILE, hostileLog } from '../support/hostile.ts';
import { header, jsonl, numbered, reply, text } from '../support/logs.ts';
import { ACP_AGENT, ROOT } from '../support/paths.ts';
import { expect, test } from './app.ts';
import { onLinux } from './desktop.ts';

test('the page has no Node, and the bridge has two functions', async ({ app }) => {
  const page = await app.launch();
  await expect(app.button('New')).toBeVisible();
  expect(await page.evaluate(() => [typeof require, typeof process, Object.keys(window.dogear)])).toEqual([
    'undefined',
    'undefined',
    ['call', 'subscribe'],
  ]);
  expect(
    await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
});

test('the page cannot reach a server, run inline script, navigate or open a window', async ({ app }) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url)))).unref();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  const log = join(app.folder, 'log.jsonl');
  const markdown = `![pixel](${url}) <img src="${url}"> [run](javascript:alert(1))`;
  writeFileSync(log, jsonl(header(), numbered([reply('a', [...text(markdown), ...text(`${'>'.repeat(8000)} deep`)])])));

  const page = await app.launch();
  await app.importByPicker(log);
  const answer = page.getByRole('article', { name: 'Assistant' });
  await expect(answer).toContainText(`pixel <img src="${url}"> run`);
  await expect(answer).toContainText('>>> deep');
  await expect(answer.getByRole('link')).toHaveText(['pixel']);

  const refusedNavigation = app.electron.evaluate(
    ({ BrowserWindow }) =>
      new Promise((resolve) => {
        BrowserWindow.getAllWindows()[0].webContents.once('will-frame-navigate', (event) =>
          resolve(event.defaultPrevented),
        );
      }),
  );
  const outcome = await page.evaluate(async (target) => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    const fetched = await fetch(target).then(
      () => true,
      () => false,
    );
    const result = { fetched, ran: 'ran' in window, opened: window.open(target) !== null };
    location.href = target;
    return result;
  }, url);
  expect(outcome).toEqual({ fetched: false, ran: false, opened: false });
  expect(await refusedNavigation).toBe(true);
  expect(requests).toEqual([]);
  server.close();
  app.faults = app.faults.filter((fault) => !fault.includes('Content Security Policy'));
});

test('every call has its name, its arguments and its sender checked', async ({ app }) => {
  const page = await app.launch();
  await expect(app.button('New')).toBeVisible();
  const codeOf = (from, name, args) =>
    from.evaluate(async (call) => (await window.dogear.call(...call)).error?.code, [name, args]);

  expect(await codeOf(page, 'work.list', {})).toBeUndefined();
  expect(await codeOf(page, 'constructor', {})).toBe('api/unknown-call');
  expect(await codeOf(page, 'session.create', { title: 7 })).toBe('api/invalid-arguments');
  expect(await codeOf(page, 'work.list', { extra: true })).toBe('api/invalid-arguments');
  expect(await codeOf(page, 'shell.openLink', { url: `file://${app.folder}` })).toBe('api/invalid-arguments');
  expect(await codeOf(page, 'session.show', { sessionId: 's' })).toBe('api/forbidden');
  expect(await codeOf(page, 'import.run', { paths: [app.folder] })).toBe('api/forbidden');

  const opening = app.electron.waitForEvent('window');
  await app.electron.evaluate(
    ({ BrowserWindow }, preload) =>
      new BrowserWindow({ webPreferences: { preload } }).loadURL('data:text/html,stranger'),
    join(ROOT, 'out/preload/preload.cjs'),
  );
  expect(await codeOf(await opening, 'work.list', {})).toBe('api/forbidden');
});

test('hostile text is shown as it was written in every view, the tray and a notification', async ({ app }) => {
  test.skip(!onLinux, 'Needs a notification server that a test can read');
  await app.desktop.serveNotifications();
  writeFileSync(join(app.folder, 'log.jsonl'), hostileLog('s1'));
  const page = await app.launch();
  await app.electron.evaluate(({ Tray }) => {
    Tray.prototype.setContextMenu = (menu) => {
      globalThis.trayLabels = menu.items.map(({ label }) => label).join('\n');
    };
  });
  const showsItAsText = async (locator) => {
    await expect(locator).toContainText(HOSTILE);
    await expect(page.locator('img, b, body script')).toHaveCount(0);
  };
  await app.importByPicker(join(app.folder, 'log.jsonl'));
  await showsItAsText(app.region('Messages'));
  await showsItAsText(page.getByRole('heading', { level: 1 }));
  await showsItAsText(page.locator('.turn-end'));
  const { id } = await app.cli.ok('reminder', 'add', 's1', 'every day 9am', '--title', HOSTILE, '--text', HOSTILE);
  await app.cli.ok('reminder', 'run', id);
  await showsItAsText(page.getByRole('article', { name: 'Reminder' }));
  for (const [keys, place] of [
    ['E', page.getByRole('alertdialog').getByRole('heading')],
    ['S', page.getByRole('dialog').getByRole('heading')],
    ['1', page.getByRole('main')],
    ['2', page.getByRole('main')],
  ]) {
    await page.keyboard.press(`Control+${keys}`);
    await showsItAsText(place);
    await page.keyboard.press('Escape');
  }
  await page.getByRole('textbox', { name: 'Search' }).fill('onerror');
  await showsItAsText(app.region('Search results'));

  await expect.poll(() => app.electron.evaluate(() => globalThis.trayLabels)).toContain('<b>&&amp;');
  await app.desktop.expectDisplayed(1);
  const [{ body }] = await app.desktop.shown();
  expect(body).toContain('&lt;b&gt;&amp;amp;');
  expect(body).not.toMatch(/[<>\p{Cc}]/u);
});

test('all that Dogear keeps is private, even in a folder that is not', async ({ app }) => {
  test.skip(process.platform === 'win32', 'Windows has no modes.');
  mkdirSync(app.dataDir, { mode: 0o755 });
  const page = await app.launch();
  await app.newSession('Private');
  await app.cli.ok('search', 'private');
  await app.cli.ok('backup', '--out', join(app.dataDir, 'copy.db'));
  await page.evaluate(() =>
    window.dogear.call('models.save', { preset: 'ollama', url: 'http://localhost/v1', model: 'm', key: 'secret-key' }),
  );
  const names = readdirSync(app.dataDir);
  expect(names).toEqual(
    expect.arrayContaining(['dogear.db-wal', 'search.db', 'keys.json', 'owner.socket', 'window', 'diagnostics']),
  );
  expect(names.filter((name) => statSync(join(app.dataDir, name)).mode & 0o077)).toEqual([]);
});

test('hostile text stays text in Today, Upcoming, the Logbook, a followed session and an agent’s approval', async ({
  app,
}) => {
  const project = join(app.folder, HOSTILE.replaceAll('/', ''));
  mkdirSync(project);
  const session = claudeSession(app.folder, { cwd: project });
  const call = [
    session.prompt(HOSTILE),
    session.calls('c1', HOSTILE, { command: HOSTILE }),
    session.result('c1', HOSTILE),
  ];
  session.append(session.titled(HOSTILE), call, session.says(HOSTILE));
  await app.cli.ok('import', session.path);
  await app.cli.ok('agent', 'set', 'claude-code', '--', ...ACP_AGENT);
  const [{ id: messageId }] = (await app.cli.ok('session', 'show', session.id)).messages;
  const add = (when, ...more) => app.cli.ok('reminder', 'add', session.id, when, '--title', HOSTILE, ...more);
  await app.cli.ok('reminder', 'done', (await add('someday')).id);
  await app.cli.ok('reminder', 'run', (await add('every day 9am', '--message', messageId)).id);
  const page = await app.launch();
  const showsItAsText = async (locator) => {
    await expect(locator).toContainText('<img src=x onerror=a()><b>&amp;$t(common.save){{x}}');
    await expect(page.locator('img, b, body script')).toHaveCount(0);
  };
  for (const key of '126') {
    await page.keyboard.press(`ControlOrMeta+${key}`);
    await showsItAsText(page.getByRole('main'));
  }
  await app.row('').click();
  await showsItAsText(page.getByRole('heading', { level: 1 }));
  await showsItAsText(app.region('Conversation'));
  await app.send(`Run ${HOSTILE}`);
  await showsItAsText(page.locator('.approval .card-title'));
  await showsItAsText(page.locator('.approval .call'));
  await app.look('hostile-approval');
  await app.button('Deny').click();
  await page.keyboard.press('ControlOrMeta+J');
  await showsItAsText(page.getByRole('dialog'));
});
