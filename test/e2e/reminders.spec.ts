import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';

const stored = (app) => expect.poll(() => app.cli.ok('reminder', 'list', '--all'));

test('the chips make a rule by words and by clicks, with a preview of three times and a clock change', async ({
  app,
}) => {
  await app.seedList('Flat', { Bins: 'someday' });
  const page = await app.launch();
  await app.row('Flat').click();
  await app.openRow('Bins');
  await app.pick('When', '2031-03-17');
  await app.pick('When', '7:30am');
  await expect(app.chip('When')).toHaveText('17 Mar 2031, 07:30');
  await app.chip('Repeat').click();
  await app.button('Weekly').click();
  await expect(app.chip('Repeat')).toHaveText('Every Monday at 07:30');
  await expect(app.chip('Deadline')).toBeHidden();

  await app.chip('Repeat').click();
  await page.keyboard.type('every 2 weeks until 31 December 2031');
  const preview = page.locator('.rule-preview');
  await expect(preview).toContainText('Every 2 weeks on Monday at 07:30, until 31 December 2031');
  await expect(preview.getByRole('listitem')).toContainText(['17 March 2031', '31 March 2031', '14 April 2031']);
  await expect(preview).toContainText('Clocks go forward 1 hour on 30 March 2031');
  await app.look('repeat-words');
  await app.button('Set').click();
  await app.button('How it rings').click();
  await page.getByLabel('If Dogear was off').selectOption('Skip if over 30 minutes late');
  await app.look('how-it-rings');
  await stored(app).toMatchObject([
    { title: 'Bins', nextAt: '2031-03-17T06:30:00.000Z', lateLimitSeconds: 1800, rule: { every: 2 } },
  ]);
  await page.keyboard.press('Escape');
  await app.pick('Repeat', 'every year');
  await app.pick('Repeat', 'until 1 June 2033');
  await expect(app.chip('Repeat')).toHaveAccessibleName(/17th of March at 07:30, until 1 June 2033/);
});

test('the line marks the time, and a click gives it back', async ({ app }) => {
  const page = await app.launch();
  await page.keyboard.press('Control+R');
  await app.line().pressSequentially('Call Bo next Tuesday 3pm');
  const mark = page.locator('.line-input mark');
  await expect(mark).toHaveText('next Tuesday 3pm');
  await expect(page.locator('.line-reading')).toContainText(/Tue.*15:00/);
  await app.look('line');
  await mark.click({ force: true });
  await expect(mark).toBeHidden();
  await app.line().press('Enter');
  await stored(app).toMatchObject([{ title: 'Call Bo next Tuesday 3pm', nextAt: null }]);
});

test('an edit changes only what was touched, and is undone', async ({ app }) => {
  await app.seedList('Home', { 'Rent for Friday': 'monthly on the 15th at 9am from 2031-01-01' });
  const page = await app.launch();
  await app.row('Home').click();
  const [before] = await app.cli.ok('reminder', 'list');
  await app.openRow('Rent for Friday');
  await app.pick('Repeat', '6pm');
  await expect(app.chip('When')).toHaveText('15 Jan 2031, 18:00');
  await stored(app).toMatchObject([{ title: before.title, rule: { ...before.rule, times: [18 * 3600] } }]);

  await page.getByRole('textbox', { name: 'Title' }).fill('Rent 7am');
  await page.keyboard.press('Enter');
  await expect(app.reminder('Rent').locator('.row-time')).toHaveText('15 Jan 2031, 07:00');
  await stored(app).toMatchObject([{ rule: { ...before.rule, times: [7 * 3600] } }]);
  await page.keyboard.press('Control+Z');
  await expect(app.reminder('Rent for Friday')).toContainText('18:00');
  await page.keyboard.press('Control+Z');
  await stored(app).toEqual([before]);
});

