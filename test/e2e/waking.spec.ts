import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commandLine } from '../../shared/agent/outside-agents.ts';
import { agentHome } from '../support/agent-home.ts';
import { ACP_AGENT } from '../support/paths.ts';
import { agentProcesses } from '../support/processes.ts';
import { expect, test } from './app.ts';

/** The system's question is outside the page, so it is answered for it. */
const answerWith = (app, response) =>
  app.electron.evaluate(({ dialog }, given) => {
    dialog.showMessageBox = async (_, { detail }) => {
      globalThis.asked = detail;
      return { response: given };
    };
  }, response);

test('an agent is set up, asked, woken by a reminder, allowed, and stopped by archiving', async ({ app }) => {
  const { project } = agentHome(app.folder);
  await app.cli.ok('source', 'follow', join(app.folder, '.claude'));
  const page = await app.launch();
  await app.button('Settings').click();
  await app.button('Set up an agent…').click();
  await page.getByRole('dialog').getByLabel('Agent').selectOption('Claude Code');
  await page.getByRole('dialog').getByLabel('Command').fill(commandLine(ACP_AGENT));
  await expect(page.getByText('only if Dogear can make it ask before it acts')).toBeVisible();
  await app.look('agent-dialog');
  await answerWith(app, 0);
  await app.button('Save').click();
  await expect(page.getByText('You chose not to run it')).toBeVisible();
  expect(await app.electron.evaluate(() => globalThis.asked)).toContain(ACP_AGENT[1]);
  expect(await app.cli.ok('agent', 'list')).toEqual([]);
  await answerWith(app, 1);
  await app.button('Save').click();
  await app.button('Test Claude Code').dblclick();
  await expect(page.getByText('Small 1 starts, is signed in, and can resume sessions.')).toBeVisible();
  await app.look('agent-settings');

  await app.row('Checkout').click();
  await app.send('Is it green?');
  await expect(app.button('Stop')).toBeHidden({ timeout: 15_000 });
  await expect(app.region('Conversation').getByText('The build went green.')).toHaveCount(1);
  await expect(app.region('Conversation').getByText('Is it green?')).toHaveCount(1);

  await app.shelf('Today').click();
  await app.cli.ok('reminder', 'add', 'Checkout', 'in 1 second', '--title', 'Run echo > made.txt', '--ask');
  await expect(page.getByText(`Let Claude Code do this in ${project}?`)).toBeVisible({ timeout: 15_000 });
  await app.look('agent-approval');
  await app.button('Allow once').dblclick();
  await expect(page.getByRole('main').getByText('It ran.').first()).toBeVisible({ timeout: 15_000 });
  expect(existsSync(join(project, 'made.txt'))).toBe(true);

  await app.row('Checkout').click();
  await app.send('Work hard');
  await expect(page.getByText('Working on it')).toBeVisible({ timeout: 15_000 });
  await app.look('agent-at-work');
  const dialog = await app.archiveFromList('Checkout');
  await dialog.getByRole('button', { name: /^Stop/ }).click();
  if (process.platform === 'linux') await expect.poll(() => agentProcesses(app.folder)).toEqual([]);
});

test('quitting leaves no agent behind', async ({ app }) => {
  test.skip(process.platform !== 'linux', 'It reads /proc.');
  await app.cli.ok('import', agentHome(app.folder).session.path);
  await app.cli.ok('agent', 'set', 'claude-code', '--', ...ACP_AGENT);
  const page = await app.launch();
  await app.row('Checkout').click();
  await app.send('Work hard');
  await expect(page.getByText('Working on it')).toBeVisible({ timeout: 15_000 });
  expect(agentProcesses(app.folder)).toHaveLength(2);
  await app.quit();
  await expect.poll(() => agentProcesses(app.folder)).toEqual([]);
});

test('a run that waits for a busy session is in Today, and removing its agent says what that costs', async ({
  app,
}) => {
  const { session, play } = agentHome(app.folder);
  play('busy');
  await app.cli.ok('import', session.path);
  await app.cli.ok('agent', 'set', 'claude-code', '--', ...ACP_AGENT);
  await app.cli.ok('reminder', 'add', 'Checkout', 'every day at 9:00', '--title', 'Is it green?', '--ask');
  const page = await app.launch();
  await app.shelf('Today').click();
  await app.cli.ok('reminder', 'run', 'Is it green?');
  await expect(page.getByRole('main')).toContainText('is open in Claude Code');
  await app.look('agent-busy');
  play('');
  await app.button('Try now').click();
  await expect(page.getByRole('main')).toContainText('The build went green.');
  await app.button('Settings').click();
  await app.button('Remove Claude Code').click();
  await expect(page.getByText('1 reminder can no longer wake it')).toBeVisible();
});
