import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { coreCalls } from '../../shared/api/core-calls.ts';
import { MINUTE } from '../../shared/instants.ts';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { agentHome } from '../support/agent-home.ts';
import { standInProcess, statusFile } from '../support/agent-states.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { saying } from '../support/model-server.ts';
import { ACP_AGENT, MCP_COMMAND } from '../support/paths.ts';
import { agentProcesses } from '../support/processes.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const START = '2027-02-01T07:00:00Z';
const KIND = 'claude-code';
const onLinux = test.runIf(process.platform === 'linux');

async function withAgent({ command = ACP_AGENT } = {}) {
  const home = tempDir();
  const env = { HOME: home, AGENT_NOW: String(Date.parse(START)), SOME_API_KEY: 'sk-very-secret-key' };
  const { app, model } = await agentCore(START, undefined, env);
  const agent = agentHome(home, app.clock.now);
  await app.call('import.run', { paths: [agent.session.path] });
  const { id } = (await app.call('session.list')).find(({ title }) => title === 'Checkout');
  if (command) await app.call('agents.set', { kind: KIND, command });
  const wake = async (title) => {
    const reminder = await app.remind(id, title, 'in 1 minute', { ask: true });
    await app.pass(MINUTE);
    return reminder.id;
  };
  const ended = async (reminderId) => {
    await app.idle(id);
    return (await app.history(reminderId))[0].run;
  };
  const approval = () => eventually(() => app.work(id).approval ?? expect.fail('Nothing is asked'));
  const working = () =>
    eventually(async () => expect(await app.call('session.replySoFar', { sessionId: id })).not.toBeNull());
  return { ...agent, app, model, id, home, wake, ended, approval, working, due: () => app.call('due.list') };
}

