import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, MINUTE, SECOND, toIso } from '../../shared/instants.ts';
import { idleSessions } from '../../shared/session/idle.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { asLines, codexPath, codexRecords, uuid, writeFile } from '../support/agent-files.ts';
import { snapshot, standInProcess, stateCases, statusFile } from '../support/agent-states.ts';
import { withHome } from '../support/following.ts';
import { KEYS } from '../support/keys.ts';
import { header, jsonl, numbered, turnStart, wholeTurn } from '../support/logs.ts';
import { failing, saying } from '../support/model-server.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

function terminal() {
  const process = standInProcess();
  onTestFinished(process.kill);
  return process;
}

async function imported(name, { isLive = true, after = 0 } = {}) {
  const home = tempDir();
  const process = terminal();
  const expected = snapshot(name, home, isLive && process.pid);
  const app = testCore(toIso(Date.parse(expected.takenAt) + SECOND + after), 'UTC');
  app.core.activity.start();
  expect((await app.call('import.run', { paths: [home] })).failed).toEqual([]);
  const listed = async () => (await app.call('session.list')).find(({ preview }) => preview);
  return { app, home, process, expected, listed, id: (await listed()).id };
}

const familiesRefusing = async (app, id) => (await failureOf(app.archive(id))).details.sessions[0].activity;

