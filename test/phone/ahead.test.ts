import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentCore, eventually } from '../support/agent-core.ts';
import { HOSTILE } from '../support/hostile.ts';
import { calling, saying } from '../support/model-server.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { MCP_COMMAND } from '../support/paths.ts';
import { failureOf, testCore } from '../support/test-core.ts';
import { DAY, HOUR, MINUTE, phoneCore } from './phone-core.ts';

describe('connecting', () => {
  test('no request is made before it', async () => {
    const app = testCore();
    await app.remind(await app.session(), 'Pill', 'in 2 minutes');
    await app.pass(5 * MINUTE);
    expect(await app.call('phone.status', { fresh: true })).toMatchObject({ address: null, coveredUntil: null });
    await app.restart();
    expect(app.ntfy.requests).toEqual([]);
  });

  test('it makes one long topic, however often it is asked, sends a test, and nothing from before', async () => {
    const app = testCore();
    await app.remind(await app.session(), 'Earlier', 'in 1 minute');
    await app.pass(2 * MINUTE);
    const connect = () => app.call('phone.connect', { address: STAND_IN });
    const [first, second] = await Promise.all([connect(), connect()]);
    expect(first.address).toMatch(/^http:\/\/phone\.invalid\/dogear-[0-9a-f]{32}$/);
    expect(second.address).toBe(first.address);
    expect(app.ntfy.all.filter(({ message }) => message.startsWith('This is a test'))).toHaveLength(2);
    await app.pass(MINUTE);
    expect(app.ntfy.rung).toEqual([]);
  });

  test.for([
    ['old', 'needs ntfy 2.16'],
    [429, 'refusing more messages'],
    [500, 'internal server error'],
    ['offline', 'could not be reached'],
  ])('a server that is %s is named, and nothing is stored', async ([fault, words]) => {
    const app = testCore();
    app.ntfy.fault = fault;
    const { message } = await failureOf(app.call('phone.connect', { address: `${STAND_IN}/secret-topic` }));
    expect(message).toContain(words);
    expect(message).not.toContain('secret-topic');
    expect((await app.call('phone.status')).address).toBeNull();
  });

  test.for(['', 'ftp://x/topic', `${STAND_IN}/a/b`, `${STAND_IN}/a.b`, 'http://me:pw@phone.invalid/t'])(
    '"%s" is not an address',
    async (address) => {
      const app = testCore();
      expect((await failureOf(app.call('phone.connect', { address }))).message).toContain('Give a server’s address');
      expect(app.ntfy.requests).toEqual([]);
    },
  );

  test('the token is sealed, no button holds it, and a backup has neither it nor the topic', async () => {
    const app = testCore();
    await app.remind(await app.session(), 'Pill');
    const { address } = await app.call('phone.connect', { address: STAND_IN, token: 'tk_secret' });
    expect(app.storedKeys()).toEqual(['tk_secret']);
    expect(app.ntfy.scheduled).toHaveLength(1);
    expect(JSON.stringify(app.ntfy.all)).not.toContain('tk_secret');
    const path = join(app.dataDir, 'copy.db');
    await app.call('backup.write', { path });
    expect(readFileSync(path, 'latin1')).not.toMatch(new RegExp(`tk_secret|${address.slice(-32)}`));
    await app.call('phone.off');
    await app.pass(MINUTE);
    expect(app.storedKeys()).toEqual([]);
  });
});

