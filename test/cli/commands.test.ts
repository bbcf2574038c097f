import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandIn } from '../support/command.ts';
import { EXAMPLE_ID, EXAMPLE_LOG } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

test('the main job: import, remind, refuse, stop, restore', async () => {
  const dogear = commandIn(tempDir(), { cwd: dirname(EXAMPLE_LOG) });
  expect(await dogear.ok('import', 'old-session.jsonl')).toMatchObject({
    imported: [{ id: EXAMPLE_ID }],
    grown: [],
    unchanged: [],
    failed: [],
  });
  await dogear.ok('session', 'send', EXAMPLE_ID, 'A note', '--note');
  const { messages } = await dogear.ok('session', 'show', EXAMPLE_ID);
  expect(messages[3]).toEqual({
    id: `legacy-message:${EXAMPLE_ID}:8`,
    role: 'user',
    sourceKind: 'user',
    text: 'Keep it short, just the deadlines.',
  });
  expect(messages.at(-1).text).toBe('A note');

  const add = ['reminder', 'add', EXAMPLE_ID, '2090-01-05T09:00', '--title', 'Notice', '--zone', 'Asia/Tokyo'];
  const reminder = await dogear.ok(...add);
  expect(reminder).toMatchObject({ sessionId: EXAMPLE_ID, status: 'active', nextAt: '2090-01-05T00:00:00.000Z' });

  const refused = await dogear.json('archive', EXAMPLE_ID);
  expect(refused.status).toBe(3);
  expect(refused.value.error).toMatchObject({
    code: 'workspace/session-active',
    details: {
      sessions: [
        { sessionId: EXAMPLE_ID, activity: [{ kind: 'schedule', items: [{ id: reminder.id, label: 'Notice' }] }] },
      ],
    },
  });
  expect((await dogear.run('archive', EXAMPLE_ID)).stderr).toMatch(/2090-01-05 00:00:00 +Once +Notice\n.*--stop/s);

  await dogear.ok('archive', EXAMPLE_ID, '--stop');
  expect(await dogear.ok('reminder', 'list', '--all')).toEqual([]);
  expect(await dogear.ok('session', 'list')).toEqual([]);
  expect(await dogear.ok('session', 'list', '--archived')).toMatchObject([{ id: EXAMPLE_ID, archived: true }]);
  await dogear.ok('restore', EXAMPLE_ID, '--with-reminders');
  expect(await dogear.ok('reminder', 'list', '--session', EXAMPLE_ID)).toEqual([reminder]);
});

test('log inspect writes nothing, and warns of a torn tail on standard error', async () => {
  const folder = tempDir();
  const path = join(folder, 'torn.jsonl');
  const content = `${readFileSync(EXAMPLE_LOG, 'utf8')}{"type"`;
  writeFileSync(path, content);
  const { value, stderr } = await commandIn(join(folder, 'data')).json('log', 'inspect', path, '--from', '17');
  expect(value).toEqual({
    header: expect.objectContaining({ id: EXAMPLE_ID }),
    events: [expect.objectContaining({ data: { turn: 2, reason: { kind: 'aborted', reason: { kind: 'legacy' } } } })],
  });
  expect(stderr).toContain('line 20');
  expect(readFileSync(path, 'utf8')).toBe(content);
  expect(existsSync(join(folder, 'data'))).toBe(false);
});

test.each([
  [['log', 'inspect', 'examples'], 1, 'file/unreadable', 'examples is a folder'],
  [['log', 'inspect', 'README.md'], 1, 'log/corrupt', 'README.md is damaged: line 1'],
  [['log', 'inspect', 'nothing.jsonl'], 1, 'file/unreadable', 'no such file'],
  [['session', 'show', 'nobody'], 1, 'session/not-found', 'nobody'],
  [['session', 'new', '--title', '  '], 1, 'api/invalid-arguments', 'blank'],
  [['session', 'list', '--data-dir', 'package.json'], 1, 'store/unwritable', 'package.json'],
  [['session', 'new'], 2, 'cli/usage', '--title'],
  [['log', 'inspect', 'x', '--from', '-1'], 2, 'cli/usage', 'whole number'],
  [['frobnicate'], 2, 'cli/usage', 'frobnicate'],
  [[], 2, 'cli/usage', 'Name a command'],
])('%j ends with status %i and %s', async (args, status, code, cause) => {
  expect(await commandIn(tempDir()).json(...args)).toMatchObject({
    status,
    value: { error: { code, message: expect.stringContaining(cause) } },
  });
});

test('an import with a failure ends with status 1 and the same report', async () => {
  expect(await commandIn(tempDir()).json('import', EXAMPLE_LOG, 'LICENSE')).toMatchObject({
    status: 1,
    value: { imported: [{ id: EXAMPLE_ID }], failed: [{ path: expect.stringContaining('LICENSE') }] },
  });
});

test('stored text cannot send control sequences to the terminal', async () => {
  const dogear = commandIn(tempDir());
  await dogear.ok('session', 'new', '--title', 'A\u001b[2J\u009b1m\u202eB');
  expect((await dogear.run('session', 'list')).stdout).toContain('A\ufffd[2J\ufffd1m\ufffdB');
});
