import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chatGptConversation, claudeSession, uuid, writeFile } from '../support/agent-files.ts';
import { expect, test } from './app.ts';

async function following(app, session) {
  await app.cli.ok('source', 'follow', join(app.folder, '.claude'));
  const page = await app.launch();
  await app.row(session).click();
  return [page, app.region('Conversation')];
}

test('a second terminal’s branch is folded, a hit opens it, and a deleted log is put back', async ({ app }) => {
  const log = claudeSession(app.folder);
  const [asked, answered] = log.turn('Plan the move', 'Two ways');
  log.append(log.titled('Moving'), asked, answered, log.turn('Take the ferry', 'The ferry leaves at noon'));
  const [page, conversation] = await following(app, 'Moving');
  await expect(conversation.getByText('The ferry leaves at noon')).toBeVisible();
  await page.locator('.composer textarea').fill('My own note');
  await page.keyboard.press('Enter');
  await expect(conversation.getByText('My own note')).toBeVisible();

  log.append(log.prompt('Take the train', { parentUuid: answered.uuid }), log.says('The train is quicker'));
  await expect(conversation.getByText('The train is quicker')).toBeVisible();
  await expect(conversation.getByText('The ferry leaves at noon')).toBeHidden();
  await expect(conversation.getByText('My own note')).toBeVisible();
  await app.look('branch-folded');

  await page.getByRole('textbox', { name: 'Search' }).fill('noon');
  await page
    .locator('.search-result')
    .filter({ has: page.getByRole('img', { name: 'Another branch' }) })
    .click();
  await expect(conversation.getByText('The ferry leaves at')).toBeVisible();
  await app.look('branch-opened');

  const written = readFileSync(log.path, 'utf8');
  rmSync(log.path);
  await app.restart();
  await expect(app.button('Put it back')).toBeVisible();
  await app.look('put-it-back');
  await app.button('Put it back').dblclick();
  await expect.poll(app.clipboard).toBe(`cd '/code/shop' && claude --resume ${log.id}`);
  expect(readFileSync(log.path, 'utf8')).toBe(written);
  await expect(app.button('Put it back')).toBeHidden();
});

test('a scrubbed text goes out of sight, and a message is erased with its earlier versions', async ({ app }) => {
  const log = claudeSession(app.folder);
  log.append(log.titled('Door'), log.turn('Hello'), log.turn('The code is walrus', 'Noted'));
  const [page, conversation] = await following(app, 'Door');
  await expect(conversation.getByText('The code is walrus')).toBeVisible();
  writeFileSync(log.path, readFileSync(log.path, 'utf8').replace('walrus', '[REDACTED]'));
  await expect(conversation.getByText('The code is [REDACTED]')).toBeVisible();
  await expect(page.getByText('walrus')).toBeHidden();

  await app.button('Earlier versions').click();
  await expect(page.getByRole('dialog')).toContainText('The code is walrus');
  await app.look('earlier-versions');
  await app.button('Close').click();

  const message = conversation.getByRole('article').filter({ hasText: 'The code is' });
  await message.hover();
  await message.getByRole('button', { name: 'Erase for good…' }).click();
  await app.look('erase-message');
  await app.button('Erase').click();
  await expect(conversation.getByText('The code is')).toBeHidden();
  await expect(app.button('Earlier versions')).toBeHidden();
  log.append(log.turn('And now?', 'Still here'));
  await expect(conversation.getByText('Still here')).toBeVisible();
  await expect(conversation.getByText('The code is')).toBeHidden();
  await app.look('erased-message');
  expect(existsSync(log.path)).toBe(true);
});

test('a chat of an export that was deleted for good can be asked for again', async ({ app }) => {
  const chats = ['Soup', 'Bread'].map((title, n) => chatGptConversation(uuid(n), title, [`${title}?`, 'Yes']));
  const path = writeFile(join(app.folder, 'conversations.json'), JSON.stringify(chats));
  await app.cli.ok('import', path);
  await app.cli.ok('archive', 'Soup');
  await app.cli.ok('delete', 'Soup', '--yes');
  const page = await app.launch();
  await app.importByPicker(path);
  await expect(page.getByRole('dialog')).toContainText('Left out 1 session that you deleted for good');
  await app.look('bring-it-back');
  await app.button('Bring it back').click();
  await expect(page.getByRole('dialog')).toContainText('Added 1 session.');
  await page.keyboard.press('Escape');
  await expect(app.row('Soup')).toBeVisible();
});
