import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandIn, startCommand } from '../support/command.ts';
import { tempDir } from '../support/temp.ts';

/** Gives the options that start a command at a chosen time in Berlin. */
async function fakeDates(dataDir) {
  // The library is preloaded directly, since the faketime program would not pass a signal on.
  const { stdout } = await startCommand(dataDir, [], { prefix: ['faketime', 'now', 'sh', '-c', 'echo $LD_PRELOAD'] })
    .ended;
  return (date) => ({
    env: { TZ: 'Europe/Berlin', LD_PRELOAD: stdout.trim(), FAKETIME: `@${date}`, FAKETIME_DONT_FAKE_MONOTONIC: '1' },
  });
}

test("when gives the same instants whatever the machine's zone, and follows its locale", async () => {
  const dogear = commandIn(tempDir(), { env: { TZ: 'Pacific/Auckland', LC_ALL: '', LC_TIME: 'en_GB.UTF-8' } });
  const from = ['--zone', 'Europe/Paris', '--from', '2027-03-24T00:00:00Z'];
  expect(await dogear.ok('when', 'Fridays 16:00', ...from, '--count', '2')).toMatchObject({
    description: 'Every Friday at 16:00',
    next: ['2027-03-26T15:00:00.000Z', '2027-04-02T14:00:00.000Z'],
  });
  expect((await dogear.run('when', '03/04', ...from)).stdout).toContain('03/04 is read as 3 April 2027.');
  expect(await dogear.json('when', '0 9 31 2 *')).toMatchObject({
    status: 1,
    value: { error: { code: 'schedule/invalid-rule' } },
  });
  expect((await dogear.json('when', 'daily', '--from', '2027-02-30T00:00:00Z')).status).toBe(2);
});

test('every way of managing a reminder', async () => {
  const dogear = commandIn(tempDir());
  const [home, away] = [
    await dogear.ok('session', 'new', '--title', 'Home'),
    await dogear.ok('session', 'new', '--title', 'Away'),
  ];
  const { id } = await dogear.ok(
    'reminder',
    'add',
    home.id,
    'daily from 2090-01-01',
    '--title',
    'A',
    '--ask',
    '--late-limit',
    '30m',
  );
  const act = (name, ...args) => dogear.ok('reminder', name, id, ...args);

  expect(await act('edit', '--title', 'B', '--zone', 'Asia/Tokyo')).toMatchObject({
    title: 'B',
    action: 'ask',
    lateLimitSeconds: 1800,
    nextAt: '2090-01-01T00:00:00.000Z',
  });
  expect((await dogear.json('reminder', 'edit', id, '--title', 'C', '--revision', '0')).value.error.code).toBe(
    'schedule/stale',
  );
  expect((await act('skip')).nextAt).toBe('2090-01-02T00:00:00.000Z');
  expect([(await act('pause')).status, (await act('resume')).status]).toEqual(['paused', 'active']);
  await act('move', away.id);
  await act('run');
  expect(await dogear.ok('reminder', 'due')).toMatchObject([{ sessionId: away.id, title: 'B' }]);
  expect(await act('snooze', '1h')).toMatchObject({ id, status: 'active' });
  await act('done');
  await act('delete');
  await act('undelete');
  expect(await dogear.ok('reminder', 'list')).toMatchObject([{ id }]);
  expect(await act('history', '--limit', '1')).toMatchObject([{ outcome: 'skipped', count: 1 }]);

  const file = join(tempDir(), 'out.ics');
  expect((await dogear.ok('calendar', 'export', '--out', file)).exported).toBe(1);
  expect((await commandIn(tempDir()).ok('calendar', 'import', file)).imported).toMatchObject([{ title: 'B' }]);
});

test.skipIf(process.platform !== 'linux')('real processes, days apart: serve delivers late and says so', async () => {
  const dataDir = tempDir();
  const on = await fakeDates(dataDir);
  const before = commandIn(dataDir, on('2027-02-01 08:00:00'));
  const session = await before.ok('session', 'new', '--title', 'Work');
  const { id } = await before.ok('reminder', 'add', session.id, 'every day at 9am', '--title', 'Standup');

  const server = startCommand(dataDir, ['serve'], on('2027-02-04 11:12:00'));
  onTestFinished(() => server.child.kill() && server.ended);
  await expect
    .poll(() => server.output.stdout, { timeout: 20_000 })
    .toBe('2027-02-04 09:00:00 Standup (2 hours 12 minutes late; 3 earlier times were missed)\n');
  expect(await commandIn(dataDir).ok('reminder', 'history', id)).toMatchObject([
    { outcome: 'delivered', scheduledAt: '2027-02-04T08:00:00.000Z', count: 1 },
    { outcome: 'missed', count: 3 },
  ]);
});

