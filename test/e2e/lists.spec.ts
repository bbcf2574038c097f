import { commandIn } from '../support/command.ts';
import { expect, test } from './app.ts';
import { NEEDS_FAKETIME, onLinux } from './desktop.ts';

const titles = (app) => app.page.getByRole('main').locator('.row-title');
const lists = (app) => app.region('Lists').locator('.nav-item');

async function paste(app, text) {
  await app.electron.evaluate(({ clipboard }, words) => clipboard.writeText(words), text);
  await app.page.keyboard.press('ControlOrMeta+V');
}

/** Onto the upper edge of `target`. */
const drag = (source, target) => source.dragTo(target, { targetPosition: { x: 80, y: 4 } });

test('from first run, a shopping list is typed, pasted, put in order, ticked and finished', async ({ app }) => {
  let page = await app.launch();
  await expect(page.locator('.way')).toContainText(['Make a list', 'Keep your AI conversations']);
  await page.locator('.way').first().click();
  await page.keyboard.type('Groceries\n');
  await expect(app.line()).toBeFocused();
  await page.keyboard.type('oat milk\n6 eggs\n');
  await paste(app, '- bread\n- [ ] tea\n\n* jam');
  await expect(titles(app)).toHaveText(['oat milk', '6 eggs', 'bread', 'tea', 'jam']);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(titles(app)).toHaveText(['oat milk', '6 eggs']);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(titles(app)).toHaveCount(5);

  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Alt+ArrowUp');
  await expect(titles(app).nth(3)).toHaveText('jam');
  await page.keyboard.press('Alt+ArrowUp');
  await expect(titles(app).nth(2)).toHaveText('jam');
  await drag(app.reminder('tea'), app.reminder('oat milk'));
  await expect(titles(app)).toHaveText(['tea', 'oat milk', '6 eggs', 'jam', 'bread']);
  await page.getByRole('checkbox', { name: 'Done: 6 eggs' }).click();
  await page.getByRole('textbox', { name: 'Notes' }).fill('The market shuts at six');
  await app.line().click();
  await expect(page.locator('.list-notes .markdown')).toHaveText('The market shuts at six');

  page = await app.restart();
  await expect(titles(app)).toHaveText(['tea', 'oat milk', 'jam', 'bread']);
  await expect(page.locator('.page-title')).toHaveText('Groceries1 of 5 done');
  await expect(lists(app)).toHaveText(['Groceries 4']);
  await app.button('Notes and history').click();
  await expect(page.getByRole('article', { name: 'Note' })).toContainText('The market shuts at six');
  await app.button('List').click();

  const dialog = await app.archiveFromList('Groceries');
  await expect(dialog).toContainText('These 4 are still open');
  await expect(dialog.getByRole('listitem')).toHaveText([/^tea/, /^oat milk/, /^jam/, /^bread/]);
  await app.look('archive-list');
  await app.button('Cancel').click();
  await page.getByRole('grid').press('ControlOrMeta+A');
  await page.keyboard.press('Space');
  await app.button('All done. Archive this list').click();
  await expect(lists(app)).toHaveCount(0);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Today');
});

test('an open row has details with links and boxes, a deadline and a flag, and saves what was typed however it is left', async ({
  app,
}) => {
  await app.seedList('Money');
  await app.seedList('Kitchen', { Quotes: 'someday', Tiles: 'someday' });
  const page = await app.launch();
  await app.electron.evaluate(({ shell }) => {
    shell.openExternal = async (url) => Object.assign(globalThis, { opened: url });
  });
  const stored = () =>
    expect.poll(async () => (await app.cli.ok('reminder', 'list')).find(({ title }) => title.startsWith('Quotes')));
  await app.row('Kitchen').click();
  await app.openRow('Quotes');
  await page.getByRole('textbox', { name: 'Details' }).fill('- [ ] Yard\n- [ ] Joiner');
  await page.getByRole('textbox', { name: 'Title' }).fill('Quotes https://example.com/oak deadline 31 March 2090');
  await page.getByRole('checkbox', { name: 'Yard' }).click();
  await page.getByRole('link').click();
  await expect.poll(() => app.electron.evaluate(() => globalThis.opened)).toBe('https://example.com/oak');
  await page.getByRole('checkbox', { name: 'Joiner' }).click();
  await app.button('Flag').click();
  await stored().toMatchObject({
    text: '- [x] Yard\n- [x] Joiner\n\nhttps://example.com/oak',
    deadline: '2090-03-31',
    flagged: true,
  });

  await page.getByRole('textbox', { name: 'Title' }).fill('Quotes for oak');
  await page.keyboard.press('ControlOrMeta+1');
  await stored().toMatchObject({ title: 'Quotes for oak' });
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('for oak\n');
  await expect(page.getByRole('textbox', { name: 'Title' })).toBeFocused();
  await app.pick('Deadline', 'tomorrow');
  await app.pick('List', 'mon');
  await expect(titles(app)).toHaveText(['Tiles']);
  await app.shelf('Today').click();
  await expect(app.reminder('Quotes for oak')).toHaveText(/Money.*Deadline tomorrow/);
  await expect(app.reminder('Quotes for oak').getByRole('img', { name: 'Flagged' })).toBeVisible();

  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.type('joiner');
  await app.region('Search results').getByRole('checkbox', { name: 'Done: Quotes for oak' }).click();
  await expect.poll(() => app.cli.ok('logbook')).toMatchObject([{ title: 'Quotes for oak' }]);
});

