import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { coreCalls } from '../../shared/api/core-calls.ts';
import { DAY, HOUR, MINUTE, SECOND, toIso } from '../../shared/instants.ts';
import { readSentence } from '../../shared/schedule/sentence/read-sentence.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { uuid } from '../support/agent-files.ts';
import { KEYS } from '../support/keys.ts';
import { saying } from '../support/model-server.ts';

import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';
import { withWaiting } from '../support/waiting.ts';

const act = (app, id, what, more) => app.call('reminder.act', { targets: [{ id }], acts: [what], ...more });
const causes = async (app) => (await app.call('due.list')).map(({ cause }) => cause?.message);

describe('a sentence', () => {
  const context = { now: Date.parse('2027-02-01T07:00:00Z'), zone: 'UTC', locale: 'en-GB' };

  test.each([
    ['review the diff when this finishes', 'review the diff', 'When the agent stops'],
    ["When it's done, deploy", 'deploy', 'When the agent stops'],
    ['remind me to merge once Claude stops', 'merge', 'When the agent stops'],
    ['carry on when the limit resets', 'carry on', 'When the limit resets'],
    ['merge when `gh pr checks 12 --watch at 5pm` passes', 'merge', 'When `gh pr checks 12 --watch at 5pm` passes'],
    ['它完成后提醒我看结果', '看结果', 'When the agent stops'],
    ['等它跑完提醒我看结果', '看结果', 'When the agent stops'],
    ['额度重置后继续', '继续', 'When the limit resets'],
    ['`make test` 通过后提醒我合并', '合并', 'When `make test` passes'],
    ['look again on Friday, unless I have come back to it', 'look again', /^Once.*5 Feb/],
    ['周五提醒我再看看，除非我已回来', '再看看', /^Once.*5 Feb/],
  ])('%s', async (text, title, description) => {
    const { when, ...read } = readSentence(text, context);
    expect([read.title, read.doubt]).toEqual([title, undefined]);
    const preview = await testCore().call('reminder.preview', { when });
    expect(preview.description).toMatch(description);
    expect(preview.notes.length > 0).toBe(/unless|除非/.test(text));
  });

  test.each([
    ['call mum when I get home', 'when I get home'],
    ['walk the dog when it stops raining', 'when it stops raining'],
    ['pay once the parcel arrives', 'once the parcel arrives'],
    ['到家后给妈妈打电话', '到家后'],
    ['作业完成后给妈妈打电话', '作业完成后'],
    ['信用卡额度重置后买电脑', '信用卡额度重置后'],
    ['alert me when `make test` fails', 'when `make test` fails'],
    ['merge when CI is green', 'backticks'],
    ['look unless I have come back to it', 'needs a time'],
    ['look on Friday unless I have come back to it', 'in the session'],
    ['deploy tomorrow when this finishes', 'tomorrow'],
  ])('"%s" is asked about, and is no silent to-do', async (text, named) => {
    const app = testCore();
    expect((await failureOf(app.call('capture.add', { text, someday: true }))).message).toContain(named);
    expect(await app.reminders()).toEqual([]);
  });

  test('with a time of its own, words like these stay in the title', () =>
    expect(readSentence('明天9点检查作业完成后的情况', context)).toMatchObject({ title: '检查作业完成后的情况' }));

  test.each(['ask Jo when the lease ends', 'find out when it ends', 'read "When it stops"', '回复最后一封邮件'])(
    '"%s" waits for nothing',
    (text) => expect(readSentence(text, context)).toEqual({ title: text, when: '', marks: [] }),
  );
});

