import { commandIn } from '../support/command.ts';
import { expect, test } from './app.ts';
import { NEEDS_FAKETIME, onLinux } from './desktop.ts';

test.skip(!onLinux, NEEDS_FAKETIME);

/** Adds reminders as if that had been done some days ago, so that they are overdue. */
async function addedDaysAgo(app, days, session, reminders) {
  const earlier = commandIn(app.dataDir, { prefix: ['faketime', `-${days} days`], env: { TZ: 'Europe/Berlin' } });
  for (const [title, when] of Object.entries(reminders))
    await earlier.ok('reminder', 'add', session, when, '--title', title);
}

const titles = (page) => page.getByRole('main').locator('.row-title');
const states = async (app) => Object.fromEntries((await app.cli.ok('today')).map(({ title, state }) => [title, state]));

test('the app opens on Today when something is due, and otherwise where it was left', async ({ app }) => {
  const home = await app.seed('Home');
  await app.launch();
  await app.row('Home').click();
  await expect((await app.restart()).getByRole('heading', { level: 1 })).toHaveText('Home');
  await app.quit();
  await addedDaysAgo(app, 2, home, { Pill: 'in 1 hour' });
  await expect((await app.launch()).getByRole('heading', { level: 1 })).toHaveText('Today');
  await app.openRow('Pill');
  await expect(app.chip('When')).toHaveText(/, \d\d:\d\d$/);
  await app.look('edit-overdue');
});

test('a day is run from Today by click and by key, and every act is undone', async ({ app }) => {
  const home = await app.seed('Home', { 'Lock up': '23:59:59', Parcel: 'today' });
  await addedDaysAgo(app, 2, home, {
    Bank: 'in 1 hour',
    Dentist: 'in 2 hours',
    Taxes: 'in 3 hours',
    Visa: 'in 4 hours',
  });
  const page = await app.launch();
  await app.shelf('Today').click();
  await expect(page.getByRole('main')).toContainText(
    /Overdue.*Bank.*Dentist.*Taxes.*Visa.*To do.*Parcel.*At a set time.*Lock up/,
  );
  await app.look('today');
  const before = await app.cli.ok('today');
  const undo = async () => {
    await page.keyboard.press('Control+Z');
    await expect.poll(() => app.cli.ok('today')).toEqual(before);
    await expect(titles(page)).toHaveCount(6);
  };

  await page.getByRole('checkbox', { name: 'Done: Bank' }).dblclick();
  await expect(app.reminder('Bank')).toBeHidden();
  expect(await app.cli.ok('logbook')).toMatchObject([{ title: 'Bank' }]);
  await app.region('Messages').getByRole('button', { name: 'Undo' }).click();
  await expect(app.reminder('Bank')).toBeVisible();

  await app.pointAt('Dentist');
  await page.keyboard.press('Space');
  await expect(app.reminder('Dentist')).toBeHidden();
  await page.keyboard.press('w');
  await page.getByRole('textbox', { name: 'When', exact: true }).fill('2031-03-05');
  await app.look('postpone');
  await page.keyboard.press('Enter');
  await expect(app.region('Messages')).toContainText('Moved “Taxes”: 5 Mar 2031');
  await page.keyboard.press('Control+Z');
  await expect(app.reminder('Taxes')).toBeVisible();
  await undo();

  await page.keyboard.press('Home');
  await page.keyboard.press('Shift+ArrowDown');
  await expect(page.getByText('2 selected')).toBeVisible();
  await app.look('today-selection');
  await page.keyboard.press('Shift+T');
  await expect(titles(page)).toHaveCount(4);
  await undo();

  await app.button('Catch up…').click();
  await page.getByRole('radiogroup', { name: 'Dentist' }).getByRole('radio', { name: 'Today' }).click();
  await app.button('Catch up').click();
  await expect(page.getByRole('heading', { name: 'Overdue' })).toBeHidden();
  await expect(page.getByRole('grid')).toBeFocused();
  await expect(titles(page)).toHaveCount(6);
  await undo();

  await page.keyboard.press('Control+A');
  await app.button('Done').click();
  await expect(app.reminder('Visa')).toBeHidden();
  await app.shelf('Logbook').click();
  await expect(titles(page).filter({ hasText: /Bank|Dentist|Taxes|Visa/ })).toHaveCount(4);
  await app.look('logbook');
  await page.getByRole('checkbox', { name: 'Done: Visa' }).click();
  await expect.poll(() => states(app)).toMatchObject({ Visa: 'due' });
  await app.shelf('Today').click();
  await expect(page.getByRole('grid')).toBeFocused();
  await page.keyboard.press('o');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Home');
});

