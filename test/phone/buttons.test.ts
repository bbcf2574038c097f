import { expect, test } from 'vitest';
import { agentCore } from '../support/agent-core.ts';
import { saying } from '../support/model-server.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { DAY, HOUR, MINUTE, phoneCore } from './phone-core.ts';

const pressLatest = (app, label) => app.ntfy.press(app.ntfy.rung.at(-1), label);
const view = (app, id) => app.call('reminder.view', { id });

test('Done counts as of when it was pressed, once, though the computer was off', async () => {
  const app = await phoneCore();
  const { id } = await app.add('Water', '5 hours after done');
  const first = Date.parse((await view(app, id)).at);
  await app.shutDown();
  app.clock.jumpTo(new Date(first + 2 * MINUTE).toISOString());
  await pressLatest(app, 'Done');
  await pressLatest(app, 'Done');
  app.whileOff(3 * HOUR);
  await app.startUp();
  const doneAt = new Date(first + 2 * MINUTE).toISOString();
  expect(await app.history(id)).toMatchObject([{ outcome: 'delivered', doneAt }]);
  expect(Date.parse((await view(app, id)).at)).toBe(Date.parse(doneAt) + 5 * HOUR);
  await app.act('reopen', { id });
  await app.restart();
  await app.pass(20 * MINUTE);
  expect((await view(app, id)).state).toBe('due');
});

test('Done settles its own occurrence, and not the one that is due now', async () => {
  const app = await phoneCore();
  const { id } = await app.add('Water', 'every hour');
  await app.shutDown();
  app.whileOff(4 * HOUR + MINUTE);
  await app.ntfy.press(app.ntfy.rung[1], 'Done');
  await app.ntfy.press(app.ntfy.rung[0], 'Snooze');
  await app.startUp();
  const history = (await app.history(id)).reverse();
  expect(history.map(({ outcome, count, doneAt }) => [outcome, count, doneAt !== null])).toEqual([
    ['missed', 1, false],
    ['delivered', 1, true],
    ['missed', 1, false],
    ['delivered', 1, false],
  ]);
  expect(await view(app, id)).toMatchObject({ state: 'due', at: '2027-02-01T11:00:00.000Z' });
  expect(app.held()[0]).toBe('01 13:00 Water');
});

test('Done on a nag ends the others', async () => {
  const app = await phoneCore();
  const { id } = await app.add('Pill', 'in 5 minutes', { nag: '10m' });
  await app.pass(16 * MINUTE);
  await pressLatest(app, 'Done');
  await app.pass(15_000);
  expect([(await view(app, id)).state, app.held()]).toEqual(['done', []]);
});

test('Snooze rings again with the computer off, and Dogear learns of it and adds no ring', async () => {
  const app = await phoneCore();
  const { id } = await app.add('Pill', 'in 5 minutes');
  await app.shutDown();
  app.whileOff(6 * MINUTE);
  await pressLatest(app, 'Snooze');
  app.whileOff(11 * MINUTE);
  await pressLatest(app, 'Snooze');
  await app.startUp();
  expect(await view(app, id)).toMatchObject({ state: 'snoozed', at: '2027-02-01T07:27:01.000Z' });
  await app.pass(30 * MINUTE);
  expect(app.rung()).toEqual(['01 08:05 Pill', '01 08:16 Pill', '01 08:27 Pill']);
  expect((await app.history(id))[0].snoozes).toHaveLength(2);
  await pressLatest(app, 'Done');
  await app.pass(MINUTE);
  expect((await view(app, id)).state).toBe('done');
});

test.for(['done', 'archive'])('a snooze from the phone is taken back by %s', async (how) => {
  const app = await phoneCore();
  const { id } = await app.add('Pill', 'in 5 minutes');
  await app.pass(6 * MINUTE);
  await pressLatest(app, 'Snooze');
  await (how === 'done' ? app.actOn(id, 'done') : app.archive(app.sessionId));
  await app.pass(HOUR);
  expect(app.rung()).toEqual(['01 08:05 Pill']);
});

