import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DAY } from '../../shared/instants.ts';
import { asLines, claudeSession, codexPath, codexRecords, uuid, writeFile } from '../support/agent-files.ts';
import { expect, test } from './app.ts';

function seedClaude(home) {
  const session = (number, title, cwd, daysAgo) => {
    const made = claudeSession(home, { id: uuid(number), cwd, now: () => Date.now() - daysAgo * DAY });
    return made.append(made.titled(title), ...[1, 2, 3, 4].map((n) => made.turn(`Invoice ${n}`, 'Sent')));
  };
  return [
    session(1, 'Checkout', '/code/shop', 0),
    session(2, 'Footer', '/code/site', 3),
    session(3, 'Ancient', '/code/site', 90),
  ];
}

test('a ticked agent is followed: its turns arrive, a rewind is folded, and the way back is offered', async ({
  app,
}) => {
  const [checkout] = seedClaude(app.folder);
  writeFile(codexPath(app.folder, uuid(9)), asLines(codexRecords(uuid(9), 'Not ticked')));
  const page = await app.launch();
  await page.getByRole('checkbox', { name: /Claude Code · 3 session files/ }).check();
  await page.getByRole('checkbox', { name: /idle for 30 days/ }).check();
  await app.look('first-run-agents');
  await app.button('Follow').dblclick();
  await expect(page.getByText('3 sessions arrived from Claude Code')).toBeVisible();
  await app.shelf('All sessions').click();
  await expect(page.locator('.list-heading, .session-title')).toHaveText([
    'Today',
    'Checkout',
    'Previous 7 days',
    'Footer',
  ]);

  await app.row('Checkout').click();
  const asked = checkout.prompt('Deploy it');
  checkout.append(asked, checkout.calls('c1', 'Bash', { command: 'make deploy' }));
  await expect(app.region('Conversation').getByText('Running in Claude Code')).toBeVisible();
  checkout.append(checkout.prompt('Test it first', { parentUuid: asked.parentUuid }), checkout.says('All green'));
  await expect(page.getByText('All green')).toBeVisible();
  const rewound = page.getByRole('article').filter({ hasText: 'Deploy it' });
  await expect(rewound).toBeHidden();
  await page.getByRole('button', { name: /Another branch.*Deploy it/ }).click();
  await expect(rewound.last()).toBeVisible();
  await expect(page.getByRole('img', { name: 'Unread' })).toHaveCount(0);

  await app.button('Copy the command that resumes it in Claude Code').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(`cd '/code/shop' && claude --resume ${checkout.id}`);
  await app.look('followed-session');
  rmSync(checkout.path);
  await app.restart();
  await expect(app.page.getByText('Claude Code has deleted its copy. Only Dogear’s is left.')).toBeVisible();

  await app.button('Settings').click();
  await app.look('settings-sources');
  await app.button('Stop following Claude Code').click();
  await expect(app.page.getByRole('checkbox', { name: /Claude Code/ })).not.toBeChecked();
  await expect(app.row('Footer')).toBeVisible();
});

test('the list and a search are narrowed by source and project, and a session is moved to a project', async ({
  app,
}) => {
  seedClaude(app.folder);
  await app.cli.ok('import', join(app.folder, '.claude'));
  await app.seed('My invoice');
  const page = await app.launch();
  await app.shelf('All sessions').click();
  const titles = page.locator('.session-title');
  await page.getByLabel('Source').selectOption('Claude Code');
  await page.getByLabel('Project').selectOption('site');
  await expect(titles).toHaveText(['Footer', 'Ancient']);

  await page.getByRole('textbox', { name: 'Search' }).fill('invoice');
  await page.getByLabel('Day or stretch of days').fill('last 7 days');
  await expect(page.locator('.search-result')).toHaveText([/Footer.*Claude Code.*site/, /Invoice/, /Invoice/]);
  await app.look('search-narrowed');
  await app.button('All matches in this session').click();
  await expect(page.locator('.search-result')).toHaveCount(4);
  await app.button('Clear the search').click();
  await page.getByLabel('Day or stretch of days').clear();
  await page.getByLabel('Source').selectOption('All sources');
  await page.getByLabel('Project').selectOption('All projects');

  await page.getByLabel('Grouping').selectOption('By project');
  await page.getByRole('button', { name: 'site 2' }).click();
  await expect(titles).toHaveText(['My invoice', 'Checkout']);
  await app.row('My invoice').click();
  await app.button('More for this session').click();
  await page.getByRole('menuitem', { name: 'Move to a project…' }).click();
  await app.button('site').click();
  await app.look('move-to-project');
  await app.button('Move').click();
  await app.shelf('All sessions').click();
  await expect(page.getByRole('button', { name: 'site 3' })).toBeVisible();
  await app.look('project-groups');
  await app.button('Undo').click();
  await expect(page.getByRole('button', { name: 'site 2' })).toBeVisible();
  await app.restart();
  await expect(app.page.locator('.session-title')).toHaveText(['My invoice', 'Checkout']);
});

test('a report says in one line what arrived, and folds what did not', async ({ app }) => {
  const files = seedClaude(app.folder).map(({ path }) => path);
  const page = await app.launch();
  await app.importByPicker(...files, writeFile(join(app.folder, 'budget.csv'), 'a,b\n'));
  await expect(page.getByRole('dialog')).toContainText('Added 3 sessions.');
  const reason = page.getByText('budget.csv is a spreadsheet, not a session.');
  await expect(reason).toBeHidden();
  await page.getByText('1 could not be read').click();
  await expect(reason).toBeVisible();
  await app.look('calm-report');
});

test('what arrives from several agents is told in one message', async ({ app }) => {
  seedClaude(app.folder);
  writeFile(codexPath(app.folder, uuid(9)), asLines(codexRecords(uuid(9), 'From Codex')));
  const page = await app.launch();
  for (const name of [/Claude Code ·/, /Codex ·/]) await page.getByRole('checkbox', { name }).check();
  await app.button('Follow').click();
  await expect(page.locator('.toast')).toHaveText(
    /^4 sessions arrived from (Claude Code and Codex|Codex and Claude Code)$/,
  );
});
