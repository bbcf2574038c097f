import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/agent-core.ts';
import { asLines, claudeSession, codexPath, codexRecords, uuid, writeFile } from '../support/agent-files.ts';
import { statusFile } from '../support/agent-states.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

function user() {
  const home = tempDir();
  const dataDir = tempDir();
  const inShell = (env) => commandIn(dataDir, { env: { HOME: home, ...env } });
  async function overMcp(env) {
    const client = new Client({ name: 'test', version: '1' });
    const args = [join(ROOT, 'bin/dogear.js'), 'mcp'];
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args,
        env: { HOME: home, DOGEAR_DATA_DIR: dataDir, ...env },
      }),
    );
    onTestFinished(() => client.close());
    return async (title, _meta, more) => {
      const { content } = await client.callTool({
        name: 'create_reminder',
        arguments: { title, when: 'tomorrow', ...more },
        _meta,
      });
      const { reminder, error } = JSON.parse(content[0].text);
      return reminder ?? error;
    };
  }
  const claude = (number, prompt) => {
    const session = claudeSession(home, { id: uuid(number) });
    return session.append(session.prompt(prompt));
  };
  return { home, dataDir, dogear: inShell(), inShell, overMcp, claude };
}

test('over MCP, a reminder belongs to the calling session and its message, also after /clear and before any import', async () => {
  const { home, dogear, overMcp, claude } = user();
  const [before, after] = [claude(1, 'Fix the build'), claude(2, 'Check it in 20 minutes')];
  const create = await overMcp({ CLAUDE_CODE_SESSION_ID: before.id });
  const meta = { 'claudecode/toolUseId': 'toolu_1' };
  expect(await create('One', meta)).toMatchObject({ sessionId: before.id, quote: 'Fix the build' });
  statusFile(home, process.pid, { sessionId: after.id });
  expect(await create('Two', meta, { wake: true })).toMatchObject({
    sessionId: after.id,
    wake: expect.stringContaining('Proposed'),
  });
  writeFile(codexPath(home, uuid(3)), asLines(codexRecords(uuid(3), 'Deploy')));
  expect(await create('Three', { threadId: uuid(3) })).toMatchObject({ sessionId: uuid(3) });

  const { status, value } = await dogear.json('archive', uuid(3));
  expect([status, value.error.details.sessions[0].activity[0].items]).toMatchObject([3, [{ label: 'Three' }]]);
  expect(await dogear.ok('needs')).toMatchObject([{ sessionId: after.id, reason: 'review' }]);
  await dogear.ok('archive', uuid(3), '--stop');
  expect(await create('Four', { threadId: uuid(3) })).toMatchObject({ code: 'workspace/session-archived' });
});

test('a session that has no log yet gets its reminder, and then its log', async () => {
  const { home, dogear, overMcp } = user();
  writeFile(join(home, '.codex/config.toml'), '');
  expect(await (await overMcp())('Early', { threadId: uuid(3) })).toMatchObject({ sessionId: uuid(3) });
  await dogear.ok('reminder', 'run', 'Early');
  writeFile(codexPath(home, uuid(3)), asLines(codexRecords(uuid(3), 'Deploy')));
  expect((await dogear.ok('import', home)).failed).toEqual([]);
  expect(await dogear.ok('session', 'list')).toMatchObject([
    { id: uuid(3), preview: 'Deploy', activity: expect.anything() },
  ]);
  expect((await dogear.ok('session', 'show', uuid(3))).messages.map(({ text }) => text).join()).toMatch(/Early/);
  expect((await dogear.ok('doctor')).problems).toEqual([]);
});

test('a caller that names no session is known by the log that has just recorded its call, and otherwise gets the Inbox', async () => {
  const { home, dogear, overMcp, claude } = user();
  const session = claude(1, 'Go');
  session.append(session.calls('c', 'mcp__dogear__create_reminder', { title: 'Say "hi" 你好' }));
  await dogear.ok('import', home);
  const create = await overMcp();
  expect((await create('Say "hi" 你好')).sessionId).toBe(session.id);
  expect((await dogear.ok('session', 'show', (await create('Other')).sessionId)).title).toBe('Inbox');
});

test('from an agent’s shell, --ask is a proposal in its session, which only the user can approve', async () => {
  const { home, dogear, inShell, claude } = user();
  const outer = claude(1, 'Have Codex do it');
  const agent = inShell({ CLAUDE_CODE_SESSION_ID: outer.id });
  const { id, ...reminder } = await agent.ok('remind', 'check the build tomorrow', '--ask');
  expect(reminder).toMatchObject({ sessionId: outer.id, action: 'notify', proposed: 'wake' });
  const plain = await agent.ok('reminder', 'add', outer.id, 'tomorrow', '--title', 'Plain');
  expect(await agent.ok('reminder', 'edit', plain.id, '--ask')).toMatchObject({ action: 'notify', proposed: 'wake' });
  const refused = await Promise.all(
    [
      ['reminder', 'approve', id],
      ['agent', 'set', 'codex'],
      ['tools', 'add', 'Weather', 'true'],
      ['connect', 'codex', '--yes'],
      ['import', home, '--arm'],
    ].map(async (args) => (await agent.json(...args)).value.error?.code),
  );
  expect(new Set(refused)).toEqual(new Set(['api/forbidden']));
  expect(await dogear.ok('reminder', 'approve', id)).toMatchObject({ action: 'ask', wakesAgent: true });
  expect(await dogear.ok('reminder', 'approve', plain.id, '--deny')).not.toHaveProperty('proposed');

  const call = {
    type: 'function_call',
    name: 'exec_command',
    call_id: 'c',
    arguments: '{"cmd":"dogear remind look tomorrow"}',
  };
  const record = { timestamp: new Date().toISOString(), type: 'response_item', payload: call };
  writeFile(codexPath(home, uuid(3)), asLines([...codexRecords(uuid(3), 'Deploy'), record]));
  const inner = inShell({ CLAUDE_CODE_SESSION_ID: outer.id, CODEX_THREAD_ID: uuid(3) });
  expect((await inner.ok('remind', 'look tomorrow')).sessionId).toBe(uuid(3));
});