test('with a token, Snooze goes by way of Dogear', async () => {
  const app = await phoneCore();
  await app.call('phone.connect', { address: STAND_IN, token: 'tk_secret' });
  await app.add('Pill', 'in 5 minutes');
  await app.pass(6 * MINUTE);
  await pressLatest(app, 'Snooze');
  await app.pass(HOUR);
  expect(app.rung()).toEqual(['01 08:05 Pill', '01 08:16 Pill']);
});

test.each([
  [3 * DAY, { state: 'done', at: '2027-02-01T07:06:01.000Z' }],
  [4 * DAY, { state: 'due' }],
])('a press lasts as long as the cover: %i ms later it is %j', async (later, row) => {
  const app = await phoneCore();
  const { id } = await app.add('Pill', 'in 5 minutes');
  await app.shutDown();
  app.whileOff(6 * MINUTE);
  await pressLatest(app, 'Done');
  app.whileOff(later);
  await app.startUp();
  expect(await view(app, id)).toMatchObject(row);
});

test('on a server of one’s own, what is held stays in the order of ringing, behind all that the phone has had', async () => {
  const app = await phoneCore();
  const handedOver = () =>
    app.ntfy.all.filter(({ topic }) => !topic.endsWith('-replies')).sort((a, b) => a.id.slice(1) - b.id.slice(1));
  const expectInOrder = async (titles) => {
    await app.pass(2 * MINUTE);
    expect(
      handedOver()
        .slice(-titles.length)
        .map(({ title }) => title),
    ).toEqual(titles);
  };
  await app.add('Train', 'in 2 days');
  await app.sync();
  await app.add('Rent', 'in 1 day');
  await app.sync();
  await app.add('Pill', 'in 1 hour');
  await expectInOrder(['Pill', 'Rent', 'Train']);
  await app.call('phone.test');
  await expectInOrder(['Dogear', 'Pill', 'Rent', 'Train']);
  await app.pass(HOUR);
  expect(app.rung()).toEqual(['01 09:00 Pill']);
});

test('made-up replies change nothing', async () => {
  const app = await phoneCore();
  const { id } = await app.add('Pill', 'in 5 minutes');
  await app.pass(6 * MINUTE);
  const [{ url, body }] = app.ntfy.rung[0].actions;
  const key = body.split(' ')[1];
  for (const text of [
    `done ${id}`,
    `done dg${'0'.repeat(32)}`,
    `approve ${key}`,
    `run ${key}`,
    '{"done":1}',
    `${body} x`,
  ])
    await app.ntfy.press({ actions: [{ label: 'Any', url, body: text }] }, 'Any');
  await app.pass(20 * MINUTE);
  expect([(await view(app, id)).state, (await app.status()).fault]).toEqual(['due', null]);
});

test('no press starts a run', async () => {
  const { app: plain, model } = await agentCore();
  model.otherwise = saying('Green.');
  const app = await phoneCore(plain);
  const [once, again] = [
    await app.add('Once', 'in 5 minutes', { ask: true }),
    await app.add('Again', '1 hour after done', { ask: true }),
  ];
  await app.pass(HOUR);
  await app.idle(app.sessionId);
  await app.pass(MINUTE);
  const rungFor = (title) => app.ntfy.rung.find((message) => message.title === title);
  expect(rungFor('Again').actions).toBeUndefined();
  const [{ url }] = rungFor('Once').actions;
  await app.ntfy.press({ actions: [{ label: 'Done', url, body: `done ${rungFor('Again').sequence_id}` }] }, 'Done');
  await app.ntfy.press(rungFor('Once'), 'Snooze');
  await app.pass(2 * HOUR);
  expect((await app.history(once.id))[0].snoozes).toHaveLength(1);
  expect([(await view(app, again.id)).state, model.requests.length]).toEqual(['due', 2]);
});