describe.skipIf(stateCases.length === 0)('a real snapshot', () => {
  test.each(stateCases)('%s has the state and the tasks that its terminal showed', async (name) => {
    const { expected, listed, app, id } = await imported(name);
    // Only a hook could tell these from working.
    const isHidden = expected.reason === 'permission' && expected.source !== 'claude-code';
    const state = isHidden ? 'working' : expected.state;
    const { activity, agentSchedules } = await listed();
    expect(activity).toMatchObject({
      state,
      reason: isHidden ? null : expected.reason,
      resetsAt: expected.resetsAt && toIso(expected.resetsAt * SECOND),
    });
    expect(agentSchedules).toMatchObject(expected.schedules);
    for (const { nextAt } of agentSchedules) expect(Date.parse(nextAt)).toBeGreaterThan(app.clock.now());
    expect(await app.call('needs.list')).toMatchObject(
      ['working', 'finished'].includes(state) ? [] : [{ sessionId: id, state }],
    );
    await app.pass(2 * MINUTE);
    expect(app.heard('need.rang')).toEqual([]);
  });

  test.each([
    ['claude-code/permission', /^rm|^psql|drop/i],
    ['claude-code/question', /\?$/],
    ['claude-code/plan', /\w/],
    ['codex/question', /^Postgres or SQLite\?$/],
    ['opencode/v2-question', /\?$/],
    ['claude-code/failed', /500/],
  ])('%s says what is asked, or what went wrong', async (name, words) => {
    expect((await (await imported(name)).listed()).activity.detail).toMatch(words);
  });

  test.each(['permission', 'question', 'plan', 'cron-session', 'wakeup'])(
    'of Claude Code’s %s ends with its process',
    async (name) => {
      const { app, process, listed, id } = await imported(`claude-code/${name}`);
      await familiesRefusing(app, id);
      await process.kill();
      await app.pass(SECOND);
      expect(await listed()).toMatchObject({ activity: { state: 'finished' }, agentSchedules: [] });
      expect(await app.call('needs.list')).toEqual([]);
      expect((await (await imported(`claude-code/${name}`, { isLive: false })).listed()).activity.state).toBe(
        'finished',
      );
    },
  );

  test('a process id that has been given to another process is not the agent', async () => {
    const { app, expected, listed } = await imported('claude-code/permission');
    expected.status.set({ procStart: '1' });
    await app.pass(SECOND);
    expect((await listed()).activity.state).toBe(process.platform === 'linux' ? 'finished' : 'waiting');
  });

  test('a turn is interrupted after half an hour unless its process lives, and a question lasts a day where that is unknown', async () => {
    const stateOf = async (name, after) => (await (await imported(name, { after })).listed()).activity.state;
    expect(await stateOf('codex/working', 31 * MINUTE)).toBe('finished');
    expect(await stateOf('claude-code/working', 2 * DAY)).toBe('working');
    const { app, listed } = await imported('codex/question', { after: DAY - 2 * MINUTE });
    expect((await listed()).activity.state).toBe('waiting');
    await app.pass(3 * MINUTE);
    expect((await listed()).activity.state).toBe('finished');
  });

  test.each(['codex/failed', 'claude-code/limited'])('%s, imported hours later, is history', async (name) => {
    const { app, listed, expected } = await imported(name, { after: 180 * MINUTE });
    expect((await listed()).activity.state).toBe(expected.state);
    expect(await app.call('needs.list')).toEqual([]);
  });

  test('a running turn refuses the archive, is set apart from what is stopped, and goes on', async () => {
    const { app, id } = await imported('claude-code/working');
    const { id: reminderId } = await app.remind(id, 'Look');
    const [schedule, turn] = await familiesRefusing(app, id);
    expect(turn).toMatchObject({ kind: 'agent-turn', goesOn: true, items: [{ label: 'Claude Code is working' }] });
    expect((await failureOf(app.archive(id, [reminderId]))).code).toBe('workspace/session-active');
    expect(await app.archive(id, [reminderId, turn.items[0].id])).toMatchObject({
      stopped: [{ activity: [schedule] }],
      stillRunning: [{ sessionId: id, activity: [turn] }],
    });
    expect((await app.archive(id)).stillRunning).toEqual([]);
    expect((await app.restore(id)).broughtBack).toMatchObject([{ activity: [{ kind: 'schedule' }] }]);
  });

  test('a durable task outlives its process and the archive, until it leaves its file', async () => {
    const { app, id, expected } = await imported('claude-code/cron-durable', { isLive: false, after: 3 * DAY });
    const path = join(expected.project, '.claude/scheduled_tasks.json');
    const sessions = new Map((await app.call('session.list')).map((one) => [one.id, one]));
    expect(idleSessions(sessions, [], [], 0)).toEqual([]);
    const [{ items }] = await familiesRefusing(app, id);
    expect(items).toMatchObject([
      { id: 'cfb8b204', nextAt: '2027-01-04T09:07:00.000Z', howToStop: expect.stringContaining(path) },
    ]);
    await app.archive(id, true);
    const tasks = async () => (await app.call('session.show', { sessionId: id })).agentSchedules;
    expect(await tasks()).toHaveLength(1);
    writeFile(path, '{"tasks":[]}');
    await app.restart();
    await app.core.recover();
    expect(await tasks()).toEqual([]);
  });

  test('following does not put a long idle session with a task into the archive', async () => {
    const { home, follow, show } = withHome((env) => testCore('2027-03-01T00:00:00Z', 'UTC', env));
    const { id } = snapshot('claude-code/cron-durable', home);
    const idle = snapshot('claude-code/finished', home);
    await follow({ archiveIdle: true });
    expect([(await show(id)).archived, (await show(idle.id)).archived]).toEqual([false, true]);
  });

  test.each(stateCases.filter((name) => name.startsWith('claude-code/')))(
    '%s, followed line by line, ends as its import does',
    async (name) => {
      const whole = await imported(name);
      const { app, catchUp, show, home } = withHome((env) => testCore(toIso(whole.app.clock.now()), 'UTC', env));
      snapshot(name, home, whole.process.pid);
      const path = whole.app.core.sources.placeOf(whole.id).path.replace(whole.home, home);
      const lines = readFileSync(path, 'utf8').split(/(?<=\n)/);
      writeFile(path, '');
      await app.call('source.follow', { path: join(home, '.claude'), kind: 'claude-code' });
      for (let at = 0; at < lines.length; at += 3) {
        appendFileSync(path, lines.slice(at, at + 3).join(''));
        await catchUp();
      }
      const { activity, agentSchedules } = await whole.listed();

      expect(await show(whole.id)).toMatchObject({
        activity: { ...activity, since: expect.any(String) },
        agentSchedules,
      });
    },
  );
});

/** A followed Claude Code session with a live terminal, in which a command can be made to wait for permission. */
async function atWork() {
  const rig = withHome();
  const { app, home, claude, follow, catchUp } = rig;
  const session = claude();
  session.append(session.turn('Tidy the database', 'On it.'));
  const status = statusFile(home, terminal().pid, { sessionId: session.id, statusUpdatedAt: app.clock.now() });
  app.core.activity.start();
  await follow();
  let calls = 0;
  const set = async (change) => {
    status.set({ waitingFor: undefined, statusUpdatedAt: app.clock.now(), ...change });
    await app.pass(SECOND);
  };
  const ask = async (command) => {
    session.append(session.prompt('Go on'), session.calls(`call${++calls}`, 'Bash', { command }));
    await set({ status: 'busy' });
    await catchUp();
    await set({ status: 'waiting', waitingFor: 'permission prompt' });
  };
  const rung = () => app.heard('need.rang').map(({ need }) => need.detail);
  return { ...rig, session, set, ask, rung, needs: () => app.call('needs.list') };
}

