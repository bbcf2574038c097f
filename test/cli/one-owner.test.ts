import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandIn, startCommand } from '../support/command.ts';
import { EXAMPLE_LOG } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

const eventually = (read) => expect.poll(read, { timeout: 20_000 });

async function serve(dataDir, says = 'Serving') {
  const server = startCommand(dataDir, ['serve']);
  onTestFinished(() => server.child.kill('SIGKILL') && server.ended);
  await eventually(() => server.output.stderr).toContain(says);
  return server;
}

// Windows has no signals to stop a server with.
test.skipIf(process.platform === 'win32')(
  'two servers and the command line make one scheduler, one delivery and an intact log',
  async () => {
    // Too long a path for a socket, and not ASCII.
    const dataDir = join(tempDir(), '数据 folder '.repeat(12).trim());
    const dogear = commandIn(dataDir);
    const first = await serve(dataDir);
    const second = await serve(dataDir, 'Standing by');
    const { id } = await dogear.ok('session', 'new', '--title', 'Shared');
    await dogear.ok('reminder', 'add', id, 'in 1 second', '--title', 'Tea', '--text', 'is ready');
    await eventually(() => first.output.stdout).toContain('Tea: is ready');

    first.child.kill('SIGTERM');
    expect((await first.ended).status).toBe(0);
    await eventually(() => second.output.stderr).toContain('Serving');
    expect((await dogear.ok('session', 'show', id)).messages).toMatchObject([{ text: 'Tea\n\nis ready' }]);
    second.child.kill('SIGINT');
    expect(await second.ended).toMatchObject({ status: 0, stdout: '' });
  },
);

test('a command runs inside serve with its own input and status, and shows times in the zone that rings them', async () => {
  const dataDir = tempDir();
  await serve(dataDir);
  // This would fail if the command loaded the program itself.
  const guard = join(tempDir(), 'guard.cjs');
  writeFileSync(
    guard,
    `process.on('exit', () => { if (Object.keys(require.cache).length > 4) process.exitCode = 9; });`,
  );
  const lines = startCommand(dataDir, ['remind', '--lines'], { env: { NODE_OPTIONS: `--require ${guard}` } });
  lines.child.stdin.end('Water the fern every day at 9am\n');
  expect(await lines.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/\d 09:00.*Water the fern/) });
  expect((await commandIn(dataDir).run('reminder', 'done', 'nothing')).status).toBe(1);

  const abroad = commandIn(dataDir, { env: { TZ: 'Asia/Tokyo' } });
  const { stdout, stderr } = await abroad.run('reminder', 'list');
  expect(stdout).toMatch(/\d 09:00.*Water the fern/);
  expect(stderr).toBe('Times are in UTC, the zone of the Dogear that is running.\n');
  const { next } = await abroad.ok('when', 'tomorrow 9am');
  expect((await abroad.ok('remind', 'Tea tomorrow 9am')).nextAt).toBe(next[0]);
});

test('commands that run at once, with no owner, lose nothing and fire nothing', async () => {
  const dogear = commandIn(tempDir());
  const sessions = await Promise.all([1, 2, 3].map((n) => dogear.ok('session', 'new', '--title', `S${n}`)));
  const { id } = sessions[0];
  const added = await Promise.all(
    Array.from({ length: 8 }, (_, n) => dogear.ok('reminder', 'add', id, 'in 1 second', '--title', `R${n}`)),
  );
  await eventually(() => Date.now()).toBeGreaterThan(Math.max(...added.map(({ nextAt }) => Date.parse(nextAt))));
  expect(await dogear.ok('session', 'list')).toHaveLength(3);
  expect(await dogear.ok('reminder', 'list')).toHaveLength(8);
});

test('the lock dies with its holder', async () => {
  const dataDir = tempDir();
  const dogear = commandIn(dataDir);
  const server = await serve(dataDir);
  const session = await dogear.ok('session', 'new', '--title', 'Acknowledged');
  server.child.kill('SIGKILL');
  await server.ended;
  expect(await dogear.ok('session', 'list')).toEqual([session]);
});

test('a command aimed at a copy of the data folder does not reach the original', async () => {
  const [original, copy] = [tempDir(), tempDir()];
  await serve(original);
  copyFileSync(join(original, 'owner.json'), join(copy, 'owner.json'));
  await commandIn(copy).ok('session', 'new', '--title', 'In the copy');
  expect(await commandIn(original).ok('session', 'list')).toEqual([]);
});

test('an owner removes nothing from the data folder that it did not put there', async () => {
  const dataDir = tempDir();
  const theirs = join(dataDir, 'owner.socket', 'results.csv');
  mkdirSync(dirname(theirs));
  writeFileSync(theirs, 'kept');
  await commandIn(dataDir).ok('import', EXAMPLE_LOG);
  expect(readFileSync(theirs, 'utf8')).toBe('kept');
});

test('the socket is private, and hangs up on a client without the token', async () => {
  const dataDir = tempDir();
  await serve(dataDir);
  const { socket } = JSON.parse(readFileSync(join(dataDir, 'owner.json'), 'utf8'));
  if (process.platform !== 'win32') expect(statSync(dirname(socket)).mode & 0o777).toBe(0o700);

  const client = connect(socket).resume();
  client.write('{"token":"wrong"}\n{"id":1,"name":"session.create","args":{"title":"Uninvited"}}\n');
  await once(client, 'close');
  expect(await commandIn(dataDir).ok('session', 'list')).toEqual([]);
});
