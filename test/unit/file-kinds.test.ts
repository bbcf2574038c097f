import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { calendar, event, NOW } from '../support/calendars.ts';
import { EXAMPLE_ID, EXAMPLE_LOG } from '../support/paths.ts';
import { folderWith } from '../support/sources.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const CALENDAR = calendar(event('DTSTART:20270305T140000Z'));
const LOG = readFileSync(EXAMPLE_LOG);
const fileOf = (name, content) => join(folderWith({ [name]: content }), name);

test.each([
  ['WORK.ICS', CALENDAR],
  ['work.txt', `\uFEFF  ${CALENDAR}`],
  ['work.jsonl', CALENDAR.toLowerCase()],
  ['work', Buffer.from(`\uFEFF${CALENDAR}`, 'utf16le')],
])('a calendar named %s that is imported as a log is read as a calendar', async (name, content) => {
  const path = fileOf(name, content);
  expect(await testCore(NOW).call('import.run', { paths: [path] })).toMatchObject({
    imported: [],
    failed: [],
    calendars: [{ path, imported: [{ title: expect.stringMatching(/dentist/i) }] }],
  });
});

test('files of several kinds each go to their reader, and a bad one costs no other', async () => {
  const paths = [fileOf('empty.ics', ''), fileOf('log.ics', LOG), fileOf('work.ics', CALENDAR)];
  expect(await testCore(NOW).call('import.run', { paths })).toMatchObject({
    imported: [{ id: EXAMPLE_ID }],
    failed: [{ path: paths[0], code: 'calendar/unreadable' }],
    calendars: [{ path: paths[2] }],
  });
});

test.each([
  ['session log', LOG],
  ['session log', zstdCompressSync(LOG)],
  ['SQLite database', 'SQLite format 3\0'],
])('a %s that is imported as a calendar is named as what it is (%#)', async (kind, content) => {
  const failure = await failureOf(testCore(NOW).call('calendar.import', { path: fileOf('a.ics', content) }));
  expect(failure).toMatchObject({ code: 'calendar/unreadable', message: expect.stringContaining(`it is a ${kind}`) });
});