test('an overdue repeat that is put off past its next times is one row, and N still adds once the list is empty', async ({
  app,
}) => {
  await addedDaysAgo(app, 9, await app.seed('Home'), { Standup: 'every 7 days' });
  const page = await app.launch();
  await app.pointAt('Standup');
  await page.keyboard.press('w');
  await expect(page.getByRole('dialog')).toContainText('only this one time');
  await page.keyboard.type('in 15 days');
  await expect(page.locator('.rule-preview li')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await app.shelf('Upcoming').click();
  await expect(app.reminder('Standup')).toContainText('In place of 2 earlier times, which are skipped');
  await app.look('joined');
  await page.keyboard.press('Control+Z');
  await app.shelf('Today').click();
  await app.pointAt('Standup');
  await page.keyboard.press('w');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('grid')).toBeFocused();
  await page.keyboard.press('Space');
  await expect(page.getByText('Nothing left for today')).toBeVisible();
  await app.look('today-emptied');
  await page.keyboard.press('n');
  await expect(app.line()).toBeFocused();
});

test('Upcoming has days and a month, in which a drag postpones one occurrence', async ({ app }) => {
  await app.seed('Home', {
    Plants: '3 days after done',
    Rent: 'monthly on the 1st at 9am',
    Broken: 'in 9 days',
    'Buy milk': 'someday',
  });
  await app.seed('Work', { Stretch: '* * * * * from tomorrow', Pill: 'every day 8am', Report: 'every Friday 16:00' });
  app.withStore((db) => db.exec(`UPDATE reminders SET checksum = 0 WHERE title = 'Broken'`));
  const page = await app.launch();
  await app.shelf('Upcoming').click();
  await expect(page.getByRole('main')).toContainText(/Tomorrow.*Stretch.*Work.*Not ringing.*Broken.*Damaged/);
  await app.look('upcoming');
  await app.addReminder('Buy bread', '');
  await app.shelf('Anytime').click();
  await expect(page.getByRole('grid')).toHaveText(/Inbox.*Buy bread.*Home.*Buy milk/);
  await app.shelf('Upcoming').click();

  await page.getByRole('radio', { name: 'Month' }).click();
  await app.button('Next month').click();
  const day = (number) => page.locator('.day:not([data-outside-month])').nth(number - 1);
  await day(1).click();
  await expect(page.locator('.day-list')).toContainText(/Rent09:00.*Frequent repeats.*Stretch1,[345]\d0 times00:00/);
  await expect(day(1)).toContainText(/Rent.*2 repeats/);
  await day(2).click();
  await day(1).getByText('Rent').hover();
  await page.mouse.down();
  await day(9).hover();
  await day(12).hover();
  await page.mouse.up();
  await expect(day(12)).toContainText('Rent');
  await expect(day(1)).not.toContainText('Rent');
  expect((await app.cli.ok('reminder', 'list')).find(({ title }) => title === 'Rent').rule.monthDays).toEqual([1]);

  await day(20).dblclick({ position: { x: 40, y: 8 } });
  await expect(app.line()).toBeFocused();
  await app.line().fill('Dentist 3pm');
  await page.keyboard.press('Enter');
  await expect(app.reminder('Dentist')).toContainText('15:00');
  await page.getByRole('checkbox', { name: 'Done: Dentist' }).click();
  await expect(day(20).getByText('Dentist')).toHaveAttribute('data-state', 'done');
  await app.look('month');
});

test('archiving says what is due and not done, and its dialog follows what fires', async ({ app }) => {
  const [flat, quiet] = [await app.seed('Flat', { Rent: 'monthly on the 1st' }), await app.seed('Quiet')];
  await addedDaysAgo(app, 1, quiet, { Keys: 'in 1 hour' });
  await app.launch();
  await app.cli.ok('reminder', 'add', flat, 'in 4 seconds', '--title', 'Notice');
  const dialog = await app.archiveFromList('Flat');
  await expect(dialog).toContainText('These 2 reminders will be stopped');
  await expect(dialog).toContainText(/This reminder will be stopped:Rent.*Due and not done.*Notice/, {
    timeout: 15_000,
  });
  await app.look('archive-unfinished');
  await app.button('Cancel').click();

  await app.archiveFromList('Quiet');
  await expect(app.region('Messages')).toContainText('Archived “Quiet”. Due there and not done: “Keys”');
  await app.page.keyboard.press('Control+Z');
  await expect.poll(() => states(app)).toMatchObject({ Keys: 'due' });
});

