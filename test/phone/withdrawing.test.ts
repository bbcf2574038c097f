import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { tempDir } from '../support/temp.ts';
import { DAY, HOUR, MINUTE, phoneCore, SECOND } from './phone-core.ts';

const daily = (time, title = 'Pill', days = [1, 2, 3]) => days.map((day) => `0${day} ${time} ${title}`);

describe('a change takes back what was handed over, and its undo hands it over again', () => {
  const edit =
    (change) =>
    (app, { id, revision }) =>
      app.act('edit', { id, revision, undoKey: 'undo', ...change });
  const CHANGES = {
    done: [(app, { id }) => app.actOn(id, 'done', { next: true }), daily('09:00', 'Pill', [2, 3])],
    postponing: [
      (app, { id }) => app.actOn(id, 'postpone', { when: '11:00' }),
      ['01 11:00 Pill', ...daily('09:00', 'Pill', [2, 3])],
    ],
    'a new hour': [edit({ parts: { time: '18:00' } }), daily('18:00')],
    'a new title': [edit({ title: 'Drops' }), daily('09:00', 'Drops')],
    'keeping it off': [edit({ offPhone: true }), []],
    pausing: [(app, { id }) => app.actOn(id, 'pause'), []],
    deleting: [(app, { id }) => app.actOn(id, 'delete'), []],
    archiving: [(app) => app.archive(app.sessionId, true), [], (app) => app.restore(app.sessionId)],
    'turning it off': [(app) => app.call('phone.off'), [], (app) => app.call('phone.undoOff')],
  };
  test.for(Object.keys(CHANGES))('%s', async (name) => {
    const [change, after, undo = (app) => app.call('reminder.undo', { undoKey: 'undo' })] = CHANGES[name];
    const app = await phoneCore();
    const reminder = await app.add('Pill', 'every day at 9:00');
    await app.sync();
    await change(app, reminder);
    await app.sync();
    expect([app.held(), (await app.status()).mayStillRing]).toEqual([after, []]);
    await undo(app);
    await app.sync();
    expect(app.held()).toEqual(daily('09:00'));
    await app.pass(2 * HOUR);
    expect(app.rung()).toEqual(['01 09:00 Pill']);
  });

  test('a change of zone', async () => {
    const app = await phoneCore();
    await app.add('Pill', 'every day at 9:00');
    await app.sync();
    app.clock.deviceZone = 'Europe/London';
    await app.pass(MINUTE);
    expect(app.held()).toEqual(daily('10:00'));
  });

  test('Done on the desktop stops the nags, and undoing it does not ring the occurrence again', async () => {
    const app = await phoneCore();
    const { id } = await app.add('Pill', 'in 5 minutes', { nag: '10m' });
    await app.pass(6 * MINUTE);
    await app.actOn(id, 'done');
    await app.sync();
    expect(app.held()).toEqual([]);
    await app.call('reminder.undo', { undoKey: 'undo' });
    await app.pass(HOUR);
    expect(app.rung()).toEqual(['08:05', '08:15', '08:25', '08:35'].map((time) => `01 ${time} Pill`));
  });
});