describe('Needs you', () => {
  test('has a permission within a second, rings once after a minute, and is told when it goes', async () => {
    const { app, session, ask, set, needs, rung } = await atWork();
    await ask('dropdb shop');
    expect(await needs()).toMatchObject([
      { sessionId: session.id, state: 'waiting', reason: 'permission', detail: 'dropdb shop' },
    ]);
    await app.pass(55 * SECOND);
    expect(rung()).toEqual([]);
    await app.pass(5 * SECOND);
    await app.restart();
    app.core.activity.start();
    await app.pass(5 * MINUTE);
    expect(rung()).toEqual(['dropdb shop']);
    await set({ status: 'busy' });
    expect(app.heard('needs.changed').at(-1).needs).toEqual([]);
  });

  test('is silent about what is answered within a minute, however often, and about an open menu', async () => {
    const { app, ask, set, rung, needs } = await atWork();
    for (const command of ['one', 'two', 'three']) {
      await ask(command);
      await app.pass(50 * SECOND);
    }
    await set({ status: 'waiting', waitingFor: 'dialog open' });
    await app.pass(2 * MINUTE);
    expect([rung(), await needs()]).toEqual([[], []]);
  });

  test('leaves out what was dismissed, archived or turned off, and has the next thing again', async () => {
    const { app, session, ask, needs, rung } = await atWork();
    const sessionId = session.id;
    await ask('one');
    await app.call('needs.dismiss', { sessionId });
    await app.pass(2 * MINUTE);
    expect(await needs()).toEqual([]);
    await app.call('needs.dismiss', { sessionId, undo: true });
    expect(await needs()).toHaveLength(1);
    await app.call('settings.set', { quietAgents: ['claude-code'] });
    await ask('two');
    await app.pass(2 * MINUTE);
    expect(await needs()).toEqual([]);
    await app.call('settings.set', { quietAgents: [] });
    await ask('three');
    await app.archive(sessionId, true);
    await app.pass(2 * MINUTE);
    expect([await needs(), rung()]).toEqual([[], []]);
  });

  test('masks a key in what is asked, and loses the command when its message is erased', async () => {
    const { app, session, ask, needs, show } = await atWork();
    const [key] = Object.values(KEYS);
    await ask(`deploy --token ${key} zyzzyva`);
    expect(JSON.stringify([await needs(), await app.call('session.list')])).not.toContain(key);
    await app.call('session.eraseMessage', {
      sessionId: session.id,
      messageId: (await show(session.id)).messages.at(-1).id,
    });
    expect(JSON.stringify(await app.call('session.list'))).not.toContain('zyzzyva');
  });

  test('a turn that finished unseen only marks its row, until the user goes on in the terminal', async () => {
    const { app, session, catchUp, show, set, needs } = await atWork();
    expect((await show(session.id)).unread).toBe(false);
    await app.pass(MINUTE);
    session.append(session.turn('And the logs?', 'Clean.'));
    await catchUp();
    expect([(await show(session.id)).unread, await needs()]).toEqual([true, []]);
    const sessions = new Map([[session.id, { ...(await show(session.id)), updatedAt: toIso(0) }]]);
    expect(idleSessions(sessions, [], [], 30)).toHaveLength(1);
    await app.pass(MINUTE);
    session.append(session.prompt('More'));
    await set({ status: 'busy' });
    await catchUp();
    expect(await show(session.id)).toMatchObject({ unread: false, activity: { state: 'working' } });
  });

  test('reaches the phone only when that is chosen, and then says only the agent and its state', async () => {
    const { app, ask } = await atWork();
    await app.call('phone.connect', { address: STAND_IN });
    await app.call('phone.set', { details: true });
    const sent = async () => {
      await app.pass(70 * SECOND);
      await app.core.phone.catchUp();
      return JSON.stringify(app.ntfy.requests);
    };
    await ask('dropdb one');
    expect(await sent()).not.toContain('Claude Code');
    await ask('dropdb two');
    await app.call('settings.set', { needsOnPhone: true });
    expect((await sent()).match(/Claude Code asks for permission/g)).toHaveLength(1);
    expect(await sent()).not.toMatch(/dropdb|Tidy/);
  });
});

test('a hook makes a call wait for permission, until the log moves on', async () => {
  const { app, home, follow, catchUp, show } = withHome();
  const id = uuid(7);
  const line = (payload) => asLines([{ timestamp: toIso(app.clock.now()), type: 'response_item', payload }]);
  const path = codexPath(home, id);
  writeFile(path, asLines(codexRecords(id, 'Install it')));
  await follow();
  appendFileSync(
    path,
    line({ type: 'function_call', name: 'exec_command', call_id: 'c', arguments: '{"cmd":"npm ci"}' }),
  );
  await app.call('source.asksPermission', {
    kind: 'codex',
    sourceId: id,
    tool: 'Bash',
    arguments: '{"command":"npm ci"}',
  });
  expect((await show(id)).activity).toMatchObject({ state: 'waiting', reason: 'permission', detail: 'npm ci' });
  await app.pass(SECOND);
  appendFileSync(path, line({ type: 'function_call_output', call_id: 'c', output: 'ok' }));
  await catchUp();
  expect((await show(id)).activity.state).toBe('working');
});

