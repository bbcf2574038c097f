import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG, writeFile } from '../support/agent-files.ts';
import { calling, failing, saying } from '../support/model-server.ts';
import { expect, test } from './app.ts';
import { onLinux } from './desktop.ts';

const box = (app) => app.page.locator('.composer textarea');
const article = (app, name) => app.page.getByRole('article', { name, exact: true });

async function withModel(app, model) {
  Object.assign(app.env, model.env);
  const page = await app.launch();
  await app.newSession('Work');
  return page;
}

test('two notes are edited at once, and a snooze is changed, with nothing typed lost', async ({ app }) => {
  await app.seed('Flat');
  for (const note of ['One', 'Two']) await app.cli.ok('session', 'send', 'Flat', note);
  const page = await app.launch();
  await app.row('Flat').click();
  for (const index of [0, 1]) {
    await article(app, 'Note').nth(index).press('e');
    await page.keyboard.type(' more');
  }
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('The note’s text')).toHaveText(['One more']);

  await app.cli.ok('session', 'snooze', 'Flat', 'in 2 hours', '--note', 'Ask about the deposit');
  await expect(app.row('Flat')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+S');
  await page.keyboard.type('in 5 hours');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await app.cli.ok('reminder', 'list')).toMatchObject([{ text: 'Ask about the deposit' }]);
});

test('a draft survives a restart, comes over from an earlier release, and goes with its session while the window is closed', async ({
  app,
}) => {
  const [kept, secret] = [await app.seed('Kept'), await app.seed('Secret')];
  await app.launch();
  const earlier = { state: { drafts: [[secret, 'zyzzyva draft']], writingNotes: [kept] }, version: 0 };
  await app.page.evaluate((stored) => localStorage.setItem('drafts', JSON.stringify(stored)), earlier);
  await app.restart();
  await app.row('Secret').click();
  await expect(box(app)).toHaveValue('zyzzyva draft');
  await app.row('Kept').click();
  await box(app).pressSequentially('Still typing');
  await app.quit();
  await app.cli.ok('archive', 'Secret');
  await app.cli.ok('delete', 'Secret', '--yes');
  const files = readdirSync(app.dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes('zyzzyva'))).toEqual([]);
  await app.launch();
  await expect(box(app)).toHaveValue('Still typing');
});

test('a queued message that is withdrawn or stopped comes back with its picture and its file', async ({
  app,
  model,
}) => {
  const page = await withModel(app, model);
  await app.send('First');
  await model.request(1);
  await page
    .locator('input[type=file]')
    .setInputFiles([writeFile(join(app.folder, 'dot.png'), PNG), writeFile(join(app.folder, 'a.md'), 'In the file')]);
  await box(app).fill('Second');
  for (const takeBack of [
    () => page.locator('.queued').getByRole('button').click(),
    () => app.button('Stop').click(),
  ]) {
    await expect(page.locator('.composer').getByRole('listitem')).toHaveText([/dot.png/, /a.md/]);
    await box(app).press('Enter');
    await expect(page.locator('.queued')).toContainText('Second');
    await takeBack();
    await expect(box(app)).toHaveValue('Second');
  }
  await expect(page.locator('.composer').getByRole('listitem')).toHaveCount(2);
  await box(app).press('Enter');
  expect(JSON.stringify((await model.request(2)).body)).toMatch(/In the file.*data:image\/png/);
});

test('an edit names the reminder that goes with the old reply, and any earlier version can be used again', async ({
  app,
  model,
}) => {
  const sets = (title, when) => [calling('schedule_create', { title, when }), saying(`Set for ${when}`)];
  model.script = [...sets('Call at five', 'tomorrow 5pm'), ...sets('Call at six', 'tomorrow 6pm'), failing(400)];
  const page = await withModel(app, model);
  const armed = async () => (await app.cli.ok('reminder', 'list')).map(({ title }) => title);
  await app.send('Remind me at 5pm');
  await expect(page.getByText('Set for tomorrow 5pm')).toBeVisible();
  await expect(app.button('Stop')).toBeHidden();
  await article(app, 'You').press('e');
  await page.getByLabel('The prompt’s text').fill('Remind me at 6pm');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The reminder “Call at five” went with the reply that set it.')).toBeVisible();
  await expect(page.getByText('Set for tomorrow 6pm')).toBeVisible();
  await expect(app.button('Stop')).toBeHidden();
  await article(app, 'Assistant').press('g');
  await expect(app.button('Retry')).toBeVisible();
  await expect(app.button('Use this version')).toHaveCount(2);
  await app.look('versions');
  await app.button('Use this version').first().click();
  await expect(page.getByText('The reminder “Call at five” is back.')).toBeVisible();
  await expect(article(app, 'Assistant')).toHaveText(/Set for tomorrow 5pm/);
  expect(await armed()).toEqual(['Call at five']);
  for (const _ of [1, 2]) await page.keyboard.press('ControlOrMeta+Z');
  await expect(page.getByText('Undone: Reply regenerated')).toBeVisible();
  expect(await armed()).toEqual(['Call at six']);
});