test('a reminder is paused, resumed, skipped, run, snoozed, moved and looked back on', async ({ app }) => {
  await app.seed('Second');
  await app.seed('First');
  await app.seed('Work', { Standup: 'daily 9am from 2031-01-06' });
  const page = await app.launch();
  await app.row('Work').click();
  const above = app.region('Reminders');

  await app.choose('Standup', 'Pause');
  await expect(above).toContainText('Paused');
  await app.choose('Standup', 'Resume');
  await app.choose('Standup', 'Skip this time');
  await expect(above).toContainText('7 Jan 2031, 09:00');
  await app.closeRow();
  for (let run = 1; run <= 3; run++) await app.cli.ok('reminder', 'run', 'Standup');
  const card = page.getByRole('article', { name: 'Reminder' });
  await expect(app.button('2 earlier times')).toBeVisible();
  await expect(card).toContainText(/Standup.*Due/);
  await app.look('due-in-session');
  await card.getByRole('button', { name: 'Done' }).dblclick();
  await expect(card).toContainText('Done: Today');
  expect((await card.boundingBox()).height).toBeLessThan(36);
  await app.look('finished-card');
  await card.getByText('Standup').click();
  await card.getByRole('button', { name: 'Mark not done' }).click();
  await card.getByRole('button', { name: 'When' }).click();
  await app.button('In 1 hour').click();
  await expect(card).toContainText('Snoozed until');

  await app.choose('Standup', 'History');
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText([
    'Skipped by you',
    /Run by hand.*Snoozed until/,
  ]);
  await expect(page.getByRole('dialog')).toContainText('The latest 1,000 entries are kept');
  await app.look('history');
  await app.button('Close').click();

  await app.choose('Standup', 'Move to another list');
  await app.look('move');
  await page.getByRole('option', { name: 'Second' }).click();
  await expect(above).toBeHidden();
  await app.row('Second').click();
  await expect(above.getByRole('row')).toHaveCount(1);
  await expect(app.reminder('Standup').getByRole('img', { name: 'Snoozed' })).toBeVisible();
});

test('a title that was changed elsewhere meanwhile is not replaced unasked, and what was typed stays', async ({
  app,
}) => {
  await app.seedList('Work', { Standup: 'daily 9am' });
  const page = await app.launch();
  await app.row('Work').click();
  await app.openRow('Standup');
  const title = page.getByRole('textbox', { name: 'Title' });
  await title.fill('Mine');
  await app.cli.ok('reminder', 'edit', 'Standup', '--title', 'Theirs');
  await expect(app.reminder('Theirs')).toBeVisible();
  await title.press('Enter');
  await expect(page.locator('.open-row').getByRole('alert')).toContainText(
    'While you typed, this was changed elsewhere to “Theirs”',
  );
  await expect(title).toHaveValue('Mine');
  await stored(app).toMatchObject([{ title: 'Theirs' }]);
  await app.button('Use mine').click();
  await stored(app).toMatchObject([{ title: 'Mine' }]);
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
  await app.button('Import tasks or a calendar…').click();
  await expect(page.getByRole('dialog')).toContainText(/1 reminder will arrive.*"Atlantis", is not known.*Lost/);
  await app.button('Import').click();
  await expect(app.reminder('Dentist')).toContainText('5 Mar 2031, 09:00');

  await app.button('Settings').click();
  await app.button('Export reminders…').click();
  await expect(app.region('Messages')).toContainText('Exported 1 reminder');
  expect(readFileSync(out, 'utf8')).toContain('DTSTART:20310305T080000Z');

  const rows = ['Tax form,1,2020-01-15,en', 'Bins,4,every friday at 4pm,en', 'Rauchmelder,4,jährlich,de'];
  const tasks = source.replace(/[^\\/]+$/, 'Home.csv');
  writeFileSync(tasks, `TYPE,CONTENT,PRIORITY,DATE,DATE_LANG\n${rows.map((row) => `task,${row}\n`).join('')}`);
  await app.electron.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ filePaths: [path] });
  }, tasks);
  await app.button('Import tasks or a calendar…').click();
  await expect(page.getByRole('dialog')).toContainText(/3 reminders will arrive. 1 is overdue.*Home.*Check “jährlich”/);
  await app.look('import-preview');
  await app.button('Import').click();
  await expect(app.reminder('Rauchmelder')).toContainText('Check “jährlich”');
  await app.look('import-arrived');
  await app.region('Messages').getByRole('button', { name: 'Undo' }).last().click();
  await expect(page.getByText('Rauchmelder')).toHaveCount(0);
  await expect(page.getByRole('navigation').getByText('Home')).toHaveCount(0);
});
