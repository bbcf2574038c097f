import { readFileSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { examine } from '../../electron/core/backup/doctor.ts';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { ReminderRows } from '../../electron/core/schedule/rows/reminder-rows.ts';
import { openReader, storePath } from '../../electron/core/store/open-store.ts';
import { wholeTurn } from '../support/logs.ts';
import { SEEDED } from '../support/seeded.ts';
import { importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

function contentsOf(path) {
  using db = openReader(path);
  const rows = new ReminderRows(db);
  const logs = ['s1', 's2'].map((sessionId) => [new SqliteBackend(db).read(sessionId), rows.list({ sessionId })]);
  return [logs, rows.due(Number.MAX_SAFE_INTEGER, 100)];
}

test('whichever bit of the store is flipped, its logs and reminders read the same or the doctor names damage', async () => {
  const app = testCore();
  await importing(app, {
    'a.jsonl': logOf([1, 2, 3].flatMap((turn) => wholeTurn(turn, 40))),
    'b.jsonl': logOf(wholeTurn(1), 's2'),
  });
  for (let index = 0; index < 12; index++)
    await app.remind(`s${1 + (index % 2)}`, `Reminder ${index}`, 'every day 9am');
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
