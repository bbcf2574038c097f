import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLE_LOG, EXAMPLE_TITLE } from '../support/paths.ts';
import { expect, test } from './app.ts';

function calendarIn(folder, name, title) {
  const path = join(folder, name);
  const event = `BEGIN:VEVENT\nUID:${title}\nSUMMARY:${title}\nDTSTART:20990101T090000Z\nEND:VEVENT`;
  writeFileSync(path, `BEGIN:VCALENDAR\n${event}\nEND:VCALENDAR\n`);
  return path;
}

test('a file that is picked under the other kind goes to its own reader', async ({ app }) => {
  await app.launch();
  const pick = async (command, path) => {
    await app.electron.evaluate(({ dialog }, picked) => {
      dialog.showOpenDialog = async () => ({ filePaths: [picked] });
    }, path);
    await app.chooseFromMenu(command);
  };
  await pick('importFiles', calendarIn(app.folder, 'Work.txt', 'Dentist'));
  await app.button('Import').click();
  await expect(app.region('Messages')).toContainText('1 reminder');
  await pick('importCalendar', EXAMPLE_LOG);
  await expect(app.row(EXAMPLE_TITLE)).toBeVisible();
});

test('calendars and a log that are dropped together are all imported, in one report', async ({ app }) => {
  const files = [
    calendarIn(app.folder, 'Work.ICAL', 'Review'),
    EXAMPLE_LOG,
    calendarIn(app.folder, 'Home.ics', 'Dentist'),
  ];
  const page = await app.launch();
  const input = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop']) await input.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(page.getByRole('dialog')).toContainText('2 reminders');
  await app.button('Import').click();
  await expect(app.region('Messages')).toContainText('2 reminders');
  await expect(app.row(EXAMPLE_TITLE)).toBeVisible();
});