test('a reader who has scrolled up stays in place when the reply ends', async ({ app, model }) => {
  const page = await withModel(app, model);
  const talk = app.region('Conversation');
  for (const round of [1, 2]) {
    await app.send('Go');
    const request = await model.request(round);
    request.say(Array.from({ length: 120 }, (_, index) => `Line ${round}-${index}.\n\n`).join(''));
    await expect(talk.getByText(`Line ${round}-119.`)).toBeInViewport();
    await talk.hover();
    await page.mouse.wheel(0, -1500);
    await expect(talk.getByText(`Line ${round}-119.`)).not.toBeInViewport();
    const top = async () => Math.round((await talk.getByText(`Line ${round}-60.`).boundingBox()).y);
    await page.waitForTimeout(800);
    const before = await top();
    request.end();
    await expect(app.button('Stop')).toBeHidden();
    await page.waitForTimeout(500);
    expect(Math.abs((await top()) - before)).toBeLessThan(3);
  }
});

test('a phrase that crosses bold and code is found, and quoted without its marks', async ({ app }) => {
  await app.seed('Flat');
  await app.cli.ok('session', 'send', 'Flat', 'Give **notice by** `31 March` at the latest');
  const page = await app.launch();
  await app.row('Flat').click();
  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.type('give notice by 31');
  await expect(page.getByText('1 of 1')).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => String([...(CSS.highlights.get('sought') ?? [])][0])))
    .toBe('Give notice by 31');
  await article(app, 'Note').press('r');
  await expect(page.getByRole('dialog').locator('.quote')).toHaveText('Give notice by 31 March at the latest');
});

test('a picture is enlarged, copied, saved, and taken out of its note and put back', async ({ app }) => {
  const path = join(import.meta.dirname, '../../docs/images/today.png');
  const page = await app.launch();
  await app.newSession('Shots');
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(page.locator('.composer').getByRole('listitem')).toHaveCount(1);
  await box(app).fill('The list');
  await box(app).press('Enter');
  await app.button('today.png').click();
  await app.look('picture');
  await app.button('Copy picture').click();
  await expect(page.getByText('Copied')).toBeVisible();
  const saved = join(app.folder, 'saved.png');
  await app.electron.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ filePath });
  }, saved);
  await app.button('Save picture…').click();
  await expect(page.getByText(`Saved ${saved}`)).toBeVisible();
  expect(readFileSync(saved).equals(readFileSync(path))).toBe(true);
  await app.button('Remove from note').click();
  await expect(app.button('today.png')).toBeHidden();
  await expect(article(app, 'Note')).toContainText('The list');
  await app.button('Undo').click();
  await expect(app.button('today.png')).toBeVisible();
  await box(app).focus();
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
  await expect(page.locator('.composer').getByRole('listitem')).toHaveCount(1);
});

test.describe('starting at login', () => {
  test.skip(!onLinux, 'Elsewhere the login item is the system’s.');
  const offer = (page) => page.getByRole('checkbox', { name: /Start Dogear when I log in, so that/ });
  const startsAtLogin = async (app) =>
    (await app.page.evaluate(() => window.dogear.call('shell.status', {}))).result.startAtLogin;

  for (const isWanted of [true, false]) {
    test(`is offered with the first reminder that has a time, and only once: ${isWanted}`, async ({ app }) => {
      await app.seed('Flat');
      const page = await app.launch();
      await app.row('Flat').click();
      await app.addReminder('Milk', '');
      await expect(app.button('Start at login')).toBeHidden();
      await app.addReminder('Bins', 'tomorrow 9am');
      expect(await startsAtLogin(app)).toBe(false);
      await app.look('login-offer');
      await app.button(isWanted ? 'Start at login' : 'No').click();
      await expect
        .poll(() => page.evaluate(() => window.dogear.call('shell.offersStartAtLogin', {})))
        .toEqual({ result: false });
      await app.restart();
      expect(await startsAtLogin(app)).toBe(isWanted);
      await app.shelf('Today').click();
      await expect(app.button('Start at login')).toBeHidden();
    });
  }

  test('is offered in Today for a reminder from the command line, and in the quick box', async ({ app }) => {
    await app.cli.ok('remind', 'Bins in 3 days');
    await app.launch();
    await expect(app.button('Start at login')).toBeVisible();
    const quick = await app.windowOpenedBy(() => app.chooseFromMenu('capture'));
    await quick.locator('input').fill('Tea every day at 5pm');
    await expect(offer(quick)).toBeChecked();
    await app.look('login-offer-quick', quick);
    await quick.keyboard.press('Enter');
    await expect(app.button('Start at login')).toBeHidden();
    await expect.poll(() => startsAtLogin(app)).toBe(true);
  });
});
