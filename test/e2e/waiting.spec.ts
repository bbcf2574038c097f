import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentHome } from '../support/agent-home.ts';
import { standInProcess, statusFile } from '../support/agent-states.ts';
import { ACP_AGENT } from '../support/paths.ts';
import { expect, test } from './app.ts';

async function followed(app) {
  const agent = agentHome(app.folder);
  await app.cli.ok('source', 'follow', join(app.folder, '.claude'));
  await app.cli.ok('agent', 'set', 'claude-code', '--', ...ACP_AGENT);
  const page = await app.launch();
  await app.row('Checkout').click();
  return { ...agent, page, main: page.getByRole('main') };
}

test('a session that works offers to tell, and one at its limit to continue', async ({ app }) => {
  const { session, page, main } = await followed(app);
  session.append(session.prompt('Build it'));
  await expect(app.button('Tell me when it stops')).toBeVisible();
  await app.look('wait-working');
  await app.button('Tell me when it stops').click();
  await expect(main).toContainText('When the agent stops');
  await expect(app.button('Tell me when it stops')).toBeHidden();

  session.append(session.limited());
  await app.shelf('Today').click();
  await expect(page.getByRole('row', { name: 'Checkout', exact: true })).toContainText('reached its usage limit');
  await app.button('Continue then').click();
  await expect(page.getByRole('dialog', { name: 'Continue at' })).toContainText('has not said when');
  await page.keyboard.press('Escape');

  const terminal = standInProcess();
  statusFile(app.folder, terminal.pid, { sessionId: session.id });
  session.append(session.prompt('Again'), session.limited(Date.now() + 3_600_000));
  await expect(main).toContainText(/resets/i);
  await app.button('Continue then').click();
  await expect(page.getByText('A terminal has this session open')).toBeVisible();
  await expect(main).toContainText('Continues:');
  await app.look('wait-limit');
  await terminal.kill();
  expect(await app.cli.ok('reminder', 'list')).toMatchObject([{ wakesAgent: true, rule: { for: 'limit' } }]);
});

test('a typed command runs only after the system has asked, and is named by archiving', async ({ app }) => {
  test.skip(process.platform === 'win32');
  const { project, page, main } = await followed(app);
  await app.electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async (_, { detail }) => {
      const response = Number(globalThis.shown !== undefined);
      globalThis.shown = detail;
      return { response };
    };
  });
  await app.button('Add reminder').click();
  const line = page.getByRole('textbox', { name: 'What and when' });
  await line.fill('call mum when I get home');
  await expect(main).toContainText('Dogear cannot tell “when I get home”');
  await line.fill('merge when `touch ran; cat green` passes');
  await line.press('Enter');
  await expect.poll(() => app.electron.evaluate(() => globalThis.shown)).toContain(project);
  await app.shelf('Today').click();
  await expect(app.button('Let it run…')).toBeVisible();
  await app.look('wait-review');
  expect(existsSync(join(project, 'ran'))).toBe(false);
  await app.button('Let it run…').click();
  await app.shelf('Upcoming').click();
  await expect(main).toContainText(/When `touch ran; cat green` passes · Last ran.*No such file/);
  await app.look('wait-upcoming');

  await app.archiveFromList('Checkout');
  await expect(page.getByRole('alertdialog')).toContainText('When `touch ran; cat green` passes');
  await page.keyboard.press('Escape');
  writeFileSync(join(project, 'green'), 'All <b>green</b>');
  await app.cli.ok('reminder', 'edit', 'merge', '--command', 'cat green');
  await app.shelf('Today').click();
  await expect(main).toContainText('The command has passed: All <b>green</b>');
});
