import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandIn } from '../support/command.ts';
import { expect, test } from './app.ts';
import { NEEDS_FAKETIME, onLinux } from './desktop.ts';

test('the controls write a phrase, and the preview gives the rule, the zone, three times and a clock change', async ({
  app,
}) => {
  const page = await app.launch();
  await app.newSession('Flat');
  await app.button('Add reminder').click();
  await page.getByLabel('Title').fill('Bins');
  await page.getByLabel('Date').fill('2031-03-17');
  await page.getByLabel('Time', { exact: true }).fill('07:30');
  await page.getByLabel('Repeat').selectOption('Weekly');
  await page.getByLabel('Every … weeks').fill('2');
  await page.getByLabel('Ends').selectOption('After some times');
  await page.getByLabel('If Dogear was off').selectOption('Skip if over 30 minutes late');

  await expect(page.getByLabel('When', { exact: true })).toHaveValue(
    'every 2 weeks on Monday at 07:30 from 2031-03-17, 10 times',
  );
  const preview = page.locator('.rule-preview');
  await expect(preview).toContainText('Every 2 weeks on Monday at 07:30, 10 times · Europe/Berlin');
  await expect(preview.getByRole('listitem')).toContainText(['17 March 2031', '31 March 2031', '14 April 2031']);
  await expect(preview).toContainText('Clocks go forward 1 hour on 30 March 2031');
  await app.look('repeat-form');
  await page.getByRole('dialog').getByRole('button', { name: 'Add reminder' }).click();
  await expect
    .poll(() => app.cli.ok('reminder', 'list'))
    .toMatchObject([{ nextAt: '2031-03-17T06:30:00.000Z', lateLimitSeconds: 1800 }]);
});

test('a reminder is paused, resumed, skipped, run, snoozed, moved and looked back on', async ({ app }) => {
  await app.seed('Elsewhere');
  await app.seed('Work', { Standup: 'daily 9am from 2031-01-06' });
  const page = await app.launch();
  await app.row('Work').click();
  const panel = app.region('Reminders');

  await app.choose('Standup', 'Pause');
  await expect(panel).toContainText('Paused');
  await app.choose('Standup', 'Resume');
  await app.choose('Standup', 'Skip the next');
  await expect(panel).toContainText('7 Jan 2031, 09:00');
  await app.choose('Standup', 'Run now');
  await expect(page.getByRole('article', { name: 'Reminder' })).toContainText('Standup');
  await app.look('due-in-session');

  await app.choose('Standup', 'History');
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText(['Skipped by you', 'Run by hand']);
  await expect(page.getByRole('dialog')).toContainText('The latest 1,000 entries are kept');
  await app.look('history');
  await app.button('Close').click();

  await app.choose('Standup', 'Move to another session');
  await app.look('move');
  await app.button('Move').click();
  await expect(panel.getByRole('listitem')).toHaveCount(0);
  await app.button('Snooze').click();
  await page.getByRole('menuitem', { name: '1 hour' }).click();
  await app.row('Elsewhere').click();
  await expect(panel.getByRole('listitem')).toContainText([/Standup Snoozed/, /Standup.*Every day/]);
});

test('an edit made on an older version is refused, and what was typed stays', async ({ app }) => {
  await app.seed('Work', { Standup: 'daily 9am' });
  const page = await app.launch();
  await app.row('Work').click();
  await app.button('Edit “Standup”').click();
  await page.getByLabel('Title').fill('Mine');
  const [{ id }] = await app.cli.ok('reminder', 'list');
  await app.cli.ok('reminder', 'edit', id, '--title', 'Theirs');
  await app.button('Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('changed elsewhere');
  await expect(page.getByLabel('Title')).toHaveValue('Mine');
  expect(await app.cli.ok('reminder', 'list')).toMatchObject([{ title: 'Theirs' }]);
});

test('the agenda lists every session’s reminders, a damaged one too, and lays out a month', async ({ app }) => {
  test.skip(!onLinux, NEEDS_FAKETIME);
  const home = await app.seed('Home', {
    'Water the plants': 'every 3 days at 8am from tomorrow',
    Rent: 'monthly on the 1st',
    Broken: 'in 9 days',
  });
  await app.seed('Work', { Stretch: '* * * * * from tomorrow', Report: 'every Friday 16:00' });
  await commandIn(app.dataDir, { prefix: ['faketime', '-3 hours'] }).ok(
    'reminder',
    'add',
    home,
    'in 1 hour',
    '--title',
    'Call the bank',
  );
  await app.cli.ok('reminder', 'add', home, '23:59:59', '--title', 'Lock up');
  app.withStore((db) => db.exec(`UPDATE reminders SET checksum = 0 WHERE title = 'Broken'`));
  const page = await app.launch();
  await app.shelf('Agenda').click();
  await expect(page.getByRole('main')).toContainText(
    /Overdue.*Call the bank.*2 hours late.*Today.*Lock up.*Upcoming.*Stretch.*Work.*Broken.*Damaged/,
  );
  await app.look('agenda');

  await app.button('Month').click();
  await app.button('Next month').click();
  await page
    .getByRole('button', { name: /day,? 1 \w+ \d{4}/ })
    .first()
    .click();
  await expect(page.locator('.day-list')).toContainText(/00:00 · 1,[345]\d0 timesStretch.*09:00Rent/);
  await app.look('month');
  await page.locator('.day-list').getByRole('button', { name: 'Work' }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Work');
});

test('a calendar is imported with a report, and exported again', async ({ app }) => {
  const [source, out] = [join(app.folder, 'Family.ics'), join(app.folder, 'out.ics')];
  const event = (title, start) => `BEGIN:VEVENT\nSUMMARY:${title}\nDTSTART;TZID=${start}\nEND:VEVENT\n`;
  writeFileSync(
    source,
    `BEGIN:VCALENDAR\n${event('Dentist', 'Tokyo Standard Time:20310305T170000')}${event('Lost', 'Atlantis:20310305T090000')}END:VCALENDAR\n`,
  );
  const page = await app.launch();
  await app.electron.evaluate(
    ({ dialog }, [path, filePath]) => {
      dialog.showOpenDialog = async () => ({ filePaths: [path] });
      dialog.showSaveDialog = async () => ({ filePath });
    },
    [source, out],
  );
  await app.button('Settings').click();
  await app.button('Import a calendar…').click();
  await expect(page.getByRole('dialog')).toContainText(/Imported 1 reminder.*"Atlantis", is not known.*Lost/);
  await app.look('calendar-report');
  await app.button('Close').click();
  await expect(app.region('Reminders')).toContainText(/Dentist.*5 Mar 2031, 09:00/);

  await app.button('Settings').click();
  await app.button('Export reminders…').click();
  await expect(app.region('Messages')).toContainText('Exported 1 reminder');
  expect(readFileSync(out, 'utf8')).toContain('DTSTART:20310305T080000Z');
});
