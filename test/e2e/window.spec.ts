import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crashedTurn, header, jsonl, numbered, turnEnd, turnStart, wholeTurn } from '../support/logs.ts';
import { expect, test } from './app.ts';

function logFile(app, drafts) {
  const path = join(app.folder, 'log.jsonl');
  writeFileSync(path, jsonl(header(), numbered(drafts)));
  return path;
}

test('HTML in a note stays text, and an unsent one survives a change of session', async ({ app }) => {
  const page = await app.launch();
  await app.newSession('Groceries');
  const box = page.getByRole('textbox', { name: 'Note' });
  await box.pressSequentially('<i>milk</i> *2*');
  await box.press('Shift+Enter');
  await box.pressSequentially('豆腐');
  await box.press('Enter');
  await box.fill('half a thought');
  await app.newSession('Other');
  await expect(box).toHaveValue('');
  await app.row('Groceries').click();
  await expect(box).toHaveValue('half a thought');

  await app.restart();
  await app.row('Groceries').click();
  await expect.poll(() => app.page.locator('.note .markdown').innerText()).toBe('<i>milk</i> 2\n豆腐');
});

test('bad input in the line for a reminder is explained, and what was typed stays', async ({ app }) => {
  const page = await app.launch();
  await app.newSession('Flat');
  await app.button('Add reminder').click();
  await app.line().fill('2020-01-01T09:00');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('The title is blank');
  await app.line().fill('Rent 2020-01-01T09:00');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('in the past');
  await expect(app.line()).toHaveValue('Rent 2020-01-01T09:00');
  expect(app.storedReminders()).toEqual([]);

  await app.line().fill('Rent every 2 hours');
  await expect(page.locator('.line-reading')).toContainText('Every 2 hours');
  await app.look('reminder-line');
});

test('a deleted reminder can be brought back', async ({ app }) => {
  await app.launch();
  await app.newSession('Flat');
  await app.addReminder('Rent', 'tomorrow 9am');
  const stored = app.storedReminders();
  await app.choose('Rent', 'Delete');
  await expect(app.reminder('Rent')).toBeHidden();
  expect(app.storedReminders()).toEqual([]);
  await app.button('Undo').click();
  await expect(app.reminder('Rent')).toContainText('Tomorrow, 09:00');
  expect(app.storedReminders()).toEqual(stored);
});

test('a damaged log is named with its cause, and adds nothing', async ({ app }) => {
  await app.launch();
  await app.importByPicker(logFile(app, [turnEnd(1, { kind: 'aborted', by: 'me' })]));
  await expect(app.page.getByRole('dialog')).toContainText(/log\.jsonl is damaged: event 0/);
  await app.look('import-failed');
  expect(await app.cli.ok('session', 'list')).toEqual([]);
});

test('every turn shows how it ended, and a note follows a crashed one', async ({ app }) => {
  const endings = [
    [{ kind: 'error', step: 1, message: 'No credit left' }, 'Failed: No credit left'],
    [{ kind: 'disposed' }, 'Stopped because the program was closing'],
    [{ kind: 'aborted', reason: { kind: 'user' } }, 'Stopped by you'],
    [{ kind: 'max-tokens' }, 'Stopped at the length limit'],
    [{ kind: 'blocked' }, 'Blocked before it began'],
  ];
  const page = await app.launch();
  const turns = endings.flatMap(([reason], index) => [turnStart(index + 1), turnEnd(index + 1, reason)]);
  await app.importByPicker(logFile(app, [...turns, ...crashedTurn()]));
  await page.getByRole('textbox', { name: 'Note' }).fill('After the crash');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: 'Note' })).toContainText('After the crash');
  await expect(page.locator('.turn-end')).toHaveText([...endings.map(([, words]) => words), /^Interrupted/]);
  await app.button('read Failed').first().click();
  await expect(app.region('Conversation')).toContainText('may or may not have taken effect');
  await app.look('endings');
});

test('a long conversation opens at its end, keeps few rows in the page, and scrolls back to its start', async ({
  app,
}) => {
  const page = await app.launch();
  await app.importByPicker(logFile(app, Array.from({ length: 150 }, (_, index) => wholeTurn(index + 1, 30)).flat()));
  await expect(page.getByText('Answer 150', { exact: true })).toBeInViewport();

  await page.locator('.transcript-list').hover();
  await expect(async () => {
    await page.mouse.wheel(0, -4000);
    expect(await page.locator('.transcript-row').count()).toBeLessThan(100);
    await expect(app.region('Conversation').getByText('Question 1', { exact: true })).toBeInViewport({ timeout: 100 });
  }).toPass({ intervals: [0], timeout: 30_000 });
});

test('a reminder that lands below the view stays unread until it is seen', async ({ app }) => {
  const page = await app.launch();
  await app.importByPicker(logFile(app, Array.from({ length: 12 }, (_, index) => wholeTurn(index + 1)).flat()));
  await expect(page.getByText('Answer 12', { exact: true })).toBeInViewport();
  await expect(async () => {
    await page.locator('.transcript-list').press('Home');
    await expect(page.getByText('Answer 1', { exact: true })).toBeInViewport({ timeout: 1000 });
  }).toPass();
  await app.addReminder('Below', 'in 1 second');
  await expect(app.button('New below')).toBeVisible();
  await expect(page.getByRole('img', { name: 'Unread' })).toBeVisible();

  await app.button('New below').click();
  await expect(page.getByRole('article', { name: 'Reminder' })).toBeInViewport();
  await expect(page.getByRole('img', { name: 'Unread' })).toBeHidden();
});

test('the sidebar works by keyboard, and a narrow window still reaches the reminders', async ({ app }) => {
  for (const title of ['Oldest', 'Newest']) await app.cli.ok('session', 'new', '--title', title);
  const page = await app.launch();
  await app.resize(800, 600);
  await app.row('Newest').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Oldest');
  await app.addReminder('Fits', 'in 1 hour');

  await expect(app.reminder('Fits')).toBeVisible();
  await app.look('narrow');
});

test('a dialog shows at once in a window that has just shrunk, as it would under an on-screen keyboard', async ({
  app,
}) => {
  const page = await app.launch();
  await page.getByRole('textbox', { name: 'Search' }).focus();
  await app.resize(800, 600, 2);
  const seen = await page.evaluate(async () => {
    // The library takes its measure 150 ms after the last resize.
    await new Promise((resolve) => setTimeout(resolve, 400));
    dispatchEvent(new KeyboardEvent('keydown', { key: 'k', ctrlKey: true }));
    dispatchEvent(new KeyboardEvent('keydown', { key: 'k', metaKey: true }));
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll('.scrim, .modal')].map((element) => {
      const { opacity, clip, clipPath, maskImage } = getComputedStyle(element);
      return [opacity, clip, clipPath, maskImage].join();
    });
  });
  expect(seen).toEqual(['1,auto,none,none', '1,auto,none,none']);
});