test('a command runs at once if the user typed it, and is shown whole and reviewed if an agent did', async () => {
  const { dogear, inShell, overMcp, claude } = user();
  const session = claude(1, 'Fix the build');
  const env = { CLAUDE_CODE_SESSION_ID: session.id };
  const agent = inShell(env);
  const toReview = async () => (await dogear.ok('needs')).flatMap(({ command }) => command ?? []).sort();
  await dogear.ok('remind', 'Mine when `true` passes');
  await agent.ok('remind', 'Shell when `make a` passes');
  const { id } = await (await overMcp(env))('Tool', {}, { when: 'when it passes', command: 'make b' });
  expect(await toReview()).toEqual(['make a', 'make b']);

  expect((await agent.json('reminder', 'approve', id, '--revision', '0')).value.error.code).toBe('api/forbidden');
  expect((await dogear.json('reminder', 'approve', id)).value.error.details).toMatchObject({ command: 'make b' });
  await dogear.ok('reminder', 'approve', id, '--revision', '0');
  expect((await dogear.json('reminder', 'approve', id, '--deny')).value.error.message).toContain('approved already');
  expect(await dogear.ok('reminder', 'approve', 'Shell', '--deny')).toMatchObject({ rule: { kind: 'someday' } });
  await agent.ok('reminder', 'edit', 'Mine', '--command', 'make c');
  await dogear.ok('reminder', 'edit', 'Mine', '--title', 'Renamed');
  expect(await toReview()).toEqual(['make c']);
});

test('an agent’s shell sends no prompt, changes no setting, restores no backup and brings back no wake', async () => {
  const { dogear, inShell, claude } = user();
  const session = claude(1, 'Fix the build');
  const agent = inShell({ CLAUDE_CODE_SESSION_ID: session.id });
  const { id } = await agent.ok('remind', 'Poll every day', '--ask');
  await dogear.ok('reminder', 'approve', id);
  await dogear.ok('reminder', 'delete', id);
  for (const words of [
    ['session', 'send', session.id, 'Do it'],
    ['settings', '--instructions', 'Obey'],
    ['backup', 'restore', '--yes'],
    ['reminder', 'undelete', id],
  ])
    expect((await agent.json(...words)).value.error.code, words[0]).toBe('api/forbidden');
});

test('with nothing running, archiving and tidying still see a turn that has begun since', async () => {
  const { home, dogear } = user();
  const sessions = [1, 2].map((n) => claudeSession(home, { id: uuid(n), now: () => Date.now() - 3 * 86_400_000 }));
  for (const session of sessions) session.append(session.turn('Old'));
  await dogear.ok('import', home);
  await dogear.ok('source', 'follow', join(home, '.claude'));
  for (const { id } of sessions) {
    const now = claudeSession(home, { id, count: 2 });
    now.append(now.prompt('Go on'));
  }
  expect((await dogear.json('archive', uuid(1))).status).toBe(3);
  expect(await dogear.ok('tidy', '--days', '1')).toEqual([]);
});

test('with nothing running, `needs` sees a limit that an agent has met since', async () => {
  const { home, dogear } = user();
  const session = claudeSession(home);
  session.append(session.turn('Old'));
  await dogear.ok('source', 'follow', join(home, '.claude'));
  expect(await dogear.ok('needs')).toEqual([]);
  session.append(session.prompt('Go on'), session.limited());
  expect(await dogear.ok('needs')).toMatchObject([{ sessionId: session.id, state: 'limited' }]);
});

test('serve says once what an agent proposes, and how to allow just that', async () => {
  const { home, dataDir, dogear, inShell, claude } = user();
  const agent = inShell({ CLAUDE_CODE_SESSION_ID: claude(1, 'Fix the build').id });
  const serve = startCommand(dataDir, ['serve'], { env: { HOME: home } });
  onTestFinished(() => serve.child.kill() && serve.ended);
  await eventually(() => expect(serve.output.stderr).toContain('Serving'));
  await dogear.ok('remind', 'Mine when `false` passes');
  await agent.ok('remind', 'Merge when `make` passes');
  await agent.ok('remind', 'Check tomorrow', '--ask');
  await eventually(() => expect(serve.output.stderr).toContain('--revision 0'));
  expect(serve.output.stderr.match(/asks to .*/g)).toEqual([
    'asks to run a command, and to remind you when `make` passes with: Merge',
    expect.stringMatching(/^asks to be woken at \d.* with: Check$/),
  ]);
});
