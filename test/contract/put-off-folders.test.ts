// Each folder was written by that release. `rings` is what that release itself went on to ring, once "Away" was restored.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NtfyStandIn } from '../support/ntfy-stand-in.ts';
import { ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const FOLDERS = join(ROOT, 'test/fixtures/put-off');

function opened(release, withPhone = false) {
  const expected = JSON.parse(readFileSync(join(FOLDERS, release, 'expected.json'), 'utf8'));
  const dataDir = tempDir();
  cpSync(join(FOLDERS, release), dataDir, {
    recursive: true,
    filter: (path) => withPhone || !path.endsWith('phone.json'),
  });
  return { app: testCore(expected.writtenAt, undefined, {}, dataDir), expected };
}

test.each(readdirSync(FOLDERS))(
  'what %s had put off is one row each, and rings when that release would have rung it',
  async (release) => {
    const { app, expected } = opened(release);
    const away = (await app.call('session.list')).find(({ archived }) => archived);
    const stopped = expected.titles.filter((title) => title.startsWith('Stopped'));
    expect((await app.call('reminder.listStopped', { sessionId: away.id })).map(({ title }) => title).sort()).toEqual(
      stopped.sort(),
    );
    expect((await app.call('store.examine')).problems).toEqual([]);
    await app.restore(away.id);
    // 0.1.0 left a deleted reminder's snooze behind, and that still rings.
    const kept = expected.titles.filter((title) => title in expected.rings || !title.startsWith('deleted'));
    expect((await app.reminders({ all: true })).map(({ title }) => title).sort()).toEqual(kept.sort());

    // To just before each ring, so that one that came early would show too.
    const times = [...new Set(Object.values(expected.rings).flat())].sort().map((time) => `2027-${time}Z`);
    for (const time of [...times, expected.until]) {
      app.clock.jumpTo(new Date(Date.parse(time) - 60_000).toISOString());
      await app.runUntil(time);
    }
    const rings = {};
    for (const { delivery } of app.heard('reminder.delivered'))
      rings[delivery.title] = [...(rings[delivery.title] ?? []), delivery.deliveredAt.slice(5, 16)];
    expect(rings).toEqual(expected.rings);
  },
);

test('what 0.2.0 had handed to a phone stays with its server once, and a Done there finds the postponed occurrence', async () => {
  const { app } = opened('0.2.0', true);
  const server = new NtfyStandIn(app.clock.now, join(app.dataDir, 'ntfy.json'));
  app.ntfy.fetch = server.fetch;
  const held = () => server.scheduled.map(({ title, time, sequence_id }) => `${time} ${title} ${sequence_id}`).sort();
  const before = held();
  const postponed = server.scheduled.find(({ title }) => title === 'postponed past the next');
  await app.pass(5 * 60_000);
  expect(before.length).toBeGreaterThan(15);
  expect(held()).toEqual(before);
  expect(server.requests.filter(({ method }) => method === 'DELETE')).toEqual([]);

  const moved = server.scheduled.find(
    ({ title, time }) => title === postponed.title && time * 1000 === Date.parse('2027-02-03T07:00Z'),
  );
  app.clock.jumpTo('2027-02-03T07:01Z');
  await server.press(moved, 'Done');
  await app.pass(60_000);
  expect(await app.call('agenda.logbook')).toContainEqual(
    expect.objectContaining({ title: postponed.title, scheduledAt: '2027-02-01T18:00:00.000Z' }),
  );
});
