import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR } from '../../shared/instants.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { writeLog, writeLogs } from '../support/workspace.ts';
import { expect, test } from './app.ts';

const fill = (app, count, apart = HOUR) => app.cli.ok('import', writeLogs(join(app.folder, 'logs'), count, apart));
const titles = (app) => app.page.locator('.session-title, .list-heading');

test('search finds a Chinese word in the archive, opens it read-only, and jumps to a message far back', async ({
  app,
}) => {
  const long = join(app.folder, 'long.jsonl');
  writeFileSync(
    long,
    jsonl(header('long'), numbered(Array.from({ length: 150 }, (_, index) => wholeTurn(index + 1, 30)).flat())),
  );
  await app.cli.ok('import', long, writeLogs(join(app.folder, 'logs'), 7, HOUR));
  await app.cli.ok('archive', 's2');
  const page = await app.launch();
  await expect(app.row('Flat lease')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.type('合同');
  const results = app.region('Search results').getByRole('button');
  await expect(results).toHaveText([/^合同审阅Archiveddsh · notes\w+$/, '周五之前把合同发给律师']);
  await expect(results.locator('mark')).toHaveText(['合同', '合同']);
  await results.last().click();
  await expect(page.locator('[data-revealed]')).toContainText('周五之前');
  await expect(page.getByText('This session is archived')).toBeVisible();
  await expect(page.locator('textarea')).toHaveCount(0);
  expect(await app.cli.ok('search', '合同')).toMatchObject([{ archived: true }, { sessionId: 's2', archived: true }]);

  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.type('answer 23');
  await expect(results).toContainText(['Answer 23']);
  await page.keyboard.press('Enter');
  await expect(app.region('Conversation').getByText('Answer 23', { exact: true })).toBeInViewport();
});

test('the list pins, groups by project, folds delegated sessions, and keeps few rows in the page', async ({ app }) => {
  writeLog(join(app.folder, 'logs'), 'child', ['Look up the law', 'Go', 'Done'], Date.now() - 400 * DAY, {
    parentSession: 's1',
    delegationDepth: 1,
  });
  await fill(app, 300);
  const page = await app.launch();
  await app.shelf('All sessions').click();
  await app.listed('合同审阅').first().focus();
  await page.keyboard.press('ControlOrMeta+D');
  await expect(titles(app)).toContainText([
    'Pinned',
    '合同审阅',
    /^(Today|Yesterday)$/,
    'Flat lease',
    'Quarterly report',
  ]);
  await page.keyboard.press('F2');
  await page.getByRole('textbox', { name: 'Title' }).fill('Contract');
  await page.keyboard.press('Enter');

  await expect(app.listed('Look up the law')).toBeHidden();
  await app.button('1 session under this one').click();
  await expect(titles(app)).toContainText(['Contract', 'Quarterly report', 'Look up the law', 'Flaky login test']);
  expect(await page.locator('.session-row').count()).toBeLessThan(40);

  await page.getByRole('combobox', { name: 'Grouping' }).selectOption('By project');
  await expect(titles(app)).toContainText(['billing']);
  await app.restart();
  await expect(titles(app)).toContainText(['Pinned', 'Contract', 'billing', 'Flat lease', 'Flaky login test']);
  await app.listed('Contract').focus();
  await app.page.keyboard.press('End');
  await expect(app.page.locator('.session-open:focus')).toContainText('299');
});

test('of 120 selected sessions, one dialog groups the four with work, names the failure, and undoes it all', async ({
  app,
  model,
}) => {
  await fill(app, 120);
  for (const id of ['s1', 's2', 's3']) await app.cli.ok('reminder', 'add', id, 'every Monday 9am', '--title', 'Chase');
  const stored = app.storedReminders();
  app.withStore((db) =>
    db.exec(`CREATE TRIGGER stuck BEFORE UPDATE ON sessions WHEN old.id = 's5' AND new.archived_at IS NOT NULL
             BEGIN SELECT RAISE(ABORT, 'the disk refused'); END`),
  );
  Object.assign(app.env, model.env);
  const page = await app.launch();
  await app.row('Flat lease').first().click();
  await app.send('Think it over');
  await model.request(1);
  await app.shelf('All sessions').click();
  await app.listed('Flat lease').first().press('ControlOrMeta+A');
  await expect(page.getByText('120 sessions selected')).toBeVisible();
  await app.look('selected');
  await page.getByRole('main').getByRole('button', { name: 'Archive', exact: true }).click();

  const dialog = page.getByRole('alertdialog', { name: 'Archive 120 sessions?' });
  await expect(dialog.getByRole('heading', { level: 3 })).toHaveText([
    /Flat lease/,
    /Quarterly report/,
    /合同审阅/,
    /Flaky login test/,
  ]);
  await app.look('bulk-dialog');
  await app.button('Stop and archive').click();
  await expect(page.getByRole('alertdialog')).toContainText(
    /“Vet questions” was not archived: the disk refused.*119 sessions were archived/,
  );
  await app.look('bulk-result');
  await app.button('Undo').click();
  await expect(app.shelf('All sessions')).toContainText('120');
  expect(app.storedReminders()).toEqual(stored);
});

test('the dialog holds 500 reminders and a long title, and moves one to another session', async ({ app }) => {
  await app.seed('Keep');
  const sessionId = await app.seed('Long '.repeat(39).trim());
  const page = await app.launch();
  await page.evaluate(async (id) => {
    for (let index = 1; index <= 500; index++) {
      const title = index === 2 ? 'W'.repeat(120) : `Number ${index}`;
      await window.dogear.call('reminder.add', { sessionId: id, title, when: `in ${index} hours` });
    }
  }, sessionId);
  await app.resize(800, 600);
  await app.archiveFromList('Long');
  const dialog = page.getByRole('alertdialog');
  await expect(dialog.getByRole('listitem')).toHaveCount(500);
  await expect(app.button('Cancel')).toBeFocused();
  await expect(app.button('Stop reminders and archive')).toBeInViewport({ ratio: 1 });
  await app.picture('dialog-500');

  await app.button('Move “Number 1” to another list').click();
  await page.getByRole('option', { name: 'Keep' }).click();
  await expect(dialog).toContainText('These 499 reminders');
  await app.button('Stop reminders and archive').click();
  await expect.poll(() => app.storedReminders().map(({ title }) => title)).toEqual(['Number 1']);
});

test('tidying proposes only idle sessions with nothing armed, pinned or unread, and waits to be told', async ({
  app,
}) => {
  await fill(app, 7, 20 * DAY);
  await app.cli.ok('reminder', 'add', 's1', 'in 1 day', '--title', 'Armed');
  app.withStore((db) =>
    db.exec(`UPDATE sessions SET pinned_at = 1 WHERE id = 's2';
      -- Something has landed in it since its agent's last turn.
      UPDATE sessions SET unread = 1, updated_at = updated_at + 1 WHERE id = 's3'`),
  );
  const page = await app.launch();
  await expect(app.row('Flat lease')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+5');
  await expect(page.locator('.tidy-row')).toHaveText([/Database migration/, /Vet questions/, /Trip to Lisbon/]);
  await page.getByRole('checkbox', { name: 'Vet questions' }).uncheck();
  expect(await app.cli.ok('session', 'list', '--archived')).toEqual([]);
  await app.button('Archive 2 sessions').click();
  await expect(page.locator('.tidy-row')).toHaveText([/Vet questions/]);
  await page.keyboard.press('ControlOrMeta+Shift+E');
  await expect(page.locator('.tidy-row')).toHaveCount(3);
});

test('a snoozed session leaves the list, and comes back unread with its note', async ({ app }) => {
  await app.seed('Visa');
  const page = await app.launch();
  await app.row('Visa').click();
  await page.keyboard.press('ControlOrMeta+S');
  await page.getByLabel('Until').fill('in 5 seconds');
  await page.getByLabel('Note (optional)').fill('waiting for signed form');
  await page.keyboard.press('Enter');
  await expect(app.row('Visa')).toBeHidden();
  await app.shelf('All sessions').click();
  await page.getByRole('radio', { name: 'Snoozed' }).click();
  await expect(app.listed('Visa')).toBeVisible();
  await expect(app.row('Visa').getByRole('img', { name: 'Unread' })).toBeVisible();
  await app.row('Visa').click();
  await expect(page.getByRole('article', { name: 'Reminder' })).toContainText('waiting for signed form');
});

test('the palette, the native menus and a remembered window', async ({ app }) => {
  await fill(app, 7);
  const page = await app.launch();
  await expect(app.row('Flat lease')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('lisb');
  await expect(page.getByRole('listbox').getByRole('option').first()).toContainText('Trip to Lisbon');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Trip to Lisbon');

  await app.chooseFromMenu('next');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Vet questions');
  await app.electron.evaluate(({ Menu }) => {
    Menu.prototype.popup = function () {
      this.items.find(({ label }) => label === 'Archive').click();
    };
  });
  await app.row('Flat lease').click({ button: 'right' });
  await expect(app.region('Messages')).toContainText('Archived “Flat lease”');

  await app.resize(900, 640);
  await app.restart();
  expect(await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual([
    900, 640,
  ]);
  expect(await app.electron.evaluate(({ session }) => session.defaultSession.getSpellCheckerLanguages())).toEqual([]);
});

test('shortcuts follow the arrows, keep the place, and undo step by step, arming nothing that a plain restore left off', async ({
  app,
}) => {
  await fill(app, 5);
  writeLog(join(app.folder, 'more'), 'child', ['Look up the law', 'Go', 'Done'], Date.now() - 400 * DAY, {
    parentSession: 's1',
    delegationDepth: 1,
  });
  await app.cli.ok('import', join(app.folder, 'more'));
  await app.cli.ok('reminder', 'add', 'child', 'in 1 day', '--title', 'Statute');
  const page = await app.launch();
  await app.shelf('All sessions').click();
  await expect(app.listed('Flat lease')).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ControlOrMeta+E');
  await app.button('Stop reminders and archive').press('Enter');
  for (const title of ['合同审阅', 'Flaky login test']) {
    await expect(app.listed(title)).toBeFocused();
    await page.keyboard.press('ControlOrMeta+E');
  }
  await expect(page.locator('.session-title')).toHaveText(['Flat lease', 'Trip to Lisbon']);

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('look up\n');
  await expect(page.getByText('This session is archived')).toBeVisible();
  await app.button('Restore').click();
  await app.button('Without reminders').click();
  const archived = () => expect.poll(() => app.cli.ok('session', 'list', '--archived'));
  await archived().toHaveLength(2);
  await page.keyboard.press('ControlOrMeta+Shift+E');
  await expect(app.region('Messages')).toContainText('Undone: Restored');
  await archived().toHaveLength(3);
  await expect(app.shelf('All sessions')).toContainText('2');
  for (let times = 0; times < 3; times++) await page.keyboard.press('ControlOrMeta+Shift+E');
  await expect(app.shelf('All sessions')).toContainText('6');
  expect(await app.cli.ok('reminder', 'list')).toEqual([]);
});

test('what is said of archived and deleted sessions agrees with what is there', async ({ app }) => {
  const [parent] = [await app.seed('Parent'), await app.seed('Other'), await app.seed('Helper')];
  app.withStore((db) =>
    db.prepare(`UPDATE sessions SET parent_id = ?, delegated = 1 WHERE title = 'Helper'`).run(parent),
  );
  const page = await app.launch();
  const chooseBoth = async () => {
    await page.getByRole('checkbox', { name: 'Select “Parent”' }).click();
    await app.listed('Other').click({ modifiers: ['ControlOrMeta'] });
    await expect(page.getByText('2 sessions selected')).toBeVisible();
  };
  await app.shelf('All sessions').click();
  await chooseBoth();
  await page.keyboard.press('ControlOrMeta+E');
  await expect(app.region('Messages')).toContainText('Archived 2 sessions and 1 delegated session');
  await app.shelf('Archive').click();
  await expect(page.locator('.page-title')).toHaveText('Archive3');
  await app.listed('Other').click();
  await expect(page.getByText('Restore this session to write in it.')).toBeVisible();
  await app.shelf('Archive').click();
  await chooseBoth();
  await app.button('More').click();
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  await page
    .getByRole('alertdialog')
    .getByRole('button', { name: /^Delete/ })
    .click();
  await expect(app.listed('Other')).toBeHidden();
  await expect(page.getByText('sessions selected')).toBeHidden();
});
