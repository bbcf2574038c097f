import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calendar, event } from '../support/calendars.ts';
import { commandIn } from '../support/command.ts';
import { EXAMPLE_ID, EXAMPLE_LOG } from '../support/paths.ts';
import { folderWith } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';

test('import takes a calendar beside a log, and reports each', async () => {
  const path = join(folderWith({ 'work.txt': calendar(event('DTSTART:20990305T140000Z')) }), 'work.txt');
  expect(await commandIn(tempDir()).json('import', path, EXAMPLE_LOG)).toMatchObject({
    status: 0,
    value: { imported: [{ id: EXAMPLE_ID }], failed: [], calendars: [{ path, imported: [{ title: 'Dentist' }] }] },
  });
});

test('calendar import says that a log is one, and what to run', async () => {
  const { status, ...output } = await commandIn(tempDir()).json('calendar', 'import', EXAMPLE_LOG);
  expect(status).toBe(1);
  expect(JSON.stringify(output)).toMatch(/it is a session log.*dogear import/);
});
