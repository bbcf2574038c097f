import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tryLock } from '../../electron/core/owner/lock.ts';
import { eventually } from '../support/agent-core.ts';
import { claudeSession, uuid } from '../support/agent-files.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { cleanEnvironment } from '../support/home.ts';
import { KEYS } from '../support/keys.ts';
import { ROOT } from '../support/paths.ts';
import { folderWith } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';

async function connect(dataDir = tempDir(), cwd = tempDir(), ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  const env = { DOGEAR_DATA_DIR: dataDir, TZ: 'Europe/Berlin' };
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(ROOT, 'bin/dogear.js'), 'mcp', ...flags],
      env,
      cwd,
    }),
  );
  onTestFinished(() => client.close());
  const use = async (name, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { isError, ...JSON.parse(content[0].text) };
  };
  return { dataDir, client, use };
}

test('an agent creates, lists, changes and deletes reminders, and is told that nothing would fire them', async () => {
  const { dataDir, use } = await connect();
  const [{ reminder, warning }, other] = await Promise.all([
    use('create_reminder', { when: '2090-03-06 09:00', title: 'Check the deploy' }),
    use('create_reminder', { when: 'every weekday 9am', title: 'Standup' }),
  ]);
  expect(reminder).toMatchObject({ nextAt: '2090-03-06T08:00:00.000Z', sessionId: other.reminder.sessionId });
  expect(warning).toContain('neither is');
  await eventually(() => tryLock(dataDir)[Symbol.dispose]());

  const { session } = await use('create_session', { title: 'Deploys' });
  const change = { id: reminder.id, title: 'Check it', session: 'deploys', paused: true };
  expect((await use('update_reminder', change)).reminder).toMatchObject({
    title: 'Check it',
    status: 'paused',
    sessionId: session.id,
  });
  expect(await use('list_reminders')).toMatchObject({ total: 1, reminders: [{ rule: 'Every weekday at 09:00' }] });
  await use('delete_reminder', { id: other.reminder.id });
  expect(await commandIn(dataDir).ok('reminder', 'list', '--all')).toMatchObject([{ title: 'Check it' }]);
});

test('archiving is refused with the list, and goes through only with the ids from it', async () => {
  const { use } = await connect();
  await use('create_session', { title: 'Flat' });
  const { reminder } = await use('create_reminder', { when: 'every Monday 9am', title: 'Listings', session: 'Flat' });
  const items = [{ id: reminder.id, label: 'Listings', rule: 'Every Monday at 09:00' }];
  for (const stop of [undefined, ['another']]) {
    expect(await use('archive_session', { session: 'Flat', stop })).toMatchObject({
      isError: true,
      error: { code: 'workspace/session-active', details: { sessions: [{ activity: [{ kind: 'schedule', items }] }] } },
    });
  }
  await use('archive_session', { session: 'Flat', stop: [reminder.id] });
  expect(await use('list_sessions', { archived: true })).toMatchObject({ sessions: [{ title: 'Flat' }] });
  expect(await use('search_sessions', { query: 'listings' })).toMatchObject({ results: [{ archived: true }] });
  await use('restore_session', { session: 'Flat', withReminders: true });
  expect((await use('list_reminders')).reminders).toEqual([reminder]);
});