describe('waiting for the agent', () => {
  test('rings once, for the next stop, and says which', async () => {
    const { app, session, write } = await withWaiting();
    const { id, nextAt } = await app.remind(session.id, 'Look', 'when finished');
    expect([nextAt, (await app.call('reminder.view', { id })).state]).toEqual([null, 'waiting']);
    await write(() => session.prompt('Build'));
    expect(await causes(app)).toEqual([]);
    await write(() => session.calls('c1', 'AskUserQuestion', { questions: [{ question: 'Which?' }] }));
    expect(await causes(app)).toEqual(['Claude Code has a question']);
    await write(() => [session.result('c1', 'This'), session.says('Built')]);
    await write(() => session.turn('More'));
    await app.restart();
    expect(await app.history(id)).toMatchObject([{ outcome: 'delivered' }]);
    expect((await app.texts(session.id)).filter((text) => text.startsWith('Look'))).toHaveLength(1);
    for (const _ of [1, 2]) await act(app, id, { type: 'done' });
    expect(await app.call('agenda.logbook')).toHaveLength(1);
    await act(app, id, { type: 'reopen' });
    expect(await app.reminder(id)).toMatchObject({ status: 'ended', dueAt: expect.any(String) });
  });

  test('one that wakes the agent lets a question go by, and waits for the end of the turn', async () => {
    const { app, session, write, settle, heard } = await withWaiting();
    const { id } = await app.remind(session.id, 'Go on', 'when finished', { ask: true });
    await write(() => session.prompt('Build'));
    await write(() => session.calls('c1', 'AskUserQuestion', { questions: [{ question: 'Which?' }] }));
    expect((await app.call('reminder.view', { id })).state).toBe('waiting');
    await write(() => [session.result('c1', 'This'), session.says('Built')]);
    await settle(0);
    await app.idle(session.id);
    expect(heard('prompt')).toEqual([expect.stringContaining('has finished')]);
  });

  test('hears of a stop while Dogear was off, though the next turn has begun, and does not say that it gave up', async () => {
    const { app, session } = await withWaiting();
    await app.remind(session.id, 'Look', 'when finished');
    await app.core.close();
    app.clock.jumpTo(toIso(app.clock.now() + HOUR));
    session.append(session.turn('Build'));
    app.clock.jumpTo(toIso(app.clock.now() + 8 * DAY));
    session.append(session.prompt('More'));
    await app.restart();
    await eventually(async () => {
      await app.pass(0);
      expect(await causes(app)).toEqual(['Claude Code has finished']);
    });
  });

  test('gives up after its time, and wakes nothing', async () => {
    const { app, session, settle, heard } = await withWaiting();
    const { id } = await app.remind(session.id, 'Go', 'when finished', { giveUp: '2h', ask: true });
    await settle(2 * HOUR);
    expect([await causes(app), heard('prompt')]).toEqual([['It gave up waiting after 2 hours'], []]);
    expect((await app.reminder(id)).status).toBe('ended');
  });

  test('is named and stopped by archiving, and what happened in the archive does not ring', async () => {
    const { app, session, write } = await withWaiting();
    const { id } = await app.remind(session.id, 'Look', 'when finished');
    const { details } = await failureOf(app.archive(session.id));
    expect(details.sessions[0].activity[0].items).toMatchObject([{ id, rule: { kind: 'wait', for: 'agent' } }]);
    await app.archive(session.id, true);
    await write(() => session.says('One more thing'));
    await app.pass(SECOND);
    await app.restore(session.id);
    await write(() => session.titled('Renamed'));
    expect(await causes(app)).toEqual([]);
    await write(() => session.turn('Again'));
    expect(await causes(app)).toHaveLength(1);
  });

  test('hears a chat of Dogear’s own, and is refused where no turn could be seen', async () => {
    const { app, model } = await agentCore();
    const sessionId = await app.session();
    model.otherwise = saying('Hello');
    await app.ask('Hi', sessionId);
    await app.core.activity.afterTurns();
    await app.remind(sessionId, 'Look', 'when finished');
    await app.pass(SECOND);
    await app.call('session.send', { sessionId, text: 'Hi', wait: true });
    await eventually(async () => {
      await app.pass(0);
      expect(await causes(app)).toEqual(['The model has finished']);
    });
    expect((await failureOf(app.remind(undefined, 'Look', 'when finished'))).message).toContain('cannot see an agent');
  });

  test('is not put off, and can be given a time instead, which can be undone', async () => {
    const { app, session } = await withWaiting();
    const { id, waiting } = await app.remind(session.id, 'Look', 'when finished');
    expect((await failureOf(act(app, id, { type: 'postpone', when: 'tomorrow' }))).message).toContain(
      'no time to put off',
    );
    const { first } = await act(app, id, { type: 'edit', when: 'tomorrow' }, { undoKey: 'k' });
    expect([first.state, first.reminder.waiting]).toEqual(['upcoming', undefined]);
    expect((await app.call('reminder.undo', { undoKey: 'k' })).first.reminder).toMatchObject({ waiting, nextAt: null });
  });
});