test('an automation of the Codex app and a task of dsh are named, in a folder that is followed', async () => {
  const { app, home, follow } = withHome();
  writeFile(codexPath(home, uuid(7)), asLines(codexRecords(uuid(7), 'Watch it')));
  const automation = (status) =>
    `kind = "heartbeat"\nstatus = "${status}"\nprompt = "Look again"\ntarget_thread_id = "${uuid(7)}"`;
  for (const [name, text] of [
    ['on', automation('ACTIVE')],
    ['off', automation('PAUSED')],
    ['bad', '= ='],
  ])
    writeFile(join(home, '.codex/automations', name, 'automation.toml'), text);
  writeFile(join(home, '.dsh/sessions/_no-cwd/s1/session.jsonl'), jsonl(header('s1'), numbered(wholeTurn(1))));
  const record = { id: 't', kind: 'at', prompt: 'Check the queue', scheduledAt: '2027-03-01T09:00:00Z' };
  writeFile(
    join(home, '.dsh/storages/schedule.json'),
    JSON.stringify({ unit: { name: 'schedule' }, tables: { tasks: { t: { record, sessionId: 's1' } } } }),
  );
  await follow();
  expect(await familiesRefusing(app, uuid(7))).toMatchObject([
    { kind: 'agent-schedule', items: [{ id: 'on', label: 'Look again' }] },
  ]);
  expect(await familiesRefusing(app, 's1')).toMatchObject([
    { items: [{ label: 'Check the queue', nextAt: '2027-03-01T09:00:00.000Z' }] },
  ]);
  await app.call('source.unfollow', { path: home });
  expect((await app.archive('s1')).stillRunning).toEqual([]);
});

test('dsh’s own approval waits, and files that are no JSON, or folders, say nothing', async () => {
  const { app, home, follow, show, claude } = withHome();
  const place = { turn: 1, step: 1 };
  const call = { callId: 'c', name: 'bash', arguments: '{"command":"make"}' };
  const message = {
    id: 'a',
    role: 'assistant',
    content: [{ type: 'tool-call', id: 'c', name: 'bash', arguments: call.arguments }],
    source: { kind: 'model', provider: 'p', model: 'm' },
  };
  const drafts = [
    turnStart(1),
    { type: 'step/start', data: place },
    { type: 'assistant/message', data: { ...place, message }, surfaceOp: 'append' },
    { type: 'tool/call', data: { ...place, ...call } },
    { type: 'approval/asked', data: { id: 'q', toolName: 'bash', callId: 'c' } },
  ].map((draft) => ({ ...draft, time: app.clock.now() }));
  writeFile(join(home, '.dsh/sessions/_no-cwd/s1/session.jsonl'), jsonl(header('s1'), numbered(drafts)));
  const session = claude({ cwd: home });
  session.append(session.turn('Hello', 'Hi'));
  writeFile(join(home, '.claude/sessions/1.json'), '{"pid":');
  mkdirSync(join(home, '.claude/scheduled_tasks.json'));
  await follow();
  expect((await show('s1')).activity).toMatchObject({ state: 'waiting', reason: 'permission', detail: 'make' });
  expect(await show(session.id)).toMatchObject({ activity: { state: 'finished' }, agentSchedules: [] });
});

test('a session of Dogear’s own is working, finished or failed, and only a typed message’s failure needs the user', async () => {
  const { app, model, id: sessionId } = await agentCore();
  const state = (wanted) =>
    eventually(async () => expect((await app.call('session.show', { sessionId })).activity?.state).toBe(wanted));
  model.otherwise = saying('Hello');
  await app.call('session.send', { sessionId, text: 'Hi', wait: true });
  await state('finished');
  model.otherwise = failing(401, 'No');
  await app.call('session.send', { sessionId, text: 'Again', wait: true });
  await state('failed');
  expect(await app.call('needs.list')).toMatchObject([{ sessionId, agent: null, state: 'failed' }]);
  await app.remind(sessionId, 'Run', 'in 1 minute', { ask: true });
  await app.pass(MINUTE);
  await app.idle();
  await eventually(async () => expect(await app.call('needs.list')).toEqual([]));
});