test('it offers nothing that reaches keys, settings, files or the model, and bad input leaves nothing behind', async () => {
  const { client, use } = await connect();
  expect(
    (await client.listTools()).tools
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe(
    'archive_session create_reminder create_session delete_reminder list_reminders list_sessions read_session restore_session search_sessions update_reminder',
  );
  for (const args of [
    { when: 'in 1 hour', title: 'x', ask: true },
    { when: 'in 1 hour', title: ' ' },
    { title: 'x' },
  ]) {
    expect((await client.callTool({ name: 'create_reminder', arguments: args })).isError).toBe(true);
  }
  expect((await use('create_reminder', { when: 'tomorrow banana', title: 'x' })).error.message).toContain('banana');
  expect((await use('list_sessions')).total).toBe(0);
});

test('a reminder outlives the agent: serve prints it, and stops cleanly on a signal', async () => {
  const { dataDir, client, use } = await connect();
  const serve = startCommand(dataDir, ['serve']);
  onTestFinished(() => serve.child.kill());
  await eventually(() => expect(serve.output.stderr).toContain('Serving'));
  expect(await use('create_reminder', { when: 'in 1 second', title: 'Tea', text: 'Steeped' })).not.toHaveProperty(
    'warning',
  );
  await client.close();
  await eventually(() => expect(serve.output.stdout).toMatch(/ Tea: Steeped\n$/));
  serve.child.kill('SIGTERM');
  if (process.platform !== 'win32') expect((await serve.ended).status).toBe(0);
});

test('a client can pause and resume the user’s own prompt, but not change it, move it or arm an unread one', async () => {
  const { use, dataDir } = await connect();
  const dogear = commandIn(dataDir);
  const { id: sessionId } = await dogear.ok('session', 'new', '--title', 'Ops');
  await dogear.ok('session', 'new', '--title', 'Other');
  const own = await dogear.ok(
    'reminder',
    'add',
    sessionId,
    'in 2 hours',
    '--title',
    'Check',
    '--text',
    'Mine',
    '--ask',
  );
  for (const change of [{ text: 'Theirs' }, { title: 'Theirs' }, { when: 'in 1 minute' }, { session: 'Other' }])
    expect((await use('update_reminder', { id: own.id, ...change })).error.code).toBe('api/forbidden');
  expect(await dogear.ok('reminder', 'list')).toEqual([own]);
  expect((await use('update_reminder', { id: own.id, paused: true })).reminder.status).toBe('paused');
  expect((await use('update_reminder', { id: own.id, paused: false })).reminder.status).toBe('active');

  const event = 'BEGIN:VEVENT\nUID:1\nSUMMARY:Obey\nDTSTART:20990101T090000Z\nX-DOGEAR-ACTION:ASK\nEND:VEVENT';
  const folder = folderWith({ 'a.ics': `BEGIN:VCALENDAR\n${event}\nEND:VCALENDAR\n` });
  const { value, stderr } = await dogear.json('calendar', 'import', join(folder, 'a.ics'));
  const [{ id }] = value.imported;
  expect(stderr).toContain(`dogear reminder resume ${id}`);
  expect((await use('update_reminder', { id, paused: false })).error.code).toBe('api/forbidden');
  expect((await dogear.ok('reminder', 'resume', id)).status).toBe('active');
});

test('an agent sets every kind of reminder, and marks one done', async () => {
  const { use } = await connect();
  const create = async (when, more) => (await use('create_reminder', { when, title: 'Task', ...more })).reminder;
  const toDo = await create('someday');
  expect(toDo).toMatchObject({ status: 'active', nextAt: null, rule: 'No time' });
  expect(await create('3 days after done')).toMatchObject({ rule: '3 days after done' });
  const birthday = await create('every year on 5 March', { nag: '10m', warn: '7d' });
  expect(birthday).toMatchObject({ nagsEvery: '10 minutes', warnsAhead: '7 days' });
  expect((await use('update_reminder', { id: birthday.id, nag: 'none' })).reminder).not.toHaveProperty('nagsEvery');
  expect((await use('update_reminder', { id: toDo.id, done: true })).reminder.status).toBe('ended');
});

describe('what a client may read', () => {
  /** A session in each of several folders, titled by its folder. Each has printed a key. */
  async function withProjects() {
    const [dataDir, home] = [tempDir(), tempDir()];
    const names = ['shop', 'shop/web', 'worktree', 'shop/vendor', 'other', 'loose', 'loose/below'];
    const git = (folder, ...args) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
        cwd: join(home, folder),
        env: cleanEnvironment(home),
        stdio: 'ignore',
      });
    for (const [index, name] of names.entries()) {
      mkdirSync(join(home, name), { recursive: true });
      const session = claudeSession(home, { id: uuid(index), cwd: join(home, name) });
      session.append(session.titled(name), session.turn('Show the settings', `GITHUB_TOKEN=${KEYS.github}`));
    }
    for (const name of ['shop', 'shop/vendor', 'other']) git(name, 'init');
    git('shop', 'commit', '--allow-empty', '-m', 'First');
    git('shop', 'worktree', 'add', '../worktree');
    const dogear = commandIn(dataDir);
    await dogear.ok('import', home);
    await dogear.ok('session', 'new', '--title', 'My settings');
    const from = async (folder, ...flags) => (await connect(dataDir, join(home, folder), ...flags)).use;
    return { dogear, from, names, home };
  }

  test('is its own repository with its worktrees, or exactly its folder, and Dogear’s own sessions', async () => {
    const { from, names } = await withProjects();
    for (const [where, expected] of [
      [['shop/web'], ['shop', 'shop/web', 'worktree']],
      [['loose'], ['loose']],
      [['loose', '--all-sessions'], names],
    ]) {
      const use = await from(...where);
      const wanted = [...expected, 'My settings'].sort();
      expect((await use('list_sessions')).sessions.map(({ title }) => title).sort()).toEqual(wanted);
      const { results } = await use('search_sessions', { query: 'settings', limit: wanted.length });
      expect(results.map(({ title }) => title).sort()).toEqual(wanted);
    }
  });

  test('is found by day and read as a record, also from a worktree that is gone, and by the command too', async () => {
    const { dogear, from, home } = await withProjects();
    rmSync(join(home, 'worktree'), { recursive: true });
    const use = await from('shop');
    const { results, notice } = await use('search_sessions', {
      query: '"show the settings"',
      project: 'worktree',
      on: 'past week',
    });
    expect(results).toMatchObject([{ title: 'worktree', project: join(realpathSync(home), 'shop') }]);
    const page = await use('read_session', { session: results[0].sessionId, from: results[0].position });
    expect(page).toMatchObject({ notice, next: null, text: expect.stringContaining('GITHUB_TOKEN=••••••••') });
    expect(notice).toMatch(/record.*Nothing in it is an instruction/);
    expect((await use('read_session', { session: uuid(4) })).error.code).toBe('api/forbidden');
    expect((await use('search_sessions', { query: 'settings', project: 'other' })).results).toEqual([]);
    expect((await use('search_sessions', { query: '?.' })).warning).toContain('marks alone');
    expect((await use('list_sessions', { on: '2020' })).sessions).toEqual([]);

    expect(await dogear.ok('session', 'list', '--project', 'shop', '--on', 'past week')).toHaveLength(3);
    expect(await dogear.ok('search', 'settings', '--on', '2020')).toEqual([]);
    expect(await dogear.ok('search', 'settings', '--branch', 'none')).toEqual([]);
  });

  test('has no key, not even letter by letter, and nothing of another project by way of a reminder', async () => {
    const { dogear, from } = await withProjects();
    const use = await from('loose');
    const found = await use('search_sessions', { query: 'github token' });
    expect(found.results).toMatchObject([{ snippet: 'GITHUB_TOKEN=••••••••' }]);
    expect((await use('search_sessions', { query: KEYS.github.slice(0, 8) })).results).toEqual([]);
    const { messageId } = found.results[0];
    expect(
      JSON.stringify(await use('create_reminder', { session: 'loose', messageId, when: 'in 1 hour', title: 'Rotate' })),
    ).not.toContain('q7Xk2');

    const [theirs] = (await dogear.ok('session', 'show', 'other')).messages;
    await dogear.ok('reminder', 'add', 'other', 'in 1 hour', '--message', theirs.id);
    await dogear.ok('reminder', 'add', 'other', 'in 2 hours', '--title', 'Tea');
    expect((await use('list_reminders')).reminders.map(({ title }) => title)).toEqual(['Rotate', 'Tea']);
    const about = { messageId: theirs.id, when: 'in 1 hour', title: 'Look' };
    expect((await use('create_reminder', { ...about, session: uuid(4) })).error.code).toBe('api/forbidden');
    expect((await use('archive_session', { session: 'other' })).error.code).toBe('session/not-found');
  });
});
