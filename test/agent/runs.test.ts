import { expect, test } from 'vitest';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { calling, failing, saying } from '../support/model-server.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const ASK = { ask: true, text: 'Look at the build' };
const owed = (app) => app.call('due.list', { unannounced: true });

test('a run wakes a cold session, reaches the model as scheduled, and is done only when the model is', async () => {
  const { app, model, id } = await agentCore();
  const reminder = await app.remind(id, 'Build', 'in 1 hour', ASK);
  await app.restart('2027-02-01T07:59:59Z');
  await app.pass(1000);
  const request = await model.request(1);
  expect(request.lastText).toMatch(/^\[Scheduled message.*not typed just now.*09:00.*Look at the build/s);
  expect([(await app.history(reminder.id))[0].run.state, await owed(app)]).toEqual(['running', []]);

  request.say('It is red').end();
  await app.idle();
  expect((await app.history(reminder.id))[0].run).toEqual({
    sessionId: reminder.sessionId,
    messageSeq: 1,
    state: 'done',
    quiet: false,
    inputTokens: 100,
    outputTokens: 7,
    problem: null,
  });
  expect(await owed(app)).toMatchObject([{ title: 'Build', text: 'It is red' }]);
  expect(await app.show()).toMatchObject({
    unread: true,
    messages: [{ sourceKind: 'plugin' }, { sourceKind: 'model' }],
  });
  expectWellFormed(app.events());
});

test('with no model it is shown to the user, and says why nothing ran', async () => {
  const app = testCore();
  await app.remind(await app.session(), 'Build', 'in 1 minute', ASK);
  await app.pass(60_000);
  expect(await owed(app)).toMatchObject([
    { text: 'Look at the build', problem: 'No model is connected, so nothing ran.' },
  ]);
});

test('a brief wake: it runs once, and is not done before the machine is properly awake', async () => {
  const { app, model, id } = await agentCore('2027-02-01T04:00:00Z');
  const reminder = await app.remind(id, 'Build', '2027-02-01T05:00Z', ASK);
  await app.pass(0);
  app.clock.jumpTo('2027-02-01T05:06:00Z');
  app.core.schedule.wake();
  await app.pass(2000);
  const beforeSleep = await model.request(1);
  app.clock.jumpTo('2027-02-01T08:00:00Z');
  expect((await app.history(reminder.id))[0].run.state).toBe('running');

  model.script.push(saying('Green'));
  beforeSleep.response.socket.destroy();
  await app.passRetry();
  await app.idle();
  expect(await app.texts(id)).toEqual(['Build\n\nLook at the build', 'Green']);
  expect(await app.history(reminder.id)).toMatchObject([{ run: { state: 'done' } }]);
});

test('no storm: eight overdue runs go two at a time, once each, and are announced together', async () => {
  const { app, model } = await agentCore();
  for (let index = 0; index < 8; index++) await app.remind(await app.session(), `Check ${index}`, 'in 1 hour', ASK);
  await app.restart('2027-02-01T12:00:00Z');
  app.core.schedule.wake();
  app.core.agent.wake();
  await app.pass(0);

  for (let answered = 0; answered < 8; answered++) {
    await model.request(Math.min(answered + 2, 8));
    expect((await app.call('work.list')).filter(({ running }) => running).length).toBeLessThanOrEqual(2);
    expect([model.requests.length <= answered + 2, await owed(app)]).toEqual([true, []]);
    model.requests[answered].say('News').end();
    if (answered === 6) await eventually(async () => expect(await app.call('work.list')).toHaveLength(1));
  }
  await eventually(async () => expect(await owed(app)).toHaveLength(8));
  expect(new Set(model.requests.map(({ lastText }) => /Check \d/.exec(lastText)[0])).size).toBe(8);
  expect(model.requests).toHaveLength(8);
});

test('a long queue of runs is not told of once for each, and the last notice is how it stands', async () => {
  const { app, model, id } = await agentCore();
  for (let index = 0; index < 60; index++) await app.remind(id, `Check ${index}`, 'in 1 hour', ASK);
  const told = [];
  app.core.notices.subscribe((notice) => notice.type === 'work.changed' && told.push(notice.work));
  await app.pass(3_600_000);
  await model.request(1);
  await eventually(async () => expect(told.at(-1).queued).toHaveLength(59));
  expect([told.at(-1)]).toEqual(await app.call('work.list'));
  expect(told.length).toBeLessThan(60);

  model.otherwise = saying('Green');
  model.requests[0].say('Green').end();
  await eventually(async () => expect(told.at(-1)).toMatchObject({ running: false, queued: [] }));
  expect(model.requests).toHaveLength(60);
});

test('what the user types does not wait behind two runs', async () => {
  const { app, model } = await agentCore();
  for (const title of ['A', 'B']) await app.remind(await app.session(), title, 'in 1 minute', ASK);
  await app.pass(60_000);
  await model.request(2);
  model.script.push(saying('Hello'));
  expect((await app.ask('Hi')).reply).toBe('Hello');
});

test('failure ends: three spaced attempts, one message, a visible failure, no repeat at a restart, and Retry works', async () => {
  const { app, model, id } = await agentCore();
  const reminder = await app.remind(id, 'Build', 'in 1 minute', ASK);
  model.otherwise = failing(500);
  await app.pass(60_000);
  expect([await app.passRetry(), await app.passRetry()]).toEqual([
    '2027-02-01T07:01:05.000Z',
    '2027-02-01T07:01:25.000Z',
  ]);
  await app.idle();
  await app.restart();
  await app.pass(600_000);

  expect([model.requests.length, (await app.texts(id)).length, await app.endings()]).toEqual([3, 1, ['error']]);
  expect(await app.history(reminder.id)).toMatchObject([
    { outcome: 'failed', reason: expect.stringContaining('500'), run: { state: 'failed' } },
  ]);
  expect(await owed(app)).toMatchObject([{ problem: expect.stringContaining('500') }]);

  model.otherwise = saying('Green');
  await app.call('session.retry', { sessionId: id });
  await app.idle();
  expect(await app.texts(id)).toEqual(['Build\n\nLook at the build', 'Green']);
  expect(await app.history(reminder.id)).toMatchObject([{ outcome: 'delivered', run: { state: 'done' } }]);
});

async function rateLimited() {
  const { app, model, id } = await agentCore('2027-02-01T20:59:00Z');
  const reminder = await app.remind(id, 'Build', 'in 1 minute', ASK);
  model.script.push(failing(429, 'Slow down', { 'retry-after': '2400' }), saying('Green'));
  await app.pass(60_000);
  await app.idle();
  await app.restart();
  return { app, model, id, reminder };
}

test('a long rate limit is visible, survives a restart, is named by the archive, and is waited out', async () => {
  const { app, model, id, reminder } = await rateLimited();
  const at = '2027-02-01T21:40:00.000Z';
  expect(await app.call('work.list')).toMatchObject([{ running: false, retry: { at }, runs: [{ state: 'waiting' }] }]);
  expect((await failureOf(app.archive(id))).details.sessions[0].activity).toMatchObject([
    { kind: 'schedule', items: [{ label: 'Build' }] },
    { kind: 'turn', items: [{ state: 'retry', at }] },
  ]);

  await app.runUntil('2027-02-01T21:39:59Z');
  expect([model.requests.length, app.work().running]).toEqual([1, false]);
  await app.pass(1000);
  await app.idle();
  expect([await app.texts(id), (await app.history(reminder.id))[0].run.state]).toEqual([
    ['Build\n\nLook at the build', 'Green'],
    'done',
  ]);
});

test.each([
  ['archiving', (app, id) => app.archive(id, true)],
  ['deleting its reminder', (app, _id, reminder) => app.act('delete', { id: reminder.id })],
])('%s calls a waiting retry off', async (_, act) => {
  const { app, model, id, reminder } = await rateLimited();
  await act(app, id, reminder);
  await app.runUntil('2027-02-01T22:00:00Z');
  expect([model.requests.length, await app.call('work.list')]).toEqual([1, []]);
  expect(await app.history(reminder.id)).toMatchObject([{ outcome: 'failed', reason: 'Stopped by you' }]);
});

test('a run that quitting cuts off is taken up at the next start, however often, with its one message', async () => {
  const { app, model, id } = await agentCore();
  const reminder = await app.remind(id, 'Build', 'in 1 minute', ASK);
  await app.pass(60_000);
  for (let request = 1; request <= 4; request++) {
    await model.request(request);
    await app.restart();
  }
  (await model.request(5)).say('Green').end();
  await app.idle();
  expect([(await app.texts(id)).length, (await app.history(reminder.id))[0].run.state]).toEqual([2, 'done']);
});

test('a run that is still going is not joined by the next', async () => {
  const { app, model, id } = await agentCore();
  const reminder = await app.remind(id, 'Build', 'every minute', ASK);
  await app.pass(60_000);
  await model.request(1);
  await app.pass(60_000);
  expect(await app.history(reminder.id)).toMatchObject([
    { outcome: 'skipped', reason: expect.stringContaining('still going') },
    { run: { state: 'running' } },
  ]);
  expect((await failureOf(app.act('runNow', { id: reminder.id }))).message).toMatch(/still running/);
});

test.each([
  [null, 56, 0],
  [20, 20, 36],
])(
  'active hours with a cap of %s make %i runs a day, and nothing to report is silent',
  async (dailyCap, runs, skipped) => {
    const { app, model, id } = await agentCore('2027-01-31T23:00:00Z');
    const activeHours = { from: '08:00', until: '22:00' };
    const reminder = await app.remind(id, 'Build', 'every 15 minutes', { ...ASK, activeHours, dailyCap });
    expect(reminder.nextAt).toBe('2027-02-01T07:00:00.000Z');
    model.otherwise = saying('NOTHING_TO_REPORT');
    for (let quarter = 0; quarter < 96; quarter++) {
      await app.pass(900_000);
      await app.idle();
    }
    const history = await app.history(reminder.id);
    expect([model.requests.length, history.filter(({ run }) => run?.quiet).length]).toEqual([runs, runs]);
    expect(history.filter(({ outcome }) => outcome === 'skipped')).toHaveLength(skipped);
    expect([app.heard('reminder.delivered'), (await app.show()).unread]).toEqual([[], false]);
    await app.runUntil('2027-02-02T07:00:00Z');
    await model.request(runs + 1);
  },
);

test('hours may span midnight, a catch-up does not run outside them, and hours that a rule never meets are refused', async () => {
  const { app, model, id } = await agentCore();
  const activeHours = { from: '22:00', until: '02:00' };
  const reminder = await app.remind(id, 'Night', 'every hour', { ...ASK, activeHours });
  await app.restart('2027-02-03T11:00:00Z');
  expect(await app.history(reminder.id)).toMatchObject([
    { outcome: 'skipped', scheduledAt: '2027-02-03T00:00:00.000Z' },
    { outcome: 'missed', count: 7 },
  ]);
  expect([model.requests, (await app.reminder(reminder.id)).nextAt]).toEqual([[], '2027-02-03T21:00:00.000Z']);
  expect((await failureOf(app.remind(id, 'Never', 'every day 9am', { activeHours }))).message).toMatch(
    /never falls within/,
  );
});

test('a run ends at its limit of steps', async () => {
  const { app, model, id } = await agentCore();
  const reminder = await app.remind(id, 'Loop', 'in 1 minute', { ...ASK, maxSteps: 3 });
  model.otherwise = calling('schedule_list', {});
  await app.pass(60_000);
  await app.idle();
  expect(model.requests).toHaveLength(3);
  expect((await app.history(reminder.id))[0].run).toMatchObject({
    state: 'failed',
    inputTokens: 300,
    problem: expect.stringContaining('3 steps'),
  });
  expectWellFormed(app.events());
});

test('Stop on my own reply leaves a waiting run its turn', async () => {
  const { app, model, id } = await agentCore();
  await app.remind(id, 'Build', 'in 1 minute', ASK);
  await app.send('Hi');
  await model.request(1);
  await app.pass(60_000);
  model.script.push(saying('Green'));
  await app.call('session.stop', { sessionId: id });
  await app.idle();
  expect(await owed(app)).toMatchObject([{ text: 'Green' }]);
});

test('what a run said before its last tool call is its report, and a finished run cannot be retried', async () => {
  const { app, model, id } = await agentCore();
  await app.remind(id, 'Build', 'in 1 minute', ASK);
  model.script.push(
    (exchange) => exchange.say('It is red').call('schedule_list', {}),
    (exchange) => exchange.end(),
  );
  await app.pass(60_000);
  await app.idle();
  expect(await owed(app)).toMatchObject([{ text: 'It is red' }]);
  expect((await failureOf(app.call('session.retry', { sessionId: id }))).code).toBe('session/not-pending');
});

test('a retry set by a clock that was far ahead is not parked', async () => {
  const { app, id } = await rateLimited();
  await app.restart('2024-02-01T00:00:00Z');
  await app.idle();
  expect((await app.texts(id)).at(-1)).toBe('Green');
});

test('steering a run does not replace its result, and is answered before the next run', async () => {
  const { app, model, id } = await agentCore();
  const [first, second] = [
    await app.remind(id, 'Build', 'in 1 hour', { ask: true }),
    await app.remind(id, 'Mail', 'in 1 hour', { ask: true }),
  ];
  await app.act('runNow', { id: first.id });
  const run = (await model.request(1)).say('The build is red');
  await app.act('runNow', { id: second.id });
  await app.send('Thanks', { steer: true });
  model.script.push(saying('You are welcome'), saying('Two letters'));
  run.end();
  await app.idle();
  expect(app.heard('reminder.delivered').map(({ delivery }) => delivery.text)).toEqual([
    'The build is red',
    'Two letters',
  ]);
  expect(model.requests[1].lastText).toContain('Thanks');
});

test('a run whose log cannot be written is reported once, and goes on when it can', async () => {
  const { app, model, id } = await agentCore();
  model.otherwise = saying('Green');
  const reminder = await app.remind(id, 'Build', 'in 1 hour', { ask: true });
  const mend = app.failWrites('UPDATE ON logs', 'NEW.open_turn_at IS NOT NULL');
  await app.act('runNow', { id: reminder.id });
  for (let tries = 0; tries < 6; tries++) {
    await app.idle();
    await app.pass(5000);
  }
  expect(app.heard('problem')).toHaveLength(1);
  mend();
  await app.idle();
  await app.pass(5000);
  await eventually(async () => expect(await app.texts(id)).toContain('Green'));
});