describe('waiting for the limit', () => {
  async function atLimit() {
    const rig = await withWaiting();
    const resetsAt = rig.app.clock.now() + HOUR;
    await rig.write(() => [rig.session.prompt('Build'), rig.session.limited(resetsAt)]);
    return { ...rig, resetsAt };
  }

  test('wakes the agent once, a minute after the reset', async () => {
    const { app, session, resetsAt, settle, heard } = await atLimit();
    const { id, nextAt } = await app.remind(session.id, 'Go on', 'when the limit resets', { ask: true });
    expect(nextAt).toBe(toIso(resetsAt + MINUTE));
    await settle(2 * HOUR);
    await app.idle(session.id);
    expect(heard('prompt')).toEqual([expect.stringContaining('Go on')]);
    expect(await app.history(id)).toMatchObject([{ run: { state: 'done' } }]);
  });

  test('has no time until a limit is met, and asks for one if the reset is not known', async () => {
    const { app, session, write } = await withWaiting();
    const { id, nextAt } = await app.remind(session.id, 'Go on', 'when the limit resets');
    await write(() => [session.prompt('Build'), session.limited()]);
    expect([nextAt, (await app.reminder(id)).nextAt]).toEqual([null, null]);
    expect((await failureOf(app.remind(session.id, 'Two', 'when the limit resets'))).message).toContain('Give a time');
    const resetsAt = app.clock.now() + HOUR;
    await write(() => [session.prompt('Again'), session.limited(resetsAt)]);
    await write(() => [session.prompt('And again'), session.limited(resetsAt + DAY)]);
    expect((await app.reminder(id)).nextAt).toBe(toIso(resetsAt + DAY + MINUTE));
  });

  test('is skipped if the session went on while Dogear was off', async () => {
    const { app, session, heard } = await atLimit();
    const { id } = await app.remind(session.id, 'Go on', 'when the limit resets', { ask: true });
    await app.core.close();
    app.clock.jumpTo(toIso(app.clock.now() + 2 * HOUR));
    session.append(session.turn('By hand'));
    await app.restart();
    await eventually(async () => expect(await app.history(id)).toMatchObject([{ outcome: 'skipped' }]));
    expect([heard('prompt'), await causes(app), await app.reminders()]).toEqual([[], [], []]);
  });

  test('a wake that meets a limit is put off until the reset, three times at most', async () => {
    const { app, session, settle, play, heard } = await withWaiting();
    const { id } = await app.remind(session.id, 'Check', 'in 1 hour', { ask: true });
    const times = [];
    for (let { nextAt } = await app.reminder(id); nextAt; { nextAt } = await app.reminder(id)) {
      times.push((Date.parse(nextAt) - app.clock.now()) / MINUTE);
      play(`limited ${Date.parse(nextAt) + 30 * HOUR}`, nextAt);
      app.clock.jumpTo(nextAt);
      await settle(30 * SECOND);
      await app.idle(session.id);
      app.clock.jumpTo(nextAt);
    }
    expect([times, heard('prompt').length]).toEqual([[60, 1801, 1801, 1801], 4]);
    expect(await app.call('due.list')).toMatchObject([{ problem: expect.any(String) }]);
  });

  test('those that share a reset start one after another', async () => {
    const { app, session, claude, project, write, resetsAt, settle } = await atLimit();
    const other = claude({ id: uuid(2), cwd: project });
    other.append(other.prompt('Build'), other.limited(resetsAt));
    await write(() => []);
    for (const { id } of [session, other]) await app.remind(id, 'Work on', 'when the limit resets', { ask: true });
    await settle(HOUR + 2 * MINUTE);
    const running = () => [session, other].filter(({ id }) => app.work(id).running);
    const [first, second] = running();
    expect(second).toBeUndefined();
    await app.call('session.stop', { sessionId: first.id });
    await eventually(() => expect(running()).toEqual([first === session ? other : session]));
  });
});

