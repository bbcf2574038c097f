import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { makeDaily } from '../../electron/core/backup/daily.ts';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { listBackups, listSetAside, nextStamp } from '../../electron/core/store/backup-list.ts';
import { dailyPath } from '../../electron/core/store/backup-names.ts';
import { DAY, toIso } from '../../shared/instants.ts';
import { uuid } from '../support/agent-files.ts';
import { withHome } from '../support/following.ts';
import { everythingIn } from '../support/whole-store.ts';

const disk = vi.hoisted(() => ({ free: undefined }));
vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, statfsSync: (path) => (disk.free ? { bavail: disk.free(), bsize: 1 } : real.statfsSync(path)) };
});

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const bytesIn = (folder) => filesIn(folder).reduce((sum, path) => sum + fs.statSync(path).size, 0);

function withSessions() {
  const { app, home, claude } = withHome();
  let count = 0;
  return {
    app,
    backups: join(app.dataDir, 'backups'),
    days: () => listBackups(app.dataDir).map(({ madeAt }) => Number(madeAt.slice(8, 10))),
    /** With text that does not compress. */
    async add(sessions) {
      const ids = Array.from({ length: sessions }, () => uuid(++count));
      for (const id of ids)
        claude({ id }).append(claude({ id }).turn('Read it', randomBytes(30_000).toString('base64')));
      await app.call('import.run', { paths: [home] });
      return ids;
    },
    nextDay() {
      app.clock.jumpTo(toIso(app.clock.now() + DAY));
      const [path, pathIfDamaged] = [false, true].map((is) =>
        dailyPath(app.dataDir, toIso(app.clock.now()).slice(0, 10), is),
      );
      const stamp = nextStamp(app.dataDir, app.clock.now());
      return makeDaily({ storePath: app.core.db.name, path, pathIfDamaged, stamp }).next().value.path;
    },
  };
}

test('a week of them is about the size of the store, and each restores its own day whole', async () => {
  const { app, backups, add, nextDay, days } = withSessions();
  const [first] = await add(100);
  await app.remind(first, 'Check', 'in 90 days');
  const made = [];
  for (let day = 0; day < 9; day++) {
    await add(1);
    await app.call('session.addNote', { sessionId: first, text: `Day ${day}` });
    made.push([nextDay(), day === 3 && (await everythingIn(app))]);
  }
  await app.core.workspace.releaseFreeSpace();
  expect(days()).toEqual([10, 9, 8, 7, 6, 5, 4]);
  expect(bytesIn(backups)).toBeLessThan(1.5 * fs.statSync(app.core.db.name).size);

  const [path, { sessions, reminders }] = made[3];
  expect(stageRestore(app.dataDir, { path }).warnings).toEqual([]);
  await app.restart();
  expect(await everythingIn(app)).toMatchObject({ sessions, reminders });
  expect((await app.call('store.examine')).problems).toEqual([]);
  expect(await app.call('backup.setAside')).toMatchObject([{ madeAt: toIso(app.clock.now()), setAside: true }]);
});

test('a shared piece that is damaged costs only its own sessions, and the next backup mends it', async () => {
  const { app, backups, add, nextDay } = withSessions();
  await add(20);
  const path = nextDay();
  const largest = filesIn(join(backups, 'shared')).sort(
    (left, right) => fs.statSync(right).size - fs.statSync(left).size,
  )[0];
  fs.truncateSync(largest, 100);
  const warnings = () => stageRestore(app.dataDir, { path }, { dryRun: true }).warnings;
  expect(warnings()).toEqual([expect.stringContaining('holds damage; the rest of it is sound')]);
  nextDay();
  expect(warnings()).toEqual([]);
  fs.rmSync(join(backups, 'shared'), { recursive: true });
  expect(warnings).toThrow('Copy the whole backups folder');
});

test('on a tight disk the oldest make room, never the last good one, and nothing is left half made', async () => {
  const { app, backups, add, nextDay, days } = withSessions();
  let ids = [];
  const replaceAll = async (sessions) => {
    const old = ids;
    ids = await add(sessions);
    for (const call of old.length > 0 ? ['workspace.archive', 'workspace.delete'] : [])
      await app.call(call, { sessionIds: old });
  };
  for (let day = 0; day < 4; day++) await replaceAll(10).then(nextDay);
  const room = bytesIn(backups) + 2 * 1024 * 1024 + 100_000;
  disk.free = () => room - bytesIn(backups);
  await replaceAll(10).then(nextDay);
  expect(days()).toEqual([6, 5, 4, 3]);

  await replaceAll(50);
  expect(nextDay).toThrow(/disk is full/);
  disk.free = undefined;
  expect([days(), filesIn(backups).filter((path) => path.includes('.tmp'))]).toEqual([[6], []]);
  expect(bytesIn(backups)).toBeLessThan(1_000_000);
  expect(stageRestore(app.dataDir, 'latest', { dryRun: true }).warnings).toEqual([]);
});

test('a store that was set aside goes after a week, unless it holds something that the present one lacks', async () => {
  const { app, add, nextDay } = withSessions();
  const [id] = await add(1);
  const path = nextDay();
  const restore = () => stageRestore(app.dataDir, { path }) && app.restart(toIso(app.clock.now() + 1000));
  await restore();
  await app.call('session.addNote', { sessionId: id, text: 'Only here' });
  await restore();
  const [withNote] = listSetAside(app.dataDir);
  for (let day = 0; day < 6; day++) nextDay();
  expect(listSetAside(app.dataDir)).toHaveLength(2);
  for (let day = 0; day < 2; day++) nextDay();
  expect(listSetAside(app.dataDir)).toEqual([withNote]);
});
