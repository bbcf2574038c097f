import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askedTimesOf } from '../support/calendars.ts';
import { CALENDAR_CORPUS } from '../support/paths.ts';
import { testCore } from '../support/test-core.ts';

const NOW = '2027-02-10T11:00:00Z';
const table = join(CALENDAR_CORPUS, 'expected.tsv');
const rows = existsSync(table) ? readFileSync(table, 'utf8').trim().split('\n').slice(1) : [];

if (rows.length === 0) test.todo(`there are no sample calendars at ${CALENDAR_CORPUS} (see DOGEAR_CORPUS)`);

test.each(rows.map((row) => row.split('\t')))('%s rings at its expected times', async (file, expected) => {
  const app = testCore(NOW);
  const path = join(CALENDAR_CORPUS, file);
  await app.call('calendar.import', { path });
  expect(await app.call('calendar.import', { path })).toMatchObject({ imported: [], changed: [] });
  const times = (await app.reminders()).flatMap((reminder) => askedTimesOf(reminder, 20, Date.parse(NOW)));
  expect(times.sort()).toEqual(expected.split(' ').map(Date.parse));
});