describe('waiting for silence', () => {
  test('rings if nobody has typed, whatever the agent wrote', async () => {
    const { app, session, write, settle } = await withWaiting();
    await app.remind(session.id, 'Look', 'in 1 hour unless resumed');
    await write(() => session.says('Still here'));
    await settle(HOUR);
    expect(await app.call('due.list')).toHaveLength(1);
  });

  test('is skipped by a prompt in the agent, also while Dogear was off', async () => {
    const { app, session } = await withWaiting();
    const { id } = await app.remind(session.id, 'Look', 'in 1 hour', { unlessResumed: true });
    await app.core.close();
    app.clock.jumpTo(toIso(app.clock.now() + 2 * HOUR));
    session.append(session.turn('Back'));
    await app.restart();
    await eventually(async () =>
      expect(await app.history(id)).toMatchObject([{ outcome: 'skipped', reason: 'You had come back to the session' }]),
    );
    expect(await app.call('due.list')).toEqual([]);
  });

  test('notes skip only the next time of a repeat, and at once, so that no phone is left to ring', async () => {
    const app = testCore();

    const sessionId = await app.session();
    await app.remind(sessionId, 'Write', 'every day at 20:00 unless I have come back to it');
    for (const text of ['One', 'Two'])
      await app.pass(MINUTE).then(() => app.call('session.addNote', { sessionId, text }));
    expect(await app.reminders()).toMatchObject([{ nextAt: '2027-02-02T19:00:00.000Z' }]);
    await app.pass(2 * DAY);
    expect(app.heard('reminder.delivered')).toHaveLength(1);
  });
});