describe('ahead of time', () => {
  test('occurrences, warnings and three nags are handed over, ring once, and are topped up', async () => {
    const app = await phoneCore();
    await app.add('Pill', 'every day at 9:00');
    await app.add('Train', 'tomorrow 12:00', { warn: '1h', nag: '10m' });
    await app.add('Private', 'tomorrow 13:00', { offPhone: true });
    await app.add('Later', 'in 10 days');
    await app.sync();
    const trains = ['11:00', '12:00', '12:10', '12:20', '12:30'].map((time) => `02 ${time} Train`);
    expect(app.held()).toEqual(['01 09:00 Pill', '02 09:00 Pill', ...trains, '03 09:00 Pill']);
    expect(await app.status()).toMatchObject({ coveredUntil: '2027-02-04T06:59:00.000Z', scheduled: 8, fault: null });
    await app.hop(29 * 6, 10 * MINUTE);
    expect(app.rung()).toEqual(['01 09:00 Pill', '02 09:00 Pill', ...trains]);
    expect(app.held()).toEqual(['03 09:00 Pill', '04 09:00 Pill', '05 09:00 Pill']);
  });

  test('a server that reaches further is given more, and one that comes to reach less is given less', async () => {
    const plain = testCore();
    plain.ntfy.reach = 10 * 86_400;
    const app = await phoneCore(plain);
    await app.add('Pill', 'every day at 9:00');
    await app.sync();
    expect(app.held()).toHaveLength(7);
    app.ntfy.reach = 86_400;
    await app.add('Tea', 'every day at 16:00');
    await app.sync();
    expect(app.held().filter((line) => line.includes('Tea'))).toEqual(['01 16:00 Tea']);
    expect(await app.status()).toMatchObject({ coveredUntil: '2027-02-02T06:59:00.000Z', fault: null });
  });

  test('with too many, the soonest go first, at the server’s pace, and the cover says where they end', async () => {
    const app = await phoneCore();
    for (let n = 130; n > 0; n--) await app.add(`R${n}`, `in ${60 + n * 10} minutes`);
    app.ntfy.requests.length = 0;
    await app.sync();
    expect(app.ntfy.requests.length).toBeLessThanOrEqual(50);
    expect((await app.status()).waiting).toBe(100 - app.held().length);
    await app.pass(15 * MINUTE);
    expect(app.ntfy.scheduled.map(({ title }) => title)).toEqual(Array.from({ length: 100 }, (_, n) => `R${n + 1}`));
    expect((await app.status()).coveredUntil).toBe('2027-02-02T00:49:00.000Z');
  });

  test('a rule of every minute leaves the day’s allowance to the others, and the cover owns up to it', async () => {
    const app = await phoneCore();
    await app.add('Blink', 'every minute');
    await app.add('Water', 'every hour');
    await app.hop(6 * 12, 5 * MINUTE);
    for (let n = 0; n < 40; n++) await app.add('Pill', `in ${20 + n} hours`);
    await app.pass(10 * MINUTE);
    expect(app.held().filter((line) => line.endsWith('Pill'))).toHaveLength(40);
    expect(app.rung().filter((line) => line.endsWith('Water'))).toHaveLength(6);
    expect(app.ntfy.requests.filter(({ method }) => method !== 'GET').length).toBeLessThan(250);
    const { coveredUntil, othersUntil } = await app.status();
    expect(coveredUntil).toBeNull();
    expect(Date.parse(othersUntil) - app.clock.now()).toBeGreaterThan(3 * DAY - 5 * MINUTE);
  });

  test('what comes too soon or too late to be handed over rings all the same, once', async () => {
    const app = await phoneCore();
    await app.add('Soon', 'in 3 seconds');
    await app.add('Beyond', 'in 4 days');
    await app.pass(MINUTE);
    await app.shutDown();
    app.whileOff(5 * DAY);
    await app.startUp();
    await app.pass(HOUR);
    expect(app.rung()).toEqual(['01 08:00 Soon', '06 08:01 Beyond']);
    expect((await app.status()).lostAt).toBeNull();
  });

  test('only titles leave, as text, until details are asked for', async () => {
    const app = await phoneCore();
    await app.add(`=?${HOSTILE}`, 'tomorrow 9:00', { text: 'The code is 1234' });
    await app.sync();
    expect(JSON.stringify(app.ntfy.requests)).not.toContain('1234');
    const [{ title, message, actions }] = app.ntfy.scheduled;
    expect(title).toBe(`=\u200b?${HOSTILE.replace(/[\p{Cc}\u202e]/gu, '\ufffd')}`);
    expect(JSON.parse(actions[1].body).title).toBe(title);
    expect(message).toBe('Due Tue 2 Feb, 9:00');
    await app.call('phone.set', { details: true });
    await app.sync();
    expect(app.ntfy.scheduled).toMatchObject([{ message: 'Due Tue 2 Feb, 9:00\nThe code is 1234' }]);
  });

  test('a run rings when it has a result, and an approval when it is asked, with no button', async () => {
    const { app: plain, model } = await agentCore();
    const app = await phoneCore(plain);
    await app.call('tools.add', { name: 'Weather', target: MCP_COMMAND });
    model.script.push((exchange) => {
      const { name } = exchange.body.tools.map((tool) => tool.function).find((tool) => !/^schedule/.test(tool.name));
      calling(name, {})(exchange);
    }, saying('It is green.'));
    await app.add('Build', 'in 5 minutes', { ask: true });
    await app.sync();
    expect(app.held()).toEqual([]);
    await app.pass(5 * MINUTE);
    const { id } = await eventually(() => app.work(app.sessionId).approval ?? expect.fail('Nothing is asked'));
    await app.pass(MINUTE);
    const asked = app.ntfy.all.filter(({ message }) => message.includes('approval'));
    expect(asked.map(({ actions }) => actions)).toEqual([undefined]);
    await app.call('approval.answer', { id, answer: 'deny' });
    await app.idle(app.sessionId);
    await app.pass(MINUTE);
    expect(app.ntfy.rung).toMatchObject([{ title: 'Build', message: expect.stringContaining('has a result') }]);
    expect(JSON.stringify(app.ntfy.requests)).not.toContain('green');
  });
});