test('a day is run from the command line: today, done, reopen, postpone and the logbook', async () => {
  const dogear = commandIn(tempDir(), { env: { TZ: 'Europe/Berlin' } });
  expect(await dogear.run('remind', 'buy', 'milk')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--someday'),
  });
  const tried = ['--dry-run', '--from', '2027-02-01T07:00:00Z', '--count', '1'];
  expect(await dogear.ok('remind', 'pill every day 8pm', ...tried)).toMatchObject({
    title: 'pill',
    next: ['2027-02-01T19:00:00.000Z'],
    notes: [],
  });
  expect((await dogear.ok('remind', 'buy milk', '--someday', ...tried)).next).toEqual([]);
  expect(await dogear.ok('reminder', 'list')).toEqual([]);

  const { sessionId } = await dogear.ok('remind', 'buy milk', '--someday');
  const pill = await dogear.ok(
    'reminder',
    'add',
    sessionId,
    'daily 8pm from 2090-01-01',
    '--title',
    'Pill',
    '--nag',
    '10m',
    '--warn',
    '1h',
  );
  expect(pill).toMatchObject({ nagSeconds: 600, warnAt: '2090-01-01T18:00:00.000Z' });
  await dogear.ok('reminder', 'run', 'Pill');
  expect(await dogear.ok('today')).toMatchObject([{ reminderId: pill.id, title: 'Pill', state: 'due' }]);
  const snooze = await dogear.ok('reminder', 'snooze', 'Pill', '2089-01-01 10:00');
  await dogear.ok('reminder', 'done', 'Pill');
  expect(await dogear.ok('reminder', 'history', 'Pill')).toMatchObject([
    { doneAt: expect.any(String), snoozes: [{ until: snooze.nextAt }] },
  ]);
  expect((await dogear.run('reminder', 'done', 'Pill')).stderr).toContain('--next');
  expect((await dogear.ok('reminder', 'done', 'Pill', '--next')).nextAt).toBe('2090-01-02T19:00:00.000Z');
  expect((await dogear.ok('reminder', 'reopen', 'Pill')).nextAt).toBe(pill.nextAt);
  expect((await dogear.ok('reminder', 'postpone', 'Pill', '2090-01-01 22:00')).at).toBe('2090-01-01T21:00:00.000Z');
  await dogear.ok('reminder', 'done', 'buy milk');
  expect(await dogear.ok('logbook', '--days', '2')).toMatchObject([{ title: 'buy milk' }, { reminderId: pill.id }]);

  await dogear.ok('settings', '--usual-hour', '7:30', '--quiet-hours', 'none');
  expect((await dogear.ok('when', '2090-01-05')).next).toEqual(['2090-01-05T06:30:00.000Z']);
});

test.skipIf(process.platform !== 'linux')(
  'a warning says that it took the act, serve prints the time that was asked for, and archiving lists each once',
  async () => {
    const dataDir = tempDir();
    const on = await fakeDates(dataDir);
    const before = commandIn(dataDir, on('2027-02-01 08:00:00'));
    const session = await before.ok('session', 'new', '--title', 'Work');
    await before.ok('reminder', 'add', session.id, 'Friday 9am', '--title', 'Tax', '--warn', '3d');
    await before.ok('reminder', 'add', session.id, 'every Monday 9am', '--title', 'Bins');
    await before.ok('reminder', 'postpone', 'Bins', 'Tuesday 9:30');

    const later = on('2027-02-02 10:00:00');
    const server = startCommand(dataDir, ['serve'], later);
    onTestFinished(() => server.child.kill() && server.ended);
    await expect.poll(() => server.output.stdout, { timeout: 20_000 }).toContain('2027-02-05 09:00:00 Tax');
    await expect.poll(() => server.output.stdout, { timeout: 20_000 }).toContain('2027-02-02 09:30:00 Bins');

    const dogear = commandIn(dataDir, later);
    for (const verb of ['snooze', 'postpone'])
      expect((await dogear.run('reminder', verb, 'Tax', '2027-02-03 12:00')).stderr).toContain(
        'Only its warning was put off, until 2027-02-03 12:00',
      );
    expect((await dogear.run('reminder', 'done', 'Tax')).stderr).toContain('Only its warning was dismissed');
    expect((await dogear.run('archive', 'Work')).stderr.match(/Bins/g)).toHaveLength(1);
  },
);
