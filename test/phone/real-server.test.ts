import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { commandIn, startCommand } from '../support/command.ts';
import { HOSTILE } from '../support/hostile.ts';
import { NTFY, startNtfy } from '../support/ntfy-server.ts';
import { tempDir } from '../support/temp.ts';

const until = (check) => vi.waitFor(check, { timeout: 50_000, interval: 1000 });
const titlesOf = (messages) => messages.map(({ title }) => title).filter((title) => title !== 'Dogear');

async function withSession(dataDir, env = {}) {
  const dogear = commandIn(dataDir, { env });
  await dogear.ok('session', 'new', '--title', 'Home');
  return { ...dogear, add: (title, when) => dogear.ok('reminder', 'add', 'Home', when, '--title', title) };
}

describe.skipIf(!NTFY)('with the real ntfy server', { timeout: 120_000 }, () => {
  test('it rings after Dogear has been killed, and its buttons are heard at the next start', async () => {
    await using ntfy = await startNtfy(tempDir());
    const dataDir = tempDir();
    const dogear = await withSession(dataDir);
    const serve = startCommand(dataDir, ['serve']);
    await until(() => expect(serve.output.stderr).toContain('Serving'));
    const { address } = await dogear.ok('phone', 'connect', ntfy.url);
    const hostile = `=?UTF-8?B?eA==?= "${HOSTILE.slice(0, 60)}\\n, 合同`;
    const [pill, tea] = [await dogear.add('Pill', 'in 20 seconds'), await dogear.add(hostile, 'in 20 seconds')];
    expect(await dogear.ok('phone', 'status')).toMatchObject({ scheduled: 2, mayStillRing: 0 });
    serve.child.kill('SIGKILL');
    await serve.ended;
    expect(titlesOf(await ntfy.messages(address))).toEqual([]);

    await until(async () => expect(titlesOf(await ntfy.messages(address))).toHaveLength(2));
    const rung = (await ntfy.messages(address)).filter(({ actions }) => actions);
    await ntfy.press(
      rung.find(({ title }) => title === 'Pill'),
      'Done',
    );
    await ntfy.press(
      rung.find(({ title }) => title !== 'Pill'),
      'Snooze',
    );
    expect(await dogear.ok('phone', 'status')).toMatchObject({ scheduled: 1, fault: null, lostAt: null });
    expect(await dogear.ok('logbook')).toMatchObject([{ reminderId: pill.id }]);
    expect(await dogear.ok('reminder', 'list')).toMatchObject([{ id: tea.id }]);
    expect(titlesOf(await ntfy.messages(address))).toHaveLength(2);
    const ahead = titlesOf(await ntfy.messages(address, { ahead: true }));
    expect(ahead.map((title) => title.replaceAll('\u200b', ''))).toEqual([hostile]);
    expect(readFileSync(join(dataDir, 'diagnostics/dogear.log'), 'utf8')).not.toContain(address.slice(-32));
  });

  test('commands hand over and withdraw with nothing running, and say what may still ring', async () => {
    await using ntfy = await startNtfy(tempDir());
    const dogear = await withSession(tempDir());
    const address = `${ntfy.url}/short`;
    expect((await dogear.run('phone', 'connect', address)).stderr).toContain('short enough to be guessed');
    const ahead = async () => titlesOf(await ntfy.messages(address, { ahead: true }));
    await dogear.add('Pill', 'in 1 hour');
    await dogear.add('Train', 'in 2 days');
    await dogear.add('Rent', 'in 4 days');
    expect(await ahead()).toEqual(['Pill', 'Train']);
    const { coveredUntil } = await dogear.ok('phone', 'status');
    expect((Date.parse(coveredUntil) - Date.now()) / 3_600_000).toBeCloseTo(72, 0);

    await ntfy.stop();
    const archived = await dogear.run('archive', 'Home', '--stop');
    expect([archived.status, archived.stderr]).toEqual([0, expect.stringContaining('2 may still ring on your phone')]);
    await ntfy.start();
    expect(await dogear.ok('phone', 'status')).toMatchObject({ scheduled: 0, mayStillRing: 0 });
    expect(await ahead()).toEqual([]);
    await dogear.ok('restore', 'Home', '--with-reminders');
    expect(await ahead()).toEqual(['Pill', 'Train']);
    expect(await dogear.ok('phone', 'off')).toMatchObject({ coveredUntil: null, scheduled: 0, mayStillRing: 0 });
    expect(await ahead()).toEqual([]);
  });

  test('one with no cache file is given its messages again after a restart', async () => {
    await using ntfy = await startNtfy(tempDir(), { 'message-delay-limit': '10d' });
    const dogear = await withSession(tempDir());
    await dogear.add('Rent', 'in 6 days');
    const { address } = await dogear.ok('phone', 'connect', ntfy.url);
    await ntfy.stop();
    await ntfy.start();
    expect(await ntfy.messages(address, { ahead: true })).toEqual([]);
    await dogear.ok('phone', 'status');
    expect(titlesOf(await ntfy.messages(address, { ahead: true }))).toEqual(['Rent']);
  });

  test('one with access control takes a token, and gives buttons once anyone may write replies', async () => {
    const folder = tempDir();
    await using ntfy = await startNtfy(folder, {
      'auth-file': join(folder, 'auth.db'),
      'auth-default-access': 'deny-all',
    });
    ntfy.command('user', 'add', 'me');
    ntfy.command('access', 'me', 'mine', 'rw');
    const [token] = /tk_\w+/.exec(ntfy.command('token', 'add', 'me') + ntfy.command('token', 'list', 'me'));
    const [dataDir, address] = [tempDir(), `${ntfy.url}/mine`];
    const dogear = await withSession(dataDir, { DOGEAR_PHONE_TOKEN: token });
    expect((await commandIn(dataDir).json('phone', 'connect', address)).value.error.message).toContain(
      'wants an access token',
    );
    await dogear.add('Pill', 'in 1 hour');
    expect(await dogear.ok('phone', 'connect', address)).toMatchObject({ scheduled: 1, buttons: 'none' });
    expect((await commandIn(dataDir).ok('phone', 'status')).fault.message).toContain('DOGEAR_PHONE_TOKEN');

    ntfy.command('access', 'me', 'mine-replies', 'rw');
    ntfy.command('access', 'everyone', 'mine-replies', 'write-only');
    expect(await dogear.ok('phone', 'connect', address)).toMatchObject({ scheduled: 1, buttons: 'online' });
    await ntfy.press((await ntfy.messages(address, { ahead: true, token }))[0], 'Done');
    expect(await dogear.ok('phone', 'status')).toMatchObject({ scheduled: 0, mayStillRing: 0 });
    expect(await dogear.ok('logbook')).toMatchObject([{ title: 'Pill' }]);
  });
});