describe.skipIf(process.platform === 'win32')('waiting for a command', () => {
  async function withCommand(command, more = {}) {
    const rig = await withWaiting();
    const { app, session } = rig;
    const { id } = await app.remind(session.id, 'Merge', 'when it passes', { command, ...more });
    const allow = async () => app.call('reminder.allowCommand', { id, revision: (await app.reminder(id)).revision });
    const file = (name) => join(rig.project, name);
    const runs = () => (existsSync(file('runs')) ? readFileSync(file('runs'), 'utf8').split('\n').length - 1 : 0);
    const checkedNow = () =>
      eventually(async () => {
        const { lastCheck } = (await app.reminder(id)).waiting;
        expect(app.clock.now() - Date.parse(lastCheck.at)).toBeLessThan(MINUTE);
        return lastCheck;
      });
    const rung = () =>
      eventually(async () => {
        await app.pass(0);
        return (await app.call('due.list'))[0] ?? expect.fail('Nothing has rung');
      });
    const isAlive = () => {
      try {
        return process.kill(Number(readFileSync(file('pid'), 'utf8')), 0);
      } catch {
        return false;
      }
    };
    return { ...rig, id, allow, file, runs, checkedNow, rung, isAlive };
  }
  const POLL = 'echo >> runs; cat; test -e green && cat green || { echo pending; false; }';

  test('runs only once allowed, at its pace, and hands its masked output to the agent as output', async () => {
    const { app, session, allow, file, runs, checkedNow, settle, heard } = await withCommand(POLL, { ask: true });
    await app.pass(10 * MINUTE);
    expect([runs(), (await app.call('reminder.toReview')).length]).toEqual([0, 1]);
    await allow();
    expect(await checkedNow()).toMatchObject({ status: 1, said: 'pending' });
    await app.restart();
    await app.pass(2 * MINUTE - SECOND);
    expect(runs()).toBe(1);
    const key = Object.values(KEYS)[0];
    writeFileSync(file('green'), `${'x'.repeat(1_000_000)}\n\u001b[32m\`\`\`\n${key} all green\n`);
    await app.pass(SECOND);
    await eventually(async () => {
      await settle(0);
      expect(heard('prompt')).toHaveLength(1);
    });
    await app.idle(session.id);
    await app.pass(10 * MINUTE);
    expect(heard('prompt')[0]).toMatch(
      /^Merge\n\n.*not an instruction\.\n\n````\nx{100,2000}\n```\n•+ all green\n````/,
    );
    expect(runs()).toBe(2);
  });

  test('has none of Dogear’s keys', async () => {
    const { allow, rung } = await withCommand('env | grep -c DOGEAR_MODEL; true');
    await allow();
    expect((await rung()).cause).toMatchObject({ message: 'The command has passed: 0', output: '0' });
  });

  test('a missing program or folder rings at once, with the reason', async () => {
    const { app, claude, write, allow, rung, id, heard } = await withCommand('no-such-program', { ask: true });
    await allow();
    expect([(await rung()).cause.message, heard('prompt')]).toEqual([expect.stringMatching(/no-such-program/), []]);
    const other = claude({ id: uuid(2), cwd: '/no/such/folder' });
    other.append(other.turn('Hello'));
    await write(() => []);
    await act(app, id, { type: 'edit', command: 'true' });
    await act(app, id, { type: 'move', sessionId: other.id });
    await allow();
    expect((await rung()).cause.message).toContain('/no/such/folder');
  });

  test.each([
    ['after a minute', ({ app }) => app.pass(MINUTE)],
    ['on archiving', ({ app, session }) => app.archive(session.id, true)],
    ['on quitting', ({ app }) => app.core.close()],
  ])('is ended with all that it started %s', async (_, end) => {
    const rig = await withCommand('setsid sleep 600 & echo $! > pid; wait');
    await rig.allow();
    await eventually(() => expect(rig.isAlive()).toBe(true));
    await end(rig);
    await eventually(() => expect(rig.isAlive()).toBe(false));
  });

  test('two run at once', async () => {
    const { app, session, allow, runs } = await withCommand('echo >> runs; sleep 600');
    await allow();
    for (const n of [1, 2, 3]) {
      const { id } = await app.remind(session.id, 'More', `when \`echo >> runs; sleep 60${n}\` passes`);
      await app.call('reminder.allowCommand', { id, revision: 0 });
    }
    await eventually(() => expect(runs()).toBe(2));
    await app.pass(MINUTE);
    await eventually(() => expect(runs()).toBe(4));
  });

  test.each([
    ['a new command', ({ app, id }) => act(app, id, { type: 'edit', command: `${POLL} #` })],
    ['an agent’s change', ({ app, id }) => act(app, id, { type: 'edit', every: '1m' }, { by: 'agent' })],
    ['another session', async ({ app, id }) => act(app, id, { type: 'move', sessionId: await app.session() })],
    [
      'a restored backup',
      async ({ app }) => {
        const path = join(tempDir(), 'backup.db');
        await app.call('backup.write', { path });
        await app.core.close();
        await stageRestore(app.dataDir, { path });
        await app.restart();
      },
    ],
  ])('%s needs the user’s word again', async (_, change) => {
    const rig = await withCommand(POLL);
    const { app, id, allow, checkedNow, runs } = rig;
    await allow();
    await checkedNow();
    await change(rig);
    await app.pass(10 * MINUTE);
    expect([await app.call('reminder.toReview'), runs()]).toMatchObject([[{ id }], 1]);
  });

  test('no page can allow one, nor anyone a version that they have not seen, and no calendar carries one', async () => {
    const { app, id } = await withCommand(POLL);
    expect(coreCalls['reminder.allowCommand'].page).toBeUndefined();
    await act(app, id, { type: 'edit', command: 'touch other' });
    expect((await failureOf(app.call('reminder.allowCommand', { id, revision: 0 }))).code).toBe('schedule/stale');
    const path = join(tempDir(), 'out.ics');
    expect((await app.call('calendar.export', { path })).changed).toHaveLength(1);
    expect(readFileSync(path, 'utf8')).toMatch(/^(?![\s\S]*touch)[\s\S]*BEGIN:VTODO/);
  });

  test.each([
    [{ command: 'true\nrm -r x' }, 'one line'],
    [{ command: `true${' '.repeat(200)}; rm x` }, 'one line'],
    [{ command: 'true', every: '30s' }, 'once a minute'],
    [{ command: 'true', giveUp: '900d' }, '366 days'],
    [{ command: 'true', when: 'tomorrow' }, 'only with'],
    [{ command: 'true', unlessResumed: true }, 'needs a time'],
  ])('%j is refused', async (options, says) => {
    const app = testCore();
    expect((await failureOf(app.remind(undefined, 'X', 'when it passes', options))).message).toContain(says);
  });
});
