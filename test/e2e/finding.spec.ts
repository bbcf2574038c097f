import { join } from 'node:path';
import { connectToOwner } from '../../electron/core/owner/api-client.ts';
import { DAY } from '../../shared/instants.ts';
import { claudeSession, uuid } from '../support/agent-files.ts';
import { expect, test } from './app.ts';

test('work is found by repository, branch, day and output, and is copied for another agent', async ({ app }) => {
  const home = join(app.folder, 'agents');
  // Made-up folders: a repository, its worktree, and another of the same name. Last come the days ago on which each was used.
  const rows = [
    ['Checkout flow', '/code/shop/.claude/worktrees/a', 'feat/checkout', [9, 0]],
    ['Price list', '/code/shop', 'main', [9]],
    ['Toy shop', '/play/shop', 'main', [0]],
  ];
  for (const [index, [title, cwd, gitBranch, days]] of rows.entries()) {
    let ago = 0;
    const session = claudeSession(home, { id: uuid(index), cwd, now: () => Date.now() - ago * DAY });
    for (ago of days)
      session.append(
        session.prompt(index === 1 ? 'Rename getUserById' : 'Run the tests', { gitBranch }),
        session.calls(`c${ago}`, 'Bash', { command: 'npm test' }),
        session.result(`c${ago}`, 'TypeError: getUserById is not a function'),
        session.says('One fails.'),
      );
    session.append(session.titled(title));
  }
  await app.cli.ok('import', home);
  const page = await app.launch();
  const titles = page.locator('.session-title');
  const days = page.getByLabel('Day or stretch of days');
  await app.button(/^All sessions/).click();
  await expect(app.listed('Checkout flow')).toContainText('code/shop · feat/checkout');
  await page.getByLabel('Project', { exact: true }).selectOption({ label: 'code/shop' });
  await expect(titles).toHaveText(['Checkout flow', 'Price list']);
  await page.getByLabel('Branch', { exact: true }).selectOption('main');
  await expect(titles).toHaveText(['Price list']);
  await page.getByLabel('Project', { exact: true }).selectOption('');
  await days.fill('soonish');
  await expect(page.getByText('is not a day that Dogear can read')).toBeVisible();
  await days.fill('9 days ago');
  await expect(titles).toHaveText(['Checkout flow', 'Price list']);
  await app.look('sessions-by-day');

  await page.getByRole('textbox', { name: 'Search' }).fill('UserById');
  await expect(page.locator('.search-results :is(.card-title, .search-heading)')).toHaveText([
    'Price list',
    'In commands and their output',
    /Checkout flow|Price list/,
    /Checkout flow|Price list/,
  ]);
  await app.look('search-output');
  await page.getByRole('textbox', { name: 'Search' }).fill('=>');
  await expect(page.getByText('cannot look for marks alone')).toBeVisible();

  await app.seedList('Home', { Bins: 'in 1 minute' });
  await app.cli.ok('reminder', 'done', 'Bins');
  await app.shelf('Logbook').click();
  await expect(page.locator('.worked-row')).toHaveCount(4);
  await expect(app.reminder('Bins')).toBeVisible();
  await app.look('logbook-sessions');
  await days.fill('9 days ago');
  await expect(page.locator('.worked-row')).toHaveCount(2);
  await expect(app.reminder('Bins')).toBeHidden();
  await page.locator('.worked-row').getByRole('button', { name: 'Price list' }).click();

  const copy = async () => {
    await page.getByRole('main').getByRole('button', { name: /^More/ }).first().click();
    await page.getByRole('menuitem', { name: 'Copy for another agent' }).click();
  };
  await copy();
  await expect.poll(app.clipboard).toMatch(/record of an earlier session[\s\S]*Rename getUserById[\s\S]*One fails/);
  using owner = await connectToOwner(app.dataDir);
  await owner.call('agents.setConnected', { kind: 'codex', root: home, steps: ['tools'], isConnected: true });
  await copy();
  await app.look('copy-for-agent');
  await app.button('Copy the prompt').click();
  await expect.poll(app.clipboard).toMatch(new RegExp(`^Read the Dogear session ${uuid(1)} .*read_session`));
});
