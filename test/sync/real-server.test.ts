import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandIn, startCommand } from '../support/command.ts';
import { hasRadicale, otherClient, PASSWORD, startRadicale } from '../support/radicale.ts';
import { device } from '../support/syncing.ts';
import { tempDir } from '../support/temp.ts';

if (!hasRadicale)
  console.warn('Skipping the tests against the real CalDAV server: Radicale, vdirsyncer or todoman is missing.');

test.skipIf(!hasRadicale)(
  'Radicale, todoman, a Dogear and `dogear serve` share a list',
  async () => {
    const folder = tempDir();
    await using server = await startRadicale(join(folder, 'server'));
    const env = { DOGEAR_SYNC_PASSWORD: PASSWORD };
    const dogear = commandIn(join(folder, 'data'), { env });
    expect(await dogear.ok('sync', 'status')).toMatchObject({ connected: false, lists: [] });
    const refused = await commandIn(join(folder, 'data'), { env: { DOGEAR_SYNC_PASSWORD: 'no' } }).run(
      'sync',
      'connect',
      server.url,
      '--user',
      'me',
    );
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('refused the name or the password') });

    const a = await device(server.url, ['Home & 家'], {
      start: new Date().toISOString(),
      zone: 'UTC',
      password: PASSWORD,
    });
    await a.add('Eggs, milk; 面包', 'tomorrow 10:00', { text: 'a, b\nc', flagged: true });
    await a.add('Bins', 'every day at 23:59');
    await a.add('Gone');
    await a.sync();
    const other = otherClient(join(folder, 'other'), server.url);
    other.sync();
    const listed = other.list();
    const idOf = (title) => String(listed.find(({ summary }) => summary === title).id);
    expect(listed).toContainEqual(
      expect.objectContaining({ summary: 'Eggs, milk; 面包', description: 'a, b\nc', priority: 1 }),
    );
    other.todo('done', idOf('Bins'));
    other.todo('delete', '--yes', idOf('Gone'));
    other.todo('new', '--list', 'Home & 家', '--due', '2040-03-05 14:00', 'From todoman');
    other.sync();
    await a.sync();
    expect([(await a.titles()).sort(), await a.dones()]).toEqual([
      ['Bins', 'Eggs, milk; 面包', 'From todoman'],
      ['Bins'],
    ]);
    expect((await a.view('From todoman')).at).toBe('2040-03-05T14:00:00.000Z');

    await dogear.ok('sync', 'connect', server.url, '--user', 'me');
    expect((await dogear.ok('sync', 'add', 'home & 家')).lists).toMatchObject([{ title: 'Home & 家', fault: null }]);
    const times = (reminders) => reminders.map(({ id, title, nextAt }) => [id, title, nextAt]);
    expect(times(await dogear.ok('reminder', 'list'))).toEqual(times(await a.reminders()));
    expect((await commandIn(join(folder, 'data')).run('sync', 'now')).status).toBe(1);

    const serve = startCommand(join(folder, 'data'), ['serve'], { env });
    onTestFinished(() => serve.child.kill('SIGKILL') && serve.ended);
    await expect.poll(() => serve.output.stderr, { timeout: 20_000 }).toContain('Serving');
    await dogear.ok('reminder', 'done', 'From todoman');
    await expect
      .poll(() => a.sync().then(a.dones), { timeout: 20_000, interval: 500 })
      .toEqual(['Bins', 'From todoman']);
  },
  120_000,
);
