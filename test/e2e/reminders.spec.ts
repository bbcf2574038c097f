import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';

test('the controls make a rule, and the preview gives it, three times and a clock change', async ({ app }) => {
  const page = await app.launch();
  await app.newSession('Flat');
  await app.button('Add reminder').click();
  await page.getByLabel('Time', { exact: true }).fill('16:45');
  await app.line().fill('Bins every Monday');
  await expect(page.locator('.rule-preview')).toContainText('Every Monday at 16:45');
  await app.line().fill('Bins every Monday 8am');
  await expect(page.locator('.rule-preview')).toContainText('Every Monday at 08:00');
  await app.line().fill('Bins');
  await page.getByLabel('Date').fill('2031-03-17');
  await page.getByLabel('Time', { exact: true }).fill('07:30');
  await page.getByLabel('Repeat').selectOption('Weekly');
  await page.getByLabel('Every … weeks').fill('2');
  await page.getByLabel('Last day').fill('2031-12-31');
  await page.getByText('More', { exact: true }).click();
  await page.getByLabel('If Dogear was off').selectOption('Skip if over 30 minutes late');

  const preview = page.locator('.rule-preview');
  await expect(preview).toContainText('Every 2 weeks on Monday at 07:30, until 31 December 2031');
  await expect(preview.getByRole('listitem')).toContainText(['17 March 2031', '31 March 2031', '14 April 2031']);
  await expect(preview).toContainText('Clocks go forward 1 hour on 30 March 2031');
  await app.look('repeat-form');
  await page.getByRole('dialog').getByRole('button', { name: 'Add reminder' }).click();
  await expect
    .poll(() => app.cli.ok('reminder', 'list'))
    .toMatchObject([{ title: 'Bins', nextAt: '2031-03-17T06:30:00.000Z', lateLimitSeconds: 1800 }]);
});

test('the line marks the time, a click gives it back, and the controls go on from it', async ({ app }) => {
  const page = await app.launch();
  await page.keyboard.press('Control+R');
  await app.line().pressSequentially('Call Bo next Tuesday 3pm');
  const mark = page.locator('.line-input mark');
  await expect(mark).toHaveText('next Tuesday 3pm');
  await expect(page.getByLabel('Time', { exact: true })).toHaveValue('15:00');
  await app.look('line');
  await mark.click({ force: true });
  await expect(page.locator('.rule-preview')).toContainText('No time');
  await app.button('Read the time again').click();
  await expect(mark).toBeVisible();
  await page.getByLabel('Repeat').selectOption('Weekly');
  await expect(page.locator('.rule-preview')).toContainText('Every Tuesday at 15:00');
  await app.line().press('Enter');
  await expect
    .poll(() => app.cli.ok('reminder', 'list'))
    .toMatchObject([{ title: 'Call Bo', rule: { weekdays: [2], times: [54_000] } }]);
});

test('an edit opens on the rule as it stands, changes only what was touched, and is undone', async ({ app }) => {
  await app.seed('Home', { 'Rent for Friday': 'monthly on the 15th at 9am from 2031-01-01' });
  const page = await app.launch();
  await app.row('Home').click();
  const row = app.reminder('Rent for Friday');
  const stored = async () => (await app.cli.ok('reminder', 'list'))[0];
  const before = await stored();
  await row.dblclick();
  await expect(page.getByLabel('Date')).toHaveValue('2031-01-15');
  await expect(page.getByLabel('Repeat')).toHaveValue('monthly');
  await page.getByLabel('Time', { exact: true }).fill('18:00');
  await app.button('Save').click();
  await expect(row).toContainText('15 Jan 2031, 18:00');
  expect(await stored()).toMatchObject({ title: before.title, rule: { ...before.rule, times: [18 * 3600] } });

  await page.keyboard.press('e');
  await app.line().fill('Rent 7am');
  await page.keyboard.press('Enter');
  await expect(app.reminder('Rent')).toContainText('15 Jan 2031, 07:00');
  expect((await stored()).rule).toEqual({ ...before.rule, times: [7 * 3600] });
  await page.keyboard.press('Control+Z');
  await expect(row).toContainText('18:00');
  await page.keyboard.press('Control+Z');
  await expect.poll(stored).toEqual(before);
});

test('a reminder is paused, resumed, skipped, run, snoozed, moved and looked back on', async ({ app }) => {
  await app.seed('Second');
  await app.seed('First');
  await app.seed('Work', { Standup: 'daily 9am from 2031-01-06' });
  const page = await app.launch();
  await app.row('Work').click();
  const panel = app.region('Reminders');

  await app.choose('Standup', 'Pause');
  await expect(panel).toContainText('Paused');
  await app.choose('Standup', 'Resume');
  await app.choose('Standup', 'Skip this time');
  await expect(panel).toContainText('7 Jan 2031, 09:00');
  for (let run = 1; run <= 3; run++) {
    await app.choose('Standup', 'Run now');
    await expect.poll(async () => (await app.cli.ok('reminder', 'history', 'Standup')).length).toBe(run + 1);
  }
  const card = page.getByRole('article', { name: 'Reminder' });
  await expect(app.button('2 earlier times')).toBeVisible();
  await expect(card).toContainText(/Standup.*Due/);
  await app.look('due-in-session');
  await card.getByRole('button', { name: 'Done' }).dblclick();
  await expect(card).toContainText('Done: Today');
  await card.getByRole('button', { name: 'Mark not done' }).click();
  await card.getByRole('button', { name: 'Snooze' }).click();
  await page.getByRole('menuitem', { name: 'In 1 hour' }).click();
  await expect(card).toContainText('Snoozed until');

  await app.choose('Standup', 'History');
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText([
    'Skipped by you',
    /Run by hand.*Snoozed until/,
  ]);
  await expect(page.getByRole('dialog')).toContainText('The latest 1,000 entries are kept');
  await app.look('history');
  await app.button('Close').click();

  await app.choose('Standup', 'Move to another session');
  await app.look('move');
  await page.getByRole('option', { name: 'Second' }).dblclick();
  await expect(panel).toBeHidden();
  await app.row('Second').click();
  await expect(panel.getByRole('row')).toHaveCount(1);
  await expect(app.reminder('Standup').getByRole('img', { name: 'Snoozed' })).toBeVisible();
});

test('an edit made on an older version is refused, and what was typed stays', async ({ app }) => {
  await app.seed('Work', { Standup: 'daily 9am' });
  const page = await app.launch();
  await app.row('Work').click();
  await app.reminder('Standup').hover();
  await app.button('Edit “Standup”').click();
  await app.line().fill('Mine');
  const [{ id }] = await app.cli.ok('reminder', 'list');
  await app.cli.ok('reminder', 'edit', id, '--title', 'Theirs');
  await app.button('Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('changed elsewhere');
  await expect(app.line()).toHaveValue('Mine');
  expect(await app.cli.ok('reminder', 'list')).toMatchObject([{ title: 'Theirs' }]);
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
  await expect(app.region('Reminders')).toContainText(/5 Mar 2031, 09:00.*Dentist/);

  await app.button('Settings').click();
  await app.button('Export reminders…').click();
  await expect(app.region('Messages')).toContainText('Exported 1 reminder');
  expect(readFileSync(out, 'utf8')).toContain('DTSTART:20310305T080000Z');
});