test('O takes the keys into the session, and a reminder in another zone says whose hour it shows', async ({ app }) => {
  const home = await app.seed('Home');
  await addedDaysAgo(app, 2, home, { Pill: 'in 1 hour' });
  await app.cli.ok('reminder', 'add', home, '2040-01-10 09:00', '--title', 'Call', '--zone', 'America/New_York');
  const page = await app.launch();
  await expect(app.reminder('Pill')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.press('ControlOrMeta+1');
  await expect(page.getByRole('main').getByRole('grid')).toBeFocused();
  await page.keyboard.press('o');
  await expect(page.locator('.message:focus')).toContainText('Pill');

  await app.shelf('Upcoming').click();
  await app.openRow('Call');
  await app.chip('When').click();
  await page.keyboard.type('9am');
  await expect(page.locator('.rule-preview')).toContainText('09:00 · Tue 15:00 here');
  await app.look('other-zone');
});

test('what is overdue is skipped, a warning has no checkbox, and Backspace on a day or an entry leaves the repeat', async ({
  app,
}) => {
  const home = await app.seed('Home');
  await addedDaysAgo(app, 2, home, { Pill: 'every day 00:00', Walk: 'every day 00:00' });
  const earlier = commandIn(app.dataDir, { prefix: ['faketime', '-2 days'], env: { TZ: 'Europe/Berlin' } });
  await earlier.ok('reminder', 'add', home, 'in 7 days', '--title', 'Birthday', '--warn', '6d');
  const page = await app.launch();
  const birthday = async () => (await app.cli.ok('reminder', 'list')).find(({ title }) => title === 'Birthday').nextAt;
  const day = await birthday();
  await expect(app.reminder('Birthday').getByRole('button', { name: 'Dismiss the warning of Birthday' })).toBeVisible();
  await expect(app.reminder('Birthday').getByRole('checkbox')).toHaveCount(0);
  await app.look('warning-row');
  await app.pointAt('Birthday');
  await page.keyboard.press('Shift+T');
  await expect(app.reminder('Birthday')).toBeHidden();
  expect(await birthday()).toBe(day);

  await app.pointAt('Pill');
  await page.keyboard.press('s');
  await expect(app.reminder('Pill')).toBeHidden();
  await app.reminder('Walk').getByRole('checkbox').click();
  await app.shelf('Logbook').click();
  await expect(titles(page)).toHaveText(['Walk']);
  await app.pointAt('Walk');
  await page.keyboard.press('Backspace');
  await expect(page.getByText('What was done stays in the Logbook')).toBeVisible();

  await app.shelf('Upcoming').click();
  await page.getByText('Month', { exact: true }).click();
  await page.locator('[role="gridcell"][aria-selected="true"] > [role="button"]').focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await app.pointAt('Pill');
  await page.keyboard.press('Backspace');
  await expect(app.reminder('Pill')).toBeHidden();
  expect((await app.cli.ok('reminder', 'list')).map(({ title }) => title).sort()).toEqual(['Birthday', 'Pill', 'Walk']);
  expect((await app.cli.ok('reminder', 'history', 'Pill'))[0]).toMatchObject({ outcome: 'skipped', deliveredAt: null });
});

test('a repeat that is typed after a day was chosen keeps that day', async ({ app }) => {
  await app.seed('Home');
  const page = await app.launch();
  await app.row('Home').click();
  await app.addReminder('Birthday', '2090-06-12');
  await app.openRow('Birthday');
  await app.pick('Repeat', 'every year');
  await expect(app.chip('Repeat')).toHaveAccessibleName(/12th of June at 09:00$/);
  await page.getByRole('textbox', { name: 'Title' }).fill('Birthday 3pm');
  await page.keyboard.press('Enter');
  await expect.poll(() => app.cli.ok('reminder', 'list')).toMatchObject([{ nextAt: '2090-06-12T13:00:00.000Z' }]);
});
