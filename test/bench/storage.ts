import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../../electron/core/base/clock.ts';
import { openCore } from '../../electron/core/core.ts';
import { storePath } from '../../electron/core/store/open-store.ts';
import { header } from '../support/logs.ts';
import { fillFloor, openFloor } from './floor.ts';
import { heading, interleaved, report, timed } from './measure.ts';
import { BARE_HOST, BUSY, batchesOf, fillDogear, largeEvents } from './workloads.ts';

const ROUNDS = 41;
const EVENTS = 100_000;
const LARGE = { large: { count: EVENTS, withChunks: true } };

async function bothStores(folder, name, contents) {
  return [fillFloor(join(folder, `${name}.db`), contents), await fillDogear(join(folder, name), contents)];
}

/** Times opening and one use, but not closing. */
const openingFloor = (path, use) => async () => {
  const start = performance.now();
  const floor = openFloor(path);
  use(floor);
  const time = performance.now() - start;
  floor.db.close();
  return time;
};
const openingDogear = (dataDir, use) => async () => {
  const armed = Promise.withResolvers();
  const setTimer = (delay, wake) => {
    if (delay > 0) armed.resolve();
    return systemClock.setTimer(delay, wake);
  };
  const start = performance.now();
  const core = openCore(dataDir, { ...BARE_HOST, clock: { ...systemClock, setTimer } });
  await use(core, armed.promise);
  const time = performance.now() - start;
  await core.close();
  return time;
};

async function appending(floor, core, size) {
  const id = `appended-${size}`;
  const batches = batchesOf(largeEvents(), 200 * size * (ROUNDS + 1) + size, size).toArray();
  const first = batches.shift();
  floor.addSession(header(id), id, first);
  core.logs.create(header(id), first);
  using _running = core.logs.adopt({ header: header(id), events: first });
  const drafts = batches.map((batch) => batch.map(({ seq: _, time: __, ...draft }) => draft)).values();
  const events = batches.values();
  return await interleaved(
    ROUNDS,
    () => timed(() => floor.append(id, events.next().value), 200),
    () => timed(() => core.queue.change((transaction) => core.journal(transaction, id, drafts.next().value)), 200),
  );
}

export async function benchStorage(folder) {
  const contents = {
    sessions: 10_000,
    reminders: 10_000,
    large: { ...LARGE, plain: { count: EVENTS + 1, withChunks: false } },
  };
  const [floorPath, dataDir] = await bothStores(folder, 'storage', contents);
  const compare = async (workload, ratio, ...measurements) =>
    report(workload, await interleaved(ROUNDS, ...measurements), { ratio });
  const has = (count) => (list) => assert.equal(list.length, count);
  heading('Storage');

  await compare(
    'Open, and list 10,000 sessions',
    2,
    openingFloor(floorPath, (floor) => has(10_002)(floor.list())),
    openingDogear(dataDir, (core) => core.api.call('session.list', {}).then(has(10_002))),
  );
  await compare(
    'Open with 10,000 reminders, and arm the timer',
    1.5,
    openingFloor(floorPath, (floor) => assert.ok(floor.firstDue())),
    openingDogear(dataDir, (core, armed) => core.schedule.start() ?? armed),
  );

  const floor = openFloor(floorPath);
  const core = openCore(dataDir, BARE_HOST);
  await compare(
    'Last 200 of 100,000 events',
    1.5,
    () => timed(() => has(200)(floor.readFrom('large', EVENTS - 200)), 50),
    () => timed(() => has(200)(core.logs.readFrom('large', EVENTS - 200).events), 50),
  );
  for (const [id, count, workload, ratio] of [
    ['large', EVENTS, 'Load 100,000 events', 0.8],
    ['plain', EVENTS + 1, 'Load 100,000 events with no chunks', 1.7],
  ]) {
    await compare(
      workload,
      ratio,
      () => timed(() => has(count)(floor.readFrom(id, 0))),
      () => timed(() => has(count)([].concat(...core.logs.load(id).pages()))),
    );
  }
  report('Durable append of 1', await appending(floor, core, 1), { ratio: 2 });
  report('Durable append of 20', await appending(floor, core, 20), { ratio: 1.5 });
  await compare(
    'Admission: 100 reminders among 10,000',
    2,
    () => timed(() => has(100)(floor.remindersOf(BUSY)), 50),
    () => timed(() => has(100)(core.workspace.workspaceEvents.activity(BUSY)[0].items), 50),
  );
  await compare(
    'Stop those 100, and archive',
    2.5,
    async () => {
      const stopped = floor.remindersOf(BUSY);
      const time = await timed(() => has(100)(floor.stop(BUSY)));
      floor.db.transaction(() => stopped.forEach(floor.addReminder))();
      return time;
    },
    async () => {
      const time = await timed(async () =>
        has(100)(
          (await core.api.call('workspace.archive', { sessionIds: [BUSY], stop: true })).stopped[0].activity[0].items,
        ),
      );
      await core.api.call('workspace.restore', { sessionIds: [BUSY], withStopped: true });
      return time;
    },
  );
  floor.db.close();
  await core.close();

  const [floorFile, dogearDir] = await bothStores(folder, 'bytes', { sessions: 0, large: LARGE });
  report(
    'Size of an event',
    [floorFile, storePath(dogearDir)].map((path) => statSync(path).size / EVENTS),
    { most: 48, unit: 'bytes' },
  );
}