describe('a failing server', () => {
  test.for([429, 500, 'hang', 'offline', 'refuses only withdrawals'])(
    '%s: archiving succeeds, the desktop rings on time, and the user is told until it is confirmed',
    async (fault) => {
      const app = await phoneCore();
      await app.add('Pill', 'every day at 9:00');
      await app.add('Train', 'tomorrow 12:00');
      await app.sync();
      app.ntfy.fault =
        fault === 'refuses only withdrawals' ? (method) => (method === 'DELETE' ? 429 : undefined) : fault;
      const { nextAt } = await app.remind(await app.session('Other'), 'Tea', 'in 5 seconds');
      await app.archive(app.sessionId, true);
      const { sessionId } = app;
      expect((await app.status()).mayStillRing).toEqual([
        { sessionId, title: 'Pill', at: '2027-02-01T08:00:00.000Z' },
        { sessionId, title: 'Train', at: '2027-02-02T11:00:00.000Z' },
      ]);
      await app.pass(MINUTE);
      expect(app.heard('reminder.delivered')).toMatchObject([{ delivery: { deliveredAt: nextAt } }]);
      await app.restart();
      await app.pass(MINUTE);
      const { status } = app.heard('phone.changed').at(-1);
      expect(status).toMatchObject({ mayStillRing: { length: 2 }, fault: { code: 'phone/failed' } });
      app.ntfy.fault = undefined;
      await app.pass(5 * MINUTE);
      expect(app.heard('phone.changed').at(-1).status).toMatchObject({ mayStillRing: [], fault: null });
      expect([app.held(), app.ntfy.rung.map(({ title }) => title)]).toEqual([[], ['Tea']]);
    },
  );

  test('turned off while it is away, it is still asked until it confirms, and then never again', async () => {
    const app = await phoneCore();
    await app.add('Pill', 'tomorrow 9:00');
    await app.sync();
    app.ntfy.fault = 'offline';
    expect(await app.call('phone.off')).toMatchObject({ address: null, mayStillRing: { length: 1 } });
    await app.pass(MINUTE);
    await app.restart();
    app.ntfy.fault = undefined;
    await app.sync();
    expect(app.held()).toEqual([]);
    app.ntfy.requests.length = 0;
    await app.add('Tea', 'in 1 minute');
    await app.pass(HOUR);
    expect(app.ntfy.requests).toEqual([]);
  });

  test('a new topic gets all, and the old one is emptied', async () => {
    const app = await phoneCore();
    await app.add('Pill', 'tomorrow 9:00');
    await app.sync();
    await app.call('phone.connect', { address: `${STAND_IN}/another` });
    expect(app.ntfy.scheduled).toMatchObject([{ topic: 'another' }]);
  });

  test('a damaged record of the topic is said, and costs no reminder', async () => {
    const app = await phoneCore();
    await app.shutDown();
    writeFileSync(join(app.dataDir, 'phone.json'), '{"serv');
    await app.startUp();
    await app.add('Pill', 'in 1 minute');
    await app.pass(MINUTE);
    expect(app.heard('reminder.delivered')).toHaveLength(1);
    expect((await app.status()).fault.message).toContain('Connect it again');
  });
});

describe('once', () => {
  const onPosts = (fault) => (method) => (method === 'POST' ? fault : undefined);

  test.for(['loses answers', 500, 'hang', 429])('while the server %s, and after', async (fault) => {
    const app = await phoneCore();
    app.ntfy.fault = onPosts(fault);
    const { id } = await app.add('Pill', 'in 30 minutes');
    await app.act('runNow', { id });
    await app.pass(3 * MINUTE);
    app.ntfy.fault = undefined;
    await app.pass(HOUR);
    expect(app.rung()).toEqual([expect.stringMatching(/^01 08:0\d Pill/), '01 08:30 Pill']);
  });

  test('a server that has restarted gets again what is to come, and nothing that has rung', async () => {
    const app = await phoneCore();
    await app.add('Pill', 'every day at 9:00');
    await app.pass(HOUR + MINUTE);
    app.ntfy.restart();
    await app.pass(40 * SECOND);
    expect([app.rung(), app.held()]).toEqual([['01 09:00 Pill'], daily('09:00', 'Pill', [2, 3, 4])]);
    expect((await app.status()).lostAt).toBeNull();
  });

  test('what a server lost while the computer was off is not guessed at, and the user is told', async () => {
    const app = await phoneCore();
    await app.add('Pill', 'every day at 9:00');
    await app.shutDown();
    app.ntfy.restart();
    app.whileOff(2 * HOUR);
    await app.startUp();
    expect([app.rung(), (await app.status()).lostAt]).toEqual([[], '2027-02-01T08:00:00.000Z']);
    expect(app.held()).toHaveLength(3);
  });

  test('what rang with the computer off does not ring again, even once the server has let it go', async () => {
    const app = await phoneCore();
    await app.add('Train', 'in 1 hour');
    await app.shutDown();
    app.whileOff(DAY);
    await app.startUp();
    await app.pass(HOUR);
    expect([app.rung(), (await app.status()).lostAt]).toEqual([['01 09:00 Train'], null]);
  });

  test.for([2 * HOUR, DAY])(
    'a backup restored after %d ms repeats nothing, and drops what it does not have',
    async (wait) => {
      const app = await phoneCore();
      const path = join(tempDir(), 'backup.db');
      await app.add('Train', 'in 1 hour');
      const { id } = await app.add('Pill', 'in 2 days');
      await app.call('backup.write', { path });
      await app.add('Newer', 'in 2 days');
      await app.pass(MINUTE);
      await app.actOn(id, 'delete');
      await app.shutDown();
      app.whileOff(wait);
      stageRestore(app.dataDir, { path });
      await app.startUp();
      await app.pass(HOUR);
      expect([app.rung(), app.held()]).toEqual([['01 09:00 Train'], ['03 08:00 Pill']]);
    },
  );
});
