import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Sender } from '../../electron/core/outbox/sender.ts';
import { MINUTE, SECOND } from '../../shared/instants.ts';
import { testCore } from '../support/test-core.ts';

/** A system's notifications, which outlive the app. */
async function withScreen(...titles) {
  const app = testCore();
  const screen = { shown: new Map(), sent: 0, takenOver: 0, refusing: false };
  const channel = {
    name: 'local',
    gathers: { milliseconds: 250, mostApart: 3 },
    async send(message) {
      if (screen.refusing) throw new Error('No service yet');
      await screen.whileSending?.();
      screen.shown.set(`r${++screen.sent}`, message);
      return `r${screen.sent}`;
    },
    async takeOver(message, receipt) {
      screen.takenOver++;
      return screen.shown.has(receipt) && screen.shown.set(receipt, message) ? receipt : null;
    },
    withdraw: async (receipt) => void screen.shown.delete(receipt),
  };
  const call = async (name, args) => {
    const answer = await app.call(name, args);
    if (name === 'outbox.list' && answer.some(({ state }) => state === 'owed')) await screen.whileReading?.();
    return answer;
  };
  let sender = null;
  const listen = () => {
    sender?.[Symbol.dispose]();
    sender = new Sender(channel, call, app.clock, () => {});
    app.core.api.subscribe((notice) => sender.hear(notice));
    sender.flushSoon();
  };
  const after = async (milliseconds = SECOND) => {
    await app.pass(milliseconds);
    await app.pass(SECOND);
    await setImmediate();
    return [...screen.shown.values()].map(({ deliveries }) =>
      deliveries
        .map(({ title }) => title)
        .sort()
        .join(),
    );
  };
  const restart = async () => {
    await app.restart();
    listen();
  };
  listen();
  const sessionId = await app.session();
  const ids = [];
  for (const title of titles) ids.push((await app.remind(sessionId, title, 'every 10 minutes')).id);
  return { app, screen, after, restart, sessionId, ids };
}

const rows = (app) => app.call('outbox.list', { channel: 'local' });

test('a refused notification is tried again by itself, and shown once', async () => {
  const { screen, after } = await withScreen('Tea');
  screen.refusing = true;
  expect(await after(14 * MINUTE)).toEqual([]);
  screen.refusing = false;
  expect([await after(30 * SECOND), await after(MINUTE), screen.sent]).toEqual([['Tea'], ['Tea'], 1]);
});

const ENDINGS = {
  done: ({ app, ids: [id] }) => app.act('done', { id }),
  snoozed: ({ app, ids: [id] }) => app.act('snooze', { id, when: '1 hour' }),
  deleted: ({ app, ids: [id] }) => app.act('delete', { id }),
  archived: ({ app, sessionId }) => app.archive(sessionId, true),
  'paused, and then archived': async ({ app, sessionId, ids: [id] }) => {
    await app.act('pause', { id });
    await app.archive(sessionId);
  },
};

test.each(Object.keys(ENDINGS))('one that is %s is withdrawn, or never shown', async (ending) => {
  for (const refusing of [false, true]) {
    const rig = await withScreen('Tea');
    rig.screen.refusing = refusing;
    expect(await rig.after(10 * MINUTE)).toEqual(refusing ? [] : ['Tea']);
    await ENDINGS[ending](rig);
    rig.screen.refusing = false;
    expect([await rig.after(MINUTE), await rows(rig.app)]).toEqual([[], []]);
  }
});

test.each(Object.keys(ENDINGS))('one that is %s while the outbox is being read is never shown', async (ending) => {
  const rig = await withScreen('Tea');
  rig.screen.whileReading = () => ENDINGS[ending](rig);
  expect([await rig.after(11 * MINUTE), rig.screen.sent, await rows(rig.app)]).toEqual([[], 0, []]);
});

test('one that is done while it is being sent is withdrawn', async () => {
  const rig = await withScreen('Tea');
  rig.screen.whileSending = () => ENDINGS.done(rig);
  expect([await rig.after(11 * MINUTE), rig.screen.sent]).toEqual([[], 1]);
});

test('the next occurrence takes the place of the last', async () => {
  const { app, screen, after } = await withScreen('Tea');
  expect([await after(30 * MINUTE), screen.sent, (await rows(app)).length]).toEqual([['Tea'], 3, 1]);
});

test('a summary stays until the last of its reminders is done', async () => {
  const { app, after, ids } = await withScreen('A', 'B', 'C', 'D');
  expect(await after(10 * MINUTE)).toEqual(['A,B,C,D']);
  for (const id of ids.slice(1)) await app.act('done', { id });
  expect(await after()).toHaveLength(1);
  await app.act('done', { id: ids[0] });
  expect(await after()).toEqual([]);
});

test('after a restart, one on screen is taken over once and can be withdrawn, and a dismissed one stays away', async () => {
  const rig = await withScreen('Tea', 'Cake');
  const { screen, after, restart } = rig;
  await after(10 * MINUTE);
  const [receipt, cake] = [...screen.shown].find(([, { deliveries }]) => deliveries[0].title === 'Cake');
  screen.shown.delete(receipt);
  cake.onDismissed();
  await after();
  await restart();
  expect(await after()).toEqual(['Tea']);
  await ENDINGS.done(rig);
  expect([await after(), screen.takenOver, screen.sent]).toEqual([[], 1, 2]);
});

test('one that was shown while the store could not record that is not shown again', async () => {
  const { app, screen, after } = await withScreen('Tea');
  const mend = app.failWrites('UPDATE OF receipt ON outbox');
  await after(12 * MINUTE);
  mend();
  await after(MINUTE);
  expect([screen.sent, await rows(app)]).toMatchObject([1, [{ state: 'sent' }]]);
});

test('a delivery and what it owes commit together', async () => {
  const { app, after, ids } = await withScreen('Tea');
  const mend = app.failWrites('INSERT ON outbox');
  expect([await after(10 * MINUTE), await app.history(ids[0])]).toEqual([[], []]);
  mend();
  expect(await after(MINUTE)).toEqual(['Tea']);
});
