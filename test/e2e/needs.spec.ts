import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeSession, writeFile } from '../support/agent-files.ts';
import { standInProcess, statusFile } from '../support/agent-states.ts';
import { commandIn } from '../support/command.ts';
import { HOSTILE } from '../support/hostile.ts';
import { expect, test } from './app.ts';
import { onLinux } from './desktop.ts';

test.skip(!onLinux, 'These read a Linux desktop’s notifications.');

async function withTerminal(app) {
  let ticks = 0;
  const start = Date.now() - 120_000;
  const session = claudeSession(app.folder, { now: () => start + ticks++ });
  session.append(session.titled('Drop old tables'), session.turn('Tidy the database', 'On it.'));
  const terminal = standInProcess();
  const status = statusFile(app.folder, terminal.pid, { sessionId: session.id });
  await app.cli.ok('source', 'follow', join(app.folder, '.claude'));
  await app.desktop.serveNotifications();
  const page = await app.launch();
  await expect(app.row('Drop old tables')).toBeVisible();
  await app.shelf('Today').click();
  return { page, session, terminal, status };
}

test('a permission is in the sidebar, Today, the tray and a notification as text, and goes when it is answered', async ({
  app,
}) => {
  const { page, session, terminal, status } = await withTerminal(app);
  await app.electron.evaluate(({ Tray }) => {
    Tray.prototype.setContextMenu = (menu) => Object.assign(globalThis, { tray: menu.items.map(({ label }) => label) });
  });
  status.set({ status: 'busy', statusUpdatedAt: Date.now() });
  session.append(session.prompt('Go on'), session.calls('c', 'Bash', { command: `dropdb shop ${HOSTILE}` }));
  await expect(app.row('Drop old tables').getByRole('img', { name: 'Claude Code is working' })).toBeVisible();

  // As if it had waited for most of its minute.
  status.set({ status: 'waiting', waitingFor: 'permission prompt', statusUpdatedAt: Date.now() - 58_000 });
  const need = page
    .getByRole('main')
    .getByRole('button', { name: /^Drop old tables Claude Code asks for permission dropdb shop/ });
  await expect(need).toBeVisible();
  await expect(app.shelf('Today')).toHaveText('Today 1');
  await app.desktop.expectDisplayed(1);
  expect(await app.desktop.shown()).toEqual([
    { title: 'Claude Code asks for permission', body: expect.not.stringContaining('<') },
  ]);
  await expect
    .poll(() => app.electron.evaluate(() => globalThis.tray))
    .toContain('Claude Code asks for permission: Drop old tables');
  await app.look('needs-you');
  await app.button('Dismiss “Drop old tables”').click();
  await app.desktop.expectDisplayed(0);
  await page.keyboard.press('ControlOrMeta+Z');
  await need.click();
  await expect(page.locator('.activity-bar')).toContainText('Answer it in Claude Code.dropdb shop');
  await expect(page.locator('main :is(script, img, iframe)')).toHaveCount(0);
  await app.look('needs-session');

  await terminal.kill();
  await expect(page.locator('.activity-bar')).toHaveCount(0);
  await expect(app.shelf('Today')).toHaveText('Today');
});

test('archiving sets the agent’s own job apart, which stays in Upcoming until its process ends', async ({ app }) => {
  const { page, session, terminal } = await withTerminal(app);
  const toolUseResult = { id: 'job1', recurring: true, durable: false, nextFireAt: Date.now() + 600_000 };
  session.append(
    session.prompt('Keep polling'),
    session.calls('c', 'CronCreate', { cron: '*/30 * * * *', prompt: 'Poll the <b>deploy</b>' }),
    session.result('c', 'Scheduled', { toolUseResult }),
    session.says('It is scheduled.'),
  );
  await app.cli.ok('reminder', 'add', session.id, 'tomorrow', '--title', 'Read the report');
  await app.row('Drop old tables').click();
  await expect(page.locator('.activity-bar')).toContainText('has scheduled: Poll the <b>deploy</b>');
  await page.keyboard.press('ControlOrMeta+E');
  await expect(page.locator('.stopped-work li')).toHaveText([/^Read the report/]);
  await expect(page.getByRole('list', { name: /will go on/ })).toHaveText(/^Poll the <b>deploy<\/b>.*type \/tasks/);
  await app.look('archive-goes-on');
  await page
    .getByRole('alertdialog')
    .getByRole('button', { name: /archive$/ })
    .click();
  await expect(page.getByText(/own work goes on/)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+2');
  await expect(page.locator('.agent-row')).toContainText('Drop old tables (archived)');
  await app.look('upcoming-agents');
  await terminal.kill();
  await expect(page.locator('.agent-row')).toHaveCount(0);
});

test('a proposed wake is approved from its notification or Today, and a held session’s prompt can be copied', async ({
  app,
}) => {
  const { page, session, terminal } = await withTerminal(app);
  const agent = commandIn(app.dataDir, { env: { HOME: app.folder, CLAUDE_CODE_SESSION_ID: session.id } });
  const actions = () => expect.poll(async () => (await app.cli.ok('reminder', 'list')).map(({ action }) => action));
  await agent.ok('remind', 'Check the build in 20 minutes', '--ask');
  await app.desktop.expectDisplayed(1);
  await app.look('proposal');
  await app.desktop.press('Approve');
  await actions().toEqual(['ask']);

  await agent.ok('remind', 'Read the logs in 30 minutes', '--ask');
  await app.desktop.expectDisplayed(1);
  await app.button('Approve').click();
  await actions().toEqual(['ask', 'ask']);
  await app.desktop.expectDisplayed(0);

  await app.cli.json('reminder', 'run', 'Read the logs');
  await app.button('Copy the prompt').click();
  await app.look('held');
  await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe('Read the logs');
  await terminal.kill();
  await expect(page.getByRole('main')).toContainText('is open in Claude Code');
});

test('Settings connects an agent after the system has shown what will change, and takes that back', async ({ app }) => {
  writeFile(join(app.folder, '.local/share/opencode/auth.json'), '{}');
  const page = await app.launch();
  await app.electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async (_, { detail }) => {
      const response = Number(globalThis.shown !== undefined);
      globalThis.shown = detail;
      return { response };
    };
  });
  await page.keyboard.press('ControlOrMeta+,');
  await app.button('Connect OpenCode').click();
  await expect.poll(() => app.electron.evaluate(() => globalThis.shown)).toContain('opencode.json');
  expect(await app.cli.ok('agent', 'list')).toEqual([]);
  await expect(page.locator('li[aria-busy]')).toHaveCount(0);
  await app.button('Connect OpenCode').click();
  await page.getByRole('checkbox', { name: 'OpenCode: Tell me when it needs me' }).click();
  await app.look('connect');
  const server = () => JSON.parse(readFileSync(join(app.folder, 'config/opencode/opencode.json'), 'utf8')).mcp.dogear;
  expect(server().command).toEqual([join(app.folder, '.local/bin/dogear'), '--data-dir', app.dataDir, 'mcp']);
  expect((await app.cli.ok('settings')).quietAgents).toEqual(['opencode']);
  await app.button('Disconnect OpenCode').click();
  await expect(app.button('Connect OpenCode')).toBeVisible();
  expect(server()).toBeUndefined();
});
