import { readFileSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { examine } from '../../electron/core/backup/doctor.ts';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { OccurrenceRows } from '../../electron/core/schedule/store/occurrence-rows.ts';
import { ReminderRows } from '../../electron/core/schedule/store/reminder-rows.ts';
import { openReader, storePath } from '../../electron/core/store/open-store.ts';
import { SessionRows } from '../../electron/core/workspace/session-rows.ts';
import { wholeTurn } from '../support/logs.ts';
import { SEEDED } from '../support/seeded.ts';
import { importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

function contentsOf(path) {
  using db = openReader(path);
  const rows = new ReminderRows(db, () => undefined);
  const logs = ['s1', 's2'].map((sessionId) => [new SqliteBackend(db).read(sessionId), rows.list({ sessionId })]);
  const history = new OccurrenceRows(db);
  const past = [...rows.each({ all: true })].map(({ id }) => [
    history.history(id, Number.MAX_SAFE_INTEGER, 100),
    history.openAmong([id]),
  ]);
  const titles = new SessionRows(db).list().map(({ id, title, preview }) => [id, title, preview]);
  return [
    logs,
    rows.due(Number.MAX_SAFE_INTEGER, 100),
    past,
    [...history.doneBetween(0, Number.MAX_SAFE_INTEGER)],
    titles.sort(),
  ];
}

test('whichever bit of the store is flipped, its logs, titles, reminders, history and Done read the same or the doctor names damage', async () => {
  const app = testCore();
  await importing(app, {
    'a.jsonl': logOf([1, 2, 3].flatMap((turn) => wholeTurn(turn, 40))),
    'b.jsonl': logOf(wholeTurn(1), 's2'),
  });
  for (let index = 0; index < 12; index++)
    await app.remind(`s${1 + (index % 2)}`, `Reminder ${index}`, 'every day 9am');
  await app.runUntil('2027-02-01T08:01:00Z');
  for (const { id } of (await app.reminders()).slice(6)) await app.act('done', { id });
  await app.restart();
  const sound = readFileSync(storePath(app.dataDir));
  const expected = contentsOf(storePath(app.dataDir));
  const used = [...sound.keys()].filter((index) => sound[index] !== 0);
  const path = storePath(tempDir());
  let named = 0;
  await fc.assert(
    fc.property(fc.noBias(fc.nat(used.length - 1)), fc.nat(7), (place, bit) => {
      const flipped = Buffer.from(sound);
      flipped[used[place]] ^= 1 << bit;
      writeFileSync(path, flipped);
      if (examine({ storePath: path }).next().value.problems.length > 0) named++;
      else expect(contentsOf(path)).toEqual(expected);
    }),
    SEEDED(400),
  );
  expect(named).toBeGreaterThan(0);
});

test('a damaged title, record or Done is named and kept, is never shown as true, and costs nothing else', async () => {
  const app = testCore();
  const sessionId = await app.session('Flat');
  const [pill, tea] = [await app.remind(sessionId, 'Pill', 'every hour'), await app.remind(sessionId, 'Tea')];
  await app.pass(3_600_000);
  for (const { id } of [pill, tea]) await app.act('done', { id });
  app.core.db.exec(`UPDATE sessions SET title = 'Glat';
    UPDATE occurrences SET done_at = done_at + 4096 WHERE reminder_id = '${pill.id}';
    UPDATE occurrences SET state = 'eone' WHERE reminder_id = '${tea.id}'`);
  const named = async () => (await app.call('store.examine')).problems.map(({ id }) => id);
  await app.call('session.addNote', { sessionId, text: 'Not a title' });
  await app.pass(3_600_000);

  expect(await app.call('session.list')).toMatchObject([{ title: null, titleDamaged: true }]);
  expect(await app.history(pill.id)).toMatchObject([
    { outcome: 'delivered' },
    { doneAt: null, reason: expect.stringContaining('damaged') },
  ]);
  expect(await app.call('agenda.logbook')).toEqual([]);
  expect(await app.call('due.list')).toMatchObject([
    { title: 'Pill' },
    { problem: expect.stringContaining('damaged') },
  ]);
  expect((await named()).sort()).toEqual([sessionId, pill.id, tea.id].sort());
  await app.call('session.rename', { sessionId, title: 'Flat \ud83d' });
  await app.act('done', { id: tea.id });
  expect(await named()).toEqual([pill.id]);
});
