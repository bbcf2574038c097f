import { join } from 'node:path';
import { CORPUS, EXAMPLE_LOG, EXAMPLE_TITLE, hasCorpus, NO_CORPUS } from '../support/paths.ts';
import { expect, test } from './app.ts';

const LOGS = [
  {
    name: 'a log that dsh wrote',
    path: join(CORPUS, 'constructed/recorded-pre-react-loop-steering.jsonl'),
    title: 'Summarise README.md for me',
    typed: ['Summarise README.md for me', 'Actually, answer in French.', 'Thanks, anything else?'],
    shown: ['Ce fichier décrit le projet 🙂.', 'Added by file watch', 'Nothing else for now'],
    skip: !hasCorpus,
  },
  {
    name: 'the example log',
    path: EXAMPLE_LOG,
    title: EXAMPLE_TITLE,
    typed: ['My lease ends in spring.', 'Keep it short, just the deadlines.', 'Draft the notice letter.'],
    shown: ['Three deadlines', 'readlease.txt', 'Stopped; the cause was not recorded'],
    skip: false,
  },
];

for (const { name, path, title, typed, shown, skip } of LOGS) {
  test(`${name}: import, remind, restart, archive through the dialog, undo, and be reminded`, async ({ app }) => {
    test.skip(skip, NO_CORPUS);
    await app.launch();
    await expect(app.page.getByRole('heading', { name: 'Welcome to Dogear' })).toBeVisible();
    await app.look('first-run');

    await app.importByPicker(path);
    await expect(app.page.getByRole('article', { name: 'You' })).toContainText(typed);
    for (const words of shown) await expect(app.region('Conversation')).toContainText(words);
    await app.addReminder('Give notice', '2031-02-20T09:00', 'In writing, by post.');
    await app.addReminder('Check the listings', 'every 48 hours');
    await app.look('session');
    const stored = app.storedReminders();
    expect(stored).toHaveLength(2);

    // The window opens where it was left, and the session is to stay unopened.
    await app.shelf('Upcoming').click();
    const page = await app.restart();
    const dialog = await app.archiveFromList(title);
    const items = dialog.getByRole('listitem');
    await expect(items).toContainText([/Check the listings.*Every /, /Give notice.*20 Feb 2031, 09:00 · Once/]);
    await expect(items).toHaveCount(2);
    const times = await items.locator('time').evaluateAll((all) => all.map((time) => Date.parse(time.dateTime)));
    expect(times).toEqual(stored.map((row) => row.next_at).sort());
    await expect(page.locator('.transcript')).toHaveCount(0);
    await app.look('archive-dialog');

    await expect(app.button('Cancel')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(dialog).toBeHidden();
    expect(app.storedReminders()).toEqual(stored);

    await app.archiveFromList(title);
    await app.button('Stop reminders and archive').click();
    await expect(app.row(title)).toBeHidden();
    expect(app.storedReminders()).toEqual([]);
    await app.shelf('Archive').click();
    await app.listed(title).click();
    await expect(page.getByText('Archiving stopped 2 reminders.')).toBeVisible();
    await expect(page.getByLabel('Note', { exact: true })).toBeHidden();
    await app.look('archived');

    await app.button('Undo').click();
    await expect(app.row(title)).toHaveAttribute('aria-current', 'page');
    await expect(app.region('Reminders').getByRole('row')).toContainText(['Give notice', 'Check the listings']);
    expect(app.storedReminders()).toEqual(stored);

    await app.addReminder('Tea', 'in 2 seconds', 'It has <b>steeped</b>.');
    const card = page.getByRole('article', { name: 'Reminder' });
    await expect(card.locator('.user-text')).toHaveText(['Tea', 'It has <b>steeped</b>.']);
    await expect(card).toBeInViewport();
    await page.emulateMedia({ colorScheme: 'dark' });
    await app.look('delivered-dark');
  });
}