test('rows go onto Today and other lists, Today has an order of its own, and the sidebar keeps the one it is given', async ({
  app,
}) => {
  await app.seedList('Home', { Plants: 'someday', Bins: 'someday', Lamp: 'someday' });
  await app.seedList('Work');
  const page = await app.launch();
  await app.row('Home').click();
  await drag(app.reminder('Plants'), app.shelf('Today'));
  await app.pointAt('Bins');
  await page.keyboard.press('t');
  await drag(app.reminder('Lamp'), app.row('Work'));
  await app.addReminder('Slides', '#work');
  await expect(lists(app)).toHaveText(['Home 2', 'Work 2']);
  await app.shelf('Today').click();
  await app.addReminder('Tea', '');
  await drag(app.reminder('Bins'), app.reminder('Plants'));
  await expect(titles(app)).toHaveText(['Bins', 'Plants', 'Tea']);
  await expect(app.shelf('Inbox')).toHaveText('Inbox 1');
  await app.row('Home').click();
  await expect(titles(app)).toHaveText(['Plants', 'Bins']);

  await drag(app.row('Work'), app.row('Home'));
  await expect(lists(app)).toHaveText([/Work/, /Home/]);
  await app.row('Work').press('Alt+ArrowDown');
  await expect(lists(app)).toHaveText([/Home/, /Work/]);
  await expect(app.row('Work')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Z');
  await app.cli.ok('reminder', 'edit', 'Plants', '--flag');
  await expect(lists(app)).toHaveText([/Work/, /Home/]);
  await app.restart();
  await expect(lists(app)).toHaveText([/Work/, /Home/]);
  await app.shelf('Today').click();
  await expect(titles(app)).toHaveText(['Bins', 'Plants', 'Tea']);
});

test('typing is kept: over a restart, when its row is finished elsewhere, and when its text is changed elsewhere', async ({
  app,
}) => {
  await app.seedList('Home', { Plants: 'someday', Bins: 'someday', Lamp: 'someday' });
  let page = await app.launch();
  await app.row('Home').click();
  await app.line().fill('1/2 lb butter on friday or monday');
  page = await app.restart();
  await expect(app.line()).toHaveValue('1/2 lb butter on friday or monday');
  await app.line().fill('The 5th Wave');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Press Enter again');
  await page.keyboard.press('Enter');
  await expect(titles(app)).toHaveText(['Plants', 'Bins', 'Lamp', 'The 5th Wave']);

  await app.openRow('Plants');
  await page.getByRole('textbox', { name: 'Details' }).pressSequentially('the ones');
  await app.cli.ok('reminder', 'done', 'Plants');
  await expect(page.locator('.page-title')).toContainText('1 of 4 done');
  await page.keyboard.type(' on the sill');
  await page.keyboard.press('Escape');
  await expect(page.locator('.open-row .edit-text')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(titles(app)).toHaveText(['Bins', 'Lamp', 'The 5th Wave']);
  const stored = (title) =>
    expect.poll(async () => (await app.cli.ok('reminder', 'list', '--all')).find((one) => one.title === title));
  await stored('Plants').toMatchObject({ text: 'the ones on the sill' });

  await app.openRow('Bins');
  const details = page.getByRole('textbox', { name: 'Details' });
  await details.fill('green');
  await app.cli.ok('reminder', 'edit', 'Bins', '--text', 'black', '--flag');
  await expect(app.button('Flag')).toHaveAttribute('aria-pressed', 'true');
  for (const _ of ['once', 'and again']) {
    await details.click();
    await page.getByRole('textbox', { name: 'Title' }).click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText('“black”');
  }
  await app.look('changed-elsewhere');
  await stored('Bins').toMatchObject({ text: 'black' });
  await app.button('Use mine').click();
  await stored('Bins').toMatchObject({ text: 'green' });
});

test('the month shows a deadline on its day', async ({ app }) => {
  const page = await app.launch();
  await page.keyboard.press('ControlOrMeta+7');
  await app.line().fill('Tax return deadline today');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ControlOrMeta+2');
  await page.getByRole('radio', { name: 'Month' }).click();
  await expect(page.locator('.day.today .day-entry')).toHaveText('Tax return');
  await expect(app.reminder('Tax return')).toContainText('Deadline today');
});

test('days away are caught up with one proposal, which is corrected, and undone as one', async ({ app }) => {
  test.skip(!onLinux, NEEDS_FAKETIME);
  await app.seedList('Home');
  const earlier = commandIn(app.dataDir, { prefix: ['faketime', '-4 days'], env: { TZ: 'Europe/Berlin' } });
  for (const line of [
    'Stand-up every 5 days',
    'Doctor tomorrow 14:30',
    'Post the parcel tomorrow 10am',
    'Bins tomorrow',
  ])
    await earlier.ok('remind', `${line} #Home`);
  const page = await app.launch();
  await expect(titles(app)).toHaveCount(4);
  const before = await app.cli.ok('today');
  await app.look('behind');
  await app.button('Catch up…').click();
  await expect(page.getByRole('dialog')).toContainText('2 to today, 2 skipped');
  await page.getByRole('radiogroup', { name: 'Bins' }).getByRole('radio', { name: 'Done' }).click();
  await app.look('catch-up');
  await app.button('Catch up').click();
  await expect(titles(app)).toHaveText(['Post the parcel']);
  expect(await app.cli.ok('today')).toMatchObject([{ allDay: true }]);
  expect(await app.cli.ok('logbook')).toMatchObject([{ title: 'Bins' }]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(() => app.cli.ok('today')).toEqual(before);
});

test('in a third language’s region, dates are in the app’s language', async ({ app }) => {
  await app.seedList('Home', { Rent: '2090-10-03' });
  Object.assign(app.env, { LANGUAGE: 'de_DE', LANG: 'de_DE.UTF-8' });
  await app.launch(['--lang=de']);
  await app.row('Home').click();
  await expect(app.reminder('Rent')).toContainText('3 Oct 2090');
});
