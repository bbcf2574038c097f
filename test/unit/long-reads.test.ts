import { expect, test, vi } from 'vitest';
import { PAGE } from '../../electron/core/base/pausing.ts';
import { HOUR } from '../../shared/instants.ts';
import { testCore } from '../support/test-core.ts';

async function withDue(count) {
  const app = testCore();
  const session = await app.session();
  const ids = [];
  while (ids.length < count) ids.push((await app.remind(session, `Task ${ids.length}`, 'every hour')).id);
  await app.pass(HOUR);
  return { app, ids };
}

/** As on a machine so slow that each row uses up a turn. */
function slowDown() {
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => {
    now += 1000;
    return now;
  });
}

test.each([
  ['agenda.today', {}],
  ['agenda.times', { from: '2027-02-01', days: 1 }],
  ['due.list', {}],
  ['due.list', { unannounced: true }],
  ['outbox.list', { channel: 'local' }],
  ['reminder.list', { all: true }],
])('%s %j lets a change go first, and gives the same answer', async (name, args) => {
  const { app } = await withDue(40);
  const unhurried = await app.call(name, args);
  expect(unhurried).toHaveLength(40);

  slowDown();
  const order = [];
  const reading = app.call(name, args).finally(() => order.push('read'));
  setImmediate(() => app.session('Other').then(() => order.push('changed')));
  expect(await reading).toEqual(unhurried);
  expect(order).toEqual(['changed', 'read']);
});

test('a reminder that rings again while the outbox is read is not owed twice', async () => {
  const { app } = await withDue(PAGE + 1);
  const last = (await app.call('outbox.list', { channel: 'local' })).at(-1);
  slowDown();
  const reading = app.call('outbox.list', { channel: 'local' });
  await app.act('runNow', { id: last.delivery.reminderId });
  expect((await reading).at(-1)).toEqual({ id: last.id, state: 'unwanted', receipt: null });
});

test('the Logbook has each of many that were done at one instant, once, and keeps to its limit', async () => {
  const { app, ids } = await withDue(2 * PAGE + 1);
  await app.call('reminder.act', { targets: ids.map((id) => ({ id })), acts: [{ type: 'done' }], undoKey: 'all' });
  const entries = await app.call('agenda.logbook');
  expect(entries.map(({ reminderId }) => reminderId).sort()).toEqual(ids.toSorted());
  expect(await app.call('agenda.logbook', { limit: PAGE + 1 })).toEqual(entries.slice(0, PAGE + 1));
});