describe('set-up', () => {
  test.each([
    ['', { starts: true, signedIn: true, resumes: true, name: 'Small 1' }],
    ['banner', { starts: true, signedIn: true }],
    ['signed-out', { starts: true, signedIn: false, failure: { message: expect.stringContaining('signed out') } }],
    ['no-resume', { starts: true, resumes: false, failure: { message: expect.stringContaining('cannot resume') } }],
  ])('Test says how an agent is, and sends no prompt: %s', async (fault, expected) => {
    const { app, play, heard } = await withAgent();
    play(fault);
    expect(await app.call('agents.test', { kind: KIND })).toMatchObject(expected);
    expect(heard('prompt')).toEqual([]);
  });

  test('any command for Codex or OpenCode gets the careful mode, and none of Dogear’s own secrets', async () => {
    const { app, heard } = await withAgent();
    for (const kind of ['codex', 'opencode']) {
      await app.call('agents.set', { kind, command: ACP_AGENT });
      await app.call('agents.test', { kind });
    }
    expect(heard('env')).toMatchObject([
      { INITIAL_AGENT_MODE: 'read-only' },
      { OPENCODE_CONFIG_CONTENT: expect.stringMatching(/"plugin":\["file:.*"plugins":\[/) },
    ]);
    expect(Object.keys(heard('env')[0]).filter((name) => name.startsWith('DOGEAR_MODEL'))).toEqual([]);
  });

  test('a page cannot set or confirm a command, and a command that hides a part of itself is refused', async () => {
    expect(['agents.set', 'tools.add', 'tools.confirm'].filter((name) => coreCalls[name].page)).toEqual([]);
    const app = testCore();
    for (const command of [['a\n\n\nb'], ['a\u202eb'], ['./agent']])
      expect((await failureOf(app.call('agents.set', { kind: KIND, command }))).code).toBe('api/invalid-arguments');
  });

  test('commands in a restored backup start nothing until they are confirmed', async () => {
    const { app, id, home, heard, due } = await withAgent();
    await app.call('tools.add', { name: 'Weather', target: MCP_COMMAND });
    await app.remind(id, 'Check', 'in 1 minute', { ask: true });
    const path = join(tempDir(), 'theirs.db');
    await app.call('backup.write', { path });
    expect(stageRestore(app.dataDir, { path }).warnings).toEqual([]);

    const other = testCore(START, undefined, { HOME: home });
    expect(stageRestore(other.dataDir, { path }).warnings).toEqual([expect.stringContaining(': 2.')]);
    await other.restart();
    await other.pass(MINUTE);
    await other.core.agent.settled(id);
    expect(await other.call('due.list')).toMatchObject([
      { title: 'Check', problem: expect.stringContaining('restored backup') },
    ]);
    expect([heard('started'), await due()]).toEqual([[], []]);
    const [server] = await other.call('tools.list');
    expect(server.unconfirmed).toBe(true);

    await other.call('tools.confirm', { id: server.id });
    await other.call('agents.set', { kind: KIND, command: ACP_AGENT });
    expect((await other.call('tools.list'))[0].unconfirmed).toBeUndefined();
    expect(await other.call('agents.test', { kind: KIND })).toMatchObject({ starts: true });
  });
});

describe('a turn', () => {
  test('a typed question is answered in the session’s folder and careful mode, and stored once', async () => {
    const { app, model, id, heard, project, session } = await withAgent();
    expect(await app.ask('Is it green?', id)).toMatchObject({
      reasonKind: 'completed',
      reply: 'The build went green.',
    });
    await app.ask('Is it green?', id);
    await app.restart();
    await app.call('import.run', { paths: [session.path] });
    const turn = ['Is it green?', 'The build went green.'];
    expect(await app.texts(id)).toEqual(['Start the build', 'It has started.', ...turn, ...turn]);
    expect([heard('started'), heard('mode'), model.requests]).toEqual([[project, project], ['default', 'default'], []]);
    expect(JSON.stringify(app.heard('reply.grew'))).not.toContain('From the history');
    expectWellFormed(app.events(id));
  });

  test('a reminder’s result is due, shows as a reminder, and one with nothing to report stays quiet', async () => {
    const { app, id, wake, ended, due, heard } = await withAgent();
    expect(await ended(await wake('Quiet please'))).toMatchObject({ state: 'done', quiet: true });
    expect([await due(), (await app.show(id)).unread]).toEqual([[], false]);
    expect(await ended(await wake('Is it green?'))).toMatchObject({ state: 'done', quiet: false });
    expect(await due()).toMatchObject([{ title: 'Is it green?', text: 'The build went green.' }]);
    expect(heard('prompt')[1]).toMatch(/^Is it green\?\n\n\[A scheduled message from Dogear.*08:02/);
    expect((await app.show(id)).messages.slice(-2)).toMatchObject([{ sourceKind: 'plugin' }, { sourceKind: 'model' }]);
  });

  test('a reminder that asked the model before the agent was set up still asks the model', async () => {
    const { app, model, id, heard } = await withAgent({ command: null });
    model.otherwise = saying('From the model');
    await app.remind(id, 'Check', 'in 1 minute', { ask: true });
    await app.call('agents.set', { kind: KIND, command: ACP_AGENT });
    await app.pass(MINUTE);
    await app.idle(id);
    expect([(await app.texts(id)).at(-1), heard('started')]).toEqual(['From the model', []]);
  });

  test.each([
    ['once', 'o1', true],
    ['deny', 'o2', false],
  ])(
    'a permission says what would run and where, and is answered "%s" for that call alone',
    async (answer, option, ran) => {
      const { app, wake, ended, approval, heard, project } = await withAgent();
      const reminderId = await wake('Run echo > made.txt');
      const asked = await approval();
      expect(asked).toMatchObject({ server: 'Claude Code', tool: 'echo > made.txt', folder: project });
      expect((await failureOf(app.call('approval.answer', { id: asked.id, answer: 'always' }))).code).toBe(
        'api/forbidden',
      );
      await app.call('approval.answer', { id: asked.id, answer });
      expect([(await ended(reminderId)).state, heard('answer')]).toEqual(['done', [option]]);
      expect(existsSync(join(project, 'made.txt'))).toBe(ran);
    },
  );

  test('no answer means no', async () => {
    const { app, wake, ended, approval, due, project } = await withAgent();
    const reminderId = await wake('Run echo > made.txt');
    await approval();
    await app.pass(30 * MINUTE);
    expect([(await ended(reminderId)).state, existsSync(join(project, 'made.txt'))]).toEqual(['failed', false]);
    expect(await due()).toMatchObject([{ problem: expect.stringContaining('echo > made.txt') }]);
  });
});

test('an agent that cannot be made to ask gets no prompt from a reminder, and still gets a typed one', async () => {
  const { app, id, play, wake, ended, heard } = await withAgent();
  play('no-modes');
  await ended(await wake('Deploy'));
  await app.ask('Is it green?', id);
  expect(heard('prompt')).toEqual(['Is it green?']);
});

test('a second account’s session is woken, and resumed, in that account’s folder', async () => {
  const { app, id, home, wake, ended, heard, project } = await withAgent();
  const folder = join(home, '.claude-work');
  renameSync(join(home, '.claude'), folder);
  await app.call('import.run', { paths: [folder] });
  expect(await ended(await wake('Is it green?'))).toMatchObject({ state: 'done', problem: null });
  expect(heard('env')).toMatchObject([{ CLAUDE_CONFIG_DIR: folder }]);
  expect((await app.texts(id)).at(-1)).toBe('The build went green.');
  expect((await app.call('session.wayBack', { sessionId: id })).command).toBe(
    `cd '${project}' && CLAUDE_CONFIG_DIR='${folder}' claude --resume ${id}`,
  );
});

describe('ending it', () => {
  onLinux.each(['', 'stubborn'])('Stop keeps what was said, and leaves no process: %s', async (fault) => {
    const { app, id, home, working, play } = await withAgent();
    play(fault);
    await app.send('Work hard', { sessionId: id });
    await working();
    expect(agentProcesses(home)).toHaveLength(2);
    await app.call('session.stop', { sessionId: id });
    await app.idle(id);
    expect([agentProcesses(home), (await app.endings(id)).at(-1)]).toEqual([[], 'aborted']);
    expect((await app.texts(id)).slice(2)).toEqual(['Work hard', 'Working on it']);
  });

  onLinux('archiving names the turn, ends it, and its prompt does not bring the session back', async () => {
    const { app, id, home, wake, working, session, due } = await withAgent();
    await wake('Work hard');
    await working();
    expect(JSON.stringify(await failureOf(app.archive(id)).then(({ details }) => details))).toContain('"kind":"turn"');
    await app.archive(id, true);
    await app.idle(id);
    await app.call('import.run', { paths: [session.path] });
    expect([agentProcesses(home), await app.isArchived(id), await due()]).toEqual([[], true, []]);
  });

  onLinux.each(['SIGTERM', 'SIGKILL'])(
    'after %s no process is left, and the run is reported, not sent again',
    async (signal) => {
      const [home, dataDir] = [tempDir(), tempDir()];
      const { session, heard } = agentHome(home);
      const options = { env: { HOME: home } };
      const dogear = commandIn(dataDir, options);
      await dogear.ok('import', session.path);
      await dogear.ok('agent', 'set', KIND, '--', ...ACP_AGENT);
      await dogear.ok('reminder', 'add', 'Checkout', 'in 1 second', '--title', 'Work hard', '--ask');
      const first = startCommand(dataDir, ['serve'], options);
      await eventually(() => expect(agentProcesses(home).join()).toContain('long-build'));
      first.child.kill(signal);
      await eventually(() => expect(agentProcesses(home)).toEqual([]));
      await first.ended;

      const second = startCommand(dataDir, ['serve'], options);
      await eventually(() => expect(second.output.stdout).toContain('It was not sent again')).finally(() =>
        second.child.kill(),
      );
      await second.ended;
      expect(heard('prompt')).toHaveLength(1);
    },
  );
});

describe('when it cannot go on, the user gets the reminder and the reason', () => {
  test.each([
    [
      'missing',
      /no program named “no-such-agent”/,
      ({ app }) => app.call('agents.set', { kind: KIND, command: ['no-such-agent'] }),
    ],
    ['signed out', /is signed out/, ({ play }) => play('signed-out')],
    ['without its folder', /shop, is no longer there/, ({ project }) => rmSync(project, { recursive: true })],
    ['without the session', /no longer has this session/, ({ play }) => play('gone')],

    ['without a mode in which it asks', /could not be made to ask/, ({ play }) => play('no-modes')],
    ['printing rubbish', /It began: Welcome! Type a question/, ({ play }) => play('rubbish')],
  ])('an agent that is %s', async (_, reason, breakIt) => {
    const given = await withAgent();
    await breakIt(given);
    expect((await given.ended(await given.wake('Is it green?'))).state).toBe('failed');
    expect(await given.due()).toMatchObject([{ title: 'Is it green?', problem: expect.stringMatching(reason) }]);
    expect(given.model.requests).toEqual([]);
    expectWellFormed(given.app.events(given.id));
  });

  test('one that dies is quoted without the key that it printed', async () => {
    const { wake, ended, due } = await withAgent();
    await ended(await wake('Die now'));
    const [{ problem }] = await due();
    expect(problem).toMatch(/exit status 7.*out of memory/);
    expect(problem).not.toContain('sk-very-secret-key');
  });

  test('one that hangs is stopped', async () => {
    const { app, wake, ended, play, heard, due } = await withAgent();
    play('hang');
    const reminderId = await wake('Is it green?');
    await eventually(() => expect(heard('started')).toHaveLength(1));
    await app.pass(MINUTE);
    await ended(reminderId);
    expect(await due()).toMatchObject([{ problem: expect.stringContaining('did not answer for 1 min') }]);
  });

  test('a session that a live terminal holds gets no second writer: the reminder rings at once, and says why', async () => {
    const { app, id, home, session, wake, ended, heard, due } = await withAgent();
    const terminal = standInProcess();
    statusFile(home, terminal.pid, { sessionId: session.id });
    expect((await ended(await wake('Go on'))).problem).toContain('is open in Claude Code');
    expect(await due()).toMatchObject([{ title: 'Go on' }]);
    expect((await failureOf(app.call('session.send', { sessionId: id, text: 'Hi' }))).message).toContain('is open in');
    expect(heard('env')).toEqual([]);
    await eventually(async () =>
      expect((await app.call('session.show', { sessionId: id })).activity.state).toBe('finished'),
    );
    await terminal.kill();
    expect((await ended(await wake('Go on now'))).problem).toBeNull();
  });

  test('a turn that is under way in that terminal is not shown as interrupted, and the run waits for its end', async () => {
    const { app, id, home, session, wake, ended } = await withAgent();
    const terminal = standInProcess();
    statusFile(home, terminal.pid, { sessionId: session.id, status: 'waiting', waitingFor: 'permission prompt' });
    session.append(session.prompt('Build'), session.calls('c1', 'Bash', { command: 'make' }));
    const reminderId = await wake('Go on');
    await app.passRetry(id);
    session.append(session.result('c1', 'Made'), session.says('Built'));
    await app.passRetry(id);
    expect((await ended(reminderId)).problem).toContain('is open in Claude Code');
    expect(await app.endings(id)).not.toContain('interrupted');
    await terminal.kill();
  });

  test('a proposed wake only rings until it is approved, is then sent as it was reviewed, and can be finished by its agent', async () => {
    const { app, id: sessionId, ended, heard } = await withAgent();
    const [{ id: messageId }] = (await app.call('session.show', { sessionId })).messages;
    const { id } = await app.remind(sessionId, 'Poll it', 'every 10 minutes', { ask: true, by: 'agent', messageId });
    const act = (what, more) => app.call('reminder.act', { targets: [{ id }], acts: [what], ...more });
    await app.pass(10 * MINUTE);
    expect([(await app.history(id))[0].run, heard('prompt')]).toEqual([undefined, []]);

    expect((await failureOf(act({ type: 'approve' }, { by: 'agent' }))).code).toBe('api/forbidden');
    await act({ type: 'edit', text: 'And deploy' }, { by: 'agent' });
    expect((await failureOf(act({ type: 'approve', revision: 0 }))).code).toBe('schedule/stale');
    await act({ type: 'approve', revision: 1 }, { undoKey: 'approval' });
    await app.call('reminder.undo', { undoKey: 'approval' });
    expect(await app.reminder(id)).toMatchObject({ action: 'notify', proposed: 'wake' });
    await act({ type: 'approve' });
    const asItsAgent = { by: 'agent', from: sessionId };
    for (const what of [{ type: 'edit', text: 'rm -rf' }, { type: 'done' }])
      expect((await failureOf(act(what, asItsAgent))).code).toBe('api/forbidden');

    await app.pass(10 * MINUTE);
    expect((await ended(id)).problem).toBeNull();
    expect(JSON.stringify(heard('prompt'))).toMatch(new RegExp(`Poll it.*And deploy.*${id}`));
    expect(JSON.stringify(heard('prompt'))).not.toContain('Start the build');
    expect((await failureOf(act({ type: 'done' }, { by: 'agent', from: await app.session() }))).code).toBe(
      'api/forbidden',
    );
    await act({ type: 'done' }, asItsAgent);
    expect(await app.reminder(id)).toMatchObject({ status: 'ended', nextAt: null });
    expect(await app.call('agenda.logbook')).toMatchObject([{ title: 'Poll it' }]);
  });

  test('a busy session is tried again, and asked once when it is free', async () => {
    const { app, id, wake, ended, play, heard, due } = await withAgent();
    play('busy');
    const reminderId = await wake('Is it green?');
    await app.idle(id);
    expect([app.work(id).retry.reason, await due()]).toEqual([expect.stringContaining('is open in Claude Code'), []]);
    play('');
    await app.passRetry(id);
    expect([(await ended(reminderId)).state, heard('prompt').length]).toEqual(['done', 1]);
  });

  test('one that stays locked rings for the user within two minutes', async () => {
    const { app, id, wake, ended, play, due } = await withAgent();
    play('busy');
    const reminderId = await wake('Is it green?');
    for (let tries = 0; tries < 2; tries++) await app.idle(id).then(() => app.passRetry(id));
    expect((await ended(reminderId)).state).toBe('failed');
    expect(await due()).toMatchObject([{ problem: expect.stringContaining('is open in Claude Code') }]);
  });

  test('one that has only deleted the session’s file gets it back, and goes on', async () => {
    const { app, id, session, wake, ended } = await withAgent();
    const before = readFileSync(session.path, 'utf8');
    rmSync(session.path);
    expect((await ended(await wake('Is it green?'))).state).toBe('done');
    expect(readFileSync(session.path, 'utf8').slice(0, before.length)).toBe(before);
    expect((await app.texts(id)).filter((text) => text.includes('Is it green?'))).toHaveLength(1);
  });

  test('a session that its agent cannot find goes on with a model, from Dogear’s copy', async () => {
    const { app, model, id, play } = await withAgent();
    play('gone');
    expect((await app.ask('Is it green?', id)).failure.code).toBe('AGENT_GONE');
    const [{ id: connectionId, model: name }] = await app.call('models.list');
    await app.call('session.setModel', { sessionId: id, choice: { connectionId, model: name } });
    model.otherwise = saying('From the copy');
    await app.call('session.retry', { sessionId: id, wait: true });
    expect(JSON.stringify(model.requests[0].body.messages)).toContain('It has started.');
    expect((await app.texts(id)).slice(-2)).toEqual(['Is it green?', 'From the copy']);
  });
});
